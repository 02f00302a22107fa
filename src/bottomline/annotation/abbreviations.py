"""Find abbreviations that a text defines, as in "urinary tract infection (UTI)"."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bottomline.annotation import lexicon
from bottomline.annotation.tokens import Tokens, token_hash

_OPENING, _CLOSING = [token_hash(c) for c in "(["], [token_hash(c) for c in ")];,"]


class Abbreviation(NamedTuple):
    """Token indices of the short form, and of the ends of the long form."""

    short: int
    first: int
    last: int


def find_abbreviations(tokens: Tokens) -> Iterator[Abbreviation]:
    shorts = np.flatnonzero(tokens.has(lexicon.CAPITAL | lexicon.ACRONYM) & (tokens.place >= 2))
    shorts = shorts[shorts + 1 < tokens.bounds[tokens.owner[shorts] + 1]]
    shorts = shorts[np.isin(tokens.word[shorts - 1], _OPENING) & np.isin(tokens.word[shorts + 1], _CLOSING)]
    for short in shorts.tolist():
        letters, owner = tokens.text(short, short), tokens.owner[short]
        earliest = max(int(tokens.bounds[owner]), short - 2 * len(letters) - 4)
        if 2 <= len(letters) <= 8:
            start = _long_form_start(letters.removesuffix("s"), tokens.text(earliest, short - 2))
            if start is not None:
                first = earliest + int(tokens.start[earliest:short].searchsorted(tokens.start[earliest] + start))
                yield Abbreviation(short, min(first, short - 2), short - 2)


def _long_form_start(short: str, before: str) -> int | None:
    """Match the letters from the right; the first must open a word (Schwartz and Hearst 2003)."""
    before, position = before.lower(), len(before)
    for index, letter in reversed(list(enumerate(short.lower()))):
        position = before.rfind(letter, 0, position)
        while index == 0 and position > 0 and before[position - 1].isalnum():
            position = before.rfind(letter, 0, position)
        if position < 0:
            return None
    return position
