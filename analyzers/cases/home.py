"""The jurisdiction of a text that comes without a caption, such as a draft."""

import re

from noteup.analyzers.jurisdictions.courts import jurisdiction_of
from noteup.analyzers.jurisdictions.law import Law

from .citations import scan_citations

_HEAD_CHARS, _HEAD_LINES = 1500, 12
_NAMES_A_COURT = re.compile(r"(?:(?:[A-Z(][\w.'’()-]*+|of|the|for|in|at|and),?(?: |$))+")


def home_of(text: str, law: Law) -> str:
    """From a line at its head that is only a court's name, or only citations; empty if there is none."""
    lines = [line for each in text[:_HEAD_CHARS].splitlines() if (line := " ".join(each.split()))][:_HEAD_LINES]
    courts = [
        line
        for line in lines
        if re.search("(?i)court|tribunal", line) and len(line) < 120 and _NAMES_A_COURT.fullmatch(line)
    ]
    citations = []
    for line in lines:
        found = list(scan_citations(line, law.scope())) if len(line) < 120 else []
        if found and not re.search(
            r"\w", line[: found[0].start].rpartition(":")[2] + line[found[-1].end :].partition("(")[0]
        ):
            citations += [each.key for each in found]
    return jurisdiction_of(law, courts[0] if courts else "", citations)
