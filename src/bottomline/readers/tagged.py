"""Group the lines of a tagged format into records, one at a time."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from bottomline import limits
from bottomline.errors import InputError
from bottomline.readers.entries import TOO_LARGE, Text

_AS_TYPED = str.maketrans("\xa0–—", " --")  # what a word processor makes of a tag's spaces and hyphen


@dataclass
class Tagged:
    line: int
    values: dict[str, list[list[str]]] = field(default_factory=dict)
    closed: bool = False
    last_line: str = ""

    def every(self, *tags: str) -> list[str]:
        joined = ("\n".join(lines).strip() for tag in tags for lines in self.values.get(tag, ()))
        return [value for value in joined if value]

    def first(self, *tags: str) -> str:
        return next(iter(self.every(*tags)), "")


def group(
    text: Text, tag_line: re.Pattern[str], opens: Callable[[str, Tagged, bool], bool], closing_tag: str | None = None
) -> Iterator[Tagged]:
    """Yield records. A line without a tag continues the value above it; between records it is a banner.

    `opens(tag, record so far, whether an empty line came before)` says when a tag starts a new record.
    The last record of a file is `closed` only by its closing tag.
    """
    record: Tagged | None = None
    value: list[str] = []
    size, after_gap = 0, False
    for number, line in enumerate(text.lines(), 1):
        if match := tag_line.match(line if line.isascii() else line[:8].translate(_AS_TYPED)):
            tag = match[1].upper()
            if record and opens(tag, record, after_gap):
                record.closed = True
                yield record
                record = None
            if tag == closing_tag:
                if record:
                    record.closed = True
                    yield record
                record = None
                continue
            if record is None:
                record, size = Tagged(number), 0
            value = [line[match.end() :].strip()]
            record.values.setdefault(tag, []).append(value)
        elif record:
            value.append(line.strip())
        after_gap = line.isspace()
        if record:
            record.last_line = line
            if (size := size + len(line)) > limits.RECORD_BYTES:
                raise InputError(f"line {record.line}: {TOO_LARGE}")
    if record:
        yield record


def stops_in_abstract(record: Tagged, tag: str) -> bool:
    """Whether a file without closing tags ends in mid-line, inside an unfinished abstract."""
    abstract, tail = record.first(tag), record.last_line
    return (
        not record.closed
        and not tail.endswith("\n")
        and abstract[-1:].isalnum()
        and abstract.endswith(tail.strip()[-10:])
    )
