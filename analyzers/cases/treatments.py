"""What a court does with a case that it cites. Precision comes first: when in doubt, it is only `cited`."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from noteup.analyzers.arrays.ranges import Ints
from noteup.analyzers.jurisdictions.law import Scope
from noteup.analyzers.structure.parts import Part
from noteup.analyzers.text.tokens import Tokens

from .pinpoints import Reference
from .references import find_references

TREATMENTS = ("cited", "followed", "distinguished", "doubted", "reversed", "overruled")  # by gravity

# These read a sentence in which the case in question is @ and every other case is #.
_PIECES = {
    "CASE": r"@ (?: [^@#;] | [;,]\s*(?:and\s+)?[@#] | \band\s+[@#] ){0,220}?",  # as subject, alone or in a list
    "IS": r"""\b (?: (?:is|are|stands?),?_ | must_ ADVERBS be,?_ (?: and_ (?:it_|they_)? (?:is|are),?_ )?
                  | (?:has|have)_to_be_ | (?:regarded|treated|taken|considered|deemed)_as_ ) ADVERBS""",
    "WE": r"\b (?:we|I)_ (?:must_)? ADVERBS",
    "ADVERBS": r"(?: (?:now|hereby|therefore|accordingly|also|thus|to_that_extent|\w+ly),?_ )*",
    "OBJECT": r"""(?: (?: the|our|that|this|decisions?|judgments?|cases?|rulings?|holdings?|view|order|taken
                        | in|of|court|appeal|high|and|so|much|statement|law|laid|down )_ | [@#][,;]?_ )* @""",
}


def _cue(pattern: str) -> re.Pattern[str]:
    """In these patterns an underscore is a space."""
    for _ in range(2):
        pattern = re.sub(r"[A-Z]{2,}", lambda piece: _PIECES[piece[0]], pattern)
    return re.compile(pattern.replace("_", "[ ]"), re.VERBOSE | re.IGNORECASE)


_CUES = {
    "overruled": _cue(
        r"""CASE IS over-?ruled (?! _by_(?!us\b|this_(?:judgment|decision)) | _in_ (?:the_\w+_(?:in|of)_)? [@#] )
          | WE over-?rule_ OBJECT
          | CASE WE over-?rule_(?:it|them|the_same)
          | ^[^@#]* @ [^@#]{0,300} \b(?: (?P<that>that_(?:case|decision)) | it )_ IS over-?ruled"""
    ),
    "reversed": _cue(
        r"""\b (?:judgment|decision|decree|order) \b [^;@#]{0,70} (?<!\bon_)(?<!\bwith_) @ [^@#;]{0,40}?
                IS (?:reversed|set_aside)
          | WE (?:reverse|set_aside)_ OBJECT"""
    ),
    "doubted": _cue(
        r"""CASE (?: IS (?:disapproved|doubtful|open_to_doubt|no_longer_good_law) | should_(?:now_)?be_over-?ruled
                   | \b(?:was|were|is)_(?:wrongly|not_correctly)_decided | \b(?:doubted|disapproved)\W*$
                   | (?:cannot|can_no_longer)_be_(?:followed|supported) | cannot_survive | IS over-?ruled_by
                   | (?: can_no_longer_be_\w+ed_(?:as_)? | is_no_longer_ ) (?:an?_)? (?:controlling|authorit|binding)
                   | \b(?:was|were|been)_ ADVERBS over-?ruled )
          | \b (?: (?:doubt|question)_(?:whether_|the_(?:correctness|soundness)_of_)? | disapprove_(?:of_)?
                 | (?:decline|unable)_to_(?:follow|agree_with)_ ) OBJECT"""
    ),
    "distinguished": _cue(
        r"""CASE \b (?: (?:is|are)_(?:\w+ly_)?(?:distinguishable|distinguished|different|inapplicable|inapposite)
                      | (?:is|are)_not_(?:in_point|applicable|controlling|to_the_contrary) | distinguished\W*$
                      | (?:has|have)_no_(?:application|bearing) | do(?:es)?_not_(?:apply|assist|help|govern|control) )
          | \b (?: distinguish(?:ed|es|able)?_(?:from_)? | unlike_ | differs?_from_ ) OBJECT"""
    ),
    "followed": _cue(
        r"""(?: WE (?:follow|apply|adopt|reaffirm|adhere_to|agree_with) | \bfollowing | \bapplying
              | on_the_authority_of | \b(?<!not_)(?:governed|controlled|ruled|covered|settled|bound)_by )_ OBJECT
          | CASE \b (?: (?:is|are)_(?:controlling|decisive|conclusive|directly_in_point) | (?:controls|governs)\b
                      | (?<!not_)(?:followed|applied|relied_on)\W*$ )"""
    ),
}
_ONLY_SUPPOSED = _cue(
    r"""\b (?: (?<!doubt_)whether | unless | until | urge[sd]? | contend\w* | argue[sd]? | ask\w* | said_that
             | till | whenever | (?:so|as)_long_as | submi(?:ts?|tted) | not_(?:be_)?(?:to_)?(?:say|think|hold) ) \b
      | \b (?:if|when|once|where)_ (?:[\w@#]+_){1,4} (?:is|are|be|were)_(?:to_be_)?over | \?"""
)
_ANOTHER_COURT = _cue(
    r"""\b (?: court_below | (?:state|appellate|district|trial|high|lower|circuit)_court | court_of_appeals?
           | tribunal ) \b (?! .* \b(?:we|I|our|this_court)\b )"""
)
_NOT_A_CASE = _cue(
    r"""\b (?:objection|demurrer|motion|plea|exception|contention|assignment|argument|submission|claim|point|petition)s?
        \b [^;]*_over-?ruled"""
)
_CONTRASTED = _cue(
    r"""\b (?: with|by|under|see|since|following|(?:contrary|opposed|repugnant)_to|(?:light|view|authority)_of
             | reasons?_(?:\w+_)?in )_ (?:[a-z]+_){0,4} (?: [@#][,;]?_(?:and_)? )* @"""
)
_POINTS_BACK = _cue(
    r"""\b (?: (?:that|this|the_said)_(?:case|decision|ruling) | (?P<many>(?:those|these)_(?:cases|decisions))
             | ^it (?! _(?:is|was)_(?:[\w-]+_){1,3}(?:that|to)_(?!(?:th\w+_)?extent) ) ) \b  # not "It is settled that"
    """
)
_IN_PART = _cue(
    r"\b (?: in_part | partly | to_(?:the|that|this)_extent | so_?far_as | insofar | so_much_of | on_this_point ) \b"
)
_OVERRULES = _cue(r"IS over-?ruled | WE over-?rule_")
_REVERSES = _cue(r"IS (?:reversed|set_aside) | WE (?:reverse|set_aside)_")
_JOINS_LIST = re.compile(r"[,;]? (?:and )?")
_LIST_ENDS = 4  # of a long list of cases, so many at each end are kept apart, and one mark stands for all between
_LONGEST_READ = 1500  # characters of a masked sentence
GRAVE_WORDS = ("overrule", "overruled", "reverse", "reversed", "aside")
_SPEAKS_FOR_COURT = (Part.MAJORITY, Part.UNKNOWN)


@dataclass(frozen=True)
class Treatment:
    """`start` and `end` are those of the sentence."""

    reference: Reference
    kind: str
    in_part: bool
    part: Part
    start: int
    end: int


def could_be_grave(sentence: str, names_a_case: bool) -> bool:
    """A quick test that spares reading most cases for `overruled` and `reversed`."""
    if not names_a_case and "over" not in sentence.lower():
        return False
    sentence = _without_asides(sentence)
    if _OVERRULES.search(sentence):
        return not _NOT_A_CASE.search(sentence)
    return names_a_case and bool(_REVERSES.search(sentence))


def find_treatments(
    tokens: Tokens, parts: Ints, scope: Scope | None = None, wanted: Callable[[Reference], bool] = lambda _: True
) -> Iterator[Treatment]:
    """For one text, what each sentence does with each `wanted` case that it mentions or points back to."""
    text, references = tokens.text, find_references(tokens, scope)
    offsets = [*tokens.starts[tokens.sentence_bounds[:-1]].tolist(), len(text)]
    by_sentence = {
        number: list(group)
        for number, group in groupby(references, lambda each: max(bisect_right(offsets, each.start + 1) - 1, 0))
    }
    naming = [number for number, own in by_sentence.items() if any(map(wanted, own))]
    for number in sorted({*naming, *(number + 1 for number in naming if number + 2 < len(offsets))}):
        own, start, end = by_sentence.get(number, []), offsets[number], offsets[number + 1]
        part = Part(int(parts[number]))
        masked_sentence = _MaskedSentence(text, start, end, own)
        for reference in filter(wanted, {each.identity: each for each in reversed(own)}.values()):
            yield _treatment(masked_sentence.about(reference), reference, part, start, max(end, own[-1].end))
        sentence, earlier = (
            " ".join(text[start:end].split()),
            {each.identity: each for each in by_sentence.get(number - 1, [])},
        )
        if not own and (pronoun := _POINTS_BACK.search(sentence)) and (len(earlier) == 1 or pronoun["many"]):
            masked = _within_limit(f"{sentence[: pronoun.start()]}@{sentence[pronoun.end() :]}")
            for reference in filter(wanted, earlier.values()):
                if (treatment := _treatment(masked, reference, part, offsets[number - 1], end)).kind not in (
                    "cited",
                    "reversed",
                ):
                    yield treatment


class _MaskedSentence:
    """A sentence with a mark for each case. It is kept short, or a list of n cases would cost n readings of n words."""

    def __init__(self, text: str, start: int, end: int, references: list[Reference]) -> None:
        edges = [start, *(edge for each in references for edge in (each.start, each.end)), end]
        pieces = (re.sub("[@#]", " ", text[low:high]) for low, high in zip(edges[::2], edges[1::2], strict=True))
        gaps = _without_asides("#".join(pieces)).split("#")
        is_joint = [bool(_JOINS_LIST.fullmatch(gap)) for gap in gaps]

        self._masked, self._marks = gaps[0], defaultdict[str, set[int]](set)
        for place, reference in enumerate(references):
            is_deep_in_list = _LIST_ENDS < place < len(references) - _LIST_ENDS and all(
                is_joint[place - _LIST_ENDS : place + _LIST_ENDS + 1]
            )
            if not is_deep_in_list:
                mark = len(self._masked)
                self._masked += f"#{gaps[place + 1]}"
            if mark < _LONGEST_READ:
                self._marks[reference.identity].add(mark)
        self._masked = _within_limit(self._masked)

    def about(self, reference: Reference) -> str:
        masked = self._masked
        for mark in self._marks[reference.identity]:
            masked = f"{masked[:mark]}@{masked[mark + 1 :]}"
        return masked


def _within_limit(masked: str) -> str:
    """Its end is kept too, for a question mark or an "in part"."""
    return masked[:_LONGEST_READ] + masked[_LONGEST_READ:][-_LONGEST_READ:]


def _without_asides(sentence: str) -> str:
    """On one line, without star pages, footnote marks and short brackets."""
    return " ".join(re.sub(r"\*\d+|\[\d+\]|\([^()@#]{0,30}\)", "", sentence).split()).replace(" ,", ",")


def _treatment(masked: str, reference: Reference, part: Part, start: int, end: int) -> Treatment:
    kind, match = "cited", None
    for name, cue in _CUES.items():
        if (match := cue.search(masked[:_LONGEST_READ])) and not _ONLY_SUPPOSED.search(
            masked[: match.end()] + masked[-1:]
        ):
            kind = name
            break
    if kind in ("followed", "distinguished") and match and match[0][0] != "@":
        kind = "cited" if (court := _ANOTHER_COURT.search(masked)) and court.start() < match.start() else kind
    if kind == "overruled" and match:
        is_the_yardstick = _CONTRASTED.search(masked) and not match["that"]
        kind = "cited" if is_the_yardstick or _NOT_A_CASE.search(masked) or masked.count('"') % 2 else kind
    if kind == "reversed" and not reference.is_full:
        kind = "cited"
    if kind in ("overruled", "reversed") and part not in _SPEAKS_FOR_COURT:
        kind = "doubted"
    return Treatment(
        reference, kind, kind in ("overruled", "reversed") and bool(_IN_PART.search(masked)), part, start, end
    )
