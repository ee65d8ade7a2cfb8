"""A table of authorities to download."""

import io
from collections.abc import Sequence

import docx

from noteup.app.output.formats import printable, write_csv
from noteup.app.output.rows import caption_row
from noteup.search import Profile

_KEYS = ["title", "cite", "citations", "court", "date", "flag", "flag_evidence"]


def as_csv(cases: Sequence[Profile]) -> bytes:
    table = io.StringIO()
    write_csv(map(caption_row, cases), _KEYS, table)
    return table.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def as_docx(cases: Sequence[Profile]) -> bytes:
    document, buffer = docx.Document(), io.BytesIO()
    document.core_properties.author = document.core_properties.comments = ""
    document.add_heading("Table of Authorities", 1)
    for case in cases:
        paragraph = document.add_paragraph()
        cite = case.cite or case.name
        paragraph.add_run(printable(case.short_title)).italic = True
        paragraph.add_run(printable(cite.removeprefix(case.short_title)))
        if case.flag:
            paragraph.add_run(
                printable(f", {case.flag} by {case.history[0].case.cite or case.history[0].case.name}")
            ).bold = True
    document.save(buffer)
    return buffer.getvalue()
