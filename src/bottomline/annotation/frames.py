"""The grammar of a question: whether it wants a yes or no, what is compared, and which way it points."""

import re
from typing import NamedTuple

import numpy as np

from bottomline.annotation import lexicon
from bottomline.annotation.tokens import Tokens
from bottomline.models.store import Array

_AUXILIARIES = frozenset(
    "is are was were do does did can could should shall will would has have must may might need am isn aren doesn "
    "don".split()
)
_WH_WORDS = frozenset("what which who whom whose when where why how".split())
_SIGNS_OF_COMPARISON = [
    (re.compile(f" (?:{sign}) "), frozenset(until.split()))
    for sign, until in (
        (
            r"(?:compar\w+|contrast\w*|relative|opposed|next) (?:with|to|against)|(?:instead|in place) of|"
            r"in preference to",
            "",
        ),
        (r"(?:switch|chang|mov|go)\w* (?:\w+ )?from(?= .+ to )", "to"),
        (r"replac\w+(?= .+ (?:with|by) )", "with by"),
        (r"than(?: (?:with|on|in|after|for|under|among))?", ""),
        (r"versus|vs(?: \.)?|v(?: \.)?|unlike", ""),
        (
            r"as \w+ as|(?:superior|inferior|preferable|equivalent|similar|equal) to|outperforms?|beats?|, not|"
            r"(?:but|and) not",
            "",
        ),
        (r"differ\w* (?:\S+ ){0,25}?from(?: (?:that|those)(?: (?:with|on|in|of))?)?", ""),
        (r"compar(?:e|ing) (?:\S+ ){1,40}?(?:with|to|and)", ""),
        (r"between (?:\S+ ){1,40}?and", ""),
        (r"(?:advantage|benefit|edge|choos\w+|prefer\w*) (?:\S+ ){0,25}?over", ""),
        (r"(?<!protect )(?<!protects )(?<!protection )(?<!vaccine )(?<!effective )(?<!antibodies )against", ""),
        (r"(?:with|using|taking)(?= .+ as (?:the |a )?(?:comparator|control|reference|comparison) )", "as"),
        (r"or|and(?= [^:]+ : .*differ)", ""),
    )
]
_PLAIN_VERBS = frozenset(
    "improve reduce increase decrease lower raise prevent affect change alter influence help cause".split()
)
_PHRASE_ENDS = frozenset(
    "for on in at among when regarding terms better best superior to , : ? does do is are what how".split()
)
_LINKS = frozenset(
    "cause causes lead leads result results associated linked related predict predicts treat treats cure cures".split()
)
_RAISING = frozenset("cause causes induce induces trigger triggers promote promotes".split())
_SETTING = frozenset("in among during after for with when who".split())
_CHANGES = lexicon.UP | lexicon.DOWN | lexicon.BETTER | lexicon.WORSE


class Frame(NamedTuple):
    """The three arrays mark tokens: what is given or done, what it is said to act on, and what it is set against."""

    is_yes_no: bool
    subject: Array
    target: Array
    comparator: Array
    change: int  # +1 if it asks about a rise, -1 about a fall
    valence: int  # +1 if it asks about benefit, -1 about harm


def polarity(flags: int, positive: int, negative: int) -> int:
    return bool(flags & positive) - bool(flags & negative)


def parse_frame(tokens: Tokens) -> Frame:
    words = [tokens.text(index, index).lower() for index in range(len(tokens))]
    flags, place = tokens.flags.tolist(), np.arange(len(words))
    comparator = _comparator(words, flags)
    start = _start_of_asking(words)
    opening = next((i for i in range(start, len(words)) if words[i] in _AUXILIARIES), start)
    verbs = [
        i
        for i in range(opening + 1, len(words))
        if not comparator[i]
        and _is_verb(words, flags, i)
        and any(tokens.content[opening + 1 : i] & ~tokens.has(_CHANGES)[opening + 1 : i])
    ]
    if not verbs:
        nothing = np.zeros(len(words), bool)
        return Frame(_is_yes_no(words, start, False), nothing, nothing, comparator, 0, 0)
    end = next(
        (
            i
            for i in range(verbs[0] + 2, len(words))
            if words[i] in _SETTING
            and any(tokens.content[verbs[0] + 1 : i] & ~tokens.has(lexicon.ASKING)[verbs[0] + 1 : i])
        ),
        len(words),
    )
    # "More effective" speaks of benefit, not of a rise.
    moving = [
        i
        for i in verbs
        if i < end
        and not (words[i] in ("more", "less") and flags[min(i + 1, len(words) - 1)] & (lexicon.BETTER | lexicon.WORSE))
    ]
    changes = [1 if words[i] in _RAISING else polarity(flags[i], lexicon.UP, lexicon.DOWN) for i in moving]
    valences = [
        polarity(flags[i], lexicon.BETTER, lexicon.WORSE) * (-1 if words[i - 1] == "less" else 1)
        for i in verbs
        if i < end
    ]
    named = ~comparator & ~tokens.has(_CHANGES) & ~np.isin(place, verbs)
    return Frame(
        _is_yes_no(
            words,
            start,
            "or" in words[opening : verbs[0]] and words[verbs[0]] in ("better", "more", "best", "superior"),
        ),
        named & (place > opening) & (place < verbs[0]),
        named & (place > verbs[0]) & (place < end),
        comparator,
        next(filter(None, reversed(changes)), 0) if words[verbs[0]] in _LINKS else next(filter(None, changes), 0),
        next(filter(None, valences), 0),
    )


def _is_verb(words: list[str], flags: list[int], index: int) -> bool:
    word, following = words[index], words[index + 1 : index + 2]
    if (
        following == ["-"]
        or words[index - 1] == "-"
        or (re.fullmatch(r"fall|drop|gain|lower", word) and words[index - 1] in ("of", "the", "weight", "in", "for"))
    ):
        return False
    if words[index - 1] in ("treat", "with", "of", "at") and word.endswith("ed"):
        return False  # "elevated cholesterol"
    return (
        bool(flags[index] & _CHANGES)
        or word in _LINKS | _RAISING
        or word in ("help", "helps", "work", "works", "affect", "affects", "influence", "change", "alter")
    )


def _start_of_asking(words: list[str]) -> int:
    """Where the question proper begins, after any case history or lead-in such as "In adults,"."""
    breaks = [0, *(i + 1 for i, word in enumerate(words[:-1]) if word in (".", ":", ",", ";", "?", "-", "—", "–"))]
    asking = [i for i in breaks if i < len(words) and (words[i] in _AUXILIARIES or _WH_WORDS & set(words[i : i + 2]))]
    after_stop = [i for i in asking if not i or words[i - 1] in (".", "?", ":")]
    return after_stop[-1] if after_stop else asking[0] if asking else 0


def _is_yes_no(words: list[str], start: int, offers_a_choice: bool) -> bool:
    if not words or offers_a_choice or (words[start] not in _AUXILIARIES and _WH_WORDS & set(words[start : start + 2])):
        return False
    # "Zinc for colds: a myth?" is asked by its question mark alone.
    return words[start] in _AUXILIARIES or (
        words[-1] == "?" and not (_WH_WORDS | {"or", "vs", "versus", "best", "dose"}) & set(words)
    )


def _comparator(words: list[str], flags: list[int]) -> Array:
    """Mark the phrase after the surest sign of a comparison."""
    marked, line = np.zeros(len(words), bool), f" {' '.join(words)} "
    for sign, until in _SIGNS_OF_COMPARISON:
        if found := list(sign.finditer(line)):
            cue = found[0] if found[0].start() == 0 else found[-1]
            start = line.count(" ", 0, cue.end()) - 1
            # "Compared with A, B and C, does ..." runs on to the question itself.
            ends = _AUXILIARIES | _WH_WORDS if cue.start() == 0 and not until else until or _PHRASE_ENDS
            stops = (
                i
                for i in range(start + 1, len(words))
                if words[i] in ends or (words[i] in _PLAIN_VERBS and _is_verb(words, flags, i))
            )
            marked[start : next(stops, len(words))] = True
            break
    return marked
