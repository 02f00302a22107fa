"""What the intervention did to the outcome that the question asks about."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bottomline.annotation import lexicon, pico
from bottomline.annotation.asked import Asked
from bottomline.annotation.questions import Question
from bottomline.annotation.tokens import member, stem_hashes, token_hash
from bottomline.appraisal.findings import Finding, Words, read_finding
from bottomline.models.layers import linear, sigmoid, sum_by
from bottomline.models.store import Array, Model
from bottomline.results import Direction

DIRECTIONS: tuple[Direction, ...] = ("increased", "decreased", "no difference")
# A reversed direction is the worst error, so the way must be surer than the difference.
_SURE_OF_NONE, _SURE_OF_A_DIFFERENCE, _SURE_OF_THE_WAY = 0.52, 0.7, 0.87
_WORTH_READING = 0.12
_TREATED = stem_hashes("intervention experimental")


class _Parts(NamedTuple):
    """A row for each topic word of a question. `hint` is +1 where grammar marks the outcome, -1 the treatment."""

    comparator: Array
    elsewhere: Array
    phrase: Array
    hint: Array
    unwanted: Array


@functools.lru_cache(maxsize=512)
def _parts(question: Question) -> _Parts:
    tokens, frame = question.tokens, question.frame
    joins = question.is_topic | ~tokens.has(lexicon.WORD) | (tokens.word == token_hash("of"))
    phrases = np.cumsum(
        ~joins | (frame.target & ~np.roll(frame.target, 1)) | (np.roll(frame.comparator, 1) != frame.comparator)
    )
    order = np.flatnonzero(question.is_topic)
    order = order[np.argsort(frame.comparator[order], kind="stable")]
    _, first = np.unique(tokens.stem[order], return_index=True)
    return _Parts(
        question.topic_words_in(frame.comparator),
        question.topic_words_in(~frame.comparator),
        phrases[order[first]],
        question.topic_words_in(frame.target).astype(float) - question.topic_words_in(frame.subject),
        question.names_a_harm,
    )


class Reader:
    """Marks the tokens that name the outcome and each arm, then reads any sentence of the batch."""

    def __init__(self, asked: Asked) -> None:
        self.batch, words = asked.abstracts, asked.words
        parts = _Parts(*map(np.concatenate, zip(*map(_parts, asked.questions), strict=True)))
        _, phrase = np.unique(words.abstract << 32 | parts.phrase, return_inverse=True)
        own = (
            words.elements[:, pico.OUTCOME] - words.elements[:, pico.INTERVENTION] - 0.15 * words.in_title
        ) * words.found
        leaning = (
            own / 3
            + (np.bincount(phrase, own) / np.maximum(np.bincount(phrase, words.found), 1))[phrase]
            + 0.3 * parts.hint
        )
        is_outcome = parts.elsewhere & (leaning > 0.05)
        is_setting = (words.elements[:, pico.POPULATION] > 0.5) & (parts.hint >= 0)
        arm = np.where(parts.comparator, -1.0 * ~parts.elsewhere, ~is_outcome & ~is_setting)
        size = len(self.batch)
        self.is_unwanted = sum_by(words.abstract, parts.unwanted * is_outcome, size) > 0
        # The outcome must be there, and so must something that could have changed it.
        self.is_askable = (
            sum_by(words.abstract, 1.0 * (is_outcome & words.found), size)
            >= 0.5 * sum_by(words.abstract, 1.0 * is_outcome, size)
        ) & (sum_by(words.abstract, 1.0 * ((arm > 0) & words.found | parts.comparator & parts.elsewhere), size) > 0)
        tokens, (matched, word) = self.batch.tokens, asked.matches
        self.outcome = np.bincount(matched, (is_outcome * words.rarity)[word], len(tokens))
        self.arm = np.sign(np.bincount(matched, arm[word], len(tokens))).astype(np.intp)
        unnamed = ~asked.in_question
        self.arm[unnamed & tokens.has(lexicon.CONTROL)] = -1
        self.arm[unnamed & member(tokens.stem, _TREATED)] = 1
        self.names_outcome = np.bincount(tokens.owner, self.outcome, tokens.size) > 0

    def read(self, row: int) -> Finding:
        tokens, text = self.batch.tokens, self.batch.texts[row]
        own = slice(tokens.bounds[row], tokens.bounds[row + 1])
        starts = tokens.start[own].tolist()
        words = [text[start:end].lower() for start, end in zip(starts, tokens.end[own].tolist(), strict=True)]
        sentence = Words(
            text, words, tokens.flags[own].tolist(), starts, self.outcome[own].tolist(), self.arm[own].tolist()
        )
        return read_finding(sentence, self.is_unwanted[self.batch.layout.abstract[row]])


def finding_chances(model: Model, findings: Sequence[Finding]) -> Array:
    differs, rises = (
        sigmoid(linear(model, name, np.array(features, np.float32))[:, 0])
        for name, features in zip(("difference", "way"), zip(*findings, strict=True), strict=True)
    )
    return np.column_stack((differs * rises, differs * (1 - rises), 1 - differs))


def direction_chances(model: Model, asked: Asked, wanted: Array) -> tuple[Array, Array]:
    """For each `wanted` abstract, the chance of each direction, and the sentence that most says so."""
    reader, layout = Reader(asked), asked.abstracts.layout
    weights = asked.evidence
    best = layout.best(weights)
    readable = (wanted & reader.is_askable & reader.names_outcome[best])[layout.abstract]
    rows = np.flatnonzero(
        readable & (weights >= _WORTH_READING) & reader.names_outcome & (asked.abstracts.tokens.counts < 400)
    )
    if not len(rows):
        return np.zeros((layout.size, len(DIRECTIONS))), best
    chances = finding_chances(model, [reader.read(row) for row in rows.tolist()])
    totals = sum_by(layout.abstract[rows], chances * weights[rows, None], layout.size)
    # Weight that went to sentences left unread counts partly as doubt.
    read = totals.sum(axis=1, keepdims=True)
    support = np.zeros(len(weights))
    support[rows] = weights[rows] * chances[np.arange(len(rows)), totals.argmax(axis=1)[layout.abstract[rows]]]
    return totals / (read + 0.25 * (1 - read)), layout.best(support)


def decide_directions(chances: Array) -> Array:
    """Each abstract's place in `DIRECTIONS`, or -1 where it is unsure."""
    differs, likeliest = chances[:, :2].sum(axis=1), chances.argmax(axis=1)
    sure_of_way = (differs >= _SURE_OF_A_DIFFERENCE) & (chances[:, :2].max(axis=1) >= _SURE_OF_THE_WAY * differs)
    return np.where(sure_of_way | (chances[:, 2] >= _SURE_OF_NONE), likeliest, -1)
