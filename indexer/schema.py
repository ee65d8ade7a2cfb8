"""The Schema under which stock Whoosh sees a Noteup index. Its import path is part of the index format."""

from typing import Any

from whoosh import columns, fields
from whoosh.index import IndexError as WhooshIndexError

from noteup.analyzers.analysis import CitationAnalyzer, KeywordTokenizer, LegalTokenizer, StatuteAnalyzer


class CaseSchema(fields.Schema):
    def __init__(self, for_noteup: bool = False) -> None:
        super().__init__(
            id=fields.ID(stored=True, unique=True, sortable=True),
            text=fields.TEXT(analyzer=LegalTokenizer(), stored=True, multitoken_query="phrase"),
            title=fields.TEXT(analyzer=LegalTokenizer(), stored=True, sortable=True, multitoken_query="phrase"),
            citation=fields.ID(stored=True, analyzer=CitationAnalyzer()),
            court=fields.TEXT(analyzer=LegalTokenizer(), stored=True, multitoken_query="phrase"),
            judge=fields.TEXT(analyzer=LegalTokenizer(), multitoken_query="phrase"),
            cites=fields.ID(analyzer=CitationAnalyzer()),
            statute=fields.ID(analyzer=StatuteAnalyzer()),
            concept=fields.ID(analyzer=KeywordTokenizer()),
            catchphrase=fields.ID(analyzer=KeywordTokenizer()),
            category=fields.ID(analyzer=KeywordTokenizer()),
            date=fields.STORED(),
        )
        self["date"].column_type = columns.VarBytesColumn()
        self._for_noteup = for_noteup

    def __reduce__(self) -> tuple[Any, ...]:
        return CaseSchema, ()

    def clean(self) -> None:
        """Whoosh calls this just before it writes a commit, which is the moment to stop a stock writer."""
        if not self._for_noteup:
            raise WhooshIndexError(
                "Whoosh's writer cannot change a Noteup index; use `noteup index` or `noteup remove`."
            )
