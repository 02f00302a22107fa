"""Read what one sentence says about one outcome: was there a difference, and which way?"""

import re
from typing import NamedTuple

from bottomline.annotation import lexicon
from bottomline.annotation.frames import polarity

_P_VALUE = re.compile(
    r"\b[Pp]s?(?:[- ]?values?)?(?: (?:of|was|for [a-z ]{3,20}?))? ?(<=|>=|[<>=≤≥]|less than) ?(0?[.·,]\d+|1\b|NS|ns)"
)
_AMOUNT = r"(?<![\w.])([-−]?\d+(?:\.\d+)?)"
_PAIR = re.compile(
    rf"{_AMOUNT}(?:[^\d()\[\];]{{0,14}}(?:±|\+/-)"
    rf" ?[\d.]+)?[^\d()\[\];]{{0,30}}?(?:[(\[][^()\[\]]{{0,40}}[)\]])?,? ?(?:vs\.?|versus|v|compared (?:to|with))"
    rf" {_AMOUNT}"
)
_PERCENT = re.compile(rf"{_AMOUNT} ?%(?! ?(?:CI|[Cc]onfidence))")
_RATIO = re.compile(r"(?:\b(?:a?OR|I?RR|a?HR)\b|(?:odds|risk|hazard|rate) ratio|relative risk)[^\d;]{0,14}(\d+\.\d+)")
_INTERVAL = re.compile(r"(?:CI|[Ii]nterval)[^\d−–-]{0,8}([-−–]?\d*\.?\d+)%? ?(?:to|[,;–-]) ?([-−–+]?\d*\.?\d+)")
_PIVOTS = frozenset(("than", "compared", "versus", "vs", "relative", "comparison", "over"))
_DIFFERENCES = frozenset(
    "difference differences differ differed different effect effects affect affected change changes changed impact "
    "influence association associated".split()
)
_CHANGE_NOUNS = frozenset(
    "reduction reductions decrease decreases decline drop fall loss improvement improvements increase increases rise "
    "gain reduced decreased increased improved".split()
)
_DEGREES = frozenset("greater larger more higher less smaller lower greatest".split())
_MOVES = lexicon.UP | lexicon.DOWN
_JUDGES = lexicon.BETTER | lexicon.WORSE


class Words(NamedTuple):
    """A sentence's tokens. `outcome` weighs those that name it; `arm` is +1 for intervention, -1 for comparator."""

    text: str
    words: list[str]
    flags: list[int]
    starts: list[int]
    outcome: list[float]
    arm: list[int]


class Finding(NamedTuple):
    """Features of the finding. Those in `way` are signed, positive for a rise under the intervention."""

    difference: list[float]
    way: list[float]


def read_finding(sentence: Words, is_unwanted: bool) -> Finding:
    """`is_unwanted` says that the outcome is a harm, so that to improve it is to lower it."""
    words, flags = sentence.words, sentence.flags
    depths = _depths(words)
    anchor = max(
        range(len(words)),
        key=lambda i: sentence.outcome[i] and sentence.outcome[i] + sum(sentence.outcome[max(0, i - 3) : i + 4]),
    )
    low, high = _clause(sentence, depths, anchor)
    clause = range(low, high)
    start, at, end = sentence.starts[low], sentence.starts[anchor], [*sentence.starts, len(sentence.text)][high]

    def nearest(wanted: int) -> int | None:
        cues = [
            i
            for i in clause
            if flags[i] & wanted and (not sentence.outcome[i] or words[i] in _DEGREES) and words[i + 1 : i + 2] != ["-"]
        ]
        return min(
            cues,
            key=lambda i: sum(not depths[j] for j in range(min(i, anchor), max(i, anchor))) + 3 * depths[i],
            default=None,
        )

    def following(pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.search(sentence.text, at, end) or pattern.search(sentence.text, start, end)

    cue, same = nearest(_MOVES | _JUDGES), nearest(lexicon.SAME)
    negations = [
        i for i in clause if flags[i] & lexicon.NEGATION and not sentence.arm[i] and words[i + 1 : i + 2] != ["only"]
    ]
    denied = [
        i
        for i in negations
        if any(
            flags[j] & (lexicon.SIGNIFICANT | _MOVES | _JUDGES) or words[j] in _DIFFERENCES
            for j in range(i, min(i + 6, high))
        )
    ]
    p, interval, ratio = following(_P_VALUE), following(_INTERVAL), following(_RATIO)
    p_level = _significance(p) if p else 0
    spans_null = 0
    if interval:
        one, other = (_number(limit) - bool(ratio) for limit in interval.groups())
        spans_null = 1 if one * other <= 0 else -1
    orientation, first_arm = _orientation(sentence, clause, depths)
    change, valence = _change(sentence, cue, clause)
    pair, percents = following(_PAIR), _PERCENT.findall(sentence.text, start, end)
    gap = _sign(_number(pair[1]) - _number(pair[2])) if pair else 0
    percent_gap = _sign(_number(percents[0]) - _number(percents[1])) if len(percents) == 2 and not pair else 0
    way, good = 0 if orientation is None else orientation or 1, -1 if is_unwanted else 1
    names_both_arms = {1, -1} <= set(sentence.arm[low:high])
    is_two_way = {1, -1} <= {polarity(flag, lexicon.UP, lexicon.DOWN) for flag in flags[low:high]}
    difference: list[float] = [
        p_level > 0,
        p_level < 0,
        spans_null,
        bool(denied),
        bool(negations),
        bool(low and not denied and words[low] in ("not", "but") and "not" in words[low : low + 2]),
        same is not None,
        same is not None and (cue is None or abs(same - anchor) < abs(cue - anchor)),
        cue is not None,
        any(flags[i] & lexicon.SIGNIFICANT for i in clause) and not denied,
        any(word in ("trend", "tended", "tendency", "slightly", "both", "all") for word in words[low:high]),
        any(words[i] in _PIVOTS for i in clause),
        any(flag & lexicon.NEGATION for flag in flags[:low] + flags[high:]),
        not p and bool(_P_VALUE.search(sentence.text)),
        orientation != 0,
    ]
    return Finding(
        difference,
        [
            change * way,
            change * (orientation or 0),
            change * way * names_both_arms,
            change * way * any(words[i] in _PIVOTS and not depths[i] for i in clause),
            change * way * is_two_way,
            change * way * any(sentence.outcome[i] and words[i] in _CHANGE_NOUNS for i in clause),
            change * way * (cue is not None and abs(cue - anchor) > 10),
            change * way * (first_arm < 0),
            valence * way * good,
            valence * way,
            gap * (first_arm or 1),
            gap * (first_arm or 1) * (cue is None),
            percent_gap * first_arm,
            percent_gap * first_arm * (cue is None),
            _sign(_number(ratio[1]) - 1) * way if ratio else 0,
        ],
    )


def _number(text: str) -> float:
    return float(text.replace("−", "-").replace("–", "-").replace("·", ".").replace(",", "."))


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)


def _significance(p: re.Match[str]) -> int:
    if p[2].isalpha() or p[1] in (">", ">=", "≥"):
        return -1
    return 1 if _number(p[2]) <= 0.05 else -1


def _depths(words: list[str]) -> list[int]:
    depths, depth = [], 0
    for word in words:
        depth += word in ("(", "[")
        depths.append(depth)
        depth = max(0, depth - (word in (")", "]")))
    return depths


def _clause(sentence: Words, depths: list[int], anchor: int) -> tuple[int, int]:
    words = sentence.words
    cuts = [
        i
        for i, word in enumerate(words)
        if not depths[i]
        and (
            word == ";"
            or sentence.flags[i] & lexicon.CONTRAST
            or (word == "and" and words[i + 1 : i + 2] in (["no"], ["there"]))
        )
    ]
    low = max((cut for cut in cuts if cut <= anchor), default=0)
    # "Pain was lower, but not significantly" is one finding.
    later = (cut for cut in cuts if cut > anchor and not _qualifies(sentence, cut))
    return low, next(later, len(words))


def _qualifies(sentence: Words, cut: int) -> bool:
    ahead = " ".join(sentence.words[cut + 1 : cut + 10])
    return bool(
        re.match(
            r"(?:, )?(?:(?:this|the|these|it) )?(?:(?:differences?|effect|change|\w+ion) )?(?:(?:was|were|did)"
            r" )?(?:not|no|failed to|without) (?:reach\w* |achieve )?(?:statistic|signific)|p\b",
            ahead,
        )
    )


def _orientation(sentence: Words, clause: range, depths: list[int]) -> tuple[int | None, int]:
    """Whether the clause speaks of the intervention (+1) or its comparator (-1), and which arm it names first."""
    arms = [i for i in clause if sentence.arm[i]]
    first = _sign(sum(sentence.arm[arms[0] : arms[0] + 4])) if arms else 0
    for pivot in sorted((i for i in clause if sentence.words[i] in _PIVOTS), key=depths.__getitem__):
        after = next((i for i in arms if pivot < i <= pivot + 8), None)
        if after and (reference := _sign(sum(sentence.arm[after : after + 4]))):
            # The same arm on both sides of "than" means that the question's arms were not told apart.
            is_muddled = arms[0] < pivot and all(sentence.arm[i] == reference for i in arms)
            return (None if is_muddled else -reference), first
    return first, first


def _change(sentence: Words, cue: int | None, clause: range) -> tuple[int, int]:
    """The cue's direction and its judgement. "A greater reduction" is a fall, and "less improvement" is worse."""
    if cue is None:
        return 0, 0
    words, flags = sentence.words, sentence.flags
    nouns = [i for i in clause if words[i] in _CHANGE_NOUNS and abs(i - cue) < 12 and words[i + 1 : i + 2] != ["by"]]
    degrees = [i for i in clause if words[i] in _DEGREES and abs(i - cue) < 12]
    for noun in nouns:
        for degree in degrees:
            if cue in (noun, degree) and (
                0 < noun - degree <= 3 or (noun < degree and {"was", "were"} & set(words[degree - 3 : degree]))
            ):
                size = polarity(flags[degree], lexicon.UP, lexicon.DOWN)
                return size * polarity(flags[noun], lexicon.UP, lexicon.DOWN), size * polarity(
                    flags[noun], lexicon.BETTER, lexicon.WORSE
                )
    if words[cue] in ("more", "less") and flags[min(cue + 1, len(flags) - 1)] & _JUDGES:
        return 0, polarity(flags[cue], lexicon.UP, lexicon.DOWN) * polarity(
            flags[cue + 1], lexicon.BETTER, lexicon.WORSE
        )
    return polarity(flags[cue], lexicon.UP, lexicon.DOWN), polarity(flags[cue], lexicon.BETTER, lexicon.WORSE)
