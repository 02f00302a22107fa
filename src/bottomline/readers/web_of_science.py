"""Web of Science's "plain text file"."""

import re

from bottomline.readers.entries import CUT_SHORT, Entries, Entry, Text, truncated
from bottomline.readers.tagged import group

_TAG = re.compile(r"(?!FN |VR |EF\s*$)([A-Z][A-Z0-9])(?: |$)")


def matches(head: str) -> bool:
    return bool(re.match(r"\s*FN .*\nVR \d", head))


def read(text: Text) -> Entries:
    for record in group(text, _TAG, lambda tag, record, _: tag == "PT" and "PT" in record.values, "ER"):
        fields = {
            "title": record.first("TI"),
            "abstract": record.first("AB"),
            "pmid": record.first("PM"),
            "doi": record.first("DI"),
            "year": record.first("PY"),
            "journal": record.first("SO"),
            "authors": record.first("AU").split("\n"),
            "publication_types": record.first("DT"),
        }
        yield Entry(record.line, fields, None if record.closed else CUT_SHORT)
        if not record.closed:
            raise truncated()
