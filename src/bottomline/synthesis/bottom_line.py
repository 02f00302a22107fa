"""Choose up to three quotes that answer the question across studies."""

import collections
import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bottomline.models.layers import bag_scores, columns
from bottomline.models.store import Array, Model
from bottomline.results import CitedSentence, Summary, Verdict
from bottomline.synthesis.grade import Evidence
from bottomline.synthesis.quotes import Quote, word_bags
from bottomline.synthesis.strength import GOOD, level

SIZE = 3
_REPEATS = 0.6  # the share of stems in common at which two sentences say the same
_CONCLUDES, _OPAQUE, _DEPENDS, _FIT = 0, 3, 4, 5  # columns of a quote's features


class Preferences(NamedTuple):
    """What a reader gains beyond ROUGE, in its units."""

    conclusion: float = 0.006
    level: float = 0.002
    decade: float = 0.002
    answers: float = 0.003
    clarity: float = 0.004
    same_study: float = 0.006
    repetition: float = 0.02


class Candidates(NamedTuple):
    quotes: list[Quote]
    study: Array
    features: Array


def gather(evidence: Evidence, quotes_by_study: Sequence[list[Quote]]) -> Candidates:
    quotes = [quote for own in quotes_by_study for quote in own]
    study = np.repeat(np.arange(len(quotes_by_study)), [len(own) for own in quotes_by_study])
    studies_with = collections.Counter(
        stem for own in quotes_by_study for stem in frozenset().union(*(q.stems for q in own))
    )
    others = max(len(quotes_by_study) - 1, 1)
    shared = np.array(
        [sum(studies_with[stem] - 1 for stem in quote.stems) / others / (len(quote.stems) + 3) for quote in quotes]
    )
    levels = np.array([level(summary, evidence.about_treatment) for summary in evidence.studies])
    features = columns(
        np.array([quote.features for quote in quotes]),
        shared,
        levels[study] / 5,
        np.array(evidence.topic_chances)[study],
    )
    return Candidates(quotes, study, features)


def _similarity(one: Quote, other: Quote) -> float:
    return len(one.stems & other.stems) / max(min(len(one.stems), len(other.stems)), 1)


def _states_side(quote: Quote, summary: Summary) -> bool:
    return summary.study.side_span is not None and summary.study.side_span.start == quote.sentence.start


def choose_bottom_line(
    model: Model, evidence: Evidence, candidates: Candidates, verdict: Verdict | None, preferences: Preferences
) -> tuple[CitedSentence, ...]:
    quotes, study, features = candidates
    summaries = [evidence.studies[index] for index in study]
    levels = np.array([level(summary, evidence.about_treatment) for summary in summaries])
    years = np.array([summary.year or 0 for summary in summaries])
    answers = np.array([_states_side(*pair) for pair in zip(quotes, summaries, strict=True)])
    scores = (
        features @ model["quotes.weights"]
        + bag_scores(model, "words", word_bags(quotes))[:, 0] / 1000
        + preferences.conclusion * features[:, _CONCLUDES]
        + preferences.level * np.where(levels > 0, levels, -10)
        - preferences.decade * np.minimum(years.max() - years, 20) / 10
        + preferences.answers * answers
        - preferences.clarity * (features[:, _OPAQUE] + 3 * features[:, _DEPENDS])
    )
    chosen: list[int] = []
    adjusted, free = scores.copy(), features[:, _FIT] >= features[:, _FIT].max()
    needs = _sides_to_show(summaries, levels, answers, verdict)
    while len(chosen) < SIZE and free.any():
        # Opposite findings share most of their words, so a side that must be shown is never a repeat.
        need = needs.pop(0) if needs else free
        pick = int(np.where(need, adjusted, -np.inf).argmax())
        chosen.append(pick)
        alike = np.array([_similarity(quotes[pick], quote) for quote in quotes])
        free &= (alike < _REPEATS) & (np.arange(len(quotes)) != pick)
        adjusted -= preferences.repetition * alike + preferences.same_study * (study == study[pick])
    in_order = sorted(chosen, key=lambda pick: (study[pick], quotes[pick].sentence.start))
    return tuple(dataclasses.replace(quotes[pick].sentence, score=round(float(scores[pick]), 5)) for pick in in_order)


def _sides_to_show(summaries: list[Summary], levels: Array, answers: Array, verdict: Verdict | None) -> list[Array]:
    """The quotes that state the verdict, and those of good studies that go against it."""
    if verdict is None:
        return []
    says_yes = np.array([summary.study.side == "yes" for summary in summaries])
    needs = []
    for is_yes in (True, False):
        side = answers & (says_yes == is_yes)
        good = side & (levels >= GOOD)
        if good.any() or (side.any() and (verdict == "mixed" or (verdict == "yes") == is_yes)):
            needs.append(good if good.any() else side)
    return needs
