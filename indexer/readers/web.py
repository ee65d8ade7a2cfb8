"""A judgment saved as a web page, without the site around it."""

from typing import Any

from noteup.analyzers.text.decoding import decode
from noteup.indexer.captions import parse_date
from noteup.indexer.captions.docket import bare_docket
from noteup.indexer.captions.parties import names_parties
from noteup.indexer.case import Case

from .markup import line_of, parse_html, text_of

_FURNITURE = """//nav | //form[not(.//p)] | //button | //select | //noscript | //iframe | //svg | //template
    | //*[self::header or self::footer or self::aside][not(ancestor::article or ancestor::main or ancestor::section)]
    | //*[@hidden or @role='navigation' or @role='banner' or @role='contentinfo' or @role='search']
    | //*[re:test(concat(@class, ' ', @id),
                  '(^|[ _-])(ads?|advert\\w*|cookies?|hidden|breadcrumbs?|share|menu|doc_cite)([ _-]|$)')]"""
_CONTAINERS = ("body", "div", "main", "article", "section", "td", "table", "tbody", "tr", "center", "form")
_MAIN_SHARE = 0.85


def read(data: bytes) -> Case:
    root = parse_html(decode(data))
    page_title = " ".join(root.xpath("string(//title)").split())
    for element in root.xpath(
        f"//head | //script | //style | {_FURNITURE}", namespaces={"re": "http://exslt.org/regular-expressions"}
    ):
        if element.tag not in ("html", "body") and (
            element.tag in ("head", "script", "style") or 2 * _prose(element) <= _prose(root)
        ):
            element.drop_tree()

    def first(*classes: str) -> str:
        return next((line_of(each) for name in classes for each in root.find_class(name)), "")

    main = _main_part(root)
    headings = [first("parties", "doc_title"), *map(line_of, main.iter("h1")), page_title.partition(" | ")[0]]
    title = headings[0] or next(filter(names_parties, headings), "")
    date, docket = parse_date(first("decisiondate") or title), bare_docket(first("docketnumber"))
    bench, court = first("doc_bench"), first("docsource_main")
    text = text_of(main)
    # The site's list may be cut short, so the text's head decides if it has that list too.
    judges = () if bench in text[:1000] else (bench.removeprefix("Bench:"),)
    return Case(
        text=text,
        title=title,
        court=court,
        date=date,
        docket=docket,
        judges=judges,
        citations=(title,),
    )


def _prose(element: Any) -> int:
    """How much text it has outside links."""
    return sum(
        len(text.strip())
        for text in element.xpath(".//text()[not(ancestor::a[@href] or ancestor::script or ancestor::style)]")
    )


def _main_part(root: Any) -> Any:
    """The innermost container of nearly all the page's prose; but never less than a whole report with its caption."""
    main, total = root, _prose(root)
    while "casebody" not in main.get("class", ""):
        inner = next((child for child in main.iterchildren(*_CONTAINERS) if _prose(child) >= _MAIN_SHARE * total), None)
        beside = [each for each in main if each is not inner]
        if inner is None or any(
            each.tag in ("h1", "h2", "h3", "p", "pre", "center") or each.xpath(".//h1") for each in beside
        ):
            break
        main = inner
    return main
