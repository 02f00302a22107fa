"""Rank studies. What counts as strong depends on the question."""

import math
from collections.abc import Sequence

from bottomline.appraisal import design
from bottomline.results import Summary

_FOR_TREATMENT = {
    design.SYSTEMATIC_REVIEW: 5.0,
    design.RANDOMISED_TRIAL: 4.0,
    design.COHORT: 3.0,
    design.TRIAL: 2.5,
    design.CASE_CONTROL: 2.5,
    design.GUIDELINE: 2.0,
    design.DIAGNOSTIC: 2.0,
    design.CROSS_SECTIONAL: 2.0,
    design.ECONOMIC: 1.5,
    design.CASE_SERIES: 1.0,
    design.NARRATIVE_REVIEW: 1.0,
    design.LABORATORY: 0.0,
}
_FOR_OBSERVATION = _FOR_TREATMENT | {design.COHORT: 4.0, design.DIAGNOSTIC: 4.0, design.CASE_CONTROL: 3.0}
_UNKNOWN = 1.8
GOOD = 4.0


def is_about_treatment(question_types: Sequence[str]) -> bool:
    observational = {"Diagnosis", "Test", "Prognosis", "Etiology", "Epidemiology", "Physical Finding", "History"}
    return "Treatment and Prevention" in question_types or not observational & set(question_types)


def level(summary: Summary, about_treatment: bool) -> float:
    return (_FOR_TREATMENT if about_treatment else _FOR_OBSERVATION).get(summary.study.design or "", _UNKNOWN)


def strength(summary: Summary, about_treatment: bool) -> tuple[bool, float, float]:
    """A sort key: surely on topic, then design, then size and recency, where tenfold size is worth ten years."""
    size = math.log10(summary.study.sample_size or 100)
    return bool(summary.on_topic), level(summary, about_treatment), size + (summary.year or 2000) / 10
