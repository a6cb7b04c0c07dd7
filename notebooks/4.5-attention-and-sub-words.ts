// %% [markdown]
// # Attention and sub-words
//
// How does BERT give *Washington* one vector as a person, and another as a town? And how can it
// read a name that it has never seen? We build it from its parts, and then load the real weights
// into what we built.
//
// ![The words "Washington said he left Yaoundé" are cut into pieces. Each piece gets a vector, and in each of twelve layers it gathers from all the others. Washington gathers most from "said" and "he".](diagrams/4.5-encoder.svg)
//
// *An encoder, to be read from the bottom up. Thick lines show where one piece might look.*
//
// BERT was the strongest of the [six taggers](4.4-six-taggers.ipynb), and its multilingual relative
// XLM-R will do much of the work in [chapter 5.2](5.2-taught-by-translation.ipynb). Both are
// *encoders*: networks that turn a sentence into one vector, or *state*, for each of its parts.
// Their design is called the *transformer*, and it rests on two ideas. Words are cut into
// *sub-words*, so that a fixed vocabulary can spell nearly anything. And by *attention* each of
// those pieces gathers what it needs from all the others.
//
// By the end you will be able to write BERT in about forty lines of tfjs, read an attention map,
// and say what a tokenizer does to a name in Zulu. Nothing here needs a download. If you would like
// to see the real model first, go to [Where the heads look](#Where-the-heads-look).
//
// ## In the papers
//
// | paper | place | what | here |
// |---|---|---|---|
// | Luo et al. | before Table IX | What is inside the baseline BERT | [One head of attention](#One-head-of-attention), [The real weights](#The-real-weights) |

// %% tags=["setup"]
const settings = {
  names: "wordnet", // the list from whose words we learn a small vocabulary, or your own
  words: 1500, // how many of its words we take
  merges: 300,
  model: "dslim/bert-base-NER", // a cased BERT. The figures follow it in a full run
  download: false, // true fetches its 433 MB, unless they are in the cache
  seed: 1,
};

// %% Imports tags=["setup", "fold"]
import * as tf from "@tensorflow/tfjs";
import { type EncoderParts, layersExperiment, mean } from "namesphere";
import { MissingDataError, openEncoderParts, openNames, openPretrained } from "namesphere";
import { piecesExperiment, Random, range } from "namesphere";
import { aboveZero, allOf, begin, check, controls, finding } from "namesphere/notebook";
import { fullTrials, interval, phrase, plot, say, table, verdicts } from "namesphere/notebook";

await begin(settings);
const random = new Random(settings.seed);

// %% [markdown]
// ## Sub-words
//
// A table with a vector for each word fails on just the words that we care about, since most names
// are rare and new ones appear daily. A table of letters never fails, but it makes a sentence five
// times as long, and a letter alone means nothing. Sub-words lie between: a common word is one
// piece, and a rare word is several.
//
// Which pieces? *Byte-pair encoding*, BPE, lets a text decide. Start with single letters. Find the
// two pieces that most often stand side by side, and *merge* them into a new piece. Repeat until
// the vocabulary is as large as you want it.
//
// ![The word Boston starts as six letters. Three merges make the pieces "on", "ton" and "Bo".](diagrams/4.5-merges.svg)
//
// $$(a, b) = \operatorname*{arg\,max}_{a,\,b}\; \operatorname{count}(a \text{ followed by } b)$$
//
// As in BERT, we write `##` before a piece that continues a word. So `ton` starts *tonight*, and
// `##ton` ends *Boston*.

// %%
const lettersOf = (word: string): string[] =>
  Array.from(word, (letter, i) => (i === 0 ? letter : `##${letter}`));

function commonestPair(words: string[][]): string[] | undefined {
  const counts = new Map<string, number>();
  for (const pieces of words)
    for (let i = 1; i < pieces.length; i++) {
      const pair = `${pieces[i - 1]} ${pieces[i]}`;
      counts.set(pair, (counts.get(pair) ?? 0) + 1);
    }
  const most = Math.max(...counts.values());
  return [...counts.keys()].find((pair) => counts.get(pair) === most)?.split(" ");
}

// %%
function merge(pieces: string[], [left, right]: string[]): string[] {
  const merged: string[] = [];
  for (const piece of pieces)
    if (piece === right && merged.at(-1) === left) merged.splice(-1, 1, left + right.slice(2));
    else merged.push(piece);
  return merged;
}
check("A merge", merge(lettersOf("Boston"), ["##o", "##n"]), ["B", "##o", "##s", "##t", "##on"]);

// %% [markdown]
// Real vocabularies are learned from billions of words. Ours reads a few of the words in WordNet's
// names.

// %%
const allNames = [...(await openNames(settings.names)).values()].flat();
const nameWords = random.sample(allNames.join(" ").split(" "), settings.words);
let spelled = nameWords.map(lettersOf);
const alphabet = [...new Set(spelled.flat())];
const learned: string[] = [];
while (learned.length < settings.merges) {
  const pair = commonestPair(spelled);
  if (!pair) break; // every word is one piece
  learned.push(...merge(pair, pair));
  spelled = spelled.map((pieces) => merge(pieces, pair));
}
say`The first merges make ${learned.slice(0, 8)}. The last make ${learned.slice(-8)}.`;

// %% [markdown]
// The first pieces are common pairs of letters, and later ones grow into syllables and whole words.
// Nobody told the method what a syllable is. It only counts, so its pieces need not mean anything.
// BERT's vocabulary was learned by a close relative of this method.
//
// ## Cutting a word
//
// A vocabulary usually allows many ways to spell a word, and a *tokenizer* must choose one. The two
// models choose differently.
//
// ![Newton is cut in two ways. Taking the longest piece first gives Newt, o, n. The most probable cut is New, ton.](diagrams/4.5-cuts.svg)
//
// BERT's rule, **WordPiece**, is greedy. Take the longest piece that begins the word, then the
// longest that continues it, and so on. If at some point nothing fits, the whole word becomes the
// one piece `[UNK]`, for *unknown*.

// %%
function longestMatch(word: string, vocabulary: Set<string>): string[] {
  const pieces: string[] = [];
  for (let start = 0, end = word.length; start < word.length;) {
    if (end === start) return ["[UNK]"];
    const piece = (start > 0 ? "##" : "") + word.slice(start, end);
    if (vocabulary.has(piece)) {
      pieces.push(piece);
      [start, end] = [end, word.length];
    } else end--;
  }
  return pieces;
}
const toyPieces = new Set(["New", "Newt", "##ton", "##o", "##n"]);
check("The longest piece first", longestMatch("Newton", toyPieces), ["Newt", "##o", "##n"]);

// %% [markdown]
// Try it with our own vocabulary. Move the slider down to 0 and up again, and watch which words
// come together first.

// %% Cut your words with the first so many merges tags=["fold"]
await controls(
  {
    merges: { value: learned.length, min: 0, max: learned.length, step: 1 },
    text: { label: "words", value: "Washington National University eThekwini Yaoundé" },
  },
  ({ merges, text }) => {
    const known = new Set([...alphabet, ...learned.slice(0, merges)]);
    const words = text.match(/\S+/g) ?? [];
    const cuts = words.map((word) => ({ word, pieces: longestMatch(word, known).join(" ") }));
    table(cuts, { caption: phrase`Cut with a vocabulary of ${known.size} pieces` });
  },
);

// %% [markdown]
// *National* was common in the list, and is whole. The Zulu *eThekwini*, "in Durban", is in shreds.
// One letter that the list lacked, the *é*, costs *Yaoundé* everything.
//
// XLM-R's rule is the **unigram model**. Each piece has a probability, and the best cut is the one
// whose pieces have the greatest product:
//
// $$\operatorname{cut}(w) = \operatorname*{arg\,max}_{p_1 p_2 \dots p_k = w}\; \prod_{i} P(p_i)$$
//
// In the diagram, *New·ton* has $0.04 \cdot 0.02 = 0.0008$, and *Newt·o·n* only $0.000025$. We need
// not list all cuts. The best cut of a word's first letters is the best cut of fewer letters, and
// one more piece. That is [Viterbi's algorithm](4.1-a-tagger-from-its-parts.ipynb) again. XLM-R
// marks the piece that starts a word, with `▁`, where BERT marks the others.

// %%
function likeliestCut(word: string, chances: Record<string, number | undefined>): string[] {
  const text = `▁${word}`;
  const best = [{ chance: 1, pieces: [] as string[] }]; // for the first 0, 1, 2, … letters
  for (let end = 1; end <= text.length; end++) {
    const ways = best.map(({ chance, pieces }, start) => {
      const piece = text.slice(start, end);
      return { chance: chance * (chances[piece] ?? 0), pieces: [...pieces, piece] };
    });
    best.push(ways.reduce((a, b) => (b.chance > a.chance ? b : a)));
  }
  return best[text.length].pieces;
}
const toyChances = { "▁New": 0.04, "▁Newt": 0.01, ton: 0.02, o: 0.05, n: 0.05 };
check("The likeliest cut", likeliestCut("Newton", toyChances), ["▁New", "ton"]);

// %% [markdown]
// Such a vocabulary is not learned by merges, but by pruning: start with far too many pieces, and
// keep dropping those that the text's probability misses least.
//
// ## Names in other languages
//
// By either rule, a word stays whole only if the vocabulary has it. This BERT's came from English.
// XLM-R's came from a hundred languages, with Swahili and Hausa among them, but not Zulu, Yoruba or
// Ewondo. Here is what the two real tokenizers do.

// %% Cut some names with both tokenizers tags=["sweep", "fold"]
const corpora = {
  English: "ewt/en_ewt-ud-dev.iob2",
  Swahili: "masakhaner-swa/dev.txt",
  Hausa: "masakhaner-hau/dev.txt",
  Yoruba: "masakhaner-yor/dev.txt",
  Zulu: "masakhaner-zul/dev.txt",
  Ewondo: "ewondo/corpus-ewo.txt",
};
const examples = ["Mandela", "uMandela", "kuMandela", "eThekwini", "Yaoundé", "Yakòb", "Ọ̀ṣun"];
// Trials of the real models need those models, so only a full run computes them.
const { trials: tokenizers, size } = await fullTrials(
  piecesExperiment,
  "encoder-pieces",
  [settings.model, "xlm-roberta-base"].map((model) => ({ model, corpora, examples })),
);

// %% Show the cuts tags=["fold"]
const [byBert, byXlmR] = tokenizers;
table(
  byBert.examples.map((word, i) => ({
    word,
    BERT: byBert.cuts[i].join(" "),
    "XLM-R": byXlmR.cuts[i].join(" "),
  })),
  {
    caption: phrase`Cut with BERT's ${byBert.vocabularySize} pieces, and with XLM-R's ${byXlmR.vocabularySize}`,
    size: size,
  },
);

// %% [markdown]
// Zulu joins a prefix to a name: *uMandela* as a subject, *kuMandela* for "to Mandela". XLM-R knows
// *Mandela* as one piece, but only at the start of a word, so after a prefix that knowledge is out
// of reach. Ewondo's *Yakòb*, Jacob, breaks at its accent. The Yoruba *Ọ̀ṣun* falls into loose
// signs in XLM-R, and BERT cannot spell it at all.
//
// This matters, because a tagger usually takes the state of a word's **first piece** for the word.
// Call a start *blind* if that piece is `[UNK]`, or ends before the name's capital. We count those
// in the dev parts of EWT and MasakhaNER 2.0, and in the Ewondo verses of
// [chapter 3.1](3.1-a-parallel-corpus.ipynb).

// %% Count the pieces of names in six languages tags=["fold"]
table(
  byBert.names.map((ofBert, i) => ({
    language: ofBert.language,
    "pieces a word, BERT": ofBert.piecesPerWord,
    "pieces a word, XLM-R": byXlmR.names[i].piecesPerWord,
    "% blind, BERT": ofBert.blindStarts,
    "% blind, XLM-R": byXlmR.names[i].blindStarts,
  })),
  { caption: "The words of names that hold a capital", size: size },
);

// %% [markdown]
// Zulu's names take about twice the pieces of English ones, and two in five begin blind. BERT's
// few pieces for Yoruba are no merit: half of those words begin blind, and `[UNK]` counts as one
// piece. Ewondo fares better, though neither model was trained for it: these are names from the
// Bible, which stand without a prefix and are spelled much as elsewhere. So the table compares
// texts as well as languages.
//
// The vector of the piece *u* says nothing of Mandela. If its state is to stand for the name, it
// must fetch the rest from its neighbours. The remainder of the network is a machine for such
// fetching.
//
// ## Embeddings and positions
//
// Each piece has a row in a learned table $E$, its *embedding*. An LSTM knows the order of words
// because it reads them in turn. A transformer reads all at once, so it must be told: a second
// table $F$ has a row for each position, and the two are added. BERT also puts the piece `[CLS]`
// before every sentence, and `[SEP]` after it.
//
// ![For each of five pieces, the vector of the piece and the vector of its position are added, and the sum is normalised.](diagrams/4.5-embeddings.svg)
//
// $$x_i = \operatorname{norm}(E_{\text{piece}_i} + F_i)$$
//
// $$\operatorname{norm}(x) = \gamma \odot \frac{x - \mu}{\sigma} + \beta$$
//
// The second equation is *layer normalisation*, or layer norm. It takes the mean $\mu$ and the
// standard deviation $\sigma$ of one vector's own entries, and rescales those to mean 0 and
// deviation 1. Then a learned weight $\gamma$ and bias $\beta$ give each entry a scale of its own.
// So $(1, 1, 5, 5)$, with $\mu = 3$ and $\sigma = 2$, becomes $(-1, -1, 1, 1)$ before they act.
//
// From here on a sentence is a matrix $X$, with a row for each piece.

// %%
type Matrix = tf.Tensor2D;
type Affine = { weight: tf.Tensor; bias: tf.Tensor };

function norm(X: Matrix, { weight, bias }: Affine): Matrix {
  const centred = X.sub(X.mean(1, true));
  const deviation = centred.square().mean(1, true).add(1e-12).sqrt(); // never quite 0
  return centred.div(deviation).mul(weight).add(bias);
}
const plainNorm: Affine = { weight: tf.scalar(1), bias: tf.scalar(0) };
const normalised = norm(tf.tensor2d([[1, 1, 5, 5]]), plainNorm);
check("The norm is as by hand", normalised.dataSync(), [-1, -1, 1, 1]);

// %%
type Embeddings = { pieces: tf.Tensor; positions: tf.Tensor; firstNorm: Affine };

const embed = (ids: number[], { pieces, positions, firstNorm }: Embeddings): Matrix =>
  norm(pieces.gather(ids).add(positions.slice(0, ids.length)), firstNorm);

// %% [markdown]
// ## One head of attention
//
// So far *Washington* has the same vector whatever stands round it. Attention lets it ask the other
// pieces, and works like a soft lookup in a dictionary. Each piece makes three vectors from its
// state. Its **query** says what it looks for, its **key** says what it has to offer, and its
// **value** is what it hands over if chosen.
//
// ![The query of Washington is compared with the keys of Washington, said and he. A softmax turns the scores 0, 2 and 1 into weights, and the three values are summed with those weights.](diagrams/4.5-head.svg)
//
// A query scores each key by their dot product. The *softmax*, $e^{s_j} / \sum_k e^{s_k}$, turns
// these scores into weights that are positive and sum to 1. The piece then receives the weighted
// mean of the values. With the queries, keys and values as the rows of $Q$, $K$ and $V$, two matrix
// products do that for all pieces at once:
//
// $$A = \operatorname{softmax}\Big(\frac{QK^\top}{\sqrt d}\Big), \qquad \text{output} = AV$$
//
// $A$ is the *attention map*: row $i$ says where piece $i$ looks. Why divide? A query has $d$
// entries, and a sum of $d$ random products is about $\sqrt d$ in size. Left so large, the scores
// would give one key nearly all the weight, and where a softmax is that sure of itself, its gradient
// is nearly 0.

// %%
function attend(Q: Matrix, K: Matrix, V: Matrix): { map: Matrix; output: Matrix } {
  const scores: Matrix = Q.matMul(K.transpose()).div(Math.sqrt(Q.shape[1]));
  const map = scores.softmax();
  return { map, output: tf.matMul(map, V) };
}

// %% [markdown]
// Try the diagram by hand. Let the query of *Washington* be $(1, 1, 1, 1)$, and the keys of
// *Washington*, *said* and *he* be $(0, 0, 0, 0)$, $(1, 1, 1, 1)$ and $(1, 1, 0, 0)$. The dot
// products are 0, 4 and 2, and $\sqrt d = 2$, so the weights are $(e^0, e^2, e^1) / 11.1$. Let a
// value have two entries, "person" and "place". *Washington* offers $(0, 1)$, and the other two
// offer $(1, 0)$.

// %%
const toyQ = tf.tensor2d([[1, 1, 1, 1]]);
const toyK = tf.tensor2d([0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0], [3, 4]);
const toyV = tf.tensor2d([0, 1, 1, 0, 1, 0], [3, 2]);
const toyHead = attend(toyQ, toyK, toyV);
check("The weights are as by hand", toyHead.map.dataSync(), [0.09, 0.665, 0.245], 1e-3);
check("Washington hears mostly “person”", toyHead.output.dataSync(), [0.91, 0.09], 1e-3);

// %% [markdown]
// We chose those vectors. In a real model each comes from the state by a *dense layer*, $XW + b$,
// and since every step above is smooth, gradient descent can teach those layers what to look for.
// A clue twenty words away is one step off, where an LSTM must carry it through twenty. The price
// is a score for every pair of pieces.
//
// ## Several heads
//
// One row of weights can ask only one question, and a piece has several: which word comes next, who
// is *he*, where is the rest of my own word? So we cut the columns of $Q$, $K$ and $V$ into $h$
// strips, and let each strip attend by itself. These are the *heads*. Their outputs are laid side
// by side, and one more dense layer mixes them.
//
// ![The states go to three heads. Their outputs are joined, and pass through a dense layer.](diagrams/4.5-heads.svg)
//
// $$\operatorname{attention}(X) = [A_1 V_1, \dots, A_h V_h]\; W + b$$
//
// BERT's states have 768 entries, and its 12 heads take 64 each.

// %%
const dense = (X: Matrix, { weight, bias }: Affine): Matrix => X.matMul(weight).add(bias);

type Attention = { heads: number; query: Affine; key: Affine; value: Affine; mix: Affine };

function attention(X: Matrix, layer: Attention): { maps: Matrix[]; output: Matrix } {
  const strips = (part: Affine): Matrix[] => tf.split(dense(X, part), layer.heads, 1);
  const [Q, K, V] = [layer.query, layer.key, layer.value].map(strips);
  const heads = range(layer.heads).map((h) => attend(Q[h], K[h], V[h]));
  const outputs = heads.map(({ output }) => output);
  return { maps: heads.map(({ map }) => map), output: dense(tf.concat2d(outputs, 1), layer.mix) };
}

// %% [markdown]
// ## A whole layer
//
// Attention moves information between pieces, but it only takes means. To draw a conclusion from
// what it fetched, such as "a name, and it speaks, so a person", each piece then goes alone through
// a *feed-forward block*. That is a dense layer to four times the width, a *non-linearity*, and a
// dense layer back. Without that bend in the middle, the two would amount to one dense layer. BERT's
// is GELU, $x\,\Phi(x)$, where $\Phi(x)$ is the chance that a standard normal number is below $x$.
// It lets large positive numbers through, and turns large negative ones to 0.
//
// ![The states pass through attention, are added to themselves and normalised. Then they pass through a feed-forward block, and are again added to themselves and normalised.](diagrams/4.5-layer.svg)
//
// $$Y = \operatorname{norm}\big(X + \operatorname{attention}(X)\big)$$
//
// $$X' = \operatorname{norm}\big(Y + \operatorname{GELU}(YW_1 + b_1)\,W_2 + b_2\big)$$
//
// Neither block replaces the state. Each adds a correction to it, which is called a *residual
// connection*. The derivative of $x + f(x)$ is $1 + f'(x)$, so the gradient has a way down that
// passes through no block, like the memory of an LSTM. The norm keeps all that adding from making
// the states ever larger.

// %%
type Layer = Attention & { middleNorm: Affine; up: Affine; down: Affine; lastNorm: Affine };

const gelu = (X: Matrix): Matrix => X.mul(X.div(Math.SQRT2).erf().add(1).div(2));

function transform(X: Matrix, layer: Layer): { maps: Matrix[]; states: Matrix } {
  const { maps, output } = attention(X, layer);
  const Y = norm(X.add(output), layer.middleNorm);
  const correction = dense(gelu(dense(Y, layer.up)), layer.down);
  return { maps, states: norm(Y.add(correction), layer.lastNorm) };
}

// %% [markdown]
// ## The stack
//
// A layer gives a matrix of the shape that it took, so layers can be stacked, each with weights of
// its own. The second can ask about what the first found out. BERT has twelve.
//
// ![The sentence "He flew to MASK" passes through the embeddings and twelve layers. The last state of the hidden piece gives a score to each piece of the vocabulary.](diagrams/4.5-stack.svg)
//
// $$X_0 = \operatorname{embed}(\text{pieces}), \qquad X_l = \operatorname{layer}_l(X_{l-1})$$
//
// The weights are learned by *masked language modelling*. Hide some pieces of a text, let the last
// state at each gap give a probability to every piece of the vocabulary, and descend on
// $-\log P(\text{the hidden piece})$. That needs no tags. But to fill the gap in the diagram, the
// network must find out that a place belongs there, which is nearly our own task.

// %%
type Encoder = Embeddings & { layers: Layer[] };
type Step = ReturnType<typeof transform>;

function encode(ids: number[], encoder: Encoder): Step[] {
  const steps: Step[] = [{ maps: [], states: embed(ids, encoder) }];
  for (const [l, layer] of encoder.layers.entries()) steps.push(transform(steps[l].states, layer));
  return steps;
}

// %% [markdown]
// That is all of BERT. Here is a tiny one, with random weights and a vocabulary of three pieces.

// %% A random encoder: two layers, two heads and a width of 8 tags=["fold"]
const noise = (rows: number, columns: number): Matrix =>
  tf.tensor2d(range(rows).map(() => range(columns).map(() => 0.4 * random.normal())));
const randomDense = (inputs: number, outputs: number): Affine => ({
  weight: noise(inputs, outputs),
  bias: noise(1, outputs),
});
const tiny: Encoder = {
  pieces: noise(3, 8),
  positions: noise(3, 8),
  firstNorm: plainNorm,
  layers: range(2).map(() => ({
    heads: 2,
    query: randomDense(8, 8),
    key: randomDense(8, 8),
    value: randomDense(8, 8),
    mix: randomDense(8, 8),
    middleNorm: plainNorm,
    up: randomDense(8, 32),
    down: randomDense(32, 8),
    lastNorm: plainNorm,
  })),
};

// %% [markdown]
// It knows nothing, but it can show what the positions are for. Take the pieces to be *Jordan*,
// *left* and *Chad*. Does *Jordan* get another state in *Jordan left Chad* than in *Chad left
// Jordan*?

// %%
const changeOfJordan = (encoder: Encoder): number =>
  tf.tidy(() => {
    const lastStates = (ids: number[]): Matrix => encode(ids, encoder)[2].states;
    const first = lastStates([0, 1, 2]).gather(0);
    const last = lastStates([2, 1, 0]).gather(2);
    return first.sub(last).norm().dataSync()[0];
  });
say`With positions, its state moves by ${changeOfJordan(tiny)}.`;
check("Without them it does not move", changeOfJordan({ ...tiny, positions: tf.zeros([3, 8]) }), 0);

// %% [markdown]
// A weighted mean does not care about the order of its terms, and nothing else in a layer looks at
// another piece. Without positions, a transformer sees a bag of pieces.
//
// ## The real weights
//
// Is this really BERT? We take `dslim/bert-base-NER`, a BERT that was pretrained as above and then
// *fine-tuned*: trained further, with all its weights free, to tag names in English news. Its file
// is a list of named matrices, and we have only to put each in its place.
//
// Two things differ from our account. The file has each dense layer's $W$ transposed. And BERT can
// read two texts at once, so it adds a third embedding that says which a piece is in. We have one
// text, and add the first row of that table to every position.

// %% Put each matrix in its place tags=["fold"]
function encoderOf(parts: EncoderParts): Encoder {
  function read(name: string): tf.Tensor {
    const { values, shape } = parts.tensor(name);
    return tf.tensor(values, shape);
  }
  const affine = (name: string): Affine => ({
    weight: tf.tidy(() => read(`${name}.weight`).transpose()),
    bias: read(`${name}.bias`),
  });
  const firstText = read("embeddings.token_type_embeddings.weight").gather(0);
  return {
    pieces: read("embeddings.word_embeddings.weight"),
    positions: read("embeddings.position_embeddings.weight").add(firstText),
    firstNorm: affine("embeddings.LayerNorm"),
    layers: range(parts.layers).map((l) => ({
      heads: parts.heads,
      query: affine(`encoder.layer.${l}.attention.self.query`),
      key: affine(`encoder.layer.${l}.attention.self.key`),
      value: affine(`encoder.layer.${l}.attention.self.value`),
      mix: affine(`encoder.layer.${l}.attention.output.dense`),
      middleNorm: affine(`encoder.layer.${l}.attention.output.LayerNorm`),
      up: affine(`encoder.layer.${l}.intermediate.dense`),
      down: affine(`encoder.layer.${l}.output.dense`),
      lastNorm: affine(`encoder.layer.${l}.output.LayerNorm`),
    })),
  };
}

// %% [markdown]
// The library runs the same file by other code. What it gives a tagger is the state of each word's
// first piece, averaged over the twelve layers. We compute that too, from the letters on, with our
// own `longestMatch` and `encode`.
//
// The library's code for this section is `runStack` in `tools/models/transformers/simd.ts`.

// %%
type Reading = { states: number[][]; maps: number[][][][] };

function readWith(parts: EncoderParts, words: string[]): Reading {
  const vocabulary = new Set(parts.vocabulary);
  const cuts = words.map((word) => longestMatch(word, vocabulary));
  const ids = ["[CLS]", ...cuts.flat(), "[SEP]"].map((piece) => parts.vocabulary.indexOf(piece));
  const firstPieces = cuts.map((_, w) => 1 + cuts.slice(0, w).flat().length);
  return tf.tidy(() => {
    const steps = encode(ids, encoderOf(parts)).slice(1);
    const meanStates: Matrix = tf.stack(steps.map(({ states }) => states)).mean(0);
    return {
      states: meanStates.gather(firstPieces).arraySync(),
      maps: steps.map(({ maps }) => maps.map((map) => map.arraySync())),
    };
  });
}

// %% [markdown]
// We compare our states with the library's, and our attention maps with those that are stored with
// the book for the next section. This check needs the weights themselves. It runs if they are in
// your cache, or if you set `download`, and otherwise it says that it did not.

// %% What the library is asked about the model tags=["sweep", "fold"]
const { trials: inside } = await fullTrials(layersExperiment, "encoder-layers", [
  {
    model: settings.model,
    sentence: "Washington said he left Yaoundé .",
    frames: [
      "I think that _ smiled at me .",
      "She wrote to _ about his book .",
      "I think that _ is a large town .",
      "She moved to _ for its beaches .",
      "She went to _ for his advice .",
    ],
    names: "Washington Jordan Lincoln Austin Sydney Orlando Hamilton Nelson Chad Darwin".split(" "),
  },
]);

// %% Check our BERT against the library's tags=["local", "fold"]
try {
  const parts = await openEncoderParts(settings.model, { download: settings.download });
  const words = inside[0].sentence.split(" ");
  const ours = readWith(parts, words);
  const theirs = await (await openPretrained(`bert=${settings.model}`)).of(words);
  const gaps = theirs.flatMap((row, w) => ours.states[w].map((own, j) => Math.abs(own - row[j])));
  say`Of ${gaps.length} numbers, whose mean size is ${mean(ours.states.flat().map(Math.abs))}, none differs by more than **${Math.max(...gaps)}**.`;
  check("Our BERT gives the library's states", ours.states, theirs, 1e-3);
  const percents = ours.maps.flat(3).map((weight) => 100 * weight);
  if (inside[0].model === settings.model)
    check("And the stored attention maps", percents, inside[0].attention.flat(3), 0.51);
} catch (error) {
  if (!(error instanceof MissingDataError)) throw error;
  say`**Not checked in this run**: ${error.message}.`;
}

// %% [markdown]
// The check lets no number of a state be off by more than a thousandth, which leaves room for the
// rounding of 32-bit numbers. The library is in turn tested against Python's `transformers`. XLM-R
// is this same network with other weights, a larger table of pieces, and positions that are counted
// from 2.
//
// ## Where the heads look
//
// Twelve layers of twelve heads make 144 maps of each sentence. Read one along its rows: the piece
// on the left shares out 100 points among the pieces below.

// %% Draw one head's map tags=["fold", "cover"]
const [bert] = inside;
await controls(
  {
    layer: { value: 9, min: 1, max: bert.attention.length, step: 1 },
    head: { value: 9, min: 1, max: bert.attention[0].length, step: 1 },
  },
  ({ layer, head }) => {
    const z = bert.attention[layer - 1][head - 1];
    return plot([{ type: "heatmap", x: bert.pieces, y: bert.pieces, z, zmin: 0, zmax: 100 }], {
      x: "is looked at",
      y: "looks",
      caption: `Attention in percent, in layer ${layer}, head ${head} of ${bert.model}`,
      size: size,
      layout: { height: 440, yaxis: { autorange: "reversed" } },
    });
  },
);

// %% [markdown]
// In head 9 of layer 9, *he* and both verbs look at *Washington*, as if to ask who is meant. No one
// gave the model a rule for subjects or pronouns. Now try head 12 of layer 4, where a piece looks at
// the one before it, and head 5 of layer 10, where *Washington* looks at *he*. We picked these three
// because they are easy to read in this one sentence. Many of the others look mostly at `[CLS]` and
// `[SEP]`, which are no words at all.

// %%
const onEnds = bert.attention.flat(2).map((row) => row[0] + row[row.length - 1]);
say`Over all heads, ${mean(onEnds)}% of the attention goes to the first piece and the last.`;

// %% [markdown]
// A row must sum to 1 even when its head has nothing to ask, and a usual reading is that these two
// pieces are where such a head rests. So be slow to take a map for an explanation. It shows the
// weights and hides the values, and a large weight on a value near 0 moves nothing.
//
// ## One word in two contexts
//
// What all this looking achieves is best seen in the states. We take ten names that can be a person
// or a place, and put each into four *frames*:
//
// | as a person | as a place |
// |---|---|
// | I think that \_ smiled at me. | I think that \_ is a large town. |
// | She wrote to \_ about his book. | She moved to \_ for its beaches. |
//
// The name is always the fourth word, so its four embeddings are the same. And each sense comes
// once as a subject and once after *to*, so that grammar alone cannot part the senses, as it might
// have in [chapter 4.4](4.4-six-taggers.ipynb#A-word-in-its-context). At each layer we take the
// cosine between two states of the name.

// %%
// The frames are numbered down the columns: 0 and 1 have a person, and 2 and 3 a place.
const sameSense = (cosines: number[][], person = 1): number =>
  mean([cosines[0][person], cosines[2][3]]);
const otherSense = (cosines: number[][], person = 1): number =>
  mean([cosines[0][2], cosines[0][3], cosines[person][2], cosines[person][3]]);
const depths = range(bert.cosines[0].length);
const byLayer = (measure: typeof sameSense): number[] =>
  depths.map((l) => mean(bert.cosines.map((ofName) => measure(ofName[l]))));

// %% Draw both tags=["fold"]
await plot(
  [
    { name: "same sense", x: depths, y: byLayer(sameSense) },
    { name: "other sense", x: depths, y: byLayer(otherSense) },
  ],
  {
    x: "layer",
    y: "cosine",
    caption: phrase`Two uses of one name, as a mean over ${bert.names.length} names`,
    size: size,
    layout: { height: 340 },
  },
);

// %% [markdown]
// At layer 0 there is one point for each name, as in a table of word vectors. In the lower layers
// the uses drift apart, whatever their sense. From about the fifth layer the curves part: uses in one
// sense mostly stay together, and the person moves away from the place.
//
// Two cautions. This model was fine-tuned to tell people from places, so a model that was only
// pretrained may part them less. And we wrote the frames, and changed one after seeing the result:
// *She wrote to \_ about his book* replaced *She went to \_ for his advice*, in which the model often
// saw a place. Choosing like that flatters a claim, so ours must hold with both frames. The
// intervals are over the names.

// %% Judge the claim with both frames tags=["fold"]
const lastLayer = bert.cosines.map((ofName) => ofName[ofName.length - 1]);
const [withWrote, withWent] = [1, 4].map((person) =>
  lastLayer.map((cosines) => 100 * (sameSense(cosines, person) - otherSense(cosines, person))),
);
const claim = finding({
  claim:
    "In a fine-tuned BERT's last layer, a name is nearer to itself in the same sense than in another",
  measured: `by ${interval(withWrote)} hundredths in cosine with “wrote to”, and ${interval(withWent)} with “went to”`,
  holds: allOf([withWrote, withWent].map((leads) => aboveZero(leads))),
  section: "One word in two contexts",
});

// %% [markdown]
// With *wrote to* the lead is clear. With *went to* it is less than half as large, and ten names
// cannot tell it from none. That frame has a clue for each sense: one goes to a place, but *his*
// points to a person. Choose a name, and see which of its other four uses this one follows.

// %% Follow one use through the layers tags=["fold"]
await controls(
  {
    name: { value: bert.names[0], choices: bert.names },
    frame: { value: bert.frames[4], choices: bert.frames },
  },
  ({ name, frame }) => {
    const ofName = bert.cosines[bert.names.indexOf(name)];
    const lines = bert.frames.map((other, f) => ({
      name: other,
      x: depths,
      y: ofName.map((cosines) => cosines[bert.frames.indexOf(frame)][f]),
    }));
    return plot(
      lines.filter((line) => line.name !== frame),
      {
        x: "layer",
        y: "cosine",
        caption: `How near “${frame.replace("_", name)}” is to the name's other uses`,
        size: size,
      },
    );
  },
);

// %% [markdown]
// For *Washington*, *went to* outweighs *his*, and for *Nelson* it does not. Try *Jordan* in the
// frame with *wrote to*, too: it ends among the places, book or no book. A state is the model's
// reading of a sentence, and can be a wrong one.
//
// Still, this is what the spheres of part 1 lacked. There a name was one point, which had to lie
// inside the sphere of people or outside it. With an encoder each *mention* is a point, and the same
// geometry can take in one Washington and leave out the other, as [chapter 5.3](5.3-open-types.ipynb) does.
//
// ## What held

// %% The verdicts tags=["fold"]
verdicts([claim], { size: size });

// %% [markdown]
// ## Summary
//
// - Sub-words let a fixed vocabulary spell new words. BERT takes the longest piece first, and XLM-R
//   the most probable cut. Both shred what their text lacked, and a Zulu name's first piece is often
//   only its prefix.
// - A piece enters as its embedding plus its position's. Nothing else knows the order.
// - Attention gives each piece a weighted mean of values, with weights from queries and keys.
//   Several heads ask several questions at once.
// - A layer is attention and then a feed-forward block, each added to the state and normalised.
//   BERT is twelve of them.
// - A word starts as the same point in every sentence. The upper layers can part its senses, but
//   where the clues disagree they may choose the wrong one.
//
// [Part 5](5.1-a-language-with-no-labels.ipynb) turns to languages that have no tagged text, where
// such states are the largest single help.
//
// ## Exercises

// %% The answers, for the checks below tags=["fold"]
const answers = { weightsInALayer: 7_087_872, weightOfSaid: 0.867, layerAndHead: [3, 4] };

// %% [markdown]
// **1. Where the weights are.** BERT's states have 768 entries, and its feed-forward blocks 3,072.
// How many weights has one layer, with its biases and norms? Is more of it attention, or
// feed-forward?

// %% tags=["exercise"]
const weightsInALayer: number | undefined = undefined;
check("The weights of one layer", weightsInALayer, answers.weightsInALayer);

// %% Solution tags=["solution"]
// Attention has only a third. The number of heads does not matter, since they share the columns.
const inDense = (inputs: number, outputs: number): number => (inputs + 1) * outputs;
const inAttention = 4 * inDense(768, 768);
const inFeedForward = inDense(768, 3072) + inDense(3072, 768);
const inNorms = 2 * (768 + 768);
const inAll = inAttention + inFeedForward + inNorms;
say`${inAll} weights, of which ${inAttention} are in attention.`;
check("The weights of one layer", inAll, answers.weightsInALayer);

// %% [markdown]
// **2. Without the square root.** Leave out the division by $\sqrt d$ in our example by hand. What
// weight does *said* get? You need not change `attend`. What do you expect with $d = 64$?

// %% tags=["exercise"]
const weightOfSaid: number | undefined = undefined;
check("The weight of said", weightOfSaid, answers.weightOfSaid, 0.005);

// %% Solution tags=["solution"]
// Doubling the query undoes the division. With d = 64 the scores would be 8 times too large, and a
// lead of 1 would make one weight e⁸, or about 3,000, times the other.
const unscaled = attend(toyQ.mul(2), toyK, toyV);
const [, ofSaid] = unscaled.map.dataSync();
say`*Said* gets ${ofSaid}.`;
check("The weight of said", ofSaid, answers.weightOfSaid, 0.005);

// %% [markdown]
// **3. A head that looks ahead.** `bert.attention[l][h]` is a map, with `l` and `h` counted from 0.
// Find the head in which pieces look most at the next piece, and view it with the sliders. How can
// a head know which piece is next? What does it do for the first piece of *Yaoundé*?

// %% tags=["exercise"]
const layerAndHead: number[] | undefined = undefined; // counted from 1
check("The head that looks ahead", layerAndHead, answers.layerAndHead);

// %% Solution tags=["solution"]
// Its queries and keys must be made mostly from the positions' embeddings. Through heads like this
// one, a word's first piece learns what the rest of the word is.
const ahead = bert.attention.flatMap((maps, l) =>
  maps.map((map, h) => ({
    place: [l + 1, h + 1],
    share: mean(map.slice(0, -1).map((row, i) => row[i + 1])),
  })),
);
const [keenest] = ahead.sort((a, b) => b.share - a.share);
say`Layer ${keenest.place[0]}, head ${keenest.place[1]} gives the next piece ${keenest.share}%.`;

// %% [markdown]
// **4. A better piece for Zulu.** The first piece of *uMandela* is *u*. Name
// two other states that could stand for the word, and what each would risk.
//
// <details><summary>Solution</summary>
//
// The mean of all its pieces always holds the name, but mixes it with the prefix, and blurs a long
// word more than a short one. The last piece skips a prefix, but in a language of suffixes, such as
// Finnish, it has just the fault that the first has in Zulu. And the prefix is not worthless: *u-*
// before a capital is good evidence of a person. Which is best is a question for a dev set.
//
// </details>
//
// ## Sources
//
// - Rush and others, *The Annotated Transformer*. It is the paper that introduced the design,
//   *Attention Is All You Need*, with code between the paragraphs. Read it for what we left out: the
//   decoder, which writes text, and the training.
// - Hugging Face's course, chapter 6, the sections on BPE, WordPiece and Unigram. Each works a tiny
//   vocabulary by hand. Read it for the pruning, and for how WordPiece may have scored its merges.
// - Clark, Khandelwal, Levy and Manning, *What Does BERT Look At?* It asks of many sentences what we
//   asked of one, and finds heads for fixed offsets, for delimiters, and for the objects of verbs.
// - Ethayarajh, *How Contextual are Contextualized Word Representations?* It follows words through
//   the layers of models that were not fine-tuned. Read it before you trust a raw cosine: all of a
//   layer's states lie in a narrow cone, so even unrelated words seem close.
