"""For each word of each quote, the chance that an expert's bottom line would use it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bottomline.annotation.tokens import keyed
from bottomline.models import store
from bottomline.models.layers import columns, mix, network, sigmoid, slots
from bottomline.models.store import Array, Model
from bottomline.selection.triples.words import RATE_SLOTS
from bottomline.synthesis.grade import Evidence
from bottomline.synthesis.quotes import Quotable, Quote
from bottomline.synthesis.strength import level

_STRONGEST = 40


class Candidates(NamedTuple):
    """`study` has a row for each quote; the other arrays, for each of their words."""

    quotes: list[Quote]
    study: Array
    quote: Array
    slots: Array
    context: Array


def _count_in(stems: Array, groups: Sequence[Array]) -> Array:
    everything = np.sort(np.concatenate(groups))
    return np.searchsorted(everything, stems, side="right") - np.searchsorted(everything, stems)


def gather(evidence: Evidence, quotables: Sequence[Quotable]) -> Candidates:
    """Take the quotes of the strongest studies, and of the strongest on each side however far down it is."""
    sides = [summary.study.side for summary in evidence.studies]
    kept = sorted({*range(min(len(sides), _STRONGEST)), *map(sides.index, set(sides))})
    quotes = [quote for index in kept for quote in quotables[index].quotes]
    study = np.repeat(kept, [len(quotables[index].quotes) for index in kept])
    quote = np.repeat(np.arange(len(quotes)), [len(each.words) for each in quotes])
    words, stems = (np.concatenate(parts) for parts in zip(*((each.words, each.stems) for each in quotes), strict=True))
    word_slots = slots(mix(words, 0), RATE_SLOTS)
    levels = np.array([level(summary, evidence.about_treatment) for summary in evidence.studies])
    context = columns(
        np.vstack([each.features for each in quotes]),
        _count_in(stems, [quotables[index].stems for index in kept]) / (len(kept) + 1),
        _count_in(stems, [quotables[index].title_stems for index in kept]) / (len(kept) + 1),
        _count_in(stems, [np.unique(keyed(quote, stems)).astype(np.uint32)]) / (len(quotes) + 3),
        np.full(len(quote), np.log(min(len(kept), 12))),  # the experts cite few studies
        levels[study][quote],
        np.array(evidence.closeness)[study][quote],
        store.bundled("selection")["rates.word"][word_slots],
    )
    return Candidates(quotes, study, quote, word_slots, context)


def word_chances(model: Model, candidates: Candidates) -> Array:
    return sigmoid(network(model, "words", np.hstack((model["rates"][candidates.slots], candidates.context)))[:, 0])
