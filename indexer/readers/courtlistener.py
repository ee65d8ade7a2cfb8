"""CourtListener's JSON record of an opinion."""

import json
import re
from typing import Any

from ...analyzers.decoding import decode, tidy
from ...analyzers.errors import UnreadableError
from ..case import Case
from .dates import parse_date
from .heading import citations_in
from .markup import line_of, parse_html, text_of

# Best first. `html_with_citations` repeats one of the others, with links added.
_TEXT_KEYS = (
    "html_lawbox",
    "html_columbia",
    "xml_harvard",
    "html_anon_2020",
    "html",
    "plain_text",
    "html_with_citations",
)
_PARALLEL_CITATION = re.compile(r'<p class="case_cite">([^<]+)')


def read(data: bytes) -> Case:
    try:
        record = json.loads(decode(data))
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"it is not valid JSON ({error})") from error
    if not isinstance(record, dict) or not any(key in record for key in _TEXT_KEYS):
        raise UnreadableError("it is JSON, but not a CourtListener opinion")
    return from_record(record)


def from_record(record: dict[str, Any]) -> Case:
    strings = {key: value for key, value in record.items() if isinstance(value, str) and value.strip()}
    key = next((key for key in _TEXT_KEYS if key in strings), None)
    title = strings.get("case_name", "")
    if key in (None, "plain_text"):
        text = tidy(strings.get("plain_text", ""))
    else:
        root = parse_html(strings[key])
        for heading in root.xpath("(//h1 | //p[@class='parties'])[1]"):
            title = title or line_of(heading)
        for number in root.xpath("//span[@class='num']"):  # the publisher's own paragraph numbers
            number.drop_tree()
        for mark in root.xpath("//a[@class='footnote']"):
            mark.tag = "sup"
        text = text_of(root)
    citations = citations_in("; ".join(_PARALLEL_CITATION.findall(strings.get("html", "")[:2000])))
    return Case(text=text, title=title, date=parse_date(strings.get("date_filed", "")), citations=citations)
