"""What each sentence would bring to a summary, whatever else is in it."""

from typing import NamedTuple

import numpy as np

from bottomline.annotation import lexicon, zones
from bottomline.annotation.asked import Asked
from bottomline.models.layers import columns
from bottomline.models.store import Array

_GRAIN = 256  # chances become whole numbers, so that sums do not depend on the order of adding


class Sentences(NamedTuple):
    """`hits` are the expected matches of content words and of stop words.

    `sentence` and `stem` list which sentence has which stem, and `stem_hits` is what a stem is worth.
    """

    hits: Array
    features: Array
    sentence: Array
    stem: Array
    stem_hits: Array


def describe_sentences(asked: Asked, word_tokens: Array, chances: Array) -> Sentences:
    batch, tokens = asked.abstracts, asked.abstracts.tokens
    sentence, stem, content = tokens.owner[word_tokens], batch.stem_index[word_tokens], tokens.content[word_tokens]
    kinds = (chances * content, chances * ~content)
    hits = np.column_stack([np.bincount(sentence, kind, tokens.size) for kind in kinds])
    uses = np.maximum(np.bincount(stem), 1)
    stem_hits = np.column_stack([np.round(np.bincount(stem, kind) / uses * _GRAIN) / _GRAIN for kind in kinds])
    features = columns(
        batch.zones,
        batch.layout.place_features(),
        batch.role_chances,
        np.minimum(batch.cue_counts, 2),
        asked.evidence_features[:, :8],
        asked.evidence,
        np.log(asked.evidence + 1e-3),
        np.log1p(tokens.count(lexicon.NUMBER)),
        np.log1p(batch.lengths),
        batch.lengths / 10,
        hits,
        10 * hits / (batch.lengths[:, None] + 5),
    )
    return Sentences(hits, features, sentence, stem, stem_hits)


def conclusion_strength(asked: Asked) -> Array:
    """How well each sentence serves as the conclusion: the authors' first is usually their answer."""
    batch = asked.abstracts
    chance = batch.zones[:, zones.CONCLUSIONS]
    opens = 1 - batch.layout.neighbour(chance, -1)
    return (
        chance
        * (0.7 + 0.2 * opens + 0.2 * np.minimum(2 * asked.evidence_features[:, 1], 1))
        * (1 - 0.6 * batch.calls_for_research)
    )


def specificity(asked: Asked) -> Array:
    """For each sentence, how surely its abstract's question names an outcome that the abstract reports."""
    words, layout = asked.words, asked.abstracts.layout
    named = np.bincount(words.sentence, words.outcome_weight[words.word], len(layout.abstract))
    return np.minimum(layout.max(named * asked.evidence) / 0.8, 1)
