"""A series in which cases are cited: a law report, or a court's own neutral citation."""

import re
from dataclasses import dataclass
from functools import lru_cache

BY_VOLUME = "{volume} {name} {page}"
BY_YEAR = "[{year}] {volume} {name} {page}"

_NOT_OF_THE_NAME = re.compile(r"[\[(]?[\d-]+[\])]?|\d+\)|Supp|\(Pt|_+")


@dataclass(frozen=True)
class Series:
    name: str
    form: str = BY_VOLUME
    jurisdiction: str | None = None  # None for one that no file lists, and that is read by its shape
    is_neutral: bool = False
    volumes_before: int = 0

    @property
    def needs_year(self) -> bool:
        return "{year}" in self.form

    def cite(self, year: str, volume: str, page: int | str) -> str:
        """The one way in which Noteup writes this citation."""
        if volume.isdigit():
            volume = str(int(volume) + self.volumes_before)
        return " ".join(self.form.format(year=year, volume=volume, name=self.name, page=page).split())


@lru_cache(1 << 14)
def squash(name: str) -> str:
    """Dots, spaces and capitals never tell one series from another."""
    return re.sub(r"[^a-z\d]", "", name.lower())


@lru_cache(1 << 16)
def series_of(key: str) -> str:
    """
    >>> [series_of(key) for key in ("[2011] 1 SLR(R) 150", "AIR 1954 SC 186", "612 F.3d 410")]
    ['SLR(R)', 'AIR SC', 'F.3d']
    """
    return " ".join(word for word in key.split() if not _NOT_OF_THE_NAME.fullmatch(word))


def year_of(key: str) -> int | None:
    """The year in a key, if it has one."""
    match = re.match(r"(?:[A-Z]{3} )?[\[(]?((?:1[6-9]|20)\d\d)\b(?=.* )", key)
    return int(match[1]) if match else None
