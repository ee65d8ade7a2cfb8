"""The text of HTML elements, a paragraph to each block."""

import re
from typing import Any

from lxml import etree, html

from noteup.analyzers.text.decoding import tidy

_BLOCKS = """address article aside blockquote center dd div dt footer h1 h2 h3 h4 h5 h6 header hr li p section table tr
    heading block td
    attorneys author court decisiondate docketnumber headnotes opinion otherdate parties syllabus""".split()
# Private-use characters hold the place of real breaks while the markup's own white space is collapsed.
_PARAGRAPH, _LINE, _SPACE = "\ue000", "\ue001", "\ue002"
_CONTROLS = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])|x0*1?[\da-f]);"
)  # lxml refuses them


def parse_html(markup: str) -> Any:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    return html.document_fromstring(f"<html>{_CONTROLS.sub(' ', markup)}".encode("utf-8", "replace"), parser)


def text_of(element: Any) -> str:
    """Changes the element, so read anything else from it first."""
    etree.strip_elements(element, "script", "style", with_tail=False)
    for preformatted in element.iter("pre"):
        kept = "".join(preformatted.itertext()).replace("\n", _LINE).replace(" ", _SPACE)
        preformatted.clear(keep_tail=True)
        preformatted.text = kept
    for block in element.iter(*_BLOCKS):
        block.text, block.tail = _PARAGRAPH + (block.text or ""), _PARAGRAPH + (block.tail or "")
    for inline in element.iter("br", "th", "marker"):
        inline.tail = (_LINE if inline.tag == "br" else " ") + (inline.tail or "")
    for numbered in element.iter("ol"):
        number = int(start) if (start := numbered.get("start", "")).isdecimal() else 1
        for item in numbered.iterchildren("li") if numbered.get("type", "1") == "1" else ():
            number = int(own) if (own := item.get("value", "")).isdecimal() else number
            item.text, number = f"{_PARAGRAPH}{number}. {item.text[1:]}", number + 1
    for label in element.xpath(".//*[@class='page-label'] | .//page-number"):
        _move_out_of_word(label)
    for mark in element.xpath(".//sup | .//footnotemark | .//a[starts-with(@class, 'footnote')]"):
        if (mark.text or "").isdigit():  # or a footnote's number would join the word before it
            mark.text = f"[{mark.text}]"
    text = " ".join(etree.tostring(element, method="text", encoding=str, with_tail=False).replace("\x85", "…").split())
    paragraphs = filter(None, (paragraph.strip(f" {_LINE}") for paragraph in text.split(_PARAGRAPH)))
    text = "\n\n".join(paragraphs).replace(f"{_LINE} ", _LINE).replace(f" {_LINE}", _LINE)
    return tidy(text.replace(_LINE, "\n").replace(_SPACE, " "))


def _move_out_of_word(label: Any) -> None:
    """A page may turn in the middle of a word; its star then goes after that word."""
    rest = re.match(r"\S*", label.tail or "")
    assert rest
    label.text, label.tail = f"{rest[0]} {''.join(label.itertext())} ", (label.tail or "")[rest.end() :]


def line_of(element: Any) -> str:
    """An element's text on one line."""
    return " ".join(
        tidy(
            "".join(each if isinstance(each, str) else " " for each in element.xpath(".//text() | .//br | .//p"))
        ).split()
    )
