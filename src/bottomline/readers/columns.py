"""Recognise a record's fields among the names of a table's columns or an object's keys."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from bottomline.readers.entries import with_notes

# For each field, names in order of preference; compared without case, spaces or punctuation.
_NAMES = {
    "id": "id recordid",
    "title": (
        "title articletitle documenttitle primarytitle itemtitle papertitle studytitle ti t1 originaltitle titel titre"
    ),
    "abstract": "abstract abstractnote abstracttext abstracts ab n2 notesabstract originalabstract resume resumen text",
    "pmid": "pmid pubmedid medlinepmid pubmed pm",
    "doi": "doi di do digitalobjectidentifier doilink",
    "year": "year publicationyear publishedyear pubyear py yr yearpublished publicationdate pubdate date issued",
    "journal": "journal sourcetitle journalbook journaltitle journalname publicationtitle containertitle "
    "secondarytitle "
    "publication so jn source",
    "authors": "authors author authornames authorstring au",
    "publication_types": "publicationtypes publicationtype documenttype pubtype dt",
    "mesh": "mesh meshterms meshheadings mh",
    "retracted": "retracted isretracted",
    "question": "question",
    "notes": "extra notes note",
}
COLUMN_FIELDS = tuple(name for name in _NAMES if name != "notes")


def _bare(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower().replace("é", "e"))


def recognise(names: Sequence[str], chosen: Mapping[str, str]) -> dict[str, list[int]]:
    """Return, for each field, the columns that may hold it. `chosen` overrides."""
    places: dict[str, int] = {}
    for index, name in enumerate(names):
        places.setdefault(_bare(name[:100]), index)
    if {"ti", "ab", "pt"} <= places.keys():
        places.pop("id", None)  # Web of Science's ID is its keywords
    wanted = {field: [_bare(chosen[field])] if field in chosen else known.split() for field, known in _NAMES.items()}
    found = {field: [places[name] for name in options if name in places] for field, options in wanted.items()}
    return {field: indices for field, indices in found.items() if indices}


def fields_of(values: Sequence[Any], places: Mapping[str, list[int]]) -> dict[str, Any]:
    fields: dict[str, Any] = {
        field: next(
            (values[index] for index in indices if index < len(values) and values[index] not in ("", None)), None
        )
        for field, indices in places.items()
    }
    if isinstance(authors := fields.get("authors"), str) and ";" not in authors:
        fields["authors"] = _split_authors(authors)
    notes = fields.pop("notes", None)
    return (
        with_notes(fields, [notes])
        if isinstance(notes, str) and isinstance(fields.get("publication_types") or "", str)
        else fields
    )


def _split_authors(authors: str) -> list[str]:
    """Commas part "Ng A, Li B" but not "Ng, A."."""
    if " and " in authors:
        return authors.split(" and ")
    parts = authors.split(", ")
    return parts if all(" " in part for part in parts) else [authors]
