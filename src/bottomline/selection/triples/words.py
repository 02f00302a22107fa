"""For each word of an abstract, the chance that an expert's summary of it would use that word."""

from typing import NamedTuple

import numpy as np

from bottomline.annotation import lexicon, zones
from bottomline.annotation.asked import Asked
from bottomline.annotation.tokens import keyed, token_hash
from bottomline.models.layers import columns, mix, network, sigmoid, slots
from bottomline.models.store import Array, Model

RATE_TABLES = ("word", "stem", "pair before", "pair after")
RATE_SLOTS = 1 << 16
_OPENING, _CLOSING = token_hash("("), token_hash(")")


class Words(NamedTuple):
    """The word tokens of a batch, their rows in each table of training rates, and their other features."""

    tokens: Array
    slots: Array
    context: Array


def describe_words(asked: Asked) -> Words:
    batch, tokens = asked.abstracts, asked.abstracts.tokens
    at = np.flatnonzero(tokens.has(lexicon.WORD))
    sentence, stem, layout = tokens.owner[at], batch.stem_index[at], batch.layout
    pairs = mix(tokens.shifted(tokens.form, -1), tokens.form)
    hashes = np.stack((mix(tokens.word[at], 0), mix(tokens.stem[at], 0), pairs[at], tokens.shifted(pairs, 1)[at]))

    in_zone = [np.bincount(stem, batch.zones[:, zone][sentence]) for zone in range(zones.OBJECTIVE, len(zones.ZONES))]
    repeats = np.log(np.bincount(stem)[stem])
    _, first, same, repeats_here = np.unique(keyed(sentence, tokens.word[at]), True, True, True)
    _, same_pair, pair_repeats = np.unique(keyed(batch.token_abstract, pairs), return_inverse=True, return_counts=True)
    phrase_repeats = np.log(pair_repeats)[same_pair]
    depth = np.cumsum((tokens.word == _OPENING).astype(np.intp) - (tokens.word == _CLOSING))
    own = (asked.in_question[at], asked.stem_in_title[stem], tokens.content[at], repeats)
    inside = np.diff(sentence, prepend=-1, append=-1) == 0
    of_sentence = columns(
        batch.zones,
        layout.position,
        layout.remaining == 0,
        np.log1p(batch.lengths),
        np.log1p(layout.sum(batch.lengths)),
        np.log(asked.evidence + 1e-3),
        asked.evidence_features[:, 1],
        np.log1p(tokens.count(lexicon.NUMBER)),
        batch.role_chances[:, [0, 1, 4]],
    )
    context = columns(
        *own,
        *(np.roll(values, 1) * inside[:-1] for values in own),
        *(np.roll(values, -1) * inside[1:] for values in own),
        *(np.minimum(counts, 2)[stem] for counts in in_zone),
        np.log(repeats_here)[same],
        first[same] == np.arange(len(at)),
        phrase_repeats[at],
        tokens.shifted(phrase_repeats, 1)[at],
        (depth > np.append(0, depth)[tokens.bounds[:-1]][tokens.owner])[at],
        tokens.has(lexicon.NUMBER)[at],
        tokens.has(lexicon.ACRONYM)[at],
        (tokens.end - tokens.start)[at],
        tokens.place[at] / tokens.counts[sentence],
        of_sentence.T.take(sentence, axis=1).T,
    )
    return Words(at, slots(hashes, RATE_SLOTS), context)


def rate_features(model: Model, word_slots: Array) -> Array:
    return np.hstack(
        [model[f"rates.{name}"].take(rows, axis=0) for name, rows in zip(RATE_TABLES, word_slots, strict=True)]
    )


def word_chances(model: Model, words: Words) -> Array:
    return sigmoid(network(model, "words", rate_features(model, words.slots), words.context)[:, 0])
