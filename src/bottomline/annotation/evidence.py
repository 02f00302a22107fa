"""Find the sentence that reports the very result that a question asks about.

The question is a bag of words here. What marks a word as the outcome is how the abstract uses it.
"""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from bottomline.annotation import lexicon, pico, zones
from bottomline.annotation.tokens import keyed, member
from bottomline.models.layers import columns, linear, sum_by
from bottomline.models.store import Array, Model

if TYPE_CHECKING:
    from bottomline.annotation.asked import Asked


class QuestionWords(NamedTuple):
    """How each abstract uses each topic word of its question, and the sentences that have the word."""

    abstract: Array
    found: Array
    rarity: Array
    in_title: Array
    elements: Array
    sentence: Array
    word: Array

    @property
    def outcome_weight(self) -> Array:
        return self.found * self.rarity * (self.elements[:, pico.OUTCOME] + 0.15) * (1 - 0.4 * self.in_title)


def question_words(asked: "Asked") -> QuestionWords:
    batch, topic = asked.abstracts, asked.topic_keys
    tokens, words = asked.matches
    pairs = np.unique(keyed(batch.tokens.owner[tokens], words))
    sentence, word, abstract = pairs >> 32, pairs & 0xFFFFFFFF, topic >> 32
    uses, sentences = np.bincount(words, minlength=len(topic)), np.bincount(word, minlength=len(topic))
    elements = np.column_stack([np.bincount(words, column, len(topic)) for column in batch.elements[tokens].T])
    rarity = np.log((batch.layout.counts[abstract] + 1) / (sentences + 0.5))
    in_title = member(topic, np.sort(keyed(batch.titles.owner, batch.titles.stem)))
    return QuestionWords(abstract, uses > 0, rarity, in_title, elements / np.maximum(uses, 1)[:, None], sentence, word)


def evidence_features(asked: "Asked") -> Array:
    batch, words = asked.abstracts, asked.words
    layout, tokens, size = batch.layout, batch.tokens, len(batch.texts)
    reports = batch.zones[:, zones.RESULTS] + 0.5 * batch.zones[:, zones.CONCLUSIONS]
    reported = np.bincount(words.word, reports[words.sentence], len(words.found))
    weights = words.found[:, None] * np.column_stack(
        (
            np.ones(len(reported)),
            words.rarity,
            words.rarity * ~words.in_title,
            words.outcome_weight,
            words.elements[:, pico.OUTCOME],
            words.elements[:, pico.OUTCOME] / (reported + 0.5),
            1 / (reported + 0.5),
            words.elements[:, pico.INTERVENTION],
        )
    )
    covered = sum_by(words.sentence, weights[words.word], size)
    shares = covered / (sum_by(words.abstract, weights, layout.size)[layout.abstract] + 0.05)
    in_results = shares * reports[:, None]
    phrases = np.bincount(tokens.owner[asked.phrase_ends], batch.elements[asked.phrase_ends, pico.OUTCOME] + 0.2, size)
    outcome = batch.elements[:, pico.OUTCOME] * tokens.content
    other_outcomes = np.bincount(tokens.owner, outcome * ~asked.in_question, size)
    return columns(
        shares,
        in_results - layout.max(in_results),
        layout.neighbour(shares[:, 3], -1),
        np.log1p(phrases),
        np.log1p(other_outcomes),
        batch.zones,
        layout.position,
        batch.zones[:, zones.RESULTS] * layout.neighbour(batch.zones[:, zones.METHODS], -1),
        np.log1p(batch.lengths),
        np.minimum(batch.cue_counts, 2),
        np.log1p(tokens.count(lexicon.NUMBER)),
    )


def evidence_chances(model: Model, features: Array, asked: "Asked") -> Array:
    """For each sentence, the chance that it, of all in its abstract, holds the result."""
    layout = asked.abstracts.layout
    scores = linear(model, "evidence", features)[:, 0]
    raised = np.exp(scores - layout.max(scores))
    return raised / layout.sum(raised)
