"""A local collection of records that can be searched with a plain question."""

import contextlib
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from bottomline.annotation.questions import annotate_question, checked_question
from bottomline.errors import LibraryError, UsageError
from bottomline.readers.entries import Deletion
from bottomline.readers.sources import Source, read_changes
from bottomline.records import Record, RecordLike, as_record, several
from bottomline.search import database, index
from bottomline.search.feedback import CANDIDATES, with_feedback
from bottomline.search.index import Index, Weights
from bottomline.search.semantic import rerank

_COMMIT_EVERY = 2000


@dataclass(frozen=True)
class Changes:
    """What an add did. `problems` names each record that could not be read."""

    added: int
    replaced: int
    unchanged: int
    removed: int
    problems: tuple[str, ...]


class Library:
    """A folder of records. Threads and processes may search it while one of them adds."""

    def __init__(self, path: str | os.PathLike[str], *, create: bool = True) -> None:
        self.path = Path(path)
        self._file = self.path / "records.sqlite"
        self._index: Index | None = None
        if not self._file.is_file():
            if not create:
                raise LibraryError(
                    f"There is no library in {path}. Make one with `bottomline library add {path} FILE`."
                )
            try:
                self.path.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise LibraryError(f"A library is a folder, and {path} cannot be one: {error.strerror}.") from error
        with database.connect(self._file) as connection:
            database.prepare(connection, self.path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._index = None

    def __len__(self) -> int:
        with database.connect(self._file) as connection:
            return int(connection.execute("SELECT count(*) FROM records").fetchone()[0])

    def add(self, records: Iterable[RecordLike]) -> Changes:
        """Add records. One with a known PMID, DOI or id replaces the stored one."""
        return self._apply(several(records))

    def add_file(self, path: Source, *, format: str | None = None, columns: Mapping[str, str] | None = None) -> Changes:
        """Add an export, or a folder of them in order of name, and apply PubMed's deletions."""
        return self._apply(read_changes(path, format, columns))

    def remove(self, ids: Iterable[str]) -> int:
        """Remove records by id, PMID or DOI, and return how many there were."""
        with self._writing() as connection:
            return database.delete_ids(connection, [ids] if isinstance(ids, str) else ids)

    def search(
        self, question: str, limit: int = 10, *, since: int | None = None, semantic: bool = False
    ) -> list[Record]:
        """Return the best records first. `semantic` reranks them by meaning, and needs the extra of that name."""
        annotated = annotate_question(checked_question(question))
        if limit < 1:
            raise UsageError(f"The limit must be 1 or more, not {limit}.")
        with self._guarded(), database.connect(self._file) as connection:
            keys = self._searchable(connection).search(annotated, max(limit, CANDIDATES), since, Weights())
            hits = [(record, score) for key, score in keys if (record := database.fetch(connection, key))]
        best = rerank(annotated.text, hits[:CANDIDATES]) if semantic else hits[:CANDIDATES]
        return [record for record, _ in with_feedback(best) + hits[CANDIDATES:]][:limit]

    def _apply(self, changes: Iterable[RecordLike | Deletion]) -> Changes:
        tally, problems = database.Tally(), []
        with self._writing() as connection:
            for count, change in enumerate(changes, 1):
                if isinstance(change, Deletion):
                    tally["removed"] += database.delete_pmids(connection, change.pmids)
                elif (record := as_record(change)).problem:
                    problems.append(str(record.problem))
                else:
                    tally[database.put(connection, record)] += 1
                if count % _COMMIT_EVERY == 0:
                    connection.commit()
        return Changes(tally["added"], tally["replaced"], tally["unchanged"], tally["removed"], tuple(problems))

    def _lock(self, timeout: float = -1) -> FileLock:
        return FileLock(self.path / "writing.lock", timeout)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._guarded(), self._lock(), database.connect(self._file) as connection:
            self._catch_up(connection)
            try:
                yield connection
            finally:
                connection.commit()  # a truncated file still gives the records that it holds
            self._catch_up(connection)

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise LibraryError(
                f"The library in {self.path} cannot be changed: {error}. Check its disk and your rights."
            ) from error

    def _open_index(self, stamp: str | None, waiting: bool) -> Index | None:
        with contextlib.suppress(ValueError, OSError):
            self._index = self._index or Index(self.path / index.FOLDER)
            if self._index.matches(stamp, waiting):
                return self._index
        self._index = None
        return None

    def _searchable(self, connection: sqlite3.Connection) -> Index:
        stamp, waiting = database.index_state(connection)
        current = self._open_index(stamp, waiting)
        if current and not waiting:
            return current
        try:
            # While another process adds, what it has indexed so far will do.
            with self._lock(timeout=0 if current else -1):
                return self._catch_up(connection)
        except Timeout:
            assert current
            return current

    def _catch_up(self, connection: sqlite3.Connection) -> Index:
        """Bring the index level with the records, building it anew if it is missing, damaged or another's."""
        stamp, waiting = database.index_state(connection)
        current = self._open_index(stamp, waiting)
        if current and not waiting:
            return current
        try:
            fresh = current or Index(self.path / index.FOLDER, afresh=True)
            new_stamp = fresh.update(database.to_index(connection, everything=not current), stamp if current else None)
        except ValueError as error:  # tantivy's word for any failure, a full disk too
            raise OSError(f"its search index was not written ({error}); the records are safe") from error
        database.mark_indexed(connection, new_stamp)
        self._index = fresh
        return fresh
