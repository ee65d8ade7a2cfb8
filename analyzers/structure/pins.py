"""Where a pin citation would point: the judgment's own paragraph numbers, and star pages."""

import re

from noteup.analyzers.arrays.ranges import Ints

STAR_PAGE = re.compile(r"\*(?<![\d*]\*)(\d{1,5})\b")
_NUMBER = re.compile(r"(\d{1,4})(?:\\?\.(?!\d)|[\]}])|(?<=¶)(\d{1,4})|(?<=¶ )(\d{1,4})")
_MOST_UNNUMBERED = 12  # quotations and lists within one numbered paragraph


def star_page(text: str, offset: int) -> int | None:
    """The page of the report on which this offset falls."""
    pages = STAR_PAGE.findall(text, 0, offset)
    return int(pages[-1]) if pages else None


def paragraph_numbers(text: str, offsets: Ints, parts: Ints) -> list[int | None]:
    """The number that the text itself gives each paragraph, from the offset and the part of each.

    Only numbers in sequence count: the others belong to quotations and lists.
    """
    number, place, numbered_part, numbers = 0, -1, None, []
    for index, (offset, part) in enumerate(zip(offsets.tolist(), parts.tolist(), strict=True)):
        if match := _NUMBER.match(text, offset):
            found = int(match[match.lastindex or 0])
            if number < found <= number + 2 or (found == 1 and part != numbered_part):
                number, place, numbered_part = found, index, part
        numbers.append(number if number and part == numbered_part and index - place <= _MOST_UNNUMBERED else None)
    return numbers
