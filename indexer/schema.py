"""The Schema under which stock Whoosh sees a Noteup index. Its import path is part of the index format."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from whoosh import analysis, fields, query
from whoosh.index import IndexError as WhooshIndexError

from noteup.analyzers.analysis import KeyAnalyzer
from noteup.analyzers.reference import ModelFolder, index_in_hand
from noteup.analyzers.saved import MODELS
from noteup.analyzers.text.days import parse_day

from .fields import FIELD_SPECS, FieldSpec

ASKED = "≈"  # begins a term that is no key but a query's value, for which the codec finds the keys


class CaseSchema(fields.Schema):
    """Only its name is pickled, so an index always opens with the fields and analyzers of the code that reads it."""

    def __init__(self, for_noteup: bool = False) -> None:
        models = (index_in_hand() or Path()) / MODELS
        super().__init__(**{name: _field_type(spec, models) for name, spec in FIELD_SPECS.items()})
        self._for_noteup = for_noteup

    def __reduce__(self) -> tuple[Any, ...]:
        return CaseSchema, ()

    def clean(self) -> None:
        """Whoosh calls this just before it writes a commit, which is the moment to stop a stock writer."""
        if not self._for_noteup:
            raise WhooshIndexError(
                "Whoosh's writer cannot change a Noteup index; use `noteup index` or `noteup remove`."
            )


def _field_type(spec: FieldSpec, models: Path) -> fields.FieldType:
    analyzer, of_caption = spec.make_analyzer(ModelFolder(models)), spec.value is not None
    options = {"analyzer": analyzer, "stored": of_caption or spec.name == "text", "sortable": of_caption}
    if spec.finds:
        return _KeywordField(**options)
    if spec.name == "date":
        return _DateField(**options)
    if isinstance(analyzer, KeyAnalyzer):
        return fields.ID(**options, unique=spec.name == "id")
    return fields.TEXT(**options, multitoken_query="phrase")


class _KeywordField(fields.ID):
    """One value can ask for many keys, as a section does for its subsections. Whoosh would look for only one."""

    def tokenize(self, value: str, **options: Any) -> Iterator[Any]:
        is_asked = options.get("mode") == "query" and options.get("tokenize", True)
        tokens: Iterator[Any] = (
            analysis.IDTokenizer()(ASKED + value, **options) if is_asked else super().tokenize(value, **options)
        )
        return tokens


class _DateField(fields.ID):
    """Its terms are days, as in 1998-03-14. A year or a month in a query covers all of its days."""

    def self_parsing(self) -> bool:
        return True

    def parse_query(self, fieldname: str, qstring: str, boost: float = 1.0) -> query.Query:
        return self.parse_range(fieldname, qstring, qstring, False, False, boost)

    def parse_range(
        self, fieldname: str, start: str | None, end: str | None, startexcl: bool, endexcl: bool, boost: float = 1.0
    ) -> query.Query:
        try:
            first = "0" if not start or start.strip() == "*" else str(parse_day(start, last=startexcl))
            last = "A" if not end or end.strip() == "*" else str(parse_day(end, last=not endexcl))
        except ValueError:
            return query.error_query("Write a date as 1998, 1998-03 or 1998-03-14.")
        return _Days(fieldname, first, last, startexcl, endexcl, boost)


class _Days(query.TermRange):
    """Whoosh would merge a range with one inside it into the wider of the two, even under AND."""

    def normalize(self) -> "_Days":
        return self

    def overlaps(self, other: query.Query) -> bool:
        return False

    def has_terms(self) -> bool:
        return False  # or Whoosh's spelling corrector fails on it
