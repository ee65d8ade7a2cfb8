"""Title, court, date, judges, docket and citations from the head of a text. A doubtful value is left empty."""

from .dates import parse_date
from .heading import citations_in, with_heading

__all__ = ["citations_in", "parse_date", "with_heading"]
