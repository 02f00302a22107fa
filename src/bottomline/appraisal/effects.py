"""Read effect estimates, with their intervals and p-values, exactly as a sentence states them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bottomline.results import Effect, Span

RATIOS = ("RR", "OR", "HR")
# Words without which a sentence cannot hold an effect, in lower case.
CLUES = """rr rrs hr hrs ors aor ahr arr irr ratio ratios relative odds md wmd smd difference differences rd nnt
    nntb nnh nnth needed sensitivity specificity sensitive specific absolute""".split()
_NAMES = {
    "RR": r"(?i:relative risks?(?! (?:reduction|increase))|(?:risk|rate)[- ]ratios?)|[aI]?RRs?",
    "OR": r"(?i:odds[- ]ratios?|relative odds)|[aA]?ORs?",
    "HR": r"(?i:hazards?[- ]ratios?|relative hazards?)|[aA]?HRs?",
    "SMD": r"(?i:standardi[sz]ed (?:weighted )?mean differences?)|SMD",
    "MD": r"(?i:mean differences?)|W?MD",
    "RD": r"(?i:risk differences?|absolute risk reduction)|RD|ARR",
    "NNT": r"(?i:numbers?[- ]needed[- ]to[- ]treat(?! (?:for an additional harm|to harm)))|NNTB?",
    "NNH": r"(?i:numbers?[- ]needed[- ]to[- ](?:harm|treat to harm|treat for an additional harmful outcome))|NNT?H",
    "sensitivity": r"(?i:sensitivity)",
    "specificity": r"(?i:specificity)",
}
_NAME = re.compile(
    r"\b(?=[RrOoHhSsMmWAaINn])(?:" + "|".join(f"(?P<{name}>{pattern})" for name, pattern in _NAMES.items()) + r")\b"
)
_NUMBER = r"[-−–+]?(?:\d{1,3}(?:,\d{3})+(?![\d.])|\d{1,9}(?:[.·]\d{1,9})?|[.·]\d{1,9})(?![\d]|[.·]\d)"
_LINK = r"(?:\s?(?:[=:,(\[]|\b(?:of|was|were|is|being)\b)\s?){0,3}\s?"
_ALIAS = r"(?: ?[(\[][A-Za-z]{2,5}[)\]]|[)\]](?= [-\d]))?"
_DIRECT = re.compile(rf"{_ALIAS}{_LINK}({_NUMBER})")
_AFTER_OUTCOME = re.compile(
    rf"{_ALIAS} (?:for|of|in|with|to|associated|among|between|comparing|at) (?:(?!\b(?:was|were|is|and|ranged?|from)"
    rf"\b)[^;=]){{2,130}}?"
    rf"(?: was| were| is| =|,(?= -?\d*\.\d)) ({_NUMBER})"
)
_PAIRED = re.compile(
    rf"(?i:sensitivity),? and (?:a )?(?i:specificity)(?: (?:for|of|in) [^;=%]{{2,100}}?)? (?:of|was|were|are) "
    rf"({_NUMBER})(%?)(?: \([^()]{{1,40}}\))?,? and ({_NUMBER})(%?)"
)
_VALUE_FIRST = re.compile(rf"(?<![\w.-])({_NUMBER})% (sensitiv|specific)(?:ity|e)?\b")
_UNIT = (
    r"(?: ?(%|percent\b|(?!to\b|and\b|with\b|for\b|in\b|CI\b|p\b|P\b)"
    r"[a-zA-Zµμ][a-zA-Z/µμ]{0,11}(?: ?Hg)?(?= ?[,;()\[\]])))?"
)
_CI = r"(?:(?i:confidence (?:interval|limit)s?|credible intervals?)(?: ?[(\[,] ?C[IL]s?[)\]]?)?|C\.?[IiLl]\.?s?|CrI)"
_INTERVAL = re.compile(
    rf"{_UNIT}[ ,;(\[]{{0,3}}(?:with (?:an? )?)?(?:(?:(9\d(?:\.\d)?) ?(?:%|percent|per cent)"
    rf"[ -]?)?({_CI}){_LINK})?(?<=[\s(\[=:,I])"
    # A dash parts the limits only with a space on both sides or on neither; otherwise it may be a minus sign.
    rf"({_NUMBER})%?(?: (?!to|and)[a-zA-Z/]{{1,8}})?(?: ?(?:to|[,;]|and) ?|[-–−‐]| [-–−‐] )({_NUMBER})(?!\. \d|,\d)%?"
)
_OWN_UNIT = re.compile(_UNIT)
_P = re.compile(r"[ ,;()\[\]]{1,4}[Pp](?:[- ]value)? ?(<=|>=|[<>=≤≥]) ?(0?[.·]\d+)(?![\d]| ?[x×eE])")
_NOT_A_POINT = re.compile(
    r"%? ?(?:[-–]|to) ?\d|%?,? (?:and|or|vs\.?|versus) [-\d]|%?, [\d.]+%?,? and \d|,\d|/\d|\. \d|"
    r" ?(?:% |percent )?(?:CI|confidence)|[- ](?:year|month|week|day|fold)"
)
_ANOTHER_MEANING = {
    "RR": re.compile(r"respiratory rate|response rate|relapse rate|RR interval|recurrence rate", re.I),
    "HR": re.compile(r"heart rate|hormone receptor", re.I),
    "OR": re.compile(r"operating room|objective response|overall response", re.I),
    "MD": re.compile(r"mean deviation|mean diffusivity|major depress", re.I),
    "RD": re.compile(r"retinal detachment", re.I),
}
_TRAILING = re.compile(r"(?:[ ,;:=(\[]|\b(?:the|an?|with|was|were|is|of|pooled|adjusted)\b){1,12}$")
_LEAD_IN = re.compile(r"^(?:[\s,;:)\]]|\b(?:and|but|or|while|whereas)\b)+")


class _Reading(NamedTuple):
    measure: str
    start: int
    value: tuple[int, int]


def _number(written: str) -> float:
    return float(written.replace("−", "-").replace("–", "-").replace("·", ".").replace(",", ""))


def _readings(text: str, abstract: str) -> Iterator[_Reading]:
    resume = 0
    for name in _NAME.finditer(text):
        measure = str(name.lastgroup)
        if name.start() < resume:
            continue
        if measure == "sensitivity" and (pair := _PAIRED.match(text, name.start())):
            yield from (
                _Reading(each, name.start(), pair.span(group))
                for each, group in (("sensitivity", 1), ("specificity", 3))
            )
            resume = pair.end()
        elif found := _DIRECT.match(text, name.end()) or _AFTER_OUTCOME.match(text, name.end()):
            has_interval = _INTERVAL.match(text, found.end())
            ambiguous = len(name[0]) <= 3 and measure in _ANOTHER_MEANING and _ANOTHER_MEANING[measure].search(abstract)
            listed = measure in ("sensitivity", "specificity") and re.search(r"ity,? (?:and )?$", text[: name.start()])
            if not (_NOT_A_POINT.match(text, found.end()) or listed or (ambiguous and not has_interval)):
                yield _Reading(measure, name.start(), found.span(1))
                resume = found.end()
    if "% s" in text:
        for found in _VALUE_FIRST.finditer(text):
            if not re.search(r"(?:\d%? (?:to|and)|ity (?:of|was)) $", text[: found.start()]) and not _DIRECT.match(
                text, found.end()
            ):
                yield _Reading(f"{found[2]}ity", found.start(), found.span(1))


def _is_possible(measure: str, value: float, unit: str | None, written: str, has_interval: bool) -> bool:
    if measure in RATIOS:
        return 0 < value < 1000 and unit != "%" and (has_interval or (not written.isdigit() and not unit))
    if measure in ("sensitivity", "specificity"):
        return 0 <= value <= 100 if unit == "%" else 0 < value <= 1 and not unit
    return measure not in ("NNT", "NNH") or (value >= 1 and unit != "%")


def find_effects(sentence: Span, abstract: str) -> Iterator[Effect]:
    text, previous_end = sentence.text, 0

    def span(start: int, end: int) -> Span:
        return Span(text[start:end], sentence.start + start, sentence.start + end)

    for measure, start, (value_start, end) in sorted(_readings(text, abstract), key=lambda reading: reading.value):
        written = text[value_start:end]
        value, low, high, level = _number(written), None, None, None
        unit_match, interval = _OWN_UNIT.match(text, end), _INTERVAL.match(text, end)
        unit = unit_match and unit_match[1] and unit_match[1].replace("percent", "%")
        end = unit_match.end() if unit_match else end
        # Two bare numbers are an interval only in brackets; and any interval must hold its estimate.
        if interval and (
            interval[3] or re.search(r"[(\[,]" if measure in RATIOS else r"\(.* to ", text[end : interval.end()])
        ):
            bounds = sorted((_number(interval[4]), _number(interval[5])))
            if bounds[0] <= value <= bounds[1] and (measure not in RATIOS or bounds[0] >= 0):
                (low, high), level, end = bounds, float(interval[2]) if interval[2] else None, interval.end()
            elif interval[3] and measure in RATIOS:
                continue
        if not _is_possible(measure, value, unit, written, low is not None):
            continue
        p = _P.match(text, end)
        end = p.end() if p else end
        lead = _lead_in(text, previous_end, start, value_start)
        yield Effect(
            measure,
            value,
            unit or None,
            low,
            high,
            level,
            p and p[1] + p[2],
            span(start, end),
            lead and span(*lead),
            sentence,
        )
        previous_end = end


def _lead_in(text: str, previous_end: int, name_start: int, value_start: int) -> tuple[int, int] | None:
    """The words between the last estimate and this one, which say what it is an estimate of."""
    opening = max(text.rfind("(", 0, name_start), text.rfind("[", 0, name_start))
    in_brackets = opening >= previous_end and opening > max(
        text.rfind(")", 0, name_start), text.rfind("]", 0, name_start)
    )
    end = opening if in_brackets else value_start if value_start - name_start > 30 else name_start
    closing = re.match(r"[^()\[\]]{0,60}[)\]]", text[previous_end:end]) if previous_end else None
    start = previous_end + (closing.end() if closing else 0)
    start += len(lead[0]) if (lead := _LEAD_IN.match(text[start:end])) else 0
    end = start + len(_TRAILING.sub("", text[start:end]))
    return (start, end) if re.search("[A-Za-z]{3}", text[start:end]) else None
