"""Which way one study answers a yes/no question."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bottomline.annotation import lexicon, zones
from bottomline.annotation.asked import Asked
from bottomline.appraisal import stance_cues as cues
from bottomline.appraisal.conclusions import Answer, Conclusions
from bottomline.appraisal.stance_words import stance_words
from bottomline.models.layers import bag_scores, linear, sigmoid
from bottomline.models.store import Array, Model
from bottomline.results import Side

_ADDRESSES, _MARGIN, _SURE_WITHOUT_A_CUE = 0.35, 0.05, 0.3
_SURE_ENOUGH_TO_DOUBT_THE_WORDS = 0.85


class Reading(NamedTuple):
    """`leaning` are features of yes against no; `bearing`, of whether the study addresses the question."""

    answer: Answer
    leaning: list[float]
    bearing: list[float]
    lacks_the_effect: bool
    passes_over_the_harm: bool
    asks_about_an_outcome: bool


def read_side(conclusions: Conclusions, index: int) -> Reading:
    answer, question = conclusions.read(index), conclusions.asked.questions[index]
    asks_for_an_effect = bool(question.frame.change or question.frame.valence) and not cues.SAMENESS.search(
        question.text.lower()
    )
    asks_about_harm = question.frame.valence < 0 or (question.frame.change > 0 and question.targets_a_harm)
    return Reading(
        answer,
        [*_leaning_of_conclusion(conclusions, index, answer), *_leaning_given_question(conclusions, index, answer)],
        _bearing(conclusions, index, answer),
        asks_for_an_effect and answer.finds_no_difference,
        # "Effective and well tolerated" sounds like a yes, and is none to "Does it cause myopathy?".
        asks_about_harm and not (answer.names_target and (answer.valence <= 0 or answer.change > 0)),
        bool(question.frame.change),
    )


def _leaning_of_conclusion(conclusions: Conclusions, index: int, answer: Answer) -> list[float]:
    tokens, others = conclusions.batch.tokens, answer.others
    flags = int(np.bitwise_or.reduce(tokens.flags[tokens.bounds[answer.row] : tokens.bounds[answer.row + 1]]))
    question = conclusions.asked.questions[index].text.lower()
    return [
        answer.denies,
        answer.denies * float(conclusions.overlap[answer.row, 0]),
        answer.claims,
        answer.finds_no_difference,
        answer.finds_no_difference and not answer.denies,
        answer.agreement > 0,
        answer.agreement < 0,
        answer.valence > 0 and not answer.denies,
        answer.valence < 0,
        bool(answer.change) and not answer.denies,
        answer.subject_trails,
        not answer.names_subject,
        not answer.names_target,
        bool(cues.DENIAL.search(answer.text)),
        bool(cues.NOT_KNOWN.search(answer.text)),
        any(word not in question for word in cues.SHORTFALL.findall(answer.text)),
        sum(bool(cues.DENIAL.search(other)) for other in others) / (len(others) + 0.5),
        any(map(cues.DENIAL.search, others[:1])),
        any(map(cues.NOT_KNOWN.search, others)),
        any(map(cues.SHORTFALL.search, others)),
        *(bool(flags & kind) for kind in (lexicon.HEDGE, lexicon.CONTRAST, lexicon.FUTURE)),
    ]


def _leaning_given_question(conclusions: Conclusions, index: int, answer: Answer) -> list[float]:
    batch, question, null = conclusions.batch, conclusions.asked.questions[index], answer.finds_no_difference
    rows, compares = batch.layout.rows(index), bool(question.frame.comparator.any())
    same, need, doubt, utmost = (
        bool(kind.search(question.text.lower())) for kind in (cues.SAMENESS, cues.NEED, cues.DOUBT, cues.UTMOST)
    )
    # How much of the results that bear on the question has each class of words.
    weights = batch.zones[rows, zones.RESULTS] * (conclusions.overlap[rows, 0] + 0.05) ** 2
    results = dict(
        zip(
            lexicon.CUES,
            (weights @ np.minimum(batch.cue_counts[rows], 1) / (weights.sum() + 0.02)).tolist(),
            strict=True,
        )
    )
    return [
        same,
        need,
        doubt,
        utmost,
        same and null,
        same and answer.denies,
        same and not null and bool(answer.change),
        same and not answer.denies and bool(cues.DIFFERING.search(answer.clause)),
        same * (results[lexicon.NEGATION] + results[lexicon.SAME]),
        need and answer.denies,
        need and not answer.denies and bool(cues.DOING_WITHOUT.search(answer.text)),
        not same and compares and not cues.RANKING.search(answer.text),
        not same and null and bool(question.frame.change or compares),
        results[lexicon.NEGATION],
        results[lexicon.SAME],
        results[lexicon.UP] + results[lexicon.DOWN],
        results[lexicon.STATISTIC],
    ]


def _bearing(conclusions: Conclusions, index: int, answer: Answer) -> list[float]:
    batch = conclusions.batch
    return [
        *conclusions.coverage[index].tolist(),
        *conclusions.overlap[answer.row].tolist(),
        float(conclusions.overlap[batch.layout.rows(index), 0].max()),
        float(conclusions.topic[index]),
        float(batch.zones[answer.row, zones.CONCLUSIONS]),
        bool(cues.NOT_KNOWN.search(answer.text)),
        any(map(cues.NOT_KNOWN.search, answer.others)),
        bool(batch.calls_for_research[answer.row]),
        bool(answer.finds_no_difference or answer.change or answer.valence),
    ]


def side_chances(model: Model, conclusions: Conclusions, readings: Sequence[Reading], indices: Array) -> Array:
    """For each reading, the chance that the study addresses the question, and if so that it says yes."""
    words = stance_words(conclusions.asked, conclusions.is_conclusion, conclusions.rows)
    leaning = linear(model, "leaning", np.array([reading.leaning for reading in readings]))
    bearing = linear(model, "bearing", np.array([reading.bearing for reading in readings]))
    return sigmoid(np.hstack((bearing, leaning + bag_scores(model, "words", words)[indices])))


def decide_side(addresses: float, says_yes: float, reading: Reading, coverage: Array) -> Side | None:
    """The model leans, but never to a side that the sentence to be quoted contradicts."""
    answer = reading.answer
    if (
        addresses < _ADDRESSES
        or coverage[1] < 0.25
        or coverage[2] < 0.1
        or answer.is_unknown
        or answer.is_about_another
    ):
        return None  # another treatment, another outcome, or no finding
    if reading.lacks_the_effect:
        if not answer.names_target and reading.asks_about_an_outcome:
            return None  # it found no difference in something else
        return "no difference shown" if says_yes < _SURE_ENOUGH_TO_DOUBT_THE_WORDS else None
    if answer.agreement < 0 and answer.names_target:  # "reduces deaths" never agrees with "increases deaths"
        return "no" if ((answer.change or answer.subject_trails) and answer.names_subject) or says_yes < 0.6 else None
    if says_yes >= 0.5 + _MARGIN:
        return None if reading.passes_over_the_harm else "yes"
    has_cue = any(
        cue.search(text)
        for cue in (cues.DENIAL, cues.SHORTFALL, cues.NO_DIFFERENCE)
        for text in (answer.text, *answer.others)
    )
    if says_yes <= (0.5 - _MARGIN if has_cue else _SURE_WITHOUT_A_CUE):
        return "no difference shown" if answer.finds_no_difference else "no"
    return None


def find_sides(model: Model, topic_model: Model, asked: Asked, wanted: Array) -> list[tuple[Side | None, int]]:
    """Each abstract's side and the sentence that it was read from; None unless it is `wanted` and asked yes or no."""
    found: list[tuple[Side | None, int]] = [(None, 0)] * len(wanted)
    indices = np.flatnonzero(wanted & [question.frame.is_yes_no for question in asked.questions])
    if len(indices):
        conclusions = Conclusions(topic_model, asked)
        readings = [read_side(conclusions, index) for index in indices.tolist()]
        chances = side_chances(model, conclusions, readings, indices)
        for index, reading, (addresses, says_yes) in zip(indices, readings, chances, strict=True):
            found[index] = decide_side(addresses, says_yes, reading, conclusions.coverage[index]), reading.answer.row
    return found
