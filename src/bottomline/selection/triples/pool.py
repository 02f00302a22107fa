"""Score any set of an abstract's candidate sentences. A set is a row of zeros and ones over the candidates."""

from typing import NamedTuple

import numpy as np

from bottomline.annotation import zones
from bottomline.annotation.asked import Asked
from bottomline.models.store import Array
from bottomline.selection.triples.sentences import Sentences, conclusion_strength, specificity

TERMS = ("expected match", "repetition", "kind and place", "spread", "conclusion", "result asked about", "stands alone")
_REFERENCE_LENGTHS = (25, 70)  # a short and a long expert's summary, in words


class Priorities(NamedTuple):
    """What a reader gains beyond ROUGE, in its units. docs/methods.md says how these were set."""

    conclusion: float = 0.015
    finding: float = 0.003
    evidence: float = 0.001
    specific_evidence: float = 0.035
    standing_alone: float = 0.02


class Pool:
    def __init__(self, asked: Asked, sentences: Sentences, candidates: Array) -> None:
        """`candidates` has a row of sentence numbers for each abstract, padded with -1."""
        self.asked, self.sentences, self.candidates = asked, sentences, candidates
        self.real = candidates >= 0
        self.overlap = self._overlap()
        # [abstract, i, j]: candidate j comes just before candidate i.
        self.precedes = (candidates[:, :, None] - 1 == candidates[:, None, :]) & self.real[:, None, :]

    def _overlap(self) -> list[Array]:
        """The expected matches that each pair of candidates would count twice."""
        size, width = self.candidates.shape
        place = np.full(len(self.sentences.hits), -1)
        place[self.candidates[self.real]] = np.flatnonzero(self.real)
        at = place[self.sentences.sentence]
        at, stem = at[at >= 0], self.sentences.stem[at >= 0]
        repeated = np.bincount(stem, minlength=len(self.sentences.stem_hits)) > 1
        at, stem = at[repeated[stem]], stem[repeated[stem]]
        stems, owner, number = np.flatnonzero(repeated), at // width, np.cumsum(repeated) - 1
        first = np.full(size, len(stems))
        np.minimum.at(first, owner, number[stem])
        column = number[stem] - first[owner]
        has = np.zeros((size, width, column.max(initial=0) + 1), np.float32)
        worth = np.zeros((size, 2, has.shape[2]), np.float32)
        has[owner, at % width, column] = 1
        worth[owner, :, column] = self.sentences.stem_hits[stem]
        apart = 1 - np.eye(width, dtype=np.float32)
        return [(has * worth[:, None, kind]) @ has.transpose(0, 2, 1) * apart for kind in range(2)]

    def total(self, sets: Array, values: Array) -> Array:
        """Sum a sentence's values over each set: abstract by set by value."""
        return sets @ (values.reshape(len(values), -1)[self.candidates] * self.real[..., None])

    def set_features(self, sets: Array) -> tuple[Array, Array, Array]:
        """The parts of an expected ROUGE, of what repetition takes from it, and of the spread over zones."""
        batch = self.asked.abstracts
        totals = self.total(sets, np.column_stack((batch.lengths, self.sentences.hits, batch.zones)))
        length, hits, in_zone = totals[..., :1], totals[..., 1:3], totals[..., 3:]
        twice = np.stack([((sets @ overlap) * sets).sum(axis=-1) / 2 for overlap in self.overlap], axis=-1)
        expected = np.concatenate((hits, np.ones_like(length)), axis=-1)
        match, repetition = (
            np.concatenate([100 * part / (length + words) for words in _REFERENCE_LENGTHS], axis=-1)
            for part in (expected, twice)
        )
        adjacent = ((sets @ self.precedes.astype(np.float32)) * sets).sum(axis=-1, keepdims=True)
        return match, repetition, np.concatenate((np.minimum(in_zone, 1), adjacent), axis=-1)

    def terms(self, sets: Array, set_weights: Array, worth: Array, priorities: Priorities) -> Array:
        """Abstract by set by term. `worth` is each sentence's fitted value on its own."""
        asked, batch = self.asked, self.asked.abstracts
        parts = self.set_features(sets)
        weights = np.split(set_weights, np.cumsum([part.shape[-1] for part in parts[:-1]]))
        match, repetition, spread = (part @ own for part, own in zip(parts, weights, strict=True))
        asked_about = asked.evidence * (priorities.evidence + priorities.specific_evidence * specificity(asked))
        is_fragment = batch.lengths < 5
        own, result, flaws = np.moveaxis(
            self.total(sets, np.column_stack((worth, asked_about, batch.dependence + is_fragment))), -1, 0
        )
        rescued = self.precedes * batch.dependence[self.candidates][..., None]
        concludes = (sets * (conclusion_strength(asked)[self.candidates] * self.real)[:, None, :]).max(axis=-1)
        return np.stack(
            (
                match,
                repetition,
                own,
                spread,
                priorities.conclusion * concludes,
                result + priorities.finding * parts[2][..., zones.RESULTS],
                priorities.standing_alone * (((sets @ rescued) * sets).sum(axis=-1) - flaws),
            ),
            axis=-1,
        )
