"""What other courts call a case, which is often far shorter than its own title."""

from collections import Counter
from dataclasses import replace

from noteup.analyzers.cases.names import name_key, names_agree, parties_of
from noteup.indexer.case import Caption
from noteup.indexer.segment.written import lines_of, read_line

from .snapshot import Snapshot

_MOST_READ = 25  # citing cases


def as_usually_cited(snapshot: Snapshot, number: int) -> Caption:
    """Its caption, with the name that most citing cases give it as its `short_title`. One alone may be a misprint."""
    case, names = snapshot.caption(number), Counter[str]()
    citers = {citer for key in case.citations for citer in snapshot.cases_with("cites", key)}
    for citer in sorted(citers, key=lambda each: (-snapshot.dates[each], snapshot.id(each)))[:_MOST_READ]:
        lines = (
            line for line in lines_of(snapshot.row("written", citer)) if any(key in line for key in case.citations)
        )
        names.update({each.name for each in map(read_line, lines) if not set(each.keys).isdisjoint(case.citations)})
    for name, count in sorted(names.items(), key=lambda item: (-item[1], -len(item[0]), item[0])):
        is_tidy = parties_of(name) and not name.isupper() and not any(mark in name for mark in '*"“')
        is_likely = count > 1 or (
            len(case.short_title) > 2 * len(name) and name_key(name) == name_key(case.short_title)
        )
        if is_tidy and is_likely and (not case.title or names_agree(name, case.title)):
            return replace(case, short_title=name)
    return case
