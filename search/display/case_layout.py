"""A case laid out for reading: its paragraphs, a query's hits in it, and its citations as links."""

from dataclasses import dataclass

from noteup.analyzers.cases.references import find_references
from noteup.analyzers.structure.parts import Part
from noteup.analyzers.text.tokens import Tokens
from noteup.indexer.snapshot.graph import resolve
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.search.query.spans import Spans

from .excerpts import Excerpts, highlight_spans, paragraph_spans
from .snippets import marked_tokens


@dataclass(frozen=True)
class Block:
    start: int
    end: int
    part: str | None
    numbered: int | None


@dataclass(frozen=True)
class Reading:
    """Spans of the case's text. Each link ends with the id of the case cited."""

    blocks: list[Block]
    hits: list[tuple[int, int]]
    links: list[tuple[int, int, str]]


def lay_out(snapshot: Snapshot, number: int, places: list[Spans]) -> Reading:
    excerpts = Excerpts.of_case(snapshot, number)
    text, sentences = excerpts.text, excerpts.sentences
    tokens = Tokens(text, set(excerpts.mended.tolist()))
    offsets, parts = sentences.offsets[sentences.opens_paragraph], sentences.parts[sentences.opens_paragraph]
    columns = paragraph_spans(text, offsets), parts.tolist(), excerpts.numbering()
    blocks = [Block(*span, Part(part).label, numbered) for span, part, numbered in zip(*columns, strict=True)]

    is_counted_alike = len(tokens) == excerpts.length  # not so if an older tokeniser indexed it
    hits = highlight_spans(marked_tokens(places), tokens.starts, tokens.ends) if is_counted_alike else []
    cited = ((each, resolve(snapshot, each, number)) for each in find_references(tokens, snapshot.scope_of(number)))
    links = [
        (each.start, each.end, snapshot.id(found[0])) for each, found in cited if len(found) == 1 and found[0] != number
    ]
    return Reading(blocks, hits, links)
