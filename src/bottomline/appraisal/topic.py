"""Whether an abstract bears on its question at all."""

import numpy as np

from bottomline.annotation.asked import Asked
from bottomline.models.layers import columns, linear, max_by, mix, sigmoid, slots, sum_by
from bottomline.models.store import Array, Model

ON_TOPIC, OFF_TOPIC = 0.35, 0.12  # between the two, it is unknown
CLOSE, VERY_CLOSE = 0.2, 0.45
CLINICAL_TYPES = (19, 20, 37, 46, 47, 48, 61, 109, 116, 121, 127, 184, 190, 191, 195)  # conditions and treatments


def rarities(model: Model, stems: Array) -> Array:
    """Inverse document frequency among medical abstracts."""
    return model["rarity"][slots(mix(stems, 0), len(model["rarity"]))]


def word_presence(asked: Asked) -> Array:
    """For each topic word of each question, whether the title or abstract has it."""
    return asked.words.found | asked.words.in_title


def topic_features(model: Model, asked: Asked) -> Array:
    batch, words, size = asked.abstracts, asked.words, len(asked.abstracts)
    rarity, present = rarities(model, asked.topic_keys & 0xFFFFFFFF), word_presence(asked)
    sentences = np.bincount(words.word, minlength=len(rarity)) + words.in_title
    spread = np.minimum(sentences, 4) / 4
    clinical = np.isin(np.concatenate([question.topic_types for question in asked.questions]), CLINICAL_TYPES)
    weights = columns(
        rarity,
        rarity * present,
        rarity * words.in_title,
        rarity * spread,
        rarity * clinical,
        rarity * clinical * spread,
        present,
    )
    whole, found, titled, repeated, clinical_whole, clinical_found, count = sum_by(words.abstract, weights, size).T
    paired = np.bincount(batch.token_abstract[asked.phrase_ends], minlength=size)
    has_title = batch.titles.counts > 0
    return columns(
        found / (whole + 1),
        repeated / (whole + 1),
        np.where(has_title, titled, repeated * 0.7) / (whole + 1),
        np.where(clinical_whole > 0, clinical_found / (clinical_whole + 0.5), repeated / (whole + 1)),
        np.log1p(repeated),
        max_by(
            words.abstract,
            columns(rarity * spread, rarity * spread * clinical, rarity * present, rarity * ~present),
            size,
        )
        / 4,
        np.log1p(count),
        np.minimum(paired, 2),
    )


def topic_chances(model: Model, asked: Asked) -> Array:
    return sigmoid(linear(model, "topic", topic_features(model, asked))[:, 0])


def closeness(model: Model, asked: Asked) -> Array:
    """The chance that an abstract is evidence on the question, given that it shares the question's words."""
    return sigmoid(linear(model, "closeness", topic_features(model, asked))[:, 0])
