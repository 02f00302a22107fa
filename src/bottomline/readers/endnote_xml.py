"""EndNote XML, which Zotero, Mendeley, JabRef and Bookends write too."""

import re
from typing import Any

from bottomline.readers.entries import Entries, Text, is_from_pubmed, with_notes
from bottomline.readers.xml_records import Element, read_records, text_of


def matches(head: str) -> bool:
    return head.lstrip().startswith("<") and bool(re.search(r"<records\s*/?>", head, re.I))


def read(text: Text) -> Entries:
    return read_records(text, "record", "records", _convert)


def _convert(record: Element) -> dict[str, Any]:
    for element in record.iter():
        element.tag = element.tag.lower() if "{" not in element.tag else element.tag

    def every(*paths: str) -> list[str]:
        return [text.replace("\r", "\n") for path in paths for text in map(text_of, record.iterfind(path)) if text]

    def first(*paths: str) -> str:
        return next(iter(every(*paths)), "")

    from_pubmed = is_from_pubmed(*every("remote-database-name", "remote-database-provider"))
    fields = {
        "title": first("titles/title", "title"),
        "abstract": first("abstract"),
        "pmid": first("accession-num") if from_pubmed else None,
        "doi": first("electronic-resource-num"),
        "year": first("dates/year", "dates/pub-dates/date", "year"),
        "journal": first("periodical/full-title", "titles/secondary-title"),
        "authors": every("contributors/authors/author"),
        "publication_types": first("work-type"),
    }
    return with_notes(fields, every("notes", "urls/related-urls/url", "accession-num"), every("keywords/keyword"))
