"""How often experts use each word, as a table that a word model reads."""

import numpy as np

from bottomline.annotation.tokens import keyed
from bottomline.models.store import Array
from bottomline.selection.triples.words import RATE_SLOTS

_PRIOR_USES = 8
_RARE_WORDS_RATE = 0.8  # of the overall rate


def once_each(example: Array, slots: Array) -> Array:
    """Weights by which a word that one example repeats counts once."""
    _, same, counts = np.unique(keyed(example, slots), return_inverse=True, return_counts=True)
    return 1 / counts[same]


def rate_table(slots: Array, used: Array, shares: Array) -> Array:
    """For each slot, the log odds of its being used, and the log of how often it was seen."""
    uses, hits = (np.bincount(slots, shares * part, RATE_SLOTS) for part in (1, used))
    rate = (hits + _PRIOR_USES * _RARE_WORDS_RATE * used.mean() + 1e-3) / (uses + _PRIOR_USES + 2e-3)
    return (np.column_stack((np.log(rate / (1 - rate)), np.log1p(uses))) * 32).round().astype(np.float16) / 32
