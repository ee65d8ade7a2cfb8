"""PDF: lines with their places, less running heads and page numbers, rebuilt into paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import pairwise
from statistics import median
from threading import Lock
from typing import Any, NamedTuple

import pypdfium2

from noteup.analyzers.errors import UnreadableError
from noteup.analyzers.text.decoding import tidy
from noteup.analyzers.text.lemmas import is_known
from noteup.indexer.captions.parties import names_parties
from noteup.indexer.case import Case

from .limits import MAX_PAGES

_PDFIUM = Lock()  # it is not thread-safe
_MARGIN_LINES = 3
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?(?:\d{1,4}|[ivx]{1,4})(?: of \d+)?\W*")
_ENDS_SENTENCE = re.compile(r"""[.:;?!]["”’')\]]*\d{0,2}$""")
_OPENS_CAPTION_LINE = re.compile(
    r"(?:v|vs|versus)\b\.?(?: \).*)?$|(?i:certiorari to the )|IN THE |Docket Nos?\. |No\. \S+ Argued"
)
_NOTE_MARK = re.compile(r"[*†—]|\d{1,3}(?: |[A-Z“]|$)")
_ENDS_CAPTION_LINE = re.compile(
    r"(?:Decided|Filed)\s+\w+\s+\d\d?,\s+\d{4}\W*$|opinion (?:of the|for a unanimous) Court\.$"
)
_OPENS_ITEM = re.compile(r"(?:\d{1,3}\.?|\[\d{1,3}\]|\(\w{1,4}\)|¶ ?\d+) +[A-Z]")


class _Line(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    height: float


def read(data: bytes) -> Case:
    pages, title = _load(data)
    if not any(pages):
        raise UnreadableError("it is a scan with no text layer; run OCR on it first, for instance with ocrmypdf")
    pages, removed = _without_margins(pages)
    text = tidy("\n\n".join(_paragraphs(pages)))
    if not text:
        raise UnreadableError("it has no text but page stamps; run OCR on it first, for instance with ocrmypdf")
    bare = sum(sum(len(line.text) for line in page) < 20 for page in pages)
    doubt = (
        f"{bare} of its {len(pages)} pages have next to no text; if they are scans, run OCR on it"
        if 4 * bare > len(pages)
        else ""
    )
    own = [line for line in removed if line.startswith("Cite as")][:1] + [title] * names_parties(
        title.rpartition(": ")[2]
    )
    return Case(text=text, citations=tuple(own), doubt=doubt)


def _load(data: bytes) -> tuple[list[list[_Line]], str]:
    try:
        with _PDFIUM, pypdfium2.PdfDocument(data) as document:
            if len(document) > MAX_PAGES:
                raise UnreadableError(f"it has more than {MAX_PAGES:,} pages; split it into its cases")
            return list(map(_lines, document)), document.get_metadata_value("Title")
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise UnreadableError("it is locked with a password; save a copy without one") from error
        raise UnreadableError("it is cut short, or is not a PDF; save or download it again") from error


def _lines(page: Any) -> list[_Line]:
    """PDFium marks a hyphen at the end of a line with U+FFFE."""
    source, lines = page.get_textpage(), []
    last = source.count_chars() - 1
    for match in re.finditer(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?", source.get_text_range()):
        first, middle, end = (
            source.get_charbox(min(at, last), loose=True)
            for at in (match.start(), sum(match.span()) // 2, match.end() - 1)
        )
        lines.append(
            _Line(
                match[0].replace("\ufffe", "-"),
                first[0],
                end[2],
                first[1],
                max(first[3] - first[1], middle[3] - middle[1]),
            )
        )
    page.close()
    return lines


def _without_margins(pages: list[list[_Line]]) -> tuple[list[list[_Line]], list[str]]:
    """A running head is a line at the top or foot of the page that recurs, numbers and misread letters aside."""

    def shape(line: _Line) -> str:
        return re.sub(r"[\d\W]+", "", line.text)

    edges = []
    for page in pages:
        ordered = sorted(page, key=lambda line: line.bottom)
        edges.append({*ordered[: _MARGIN_LINES - 1], *ordered[-_MARGIN_LINES:]})
    counts = Counter(form for edge in edges for form in set(map(shape, edge)))
    running = [
        form
        for form, count in counts.most_common(40)
        if form and count >= max(min(3, len(pages)), 2) and (len(form) > 4 or 2 * count > len(pages))
    ]
    removed = set()
    for number, edge in enumerate(edges):
        for line in edge:
            recurs = shape(line) in running or (
                len(shape(line)) > 12 and get_close_matches(shape(line), running, 1, 0.9)
            )
            if _PAGE_NUMBER.fullmatch(line.text) or (recurs and (number or re.search(r"\d$|PAGES", line.text))):
                removed.add((number, line))
    kept = [[line for line in page if (number, line) not in removed] for number, page in enumerate(pages)]
    return kept, sorted(line.text for _, line in removed)


def _paragraphs(pages: list[list[_Line]]) -> Iterator[str]:
    """Footnotes wait for the end of the paragraph that they interrupt."""
    paragraph, notes, had_notes = "", list[str](), False
    for page in filter(None, pages):
        body = _body_length(page, had_notes)
        had_notes = body < len(page)
        for line, opens in _with_openings(page[:body]):
            if opens or (opens is None and _ENDS_SENTENCE.search(paragraph) and line.text[0].isupper()):
                yield from filter(None, [paragraph, *notes])
                paragraph, notes = "", []
            paragraph = _joined(paragraph, line.text)
        for line, opens in _with_openings(page[body:]):
            notes.append(line.text if opens is not False else _joined(notes.pop(), line.text))
    yield from [paragraph, *notes]


def _body_length(page: list[_Line], had_notes: bool) -> int:
    """Footnotes are the smaller lines that end a page, from a note's mark on, or carried over from the last page."""
    usual, small = median(line.height for line in page[: len(page) // 3 + 1]), len(page)
    while small and page[small - 1].height < 0.92 * usual:
        small -= 1
    return (
        small
        if had_notes
        else next((at for at in range(small, len(page)) if _NOTE_MARK.match(page[at].text)), len(page))
    )


def _with_openings(lines: list[_Line]) -> Iterator[tuple[_Line, bool | None]]:
    """Each line, and whether it opens a paragraph; None for the first, where the page cannot tell."""
    if not lines:
        return
    left, right = min(line.left for line in lines), sorted(line.right for line in lines)[-1 - len(lines) // 10]
    spacing = median([drop for above, below in pairwise(lines) if (drop := above.bottom - below.bottom) > 2] or [0])
    yield lines[0], None
    for above, line in pairwise(lines):
        room = right - above.right
        fell_short = room > (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text) + 0.12 * (
            right - left
        )
        stands_alone = above.right - above.left < 0.6 * (right - left) or (
            above.text.isupper() and not line.text.isupper()
        )
        stands_alone = stands_alone or bool(_ENDS_CAPTION_LINE.search(above.text))
        is_spaced, is_indented = above.bottom - line.bottom > 1.35 * spacing, line.left > above.left + 8
        is_set_off = (
            is_spaced or is_indented or _OPENS_ITEM.match(line.text) or (line.text.isupper() and len(line.text) > 15)
        )
        has_ended = _ENDS_SENTENCE.search(above.text)
        runs_on = line.text[0].islower() and not has_ended and not _OPENS_CAPTION_LINE.match(line.text)
        yield (
            line,
            not runs_on
            and bool(
                fell_short
                or stands_alone
                or (is_set_off and has_ended)
                or (is_spaced and is_indented)
                or _OPENS_CAPTION_LINE.match(line.text)
            ),
        )


def _joined(paragraph: str, line: str) -> str:
    halves = re.search(r"([A-Za-z]+)-$", paragraph[-40:]), re.match(r"[A-Za-z]+", line)
    if not (halves[0] and halves[1]):
        return f"{paragraph} {line}".lstrip()
    first, rest = halves[0][1].lower(), halves[1][0]
    is_one_word = is_known(first + rest.lower()) or (rest.islower() and not (is_known(rest) and is_known(first)))
    return paragraph[: -1 if is_one_word else None] + line
