"""ROUGE F without stemming and with stop words: the reference is one line, the summary a sentence a line."""

import collections
import itertools
import math
import re
from collections.abc import Sequence

import numpy as np

from bottomline.models.store import Array

_WORD = re.compile(r"[a-z0-9]+")
_MOST_TRIPLES = 2_000_000


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def align(reference: Sequence[str], sentence: Sequence[str]) -> list[tuple[int, int]]:
    """Return a longest common subsequence as (reference, sentence) positions, with ROUGE-1.5.5's ties."""
    places: dict[str, int] = collections.defaultdict(int)
    for index, word in enumerate(reference):
        places[word] |= 1 << index
    # Bit-parallel LCS: the zero bits of a column are where the table's value steps up.
    table = [column := (1 << len(reference)) - 1]
    for word in sentence:
        matched = column & places.get(word, 0)
        table.append(column := (column + matched) | (column - matched))

    def length(row: int, column: int) -> int:
        return row - (table[column] & ((1 << row) - 1)).bit_count()

    pairs, row, at = [], len(reference), len(sentence)
    while row and at:
        if reference[row - 1] == sentence[at - 1]:
            row, at = row - 1, at - 1
            pairs.append((row, at))
        elif length(row, at - 1) > length(row - 1, at):
            at -= 1
        else:
            row -= 1
    return pairs[::-1]


class Alignment:
    """Each sentence's match with a reference as a bit mask, so that any set of them is scored at once."""

    def __init__(self, reference: str, sentences: Sequence[str]) -> None:
        wanted, given = words(reference), [words(sentence) for sentence in sentences]
        bits = np.zeros((len(given), len(wanted) // 64 * 64 + 64), bool)
        for row, sentence in zip(bits, given, strict=True):
            row[[position for position, _ in align(wanted, sentence)]] = True
        self.masks = np.packbits(bits, axis=1).view(np.uint64)
        self.lengths = np.array([len(sentence) for sentence in given], np.intp)
        self.reference_length = len(wanted)

    def score(self, chosen: Array | Sequence[int]) -> Array:
        """ROUGE-L of each set of sentence numbers along the last axis."""
        chosen = np.asarray(chosen, np.intp)
        hits = np.bitwise_count(np.bitwise_or.reduce(self.masks[chosen], axis=-2)).sum(axis=-1)
        return 2 * hits / np.maximum(self.reference_length + self.lengths[chosen].sum(axis=-1), 1)

    def triples(self) -> Array:
        """Every triple; of a text too long for that, every triple of its best sentences."""
        pool = np.argsort(-self.score(np.arange(len(self.masks))[:, None]), kind="stable")
        while math.comb(len(pool), 3) > _MOST_TRIPLES:
            pool = pool[:-1]
        return np.array(list(itertools.combinations(sorted(pool), min(3, len(pool)))), np.intp)

    def ideal(self) -> Array:
        triples = self.triples()
        return triples[self.score(triples).argmax()]


def rouge_l(reference: str, sentences: Sequence[str]) -> float:
    return float(Alignment(reference, sentences).score(range(len(sentences))))


def rouge_n(reference: str, sentences: Sequence[str], n: int) -> float:
    wanted, given = (
        collections.Counter(zip(*(text[offset:] for offset in range(n)), strict=False))
        for text in (words(reference), words(" ".join(sentences)))
    )
    return 2 * (wanted & given).total() / max(wanted.total() + given.total(), 1)
