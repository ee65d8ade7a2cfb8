"""Akoma Ntoso judgments, and the Caselaw Access Project's XML."""

from dataclasses import replace

from lxml import etree

from noteup.analyzers.errors import UnreadableError
from noteup.indexer.captions import parse_date, with_heading
from noteup.indexer.case import Case

from .markup import line_of, text_of
from .xml import parse_xml


def read(data: bytes) -> Case:
    root = parse_xml(data)
    if root.tag in ("casebody", "opinion"):
        return Case(text=text_of(root))
    if root.tag != "akomaNtoso":
        raise UnreadableError("it is XML, but not Akoma Ntoso; convert it to DOCX, HTML or plain text")

    def first(path: str) -> str:
        return next((found if isinstance(found, str) else line_of(found) for found in root.xpath(path)), "")

    author = first("//FRBRWork/FRBRauthor/@href").lstrip("#")
    court = next((each.get("showAs", "") for each in root.iter("TLCOrganization") if each.get("eId") == author), "")
    case = Case(
        text="",
        title=first("//FRBRWork/FRBRname/@value")
        or first("//FRBRWork/FRBRalias[@name='title']/@value")
        or first("//docTitle"),
        court=court.removeprefix("The "),
        date=parse_date(first("//FRBRWork/FRBRdate[not(@name='dummy')]/@date")),
        citations=(first("//proprietary/cite"), first("//header//neutralCitation")),
        judges=tuple(map(line_of, root.xpath("//header//judge"))),
        docket=", ".join(
            dict.fromkeys(map(line_of, root.xpath("//proprietary/caseNumber") or root.xpath("//header//docketNumber")))
        ),
    )
    is_british = bool(root.xpath("//proprietary/cite"))
    for meta in root.xpath("//meta"):
        meta.clear(keep_tail=True)
    for number in root.iter("num"):  # it belongs to the paragraph that follows it
        if (
            block := next(
                (each for sibling in number.itersiblings() for each in sibling.iter("p", "heading", "num")), None
            )
        ) is not None:
            block.text, number.text = f"{''.join(number.itertext())} {block.text or ''}", ""
            del number[:]
    for note in root.xpath("//authorialNote"):
        holder = next(note.iterancestors("p", "heading"), None)
        if holder is not None:
            mark = etree.Element("mark")
            mark.text, mark.tail = f"[{note.get('marker', '*')}]", note.tail
            note.getparent().replace(note, mark)
            note.tag, note.text, note.tail = "p", f"{mark.text} {line_of(note)}", None
            del note[:]
            holder.addnext(note)
    case = replace(case, text=text_of(root))
    if is_british:  # it is published as DOCX too, and one `court` filter should find both
        return replace(case, court=with_heading(replace(case, court="")).court or case.court)
    return case
