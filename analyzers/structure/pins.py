"""Where a pin citation would point: the judgment's own paragraph numbers, and star pages."""

import re

from noteup.analyzers.arrays.ranges import Ints

STAR_PAGE = re.compile(r"\*(?<![\d*]\*)(\d{1,5})\b")
_NUMBER = re.compile(
    r"""(?P<dotted>\d{1,4}) (?: \\?\.(?!\d) | [\]}] )           # 12.   [12]
      | (?: (?<=¶) | (?<=¶\ ) ) (?P<signed>\d{1,4})
      | (?P<spaced>\d{1,4}) (?: [\t\xa0] | \ \ )                # 12 and then a wide gap
      | (?P<bare>\d{1,3}) \ (?! \w+\ \d{4} ) [“"]?[A-Z][a-z\ ]  # 12 The; but no date""",
    re.VERBOSE,
)
_MOST_SKIPPED = {
    "spaced": 5,
    "bare": 1,
}  # by style: a quotation seldom has a wide gap, and any line may begin with a number
_MOST_UNNUMBERED = 12  # quotations and lists within one numbered paragraph


def star_page(text: str, offset: int) -> int | None:
    """The page of the report on which this offset falls."""
    pages = STAR_PAGE.findall(text, 0, offset)
    return int(pages[-1]) if pages else None


def paragraph_numbers(text: str, offsets: Ints, parts: Ints) -> list[int | None]:
    """The number that the text itself gives each paragraph, from the offset and the part of each.

    Only numbers in sequence and in one style count: the others belong to quotations and lists.
    """
    number, place, numbered_part, style, numbers = 0, -1, None, None, []
    for index, (offset, part) in enumerate(zip(offsets.tolist(), parts.tolist(), strict=True)):
        if match := _NUMBER.match(text, offset):
            found, own_style = int(match[match.lastindex or 0]), match.lastgroup
            follows = number < found <= number + _MOST_SKIPPED.get(own_style or "", 2) and style in (own_style, None)
            # A list in the headnote may have begun a count of its own.
            begins = found == 1 and (part != numbered_part or (own_style == "spaced" != style) or style == "bare")
            if follows or begins:
                number, place, numbered_part, style = found, index, part, own_style
        is_within = index - place <= _MOST_UNNUMBERED or style == "spaced"
        numbers.append(number if number and (part == numbered_part or style == "spaced") and is_within else None)
    return numbers
