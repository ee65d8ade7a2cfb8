"""The judges: the bench if the head lists it, and the author of the leading opinion."""

import datetime
import re
from collections.abc import Iterator
from itertools import islice, takewhile

from noteup.analyzers.jurisdictions.law import law_with

from .dates import parse_date

_NAME = r"(?:[A-Z][\w'’-]*+\.?+[ ]?+){1,5}?"
_ANYWHERE = [
    *law_with().jurisdictions[""].judge_titles,
    *(title for title in law_with().everywhere("judge_titles") if not title.isupper()),
]
_TITLES = re.compile(
    rf"""(?i: \b(?: {"|".join(map(re.escape, sorted(_ANYWHERE, key=len, reverse=True)))} )\b \.? )
       | (?<![\w.]) (?:[CPL]\.?\ ?)? J[JIj]?A?\b\.?\s*$ | \(C?J\)""",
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
       | (?i:justices?)\ (?P<american>{_NAME}) (?:,\ after\ [a-z ]+)? ,?\ ? (?:delivered|announced|prepared)\ t
       | ^[*\d (]* (?i: (?:(?:memorandum\ )?opinion(?:\ of\ the\ court)? | (?:(?:decree|order),?\ )?announced)
             \ by\ mr\.\ (?:chief\ )?justice ) \ (?P<credited>[A-Z][A-Za-z ]+) [.,]
       | (?i:judge?ment)\ was\ delivered\ by\ ?:[ ]* (?P<whole_line>[^\n\d:]{{3,90}} [ ,.]J[JI]?) \.?[ ]*\n
       | (?i:(?:judge?ment|order)\ (?:of\ the,?\ court\ )?was\ delivered\ by) \s*:?\s* (?:\d+\s+)? (?i:hon'ble\ )?
             (?P<indian>{_NAME}) ,?\s* (?: \(?(?:C\.?\ ?)?J(?:I|J)?\b | \n )
       | ^(?P<signed>{_NAME}) ,?\ ? (?: (?<![A-Za-z.]) (?:C\.?\ ?)? J\b\.? (?=[ ]*[-:—\n])
                                      | (?:(?:Chief|Circuit|District|Senior)\ )* (?:Judge|Justice)[.:] )""",
    re.VERBOSE | re.MULTILINE,
)
_OPENS_OPINION = re.compile(r"\n([A-Z][A-Z .'’-]{2,30}), (?:(?:Chief|Circuit|District|Senior) )*Judge[.:]")
_NAMES_JUDGE = re.compile(r"(?:.*\) )?Judge [\w. ]+|.*, (?:P\.)?J\.|.* [KQ]C, [\w ]*(?:President|Judge)")
_ROLL_LINE = re.compile(r"(?:[\d/]{10} |BENCH: )?([A-Z][A-Z .,()'-]+)")
_ENDS_NAME = re.compile(r";|\((?: ?C?J\.? ?\))?|(?<=\b[A-Z]\.) (?=[A-Z]{3,} [A-Z]{3,}(?:;| \())")
_WITH_INITIALS = re.compile(r"\b[A-Z]\. ?[A-Z]")
_DATE_LINE = re.compile(r"\n(\d\d?\w{0,2} [A-Z][a-z]+ \d{4}) *(?=\n|$)")


def find_judges(head: list[str], text: str, has_title: bool) -> tuple[str, ...]:
    if has_title:  # then unlabelled names may be those of parties
        is_labelled = any(line.startswith("BENCH:") or "(J)" in line for line in head)
        return (_roll(head) if is_labelled else ()) or _labelled_bench(head) or _author(head, text)
    return _roll(head) or _labelled_bench(head) or _bare_bench(head) or _author(head, text)


def _roll(head: list[str]) -> tuple[str, ...]:
    """Indian reports name the author and then the whole bench, surnames first: "RAO, K. RAO, K. SEN, AMAL DAS, B."."""
    rolls = "".join(f"{match[1]};" if match else "\n" for match in map(_ROLL_LINE.fullmatch, head[:24]))
    twice = re.search(r"(?m)(?:^|(?<=;))(?=[^;\n]*(?:,|\(C?J\)))([^;\n]{5,40}?)[ ;]\1(?=[ ;])(.*)", rolls)
    if not twice:
        return ()
    names = []
    for run in _ENDS_NAME.split(f"{twice[1]};{twice[2]}"):
        for name in re.findall(r"[^,]+,.*?(?= [A-Z]+,|$)|.+", run.strip()):
            surname, _, given = name.partition(",")
            names.append(" ".join(f"{given} {surname}".split()))
    return tuple(dict.fromkeys(name for name in names if len(name) > 3 and not re.match(r"(?:\w ){3}", name)))


def _labelled_bench(head: list[str]) -> tuple[str, ...]:
    """A later list replaces the first only if it is a fuller one of the same bench."""
    benches = []
    for place, line in enumerate(head):
        if match := _LISTS_BENCH.match(line):
            following = takewhile(_continues_bench, head[place + 1 : place + 16])
            if names := judges_in("; ".join([match[1], *following])):
                benches.append(names)
    surname = benches[0][0].split()[-1].lower() if benches else ""
    return max((names for names in benches if surname in " ".join(names).lower()), key=len, default=())


def _continues_bench(line: str) -> bool:
    if line.startswith(("JUDGMENT", "ORDER")):
        return False
    return bool(_IS_JUDGE.fullmatch(line)) or line.lower() == "and" or line.endswith(",")


def _bare_bench(head: list[str]) -> tuple[str, ...]:
    """Where no parties are named, an opening line of people's names and nothing else."""
    for line in head[:2]:
        names = judges_in(line)
        is_only_names = not re.search(r"[\d:()]|\b[a-z]{2}|(?i:\b(?:ltd|co|inc|ors|anr)\b)", line.replace(" and ", " "))
        if is_only_names and len(names) > 1 and 2 * len(list(filter(_WITH_INITIALS.search, names))) >= len(names):
            return names
    return ()


def _author(head: list[str], text: str) -> tuple[str, ...]:
    for start, end in _author_places(text[:100_000]):
        if author := _AUTHOR.search(text, start, end):
            return judges_in(author[author.lastindex or 0])
    named = judges_in("; ".join(filter(_NAMES_JUDGE.fullmatch, head)))
    return named or (judges_in(opening[1]) if (opening := _OPENS_OPINION.search(text, 0, 10_000)) else ())


def _author_places(text: str) -> Iterator[tuple[int, int]]:
    """The pattern is too slow for a whole text."""
    for word in ("delivered ", "JUSTICE "):
        for cue in islice(re.finditer(word, text), 4):
            yield max(cue.start() - 100, 0), cue.end() + 110
    yield 0, 1500


def find_signature(text: str) -> tuple[str, datetime.date | None]:
    """The judge and the date that close the reasons, though a notice or an annex may follow them."""
    for match in reversed(list(_DATE_LINE.finditer(text))):
        signer = text[max(match.start() - 100, 0) : match.start()].rstrip().rpartition("\n")[2]
        if len(signer) < 60 and _IS_JUDGE.fullmatch(signer):
            return signer, parse_date(match[1])
    return "", None


def judges_in(listed: str) -> tuple[str, ...]:
    """The names in a list of judges, without their titles."""
    pieces = re.split(r"[;)\]]|\b(?:and|AND)\b|&|,(?! (?:[A-Z]\. ?){2,3}(?:$|[,;]))|, (?=P\.J)", listed)
    names = (" ".join(_TITLES.sub(" ", piece).split()).strip(" ,.*:[]") for piece in pieces)
    return tuple(
        dict.fromkeys(
            name
            for name in names
            if re.fullmatch(r"(?:[^\W\d][\w'’.,-]* ?){1,5}", name) and name[0].isupper() and len(name) > 2
        )
    )


def without_titles(judges: tuple[str, ...], titles: list[str]) -> tuple[str, ...]:
    """Titles in capitals, such as JC, could be someone's initials, so go only in their own jurisdiction."""
    if not titles:
        return judges
    any_title = "|".join(map(re.escape, titles))
    return tuple(
        re.sub(rf"^(?:(?![A-Z]{{2}} )(?:{any_title})\.? )+(?=\w)|(?:,? (?:{any_title})\.?)+$", "", name)
        for name in judges
    )
