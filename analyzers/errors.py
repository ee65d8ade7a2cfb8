"""The errors that users can cause or mend. Each message is one plain sentence."""

import re


class NoteupError(Exception):
    """Something could not be done, and nothing was changed."""


class UsageError(NoteupError):
    """The request itself is wrong: a bad query, filter or setting."""


class UnreadableError(NoteupError):
    """A file cannot be read; the message gives the reason."""


class NotACaseError(UnreadableError):
    """A file is sound but holds no judgment. Indexing passes over it, and that is no failure."""


class DamagedError(NoteupError):
    """A file of an index or model is truncated, altered or foreign."""


class QueryError(UsageError):
    """A query that cannot be read. `place` is where in it the trouble is."""

    def __init__(self, problem: str, query: str = "", place: int = 0) -> None:
        start = max(place - 40, 0)
        shown = re.sub(r"\s", " ", query[start : place + 40])
        super().__init__(f"{problem}\n  {shown}\n  {' ' * (place - start)}^" if query else problem)
        self.place = place
