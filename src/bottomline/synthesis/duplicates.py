"""Merge records of the same article, so that no study is counted twice."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from typing import Any

from bottomline.records import FIELDS, Record
from bottomline.results import Excluded

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def _keys(record: Record) -> Iterator[tuple[str, str]]:
    title, opening = (_NOT_ALPHANUMERIC.sub("", (text or "")[:400].lower()) for text in (record.title, record.abstract))
    if record.pmid:
        yield "pmid", record.pmid
    if record.doi and not record.pmid and not title:
        yield "doi", record.doi.lower()
    elif record.doi:
        # Every abstract of a meeting's supplement may share one DOI.
        yield from (("doi", record.doi.lower()), ("doi and title", record.doi.lower() + title[:25]))
    if len(title) >= 25 and record.year:
        yield "title", f"{title}{record.year}"
    if record.abstract:
        yield "text", record.abstract
    if len(opening) >= 200:
        yield "opening", opening[:200] + title[:25]


def _are_distinct(one: Record, other: Record, matched_on: str) -> bool:
    if one.pmid and other.pmid:
        return one.pmid != other.pmid and matched_on != "text"
    if matched_on == "doi":
        return bool(one.title and other.title)
    return matched_on == "title" and bool(one.doi and other.doi and one.doi.lower() != other.doi.lower())


def _merged(kept: Record, other: Record) -> Record:
    fields: dict[str, Any] = {name: getattr(kept, name) or getattr(other, name) for name in FIELDS}
    fields["abstract"] = max(kept.abstract or "", other.abstract or "", key=len)
    fields["authors"] = max(kept.authors, other.authors, key=len)
    fields["columns"] = {**other.columns, **kept.columns}
    fields["retracted"] = max((each.retracted for each in (kept, other) if each.retracted is not None), default=None)
    for name in ("publication_types", "mesh"):
        fields[name] = tuple(dict.fromkeys(getattr(kept, name) + getattr(other, name)))
    return Record(**fields)


def merge_duplicates(records: Sequence[Record]) -> tuple[list[Record], list[Excluded]]:
    """Return the distinct records, each with an id of its own, and the copies that were merged into them."""
    distinct: list[Record] = []
    merged_into: dict[int, int] = {}
    copies: list[tuple[Record, int]] = []
    holder: dict[tuple[str, str], int] = {}

    def current(place: int) -> int:
        while place in merged_into:
            place = merged_into[place]
        return place

    for record in records:
        keys = [] if record.problem else list(_keys(record))
        places = {(current(holder[key]), key[0]) for key in keys if key in holder}
        # A record with both a PMID and a DOI may join two that had one each.
        same = sorted({place for place, kind in places if not _are_distinct(distinct[place], record, kind)})
        distinct.append(record)
        home, *others = [*same, len(distinct) - 1]
        for place in others:
            copies.append((distinct[place], home))
            distinct[home], merged_into[place] = _merged(distinct[home], distinct[place]), home
        for key in keys:
            holder.setdefault(key, home)

    kept: dict[int, Record] = {}
    taken: set[str] = set()
    for place, record in enumerate(distinct):
        if place not in merged_into:
            # Two files may each number their records from 1.
            kept[place] = dataclasses.replace(record, id=f"{record.id}#{place + 1}") if record.id in taken else record
            taken.add(kept[place].id)
    return list(kept.values()), [
        Excluded(copy, f"duplicate, merged into {kept[current(home)].id}") for copy, home in copies
    ]
