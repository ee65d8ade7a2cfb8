"""Noteup and its peers behind one face. Each builds from the same files and returns the ids of its top ten."""

import re
from collections.abc import Iterator
from pathlib import Path

import bm25s
import Stemmer
import tantivy
from whoosh import analysis, fields, index, qparser, query

from noteup.indexer import update_index
from noteup.search import Library


def _read(cases: Path) -> Iterator[tuple[str, str]]:
    return ((path.stem, path.read_text("utf-8", "replace")) for path in sorted(cases.iterdir()))


class Noteup:
    def build(self, cases: Path, folder: Path) -> None:
        update_index(folder, [cases], models=False)

    def open(self, folder: Path) -> None:
        self.library = Library(folder)

    def words(self, text: str) -> list[str]:
        return [hit.id for hit in self.library.search(text, expand=False)]

    def phrase(self, text: str) -> list[str]:
        return [hit.id for hit in self.library.search(f'"{text}"')]

    def near(self, text: str) -> list[str]:
        return [hit.id for hit in self.library.search(" +5 ".join(text.split()))]

    def draft(self, text: str) -> list[str]:
        return [precedent.id for precedent in self.library.precedents(text, k=10)]


class Whoosh:
    """Stock: one writer, the stemming analyzer, positions, no stored text."""

    def build(self, cases: Path, folder: Path) -> None:
        schema = fields.Schema(id=fields.ID(stored=True), text=fields.TEXT(analyzer=analysis.StemmingAnalyzer()))
        with index.create_in(str(folder), schema).writer(limitmb=512) as writer:
            for case_id, text in _read(cases):
                writer.add_document(id=case_id, text=text)

    def open(self, folder: Path) -> None:
        self.searcher = index.open_dir(str(folder)).searcher()
        self.parser = qparser.QueryParser("text", self.searcher.schema, group=qparser.OrGroup)

    def _top(self, parsed: query.Query) -> list[str]:
        return [hit["id"] for hit in self.searcher.search(parsed, limit=10)]

    def words(self, text: str) -> list[str]:
        return self._top(self.parser.parse(text))

    def phrase(self, text: str) -> list[str]:
        return self._top(self.parser.parse(f'"{text}"'))

    def near(self, text: str) -> list[str]:
        return self._top(self.parser.parse(f'"{text}"~5'))

    def draft(self, text: str) -> list[str]:
        stems = set(self.searcher.schema["text"].process_text(text, mode="query"))
        return self._top(query.Or([query.Term("text", stem) for stem in sorted(stems)]))


class Bm25s:
    """No positions, so no phrases."""

    stemmer = Stemmer.Stemmer("english")

    def build(self, cases: Path, folder: Path) -> None:
        texts = dict(_read(cases))
        retriever = bm25s.BM25()
        retriever.index(
            bm25s.tokenize(list(texts.values()), stemmer=self.stemmer, show_progress=False), show_progress=False
        )
        retriever.save(str(folder), show_progress=False)
        (folder / "ids").write_text("\n".join(texts))

    def open(self, folder: Path) -> None:
        self.retriever = bm25s.BM25.load(str(folder), show_progress=False)
        self.ids = (folder / "ids").read_text().split("\n")

    def words(self, text: str) -> list[str]:
        # Its own `tokenize` and `retrieve` are made for batches, and cost more than this for one query.
        scores = self.retriever.get_scores(self.stemmer.stemWords(re.findall(r"\w\w+", text.lower())))
        return [self.ids[number] for number in bm25s.selection.topk(scores, 10, backend="numpy")[1]]

    draft = words


class Tantivy:
    """All cores, English stems, positions, no stored text."""

    def build(self, cases: Path, folder: Path) -> None:
        builder = tantivy.SchemaBuilder()
        builder.add_text_field("id", stored=True, tokenizer_name="raw")
        builder.add_text_field("text", tokenizer_name="en_stem")
        writer = tantivy.Index(builder.build(), path=str(folder)).writer(heap_size=512_000_000)
        for case_id, text in _read(cases):
            writer.add_document(tantivy.Document(id=case_id, text=text))
        writer.commit()
        writer.wait_merging_threads()

    def open(self, folder: Path) -> None:
        self.index = tantivy.Index.open(str(folder))
        self.searcher = self.index.searcher()

    def words(self, text: str) -> list[str]:
        hits = self.searcher.search(self.index.parse_query(text, ["text"]), 10, count=False).hits
        return [self.searcher.doc(address)["id"][0] for _, address in hits]

    def phrase(self, text: str) -> list[str]:
        return self.words(f'"{text}"')

    def near(self, text: str) -> list[str]:
        return self.words(f'"{text}"~4')  # its slop counts the words between

    def draft(self, text: str) -> list[str]:
        return self.words(" ".join(sorted(set(re.findall(r"[a-z]{2,}", text.lower())))))


ENGINES = {"Noteup": Noteup, "Whoosh": Whoosh, "bm25s": Bm25s, "tantivy": Tantivy}
