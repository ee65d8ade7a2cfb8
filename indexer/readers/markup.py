"""The text of HTML elements, a paragraph to each block."""

from typing import Any

from lxml import etree, html

from ...analyzers.decoding import tidy

_BLOCKS = """address article aside blockquote center dd div dt footer h1 h2 h3 h4 h5 h6 header hr li p section table tr
    attorneys author court decisiondate docketnumber headnotes opinion otherdate parties syllabus""".split()
# Private-use characters hold the place of real breaks while the markup's own white space is collapsed.
_PARAGRAPH, _LINE, _SPACE = "\ue000", "\ue001", "\ue002"


def parse_html(markup: str) -> Any:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    return html.document_fromstring(f"<html>{markup}".encode("utf-8", "replace"), parser)


def text_of(element: Any) -> str:
    """Changes the element, so read anything else from it first."""
    etree.strip_elements(element, "script", "style", with_tail=False)
    for preformatted in element.iter("pre"):
        kept = preformatted.text_content().replace("\n", _LINE).replace(" ", _SPACE)
        preformatted.clear(keep_tail=True)
        preformatted.text = kept
    for block in element.iter(*_BLOCKS):
        block.text, block.tail = _PARAGRAPH + (block.text or ""), _PARAGRAPH + (block.tail or "")
    for inline in element.iter("br", "td", "th"):
        inline.tail = (_LINE if inline.tag == "br" else " ") + (inline.tail or "")
    for mark in element.iter("sup"):
        if (mark.text or "").isdigit():  # or a footnote's number would join the word before it
            mark.text = f"[{mark.text}]"
    text = " ".join(element.text_content().replace("\x85", "…").split())
    paragraphs = filter(None, (paragraph.strip(f" {_LINE}") for paragraph in text.split(_PARAGRAPH)))
    text = "\n\n".join(paragraphs).replace(f"{_LINE} ", _LINE).replace(f" {_LINE}", _LINE)
    return tidy(text.replace(_LINE, "\n").replace(_SPACE, " "))


def line_of(element: Any) -> str:
    """An element's text on one line."""
    return " ".join(tidy(" ".join(element.itertext())).split())
