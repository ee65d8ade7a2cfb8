"""A case as a JSON object or a row of a table: CourtListener's, the Caselaw Access Project's, or the user's own."""

import json
import re
from typing import Any

from noteup.analyzers.errors import NotACaseError, UnreadableError
from noteup.analyzers.text.decoding import decode, tidy
from noteup.indexer.captions import parse_date
from noteup.indexer.captions.docket import bare_docket
from noteup.indexer.case import Case
from noteup.indexer.identity import is_within

from .columns import MARKUP_KEYS, NAMES, TEXT_KEYS, plain_key
from .markup import line_of, parse_html, text_of

_PARALLEL_CITATION = re.compile(r'<p class="case_cite">([^<]+)')
_MORE_THAN_A_LABEL = 200  # characters
_HEADINGS = {"dissent": "Dissenting opinion.", "concurr": "Concurring opinion."}


def parse_json(data: bytes) -> Any:
    try:
        return json.loads(decode(data), strict=False)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"it is cut short, or is not valid JSON ({error})") from error


def read(data: bytes) -> Case:
    record = parse_json(data)
    record = (
        {plain_key(key): value for key, value in record.items() if value is not None}
        if isinstance(record, dict)
        else {}
    )
    if record.keys().isdisjoint(("casebody", *TEXT_KEYS)):
        raise NotACaseError("it holds no judgment: no key such as `text`, `plain_text` or `casebody`")
    fact = {
        name: next((text for key in keys if (text := _spelled(record.get(key)))), "") for name, keys in NAMES.items()
    }
    text, heading = _body(record)
    parallels = _PARALLEL_CITATION.findall(str(record.get("html", ""))[:2000])
    date, doubt = parse_date(fact["date"]), ""
    if fact["date"] and not date:
        doubt = f"its date {fact['date']!r} is not one clear day; write it as 1998-03-14"
    return Case(
        text=_labelled(text, str(record.get("type", ""))),
        title=fact["title"] or heading,
        court="" if fact["court"].startswith("http") else fact["court"],
        date=date,
        citations=(fact["citations"], *parallels),
        judges=(fact["judges"],),
        docket=bare_docket(fact["docket"]),
        doubt=doubt,
    )


def _spelled(value: Any) -> str:
    """Courts and citations come as text, as objects, or as lists of either."""
    if isinstance(value, list):
        return "; ".join(map(_spelled, value))
    if isinstance(value, dict):
        return _spelled(
            value.get("cite")
            or value.get("name")
            or " ".join(str(value.get(key, "")) for key in ("volume", "reporter", "page"))
        )
    return " ".join(tidy(str(value or "")).split())


def _body(record: dict[str, Any]) -> tuple[str, str]:
    """The text, and the parties if its markup names them."""
    body = record.get("casebody")
    body = body.get("data", body) if isinstance(body, dict) else body
    if isinstance(body, dict):
        opinions = [
            _labelled(str(each.get("text") or ""), str(each.get("type")))
            for each in body.get("opinions") or []
            if isinstance(each, dict)
        ]
        return tidy("\n".join([str(body.get("head_matter") or ""), *opinions]).replace("\n", "\n\n")), ""
    texts = {key: record[key] for key in TEXT_KEYS if isinstance(record.get(key), str) and record[key].strip()}
    plain = _joined([tidy(text) for key, text in texts.items() if key not in MARKUP_KEYS])
    markup = body if isinstance(body, str) else next((text for key, text in texts.items() if key in MARKUP_KEYS), "")
    if not markup or (plain and markup is texts.get(MARKUP_KEYS[-1]) and len(plain) >= _MORE_THAN_A_LABEL):
        return plain, ""
    root = parse_html(markup)
    heading = next(map(line_of, root.xpath("//h1 | //parties | //*[@class='parties']")), "")
    for number in root.xpath("//span[@class='num']"):  # the publisher's own paragraph numbers
        number.drop_tree()
    text = text_of(root)
    return (plain, "") if len(plain) > 2 * len(text) else (text, heading)  # the markup may be only a stub


def _joined(texts: list[str]) -> str:
    """A column called `judgment` may hold the reasons, the order, or just "Affirmed". So the longest leads, whatever
    its name, and any other that is more than a label and says something new follows."""
    kept: list[str] = []
    for text in sorted(texts, key=len, reverse=True):
        if not kept or (len(text) >= _MORE_THAN_A_LABEL and not any(is_within(text, other) for other in kept)):
            kept.append(text)
    return "\n\n".join(kept)


def _labelled(text: str, kind: str) -> str:
    """A separate opinion's text need not say what it is, so its record's word for that goes above it."""
    heading = next((heading for word, heading in _HEADINGS.items() if word in kind.lower()), "")
    return f"{heading}\n\n{text}" if heading and text else text
