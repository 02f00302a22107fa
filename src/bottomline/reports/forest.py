"""Lay out a forest plot of ratios as they were reported. Nothing is pooled."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from bottomline.appraisal.effects import RATIOS
from bottomline.results import Effect, Summary

_PER_STUDY, _MOST_ROWS = 3, 15
_AXES = ((0.5, 0.7, 1, 1.4, 2), (0.2, 0.5, 1, 2, 5), (0.1, 0.3, 1, 3, 10), (0.02, 0.2, 1, 5, 50))
_MARGIN = 6.0


class Row(NamedTuple):
    """Positions are percentages of the plot's width."""

    summary: Summary
    effect: Effect
    low: float
    point: float
    high: float
    runs_off_left: bool
    runs_off_right: bool


class Forest(NamedTuple):
    rows: list[Row]
    ticks: list[tuple[float, str]]
    not_shown: int


def forest(studies: Iterable[Summary]) -> Forest | None:
    by_study = [
        [
            (summary, effect, effect.low, effect.high)
            for effect in summary.study.effects
            if effect.measure in RATIOS and effect.low is not None and effect.high is not None
        ]
        for summary in studies
    ]
    shown = [row for own in by_study for row in own[:_PER_STUDY]][:_MOST_ROWS]
    if not shown:
        return None
    # One wide interval runs off the axis rather than squeezing all the others.
    least, most = (
        min(max(low, e.value / 2) for _, e, low, _ in shown),
        max(min(high, e.value * 2) for _, e, _, high in shown),
    )
    axis = next((axis for axis in _AXES if axis[0] <= least and most <= axis[-1]), _AXES[-1])

    def place(ratio: float) -> float:
        return round(50 + (50 - _MARGIN) * math.log(min(max(ratio, axis[0]), axis[-1])) / math.log(axis[-1]), 1)

    rows = [
        Row(summary, effect, place(low), place(effect.value), place(high), low < axis[0], high > axis[-1])
        for summary, effect, low, high in shown
    ]
    return Forest(rows, [(place(tick), f"{tick:g}") for tick in axis], sum(map(len, by_study)) - len(shown))
