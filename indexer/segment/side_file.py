"""What models say about the cases of a segment. Retraining rewrites these side files, and never the segment."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from noteup.analyzers.arrays.ragged import Ragged
from noteup.analyzers.arrays.ranges import Flags, bounds_of

from .field import Field
from .postings import Postings


@dataclass(frozen=True)
class Annotations:
    """Searchable fields, at least one column with a row for each case, and postings to rank by."""

    fields: dict[str, Field] = field(default_factory=dict)
    columns: dict[str, Ragged] = field(default_factory=dict)
    postings: dict[str, Postings] = field(default_factory=dict)

    def select(self, live: Flags) -> "Annotations":
        if live.all():
            return self
        return Annotations(
            {name: each.select(live) for name, each in self.fields.items()},
            {name: each.select(live) for name, each in self.columns.items()},
            {name: each.select(live) for name, each in self.postings.items()},
        )

    @classmethod
    def concat(cls, parts: Sequence["Annotations"]) -> "Annotations":
        firsts = bounds_of([len(next(iter(part.columns.values()))) for part in parts])[:-1]
        return cls(
            {name: Field.concat([part.fields[name] for part in parts]) for name in parts[0].fields},
            {name: Ragged.concat([part.columns[name] for part in parts]) for name in parts[0].columns},
            {name: Postings.concat([part.postings[name] for part in parts], firsts) for name in parts[0].postings},
        )
