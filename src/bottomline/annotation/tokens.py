"""Tokenise many texts into flat arrays of hashes, so that all later work is arithmetic."""

import functools
import re
import struct
import threading
from collections.abc import Iterable, Sequence
from zlib import crc32

import numpy as np
import Stemmer

from bottomline.annotation import lexicon
from bottomline.models.layers import Bags, mix
from bottomline.models.store import Array

_TOKEN = re.compile(r"[^\W_]+|.", re.S)
_FEW = 8
_CACHED_TOKENS, _LONGEST_CACHED = 150_000, 50
_ROW = struct.Struct("8I")  # spaces before the token, its length, its flags, and five hashes
_NO_SPACE = struct.pack("I", 0)
_STEMMER, _STEMMER_LOCK = Stemmer.Stemmer("english", 0), threading.Lock()
_BRITISH = re.compile(
    r"(?<=[a-z])ae(?=[a-z]{2})|^oe(?=[ds])|(?<=rrh)oe|(?<=f)oe(?=t)|(?<=pn)oe|(?<=[a-z]{3})our(?=$|s$|al$)"
)


def _american(word: str) -> str:
    if "ae" in word or "oe" in word or "our" in word:
        return _BRITISH.sub(lambda match: "or" if match[0] == "our" else "e", word)
    return word


def stem(word: str) -> str:
    with _STEMMER_LOCK:
        return str(_STEMMER.stemWord(_american(word.lower())))


def singular(word: str) -> str:
    if len(word) <= 3 or word[-1] != "s" or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "shes", "uses")) and not word.endswith("auses") else word[:-1]


def token_hash(text: str) -> int:
    return crc32(text.encode("utf-8", "replace"))


def word_hashes(words: Iterable[str]) -> Array:
    return np.unique(np.array([token_hash(word) for word in words], np.uint32))


def stem_hashes(words: str) -> Array:
    return word_hashes(map(stem, words.split()))


def _row(token: str) -> bytes:
    lower = form = root = key = token.lower()
    flags = lexicon.FLAGS.get(lower, 0)
    if token.isdigit():
        flags |= lexicon.WORD | lexicon.NUMBER
        form = lower if lower in ("0", "1", "95", "05") else "#" * min(len(token), 4)
    elif token.isalnum():
        flags |= lexicon.WORD | (lexicon.CAPITAL if token[0].isupper() else 0)
        root, key = stem(lower), singular(_american(lower))
        if 2 <= len(letters := token.removesuffix("s")) <= 6 and letters.isupper():
            # "ALL" and "WHO" are not "all" and "who".
            flags, key = (flags & ~(lexicon.STOP | lexicon.FOREIGN | lexicon.ASKING)) | lexicon.ACRONYM, letters
            root = letters.lower() if letters != token else root
    hashes = map(token_hash, (lower, root, key, form, form[-3:]))
    return _ROW.pack(1, len(token), flags, *hashes)


class _Rows(dict[str, bytes]):
    """The rows of the tokens in a stretch between spaces. Emptying when full costs less than keeping order of use."""

    def __missing__(self, stretch: str) -> bytes:
        if len(stretch) < 2 or stretch.isalnum():
            rows = _row(stretch)
        else:
            first, *others = map(self.__getitem__, _TOKEN.findall(stretch))
            rows = first + b"".join([_NO_SPACE + row[len(_NO_SPACE) :] for row in others])
        if len(self) >= _CACHED_TOKENS:
            self.clear()
        if len(stretch) < _LONGEST_CACHED:
            self[stretch] = rows
        return rows


_ROWS = _Rows()


class Tokens:
    """The tokens of several texts. `owner` says which text each token is in.

    `word` hashes the lower-cased token, `stem` its stem, `key` its form in the vocabulary,
    and `form` is `word` with numbers reduced to their shape.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        packed = [b"".join(map(_ROWS.__getitem__, text.split(" "))) if text else b"" for text in texts]
        table = np.frombuffer(b"".join(packed), np.uint32).reshape(-1, 8).T.copy()
        spaces, length, self.flags, self.word, self.stem, self.key, self.form, self.suffix = table
        self.texts, self.size = texts, len(texts)
        self.counts = np.fromiter(map(len, packed), np.intp, len(packed)) // _ROW.size
        self.bounds = np.concatenate(([0], np.cumsum(self.counts)))
        self.owner = np.repeat(np.arange(self.size), self.counts)
        ends = np.concatenate(([0], np.cumsum(spaces + length, dtype=np.intp)))
        self.end = ends[1:] - np.repeat(ends[self.bounds[:-1]] + 1, self.counts)  # no space opens a text
        self.start = self.end - length

    def __len__(self) -> int:
        return len(self.owner)

    def has(self, flags: int) -> Array:
        return (self.flags & np.uint32(flags)) != 0

    def count(self, flags: int) -> Array:
        """How many tokens of each text have any of the flags."""
        return np.bincount(self.owner[self.has(flags)], minlength=self.size)

    def text(self, first: int, last: int) -> str:
        return self.texts[self.owner[first]][self.start[first] : self.end[last]]

    @functools.cached_property
    def place(self) -> Array:
        """Each token's index in its own text."""
        return np.arange(len(self)) - self.bounds[self.owner]

    @functools.cached_property
    def content(self) -> Array:
        """Which tokens are words other than stop words."""
        return (self.flags & np.uint32(lexicon.WORD | lexicon.STOP)) == lexicon.WORD

    def shifted(self, values: Array, by: int) -> Array:
        """For each token, the value `by` tokens on in the same text, or zero past its ends."""
        moved = np.roll(values, -by, axis=0)
        for step in range(abs(by)):
            long_enough = self.counts > step
            moved[self.bounds[1:][long_enough] - 1 - step if by > 0 else self.bounds[:-1][long_enough] + step] = 0
        return moved

    @functools.cached_property
    def ngrams(self) -> Bags:
        """Words and pairs of words."""
        hashes = np.column_stack((mix(self.form, 1), mix(self.shifted(self.form, -1) + np.uint32(2), self.form)))
        return Bags(hashes.ravel(), np.repeat(self.owner, 2), self.size)


def keyed(owner: Array, hashes: Array) -> Array:
    """One integer for each (owner, hash), which sorts by owner."""
    return (owner.astype(np.int64) << 32) | hashes


def member(keys: Array, known: Array) -> Array:
    """Which keys are among the known ones, which must be sorted."""
    if 0 < len(known) * _FEW < len(keys):
        # Most keys can be ruled out by their low bits, with no search.
        possible = np.zeros(1 << 16, bool)
        possible[known & 0xFFFF] = True
        found = possible.take(keys.astype(np.uint16))
        found[found] = known[np.minimum(np.searchsorted(known, keys[found]), len(known) - 1)] == keys[found]
        return found
    if not len(known):
        return np.zeros(len(keys), bool)
    return np.asarray(known[np.minimum(np.searchsorted(known, keys), len(known) - 1)] == keys)
