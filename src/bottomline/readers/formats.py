"""Tell a file's format from its content, and name what is not an export at all."""

import re
from collections.abc import Callable, Mapping
from typing import BinaryIO

from bottomline.errors import InputError, UsageError
from bottomline.readers import (
    bibtex,
    delimited,
    endnote_tagged,
    endnote_xml,
    json_document,
    json_lines,
    medline,
    plain_text,
    pubmed_text,
    pubmed_xml,
    ris,
    spreadsheets,
    web_of_science,
)
from bottomline.readers.columns import COLUMN_FIELDS
from bottomline.readers.entries import Entries, Text
from bottomline.readers.streams import open_bytes, open_text

# Tried in this order; plain text takes whatever is left.
_READERS: dict[str, tuple[Callable[[str], bool], Callable[[Text], Entries]]] = {
    "pubmed-xml": (pubmed_xml.matches, pubmed_xml.read),
    "endnote-xml": (endnote_xml.matches, endnote_xml.read),
    "jsonl": (json_lines.matches, json_lines.read),
    "json": (json_document.matches, json_document.read),
    "medline": (medline.matches, medline.read),
    "ris": (ris.matches, ris.read),
    "endnote": (endnote_tagged.matches, endnote_tagged.read),
    "wos": (web_of_science.matches, web_of_science.read),
    "bibtex": (bibtex.matches, bibtex.read),
    "pubmed-text": (pubmed_text.matches, pubmed_text.read),
    "csv": (delimited.matches, delimited.read),
    "text": (lambda _: True, plain_text.read),
}
FORMATS = (*_READERS, "tsv", "xlsx")
_EXPORT_INSTEAD = "Export the records from the database as RIS, PubMed (.nbib) or CSV with abstracts"
_NOT_EXPORTS = {
    b"%PDF": "a PDF",
    b"{\\rtf": "a Word (RTF) document",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"SQLite format": "a database",
    b"BZh9": "a bzip2 archive",
    b"\xfd7zXZ": "an xz archive",
    b"7z\xbc\xaf": "a 7z archive",
}
_STRUCTURED_SUFFIXES = (".ris", ".nbib", ".bib", ".enw", ".xml", ".json")


def check_options(format: str | None, columns: Mapping[str, str]) -> None:
    if format is not None and format not in FORMATS:
        raise UsageError(f"There is no input format {format!r}. Choose from: {', '.join(FORMATS)}.")
    if unknown := set(columns) - set(COLUMN_FIELDS):
        raise UsageError(f"A record has no field {min(unknown)!r}. Choose from: {', '.join(COLUMN_FIELDS)}.")


def read_entries(file: BinaryIO, name: str, format: str | None, columns: Mapping[str, str]) -> Entries:
    source = open_bytes(file)
    for magic, what in _NOT_EXPORTS.items():
        if source.sample.lstrip().startswith(magic):
            raise InputError(f"it is {what}, not an export. {_EXPORT_INSTEAD}")
    if format == "xlsx" or source.sample.startswith((spreadsheets.ZIP, spreadsheets.OLD_OFFICE)):
        return spreadsheets.read(source, columns)
    text = open_text(source, columns)
    if not text.head.strip():
        text.whole()  # a damaged archive looks empty until it is read
        raise InputError(f"it is empty. {_EXPORT_INSTEAD}")
    if text.head[:2000].count("\0") > 5:
        raise InputError("it is binary, or UTF-16 without a byte order mark. Export or save it as UTF-8 text")
    if format is None:
        return _READERS[detect(text, name)][1](text)
    return _at_least_one(_READERS["csv" if format == "tsv" else format][1](text), format)


def _at_least_one(entries: Entries, format: str) -> Entries:
    if (first := next(entries, None)) is None:
        raise InputError(f"it holds no records in the format {format!r}. Leave the format out to have it detected")
    yield first
    yield from entries


def detect(text: Text, name: str) -> str:
    opening = text.head.lstrip()[:3000].lower()
    if re.match(r"(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html|head|body)\b", opening, re.S):
        raise InputError(
            f"it is a web page (HTML), perhaps an error or sign-in page saved by mistake. {_EXPORT_INSTEAD}"
        )
    found = next(format for format, (matches, _) in _READERS.items() if matches(text.head))
    # The name only settles what content cannot: a table with unknown headings, a broken first line.
    name = name.lower().removesuffix(".gz")
    if name.endswith((".jsonl", ".ndjson")) and (
        found == "text" or (found == "json" and text.head.count("\n") <= 1 and '{"' in opening[:2])
    ):
        return "jsonl"
    if found != "text":
        return found
    if root := re.match(r"(?:<\?xml[^>]*>\s*|<!doctype[^>]*>\s*)+<?([\w:]*)", opening):
        raise InputError(f"it is XML (<{root[1]}>), but neither PubMed's records nor EndNote's. {_EXPORT_INSTEAD}")
    if name.endswith((".csv", ".tsv")) or text.columns:
        return "csv"
    if name.endswith(_STRUCTURED_SUFFIXES):
        raise InputError(
            "it has no records of the kind that its name suggests. If it is plain text, say --input-format text"
        )
    return found
