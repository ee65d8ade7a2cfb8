"""How each case writes the cases that it cites. Parallel citations and usual names are learned from this."""

from typing import NamedTuple

import numpy as np

from noteup.analyzers.arrays.ragged import Ragged, Strings
from noteup.analyzers.arrays.ranges import Ints, bounds_of, locate
from noteup.analyzers.batch import Batch
from noteup.analyzers.cases.citations import BLANK
from noteup.analyzers.cases.cited import NAME, are_of_other_cases
from noteup.analyzers.text.hashing import hash_words

MOST_KEYS = 3


class Written(NamedTuple):
    name: str
    year: int  # or zero
    keys: tuple[str, ...]


def written_columns(batch: Batch) -> dict[str, Ragged]:
    """For each case, a line for each reference; and for each line the hashes of its name and keys, to find it by."""
    references = batch.full_references
    starts = np.array([each.start for each in references], np.int64)
    by_case: list[dict[str, list[str]]] = [{} for _ in batch.texts]
    kept = are_of_other_cases(batch.tokens, batch.parts, starts).tolist()
    for each, case, is_kept in zip(references, locate(batch.tokens.text_offsets, starts).tolist(), kept, strict=True):
        keys = [key for key in each.keys if BLANK not in key][:MOST_KEYS]
        if is_kept and keys and (each.name_key or len(keys) > 1):
            padding = [keys[0]] * (MOST_KEYS - len(keys))
            by_case[case]["\t".join([each.name, str(each.year or 0), *keys])] = [NAME + each.name_key, *keys, *padding]
    hashes = hash_words(word for lines in by_case for words in lines.values() for word in words)
    return {
        "written": Strings.of("\n".join(lines) for lines in by_case),
        "written_hashes": Ragged(hashes.reshape(-1, 1 + MOST_KEYS), bounds_of(list(map(len, by_case)))),
    }


def lines_of(row: Ints) -> list[str]:
    return row.tobytes().decode().split("\n") if len(row) else []


def read_line(line: str) -> Written:
    name, year, *keys = line.split("\t")
    return Written(name, int(year), tuple(keys))
