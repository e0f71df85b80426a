"""The project's steps, on a treebank made here and a transformer with random weights."""

import gzip
import os
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path
from random import Random

import conllu
import pytest
import spacy
import srsly
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import load_config
from spacy.vocab import Vocab

from scripts import convert, export, teach, unpack
from scripts.onnx_export import export_tagger
from scripts.recipe import load_recipe
from scripts.train import train
from scripts.treebank import to_doc
from spacy_syntsent.parser.networks.types import Batch
from spacy_syntsent.parser.training import optimizer
from spacy_syntsent.parser.training.augment import GoldWord, retype
from spacy_syntsent.parser.training.gold import GoldReader

ROOT = Path(__file__).parent.parent.parent
NOUNS, ADJECTIVES = ["cats", "dogs", "rooms", "beds"], ["good", "bad", "big"]


def treebank():
    blocks = []
    for noun, adjective, negated in product(NOUNS, ADJECTIVES, [False, True]):
        top = 4 + negated
        words = [
            ("The", "the", "DET", 2, "det"),
            (noun, noun[:-1], "NOUN", top, "nsubj"),
            ("are", "be", "AUX", top, "cop"),
        ]
        words += [("not", "not", "PART", top, "advmod")] * negated
        words += [(adjective, adjective, "ADJ", 0, "root"), (".", ".", "PUNCT", top, "punct")]
        lines = [
            f"{i}\t{form}\t{lemma}\t{pos}\t_\t_\t{head}\t{dep}\t_\t_"
            for i, (form, lemma, pos, head, dep) in enumerate(words, 1)
        ]
        blocks.append(
            f"# text = {' '.join(word[0] for word in words)}\n" + "\n".join(lines) + "\n\n"
        )
    return "".join(blocks)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(ROOT / "project.yml", folder)
    for name in ("configs", "scripts"):
        shutil.copytree(ROOT / name, folder / name)
    for name, content in (
        ("treebanks/tiny/all.conllu.gz", treebank()),
        ("corpora/tiny/all.jsonl.gz", '{"text": "The cats are good. The beds are bad."}\n' * 5),
    ):
        (folder / "data" / name).parent.mkdir(parents=True)
        (folder / "data" / name).write_bytes(gzip.compress(content.encode()))
    part = '{ file = "treebanks/tiny/all.conllu" }'
    (folder / "configs/languages/tiny.toml").write_text(
        f'lang = "en"\ntrain = [{part}]\ndev = {part}\ntest = [{part}]\n[teach]\n"tiny/all" = 100\n'
    )
    unpack.main(folder / "configs/languages/tiny.toml", folder / "assets", str(folder / "data"))
    convert.main(folder / "configs/languages/tiny.toml", folder / "assets", folder / "corpus/en")
    return folder


@pytest.fixture(scope="module")
def encoder(project):
    from transformers import BertConfig, BertModel, BertTokenizerFast

    pieces = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        "the",
        "are",
        "not",
        ".",
        "##s",
        *(n[:-1] for n in NOUNS),
        *ADJECTIVES,
    ]
    sizes = {
        "hidden_size": 32,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "intermediate_size": 32,
    }
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(project / "bert")
    BertTokenizerFast(vocab={piece: i for i, piece in enumerate(pieces)}).save_pretrained(
        project / "bert"
    )
    return str(project / "bert")


def run(project, name, config, steps=60, **overrides):
    paths = {
        "paths.train": str(project / "corpus/en/train.spacy"),
        "paths.dev": str(project / "corpus/en/dev.spacy"),
    }
    quick = {
        "vars.steps": steps,
        "training.eval_frequency": 20,
        "training.optimizer.learn_rate.rate": 0.005,
    }
    batcher = {"@batchers": "spacy_syntsent.batch_by_length.v1", "words": 100, "pool": 50}
    loaded = load_config(project / "configs" / config, overrides=paths | quick | overrides)
    loaded["training"].update(batcher=batcher, accumulate_gradient=1)
    train(loaded, project / name)
    return project / name / "model-last"


def heads(nlp):
    return [token.head.i for token in nlp("The dogs are not big.")]


def test_the_workflow_trains_exports_and_loads(project):
    environment = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    options = ["--vars.data", "data", "--vars.recipe", "tiny", "--vars.gold_steps", "40"]
    for command in (["assets"], ["run", "all"]):
        done = subprocess.run(
            [sys.executable, "-m", "spacy", "project", *command, ".", *options],
            cwd=project,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
    assert (
        "| tiny/all | gold words | 100.0 | 100.0 | 100.0 | 100.0 | 100.0 | 100.0 |" in done.stdout
    )
    nlp = spacy.load(project / "training/en/gold-pipeline")
    assert nlp.get_pipe("head_tagger").model.name == "onnx_tagger"
    assert nlp.pipe_names[-2:] == ["polarity_tagger", "sentiment_rules"]
    assert nlp("The dogs are not good.")._.polarity < 0


def test_a_bad_checksum_fails(project, monkeypatch, tmp_path):
    (tmp_path / "sums.toml").write_text('"treebanks/tiny/all.conllu" = "00"')
    monkeypatch.setattr(unpack, "CHECKSUMS", tmp_path / "sums.toml")
    with pytest.raises(SystemExit, match="has the checksum"):
        unpack.main(project / "configs/languages/tiny.toml", tmp_path, str(project / "data"))


@pytest.mark.parametrize("encoding", ["absolute", "relative", "pos"])
def test_each_encoding_trains(project, encoding):
    tagger = {
        "components.head_tagger.encoding": encoding,
        "components.head_tagger.model.@architectures": "spacy_syntsent.LinearTagger.v1",
    }
    assert heads(spacy.load(run(project, encoding, "gold.cfg", **tagger))) == [1, 4, 4, 4, 4, 4]


def test_the_papers_config_trains(project, encoder):
    assert heads(
        spacy.load(run(project, "paper", "paper.cfg", 100, **{"vars.encoder": encoder}))
    ) == [1, 4, 4, 4, 4, 4]


def test_distillation_and_export(project, encoder):
    recipe, corpus = project / "configs/languages/tiny.toml", project / "corpus/en"
    teacher = run(project, "trf", "trf.cfg", 100, **{"vars.encoder": encoder})
    teach.main(recipe, teacher, corpus, project / "data")
    student = run(
        project,
        "sm",
        "sm.cfg",
        **{"vars.encoder": encoder, "paths.taught": str(corpus / "taught.spacy")},
    )
    for trained in (teacher, student):
        export.main(recipe, trained, corpus, project / "exported", "tiny", bundle=False)
        assert heads(spacy.load(project / "exported")) == [1, 4, 4, 4, 4, 4]

    nlp = spacy.load(student)
    model = nlp.get_pipe("head_tagger").model
    batch = Batch(
        nlp.make_doc("The unknown cats are not good . " * 8).to_array("ORTH").reshape(1, -1),
        nlp.vocab.strings,
    )
    for ours, reference in zip(
        export_tagger(model, None).predict(batch), model.predict(batch), strict=True
    ):
        assert ours == pytest.approx(reference, abs=0.15)


def test_training_resumes(project, monkeypatch, capsys):
    class Killed(BaseException):
        pass

    rates, step = [], optimizer.TorchOptimizer.step_schedules

    def count(self):
        rates.append(self.learn_rate)
        if len(rates) == 30:
            raise Killed
        step(self)

    monkeypatch.setattr(optimizer.TorchOptimizer, "step_schedules", count)
    with pytest.raises(Killed):
        run(project, "resumed", "gold.cfg")
    saved = run(project, "resumed", "gold.cfg")
    assert "Resuming at step 29 of 60" in capsys.readouterr().out
    assert rates[30] == rates[29] and len(rates) == 62
    assert srsly.read_json(saved / "meta.json")["progress"]["step"] == 60


def test_heads_are_aligned_to_the_predicted_tokens():
    vocab = Vocab()
    reference = Doc(
        vocab,
        words=["e", "mail", "cats", "sleep"],
        spaces=[False, True, True, False],
        heads=[1, 2, 3, 3],
        deps=["compound", "compound", "nsubj", "ROOT"],
    )
    truths = GoldReader(vocab.strings, [])(
        [Example(Doc(vocab, words=["email", "cats", "sleep"]), reference)]
    )
    assert (truths.heads[1:], truths.relations[1:]) == ([2, 2], ["nsubj", "ROOT"])


def test_multiword_tokens_are_merged():
    rows = [
        "1 Voy ir VERB _ _ 0 root _ _",
        "2-3 al _ _ _ _ _ _ _ _",
        "2 a a ADP _ _ 4 case _ _",
        "3 el el DET _ _ 4 det _ _",
        "4 mar mar NOUN _ _ 1 obl _ _",
    ]
    doc = to_doc(Vocab(), conllu.parse("\n".join(rows).replace(" ", "\t"))[0], merge=True)
    assert [(t.text, t.head.i, t.dep_) for t in doc] == [
        ("Voy", 0, "ROOT"),
        ("al", 2, "case"),
        ("mar", 0, "obl"),
    ]


def test_retyping_keeps_the_tree():
    words = [
        GoldWord(text, offset, 1, 0, 0)
        for text, offset in [("Olé", 1), ("is", 0), ("n't", -1), (".", -2)]
    ]
    versions = [retype([words], Random(seed), 3.0, 2)[0] for seed in range(300)]
    assert all(i + word.offset == 1 for version in versions for i, word in enumerate(version))
    assert {"olé", "OLÉ", "Ole", "nt", "n’t", "'t", "👍"} <= {
        word.text for version in versions for word in version
    }
    assert any(len(version) == 3 for version in versions)


def test_every_recipe_loads():
    paths = list(Path("configs/languages").glob("*.toml"))
    assert {load_recipe(path).lang for path in paths} == {"en", "es"}
