"""The papers' baselines that need no QSpec features."""

from collections.abc import Iterator
from zlib import crc32

import numpy as np

from bottomline.annotation.asked import Asked
from bottomline.annotation.roles import OUTCOME
from bottomline.models.layers import columns
from bottomline.models.store import Array
from bottomline.selection.choice import Choice, Request, Round
from bottomline.selection.qspec.features import stem_counts

FASTSUM_FEATURES = ("word frequency", "sentence frequency", "question", "title", "length", "position", "first", "last")


def _each(request: Request) -> Iterator[tuple[slice, list[int]]]:
    layout = request.asked.abstracts.layout
    return ((layout.rows(index), list(range(count))) for index, count in enumerate(layout.counts))


def first(request: Request) -> list[Choice]:
    return [Choice(numbers[: request.n]) for _, numbers in _each(request)]


def last(request: Request) -> list[Choice]:
    return [Choice(numbers[-request.n :]) for _, numbers in _each(request)]


def random(request: Request) -> list[Choice]:
    """Seeded by the text, so a run can be repeated in any order."""
    seeds = (crc32(" ".join(request.asked.abstracts.texts[rows]).encode()) for rows, _ in _each(request))
    return [
        Choice(np.random.default_rng(seed).permutation(numbers)[: request.n].tolist())
        for seed, (_, numbers) in zip(seeds, _each(request), strict=True)
    ]


def last_outcomes(request: Request) -> list[Choice]:
    """The last outcome sentences, made up with the last of the others."""
    is_outcome = request.asked.abstracts.roles[:, OUTCOME]
    return [Choice(np.argsort(is_outcome[rows], kind="stable")[-request.n :].tolist()) for rows, _ in _each(request)]


def all_outcomes(request: Request) -> list[Choice]:
    """However many there are; where there is none, or the abstract is short, the last sentences."""
    is_outcome = request.asked.abstracts.roles[:, OUTCOME]
    return [
        Choice((len(numbers) > request.n and np.flatnonzero(is_outcome[rows]).tolist()) or numbers[-request.n :])
        for rows, numbers in _each(request)
    ]


def sumbasic(request: Request) -> list[Choice]:
    """Nenkova and Vanderwende 2005: the best sentence with the likeliest word, whose words are then damped."""
    choices, batch = [], request.asked.abstracts
    for index, (rows, free) in enumerate(_each(request)):
        counts, _ = stem_counts(batch.tokens, rows, batch.titles, index)
        chances, picks, scores = counts.sum(axis=0) / max(counts.sum(), 1), list[int](), []
        while free and len(picks) < request.n:
            means = counts @ chances / np.maximum(counts.sum(axis=1), 1)
            likeliest = ((counts > 0) * chances).max(axis=1, initial=0)
            pick = free.pop(int(np.lexsort((-means[free], -likeliest[free]))[0]))
            picks.append(pick)
            scores.append(float(means[pick]))
            chances = np.where(counts[pick] > 0, chances**2, chances)
        choices.append(Choice(picks, scores))
    return choices


def fastsum_features(asked: Asked, index: int) -> Array:
    """Our reading of Schilder and Kondadadi 2008, for one document."""
    batch, rows = asked.abstracts, asked.abstracts.layout.rows(index)
    counts, question = stem_counts(batch.tokens, rows, asked.questions[index].tokens)
    against_title, title = stem_counts(batch.tokens, rows, batch.titles, index)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return columns(
        shares @ counts.sum(axis=0) / max(counts.sum(), 1),
        shares @ (counts > 0).mean(axis=0),
        shares @ (question > 0),
        against_title @ (title > 0) / np.maximum(counts.sum(axis=1), 1),
        np.log1p(batch.lengths[rows]),
        batch.layout.position[rows],
        batch.layout.index[rows] == 0,
        batch.layout.remaining[rows] == 0,
    )


def fastsum(request: Request) -> list[Choice]:
    choices = []
    for index, (_, numbers) in enumerate(_each(request)):
        shares = fastsum_features(request.asked, index) * request.model["fastsum.weights"]
        picks = np.argsort(-shares.sum(axis=1), kind="stable")[: request.n].tolist()
        choices.append(
            Choice(picks, shares[picks].sum(axis=1).tolist(), [Round(FASTSUM_FEATURES, shares, numbers, picks)])
        )
    return choices
