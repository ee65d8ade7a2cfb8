"""The errors that users can cause or mend. Each message is one plain sentence."""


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
