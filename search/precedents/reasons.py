"""Each kind of signal's evidence, in words."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from noteup.analyzers.arrays.ranges import Floats, Ints
from noteup.analyzers.catchphrases.model import HEADLINE
from noteup.analyzers.statutes.resolve import section_of

from .comparison import Comparison

_MOST_NAMED = 3


def _names(both: Comparison, lead: str, numbers: Ints, merits: Floats, most: int = 2) -> str:
    best = [int(numbers[place]) for place in np.argsort(-merits, kind="stable")[:most] if merits[place] > 0]
    return f"{lead} {' and '.join(both.snapshot.caption(number).name for number in best)}" if best else ""


def _statutes(both: Comparison, number: int) -> str:
    theirs = set(map(section_of, both.snapshot.terms_of("statute", number)))
    shared = [key for key, _ in Counter(map(section_of, both.provisions)).most_common() if key in theirs]
    shared.sort(key=lambda key: key.startswith(("§", "art", "rule")))
    return f"both cite {', '.join(shared[:_MOST_NAMED])}" if shared else "sections of the same number"


def _topics(both: Comparison, number: int) -> str:
    assert both.snapshot.models.themes
    shares = both.collection.themes["topics"][number].clip(0) * both.themes["topics"].clip(0)
    return f"topic: {both.snapshot.models.themes.topics.words[int(shares.argmax())]}"


def _catchphrases(both: Comparison, number: int) -> str:
    phrases = both.snapshot.catchphrases(number)[:HEADLINE]
    return ", ".join([phrase for phrase in phrases if phrase.lower() in both.draft.lowered][:_MOST_NAMED])


def _citing_sentences(both: Comparison, number: int) -> str:
    citing, cited = both.links
    return _names(both, "cited in like words by", citing[cited == number], both.citing_sentences[cited == number], 1)


def _links(both: Comparison, number: int) -> str:
    citing, cited = both.links
    citers, sources = citing[cited == number], cited[citing == number]
    pieces = (
        _names(both, "cited by", citers, both.leaders[citers]),
        _names(both, "cites", sources, both.leaders[sources]),
    )
    return "; ".join(filter(None, pieces))


def _companions(both: Comparison, number: int) -> str:
    leaders, others, worth = both.companions
    return _names(both, "cited together with", leaders[others == number], worth[others == number])


def _authority(both: Comparison, number: int) -> str:
    count = int(np.count_nonzero(both.links[1] == number))
    return f"cited in {count} indexed case{'s' * (count != 1)}"


REASONS: dict[str, Callable[[Comparison, int], str]] = {
    "wording": lambda both, number: "",
    "statutes": _statutes,
    "lda": _topics,
    "doc2vec": lambda both, number: f"cosine {both.similarity('vector')[number]:.2f}",
    "catchphrases": _catchphrases,
    "citing sentences": _citing_sentences,
    "citation links": _links,
    "co-citation": _companions,
    "authority": _authority,
    "date": lambda both, number: f"decided {both.snapshot.caption(number).date or 'on an unknown date'}",
}
