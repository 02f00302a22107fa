"""Read the public data sets that the bundled models are fitted on. docs/models.md lists them."""

import csv
import itertools
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from bottomline.errors import InputError

Split = Literal["train", "test"]
LABELS = Path(__file__).parent / "labels"
TaggedSentence = list[tuple[str, str]]


class Tagged(NamedTuple):
    """A sentence rebuilt from a corpus's tokens, with its labelled (start, end, label) spans."""

    text: str
    spans: list[tuple[int, int, str]]

    def resplit(self) -> Iterator["Tagged"]:
        """Cut a text that is a whole abstract at its full stops, which are tokens of their own."""
        cuts = [0, *(match.end() for match in re.finditer(r" [.?] (?=\S)", self.text)), len(self.text)]
        for low, high in itertools.pairwise(cuts):
            inside = [(start - low, end - low, label) for start, end, label in self.spans if start < high and end > low]
            yield Tagged(self.text[low:high].rstrip(), inside)


def lines(path: Path) -> list[str]:
    if not path.is_file():
        raise InputError(f"{path} is missing. docs/models.md gives the layout of the data folder.")
    return path.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(lines(path), delimiter="\t", quoting=csv.QUOTE_NONE))


def json_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in lines(path) if line]


def conll(path: Path) -> Iterator[list[Tagged]]:
    """Yield documents; the last column of each line is its BIO or IO tag."""
    for is_marker, document in itertools.groupby(lines(path), lambda line: line.startswith("-DOCSTART-")):
        if not is_marker:
            sentences = (
                list(rows) for filled, rows in itertools.groupby(document, lambda line: bool(line.strip())) if filled
            )
            yield [_joined([(row.split()[0], row.split()[-1]) for row in rows]) for rows in sentences]


def _joined(sentence: TaggedSentence) -> Tagged:
    spans: list[tuple[int, int, str]] = []
    start, previous = 0, "O"
    for word, tag in sentence:
        if tag.startswith("I-") and previous[2:] == tag[2:]:
            spans[-1] = (spans[-1][0], start + len(word), tag[2:])
        elif tag != "O":
            spans.append((start, start + len(word), tag[2:]))
        start, previous = start + len(word) + 1, tag
    return Tagged(" ".join(word for word, _ in sentence), spans)
