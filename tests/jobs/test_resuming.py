"""What a job that fails or is disturbed leaves behind, and how it goes on."""

import pickle

import pytest

from spacy_syntsent.by_topic import discovery
from spacy_syntsent.by_topic.index import TopicIndex
from spacy_syntsent.files import atomic
from spacy_syntsent.jobs import workers
from spacy_syntsent.jobs.journal import Journal
from spacy_syntsent.jobs.scorer import RowScorer

TEXTS = ["The room was dirty.", "The staff were great.", "", "El precio es muy alto y malo."]
ROWS = [["day", "text"], *([f"2024-0{n % 3 + 1}-05", f"{TEXTS[n % 4]} {n}"] for n in range(30))]
DATED = "--date-column", "day"


def interrupt(*args):
    raise KeyboardInterrupt


@pytest.fixture
def source(write_csv, monkeypatch):
    monkeypatch.setattr(workers, "CHUNK_ROWS", 10)
    return write_csv("in.csv", ROWS)


@pytest.fixture
def scored(monkeypatch):
    """The texts that reach a pipeline."""
    texts, score = [], RowScorer._score
    monkeypatch.setattr(RowScorer, "_score", lambda *a: texts.extend(a[2]) or score(*a))
    return texts


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize(
    ("command", "name"), [("topics", "s.csv"), ("topics", "s.xlsx"), ("report", "r.html")]
)
def test_summaries_and_reports_resume(syntsent, source, write_csv, monkeypatch, command, name):
    folder, own = source.parent, write_csv("t.csv", [["topic", "term"], ["room", "room"]])
    arguments = command, source, "-o", name, "--topics", own, *DATED
    whole, expected, files = syntsent(*arguments), (folder / name).read_bytes(), names(folder)
    (folder / name).unlink()
    with monkeypatch.context() as patch:
        patch.setattr(atomic, "publish", interrupt)
        assert syntsent(*arguments).error
    assert set(names(folder)) ^ set(files) == {name, f".{name}.partial"}
    monkeypatch.setattr(RowScorer, "__call__", None)  # all is in the journal
    assert syntsent(*arguments).err == whole.err
    assert ((folder / name).read_bytes(), names(folder)) == (expected, files)


@pytest.mark.parametrize(("options", "again"), [([], 10), (["--rules-only"], 30)])
def test_only_what_changed_is_scored_again(
    syntsent, source, write_csv, monkeypatch, scored, options, again
):
    with monkeypatch.context() as patch:
        patch.setattr(atomic, "publish", interrupt)
        syntsent("score", source, "-o", "out.csv")
    write_csv("in.csv", [*ROWS[:-1], ["", "I love it"]])
    scored.clear()
    syntsent("score", source, "-o", "out.csv", *options)
    assert len(scored) == again
    assert ",positive," in (source.parent / "out.csv").read_text().splitlines()[-1]


def test_the_sample_for_new_topics_is_scored_once(syntsent, source, scored):
    syntsent("topics", source)
    assert len(scored) == len(set(scored)) == 30


def test_each_batch_is_searched_for_topics_once(syntsent, write_csv, monkeypatch):
    trees, search = [], TopicIndex._search
    monkeypatch.setattr(TopicIndex, "_search", lambda *a: trees.append(a) or search(*a))
    monkeypatch.setattr(discovery, "SAMPLE_TEXTS", 20)
    monkeypatch.setattr(workers, "CHUNK_ROWS", 40)
    rows = [["a", "b"], *([f"Nice room {n}", f"Rude staff {n}"] for n in range(40))]
    options = "--text-column=a", "--text-column=b", "--lean", "b=negative", "--lang", "en"
    assert syntsent("topics", write_csv("in.csv", rows), *options).error is None
    assert len(trees) <= 2 * (2 + 2)  # for each lean: the sample's twice, and each chunk's
    assert len({(id(index), id(tree)) for index, tree in trees}) == len(trees)


def test_a_journal_runs_no_code(tmp_path):
    class Touch:
        def __reduce__(self):
            return open, (str(tmp_path / "touched"), "w")

    (tmp_path / "journal").write_bytes(b"key" + pickle.dumps(Touch()))
    with (tmp_path / "journal").open("rb+") as file:
        assert Journal(file).recall("key") is None
    assert names(tmp_path) == ["journal"]


@pytest.mark.parametrize("arguments", [["topics"], ["report", "-o", "r.html"]])
def test_a_file_that_grows(syntsent, source, write_csv, monkeypatch, arguments):
    call = RowScorer.__call__
    grow = lambda *a, **k: write_csv("in.csv", ROWS + ROWS[1:]) and call(*a, **k)  # noqa: E731
    monkeypatch.setattr(RowScorer, "__call__", grow)
    assert "changed while it was read" in syntsent(*arguments, source, *DATED).error


def test_a_new_summary_leaves_no_table_of_the_old_one(syntsent, source, write_csv):
    write_csv("s[1].by-hand.csv", [["note", "topic", "share_negative"], ["mine", "room", 1]])
    syntsent("topics", source, "-o", "s[1].by-shop.csv")
    syntsent("topics", source, "-o", "s[1].csv", *DATED)
    before = set(names(source.parent))
    assert "removed s[1].by-period.csv" in syntsent("topics", source, "-o", "s[1].csv").err
    assert before - set(names(source.parent)) == {"s[1].by-period.csv", "s[1].changes.csv"}


def test_a_second_run_on_one_folder_leaves_the_first_alone(syntsent, source, monkeypatch):
    (source.parent / "in").mkdir()
    source.rename("in/a.csv")
    call, errors = RowScorer.__call__, []

    def meddle(*args, **options):
        monkeypatch.setattr(RowScorer, "__call__", call)
        errors.append(syntsent("score", "in", "-o", "out").error)
        return call(*args, **options)

    monkeypatch.setattr(RowScorer, "__call__", meddle)
    assert syntsent("score", "in", "-o", "out").error is None
    assert errors == ["syntsent: another job is writing out"]
    assert names(source.parent) == ["in", "out"] and names(source.parent / "out") == ["a.csv"]
    assert (source.parent / "out").stat().st_mode == (source.parent / "in").stat().st_mode
