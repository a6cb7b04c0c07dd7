"""Prints test/tagging/bert-states.json again, with what `transformers` gives.

The argument is a folder in which tiny-bert.ts wrote its models. States are those of each token's
first sub-token: averaged over the layers, or of the layer that a case names. A case with `logits`
is a token classifier.
"""

import json
import pathlib
import sys

import torch
import transformers

torch.set_grad_enabled(False)
path = pathlib.Path(__file__).parent.parent / "tagging" / "bert-states.json"
cases = json.loads(path.read_text(encoding="utf-8"))
for case in cases:
    name = case["model"]
    if name.startswith("tiny"):
        name = f"{sys.argv[1]}/{name}"
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, add_prefix_space=True)
    tokens = tokenizer(case["tokens"], is_split_into_words=True, return_tensors="pt")
    firsts = [tokens.word_ids().index(i) for i in range(len(case["tokens"]))]
    case["ids"] = tokens.input_ids[0].tolist()
    if "logits" in case:
        model = transformers.AutoModelForTokenClassification.from_pretrained(name)
        logits = model(**tokens).logits[0, firsts]
        case["logits"] = [round(value, 5) for value in logits.flatten().tolist()]
    if "states" in case:
        model = transformers.AutoModel.from_pretrained(name)
        layers = model(**tokens, output_hidden_states=True).hidden_states
        rows = layers[case["layer"]] if "layer" in case else torch.stack(layers[1:]).mean(0)
        states = rows[0, firsts, :: case["every"]]
        case["states"] = [round(value, 5) for value in states.flatten().tolist()]
print(json.dumps(cases, ensure_ascii=False))
