"""DOCX, with its footnotes and its automatic paragraph numbers. Text struck out under Track Changes is left out."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from noteup.analyzers.errors import UnreadableError
from noteup.analyzers.text.decoding import tidy
from noteup.indexer.case import Case

from .limits import MAX_UNPACKED_BYTES, check_size
from .xml import parse_xml

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = {"footnoteReference": "footnotes", "endnoteReference": "endnotes"}
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split()


def read(data: bytes) -> Case:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            parts = {
                name: _part(package, name) for name in ("document", "footnotes", "endnotes", "numbering", "styles")
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise UnreadableError("it is cut short, or is not a Word document; save or download it again") from error
    if not len(parts["document"]):
        raise UnreadableError("it is not a Word document; convert it to DOCX or PDF")
    return Case(text=tidy("\n\n".join(filter(str.strip, _paragraphs(parts)))))


def _part(package: zipfile.ZipFile, name: str) -> Any:
    member = next((each for each in package.infolist() if re.fullmatch(rf"word/{name}\d?\.xml", each.filename)), None)
    check_size(member.file_size if member else 0, MAX_UNPACKED_BYTES)
    root = parse_xml(package.read(member) if member else b"<none/>")
    for unseen in root.xpath("//del | //moveFrom | //Fallback | //pPr/tabs | //pPrChange"):
        unseen.clear()
    return root


def _value(element: Any, path: str) -> str | None:
    found = None if element is None else element.find(path)
    return None if found is None else found.get(f"{_W}val")


def _paragraphs(parts: dict[str, Any]) -> Iterator[str]:
    """A note follows the paragraph that refers to it."""
    notes = {(name, note.get(f"{_W}id")): note for name in _NOTES.values() for note in parts[name]}
    numbering, count = _Numbering(parts["numbering"], parts["styles"]), 0
    for paragraph in parts["document"].iter("p"):
        pieces, after = [], []
        for each in paragraph.iter("t", *_CHARACTERS, *_NOTES):
            if next(each.iterancestors("p")) is not paragraph:
                continue  # in a text box, which has its own paragraphs
            if each.tag in _NOTES and (note := notes.get((_NOTES[each.tag], each.get(f"{_W}id")))) is not None:
                count += 1
                pieces.append(f"[{count}]")
                after.append(
                    f"[{count}] "
                    + " ".join("".join(text.text or "" for text in block.iter("t")).strip() for block in note.iter("p"))
                )
            else:
                pieces.append(each.text or _CHARACTERS.get(each.tag, ""))
        yield from [f"{numbering.label(paragraph)} {''.join(pieces)}".strip(), *after]


class _Numbering:
    def __init__(self, numbering: Any, styles: Any) -> None:
        abstract = {each.get(f"{_W}abstractNumId"): each for each in numbering.iter("abstractNum")}
        self._lists = {
            each.get(f"{_W}numId"): (each, abstract.get(_value(each, "abstractNumId")))
            for each in numbering.iter("num")
        }
        self._styles = {each.get(f"{_W}styleId"): each for each in styles.iter("style")}
        self._counts: dict[Any, dict[int, int]] = {}

    def label(self, paragraph: Any) -> str:
        style = self._styles.get(_value(paragraph, "pPr/pStyle"))
        holders = [paragraph, style, self._styles.get(_value(style, "basedOn"))]
        number, depth = (
            next(filter(None, (_value(each, f"pPr/numPr/{name}") for each in holders)), "0")
            for name in ("numId", "ilvl")
        )
        own, abstract = self._lists.get(number, (None, None))
        levels = [] if abstract is None else abstract.findall("lvl")
        if (
            not depth.isdigit()
            or int(depth) >= len(levels)
            or _value(levels[int(depth)], "numFmt") in ("bullet", "none")
        ):
            return ""
        level, restart = int(depth), _value(own, "lvlOverride/startOverride")
        counts = self._counts.setdefault(own if restart else abstract, {})
        counts[level] = (
            counts[level] + 1
            if level in counts
            else int((level == 0 and restart) or _value(levels[level], "start") or 1)
        )
        for deeper in range(level + 1, len(levels)):
            counts.pop(deeper, None)

        def spell(match: re.Match[str]) -> str:
            count, form = (
                counts.get(int(match[1]) - 1, 1),
                _value(levels[min(int(match[1]), len(levels)) - 1], "numFmt") or "",
            )
            text = (
                chr(97 + (count - 1) % 26)
                if "Letter" in form
                else _ROMAN[count - 1]
                if "Roman" in form and count <= 20
                else str(count)
            )
            return text.upper() if form.startswith("upper") else text

        return re.sub(r"%([1-9])", spell, _value(levels[level], "lvlText") or "")
