"""`irled` beside a synthetic collection ten times its size, and that beside the peers: `make scale`."""

from dataclasses import replace
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory

from noteup.indexer.commit.manifest import read_manifest, write_manifest
from noteup.indexer.snapshot.snapshot import Snapshot

from .common import (
    cases_of,
    command_time,
    data_folder,
    duration,
    print_table,
    run_measured,
    sample_queries,
    size_of,
    texts_in,
)
from .engines import ENGINES
from .speed import build_engines, compared, query_rows


def make_stale(index: Path) -> None:
    """As if other code had made all that is derived."""
    manifest = read_manifest(index)
    segments = tuple(replace(entry, file=replace(entry.file, stamp="")) for entry in manifest.segments)
    models = {name: replace(file, stamp="") for name, file in manifest.models.items()}
    write_manifest(index, replace(manifest, segments=segments, models=models), b"")


def measure(cases: Path, index: Path, drafts: list[Path], queries: list[str]) -> dict[str, str]:
    facts = {}
    for task, options in (("`index --no-models`", ["--no-models"]), ("`index`", [])):
        rmtree(index, ignore_errors=True)
        wall, memory = run_measured("index", index, cases, *options)
        facts[task] = f"{duration(wall)}, {memory:,.0f} MB, {size_of(index) / size_of(cases):.2f}× the text"
    make_stale(index)
    wall, memory = run_measured("upgrade", index)
    facts["`upgrade` of all that is derived"] = f"{duration(wall)}, {memory:,.0f} MB"
    snapshot = Snapshot.open(index)
    words = set().union(*(leaf.fields["text"].terms.tolist() for leaf in snapshot.leaves))
    return {
        "Cases, text, distinct words": f"{snapshot.case_count:,}; {size_of(cases) / 1e6:,.0f} MB; {len(words):,}",
        **facts,
        "`search`, from a cold start": duration(command_time(["search", index, query] for query in queries)),
        "Adding one case": duration(command_time(["index", index, path] for path in drafts[:5])),
    }


def main() -> None:
    folder = data_folder() / "irled" / "drafts"
    paths, drafts = sorted(folder.iterdir()), list(texts_in(folder).values())
    with TemporaryDirectory() as name:
        scratch, queries = Path(name), sample_queries(drafts, 4, 21)
        small, large = (
            measure(cases_of(each, scratch), scratch / each, paths, queries) for each in ("irled", "synthetic")
        )
        print_table(["", "`irled`", "Synthetic"], ([task, small[task], large[task]] for task in small))

        engines = {name: engine() for name, engine in ENGINES.items() if name != "Whoosh"}
        builds = build_engines(engines, cases_of("synthetic", scratch), scratch)
        print_table(
            ["Synthetic", *engines],
            [compared("`index --no-models`", builds, list(engines)), *query_rows(engines, drafts)],
        )


if __name__ == "__main__":
    main()
