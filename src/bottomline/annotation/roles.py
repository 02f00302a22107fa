"""PIBOSO roles (Kim et al. 2011): several may hold for one sentence."""

import functools

import numpy as np

from bottomline.annotation.layout import Layout
from bottomline.annotation.tokens import Tokens
from bottomline.models.layers import bag_scores, columns, network, sigmoid
from bottomline.models.store import Array, Model

ROLES = ("population", "intervention", "background", "outcome", "study design", "other")
POPULATION, INTERVENTION, BACKGROUND, OUTCOME, STUDY_DESIGN, OTHER = range(len(ROLES))
_THRESHOLD = 0.45
# The training copy of the corpus has no headings, so those that name a role are listed here.
_NAMED_BY_HEADING = {
    POPULATION: ("PATIENTS", "PARTICIPANTS", "SUBJECTS", "POPULATION", "PATIENT(S)", "STUDY POPULATION"),
    INTERVENTION: ("INTERVENTION", "INTERVENTIONS", "INTERVENTION(S)"),
    STUDY_DESIGN: ("DESIGN", "STUDY DESIGN"),
}
_HEADING_SHIFT = 1.0


def role_features(from_words: Array, zones: Array, tokens: Tokens, layout: Layout) -> Array:
    return columns(
        layout.in_context(from_words, tokens), zones, layout.neighbour(zones, -1), layout.neighbour(zones, 1)
    )


@functools.lru_cache(maxsize=10_000)
def _heading_shift(heading: str | None) -> Array:
    return np.array([_HEADING_SHIFT * (heading in _NAMED_BY_HEADING.get(role, ())) for role in range(len(ROLES))])


def role_chances(model: Model, zones: Array, sections: list[str | None], tokens: Tokens, layout: Layout) -> Array:
    from_words = sigmoid(bag_scores(model, "words", tokens.ngrams))
    shifts = np.array([_heading_shift(section) for section in sections]).reshape(-1, len(ROLES))
    return sigmoid(network(model, "context", role_features(from_words, zones, tokens, layout)) + shifts)


def decide_roles(chances: Array) -> Array:
    """Every likely role, and always the likeliest; "other" only on its own."""
    likeliest = chances == chances.max(axis=1, keepdims=True)
    held = (chances >= _THRESHOLD) | likeliest
    held[likeliest[:, OTHER]] = False
    held[:, OTHER] = likeliest[:, OTHER]
    return np.asarray(held)
