"""Whatever happens to a writer, the index is exactly one of its commits."""

import errno
import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from generators import make_stale

from noteup.analyzers.arrays import file as arrayfile
from noteup.app.commands.demo import SAMPLE
from noteup.indexer import NoteupError, remove_cases, update_index, verify_index
from noteup.indexer.build import batches, update
from noteup.indexer.build.workers import Workers
from noteup.indexer.commit import manifest
from noteup.search import Library

PATHS = sorted((SAMPLE / "cases").iterdir())
KILLS = int(os.environ.get("NOTEUP_KILLS", "10"))
# Small batches and constant commits, so that a kill lands anywhere; the imports are done before the clock starts.
HURRIED = """import sys, gensim.models, noteup.indexer.codec
from noteup.app import main
from noteup.indexer.build import batches
from noteup.indexer.build import update
from noteup.indexer.commit import upgrade
batches.BATCH_BYTES, update.COMMIT_SECONDS, upgrade.COMMIT_SECONDS = 6000, 0, 0
print(flush=True)
main(sys.argv[1:])"""


def contents(index):
    """{id: text}, after checking that the index is whole, has nothing twice, and has its models for every case."""
    if manifest.latest_generation(index) is None:
        return {}
    assert verify_index(index) == {}
    library = Library(index)
    ids = [hit.id for hit in library.search("fiction", 99)]
    assert len(ids) == len(set(ids)) == library.info().cases
    assert len({bool(library.case(name).catchphrases) for name in ids}) <= 1
    return {name: library.case(name).text for name in ids}


def files_of(index):
    return {path.relative_to(index).as_posix() for path in index.rglob("*") if path.is_file()}


def assert_no_leftovers(index):
    committed = manifest.read_manifest(index)
    expected = {manifest.toc_path(index, committed.generation).name, *(file.name for file in committed.files())}
    assert files_of(index) - {"MAIN_WRITELOCK", "thesaurus.txt"} == expected


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    """An index of 20 cases, whose folder has since had 5 changed and 10 added."""
    folder = tmp_path_factory.mktemp("base")
    (folder / "cases").mkdir()
    for path in PATHS[:20]:
        shutil.copy(path, folder / "cases")
    update_index(folder / "index", [folder / "cases"])
    for path in PATHS[15:]:
        (folder / "cases" / path.name).write_text(path.read_text("utf-8") + "\nRevised.", "utf-8")
    (folder / "labels.tsv").write_text(
        "".join(f"{path.stem}\t{number % 2}\n" for number, path in enumerate(PATHS[:20]))
    )
    return folder


def start(words):
    process = subprocess.Popen(
        [sys.executable, "-c", HURRIED, *map(str, words)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    process.stdout.readline()
    return process


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize("action", ["index", "update", "remove", "train", "upgrade"])
def test_kills(base, tmp_path, action):
    index, random = tmp_path / "index", Random(action)
    words = {
        "remove": ["remove", index, *(path.stem for path in PATHS[:9])],
        "upgrade": ["upgrade", index],
        "train": ["train", "categories", index, base / "labels.tsv"],
    }.get(action, ["index", index, base / "cases"])

    def reset():
        shutil.rmtree(index, ignore_errors=True)
        if action != "index":
            shutil.copytree(base / "index", index)
        if action == "upgrade":
            make_stale(index)

    reset()
    before, process, began = contents(index), start(words), time.monotonic()
    process.communicate()
    duration, after, interrupted = time.monotonic() - began, contents(index), 0
    for trial in range(KILLS // 5):
        reset()
        process = start(words)
        time.sleep(random.uniform(0, 0.7 * duration))
        with suppress(ProcessLookupError):
            # In turn: a crash of the writer alone, which its workers must follow, and Ctrl-C.
            os.killpg(process.pid, signal.SIGINT) if trial % 4 == 1 else process.kill()
        process.communicate(timeout=30)
        interrupted += process.returncode != 0
        found = contents(index)
        assert all(text in (before.get(name), after.get(name)) for name, text in found.items())
        assert before.keys() & after.keys() <= found.keys() and (action != "remove" or found in (before, after))
        if action in ("index", "update"):
            report = update_index(index, [base / "cases"], jobs=1)
            assert contents(index) == after and report.unchanged == sum(
                after[name] == text for name, text in found.items()
            )
        else:
            update_index(index, [], jobs=1, models=action == "upgrade")
        assert action != "upgrade" or (contents(index) == before and not Library(index).notice)
        assert_no_leftovers(index)
    assert interrupted


@pytest.mark.parametrize(("owner", "method"), [(ProcessPoolExecutor, "submit"), (Future, "result")])
def test_ctrl_c_waits_until_the_pool_has_let_go_of_its_locks(monkeypatch, owner, method):
    real, finished = getattr(owner, method), []

    def interrupted(*arguments):
        signal.raise_signal(signal.SIGINT)
        finished.append(real(*arguments))

    monkeypatch.setattr(owner, method, interrupted)
    with pytest.raises(KeyboardInterrupt), Workers.local(2, None) as workers:
        list(workers.stream(abs, range(9)))
    assert len(finished) == 1


def test_a_power_cut_at_every_step(base, tmp_path, monkeypatch):
    """Before each sync, a copy loses what a power cut could: unsynced bytes, and any of the unsynced names."""
    index, random, outcomes = shutil.copytree(base / "index", tmp_path / "index"), Random(0), []
    safe_files, safe_names = {(index / name).stat().st_ino for name in files_of(index)}, files_of(index)

    def cut():
        copy = shutil.copytree(index, tmp_path / f"cut{len(outcomes)}")
        for name in files_of(index):
            if name not in safe_names and random.random() < 0.5:
                (copy / name).unlink()
            elif (index / name).stat().st_ino not in safe_files:
                (copy / name).write_bytes(bytes(random.randrange(9)))
        outcomes.append(contents(copy))

    def sync(path):
        cut()
        safe_files.intersection_update((index / name).stat().st_ino for name in files_of(index))
        if path.is_dir():
            safe_names.update(name for name in files_of(index) if (index / name).parent == path)
        else:
            safe_files.add(path.stat().st_ino)

    before = contents(index)
    monkeypatch.setattr(arrayfile, "sync", sync)
    update_index(index, [base / "cases"], jobs=1)
    cut()
    assert outcomes[0] == before != outcomes[-1] == contents(index)
    assert all(outcome in (before, outcomes[-1]) for outcome in outcomes)


def test_a_full_disk_at_every_write(base, tmp_path, monkeypatch, noteup):
    index, save = shutil.copytree(base / "index", tmp_path / "index"), arrayfile.save
    before = contents(index)
    for writes in range(99):
        left = iter(range(writes))

        def save_or_fail(path, record, left=left):
            if next(left, None) is None:
                path.write_bytes(b"NOTEUP")
                raise OSError(errno.ENOSPC, "No space left on device", str(path))
            return save(path, record)

        monkeypatch.setattr(arrayfile, "save", save_or_fail)
        result = noteup("index", index, base / "cases", "--jobs", 1)
        if result.exit_code == 0:
            break
        assert "no space left" in result.stderr and contents(index) == before
        assert_no_leftovers(index)
    assert writes > 5 and len(contents(index)) == 30


def test_readers_keep_answering_during_writes(base, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_BYTES", 4000)
    monkeypatch.setattr(update, "COMMIT_SECONDS", 0)
    index, totals = shutil.copytree(base / "index", tmp_path / "index"), []
    old = Library(index)
    writer = threading.Thread(
        target=lambda: (update_index(index, [base / "cases"], jobs=1), remove_cases(index, ["harlow-v-pike"]))
    )
    writer.start()
    while writer.is_alive():
        totals.append(Library(index).search("fiction").total)
    assert len(set(totals)) > 1 and min(totals) >= 20
    assert (old.search("fiction").total, old.refreshed().search("fiction").total) == (20, 29)
    assert old.precedents("The landlord evicted the tenant.")[0].evidence.why


@pytest.mark.parametrize("pattern", ["*.seg", "*.cases", "*.concepts", "models/concepts*", "*.toc"])
@pytest.mark.parametrize("damage", ["cut", "foreign", "zeroed"])
def test_damage_is_named(sample_index, tmp_path, noteup, pattern, damage):
    index = shutil.copytree(sample_index, tmp_path / "index")
    path = next(index.glob(pattern))
    data = path.read_bytes()
    path.write_bytes(
        {
            "cut": data[:-9],
            "foreign": b"hello",
            "zeroed": data[: len(data) // 9] + b"\xff" * (len(data) - len(data) // 9),
        }[damage]
    )
    result = noteup("verify", index)
    assert result.exit_code == 1 and path.name in result.stderr
    result = noteup("search", index, "landlord")
    assert path.name in result.stderr or (damage == "zeroed" and result.exit_code == 0)


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("sprung"),)


def test_a_strangers_index_runs_no_code_and_a_newer_one_is_refused(sample_index, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    index = shutil.copytree(sample_index, tmp_path / "index")
    committed = manifest.read_manifest(index)
    manifest.write_manifest(index, committed, pickle.dumps(Trap()))
    remove_cases(index, ["harlow-v-pike"])
    assert Library(index).search("rent") and not Path("sprung").exists()
    manifest.write_manifest(index, replace(manifest.read_manifest(index), format=manifest.FORMAT + 1), b"")
    with pytest.raises(NoteupError, match="upgrade Noteup"):
        Library(index)


def test_reading_writes_nothing(sample_index, tmp_path, noteup):
    index = shutil.copytree(sample_index, tmp_path / "moved")
    (index / "MAIN_WRITELOCK").unlink()
    before = {path: path.stat().st_mtime_ns for path in [index, *index.rglob("*")]}
    for words in (["search", index, "rent /s due"], ["precedents", index, SAMPLE / "draft.txt"], ["verify", index]):
        assert noteup(*words).exit_code == 0
    assert before == {path: path.stat().st_mtime_ns for path in [index, *index.rglob("*")]}
