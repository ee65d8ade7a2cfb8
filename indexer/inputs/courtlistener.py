"""CourtListener keeps an opinion's title, date, judges and citations in other records. This joins them to it."""

import json
import re
import sqlite3
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from noteup.analyzers.errors import UnreadableError
from noteup.indexer.readers.columns import TEXT_KEYS

from .documents import Document

_CLUSTER_KEYS = ("case_name", "case_name_full", "date_filed", "judges", "citations", "docket_id")
_MAY_BE_COMPANION = re.compile(rb'"(?:date_filed|reporter|docket_number)"\s*:')
_NAMES_CLUSTER = re.compile(rb'"cluster(?:_id)?"\s*:\s*"?(?:[^"]*/clusters/)?(\d+)')


class Companions:
    """Clusters, citations and dockets, in a temporary database because the bulk files hold millions."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._database = sqlite3.connect("")
        self._database.execute("CREATE TABLE facts (kind, id, record)")
        self._count = 0
        for document in documents:
            if found := _companion(document):
                self._database.execute(
                    "INSERT INTO facts VALUES (?, ?, ?)", (found[0], str(found[1]), json.dumps(found[2]))
                )
                self._count += 1
        self._database.execute("CREATE INDEX by_id ON facts (kind, id)")

    def close(self) -> None:
        self._database.close()

    def joined(self, document: Document) -> Document | None:
        """An opinion with its cluster's facts; None for a record that only describes opinions."""
        if not self._count or document.suffix != ".json":
            return document
        if _companion(document):
            return None
        cluster = _NAMES_CLUSTER.search(data := document.read())
        if not cluster or not (record := _parsed(data)):
            return document
        for facts in self._facts("cluster", cluster[1].decode()):
            record |= facts
        record["citations"] = record.get("citations") or self._facts("citation", cluster[1].decode())
        for facts in self._facts("docket", str(record.get("docket_id"))):
            record |= facts
        return replace(document, data=json.dumps(record).encode())

    def _facts(self, kind: str, record_id: str) -> list[dict[str, Any]]:
        rows = self._database.execute("SELECT record FROM facts WHERE kind = ? AND id = ?", (kind, record_id))
        return [json.loads(record) for (record,) in rows]


def _companion(document: Document) -> tuple[str, Any, dict[str, Any]] | None:
    """A record's kind, the id by which it is wanted, and its facts."""
    try:
        data = document.read() if document.suffix == ".json" and document.size < 1_000_000 else b""
    except (OSError, UnreadableError):
        return None  # it is reported when it is indexed
    record = _parsed(data) if b'"plain_text"' not in data[:3000] and _MAY_BE_COMPANION.search(data) else {}
    if not record.keys().isdisjoint(("casebody", *TEXT_KEYS)):
        return None
    if "reporter" in record and "cluster_id" in record:
        return "citation", record["cluster_id"], record
    if "court_id" in record and "docket_number" in record:
        return "docket", record.get("id"), {"docket_number": record["docket_number"]}
    if "date_filed" in record and "case_name" in record:
        return "cluster", record.get("id"), {key: record[key] for key in _CLUSTER_KEYS if record.get(key)}
    return None


def _parsed(data: bytes) -> dict[str, Any]:
    from noteup.indexer.readers.records import parse_json

    try:
        record = parse_json(data)
    except UnreadableError:
        return {}
    return record if isinstance(record, dict) else {}
