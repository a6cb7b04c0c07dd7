"""Prints test/tagging/bert-states.json again, with the states that `transformers` gives.

The argument is a folder that `tinyBert` wrote. States are those of each token's first sub-token,
averaged over the layers.
"""

import json
import pathlib
import sys

import torch
import transformers

path = pathlib.Path(__file__).parent.parent / "tagging" / "bert-states.json"
cases = json.loads(path.read_text(encoding="utf-8"))
for case in cases:
    name = sys.argv[1] if case["model"] == "tiny" else f"google-bert/{case['model']}"
    tokens = transformers.AutoTokenizer.from_pretrained(name)(
        case["tokens"], is_split_into_words=True, return_tensors="pt"
    )
    with torch.no_grad():
        model = transformers.AutoModel.from_pretrained(name)
        layers = model(**tokens, output_hidden_states=True).hidden_states[1:]
    firsts = [tokens.word_ids().index(i) for i in range(len(case["tokens"]))]
    states = torch.stack(layers).mean(0)[0, firsts, :: case["every"]]
    case["states"] = [round(value, 5) for value in states.flatten().tolist()]
print(json.dumps(cases, ensure_ascii=False))
