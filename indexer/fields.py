"""The searchable fields. The build, Whoosh's schema, the codec and the query language all follow this one table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

from noteup.analyzers.batch import Batch, FoundTerms
from noteup.analyzers.keywords import Finder, phrases_holding, provisions_within, same_citation, same_phrase
from noteup.analyzers.reference import ModelFolder

from .case import Caption

if TYPE_CHECKING:
    from noteup.analyzers.analysis import LegalTokenizer

_BETWEEN = "; "


@dataclass(frozen=True)
class FieldSpec:
    name: str
    analyzer: str  # a class in `analyzers/analysis.py`; by name, as importing Whoosh takes longer than a search
    value: Callable[[Caption], str] | None = None  # what it reads, if not the text. Whoosh can show and sort by these
    finds: Finder | None = None  # the terms that a query's value asks for; without it, a query has words and phrases
    model: str = ""  # the model that it needs. Such a field is in that model's side file, and is redone on retraining
    takes_all_words: bool = False  # in a query, its value runs to the next connector even without quotation marks
    keys: Literal["", "inflections", "hashes"] = ""  # what else its terms can be looked up by
    options: dict[str, Any] = field(default_factory=dict)  # for the analyzer

    def make_analyzer(self, models: ModelFolder[Any] | None = None) -> "LegalTokenizer":
        kind = getattr(import_module("noteup.analyzers.analysis"), self.analyzer)
        analyzer: LegalTokenizer = kind(models) if self.model and not self.value else kind(**self.options)
        return analyzer

    def analyze(self, captions: Sequence[Caption], texts: Batch, models: ModelFolder[Any] | None = None) -> FoundTerms:
        batch = Batch(list(map(self.value, captions))) if self.value else texts
        return self.make_analyzer(models).analyze(batch)


FIELD_SPECS = {
    spec.name: spec
    for spec in [
        FieldSpec("text", "LegalTokenizer", keys="inflections"),
        FieldSpec("id", "KeyAnalyzer", lambda case: case.id),
        FieldSpec("date", "KeyAnalyzer", lambda case: str(case.date or "")),
        FieldSpec("title", "LegalTokenizer", lambda case: case.title),
        FieldSpec("court", "LegalTokenizer", lambda case: case.court),
        FieldSpec("judge", "LegalTokenizer", lambda case: _BETWEEN.join(case.judges)),
        FieldSpec(
            "citation",
            "KeyAnalyzer",
            lambda case: _BETWEEN.join(case.citations),
            finds=same_citation,
            takes_all_words=True,
            options={"separator": _BETWEEN},
        ),
        FieldSpec("cites", "CitedCaseAnalyzer", finds=same_citation, takes_all_words=True, keys="hashes"),
        FieldSpec("statute", "StatuteAnalyzer", finds=provisions_within, takes_all_words=True),
        FieldSpec("concept", "ConceptAnalyzer", finds=same_phrase, model="concepts"),
        FieldSpec("catchphrase", "CatchphraseAnalyzer", finds=phrases_holding, model="catchphrases"),
        FieldSpec("category", "LabelAnalyzer", lambda case: case.category, finds=same_phrase, model="categories"),
    ]
}


def fields_of(model: str = "") -> list[FieldSpec]:
    """Those that a model gives, or those that need none."""
    return [spec for spec in FIELD_SPECS.values() if spec.model == model]
