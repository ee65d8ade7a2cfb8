"""Markdown, read as the text that it shows."""

import re

from markdown_it import MarkdownIt

from noteup.analyzers.text.decoding import decode, tidy
from noteup.indexer.captions.parties import names_parties
from noteup.indexer.case import Case

# Numbered and indented paragraphs are a judgment's text, not lists and code.
_PARSER = MarkdownIt("commonmark", {"html": False}).disable(["list", "code"])
_LABELLED_LINE = re.compile(r"[A-Z][\w /()]{2,24}:")
_FULL_LINE = 70  # characters; a heading as long as this may go on in the next


def read(data: bytes) -> Case:
    paragraphs, headings = list[str](), []
    blocks = _PARSER.parse(tidy(decode(data)))
    for place, block in enumerate(blocks):
        if block.type == "inline":
            pieces = ("\n" if piece.type.endswith("break") else piece.content for piece in block.children or [])
            paragraphs.append("".join(pieces))
            if blocks[place - 1].tag == "h1" and re.search(r"[^\W\d_]{2}", paragraphs[-1]):
                headings.append(len(paragraphs) - 1)
        elif block.type == "fence":
            paragraphs.append(block.content)
    return Case(text=tidy("\n\n".join(paragraphs)), title=_title(paragraphs, headings))


def _title(paragraphs: list[str], headings: list[int]) -> str:
    """The heading over the caption's labelled lines, or the one that opens the file.

    Markdown made from a PDF has a heading for each line of a long name, and may have stray text above it.
    """
    runs: list[list[int]] = []
    for place in headings:
        if runs and place - runs[-1][-1] <= 2 and len(paragraphs[runs[-1][-1]]) >= _FULL_LINE:
            runs[-1].append(place)
        else:
            runs.append([place])
    titles = [" ".join(paragraphs[place] for place in run) for run in runs]
    opening = titles[0] if headings[:1] == [0] else ""
    if names_parties(opening, lenient=True):
        return opening
    for run, title in zip(runs, titles, strict=True):
        below = paragraphs[run[-1] + 1 : run[-1] + 4]
        if len(below) == 3 and all(map(_LABELLED_LINE.match, below)) and (not opening or names_parties(title)):
            return title
    return opening
