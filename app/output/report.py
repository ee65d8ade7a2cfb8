"""Telling the user what a write did."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from noteup.analyzers import plural
from noteup.indexer import Report

from .formats import TOO_LITTLE, notice

_MOST_OF_A_KIND = 10


def tell(report: Report, if_nothing: str) -> None:
    """Ends with exit status 1 if anything failed or was lost."""
    for line in _lines(report):
        notice(line)
    counts = {change: len(getattr(report, change)) for change in ("added", "replaced", "moved", "rebuilt")}
    changes = [f"{count:,} {change}" for change, count in (counts | {"unchanged": report.unchanged}).items() if count]
    notice(f"{', '.join(changes) or if_nothing}; the index holds {plural(report.cases, 'case')}.")
    if report.failed or report.lost:
        raise SystemExit(1)


def _lines(report: Report) -> Iterator[str]:
    skipped = defaultdict(list)
    for source, reason in report.skipped.items():
        skipped[reason].append(f"Skipped {source}: {reason}.")
    for lines in skipped.values():
        yield from _first_few(lines, "Skipped {:,} more for the same reason.")
    yield from (f"Cannot read {source}: {reason}." for source, reason in report.failed.items())
    doubts = [f"Indexed {source}, but {doubt}." for source, doubt in report.doubts.items()]
    yield from _first_few(doubts, "There are such doubts about {:,} more.")
    copies = [
        f"{listed} is a newer text of {folded}; searches list it instead."
        if is_newer
        else f"{listed} and {folded} are one judgment, though their texts differ; searches list {listed}."
        for listed, folded, is_newer in report.copies
    ]
    yield from _first_few(copies, "There are {:,} more such pairs.")
    for case_id, source in report.vanished.items():
        yield f"The case {case_id} is no longer in {source}; it stays in the index until you `noteup remove` it."
    yield from (f"{path} was missing or damaged, and has been replaced." for path in report.repaired)
    yield from report.lost
    if report.had_little_to_learn_from:
        yield TOO_LITTLE
    idle = [f"corrections.csv names {case_id}, which is no case's id." for case_id in report.idle_corrections]
    yield from _first_few(idle, "It names {:,} more such.")
    gaps = report.gaps
    lacking = {"a court": gaps.no_court, "a date": gaps.no_date, "a citation": gaps.no_citation}
    if any(lacking.values()):
        counts = ", ".join(f"{count:,} without {what}" for what, count in lacking.items() if count)
        yield f"Cases in the index: {counts}. You can state those in corrections.csv in its folder."
    if series := [f"{name} ({count:,})" for name, count in gaps.unplaced_series.items()]:
        more = f", and {len(series) - _MOST_OF_A_KIND:,} more" if len(series) > _MOST_OF_A_KIND else ""
        yield (
            f"Series that Noteup could not place in a jurisdiction, and how many cases cite each: "
            f"{', '.join(series[:_MOST_OF_A_KIND])}{more}. You can list yours in jurisdiction.toml."
        )


def _first_few(lines: Sequence[str], rest: str) -> Iterator[str]:
    yield from lines[:_MOST_OF_A_KIND]
    if len(lines) > _MOST_OF_A_KIND:
        yield rest.format(len(lines) - _MOST_OF_A_KIND)
