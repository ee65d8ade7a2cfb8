"""Cases with their gold catchphrases: two folders whose files pair by stem."""

import csv
import re
from dataclasses import dataclass, field
from pathlib import Path

from noteup.analyzers.errors import NoteupError, UnreadableError
from noteup.analyzers.text.decoding import decode, tidy
from noteup.indexer.readers import read_file

from .walk import files_in


@dataclass
class Gold:
    """`skipped` gives the reason by file. `missing` counts the phrases that do not occur in their case."""

    texts: list[str] = field(default_factory=list, repr=False)
    phrases: list[list[str]] = field(default_factory=list, repr=False)
    skipped: dict[str, str] = field(default_factory=dict)
    missing: int = 0


def read_gold(cases: Path, gold: Path) -> Gold:
    case_files, gold_files, found = _by_stem(cases), _by_stem(gold), Gold()
    for stem in sorted(case_files.keys() | gold_files.keys()):
        if stem not in gold_files:
            found.skipped[str(case_files[stem])] = f"{gold} has no file with its stem"
        elif stem not in case_files:
            found.skipped[str(gold_files[stem])] = f"{cases} has no file with its stem"
        elif not (text := read_file(case_files[stem]).text):
            found.skipped[str(case_files[stem])] = "it is empty"
        elif not (phrases := _read_phrases(gold_files[stem])):
            found.skipped[str(gold_files[stem])] = "it is empty"
        else:
            found.texts.append(text)
            found.phrases.append(phrases)
    if not found.texts:
        reasons = [f"  {path}: {reason}" for path, reason in found.skipped.items()][:10]
        raise NoteupError("\n".join([f"No file in {cases} pairs by stem with phrases in {gold}.", *reasons]))
    return found


def split_phrases(text: str) -> list[str]:
    """Apart by lines, semicolons, tabs or commas. The comma of "Limitation Act, 1963" parts nothing."""
    delimiter = next((mark for mark in ";\t" if mark in text), ",")
    text = re.sub(r",(?= ?(?:1[6-9]|20)\d\d\b)", "\ue000", text)
    rows = csv.reader(text.splitlines(), delimiter=delimiter, skipinitialspace=True)
    phrases = (" ".join(cell.replace("\ue000", ",").split()).strip("-•*.“” ") for row in rows for cell in row)
    return list(dict.fromkeys(phrase for phrase in phrases if re.search(r"\w", phrase)))


def _read_phrases(path: Path) -> list[str]:
    try:
        return split_phrases(tidy(decode(path.read_bytes())))
    except (UnreadableError, csv.Error) as error:
        raise UnreadableError(f"Cannot read {path}: {error}.") from error


def _by_stem(folder: Path) -> dict[str, Path]:
    if not folder.is_dir():
        raise NoteupError(f"There is no folder {folder}.")
    files: dict[str, Path] = {}
    for path in files_in(folder):
        if (other := files.setdefault(path.stem, path)) != path:
            raise NoteupError(f"{other} and {path} have the same stem, so they cannot be paired; rename one.")
    return files
