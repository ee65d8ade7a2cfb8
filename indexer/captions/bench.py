"""The judges: the bench if the head lists it, and the author of the leading opinion."""

import re
from itertools import chain, islice

_NAME = r"(?:[A-Z][\w'’-]*+\.?+[ ]?+){1,5}?"
_TITLES = re.compile(
    r"""(?i: \b(?: the | rt | hon(?:'ble|ou?rable)? | his | her | honou?r | mrs? | ms | dr | sir | dame | lord | lady
                 | baroness | (?:chief\ )?justices? | deputy | chamber | president
                 | (?:(?:senior|chief|circuit|district|upper\ tribunal|presiding)\ )*judges? )\b \.? )
       | (?<![\w.]) (?:[CPL]\.?\ ?)? JJ?A?\b\.?\s*$ | \b[KQ]C\b | \(C?J\)""",
    re.VERBOSE,
)
_LISTS_BENCH = re.compile(r"(?i)(?:before|b e f o r e|bench|coram|(?:tribunal|judges?|author)(?=:))\b\s*:?\s*(.*)")
_IS_JUDGE = re.compile(
    r"""(?i: (?:the\ )? (?:hon\S*\ )? (?:(?:mrs?|ms|lord|lady|chief)\.?\ ?)? justice | lord | lady | sir | dame
           | (?:h(?:is|er)\ honour\ |upper\ tribunal\ )? judge ) \ \w.*
      | .* (?: \ (?:[CPL]\.?)?JA?\.? | Judges?[,.]? | President )""",
    re.VERBOSE,
)
_AUTHOR = re.compile(
    rf"""(?P<syllabus>{_NAME}),\ (?:C\.\ ?)?J\.,\ (?:delivered|announced)
       | (?i:justice)\ (?P<american>{_NAME}),?\ ?(?:delivered|announced)\ the
       | (?i:(?:judge?ment|order)\ (?:of\ the,?\ court\ )?was\ delivered\ by) \s*:?\s* (?i:hon'ble\ )?
             (?P<indian>{_NAME}) ,?\s* (?: \(?(?:C\.?\ ?)?J(?:I|J)?\b | \n )
       | ^(?P<signed>{_NAME}) ,?\ ? (?: (?<![A-Za-z.]) (?:C\.?\ ?)? J\b\.? (?=[ ]*[-:—\n])
                                      | (?:(?:Chief|Circuit|District|Senior)\ )* (?:Judge|Justice)[.:] )""",
    re.VERBOSE | re.MULTILINE,
)


def find_judges(head: list[str], text: str) -> tuple[str, ...]:
    for place, line in enumerate(head):
        if match := _LISTS_BENCH.match(line):
            listed = [match[1]]
            for following in head[place + 1 : place + 16]:
                if not (_IS_JUDGE.fullmatch(following) or following.lower() == "and" or following.endswith(",")):
                    break
                listed.append(following)
            if names := judges_in("; ".join(listed)):
                return names
    cues = islice(re.finditer("delivered ", text[:100_000]), 4)
    for start, end in chain(((max(cue.start() - 80, 0), cue.end() + 110) for cue in cues), [(0, 1500)]):
        if author := _AUTHOR.search(text, start, end):
            return judges_in(author[author.lastindex or 0])
    return judges_in("; ".join(line for line in head if re.fullmatch(r"(?:.*\) )?Judge [\w. ]+|.*, (?:P\.)?J\.", line)))


def judges_in(listed: str) -> tuple[str, ...]:
    """The names in a list of judges, without their titles."""
    pieces = re.split(r"[;)]|\b(?:and|AND)\b|&|,(?! (?:[A-Z]\. ?){2,3}(?:$|[,;]))|, (?=P\.J)", listed)
    names = (" ".join(_TITLES.sub(" ", piece).split()).strip(" ,.*:") for piece in pieces)
    return tuple(
        dict.fromkeys(
            name
            for name in names
            if re.fullmatch(r"(?:[^\W\d][\w'’.,-]* ?){1,5}", name) and name[0].isupper() and len(name) > 2
        )
    )
