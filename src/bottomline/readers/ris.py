"""RIS. Each database has its own habits of where the abstract and the PMID go."""

import re
from typing import Any

from bottomline.readers.entries import CUT_SHORT, Entries, Entry, Text, is_from_pubmed, truncated, with_notes
from bottomline.readers.tagged import Tagged, group

# With one space, a wrapped line such as "CI - 0.2" could pass for a tag, so only the main tags may have it.
_TAG = re.compile(
    r"(?: {0,2}|\t)([A-Za-z][A-Za-z0-9](?=  -(?:\s|$))|(?:TY|TI|T1|T2|AB|N1|N2|AU|A1|PY|Y1|DO|JO|JF|KW|ER)"
    r"(?=\s{0,3}-))\s*-"
)


def matches(head: str) -> bool:
    return bool(re.search(r"^[ \t]{0,2}TY[ \t]{0,3}-", head, re.M | re.I)) or bool(re.search(r"^ER  -", head, re.M))


def _is_record(record: Tagged) -> bool:
    """Ovid writes a stray tag after a record's end."""
    return bool(record.values.keys() & {"TY", "TI", "T1", "AB", "N2", "AU", "A1"})


def _opens(tag: str, record: Tagged, _after_gap: bool) -> bool:
    return tag == "TY" and ("TY" in record.values or not _is_record(record))


def read(text: Text) -> Entries:
    for record in filter(_is_record, group(text, _TAG, _opens, "ER")):
        yield Entry(record.line, _fields(record), None if record.closed else CUT_SHORT)
        if not record.closed:
            raise truncated()


def _fields(record: Tagged) -> dict[str, Any]:
    fields = {
        "title": record.first("TI", "T1", "CT", "BT"),
        "abstract": _abstract(record),
        "pmid": _pmid(record),
        "doi": next((value for value in record.every("DO", "L3", "M3", "L2", "UR") if _is_doi(value)), None),
        "year": record.first("PY", "Y1", "DA"),
        "journal": record.first("JF", "T2", "JO", "JA", "J2"),
        "authors": record.every("AU") or record.every("A1"),
        "publication_types": [
            kind for kinds in record.every("M3", "PT") if not _is_doi(kinds) for kind in re.split("[;\n]", kinds)
        ],
    }
    return with_notes(fields, record.every("N1", "C3", "UR", "AN", "CM"), record.every("KW"))


def _is_doi(value: str) -> bool:
    return bool(re.match(r"(?:doi: ?|https?://(?:dx\.)?doi\.org/)?10\.\d{4}", value, re.I))


def _abstract(record: Tagged) -> str:
    """Several AB lines are sections, or an abstract and its rights notice."""
    parts = dict.fromkeys(record.every("AB") or record.every("N2"))
    return "\n".join(part for part in parts if not re.match(r"Copyright of .* is the property", part))


def _pmid(record: Tagged) -> str | None:
    database = " ".join(record.every("DB", "DP")).lower()
    tags = ["PM"]
    if "scopus" in database:
        tags.append("C2")
    elif "embase" in database:
        tags.append("C5")
    elif is_from_pubmed(database):
        tags += ["AN", "ID"] if "ovid" in database else ["AN"]
    # Ovid follows the number with a link, and ProQuest puts its own number first.
    numbers = (re.fullmatch(r"(?:\d+; )?(\d{1,9})(?: \[.*)?", value) for value in record.every(*tags))
    return next((number[1] for number in numbers if number), None)
