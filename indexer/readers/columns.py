"""What the columns of a table, or the keys of a record, may be called."""

import re

MARKUP_KEYS = ("html_lawbox", "html_columbia", "xml_harvard", "html_anon_2020", "html", "html_with_citations")
# Best first. CourtListener's `html_with_citations` repeats one of the others, with links added.
TEXT_KEYS = (
    *MARKUP_KEYS[:-1],
    *"plain_text text full_text case_text opinion_text judgment_text judgment judgement opinion body content".split(),
    MARKUP_KEYS[-1],
)
ID_KEYS = ("id", "case_id", "doc_id")
NAMES = {
    "title": ("title", "case_title", "case_name", "name_abbreviation", "name", "case_name_full"),
    "court": ("court", "court_name"),
    "date": ("date", "date_filed", "decision_date", "date_decided", "judgment_date", "decided"),
    "citations": ("citations", "citation", "cite", "neutral_citation"),
    "judges": ("judges", "judge", "bench", "author_str"),
    "docket": ("docket_number", "docket_no", "case_number", "case_no", "docket"),
}


def plain_key(name: str) -> str:
    """
    >>> plain_key(" Case Name "), plain_key("caseName")
    ('case_name', 'case_name')
    """
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))
