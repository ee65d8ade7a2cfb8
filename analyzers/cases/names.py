"""Comparing the names of cases, however their parties are shortened."""

import re
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import pairwise

from noteup.analyzers.jurisdictions.law import law_with
from noteup.analyzers.text.folding import fold
from noteup.analyzers.text.tokens import split_words

# Within a name, but no help in telling one from another.
FILLERS = frozenset(
    """of and the for de ex rel ors anr anor others another et al etc ltd limited co company inc corp corporation pvt
    private pte pty sdn bhd llp lp mr mrs smt shri sri dr ms llc plc""".split()
)
_ANY_PARTY = frozenset("in re parte same state people commonwealth r regina rex us commissioner comm'r".split())
_KEY_WORDS = 2
VERSUS = re.compile(r"\s(?:v|vs|versus|V|VS|Vs|Versus|VERSUS)\b\.?\s")
ONE_PARTY = re.compile(r"(?i:in re|re|ex parte|ex p\.?|(?:in the )?matter of):?\s|(?=Estate of\s)|The\s")
_ASIDE = re.compile(r"\((?!No\b)[^()]*\)|\*\d+")
_AND_OTHERS = re.compile(
    r"(?i)(?:\s(?:and|&)\s+(?:an)?o(?:thers?|rs?|nr)\b|\s(?:and|&)\s+an(?:o)?r\b|,?\set\s+al\b).*", re.DOTALL
)
_WORD = re.compile(r"(?:[^\W\d_]\.\s?){2,}|[^\W_]+(?:['’][^\W_]+)*")


def parties_of(name: str) -> list[str]:
    """Two, or one for a name such as "In re Lane"; none if it is no case's name. A lone "V." may be an initial."""
    middles = list(VERSUS.finditer(name))
    if middle := next((each for each in middles if each[0].strip() != "V."), None) or next(iter(middles), None):
        return [name[: middle.start()], name[middle.end() :]]
    return [name[lead.end() :]] if (lead := ONE_PARTY.match(name)) else []


@lru_cache(1 << 16)
def telling_words(party: str) -> tuple[str, ...]:
    """Those of the first of its parties, without initials, company endings or what is in brackets.

    >>> telling_words("PP"), telling_words("J. Lane (Singapore) Pte Ltd and another")
    (('public', 'prosecutor'), ('lane',))
    """
    words = [fold(word) for word in _WORD.findall(_AND_OTHERS.sub("", _ASIDE.sub(" ", party)))]
    words = _written_out().get(tuple(words), words)
    kept = [word.removesuffix("'s") for word in words if word not in FILLERS]
    return tuple([word for word in kept if len(word) > 1 or word.isdigit()] or kept)


@cache
def _written_out() -> dict[tuple[str, ...], list[str]]:
    parties = (pair for each in law_with().jurisdictions.values() for pair in each.parties.items())
    return {tuple(split_words(short)): split_words(name) for name, shorts in parties for short in shorts}


def name_key(name: str) -> str:
    """The two telling words nearest to `v.` on each side, or a lone party's first two; empty if there are none.

    >>> name_key("Masud Ali Khan & Ors. vs. State of Bihar"), name_key("In re Lane Holdings Ltd")
    ('ali khan v state bihar', 're lane holdings')
    """
    sides = list(map(telling_words, parties_of(name)))
    if not sides or not all(sides):
        return ""
    if len(sides) == 1:
        return " ".join(["re", *sides[0][:_KEY_WORDS]])
    return " ".join([*sides[0][-_KEY_WORDS:], "v", *sides[1][:_KEY_WORDS]])


def are_same_name(one: str, other: str) -> bool:
    """Word for word, but that either may be cut short at its far ends. Far stricter than `names_agree`."""
    ones, others = (list(map(telling_words, parties_of(name))) for name in (one, other))
    if not ones or len(ones) != len(others):
        return False
    if len(ones) == 2:
        ones[0], others[0] = ones[0][::-1], others[0][::-1]
    return all(a == b for pair in zip(ones, others, strict=True) for a, b in zip(*pair, strict=False))


@lru_cache(1 << 14)
def names_agree(written: str, title: str) -> bool:
    """Whether a case could be cited under this name: each party shares a telling word, abbreviations allowed.

    >>> [names_agree(name, "ERIE RAILROAD CO. v. TOMPKINS") for name in ("Erie R. Co. v. Tompkins", "Erie v. Lane")]
    [True, False]
    """
    if are_same_name(written, title):
        return True
    words = split_words(title)
    known = [word for word in words if word not in FILLERS and word != "v"]
    initials = "".join(word[0] for word in [*known, " ", *words])
    known += map("".join, pairwise(words))  # De Jonge, DeJonge
    parties = (party.split() for party in " ".join(split_words(written)).split(" v "))

    def agrees(party: list[str]) -> bool:
        telling = [word for word in party if word not in FILLERS | _ANY_PARTY]
        return (
            not telling
            or any(_same_word(word, known) or (len(word) > 1 and word in initials) for word in telling)
            or any(len(each) > 1 and "".join(word[0] for word in each) in known for each in (party, telling))
        )

    return all(map(agrees, parties))


def _same_word(word: str, known: list[str]) -> bool:
    word = word.removesuffix("'s")
    return any(
        word == other or _abbreviates(word, other) or ("'" in other and _abbreviates(other, word)) for other in known
    ) or bool(get_close_matches(word, known, 1, 0.84))


def _abbreviates(short: str, word: str) -> bool:
    """By its start, as in Corp. and Comm'n, or by letters from both ends, as in Assn. and Dept."""
    head = short.partition("'")[0]
    if len(head) > 2 and word.startswith(head):
        return True
    letters, rest = short.replace("'", ""), iter(word)
    is_contraction = 2 < len(letters) < min(6, len(word) - 3) and (letters[0], letters[-1]) == (word[0], word[-1])
    return is_contraction and all(letter in rest for letter in letters)
