"""Rows of any table: find the header below any preamble, then read a record from each row."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bottomline.errors import InputError
from bottomline.readers.columns import fields_of, recognise
from bottomline.readers.entries import Entry

HEADER_WITHIN = 50
_HAS_TEXT = re.compile(r"\w")
Row = tuple[int, list[str]]


def header_score(cells: Sequence[str], chosen: Mapping[str, str]) -> int:
    """How many fields a row names, or zero if it cannot be a header."""
    places = recognise(cells, chosen)
    return len(places) if places.keys() & {"title", "abstract", "pmid"} and chosen.keys() <= places.keys() else 0


def no_header(rows: Sequence[Sequence[str]], chosen: Mapping[str, str]) -> InputError:
    names = ", ".join(cell[:30] for cell in max(rows, key=lambda row: sum(map(bool, row)), default=[])[:15] if cell)
    wanted = " and ".join(repr(name) for name in chosen.values()) or "Title or Abstract"
    return InputError(f"no column is named {wanted} (found: {names}). Name the right one with --column abstract=NAME")


def read_rows(rows: Iterable[Row], chosen: Mapping[str, str]) -> Iterator[Entry]:
    filled = ((line, cells) for line, cells in rows if any(map(_HAS_TEXT.search, cells)))
    top: list[Row] = []
    for row in itertools.islice(filled, HEADER_WITHIN):
        top.append(row)
        if header_score(row[1], chosen) >= 2:
            break
    scores = [header_score(cells, chosen) for _, cells in top]
    if not any(scores):
        raise no_header([cells for _, cells in top], chosen)
    at = scores.index(max(scores))
    header = top[at][1]
    places, names = recognise(header, chosen), _distinct(header)
    for line, cells in itertools.chain(top[at + 1 :], filled):
        if cells == header:  # exports joined end to end
            continue
        fields = fields_of([cell.strip() for cell in cells], places)
        if any(map(str.strip, cells[len(header) :])):
            yield Entry(
                line, fields, f"the row has {len(cells)} cells under {len(header)} headings; a quote may be missing"
            )
        else:
            columns = dict(itertools.zip_longest(names, cells[: len(names)], fillvalue=""))
            yield Entry(line, {**fields, "columns": columns})


def _distinct(header: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell.strip() or f"Column {number}"
        names[f"{name} ({number})" if name in names else name] = None
    return list(names)
