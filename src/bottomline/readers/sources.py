"""Read records from files, folders and streams, naming the place of whatever is broken."""

import contextlib
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import BinaryIO, TypeAlias

from bottomline.errors import InputError
from bottomline.readers.entries import Deletion, Entry
from bottomline.readers.formats import check_options, read_entries
from bottomline.records import Record, as_record, unreadable

Source: TypeAlias = str | os.PathLike[str] | BinaryIO
NO_ABSTRACTS = (
    "has no abstracts. In PubMed, choose Save, then the format PubMed: its CSV leaves them out. "
    "In other databases, tick the abstract when you export. If a column holds them, say --column abstract=NAME."
)


def files_in(path: Path) -> list[Path]:
    """The file itself, or a folder's files in order of name, without hidden ones and checksums."""
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on a name that is too long
        raise InputError(f"{str(path)[:200]}: there is no such file. Check the name, or use - to read standard input.")
    if not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file()
        and file.suffix != ".md5"
        and not any(
            part.startswith((".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini"))
            for part in file.relative_to(path).parts
        )
    ]
    if not files:
        raise InputError(f"{path}: the folder has no files. Give one that holds exports.")
    return files


def read_changes(
    source: Source, format: str | None = None, columns: Mapping[str, str] | None = None, name: str | None = None
) -> Iterator[Record | Deletion]:
    """Yield records and deletions. A folder's bad files are reported after all its good ones."""
    check_options(format, columns or {})
    if not isinstance(source, str | os.PathLike):
        return _read_file(source, name or "input", format, columns or {})
    return _read_files(files_in(Path(source)), format, columns or {})


def read(source: Source, *, format: str | None = None, columns: Mapping[str, str] | None = None) -> Iterator[Record]:
    """Read an export: a file, a folder or an open binary stream. The format is found from the content.

    `format` forces one, and `columns` names a table's columns, as in `{"abstract": "Summary"}`.
    A broken record comes back with its `problem`. A file that is truncated or is no export
    raises `InputError`, after the records that it does hold.
    """
    return only_records(read_changes(source, format, columns))


def only_records(changes: Iterator[Record | Deletion]) -> Iterator[Record]:
    return (item for item in changes if isinstance(item, Record))


def _read_files(paths: list[Path], format: str | None, columns: Mapping[str, str]) -> Iterator[Record | Deletion]:
    failures = []
    for path in paths:
        try:
            yield from _read_file(path, str(path), format, columns)
        except InputError as error:
            failures.append(str(error))
    if failures:
        raise InputError("\n".join(failures))


def _read_file(
    source: Path | BinaryIO, name: str, format: str | None, columns: Mapping[str, str]
) -> Iterator[Record | Deletion]:
    try:
        with source.open("rb") if isinstance(source, Path) else contextlib.nullcontext(source) as file:
            for entry in read_entries(file, name, format, columns):
                yield entry if isinstance(entry, Deletion) else _record(entry, name)
    except OSError as error:
        raise InputError(f"{name}: it cannot be read ({error.strerror}). Check that you may open it.") from error
    except UnicodeError as error:
        raise InputError(
            f"{name}: its encoding changes part-way, so the rest was not read. Save it as UTF-8."
        ) from error
    except InputError as error:
        raise InputError(f"{name}: {error}.") from error


def _record(entry: Entry, name: str) -> Record:
    record = None if entry.problem else as_record(entry.fields)
    if record and (not record.problem or entry.fields.get("problem")):
        return record
    return unreadable(f"{name}, line {entry.line}: {record.problem if record else entry.problem}", entry.fields)
