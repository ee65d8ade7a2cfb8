"""Rich Text Format."""

import re

from striprtf.striprtf import rtf_to_text

from noteup.analyzers.errors import UnreadableError
from noteup.analyzers.text.decoding import decode, tidy
from noteup.indexer.case import Case


def read(data: bytes) -> Case:
    markup = decode(data).rstrip("\0 \r\n")
    if not markup.lstrip().startswith("{\\rtf") or not markup.endswith("}"):
        raise UnreadableError("it is cut short, or is not RTF; save or download it again")
    # striprtf would drop footnotes, where a brief's citations live, and end table cells with a bar.
    markup = re.sub(r"\{(?:\\\*)?\\footnote\b", r"{ ", markup)
    markup = re.sub(r"\\cell\b", r"\\par", markup)
    text = rtf_to_text(markup, errors="replace")  # type: ignore[no-untyped-call]
    return Case(text=tidy(re.sub(r"\n\s*", "\n\n", text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))))
