"""Markdown, read as the text that it shows."""

from markdown_it import MarkdownIt

from noteup.analyzers.text.decoding import decode, tidy
from noteup.indexer.case import Case

# Numbered and indented paragraphs are a judgment's text, not lists and code.
_PARSER = MarkdownIt("commonmark", {"html": False}).disable(["list", "code"])


def read(data: bytes) -> Case:
    paragraphs, title = [], ""
    blocks = _PARSER.parse(tidy(decode(data)))
    for place, block in enumerate(blocks):
        if block.type == "inline":
            pieces = ("\n" if piece.type.endswith("break") else piece.content for piece in block.children or [])
            paragraphs.append("".join(pieces))
            if place == 1 and blocks[0].tag == "h1":
                title = paragraphs[0]
        elif block.type == "fence":
            paragraphs.append(block.content)
    return Case(text=tidy("\n\n".join(paragraphs)), title=title)
