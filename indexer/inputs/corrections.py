"""`corrections.csv`: what the user states of a case's caption, which outranks both its file and the rules."""

import csv
from dataclasses import dataclass, replace
from pathlib import Path

from noteup.analyzers.errors import NoteupError, UnreadableError
from noteup.analyzers.jurisdictions.law import Law, Scope
from noteup.analyzers.jurisdictions.series import series_of
from noteup.analyzers.text.decoding import decode, tidy
from noteup.indexer.captions import citations_in, parse_date
from noteup.indexer.case import Case
from noteup.indexer.readers.columns import ID_KEYS, NAMES, plain_key

_COLUMNS = {
    **{spelling: name for name, spellings in NAMES.items() for spelling in spellings},
    **dict.fromkeys([*ID_KEYS, "case"], "id"),
    **dict.fromkeys(["parallel", "parallel_citation", "parallel_citations"], "citations"),
    "jurisdiction": "jurisdiction",
}
_NOTES = ("note", "notes", "comment", "comments", "remarks", "")
_MOST_TITLE_ROWS = 20


@dataclass(frozen=True)
class Correction:
    """An empty value corrects nothing. Citations are added, and one after a minus sign is struck out."""

    title: str = ""
    court: str = ""
    date: str = ""
    citations: str = ""
    judges: str = ""
    docket: str = ""
    jurisdiction: str = ""

    def _citations(self, struck: bool) -> str:
        listed = (each.strip(" '") for each in self.citations.split(";"))  # a spreadsheet guards a minus with '
        return "; ".join(each for each in listed if each.startswith(("-", "–", "—", "−")) == struck)

    def before_rules(self, case: Case) -> Case:
        return replace(
            case,
            title=self.title or case.title,
            court=self.court or case.court,
            date=parse_date(self.date) or case.date,
            citations=(self._citations(struck=False), *case.citations),
            judges=(self.judges,) if self.judges else case.judges,
            docket=self.docket or case.docket,
            jurisdiction=self.jurisdiction,
        )

    def wrong_citations(self, found: tuple[str, ...], scope: Scope) -> set[str]:
        """Those that are struck out, and any other in a series for which one is given."""
        added = citations_in(self._citations(struck=False), scope)
        displaced = {key for key in found if key not in added and series_of(key) in map(series_of, added)}
        return displaced.union(citations_in(self._citations(struck=True), scope))


def read_corrections(data: bytes, path: Path, law: Law) -> dict[str, Correction]:
    """By id. Any bad line is named, and then nothing is changed."""
    try:
        lines = tidy(decode(data)).splitlines(keepends=True) if data.strip() else []
    except UnreadableError as error:
        raise NoteupError(f"Cannot read {path}: {error}.") from error
    if not lines:
        return {}
    skipped, delimiter, header = _header(lines, path)
    rows, corrections = (
        csv.reader(lines[skipped:], delimiter=delimiter, skipinitialspace=True),
        dict[str, dict[str, str]](),
    )
    for row in rows:
        cells = [" ".join(cell.split()) for cell in row]
        values: dict[str, str] = {}
        for name, cell in zip(header, cells, strict=False):
            _add(values, name, cell)
        if not values or [_COLUMNS.get(plain_key(cell), "") for cell in cells] == header:
            continue
        breaks, last_line = "".join(row).count("\n"), skipped + rows.line_num
        if breaks and "".join(lines[last_line - breaks - 1 : last_line]).count('"') % 2:
            raise NoteupError(f"{path}, line {last_line - breaks}: a quotation mark is not closed.")
        if problem := _problem(values, any(cells[len(header) :]), corrections.get(values.get("id", ""), {}), law):
            raise NoteupError(f"{path}, line {last_line}: {problem}.")
        earlier = corrections.setdefault(values.pop("id"), {})
        for name, cell in values.items():
            _add(earlier, name, cell)
    return {case_id: Correction(**values) for case_id, values in corrections.items()}


def _add(values: dict[str, str], name: str, cell: str) -> None:
    if name and cell:
        values[name] = f"{values[name]}; {cell}" if name == "citations" and name in values else cell


def _header(lines: list[str], path: Path) -> tuple[int, str, list[str]]:
    """Its line, the delimiter, and what each column is."""
    for number, line in enumerate(lines[:_MOST_TITLE_ROWS], 1):
        delimiter = max(",;\t|", key=line.count)
        names = list(map(plain_key, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])))
        if "id" in map(_COLUMNS.get, names):
            if unknown := [name for name in names if name not in _COLUMNS and name not in _NOTES]:
                known = ", ".join([*dict.fromkeys(_COLUMNS.values()), "note"])
                raise NoteupError(f"{path}, line {number}: there is no column {unknown[0]!r}; the columns are {known}.")
            return number, delimiter, [_COLUMNS.get(name, "") for name in names]
    raise NoteupError(f"{path} needs a header with an id column, as in: id,title,court,date,citations")


def _problem(values: dict[str, str], has_extra_cells: bool, earlier: dict[str, str], law: Law) -> str:
    if has_extra_cells:
        return "it has more cells than the header; put quotation marks around a value that has a comma"
    if "id" not in values:
        return "it has no id"
    if "date" in values and not parse_date(values["date"]):
        return f"{values['date']!r} is not one clear day; write it as 1998-03-14"
    for each in values.get("citations", "").split(";"):
        if each.strip() and not citations_in(each, law.scope()):
            return f"{each.strip()!r} is not a citation; if its series is your own, list it in jurisdiction.toml"
    clashes = (name for name, value in values.items() if name != "citations" and earlier.get(name, value) != value)
    return next((f"an earlier line gives this case another {name}" for name in clashes), "")
