"""One jurisdiction's data file, read and checked. `docs/jurisdictions.md` describes each key."""

import re
import tomllib
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from string import Formatter
from typing import Any, Literal, get_args, get_origin

from noteup.analyzers.errors import NoteupError


@dataclass(frozen=True)
class CourtEntry:
    name: str
    level: int  # 1 for the highest
    region: str = ""  # empty if it stands above all regions, or if the region in a court's own name decides
    written: list[str] = field(default_factory=list)
    anywhere: bool = False  # no other country has a court of this name
    neutral: list[str] = field(default_factory=list)
    reports: list[str] = field(default_factory=list)  # the series that hold only its cases


@dataclass(frozen=True)
class Pattern:
    cue: str
    pattern: str
    key: str


@dataclass(frozen=True)
class Examples:
    citations: dict[str, list[str]] = field(default_factory=dict)
    provisions: dict[str, list[str]] = field(default_factory=dict)
    courts: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Jurisdiction:
    name: str
    other_names: list[str] = field(default_factory=list)
    adjective: str = ""
    date_order: Literal["", "day first", "month first"] = ""
    cite: str = ""
    judge_titles: list[str] = field(default_factory=list)
    parties: dict[str, list[str]] = field(default_factory=dict)
    regions: dict[str, list[str]] = field(default_factory=dict)
    circuits: dict[str, list[str]] = field(default_factory=dict)
    courts: list[CourtEntry] = field(default_factory=list)
    neutral_form: str = "[{year}] {name} {page}"
    reports: dict[str, list[str]] = field(default_factory=dict)
    reports_by_court: dict[str, list[str]] = field(default_factory=dict)
    continued_as: dict[str, dict[str, int]] = field(default_factory=dict)
    volumes_a_year: int = 0
    other_citations: list[Pattern] = field(default_factory=list)
    not_cases: list[str] = field(default_factory=list)
    enactments: dict[str, list[str]] = field(default_factory=dict)
    codes: list[Pattern] = field(default_factory=list)
    needs_year: list[str] = field(default_factory=list)
    needs_no_year: list[str] = field(default_factory=list)
    orders_belong_to: str = ""
    constitution_has_sections: bool = False
    examples: Examples = field(default_factory=Examples)

    def extended_by(self, other: "Jurisdiction") -> "Jurisdiction":
        """The other's entries come first, and its single values replace ours."""
        values: dict[str, Any] = {}
        for each in fields(self):
            ours, theirs = getattr(self, each.name), getattr(other, each.name)
            if isinstance(ours, dict):
                merged = {
                    key: value + ours.get(key, []) if isinstance(value, list) else value
                    for key, value in theirs.items()
                }
                values[each.name] = ours | merged
            elif isinstance(ours, list):
                values[each.name] = theirs + ours
            else:
                values[each.name] = ours if theirs == each.default else theirs
        return Jurisdiction(**values)


class _Fault(Exception):
    """What is wrong, and some text of the line that it is on."""


_KINDS = {str: "text in quotation marks", int: "a whole number", bool: "true or false", list: "a list", dict: "a table"}


def read_jurisdiction(text: str, path: object) -> Jurisdiction:
    try:
        jurisdiction: Jurisdiction = _as(Jurisdiction, tomllib.loads(text), "")
        _check_forms(jurisdiction)
    except tomllib.TOMLDecodeError as error:
        raise NoteupError(f"{path} is not valid TOML: {error}.") from error
    except _Fault as fault:
        problem, *clues = fault.args
        lines = (
            number
            for clue in clues
            for number, line in enumerate(text.splitlines(), 1)
            if clue in line.partition("#")[0]
        )
        raise NoteupError(f"{path}, line {next(lines, 1)}: {problem}.") from None
    return jurisdiction


def _as(kind: Any, value: Any, key: str) -> Any:
    """The value as its type annotation describes it."""
    origin = dict if is_dataclass(kind) else get_origin(kind) or kind
    if origin is Literal:
        if value not in get_args(kind):
            raise _Fault(f"{key} must be {' or '.join(repr(each) for each in get_args(kind) if each)}", key)
        return value
    if type(value) is not origin:
        raise _Fault(f"{key} must be {_KINDS[origin]}", f'{key} = "{value}"', f"{key} = {value}", key)
    if origin is list:
        return [_as(get_args(kind)[0], each, key) for each in value]
    if isinstance(kind, type) and is_dataclass(kind):
        return _as_record(kind, value, key)
    if origin is dict:
        for name in value.keys() & {each.name for each in fields(Jurisdiction)}:
            raise _Fault(f"{name} belongs above the first line in square brackets", f"{name} =", name)
        return {name: _as(get_args(kind)[1], each, name) for name, each in value.items()}
    return value


def _as_record(kind: type, table: dict[str, Any], key: str) -> Any:
    known = {each.name: each for each in fields(kind)}
    for name in table.keys() - known.keys():
        raise _Fault(f"there is no key {name!r}; the keys here are {', '.join(known)}", name)
    for name, each in known.items():
        if name not in table and each.default is MISSING and each.default_factory is MISSING:
            raise _Fault(f"{name} is missing", *(f'"{value}"' for value in table.values() if key), key)
    return kind(**{name: _as(known[name].type, value, name) for name, value in table.items()})


def _check_forms(jurisdiction: Jurisdiction) -> None:
    for form in [jurisdiction.neutral_form, *jurisdiction.reports]:
        _check_places(form, {"year", "volume", "name", "page"})
        if "{name}" not in form or not form.endswith(" {page}"):
            raise _Fault("the form of a citation must have {name}, and end with {page}", form)
    _check_places(jurisdiction.cite, {"name", "citation", "court", "year"})
    if jurisdiction.cite and not jurisdiction.cite.startswith("{name}"):
        raise _Fault("cite must begin with {name}", jurisdiction.cite)
    for each in [*jurisdiction.other_citations, *jurisdiction.codes]:
        try:
            _check_places(each.key, set(re.compile(each.pattern).groupindex))
        except re.error as error:
            raise _Fault(f"this is no regular expression ({error})", each.pattern) from None


def _check_places(form: str, allowed: set[str]) -> None:
    try:
        places = {(name, spec) for _, name, spec, _ in Formatter().parse(form) if name is not None}
    except ValueError:
        raise _Fault("a brace is not closed", form) from None
    if not places <= {(name, "") for name in allowed}:
        raise _Fault(f"only {', '.join(f'{{{name}}}' for name in sorted(allowed))} can stand in braces here", form)
