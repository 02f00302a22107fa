"""Intervals and paired tests. Questions are resampled, since one question's abstracts are not independent."""

import numpy as np

from bottomline.models.store import Array

RESAMPLES = 2000


class Bootstrap:
    def __init__(self, questions: list[str], seed: int) -> None:
        names, self._question = np.unique(questions, return_inverse=True)
        self._draws = np.random.default_rng(seed).multinomial(
            len(names), np.full(len(names), 1 / len(names)), RESAMPLES
        )

    def _means(self, values: Array) -> Array:
        return self._draws @ np.bincount(self._question, values) / (self._draws @ np.bincount(self._question))

    def interval(self, values: Array) -> tuple[float, float, float]:
        """The mean, and the ends of its 95% interval."""
        low, high = np.percentile(self._means(values), [2.5, 97.5]).tolist()
        return float(values.mean()), low, high

    def p_value(self, differences: Array) -> float:
        """Two-sided, against a mean difference of zero."""
        means = self._means(differences)
        return float(min(1, 2 * (min((means <= 0).sum(), (means >= 0).sum()) + 1) / (RESAMPLES + 1)))
