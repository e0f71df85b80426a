"""The polarity tagger's steps as project.yml gives them, on tiny models with random weights."""

import gzip
import json
import shlex
from importlib import import_module
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
import typer
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import BertConfig, BertModel, XLMRobertaConfig, XLMRobertaModel
from weasel.util import load_project_config

from scripts.polarity import export, pack
from scripts.polarity.examples import UNKNOWN, Examples, predict, read_config
from scripts.polarity.network import Tagger, piece_model, read_tokenizer
from scripts.polarity.stand_ins import with_stand_ins
from spacy_syntsent.parser.networks.polarity_network import PieceCutter, PolarityNetwork

ROOT = Path(__file__).parent.parent.parent
NOUNS = ["food", "room", "staff", "view", "bed", "pool"]
ADJECTIVES = {"awful": "negative", "here": "neutral", "great": "positive"}
PIECES = [
    *["<s>", "<pad>", "</s>", "<unk>", "▁unused", "▁", ".", "(", "s"],
    *(f"▁{word}" for word in ["the", "was", *NOUNS, *ADJECTIVES]),
]
STAGE = "epochs = 30\nrate = 5e-3\nbatch = 80"
CONFIG = f"""
[teacher]
gold = "teacher"
dropout = 0.01
{STAGE}
[first-guide]
{STAGE}
[guide]
every_layer = 2
{STAGE}
[student]
shape = {{hidden_size = 8, num_hidden_layers = 1, num_attention_heads = 2, intermediate_size = 16}}
{STAGE.replace("30", "60")}
[further]
activation = "relu"
muon = true
altered = 0.2
times = {{ "en-t*" = 1.5 }}
{STAGE}
[final]
like = "further"
epochs = 2
odds = {{ "en-tiny/text" = [1, 1, 0.8] }}
[as-read]
like = "final"
[label]
corpora = ["en-tiny/text"]
scored = ["*/dev"]
[gold.teacher]
"en-tiny/train" = {{ use = "sentences words targets", edge = true }}
"en-tiny/signs" = {{ use = "signs", rows = 4 }}
[gold.taught]
[gold.none]
[gold.develop]
"en-tiny/train" = {{ use = "sentences words targets" }}
"""


def row(noun, adjective):
    label = ADJECTIVES[adjective]
    aspects = [{"spans": [[4, 4 + len(noun)]], "polarity": label}]
    return {"text": f"The {noun} was {adjective}.", "label": label, "aspects": aspects}


ROWS = [row(*words) for words in product(NOUNS, ADJECTIVES)]


def write_tokenizer(path):
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in PIECES], 3))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.save(str(path))
    return tokenizer


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """The folder of a whole run. Its commands run in this process, to spare the imports."""
    folder = tmp_path_factory.mktemp("polarity")
    twice = [{"text": f"{r['text']} {r['text']}"} for r in ROWS]
    corpora = {"train": ROWS * 2, "signs": ROWS, "text": [{"text": "Held  out."}, *twice]}
    (folder / "corpora/en-tiny").mkdir(parents=True)
    for name, rows in {**corpora, "dev": [{"text": "held out."}]}.items():
        lines = "\n".join(map(json.dumps, rows)).encode()
        (folder / f"corpora/en-tiny/{name}.jsonl.gz").write_bytes(gzip.compress(lines))
    (folder / "tiny.toml").write_text(CONFIG)
    torch.manual_seed(0)
    shape = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 16}
    shape |= {"vocab_size": len(PIECES), "num_hidden_layers": 2}
    encoders = XLMRobertaModel(XLMRobertaConfig(**shape)), BertModel(BertConfig(**shape))
    for name, encoder in zip(("large", "middle"), encoders, strict=True):
        encoder.save_pretrained(folder / name)
        write_tokenizer(folder / name / "tokenizer.json")
    paths = {"data": "", "polarity": "", "polarity_config": "tiny.toml"}
    paths |= {"polarity_teacher": "large", "polarity_guide": "middle", "polarity_file": "tiny.onnx"}
    overrides = {f"vars.{key}": (folder / path).as_posix() for key, path in paths.items()}
    project = load_project_config(ROOT, overrides=overrides)
    scripts = {command["name"]: command["script"] for command in project["commands"]}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        patch.setattr(export, "read_corpus", lambda *_: ROWS)
        for step in project["workflows"]["polarity"]:
            for _, _, module, *arguments in map(shlex.split, scripts[step]):
                app = typer.Typer()
                app.command()(import_module(module).main)
                app(arguments, standalone_mode=False)
    return folder


def test_the_exported_student_knows_what_the_teacher_learned(work):
    network = PolarityNetwork((work / "tiny.onnx").read_bytes())
    reading = network.read([r["text"].split() for r in ROWS])
    words = reading.at(np.arange(4 * len(ROWS)), np.zeros(4 * len(ROWS))).reshape(-1, 4, 4)
    expected = [0, 1, 2] * len(NOUNS)
    assert reading.sentences[:, :3].argmax(axis=1).tolist() == expected
    assert words[:, 1, :3].argmax(axis=1).tolist() == expected
    assert set(words[:, :, 3].argmax(axis=1)) == {1}


def test_labels_point_into_the_text_and_leave_out_scored_rows(work):
    sentences = pd.read_parquet(work / "labels/en-sentences.parquet")
    assert sentences[["row", "start", "length"]][:2].to_numpy().tolist() == [
        [1, 0, 19],
        [1, 20, 19],
    ]
    assert pd.read_parquet(work / "labels/en-words.parquet").start[:2].tolist() == [4, 24]


def test_each_network_has_its_shape(work):
    vocabulary = [
        piece for piece, _ in read_tokenizer(str(work / "tokenizer.json"))["model"]["vocab"]
    ]
    assert vocabulary == [piece for piece in PIECES if piece not in ("▁unused", "▁", "(", "s")]
    guide, student = (Tagger.load(work / name).encoder.config for name in ("guide", "final"))
    assert (guide.num_hidden_layers, guide.vocab_size) == (1, len(vocabulary))
    assert (student.hidden_size, student.hidden_act) == (8, "relu")


@pytest.mark.parametrize("name", ["student", "final"])
def test_the_graph_computes_what_torch_does(work, name):
    student, examples = Tagger.load(work / name), Examples.load(work / "develop.npz")
    pieces = piece_model(read_tokenizer(str(work / "tokenizer.json")))
    network = PolarityNetwork(export.export(student, pieces, None))
    reading = network.read([r["text"].split() for r in ROWS * 2])
    sentences, words = predict(student, examples.pieces, examples.lengths, torch.device("cpu"))
    assert reading.sentences == pytest.approx(sentences, abs=0.02)
    assert reading.pieces == pytest.approx(words, abs=0.02)


def test_pieces_are_the_tokenizers_and_words_find_their_first(tmp_path):
    tokenizer = write_tokenizer(tmp_path / "tokenizer.json")
    cut = PieceCutter(piece_model(read_tokenizer(str(tmp_path / "tokenizer.json"))))
    rows = [{"text": "the " * 200 + "food"}, {"text": "Skipped. The\n\n(rooms was 😀😀 views"}]
    sentences = pd.DataFrame({"row": [0, 1], "start": [0, 9], "length": [804, 24]})
    words = pd.DataFrame({"row": [0, 0, 1, 1], "start": [4, 800, 14, 28]})
    pieces, lengths, places = pack.cut_into_pieces(cut, rows, sentences, words)
    assert pieces[128:].tolist() == tokenizer.encode("the (rooms was 😀😀 views").ids
    assert lengths.tolist() == [128, len(pieces) - 128]
    assert places.tolist() == [1, -1, 129, len(pieces) - 2]


def test_labels_follow_their_words_when_names_are_replaced():
    rows = [{"text": "Skipped. Then Maria Gonzalez ruined the soup."}]
    sentences = pd.DataFrame({"row": [0], "start": [9], "length": [36]})
    words = pd.DataFrame({"row": 0, "start": [0, 14, 20, 40], "target": [1, 2, 3, 4]})
    rows, sentences, words = with_stand_ins("en", rows, sentences, words, 10)
    assert rows == [{"text": "Then Alex ruined the soup."}]
    assert sentences.to_numpy().tolist() == [[0, 0, 26]]
    assert dict(zip(words.start, words.target, strict=True)) == {5: 3, 21: 4}


def test_signs_leave_middling_reviews_without_a_label():
    rows = [{"text": "Hm", "stars": stars} for stars in (1, 3, 4)]
    sentences, _ = pack.gold_labels(rows, {"use": "signs"})
    labels = sentences[pack.SENTENCES[3:]].to_numpy().tolist()
    assert labels == [[100, 0, -100], [UNKNOWN, UNKNOWN, 0], [0, 100, 50]]


def test_odds_name_corpora_that_are_labelled():
    config = read_config(ROOT / "configs/polarity.toml")
    named = {key for stage in config.values() for key in stage.get("odds", ()) if "/" in key}
    assert named and named <= set(config["label"]["corpora"])


def test_no_network_learns_from_a_set_that_it_is_judged_on():
    config = read_config(ROOT / "configs/polarity.toml")
    learned = {*config["gold"]["teacher"], *config["gold"]["taught"], *config["label"]["corpora"]}
    reported = {item["corpus"] for item in read_config(ROOT / "configs/sentiment.toml")["report"]}
    assert not learned & {*config["gold"]["develop"], *reported}
    assert not [name for name in learned if "semeval" in name or "acos" in name]
