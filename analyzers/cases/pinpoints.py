"""One reference to a case, and the pin that may follow it."""

import re
from dataclasses import dataclass

_LONGEST_CASE = 200  # pages
_PAGE = re.compile(
    r"""(?: ,?\s*at\s+ (?:pp?\.?\s?|pages?\s+)? | ,\s* ) (?:\*\d+\s+)?
        (?P<first>\d{1,5}) (?: \s?[-–]\s? (?P<last>\d{1,5}) )? (?: \b | (?=[A-H]\b) )
        (?! \s*[A-Z][A-Za-z]*\.?\s?[A-Z\d] )  # not the volume of a parallel citation""",
    re.VERBOSE,
)
_PARAGRAPHS = re.compile(
    r""",?\s* (?:at\s+)?
        (?: \[\d{1,3}\] (?: \s? (?:[-–,]|to|and) \s? \[\d{1,3}\] )*               # [2]-[4]
          | (?: ¶¶? | paras?\.? | paragraphs? ) \s? \[? \d{1,3}\b \]?               # at paras 2 and 3
            (?: (?: \s?[-–]\s? | ,\s | \s(?:to|and)\s ) \[? \d{1,3}\b (?!\ [A-Z][\w.]*\.) \]? )* )""",
    re.VERBOSE,
)
_SCREEN_PAGE = re.compile(r",?\s*at\s+\*+\d+(?:[-–]\*?\d+)?(?!\s*\d)")  # Westlaw's: at *2
# What may stand between a citation and its pin: a division or court, and a short name.
_BEFORE_PIN = re.compile(r"""(?: \s? \( (?: [A-Z][A-Za-z.\ ]{0,12} | \s?["“][^()]{1,60}["”] ) \) ){1,2}""", re.VERBOSE)


@dataclass(frozen=True)
class Reference:
    """`keys` are the case's parallel citations, if the text gives any. `name` is as in the full citation."""

    start: int
    end: int
    keys: tuple[str, ...] = ()
    name: str = ""
    name_key: str = ""
    year: int | None = None
    pages: tuple[int, int] | None = None  # the pins, as one range in the first citation's report
    paragraphs: tuple[int, int] | None = None
    is_full: bool = True

    @property
    def identity(self) -> str:
        return self.name_key if not self.keys or "___" in self.keys[0] else self.keys[0]

    @property
    def has_pin(self) -> bool:
        return bool(self.pages or self.paragraphs)


def read_pin(text: str, offset: int) -> tuple[int, tuple[int, int] | None, tuple[int, int] | None]:
    """Where it ends, its pages and its paragraphs."""
    between = _BEFORE_PIN.match(text, offset)
    start = between.end() if between else offset
    if pin := _PARAGRAPHS.match(text, start):
        numbers = list(map(int, re.findall(r"\d+", pin[0])))
        return pin.end(), None, (min(numbers), max(numbers))
    if pin := _SCREEN_PAGE.match(text, start):
        return pin.end(), None, None
    if not (pin := _PAGE.match(text, start)) or (between and "at" not in pin[0]):
        return offset, None, None
    first, last, end = int(pin["first"]), end_of_range(pin["first"], pin["last"]), pin.end()
    while (more := _PAGE.match(text, end)) and last < int(more["first"]) < last + _LONGEST_CASE:
        last, end = end_of_range(more["first"], more["last"]), more.end()
    return end, (first, last), None


def end_of_range(first: str, last: str | None) -> int:
    return int(first[: -len(last)] + last if last else first)  # 412-15
