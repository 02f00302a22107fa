"""EndNote's tagged form (.enw, Refer)."""

import re

from bottomline.readers.entries import CUT_SHORT, Entries, Entry, Text, is_from_pubmed, truncated, with_notes
from bottomline.readers.tagged import group, stops_in_abstract

_TAG = re.compile(r"%([A-Za-z0-9!#$&()*+<=>?@\[\]^~])(?:[ \t]|$)")


def matches(head: str) -> bool:
    return len(set(re.findall(r"^%([0ATXDJ])[ \t]", head, re.M))) >= 2


def read(text: Text) -> Entries:
    for record in group(
        text, _TAG, lambda tag, seen, gap: tag in seen.values and (tag == "0" or (gap and tag in "AT"))
    ):
        fields = {
            "title": record.first("T"),
            "abstract": "\n".join(record.every("X")),
            "pmid": record.first("M") if is_from_pubmed(*record.every("W", "~")) else None,
            "doi": record.first("R"),
            "year": record.first("D", "8"),
            "journal": record.first("J", "B"),
            "authors": record.every("A"),
            "publication_types": record.every("9"),
        }
        cut = stops_in_abstract(record, "X")
        yield Entry(
            record.line, with_notes(fields, record.every("Z", "U", "M"), record.every("K")), CUT_SHORT if cut else None
        )
        if cut:
            raise truncated()
