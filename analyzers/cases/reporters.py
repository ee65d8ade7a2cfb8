"""The series in which cases are reported, and how each is cited."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from noteup.analyzers.text.wordlists import read_list

BY_VOLUME = "{volume} {name} {page}"
BY_YEAR = "[{year}] {volume} {name} {page}"

# The first 90 volumes of the United States Reports are also cited by their reporter's name.
_VOLUMES_BEFORE = {"Dall.": 0, "Cranch": 4, "Wheat.": 13, "Pet.": 25, "How.": 41, "Black": 65, "Wall.": 67}


@dataclass(frozen=True)
class Reporter:
    name: str
    form: str = BY_VOLUME
    known: bool = True

    @property
    def needs_year(self) -> bool:
        return "{year}" in self.form

    def cite(self, year: str, volume: str, page: int) -> str:
        """The one way in which Noteup writes this citation."""
        name, form = self.name, self.form
        if name in _VOLUMES_BEFORE and volume.isdigit():
            name, volume = "U.S.", str(int(volume) + _VOLUMES_BEFORE[name])
        if name == "SCC" and not volume:  # the Supreme Court of Canada; India's SCC has volumes
            form = "{year} {name} {page}"
        return " ".join(form.format(year=year, volume=volume, name=name, page=page).split())


@lru_cache(1 << 14)
def squash(name: str) -> str:
    return re.sub(r"[^a-z\d]", "", name.lower())


@cache
def commonwealth_reporters() -> dict[str, Reporter]:
    """By squashed spelling."""
    table = {}
    for line in filter(str.strip, read_list("reporters").splitlines()):
        form, _, series = line.partition(": ")
        for entry in series.split(", "):
            spellings = entry.strip().split("/")
            table.update(dict.fromkeys(map(squash, spellings), Reporter(spellings[0], form)))
    return table


@cache
def american_reporters() -> dict[str, Reporter]:
    """By squashed spelling. An edition's own name wins over another's variant."""
    from reporters_db import EDITIONS, VARIATIONS_ONLY

    table = {squash(variant): Reporter(editions[0]) for variant, editions in VARIATIONS_ONLY.items()}
    table |= {squash(edition): Reporter(edition) for edition in EDITIONS}
    return table | {"pac": Reporter("P.")}  # the Pacific Reporter is cited far more than Pa. C.
