"""Tag the words that name a study's population, interventions and outcomes."""

import numpy as np

from bottomline.annotation import lexicon
from bottomline.annotation.tokens import Tokens
from bottomline.models.layers import columns, mix, network, slots, softmax
from bottomline.models.store import Array, Model

ELEMENTS = ("none", "population", "intervention", "outcome")
NONE, POPULATION, INTERVENTION, OUTCOME = range(len(ELEMENTS))


def window_hashes(tokens: Tokens, types: Array) -> Array:
    """One row for each kind of feature, one column for each token."""
    form, before, after = tokens.form, tokens.shifted(tokens.form, -1), tokens.shifted(tokens.form, 1)
    kinds = (
        tokens.stem,
        before,
        after,
        tokens.shifted(form, -2),
        tokens.shifted(form, 2),
        mix(before, form),
        mix(form, after),
        tokens.suffix,
        types,
    )
    return np.stack([mix(values, index) for index, values in enumerate(kinds)])


def chances_from_window(model: Model, hashes: Array) -> Array:
    table = model["window.table"]
    scores = table.take(slots(hashes, len(table)), axis=0).sum(axis=0) + model["window.bias"]
    return softmax(scores)[:, 1:]


def context_features(chances: Array, tokens: Tokens, zones: Array, same_stem: Array) -> Array:
    """`same_stem` numbers the distinct stems of each abstract: a word tends to keep its element."""
    frequency = np.bincount(same_stem)
    usual = (
        np.column_stack([np.bincount(same_stem, column) for column in chances.T]) / np.maximum(frequency, 1)[:, None]
    )
    sentence = np.column_stack([np.bincount(tokens.owner, column, tokens.size) for column in chances.T])
    before, after = tokens.shifted(chances, -1), tokens.shifted(chances, 1)
    return columns(
        chances,
        before,
        after,
        tokens.shifted(before + tokens.shifted(before, -1), -1),
        tokens.shifted(after + tokens.shifted(after, 1), 1),
        usual.take(same_stem, axis=0),
        np.log1p(frequency)[same_stem],
        columns(sentence / np.maximum(tokens.counts, 1)[:, None], zones).take(tokens.owner, axis=0),
        tokens.content,
        tokens.has(lexicon.WORD),
    )


def element_chances(model: Model, tokens: Tokens, types: Array, zones: Array, same_stem: Array) -> Array:
    from_window = chances_from_window(model, window_hashes(tokens, types))
    return softmax(network(model, "context", context_features(from_window, tokens, zones, same_stem)))
