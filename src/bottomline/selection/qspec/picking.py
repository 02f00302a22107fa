"""Fill the slots one after another. Many abstracts go at once, so that the weight search runs this same code."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bottomline.models.store import Array
from bottomline.selection.qspec.features import MMR, SLOTS, Scored

Scorer = Callable[[int, Array], Array]


class Stack(NamedTuple):
    """Abstracts padded to one length: `scores` is slot by abstract by sentence by feature."""

    scores: Array
    similarity: Array
    characters: Array

    @classmethod
    def of(cls, abstracts: Sequence[Scored]) -> "Stack":
        size, width = len(abstracts), max(len(each.characters) for each in abstracts)
        stack = cls(
            np.zeros((SLOTS, size, width, abstracts[0].scores.shape[2]), np.float32),
            np.zeros((size, width, width), np.float32),
            np.zeros((size, width), np.int32),
        )
        for index, each in enumerate(abstracts):
            count = len(each.characters)
            stack.scores[:, index, :count] = each.scores
            stack.similarity[index, :count, :count] = each.similarity
            stack.characters[index, :count] = each.characters
        return stack


def slot_of(pick: int, n: int) -> int:
    """Spread the three slots' statistics over `n` picks; a single pick is a last sentence."""
    return SLOTS - 1 if n == 1 else int(pick * (SLOTS - 1) / (n - 1) + 0.5)


def marginal_relevance(relevance: Array, redundancy: Array, trade_off: float) -> Array:
    """Equation 3."""
    return trade_off * relevance - (1 - trade_off) * redundancy


def fill_slots(stack: Stack, n: int, trade_off: float, scorer: Scorer) -> Iterator[tuple[int, Array, Array]]:
    """Yield each pick's slot, the features that it saw, and the sentence chosen in each abstract."""
    free, everyone = stack.characters > 0, np.arange(len(stack.characters))
    redundancy = np.zeros(free.shape, np.float32)
    for pick in range(n):
        slot = slot_of(pick, n)
        features = stack.scores[slot].copy()
        if pick:
            features[..., MMR] = marginal_relevance(features[..., MMR], redundancy, trade_off)
        totals = np.where(free, scorer(slot, features), -np.inf)
        tied = free & (totals >= totals.max(axis=1, keepdims=True) - 1e-7)
        chosen = (tied * stack.characters).argmax(axis=1)
        yield slot, features, chosen
        free[everyone, chosen] = False
        redundancy = np.maximum(redundancy, stack.similarity[everyone, chosen])


def weighted_sum(weights: Array) -> Scorer:
    """Equation 9, with a row of weights for each slot."""
    return lambda slot, features: (features.reshape(-1, features.shape[-1]) @ weights[slot]).reshape(
        features.shape[:-1]
    )
