"""Bytes to tidy text, for every file that users hand over."""

import re

from noteup.analyzers.errors import UnreadableError

# Text once misread as Latin-1 holds control codes where Windows had dashes and quotes.
_REPAIRS = {chr(code): bytes([code]).decode("windows-1252", "ignore") for code in range(0x80, 0xA0)}
_REPAIRS |= dict.fromkeys("\x0b\x0c\u2028\u2029", "\n") | {"\ufeff": ""}
_CONTROLS = bytes([*range(9), 11, 12, *range(14, 32), 127])
_MOST_NULS = 0.002  # of a text's characters; converters leave a few, and compressed data has twice this share
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff]")


def decode(data: bytes) -> str:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or text.rstrip("\0").count("\0") > _MOST_NULS * len(text):
        raise UnreadableError("it holds binary data, not text; save it as UTF-8")
    return text


def tidy(text: str) -> str:
    """Text with plain newlines and without control codes."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii() or len(text.encode().translate(None, _CONTROLS)) < len(text):
        text = _UNPRINTABLE.sub(lambda match: _REPAIRS.get(match[0], " "), _COLOUR_CODE.sub("", text))
    return text.strip()
