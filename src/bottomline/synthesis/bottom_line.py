"""Choose up to three quotes that answer the question across studies."""

import dataclasses
from typing import NamedTuple

import numpy as np

from bottomline.models.store import Array
from bottomline.results import CitedSentence, Summary, Verdict
from bottomline.synthesis.candidates import Candidates
from bottomline.synthesis.grade import Evidence
from bottomline.synthesis.quotes import Quote
from bottomline.synthesis.strength import GOOD, level

SIZE = 3
_REPEATS = 0.7  # the share of stems in common at which two sentences say the same
_REFERENCE_WORDS, _QUOTE_WORDS = 65, 24
_COUNTED_TWICE = 0.5  # of a word that two quotes share


class Preferences(NamedTuple):
    """What a reader gains beyond expected ROUGE, in its units."""

    conclusion: float = 0.01
    level: float = 0.003
    decade: float = 0.003
    answers: float = 0.004
    clarity: float = 0.004
    same_study: float = 0.004
    focus: float = 0.02
    closeness: float = 0.005


def _similarity(one: Quote, other: Quote) -> float:
    return len(one.content & other.content) / max(min(len(one.content), len(other.content)), 1)


def _states_side(quote: Quote, summary: Summary) -> bool:
    return summary.study.side_span is not None and summary.study.side_span.start == quote.sentence.start


def choose_bottom_line(
    evidence: Evidence, candidates: Candidates, chances: Array, verdict: Verdict | None, preferences: Preferences
) -> tuple[CitedSentence, ...]:
    """`chances` are those of the candidates' words."""
    quotes, study = candidates.quotes, candidates.study
    summaries = [evidence.studies[index] for index in study]
    levels = np.array([level(summary, evidence.about_treatment) for summary in summaries])
    years = np.array([summary.year or 0 for summary in summaries])
    answers = np.array([_states_side(*pair) for pair in zip(quotes, summaries, strict=True)])
    concludes, obscurity, strays, is_fit, lengths = np.array(
        [(q.concludes, q.obscurity, q.strays, q.is_fit, len(q.words)) for q in quotes], float
    ).T
    merit = (
        preferences.conclusion * concludes
        + preferences.level * np.where(levels > 0, levels, -10)
        - preferences.decade * np.minimum(years.max() - years, 20) / 10
        + preferences.answers * answers
        - preferences.clarity * obscurity
        - preferences.focus * strays
        + preferences.closeness * np.array(evidence.closeness)[study]
    )
    words, word = np.unique(candidates.slots, return_inverse=True)
    expected = np.zeros((len(quotes), len(words)), np.float32)
    np.add.at(expected, (candidates.quote, word), chances)
    hits, chosen, free = expected.sum(axis=1), dict[int, float](), is_fit == is_fit.max()
    usual_hits, needs = (
        _QUOTE_WORDS * chances.mean() if len(chances) else 0,
        _sides_to_show(summaries, levels, answers & (strays < 1), verdict),
    )
    held_hits = held_words = 0.0
    while len(chosen) < SIZE and (needs or free.any()):
        # The F of the whole bottom line, with quotes of usual worth in the places still empty.
        empty = SIZE - 1 - len(chosen)
        scores = merit + 2 * (held_hits + hits + empty * usual_hits) / (
            _REFERENCE_WORDS + held_words + lengths + empty * _QUOTE_WORDS
        )
        # Opposite findings share most of their words, so a side that must be shown is never a repeat.
        pick = int(np.where(needs.pop(0) if needs else free, scores, -np.inf).argmax())
        chosen[pick], held_hits, held_words = float(scores[pick]), held_hits + hits[pick], held_words + lengths[pick]
        hits = hits - _COUNTED_TWICE * np.minimum(expected, expected[pick]).sum(axis=1)
        merit = merit - preferences.same_study * (study == study[pick])
        # Fewer quotes are better than one that is beside the point.
        free &= [quote.is_to_the_point for quote in quotes]
        free &= np.array(
            [_similarity(quotes[pick], quote) < _REPEATS and quote is not quotes[pick] for quote in quotes]
        )
    return tuple(
        dataclasses.replace(quotes[pick].sentence, score=round(score, 5)) for pick, score in sorted(chosen.items())
    )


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
