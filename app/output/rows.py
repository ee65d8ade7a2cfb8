"""Results as rows of plain values: the shape of every JSON and CSV output."""

from dataclasses import asdict

from noteup.indexer import Caption
from noteup.search import Check, Citing, Hit, Judgment, Passage, Precedent

from .formats import Row

CAPTION_KEYS = [
    "id",
    "title",
    "cite",
    "jurisdiction",
    "court",
    "date",
    "citations",
    "judges",
    "docket",
    "catchphrases",
    "category",
    "flag",
    "flag_evidence",
    "copies",
    "newer_copy",
]
_PLACE_KEYS = ["part", "paragraph", "numbered", "page"]
HIT_KEYS = ["rank", *CAPTION_KEYS, "score", "snippet", *_PLACE_KEYS]
PRECEDENT_KEYS = [
    "draft",
    "rank",
    *CAPTION_KEYS,
    "score",
    "passage",
    *_PLACE_KEYS,
    "draft_passage",
    "draft_paragraph",
    "why",
    "cited",
]
CITING_KEYS = [*CAPTION_KEYS, "treatment", "in_part", "part", "sentence"]
CHECK_KEYS = ["draft", "citation", "status", "evidence", "id", "title", "cite", "start", "end"]


def caption_row(case: Caption) -> Row:
    date = case.date.isoformat() if case.date else None
    return {
        "id": case.id,
        "title": case.name,
        "cite": case.cite,
        "jurisdiction": case.jurisdiction,
        "court": case.court,
        "date": date,
        "citations": list(case.citations),
        "judges": list(case.judges),
        "docket": case.docket,
        "catchphrases": list(case.catchphrases),
        "category": case.category,
        "flag": getattr(case, "flag", ""),
        "flag_evidence": " ".join(
            f"{each.case.cite or each.case.name}: “{each.sentence}”" for each in getattr(case, "history", ())
        ),
        "copies": list(getattr(case, "copies", ())),
        "newer_copy": getattr(case, "newer_copy", ""),
    }


def case_row(case: Judgment) -> Row:
    return {
        **caption_row(case),
        "title": case.title,
        "name": case.name,
        "statutes": list(case.statutes),
        "text": case.text,
    }


def hit_row(rank: int, hit: Hit) -> Row:
    return {
        "rank": rank,
        **caption_row(hit.case),
        "score": round(hit.score, 4),
        **_passage_row("snippet", hit.snippet),
    }


def precedent_row(rank: int, precedent: Precedent) -> Row:
    evidence = precedent.evidence
    return {
        "rank": rank,
        **caption_row(precedent.case),
        "score": round(precedent.score, 4),
        **_passage_row("passage", evidence.passage),
        "draft_passage": evidence.answers.on_one_line().text,
        "draft_paragraph": evidence.answers.paragraph,
        "why": evidence.why,
        "signals": list(map(asdict, evidence.reasons)),
        "cited": evidence.is_cited,
    }


def citing_row(citing: Citing) -> Row:
    return caption_row(citing.case) | {key: getattr(citing, key) for key in CITING_KEYS[len(CAPTION_KEYS) :]}


def check_row(check: Check) -> Row:
    case = (
        {"id": check.case.id, "title": check.case.name, "cite": check.case.cite}
        if check.case
        else dict.fromkeys(["id", "title", "cite"])
    )
    facts = {key: getattr(check, key) for key in ("citation", "status", "statuses", "evidence", "start", "end")}
    return facts | case


def _passage_row(key: str, passage: Passage) -> Row:
    passage = passage.on_one_line()
    return {key: passage.text, "highlights": passage.highlights} | {
        name: getattr(passage, name) for name in _PLACE_KEYS
    }
