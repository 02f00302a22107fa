"""Where each sentence of a batch stands in its abstract."""

from collections.abc import Sequence

import numpy as np

from bottomline.annotation import lexicon
from bottomline.annotation.tokens import Tokens
from bottomline.models.layers import columns, max_by, sum_by
from bottomline.models.store import Array


class Layout:
    def __init__(self, counts: Sequence[int]) -> None:
        self.size = len(counts)
        self.counts = np.array(counts, np.intp)
        self.bounds = np.concatenate(([0], np.cumsum(self.counts)))
        self.abstract = np.repeat(np.arange(self.size), self.counts)
        self.index = np.arange(len(self.abstract)) - self.bounds[self.abstract]
        self.total = self.counts[self.abstract]
        self.remaining = self.total - 1 - self.index
        self.position = self.index / np.maximum(self.total - 1, 1)

    def rows(self, abstract: int) -> slice:
        return slice(int(self.bounds[abstract]), int(self.bounds[abstract + 1]))

    def neighbour(self, values: Array, by: int) -> Array:
        """For each sentence, the value `by` sentences on in the same abstract, or zero past its ends."""
        moved = np.roll(values, -by, axis=0)
        moved[(self.index + by < 0) | (self.remaining < by)] = 0
        return moved

    def sum(self, values: Array) -> Array:
        """For each sentence, the sum over its abstract."""
        return sum_by(self.abstract, values, self.size)[self.abstract]

    def max(self, values: Array) -> Array:
        return max_by(self.abstract, values, self.size)[self.abstract]

    def best(self, values: Array) -> Array:
        """For each abstract, the first sentence with its largest value."""
        tops = np.flatnonzero(values == self.max(values))
        return tops[np.searchsorted(tops, self.bounds[:-1])]

    def place_features(self) -> Array:
        index, remaining = self.index, self.remaining
        return columns(
            self.position, np.log1p(self.total), index == 0, index == 1, remaining == 0, remaining == 1, remaining == 2
        )

    def in_context(self, chances: Array, tokens: Tokens) -> Array:
        """Features that set a sentence's own class chances among those of its neighbours."""
        return columns(
            chances,
            np.log(chances + 1e-3),
            *(self.neighbour(chances, by) for by in (-2, -1, 1, 2)),
            self.sum(chances) / self.total[:, None],
            chances - self.max(chances),
            self.place_features(),
            np.log1p(tokens.counts),
            np.log1p(tokens.count(lexicon.NUMBER)),
        )
