"""Place each sentence in a zone of the abstract: from its heading, or else from words and position."""

import functools
from collections.abc import Sequence

import numpy as np

from bottomline.annotation.layout import Layout
from bottomline.annotation.tokens import Tokens
from bottomline.models import store
from bottomline.models.layers import bag_scores, network, softmax
from bottomline.models.store import Array, Model

ZONES = ("BACKGROUND", "OBJECTIVE", "METHODS", "RESULTS", "CONCLUSIONS")
BACKGROUND, OBJECTIVE, METHODS, RESULTS, CONCLUSIONS = range(len(ZONES))


def classify_headings(model: Model, headings: Sequence[str]) -> Array:
    return softmax(bag_scores(model, "heading", Tokens(headings).ngrams))


@functools.lru_cache(maxsize=10_000)
def _heading_zones(heading: str | None) -> Array:
    """A weight for each zone, by which a heading shifts what the words say."""
    if heading is None:
        return np.ones(len(ZONES))
    parts = heading.replace("/", " AND ").replace(" & ", " AND ").split(" AND ")
    found = classify_headings(store.bundled("zones"), [heading, *parts])
    # "METHODS AND RESULTS" allows both of its zones, and the words decide between them.
    weights = found[0] ** 3
    if "RESULT" in heading or "FINDING" in heading:
        weights = np.maximum(weights, found[1:].max(axis=0) ** 3)
    return np.asarray(weights + 1e-6)


def zones_from_text(model: Model, tokens: Tokens, layout: Layout) -> Array:
    return softmax(
        network(model, "context", layout.in_context(softmax(bag_scores(model, "words", tokens.ngrams)), tokens))
    )


def zones_given_headings(from_text: Array, sections: Sequence[str | None]) -> Array:
    weighted = (from_text + 1e-3) * np.array([_heading_zones(section) for section in sections]).reshape(-1, len(ZONES))
    return np.asarray(weighted / weighted.sum(axis=1, keepdims=True))
