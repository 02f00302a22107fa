"""Shortlist each abstract's sentences, score every triple of the shortlist, and keep the best."""

import functools
import itertools
from collections.abc import Callable

import numpy as np

from bottomline.annotation.asked import Asked
from bottomline.models.layers import product
from bottomline.models.store import Array
from bottomline.selection.choice import Choice, Request, Round
from bottomline.selection.triples.pool import TERMS, Pool, Priorities
from bottomline.selection.triples.sentences import Sentences, conclusion_strength, describe_sentences, specificity
from bottomline.selection.triples.words import describe_words, word_chances

SHORTLIST = 8
_GROWN_UP_TO = 12  # past this many sentences, one more hardly depends on the others
_PRIORITIES = Priorities()


@functools.cache
def all_sets(width: int, size: int) -> Array:
    chosen = np.array(list(itertools.combinations(range(width), size)))
    return np.eye(width, dtype=np.float32)[chosen].sum(axis=1)[None]


def ranked_sentences(asked: Asked, promise: Array) -> Array:
    """All sentence numbers, abstract by abstract, the most promising first."""
    layout = asked.abstracts.layout
    promise = promise + asked.evidence * (_PRIORITIES.evidence + _PRIORITIES.specific_evidence * specificity(asked))
    promise[layout.best(promise + 0.1 * conclusion_strength(asked))] += 1
    return np.lexsort((-promise, layout.abstract))


def shortlist(asked: Asked, ranked: Array, width: int) -> Array:
    layout = asked.abstracts.layout
    candidates, kept = np.full((layout.size, width), -1), layout.index < width
    candidates[layout.abstract[kept], layout.index[kept]] = ranked[kept]
    return candidates


def bottomline(request: Request) -> list[Choice]:
    words = describe_words(request.asked)
    return choose(request, describe_sentences(request.asked, words.tokens, word_chances(request.model, words)))


def choose(request: Request, sentences: Sentences, priorities: Priorities = _PRIORITIES) -> list[Choice]:
    asked, model, layout = request.asked, request.model, request.asked.abstracts.layout
    promise, worth = product(sentences.features, model["sentences.weights"]).T
    ranked, grown = ranked_sentences(asked, promise), min(request.n, _GROWN_UP_TO)
    pool = Pool(asked, sentences, shortlist(asked, ranked, SHORTLIST + max(grown - 3, 0)))

    def terms(pool: Pool, sets: Array) -> Array:
        return pool.terms(sets, model["sets.weights"], worth, priorities)

    def best_of(sets: Array) -> Array:
        sets = np.broadcast_to(sets, (layout.size, *sets.shape[1:])) * pool.real[:, None, :]
        # A fuller set always wins, which keeps padding out and returns a short abstract whole.
        totals = terms(pool, sets).sum(axis=-1).round(7) + 100 * sets.sum(axis=-1)
        return sets[np.arange(layout.size), totals.argmax(axis=1)]

    width = pool.candidates.shape[1]
    chosen = best_of(all_sets(width, min(grown, 3)))
    for _ in range(3, grown):
        chosen = best_of(np.maximum(chosen[:, None, :], np.eye(width, dtype=np.float32)))
    gains = _gains(lambda sets: terms(pool, sets), chosen, chosen).sum(axis=-1)

    choices = []
    for index, start in enumerate(layout.bounds[:-1].tolist()):
        held = chosen[index] > 0
        picks, scores = (pool.candidates[index, held] - start).tolist(), gains[index, held].tolist()
        if request.n > grown:
            extra = [row for row in ranked[layout.rows(index)].tolist() if row - start not in picks][
                : request.n - grown
            ]
            picks, scores = picks + [row - start for row in extra], scores + promise[extra].tolist()
        rounds = [_explain(asked, sentences, index, picks, scores, terms)] if request.explain else []
        choices.append(Choice(picks, scores, rounds))
    return choices


def _gains(terms: Callable[[Array], Array], chosen: Array, rivals_join: Array) -> Array:
    """What each chosen candidate adds to the other chosen ones, and each other candidate to `rivals_join`."""
    each = np.eye(chosen.shape[1], dtype=np.float32)
    without = np.where(chosen[:, :, None] > 0, chosen[:, None, :], rivals_join[:, None, :]) * (1 - each)
    both = terms(np.concatenate((without + each, without), axis=1))
    return both[:, : len(each)] - both[:, len(each) :]


def _explain(
    asked: Asked,
    sentences: Sentences,
    index: int,
    picks: list[int],
    scores: list[float],
    terms: Callable[[Pool, Array], Array],
) -> Round:
    """A sentence that was left out is scored in the place of the weakest one that was chosen."""
    rows = asked.abstracts.layout.rows(index)
    pool = Pool(asked, sentences, np.arange(rows.start, rows.stop)[None])
    chosen = np.zeros((1, rows.stop - rows.start), np.float32)
    chosen[0, picks] = 1
    others = chosen.copy()
    others[0, picks[int(np.argmin(scores))]] = 0
    return Round(TERMS, _gains(lambda sets: terms(pool, sets), chosen, others)[0], range(chosen.shape[1]), picks)
