"""Fit the weights of QSpec and of the baselines that learn."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.svm import LinearSVR

from bottomline.evaluation.rouge import words
from bottomline.models.store import Array, Arrays, Model
from bottomline.selection.baselines import fastsum_features
from bottomline.selection.qspec.features import FEATURES, MMR, SLOTS, Variant, score_abstract
from bottomline.selection.qspec.picking import Stack, fill_slots, marginal_relevance, weighted_sum
from bottomline.selection.qspec.systems import SEARCHED
from bottomline.training.fitting import SEED, folds
from bottomline.training.lattice import Point, coordinate_ascent
from bottomline.training.qspec_statistics import count_statistics
from bottomline.training.summaries import Summarised

OBJECTIVES = ("recall", "rouge")
_BUCKET = 256


class Search:
    """Scores a point of the lattice on every example. Abstracts are stacked by length to waste little padding."""

    def __init__(self, data: Summarised, model: Model, variant: Variant, rows: Array, ideal: Array) -> None:
        self.variant, self.ideal = variant, ideal
        self.scored = [score_abstract(data.asked, row, model, variant) for row in rows]
        self.stacks = [Stack.of(self.scored[start : start + _BUCKET]) for start in range(0, len(rows), _BUCKET)]
        alignments = [data.alignments[row] for row in rows]
        width = max(alignment.masks.shape[1] for alignment in alignments)
        self.masks = np.vstack([np.pad(each.masks, ((0, 0), (0, width - each.masks.shape[1]))) for each in alignments])
        self.lengths = np.concatenate([alignment.lengths for alignment in alignments])
        self.starts = np.cumsum([0, *(len(alignment.lengths) for alignment in alignments[:-1])])[:, None]
        self.reference_lengths = np.array([alignment.reference_length for alignment in alignments])
        self._measured: dict[Point, dict[str, Array]] = {}

    def weights(self, point: Point) -> Array:
        weights = np.zeros(len(FEATURES) + 1)
        weights[[*self.variant.features, -1]] = point
        return weights

    def measure(self, point: Point) -> dict[str, Array]:
        if point not in self._measured:
            scorer = weighted_sum(np.tile(self.weights(point)[:-1].astype(np.float32), (SLOTS, 1)))
            picks = np.vstack(
                [
                    np.column_stack([chosen for _, _, chosen in fill_slots(stack, SLOTS, point[-1], scorer)])
                    for stack in self.stacks
                ]
            )
            hits = np.bitwise_count(np.bitwise_or.reduce(self.masks[picks + self.starts], axis=1)).sum(axis=1)
            rouge = 2 * hits / np.maximum(self.reference_lengths + self.lengths[picks + self.starts].sum(axis=1), 1)
            recall = (picks == self.ideal).mean(axis=1)
            self._measured[point] = {"rouge": rouge.astype(np.float32), "recall": recall.astype(np.float32)}
        return self._measured[point]

    def best(self, objective: str, rows: Array | slice = slice(None), restarts: int = 8) -> Point:
        dimensions = len(self.variant.features) + 1
        return coordinate_ascent(
            lambda point: float(self.measure(point)[objective][rows].mean()), dimensions, restarts=restarts
        )

    def cross_validate(self, objective: str, groups: Array) -> float:
        held_out = [self.measure(self.best(objective, fit, restarts=2))["rouge"][held] for fit, held in folds(groups)]
        return round(float(np.concatenate(held_out).mean()), 4)


def _regression(features: Array, overlap: Array) -> Array:
    spread = np.maximum(features.std(axis=0), 1e-9)
    machine = LinearSVR(C=0.1, max_iter=3000, random_state=SEED).fit(
        (features - features.mean(axis=0)) / spread, overlap
    )
    return machine.coef_ / spread


def _jaccard(data: Summarised, row: int) -> list[float]:
    wanted = set(words(data.examples[row].reference))
    sentences = (set(words(text)) for text in data.batch.texts[data.batch.layout.rows(row)])
    return [len(wanted & sentence) / max(len(wanted | sentence), 1) for sentence in sentences]


def _slot_features(search: Search, slot: int, trade_off: float) -> Array:
    """Every sentence's features for a slot, given that the earlier slots hold their ideal sentences."""
    parts = []
    for scored, ideal in zip(search.scored, search.ideal, strict=True):
        features = scored.scores[slot].copy()
        if slot:
            features[:, MMR] = marginal_relevance(
                features[:, MMR], scored.similarity[ideal[:slot]].max(axis=0), trade_off
            )
        parts.append(features)
    return np.vstack(parts)


def fit_qspec(
    data: Summarised, relations: Array, objective: str | None, advance: Callable[[str], None]
) -> tuple[Arrays, dict[str, Any]]:
    """Without an `objective`, cross-validation chooses one. Returns the arrays and notes for the card."""
    counts = data.batch.layout.counts
    rows = np.array(sorted(np.flatnonzero(counts >= SLOTS), key=lambda row: counts[row]))
    ideal = np.array([data.alignments[row].ideal() for row in rows])
    arrays = count_statistics(data, ideal, rows, relations)
    searches = {name: Search(data, Model(arrays), variant, rows, ideal) for name, variant in SEARCHED.items()}
    notes: dict[str, Any] = {}
    advance("Choosing the objective")
    if objective is None:
        scores = {name: searches["qspec"].cross_validate(name, data.groups[rows]) for name in OBJECTIVES}
        objective, notes["cross-validated ROUGE-L by objective"] = max(scores, key=scores.__getitem__), scores
    notes["objective"] = objective
    advance("Searching the lattice")
    for name, search in searches.items():
        arrays[f"{name}.weights"] = search.weights(search.best(objective))
        notes[f"{name} weights"] = dict(zip((*FEATURES, "lambda"), arrays[f"{name}.weights"].tolist(), strict=True))

    advance("Fitting the regressions")
    search, trade_off = searches["qspec"], float(arrays["qspec.weights"][-1])
    overlap = np.concatenate([_jaccard(data, row) for row in rows])
    by_slot = [_slot_features(search, slot, trade_off) for slot in range(SLOTS)]
    arrays["qspec-regression.weights"] = np.array(
        [[*_regression(features, overlap), trade_off] for features in by_slot]
    )
    arrays["fastsum.weights"] = _regression(np.vstack([fastsum_features(data.asked, row) for row in rows]), overlap)
    classes = [
        (np.delete(features, chosen, axis=0), features[chosen])
        for features, chosen in zip(by_slot, (ideal + search.starts).T, strict=True)
    ]
    arrays["naive-bayes.means"] = np.array([[part.mean(axis=0) for part in pair] for pair in classes])
    arrays["naive-bayes.variances"] = np.array([[part.var(axis=0) + 1e-9 for part in pair] for pair in classes])
    return arrays, notes
