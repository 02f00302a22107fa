"""Estimate a SORT grade (Ebell 2004). Its rules say which grades are open; a fitted model picks among them."""

import collections
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bottomline.appraisal import design
from bottomline.appraisal.topic import CLOSE
from bottomline.models.layers import linear, softmax
from bottomline.models.store import Array, Model
from bottomline.results import Grade, Letter, Summary
from bottomline.synthesis.outcomes import has_only_surrogates
from bottomline.synthesis.strength import GOOD, level
from bottomline.synthesis.verdict import find_verdict

LETTERS: tuple[Letter, ...] = ("A", "B", "C")
_OPINION = (design.GUIDELINE, design.NARRATIVE_REVIEW, design.CASE_SERIES, design.LABORATORY, design.ECONOMIC)
_OBSERVED = (design.COHORT, design.CASE_CONTROL, design.DIAGNOSTIC, design.CROSS_SECTIONAL, design.TRIAL)
_SMALL, _LARGE = 100, 1000
_MOST_COUNTED = 6  # the experts' grades that the model learned from rest on a few studies each
_TESTED = re.compile(r"\b[Pp] ?[<=]|95 ?%")
_NUMBER_WORDS = "no one two three four five six seven eight nine".split()
_NOUNS = {
    design.SYSTEMATIC_REVIEW: "systematic review",
    design.RANDOMISED_TRIAL: "randomised trial",
    design.TRIAL: "non-randomised trial",
    design.GUIDELINE: "guideline",
    design.NARRATIVE_REVIEW: "narrative review",
    design.CASE_SERIES: "case series",
}


class Evidence(NamedTuple):
    """The studies that bear on a question, strongest first, and how surely each does."""

    studies: Sequence[Summary]
    closeness: Sequence[float]
    about_treatment: bool


def grade_features(evidence: Evidence) -> Array:
    studies, chances = evidence.studies[:_MOST_COUNTED], evidence.closeness[:_MOST_COUNTED]
    kinds = collections.Counter(summary.study.design for summary in studies)
    reviews, trials = kinds[design.SYSTEMATIC_REVIEW], kinds[design.RANDOMISED_TRIAL]
    pooled = [summary.study.design in (design.SYSTEMATIC_REVIEW, design.RANDOMISED_TRIAL) for summary in studies]

    def people(*designs: str) -> float:
        return float(np.log1p(sum(s.study.sample_size or 0 for s in studies if s.study.design in designs)) / 5)

    return np.array(
        [
            bool(reviews),
            bool(trials),
            *np.log1p(
                [
                    reviews,
                    trials,
                    sum(kinds[kind] for kind in _OBSERVED),
                    sum(kinds[kind] for kind in _OPINION),
                    kinds[None],
                ]
            ),
            np.mean(pooled),
            people(design.RANDOMISED_TRIAL),
            people(design.SYSTEMATIC_REVIEW),
            people(*_OBSERVED),
            max(chances),
            np.mean(chances),
            max(np.multiply(chances, pooled)),
            any(s.study.effects for s in studies if s.study.design == design.SYSTEMATIC_REVIEW),
            any(s.study.effects for s in studies),
            any(_TESTED.search(s.abstract or "") for s in studies),
            np.mean([np.log1p(len(re.findall(r"\d+", s.abstract or ""))) for s in studies]) / 2,
        ]
    )


def _majority(sides: Sequence[str]) -> int:
    return max(sides.count("yes"), len(sides) - sides.count("yes"))


def open_grades(evidence: Evidence) -> tuple[str, str]:
    """The grades that SORT's rules allow, and the rule that holds them down."""
    studies, about_treatment = evidence.studies, evidence.about_treatment
    empirical = [summary for summary in studies if summary.study.design not in _OPINION]
    good = [summary for summary in studies if level(summary, about_treatment) >= GOOD]
    if not empirical:
        return "C", ", with no controlled study"
    if all(map(has_only_surrogates, empirical)):
        return "C", ", on surrogate outcomes only"
    if not good:
        known = any(summary.study.design in _OBSERVED for summary in empirical)
        wanted = "randomised trial" if about_treatment else "cohort study"
        return "B" if known else "BC", f", with no {wanted} or systematic review identified"
    if max(evidence.closeness) < CLOSE / 2:
        return "B", ", bearing on the question only loosely"
    sides = [summary.study.side for summary in good if summary.study.side]
    if find_verdict(good, about_treatment) == "mixed" or 3 * _majority(sides) < 2 * len(sides):
        return "B", " that disagree"
    people = sum(summary.study.sample_size or _SMALL for summary in good)
    if good[0].study.design == design.SYSTEMATIC_REVIEW or people >= (3 * _SMALL if len(good) > 1 else _LARGE):
        return "AB", ""
    return "B", ", too little for an A"


def estimate_grade(model: Model, evidence: Evidence) -> Grade:
    if not evidence.studies:
        return Grade(None, "no usable study bears on the question")
    allowed, limit = open_grades(evidence)
    chances = softmax(linear(model, "grade", grade_features(evidence)[None]))[0]
    letter = max((letter for letter in LETTERS if letter in allowed), key=lambda letter: chances[LETTERS.index(letter)])
    good = [summary for summary in evidence.studies if level(summary, evidence.about_treatment) >= GOOD]
    if allowed == "AB" and letter == "B":
        limit = ", but from the abstracts the evidence looks too thin or indirect for an A"
    elif letter == "A" and len(sides := [summary.study.side for summary in good if summary.study.side]) > 1:
        agreeing = _majority(sides)
        limit = (
            ", which agree" if agreeing == len(good) else (f"; {agreeing} of the {len(sides)} with a clear side agree")
        )
    return Grade(letter, describe(good or evidence.studies) + limit)


def describe(studies: Sequence[Summary]) -> str:
    """As in "one systematic review and two small randomised trials"."""
    groups = collections.defaultdict(list)
    for summary in studies:
        groups[summary.study.design].append(summary.study.sample_size)
    parts = []
    for kind, sizes in groups.items():
        noun = _NOUNS.get(kind, f"{kind} study") if kind else "study of unclear design"
        if len(sizes) > 1 and kind != design.CASE_SERIES:
            noun = noun.replace("study", "studies") if "study" in noun else f"{noun}s"
        small, large = all(size and size < _SMALL for size in sizes), all(size and size >= _LARGE for size in sizes)
        count = _NUMBER_WORDS[len(sizes)] if len(sizes) < len(_NUMBER_WORDS) else str(len(sizes))
        parts.append(f"{count} {'small ' if small else 'large ' if large else ''}{noun}")
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))
