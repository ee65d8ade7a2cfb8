"""`index --scheduler`, against a real Dask scheduler and two worker processes on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from distributed import Client

from noteup.app.commands.demo import SAMPLE
from noteup.indexer import NoteupError, update_index, verify_index
from noteup.indexer.build import batches, cluster, update
from noteup.indexer.build.run import Run
from noteup.indexer.build.workers import Workers
from noteup.indexer.commit import manifest
from noteup.search import Library

DRAFT = (SAMPLE / "draft.txt").read_text("utf-8")
QUERIES = ["landlord repair", '"good faith"', "warrant /s phone", "title:v", "fiction"]


@contextmanager
def running_cluster(folder, workers=2):
    def start(*words):
        command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--scheduler-file", "scheduler.json"]
        options = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        return subprocess.Popen([*command, *options], cwd=folder, stderr=subprocess.DEVNULL)

    processes = [start("scheduler", "--port", "0")]
    processes += [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(workers)]
    try:
        with Client(scheduler_file=folder / "scheduler.json", set_as_default=False, timeout=60) as client:
            client.wait_for_workers(workers, timeout=60) if workers else None
        address = json.loads((folder / "scheduler.json").read_text())["address"]
        yield SimpleNamespace(address=address, scheduler=processes[0], workers=processes[1:])
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("dask")) as running:
        yield running


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_BYTES", 4000)


def results(index):
    library = Library(index)
    rankings = [*(library.search(query, 99) for query in QUERIES), library.precedents(DRAFT, 99)]
    return [[(each.id, round(each.score, 4), each.case) for each in ranking] for ranking in rankings]


def after_batches(monkeypatch, count, action):
    apply, left = Run._apply, iter(range(count, -99, -1))
    monkeypatch.setattr(Run, "_apply", lambda *facts: (apply(*facts), next(left) or action()))


@pytest.mark.parametrize("options", [["--no-models"], []])
def test_a_cluster_builds_what_one_machine_does(dask, tmp_path, noteup, monkeypatch, options):
    monkeypatch.chdir(tmp_path)  # the workers are elsewhere, so a relative path means nothing to them
    shutil.copytree(SAMPLE / "cases", "cases")
    assert noteup("index", "one", "cases", "--jobs", 1, *options).exit_code == 0
    assert noteup("index", "many", "cases", "--scheduler", dask.address, *options).exit_code == 0
    assert results("many") == results("one")


def test_the_workers_do_the_work(dask, tmp_path):
    with Workers.on_cluster(dask.address, [tmp_path], None) as workers:
        done_by = {pid for _, pid in workers.stream(lambda _: os.getpid(), range(40))}
    assert done_by and done_by <= {process.pid for process in dask.workers}


def test_a_killed_worker_loses_and_doubles_nothing(tmp_path, monkeypatch):
    update_index(tmp_path / "one", [SAMPLE / "cases"], models=False, jobs=1)
    with running_cluster(tmp_path) as running:
        after_batches(monkeypatch, 4, running.workers[0].kill)
        report = update_index(tmp_path / "many", [SAMPLE / "cases"], models=False, scheduler=running.address)
        assert running.workers[0].poll() is not None
    assert len(set(report.added)) == len(report.added) == report.cases == 30
    assert results(tmp_path / "many") == results(tmp_path / "one") and verify_index(tmp_path / "many") == {}
    assert len(list(tmp_path.glob("many/*.seg"))) == len(manifest.read_manifest(tmp_path / "many").segments)


def test_a_lost_scheduler_is_named_and_the_build_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr(update, "COMMIT_SECONDS", 0)
    with running_cluster(tmp_path) as running, monkeypatch.context() as patch:
        after_batches(patch, 3, running.scheduler.kill)
        with pytest.raises(NoteupError, match="was lost"):
            update_index(tmp_path / "index", [SAMPLE / "cases"], models=False, scheduler=running.address)
    report = update_index(tmp_path / "index", [SAMPLE / "cases"], models=False, jobs=1)
    assert report.unchanged and report.unchanged + len(report.added) == report.cases == 30


@pytest.mark.parametrize("form", ["tcp://127.0.0.1:{}", "nonsense://127.0.0.1:{}", "tcp://127.0.0.1:port"])
def test_an_unreachable_scheduler_is_named(tmp_path, noteup, monkeypatch, form):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = form.format(unanswered.getsockname()[1])
        result = noteup("index", tmp_path / "index", SAMPLE / "cases", "--scheduler", address)
    assert result.exit_code == 1 and f"No Dask scheduler answers at {address}" in result.stderr
    assert not (tmp_path / "index").exists()


def test_a_cluster_that_cannot_do_the_work_is_refused(dask, tmp_path, monkeypatch):
    with pytest.raises(NoteupError, match="cannot see"), Workers.on_cluster(dask.address, [tmp_path / "gone"], None):
        pass
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.5)
    with running_cluster(tmp_path, workers=0) as empty, pytest.raises(NoteupError, match="no workers"):
        update_index(tmp_path / "index", [SAMPLE / "cases"], scheduler=empty.address)
