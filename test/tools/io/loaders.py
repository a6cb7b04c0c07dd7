"""Gives what we write to each tool's own loader, and compares the entities that it sees.

    pip install datasets spacy label-studio-sdk
    python test/formats/loaders.py Datasets Spacy LabelStudio

doccano needs older libraries, and so an environment of its own:

    pip install doccano "numpy<2" "marshmallow<4" "setuptools<80"
    python test/formats/loaders.py Doccano
"""

import json
import os
import pathlib
import subprocess
import sys
import tempfile
import unittest

MAIN = pathlib.Path(__file__).parents[3] / "dist" / "tools" / "cli" / "main.js"
TEMPORARY = tempfile.TemporaryDirectory()
FOLDER = pathlib.Path(TEMPORARY.name)

TOKENS = [
    ["Rain", ",", "null", '"', "2019"],
    ["😀", "Zoe\u0308", "Ọbásanjọ́", "left", "@Accra", "北京", "Camrail"],
]
TAGS = [["O"] * 5, ["O", "B-PER", "I-PER", "O", "B-LOC", "B-LOC", "B-RAIL FIRM"]]
ENTITIES = [
    [],
    [("Zoe\u0308 Ọbásanjọ́", "PER"), ("@Accra", "LOC"), ("北京", "LOC"), ("Camrail", "RAIL FIRM")],
]
# Two paragraphs, the second with two sentences and uneven spaces.
PROSE = " It rained.  \n😀 Then  John Smith flew to\u00a0London. \u200eHe lives in\tParis.\n"
PROSE_ENTITIES = [[], [("John Smith", "PER"), ("London", "LOC"), ("Paris", "LOC")]]

Entities = list[list[tuple[str, str]]]


def written(name: str, text: str, *command: str) -> pathlib.Path:
    path = FOLDER / name
    subprocess.run(["node", MAIN, *command, "-", "--out", path], input=text.encode(), check=True)
    return path


def converted(kind: str) -> pathlib.Path:
    sentences = ["".join(f"{w}\t{t}\n" for w, t in zip(*pair)) for pair in zip(TOKENS, TAGS)]
    return written(f"corpus.{kind}", "\n".join(sentences), "convert", "--to", kind)


def samples(kind: str) -> list[tuple[pathlib.Path, Entities]]:
    """A converted corpus and tagged prose, each with the entities of its texts."""
    tag = ["tag", "--model", "english", "--text", "--format", kind]
    return [(converted(kind), ENTITIES), (written(f"prose.{kind}", PROSE, *tag), PROSE_ENTITIES)]


class Datasets(unittest.TestCase):
    def load(self, loader: str, kind: str, **options: bool) -> dict[str, list]:
        os.environ.update(HF_HOME=str(FOLDER), HF_HUB_OFFLINE="1")
        import datasets

        datasets.disable_progress_bars()
        files = str(converted(kind))
        return datasets.load_dataset(loader, data_files=files, **options)["train"].to_dict()

    def test_json_lines(self) -> None:
        self.assertEqual(self.load("json", "jsonl"), {"tokens": TOKENS, "ner_tags": TAGS})

    def test_csv(self) -> None:
        guarded = [token.replace("@", "'@") for token in sum(TOKENS, [])]
        self.assertEqual(
            self.load("csv", "csv", keep_default_na=False),
            {"sentence": [1] * 5 + [2] * 7, "token": guarded, "tag": sum(TAGS, [])},
        )


class Spacy(unittest.TestCase):
    def test_examples(self) -> None:
        import spacy
        import srsly
        from spacy.training import Example

        nlp = spacy.blank("xx")
        for path, entities in samples("spacy"):
            records = list(srsly.read_jsonl(path))
            docs = [Example.from_dict(nlp.make_doc(r["text"]), r).reference for r in records]
            self.assertEqual([[(e.text, e.label_) for e in doc.ents] for doc in docs], entities)
            self.assertEqual([doc.text for doc in docs], [r["text"] for r in records])


class LabelStudio(unittest.TestCase):
    def test_predictions(self) -> None:
        from label_studio_sdk.label_interface import LabelInterface

        labels = "".join(f'<Label value="{name}"/>' for name in ["PER", "LOC", "RAIL FIRM"])
        interface = LabelInterface(
            f'<View><Labels name="label" toName="text">{labels}</Labels>'
            '<Text name="text" value="$text"/></View>'
        )
        for path, entities in samples("label-studio"):
            found = []
            for task in json.loads(path.read_bytes()):
                [prediction] = task["predictions"]
                self.assertEqual(interface.validate_prediction(prediction, return_errors=True), [])
                text = task["data"]["text"]
                values = [region["value"] for region in prediction["result"]]
                found.append([(text[v["start"] : v["end"]], *v["labels"]) for v in values])
            self.assertEqual(found, entities)


class Doccano(unittest.TestCase):
    def test_import(self) -> None:
        import backend
        import django

        sys.path.append(backend.__path__[0])
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings.base"
        os.environ["DATABASE_URL"] = f"sqlite:///{FOLDER / 'doccano.db'}"
        django.setup()
        from data_import.datasets import load_dataset
        from data_import.pipeline.catalog import create_file_format
        from data_import.pipeline.readers import FileName
        from django.contrib.auth.models import User
        from django.core.management import call_command
        from projects.models import SequenceLabelingProject

        call_command("migrate", verbosity=0)
        user = User.objects.create(username="user")
        cases = [("JSONL", *sample) for sample in samples("doccano")]
        for kind, path, entities in [*cases, ("CoNLL", converted("conll"), ENTITIES)]:
            task = "SequenceLabeling"
            project = SequenceLabelingProject.objects.create(name=path.name, project_type=task)
            files = [FileName(str(path), path.name, path.name)]
            dataset = load_dataset(task, create_file_format(kind), files, project, encoding="utf_8")
            dataset.save(user)
            self.assertEqual(dataset.errors, [])
            found = [
                [
                    (example.text[span.start_offset : span.end_offset], span.label.text)
                    for span in example.spans.order_by("start_offset")
                ]
                for example in project.examples.order_by("id")
            ]
            self.assertEqual(found, entities)


if __name__ == "__main__":
    unittest.main()
