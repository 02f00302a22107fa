"""A library's records, in SQLite. This file alone is the library; the search index is made from it."""

import collections
import contextlib
import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from bottomline.errors import LibraryError
from bottomline.records import FIELDS, Record

FORMAT_VERSION = 1
_APPLICATION_ID = 0x424C4E45
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS records (
    key INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, pmid TEXT UNIQUE, doi TEXT, fields TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS records_by_id ON records (id);
CREATE INDEX IF NOT EXISTS records_by_doi ON records (doi);
CREATE TABLE IF NOT EXISTS unindexed (key INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TRIGGER IF NOT EXISTS added AFTER INSERT ON records
    BEGIN INSERT OR IGNORE INTO unindexed VALUES (new.key); END;
CREATE TRIGGER IF NOT EXISTS revised AFTER UPDATE ON records
    BEGIN INSERT OR IGNORE INTO unindexed VALUES (new.key); END;
CREATE TRIGGER IF NOT EXISTS removed AFTER DELETE ON records
    BEGIN INSERT OR IGNORE INTO unindexed VALUES (old.key); END;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
Tally = collections.Counter[str]


@contextlib.contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection for one operation, so that threads and processes never share one."""
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=60)) as connection:
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute("PRAGMA cache_size = -50000")
            yield connection
    except sqlite3.Error as error:
        fix = (
            "Free some space" if "full" in str(error) or "I/O" in str(error) else "Check the file and your rights to it"
        )
        raise LibraryError(f"The library in {path.parent} cannot be used: {error}. {fix}, then try again.") from error


def prepare(connection: sqlite3.Connection, folder: Path) -> None:
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not tables:
        connection.execute("PRAGMA journal_mode = WAL")  # readers go on while a writer works
        connection.executescript(_SCHEMA)
    elif application != _APPLICATION_ID:
        raise LibraryError(f"{folder} holds another program's database. Choose a new folder for the library.")
    elif version > FORMAT_VERSION:
        raise LibraryError(
            f"The library in {folder} has format version {version}, and this release reads up to {FORMAT_VERSION}. "
            "Upgrade bottomline."
        )


def _could_be_one_title(one: str | None, other: str | None) -> bool:
    one, other = (re.sub(r"retracted(?: article)?|[\W_]", "", (title or "").lower())[:25] for title in (one, other))
    return one.startswith(other) or other.startswith(one)


def _stored_copy(connection: sqlite3.Connection, record: Record) -> tuple[int, dict[str, Any]] | None:
    """A meeting's abstracts may share a DOI, and every sheet numbers its rows from 1, so those need the title too."""
    lookups = (
        ("pmid = ?", record.pmid, False),
        (f"doi = lower(?){' AND pmid IS NULL' if record.pmid else ''}", record.doi, True),
        ("id = ? AND +pmid IS NULL AND +doi IS NULL", record.id, bool(record.columns or record.pmid or record.doi)),
    )
    for condition, value, needs_title in lookups:
        for key, stored in (
            connection.execute(f"SELECT key, fields FROM records WHERE {condition}", (value,)) if value else ()
        ):
            fields = json.loads(stored)
            if not needs_title or _could_be_one_title(record.title, fields.get("title")):
                return key, fields
    return None


def put(connection: sqlite3.Connection, record: Record) -> str:
    """Store a record and say what that did: added, replaced or unchanged."""
    key, old = _stored_copy(connection, record) or (None, {})
    # A poorer export of the same article must not erase what matters, nor an older one its retraction.
    fields: dict[str, Any] = {name: old[name] for name in ("abstract", "pmid", "doi", "retracted") if name in old}
    fields |= {
        name: list(value) if type(value) is tuple else value
        for name in FIELDS
        if (value := getattr(record, name)) or value is False
    }
    if old.get("retracted"):
        fields["retracted"] = True
    if old.get("pmid") and not record.pmid:
        fields["id"] = old["id"]
    if fields == old:
        return "unchanged"
    values = (fields["id"], fields.get("pmid"), fields.get("doi"), json.dumps(fields))
    if key is None:
        connection.execute("INSERT INTO records (id, pmid, doi, fields) VALUES (?, ?, lower(?), ?)", values)
        return "added"
    connection.execute("UPDATE records SET id = ?, pmid = ?, doi = lower(?), fields = ? WHERE key = ?", (*values, key))
    return "replaced"


def delete_pmids(connection: sqlite3.Connection, pmids: Iterable[str]) -> int:
    return connection.executemany("DELETE FROM records WHERE pmid = ?", ((pmid,) for pmid in pmids)).rowcount


def delete_ids(connection: sqlite3.Connection, ids: Iterable[str]) -> int:
    named = ({"id": str(each).strip(), "doi": Record(doi=str(each)).doi} for each in ids)
    return connection.executemany(
        "DELETE FROM records WHERE id = :id OR pmid = :id OR doi = lower(:doi)", named
    ).rowcount


def fetch(connection: sqlite3.Connection, key: int) -> Record | None:
    row = connection.execute("SELECT fields FROM records WHERE key = ?", (key,)).fetchone()
    return row and Record(**json.loads(row[0]))


def to_index(connection: sqlite3.Connection, everything: bool) -> Iterator[tuple[int, dict[str, Any] | None]]:
    """Yield the keys that the index lacks or has out of date, with their fields unless they were removed."""
    statement = (
        "SELECT key, fields FROM records"
        if everything
        else "SELECT key, fields FROM unindexed LEFT JOIN records USING (key)"
    )
    return ((key, fields and json.loads(fields)) for key, fields in connection.execute(statement))


def index_state(connection: sqlite3.Connection) -> tuple[str | None, bool]:
    """The stamp of the index that matches this database, and whether changes await it."""
    stamp, waiting = connection.execute(
        "SELECT (SELECT value FROM settings WHERE name = 'index'), EXISTS (SELECT 1 FROM unindexed)"
    ).fetchone()
    return stamp, bool(waiting)


def mark_indexed(connection: sqlite3.Connection, stamp: str) -> None:
    with connection:
        connection.execute("DELETE FROM unindexed")
        connection.execute("INSERT OR REPLACE INTO settings VALUES ('index', ?)", (stamp,))
