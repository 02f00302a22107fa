"""The systems of both papers that are built on QSpec's features."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bottomline.models.store import Array
from bottomline.selection.choice import Choice, Request, Round
from bottomline.selection.qspec import features as f
from bottomline.selection.qspec.picking import Stack, fill_slots

OF_2013 = f.Variant(tuple(range(len(f.FEATURES))), scales_roles=True)
OF_2012 = f.Variant((f.POSITION, f.LENGTH, f.PIPS, f.PDPS, f.MMR), scales_roles=False)
SEARCHED = {
    "qspec": OF_2013,
    "qspec-2012": OF_2012,
    "position-independent": f.Variant((f.LENGTH, f.PIPS, f.MMR, f.SEMANTIC_TYPES, f.ASSOCIATIONS), True),
    "position-independent-2012": f.Variant((f.POSITION, f.LENGTH, f.PIPS, f.MMR), False, "relative"),
}


def _choose(
    request: Request, variant: f.Variant, trade_off: float, shares_of: Callable[[int, Array], Array]
) -> list[Choice]:
    used, choices = list(variant.features), []
    names = [f.FEATURES[feature] for feature in used]
    for index, count in enumerate(request.asked.abstracts.layout.counts.tolist()):
        stack = Stack.of([f.score_abstract(request.asked, index, request.model, variant)])
        picks, scores, rounds = list[int](), [], []
        for slot, features, chosen in fill_slots(
            stack,
            min(request.n, count),
            trade_off,
            lambda slot, features: shares_of(slot, features)[..., used].sum(axis=-1),
        ):
            shares, pick = shares_of(slot, features)[0][:, used], int(chosen[0])
            if request.explain:
                rounds.append(Round(names, shares, sorted(set(range(count)) - set(picks)), [pick]))
            picks.append(pick)
            scores.append(float(shares[pick].sum()))
        choices.append(Choice(picks, scores, rounds))
    return choices


@dataclass(frozen=True, eq=False)
class QSpec:
    """A weighted sum. `weights` names arrays of the model, or is the seven weights and then lambda."""

    variant: f.Variant
    weights: str | Array

    def __call__(self, request: Request) -> list[Choice]:
        given = request.model[f"{self.weights}.weights"] if isinstance(self.weights, str) else self.weights
        by_slot = np.broadcast_to(given, (f.SLOTS, len(f.FEATURES) + 1)).astype(np.float32)
        return _choose(
            request, self.variant, float(by_slot[0, -1]), lambda slot, features: features * by_slot[slot, :-1]
        )


PUBLISHED_2012 = QSpec(OF_2012, np.array([1.0, 0.8, 0.1, 0.8, 0.1, 0, 0, 0.1]))


def naive_bayes(request: Request) -> list[Choice]:
    """One Gaussian classifier a slot; a feature's share is its log likelihood ratio."""
    means, variances = request.model["naive-bayes.means"], request.model["naive-bayes.variances"]

    def log_ratios(slot: int, features: Array) -> Array:
        other, ideal = (
            -((features - mean) ** 2 / variance + np.log(variance)) / 2
            for mean, variance in zip(means[slot], variances[slot], strict=True)
        )
        return ideal - other

    return _choose(request, OF_2013, float(request.model["qspec.weights"][-1]), log_ratios)
