"""Turn tagged words into the few phrases that name a study's population, interventions and outcomes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bottomline.annotation import lexicon, pico, zones
from bottomline.annotation.abstracts import Abstracts
from bottomline.annotation.tokens import member, word_hashes
from bottomline.models.store import Array

_MOST = np.array([0, 1, 3, 4])  # by element
_SURE_ENOUGH = 0.6
_LONGEST = 30
_BRACKETS = word_hashes("()[];:=")
_PROCEDURAL = word_hashes(
    "total assigned allocated randomly randomised randomized enrolled recruited included studied participated "
    "ratio".split()
)
_SEPARATORS = word_hashes([",", "and", "or", "versus", "vs"])


class Phrase(NamedTuple):
    element: int
    first: int
    last: int


def find_phrases(batch: Abstracts, chances: Array) -> Iterator[tuple[int, Phrase]]:
    """Yield each abstract's number with its surest distinct phrases."""
    tokens = batch.tokens
    element = chances.argmax(axis=1)
    element[member(tokens.word, _BRACKETS) | (member(tokens.word, _SEPARATORS) & (element != pico.POPULATION))] = (
        pico.NONE
    )
    run = np.cumsum((np.diff(element, prepend=-1) != 0) | (tokens.place == 0))
    # A phrase begins and ends with a word that names something.
    words = np.flatnonzero((element != pico.NONE) & tokens.content & ~member(tokens.word, _PROCEDURAL))
    if not len(words):
        return
    starts = np.flatnonzero(np.diff(run[words], prepend=-1))
    sizes = np.diff(starts, append=len(words))
    first, last = words[starts], words[starts + sizes - 1]
    kind, abstract = element[first], batch.token_abstract[first]
    sureness = np.add.reduceat(chances[words, element[words]], starts) / sizes
    letters = np.add.reduceat(~tokens.has(lexicon.NUMBER)[words] * (tokens.end - tokens.start)[words], starts)
    whole = (
        ~tokens.shifted(tokens.has(lexicon.JOINER), -1)[first] & ~tokens.shifted(tokens.has(lexicon.JOINER), 1)[last]
    )
    usable = (
        (sureness >= _SURE_ENOUGH)
        & (letters > 2)
        & ~tokens.shifted(tokens.has(lexicon.STATISTIC), 1)[last]
        & (last - first < _LONGEST)
        & whole
        & ((kind != pico.POPULATION) | (sizes > 1))
    )
    fullness = np.minimum(sizes, np.where(kind == pico.POPULATION, 5, 2))
    merit = sureness + 0.06 * fullness - 0.3 * batch.zones[tokens.owner[first], zones.BACKGROUND]

    order = np.lexsort((-merit, kind, abstract))
    order = order[usable[order]]
    group = (abstract * len(_MOST) + kind)[order]
    order = order[np.arange(len(order)) - np.searchsorted(group, group) < 3 * _MOST[kind[order]] - 2]
    stems, most = tokens.stem[words].tolist(), _MOST.tolist()
    seen: list[set[int]] = []
    current = None
    for index, own_kind, start, size, low, high in zip(
        *(column[order].tolist() for column in (abstract, kind, starts, sizes, first, last)), strict=True
    ):
        if (index, own_kind) != current:
            current, seen = (index, own_kind), []
        own = set(stems[start : start + size])
        if len(seen) < most[own_kind] and not any(own <= other or other <= own for other in seen):
            seen.append(own)
            yield index, Phrase(own_kind, low, high)
