"""Search the papers' lattice of weights, which is too large to try whole."""

import functools
from collections.abc import Callable, Sequence

import numpy as np

from bottomline.training.fitting import SEED

STEPS = tuple(step / 10 for step in range(11))
Point = tuple[float, ...]


def coordinate_ascent(
    objective: Callable[[Point], float], dimensions: int, steps: Sequence[float] = STEPS, restarts: int = 8
) -> Point:
    """Climb one weight at a time from several starts, and return the best point reached."""
    value, random, summits = functools.cache(objective), np.random.default_rng(SEED), []
    for _ in range(restarts):
        point, previous = tuple(random.choice(steps, dimensions).tolist()), None
        while point != previous:
            previous = point
            for axis in range(dimensions):
                point = max([point, *((*point[:axis], step, *point[axis + 1 :]) for step in steps)], key=value)
        summits.append(point)
    return max(summits, key=value)
