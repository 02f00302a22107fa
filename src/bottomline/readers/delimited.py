"""CSV and TSV, with whichever separator makes a header."""

import csv
import itertools
from collections.abc import Iterator, Mapping

from bottomline import limits
from bottomline.errors import InputError
from bottomline.readers.entries import CUT_SHORT, Entries, Entry, Text, truncated
from bottomline.readers.tables import HEADER_WITHIN, Row, header_score, read_rows

_SEPARATORS = ",;\t|"
_END = "\ue000end\ue000"


def _best_header(head: str, chosen: Mapping[str, str]) -> tuple[int, str, list[str]]:
    lines = [line[:20_000].replace("\0", "") for line in head.split("\n") if line.strip()][:HEADER_WITHIN]
    options = (
        (separator, next(csv.reader([line], delimiter=separator))) for line in lines for separator in _SEPARATORS
    )
    scored = [(header_score(cells, chosen), separator, cells) for separator, cells in options]
    # A header is all short names; a sentence may hold the word "title" between commas.
    named = [option for option in scored if all(len(cell) < 200 for cell in option[2])] or [(0, ",", [])]
    best = max(named, key=lambda option: option[0])
    return best if best[0] else max(named[: len(_SEPARATORS)], key=lambda option: len(option[2]))


def matches(head: str) -> bool:
    score, _, cells = _best_header(head, {})
    return score >= 2 or (score == 1 and len(cells) > 1 and all(len(cell.split()) <= 4 for cell in cells))


def read(text: Text) -> Entries:
    _, separator, header = _best_header(text.head, text.columns)
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_BYTES))
    # Web of Science never quotes, so a quotation mark there is text.
    is_raw = separator == "\t" and text.head.startswith("PT\t")
    last_line, cut_at = "", 0

    def lines() -> Iterator[str]:
        nonlocal last_line
        for last_line in text.lines():  # noqa: UP028
            yield last_line

    def rows() -> Iterator[Row]:
        nonlocal cut_at
        reader = csv.reader(
            itertools.chain(lines(), [_END]),
            delimiter=separator,
            quoting=csv.QUOTE_NONE if is_raw else csv.QUOTE_MINIMAL,
            skipinitialspace=True,
        )
        line = 1
        try:
            for cells in reader:
                if cells == [_END]:
                    return
                # An open quote swallows the end mark; a cut elsewhere leaves a short last row.
                short = 0 < len(cells) < len(header) - 1 and not last_line.endswith("\n")
                if short or (cells and cells[-1].endswith(_END)):
                    cut_at = line
                    return
                yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise InputError(f"line {line}: {error}. A quotation mark may be left open") from error

    yield from read_rows(rows(), text.columns)
    if cut_at:
        yield Entry(cut_at, {}, f"{CUT_SHORT}, or a quotation mark is left open")
        raise truncated()
