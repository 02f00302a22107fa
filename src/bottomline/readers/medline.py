"""MEDLINE, which PubMed saves as "PubMed" or .nbib."""

import re
from typing import Any

from bottomline.readers.entries import CUT_SHORT, Entries, Entry, Text, truncated
from bottomline.readers.tagged import Tagged, group, stops_in_abstract

_TAG = re.compile(r"(?=[A-Za-z][A-Za-z ]{3}-|(?:TI|AB) ?-)([A-Z]{2,4}|pmid|[a-z]{2,3}(?= )) *-(?:\s|$|(?<=PMID-))")


def matches(head: str) -> bool:
    return bool(re.search(r"^PMID- ?\d", head, re.M | re.I)) and not re.search(r"^TY  -", head, re.M)


def _opens(tag: str, record: Tagged, after_gap: bool) -> bool:
    return (tag == "PMID" and "PMID" in record.values) or (after_gap and tag in ("PMC", "PMID"))


def read(text: Text) -> Entries:
    ends_with_source = False
    for record in group(text, _TAG, _opens):
        # PubMed ends every article with its source line.
        unfinished = (
            not record.closed and (ends_with_source or "OWN" in record.values) and not record.first("SO", "BTI")
        )
        if unfinished or stops_in_abstract(record, "AB"):
            yield Entry(record.line, _fields(record), CUT_SHORT)
            raise truncated()
        ends_with_source = "SO" in record.values
        yield Entry(record.line, _fields(record))


def _fields(record: Tagged) -> dict[str, Any]:
    return {
        "pmid": record.first("PMID").partition("\n")[0],
        "doi": next((value for value in record.every("AID", "LID") if value.endswith("[doi]")), None),
        "title": record.first("TI", "BTI", "TT"),
        "abstract": record.first("AB") or record.first("OAB").removeprefix("Publisher: "),
        "year": record.first("DP"),
        "journal": record.first("JT", "TA", "BTI"),
        "authors": record.every("AU", "CN") or record.every("FAU"),
        "publication_types": record.every("PT"),
        "mesh": [heading.partition("/")[0].lstrip("*") for heading in record.every("MH")],
        "retracted": "RIN" in record.values,
    }
