"""Lists of lists, and lists of strings, as two flat arrays."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np

from .ranges import Flags, Floats, Ints, bounds_of, spread


@dataclass(frozen=True)
class Ragged:
    """Row `n` is `values[bounds[n]:bounds[n + 1]]`."""

    values: Ints
    bounds: Ints

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @property
    def sizes(self) -> Ints:
        return np.diff(self.bounds)

    def row(self, number: int) -> Ints:
        return self.values[self.bounds[number] : self.bounds[number + 1]]

    def select(self, rows: Flags) -> Self:
        return type(self)(self.values[np.repeat(rows, self.sizes)], bounds_of(self.sizes[rows]))

    @classmethod
    def concat(cls, parts: Sequence[Self]) -> Self:
        sizes = np.concatenate([part.sizes for part in parts])
        return cls(np.concatenate([part.values for part in parts]), bounds_of(sizes))

    @classmethod
    def of_bytes(cls, rows: Sequence[bytes]) -> Self:
        return cls(np.frombuffer(b"".join(rows), np.uint8), bounds_of(list(map(len, rows))))


def top_of_each(groups: Ints, merits: Floats, group_count: int, most: int) -> Ragged:
    """For each group, the places of its best items, best first."""
    sizes = np.bincount(groups, minlength=group_count)
    kept = np.minimum(sizes, most)
    return Ragged(np.lexsort((-merits, groups))[spread(bounds_of(sizes)[:-1], kept)], bounds_of(kept))


class Strings(Ragged):
    """Rows of UTF-8. `find` and `first_from` need them sorted."""

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        return cls.of_bytes([string.encode("utf-8", "surrogatepass") for string in strings])

    @cached_property
    def _views(self) -> tuple[Any, Any]:
        return self.values.data, self.bounds.data  # a memoryview gives single items far faster than an array

    def __getitem__(self, number: int) -> str:
        values, bounds = self._views
        return str(values[bounds[number] : bounds[number + 1]], "utf-8", "surrogatepass")

    def tolist(self) -> list[str]:
        data, spans = self.values.tobytes(), pairwise(self.bounds.tolist())
        return [data[start:end].decode("utf-8", "surrogatepass") for start, end in spans]

    @cached_property
    def cached_list(self) -> list[str]:
        return self.tolist()

    def first_from(self, string: str) -> int:
        return bisect_left(self, string)

    def find(self, string: str) -> int | None:
        number = self.first_from(string)
        return number if number < len(self) and self[number] == string else None

    def starting_with(self, prefix: str) -> range:
        return range(self.first_from(prefix), self.first_from(prefix + "\U0010ffff"))
