"""Where a mean ROUGE-L stands among all possible systems (Ceylan et al. 2010), by two methods."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bottomline.models.store import Array

BINS = 1000


class Distribution(NamedTuple):
    scores: Array
    chances: Array

    def percentile(self, score: float) -> float:
        return 100 * float(self.chances[self.scores <= score].sum())


def histogram(scores: Array) -> Array:
    return np.bincount(np.minimum((scores * BINS).astype(np.intp), BINS - 1)) / len(scores)


def rebinned(histograms: Sequence[Array]) -> Distribution:
    """The papers' way: the running mean is put back into 1,000 bins after each abstract, which widens it."""
    running = histograms[0]
    for count, own in enumerate(histograms[1:], 2):
        old, new = np.flatnonzero(running > 1e-12), np.flatnonzero(own)
        # A mean between two bins is shared between them. Rounding would drift towards the long tail.
        below, part = np.divmod((old[:, None] * (count - 1) + new).ravel(), count)
        chances, upper = np.outer(running[old], own[new]).ravel(), part / count
        running = np.bincount(
            np.concatenate((below, below + 1)), np.concatenate((chances * (1 - upper), chances * upper))
        )
    return Distribution((np.arange(len(running)) + 0.5) / BINS, running / running.sum())


def exact(histograms: Sequence[Array]) -> Distribution:
    """The distribution of the mean itself: one convolution of all the histograms."""
    total = _convolved(histograms).clip(0)
    return Distribution((np.arange(len(total)) / len(histograms) + 0.5) / BINS, total / total.sum())


def _convolved(histograms: Sequence[Array]) -> Array:
    if len(histograms) == 1:
        return histograms[0]
    one, other = _convolved(histograms[::2]), _convolved(histograms[1::2])
    size = len(one) + len(other) - 1
    padded = 1 << size.bit_length()
    return np.fft.irfft(np.fft.rfft(one, padded) * np.fft.rfft(other, padded), padded)[:size]
