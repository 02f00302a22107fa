"""The compiled vocabulary: hashed terms, and the concepts and semantic types that they name."""

import functools
import os
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bottomline.annotation import lexicon
from bottomline.annotation.tokens import Tokens, token_hash
from bottomline.models import store
from bottomline.models.store import Array, Model

TYPE_COUNT = 205  # a semantic type is the number in its identifier: 47 is T047
LONGEST_TERM = 8
PREFIX_BITS = 1 << 23
NO_CONCEPT = 0
_POSSESSIVE = token_hash("s")


class Matches(NamedTuple):
    """Terms found, as the first and last token of each and its row in the vocabulary."""

    first: Array
    last: Array
    entry: Array


def term_words(tokens: Tokens) -> tuple[Array, Array]:
    """Return the tokens that can be words of a term, and whether each may continue the one before."""
    skipped = tokens.has(lexicon.JOINER) | (
        (tokens.word == _POSSESSIVE) & tokens.shifted(tokens.has(lexicon.JOINER), -1)
    )
    is_word = tokens.has(lexicon.WORD) & ~skipped
    words = np.flatnonzero(is_word)
    breaks = np.cumsum(~is_word & ~skipped)[words] + tokens.owner[words]
    return words, np.diff(breaks, prepend=-1) == 0


def extend(hashes: Array, keys: Array) -> Array:
    """The hash of a term one word longer."""
    return (hashes + keys + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(16)


class Vocabulary:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.hashes = np.cumsum(model["hash_steps"], dtype=np.uint64)
        self.types = model["types"]
        self.concepts = model["concepts"]
        self.trusted = model["trusted"]
        self.broader = np.ascontiguousarray(model["broader"].T)  # a row for each concept: its parents and drug classes
        self._prefixes = model["prefixes"]

    def find(self, tokens: Tokens) -> Matches:
        """Return the longest terms, from left to right, without overlap."""
        words, continues = term_words(tokens)
        keys, continues = tokens.key[words], np.append(continues, False)
        length, entry = np.zeros(len(words), np.intp), np.zeros(len(words), np.intp)
        starts, hashes = np.arange(len(words)), np.zeros(len(words), np.uint64)
        for step in range(LONGEST_TERM):
            hashes = extend(hashes, keys[starts + step])
            bit = (hashes % np.uint64(PREFIX_BITS)).astype(np.intp)
            opens_a_term = (self._prefixes[bit >> 3] >> (bit & 7)) & 1 == 1
            starts, hashes = starts[opens_a_term], hashes[opens_a_term]
            distinct, back = np.unique(hashes, return_inverse=True)
            rows = np.minimum(np.searchsorted(self.hashes, distinct), len(self.hashes) - 1)[back]
            found = self.hashes[rows] == hashes
            length[starts[found]], entry[starts[found]] = step + 1, rows[found]
            goes_on = continues[starts + step + 1]
            starts, hashes = starts[goes_on], hashes[goes_on]
            if not len(starts):
                break
        kept = _without_overlap(length)
        return Matches(words[kept], words[kept + length[kept] - 1], entry[kept])

    @functools.cached_property
    def _names(self) -> list[str]:
        return self.model["names"].tobytes().decode().split("\n")

    def names(self, concept: int) -> list[str]:
        """A concept's preferred name, then its commoner synonyms."""
        return self._names[concept].split("|") if concept != NO_CONCEPT else []


def _without_overlap(length: Array) -> Array:
    length, free = length.copy(), 0
    phrases = np.flatnonzero(length > 1)
    for start, size in zip(phrases.tolist(), length[phrases].tolist(), strict=True):
        if start >= free:
            free = start + size
            length[start + 1 : free] = 0
    return np.flatnonzero(length)


@functools.cache
def vocabulary() -> Vocabulary:
    own = os.environ.get("BOTTOMLINE_VOCABULARY")
    return Vocabulary(store.load(Path(own), "vocabulary") if own else store.bundled("vocabulary"))
