"""Results as rows of plain values: the shape of every JSON and CSV output."""

from ..indexer import Caption, Case
from ..search import Hit, Passage, Precedent
from .output import Row

CAPTION_KEYS = ["id", "title", "court", "date", "citations", "catchphrases", "category"]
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
]


def caption_row(case: Caption) -> Row:
    date = case.date.isoformat() if case.date else None
    return {
        "id": case.id,
        "title": case.name,
        "court": case.court,
        "date": date,
        "citations": list(case.citations),
        "catchphrases": list(case.catchphrases),
        "category": case.category,
    }


def case_row(case: Case) -> Row:
    return {**caption_row(case), "title": case.title, "name": case.name, "text": case.text}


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
    }


def _passage_row(key: str, passage: Passage) -> Row:
    passage = passage.on_one_line()
    return {key: passage.text, "highlights": passage.highlights} | {
        name: getattr(passage, name) for name in _PLACE_KEYS
    }
