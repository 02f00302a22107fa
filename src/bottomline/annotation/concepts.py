"""Tag concepts and their UMLS semantic types."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bottomline.annotation.abbreviations import Abbreviation
from bottomline.annotation.tokens import Tokens, keyed, member
from bottomline.annotation.vocabulary import TYPE_COUNT, Vocabulary
from bottomline.models.store import Array


class Mentions(NamedTuple):
    """Concept mentions in reading order: first and last token, two semantic types, and the concept.

    A drug, for one, is both an Organic Chemical and a Pharmacologic Substance. Zero is no type.
    """

    first: Array
    last: Array
    type: Array
    second_type: Array
    concept: Array

    def type_counts(self, tokens: Tokens) -> Array:
        """How often each text mentions each semantic type."""
        rows = tokens.owner[self.first] * TYPE_COUNT
        cells = np.concatenate((rows + self.type, (rows + self.second_type)[self.second_type > 0]))
        return np.bincount(cells, minlength=tokens.size * TYPE_COUNT).reshape(tokens.size, TYPE_COUNT)

    def per_token(self, values: Array, token_count: int) -> Array:
        """Give each token its mention's value, and zero to tokens outside any."""
        steps = np.zeros(token_count + 1, np.int64)
        steps[self.first] += values
        steps[self.last + 1] -= values
        return np.cumsum(steps[:-1])


def tag_concepts(
    vocabulary: Vocabulary,
    tokens: Tokens,
    document: Array | None = None,
    abbreviations: Sequence[Abbreviation] = (),
) -> Mentions:
    """Tag the texts. An abbreviation stands for its long form throughout its `document`, given per text."""
    first, last, entry = vocabulary.find(tokens)
    trusted = vocabulary.trusted[entry]
    first, last, entry = first[trusted], last[trusted], entry[trusted]
    mentions = Mentions(first, last, vocabulary.types[0, entry], vocabulary.types[1, entry], vocabulary.concepts[entry])
    if document is None or not abbreviations or not len(first):
        return mentions
    return _with_abbreviations(mentions, tokens, document, np.array(abbreviations))


def _with_abbreviations(mentions: Mentions, tokens: Tokens, document: Array, defined: Array) -> Mentions:
    short, long_first, long_last = defined.T
    head = np.maximum(np.searchsorted(mentions.last, long_last, side="right") - 1, 0)
    typed = (mentions.last[head] >= long_first) & (mentions.last[head] <= long_last)
    whole = typed & (mentions.first[head] <= long_first) & (mentions.last[head] == long_last)
    keys = keyed(document[tokens.owner], tokens.key)
    known, definition = np.unique(keys[short[typed]], return_index=True)
    head, whole = head[typed][definition], whole[typed][definition]

    in_phrase = mentions.per_token(mentions.last > mentions.first, len(tokens)) > 0
    is_use = member(keys, known) & ~in_phrase
    uses = np.flatnonzero(is_use)
    meaning = np.searchsorted(known, keys[uses])
    like = head[meaning]
    added = (uses, uses, mentions.type[like], mentions.second_type[like], mentions.concept[like] * whole[meaning])
    kept = ~is_use[mentions.first]
    merged = [np.concatenate((old[kept], new)) for old, new in zip(mentions, added, strict=True)]
    order = np.argsort(merged[0], kind="stable")
    return Mentions(*(column[order] for column in merged))
