"""A text as one byte per character, so that array offsets are string offsets."""

import string
import unicodedata
from functools import cache

import numpy as np

from noteup.analyzers.arrays.ranges import Flags

# Stand-ins for what ASCII lacks. A word that holds one is spelled from the original text.
OTHER_LOWER, OTHER_UPPER, INVISIBLE = 0x80, 0x81, 0x82
PADDING = 16  # zero bytes after the text, so that looking ahead (or one back) needs no bounds check

_LOOKALIKES = {
    **dict.fromkeys("‘’ʼ′", ord("'")),
    **dict.fromkeys("“”„", ord('"')),
    **dict.fromkeys("‐‑‒–−", ord("-")),
    **dict.fromkeys("\x85\u2028\u2029", ord("\n")),
    **dict.fromkeys("\xad\u200b\u200c\u200d\u2060\ufeff", INVISIBLE),
    "…": ord("."),
    "§": ord("§"),
    "¶": ord("¶"),
}


def among(characters: str) -> Flags:
    """A table over the 256 bytes that is true for these characters."""
    table = np.zeros(256, bool)
    table[list(characters.encode("latin-1"))] = True
    return table


IS_DIGIT = among(string.digits)
IS_UPPER = among(string.ascii_uppercase + chr(OTHER_UPPER))
IS_LOWER = among(string.ascii_lowercase + chr(OTHER_LOWER))
IS_LETTER = IS_UPPER | IS_LOWER
IS_SPACE = among(string.whitespace)


def narrow(text: str) -> bytes:
    """The text with each character beyond ASCII replaced by a byte that behaves like it, then padded."""
    if text.isascii():
        return text.encode() + bytes(PADDING)
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    wide = np.flatnonzero(codes > 127)
    wide_codes, which = np.unique(codes[wide], return_inverse=True)
    chars = codes.astype(np.uint8)
    chars[wide] = np.array([_stand_in(chr(code)) for code in wide_codes.tolist()], np.uint8)[which]
    return chars.tobytes() + bytes(PADDING)


@cache
def _stand_in(char: str) -> int:
    if char in _LOOKALIKES:
        return _LOOKALIKES[char]
    category = unicodedata.category(char)
    if category == "Nd":
        return ord(str(unicodedata.digit(char)))
    if category[0] in "LM":
        return OTHER_UPPER if char.isupper() else OTHER_LOWER
    return ord(" " if char.isspace() else "~")
