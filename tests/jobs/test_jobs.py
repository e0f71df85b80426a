import csv
import errno
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import weakref
from pathlib import Path
from unittest.mock import Mock

import dask.dataframe as dd
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import spacy_syntsent
from spacy_syntsent.files import atomic
from spacy_syntsent.jobs import scorer, workers
from spacy_syntsent.jobs.journal import Journal
from spacy_syntsent.jobs.scorer import Item, RowScorer

TEXTS = ["The room was lovely.", "The wine is not oaky.", "", "Rude staff, but a great view."]


def numbered(count, start=0):
    return [["id", "text"], *([n, TEXTS[n % 4]] for n in range(start, start + count))]


@pytest.fixture(scope="module", autouse=True)
def processes_without_torch():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).with_name("without_torch")), os.pathsep)
        yield


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def interrupt(*args):
    raise KeyboardInterrupt


def journalled(folder):
    return any(path.stat().st_size for path in folder.glob("**/.*.partial/journal"))


def test_reloading_for_memory_changes_no_result(monkeypatch):
    own = RowScorer.configure(lang="en", lexicons=["vader"])
    items = [Item(text) for text in TEXTS]
    scores = lambda: [text.analysis and text.analysis.score for text in own(items)]  # noqa: E731
    before, first = scores(), weakref.ref(own.pipeline("en"))
    monkeypatch.setattr(scorer, "MAX_WORD_TYPES", 0)
    assert scores() == before and first() is None


def test_a_full_disk_loses_nothing_and_resuming_repeats_nothing(
    syntsent, write_csv, tmp_path, monkeypatch
):
    source = write_csv("in.csv", numbered(50))
    expected = syntsent("score", source).out
    monkeypatch.setattr(workers, "CHUNK_ROWS", 10)
    scored, add, docs = [], Journal.add, RowScorer.__call__
    monkeypatch.setattr(
        RowScorer,
        "__call__",
        lambda own, texts, *more, **named: scored.extend(texts) or docs(own, texts),
    )

    def fill_up(self, key, results):
        if len(scored) == 30:
            self.file.write(key.encode() + pickle.dumps(results)[:-9])
            raise OSError(errno.ENOSPC, "No space left on device")
        add(self, key, results)

    monkeypatch.setattr(Journal, "add", fill_up)
    assert "No space left" in syntsent("score", source, "-o", "out.csv").error
    assert not (tmp_path / "out.csv").exists()
    assert syntsent("score", source, "-o", "out.csv").error is None
    assert (tmp_path / "out.csv").read_bytes().decode() == expected
    assert len(scored) == 60  # only the chunk that was cut short is scored twice
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", "out.csv"]


def test_a_changed_job_starts_afresh(syntsent, write_csv, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(atomic, "publish", interrupt)
        assert syntsent(
            "score", write_csv("in.csv", [["text"], ["I love it"]]), "-o", "out.csv"
        ).error
    assert journalled(tmp_path)
    syntsent("score", write_csv("in.csv", [["text"], ["I hate it"]]), "-o", "out.csv")
    assert "negative" in (tmp_path / "out.csv").read_text()


@pytest.mark.parametrize("name", ["out.xlsx", "out.parquet", "out.csv.gz"])
def test_resuming_gives_the_same_bytes(syntsent, write_csv, tmp_path, monkeypatch, name):
    source = write_csv("in.csv", numbered(20))
    whole = syntsent("score", source, "-o", name)
    expected = (tmp_path / name).read_bytes()
    (tmp_path / name).unlink()
    with monkeypatch.context() as patch:
        patch.setattr(atomic, "publish", interrupt)
        assert syntsent("score", source, "-o", name).error
    monkeypatch.setattr(RowScorer, "__call__", None)  # all is in the journal
    assert syntsent("score", source, "-o", name).err == whole.err
    assert (tmp_path / name).read_bytes() == expected


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    pool = Mock()
    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(workers, "sys", Mock(platform="win32"))
    assert list(workers.run_chunks(Mock(), [], 128, Mock())) == []
    assert pool.call_args.args[0] == 61


@pytest.mark.parametrize(
    ("characters", "rules_only", "usable", "chosen"),
    [(10**5, False, 4, 1), (10**6, False, 4, 4), (10**6, True, 4, 1), (10**7, True, 1, 1)],
)
def test_workers_start_only_where_they_pay(monkeypatch, characters, rules_only, usable, chosen):
    monkeypatch.setattr(workers, "usable_workers", lambda: usable)
    work = list(workers.chunks([({}, [scorer.Item("x" * 1000)])] * (characters // 1000)))
    count, again = workers._choose_workers(scorer.Settings("en", rules_only=rules_only), iter(work))
    assert (count, list(again)) == (chosen, work)


@pytest.mark.parametrize(("name", "limit"), [("memory.max", 10**9), ("cpu.max", "100000 100000")])
def test_a_small_container_gets_one_worker(monkeypatch, tmp_path, name, limit):
    monkeypatch.setattr(workers, "_CGROUP", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(2), raising=False)
    (tmp_path / name).write_text("max")
    assert workers.usable_workers() == 2
    (tmp_path / name).write_text(f"{limit}\n")
    assert workers.usable_workers() == 1


def test_a_killed_job_resumes_and_two_workers_agree_with_one(syntsent, write_csv, tmp_path):
    source = write_csv("in.csv", numbered(6000))
    process = subprocess.Popen(
        [sys.executable, "-m", "spacy_syntsent", "score", source, "-o", "out.csv"], cwd=tmp_path
    )
    wait_for(lambda: journalled(tmp_path))
    process.kill()
    process.wait()
    assert not (tmp_path / "out.csv").exists()
    syntsent("score", source, "-o", "out.csv", "--workers", 2)
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert [row.pop("id") for row in rows] == list(map(str, range(6000)))
    assert rows == rows[:4] * 1500 and rows[0]["polarity_label"] == "positive"


@pytest.fixture(scope="module")
def client():
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with LocalCluster(**options) as cluster, Client(cluster) as connected:
        yield connected


def test_a_dask_frame_takes_its_lexicon_along(client, write_csv):
    words = write_csv("words.csv", [["term", "value"], ["oaky", 0.8]])
    frame = pd.DataFrame(numbered(40)[1:], columns=["id", "text"])
    expected = spacy_syntsent.score(frame, lexicons=[words, "default"])
    lazy = spacy_syntsent.score(dd.from_pandas(frame, npartitions=4), lexicons=[words, "default"])
    words.unlink()
    pd.testing.assert_frame_equal(lazy.compute(), expected, check_dtype=False)
    assert expected["polarity"][1] < -0.2


def test_a_folder_on_a_cluster_with_a_worker_killed(client, syntsent, write_csv, tmp_path):
    (tmp_path / "in").mkdir()
    for part in range(3):
        write_csv(f"in/{part}.csv", numbered(2000, 2000 * part))
    pd.read_csv(tmp_path / "in/2.csv").to_parquet(tmp_path / "in/3.parquet")
    pids, killed = list(client.run(os.getpid).values()), []

    def kill():
        wait_for(lambda: journalled(tmp_path))
        os.kill(pids[0], signal.SIGKILL)
        killed.append(not (tmp_path / "out").exists())

    thread = threading.Thread(target=kill)
    thread.start()
    result = syntsent("score", "in", "-o", "out", "--scheduler", client.scheduler.address)
    thread.join()
    assert (result.error, killed) == (None, [True])
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        "0.csv",
        "1.csv",
        "2.csv",
        "3.parquet",
    ]
    table = pd.concat(pd.read_csv(tmp_path / f"out/{part}.csv") for part in range(3))
    assert table["id"].tolist() == list(range(6000))
    assert (
        table["polarity_label"].fillna("").tolist()
        == pd.read_parquet(tmp_path / "out/3.parquet")["polarity_label"].fillna("").tolist() * 3
    )
