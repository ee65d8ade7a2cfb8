"""Finding a data file's own patterns in a text, without reading all of it once for each."""

import re
from collections.abc import Iterator

import numpy as np

from noteup.analyzers.text.words import Words

from .jurisdiction import Pattern

_BEFORE_CUE, _AFTER_CUE = 40, 60  # characters


def cued_matches(words: Words, pattern: Pattern) -> Iterator[tuple[str, re.Match[str]]]:
    """The key and the match, wherever the pattern matches around its cue."""
    if not (is_cue := words.words_among([pattern.cue.lower()])).any():
        return
    compiled = re.compile(pattern.pattern)
    for cue in words.starts[np.flatnonzero(is_cue.take(words.terms))].tolist():
        for match in compiled.finditer(words.text, max(cue - _BEFORE_CUE, 0), cue + _AFTER_CUE):
            if match.start() <= cue < match.end():
                yield pattern.key.format(**match.groupdict("")), match
