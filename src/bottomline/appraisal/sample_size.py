"""How many people a study had. One arm, the people screened or a count of trials is worse than no number."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bottomline.appraisal.design import CASE_CONTROL, RANDOMISED_TRIAL, SYSTEMATIC_REVIEW

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_VALUES = {word: value for value, word in enumerate(_UNITS.split(), 1)}
_VALUES |= {
    word: 10 * tens for tens, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)
}
NUMBER_WORDS = (*_VALUES, "hundred", "thousand")
PEOPLE = """patients participants subjects women men children adults infants people persons individuals volunteers
    adolescents outpatients inpatients smokers residents neonates newborns babies girls boys students mothers nurses
    physicians respondents veterans workers athletes males females parturients couples survivors employees recruits
    schoolchildren travelers travellers runners users diabetics attendees in-patients out-patients
    asthmatics youths teenagers toddlers""".split()
_WORD = "|".join(sorted(NUMBER_WORDS, key=len, reverse=True))
_NUMBER = (
    rf"\d{{1,3}}(?:[, ]\d{{3}})+(?!\d)|\d{{1,8}}|(?:{_WORD})(?:(?:[ -]|(?<=hundred) and |(?<=thousand), )"
    rf"(?:{_WORD})\b){{0,7}}"
)
_NOT_A_MODIFIER = (
    "of|in|and|or|to|for|with|the|a|were|was|had|than|among|from|per|on|by|at|years?|months?|weeks?|days?|hours?|mg|g|"
    "trials?|studies|rcts?|groups?|percent|centers|centres|hospitals|practices|sites|that|when|all|million|times|"
    "cases|included"
)
_COUNT = re.compile(
    rf"(?<![\w.,/<>=≥≤$£-])({_NUMBER}) (?:(?!(?:{_NOT_A_MODIFIER})\b)(?:[a-z][\w'/-]*|[12](?= diab)),? ){{0,5}}?"
    rf"(?:men and women|women and men|children and adolescents|{'|'.join(PEOPLE)})\b(?!-)",
    re.I,
)
_IN_BRACKETS = re.compile(
    r"\b(?:participants|patients|subjects|women|men|children|adults|trials|studies|rcts)"
    r"(?: [\w-]+){0,8} [(\[](?:total )?n ?= ?(\d[\d,]*\d)[)\];,]",
    re.I,
)
_NOT_A_COUNT = re.compile(
    r"\b(?:per|every|type|grade|stage|phase|class|group|aged?|day|week|month|year|than|least|over|under|about|"
    r"approximately|"
    rf"nearly|almost|up to|out of|(?:\d|(?:{_WORD})) of|(?<!assigned )to|estimated|remaining|other|additional|"
    r"further|another|only|first|last|covid|some|around|"
    r"(?:in|since|during|and|until|january|june|july|december)(?= (?:19|20)\d\d$)) \S+$",
    re.I,
)
_TOTAL_BEFORE = re.compile(
    r"(?:total of|totall?ing|involving|comprising|sample of|cohort of|series of|(?:trial|study) (?:of|in|on|with|"
    r"among)|"
    r"enrolled|recruited|randomi[sz]ed|randomly (?:assigned|allocated)|studied|included|followed|data (?:from|on|for)|"
    r"(?:trials|studies|rcts)(?: with| including| of| in| enrolling|,)?|(?:conducted|performed|carried out) (?:in|on|"
    r"among)) \(?$",
    re.I,
)
_ENTERED = re.compile(
    r"\b(?:randomi[sz]ed|randomly|enrolled|recruited|included|participated|entered|studied|took part)\b", re.I
)
_NOT_ENTERED = re.compile(
    r"\b(?:screened|invited|approached|excluded|(?<!were )eligible|withdrew|dropped|died|lost to|declined|refused|"
    r"mailed|contacted|"
    r"each (?:group|arm)|per (?:group|arm)|subgroup|subset|subsample|planned|previous(?:ly)? (?:report|stud))",
    re.I,
)


_REVIEW_PART = re.compile(r"\b(?:compar(?:ed|ing)|RR|OR|CI|showed|found that|reported|significant\w*)\b")
_AFTER_ANOTHER = re.compile(rf"\b(?:{_NUMBER}) (?:\S+ ){{0,3}}(?:{'|'.join(PEOPLE)})\b|\b[Cc]ompar\w+ .* with $")
_CONTROLS = re.compile(r"control|healthy|normal|matched", re.I)
_BRACKETS = re.compile(r" ?\([^()]*\)")
_AMONG = re.compile(r"\b(?:of|among) (?:the |a total of )?$", re.I)
_NOT_PEOPLE = (
    r"(?:years?|yrs?|months?|weeks?|days?|hours?|m?g|ml|mm|cm|kg|\w*(?:centers|centres|hospitals|practices|"
    r"sites|countries|clinics|groups|arms|trials|studies|doses))\b"
)
_GROUP_BEFORE = re.compile(
    rf"(?<![\w.])(?:{_NUMBER}) (?!{_NOT_PEOPLE}|treatment)(?:[\w-]+,? ){{1,4}}(?:and|with|versus|vs\.?) (?:in )?$", re.I
)
_GROUP_AFTER = re.compile(
    r"(?<!\d)(?<!\d,) (?:and|versus|vs\.?|plus|against|compared (?:with|to)) (?:in |from |of |"
    rf"a group of )?(?:{_NUMBER}) (?!(?:[\w-]+ )?{_NOT_PEOPLE})[a-z]",
    re.I,
)


Candidate = tuple[int, str, list[int]]  # a sentence's number, its text, and where a count of people may start


class Count(NamedTuple):
    value: int
    sentence: int
    start: int
    end: int


def _value(written: str) -> int:
    if written[0].isdigit():
        return int(re.sub(r"\D", "", written))
    total = 0
    for word in re.findall("[a-z]+", written.casefold()):
        if word == "hundred":
            total += max(total % 1000, 1) * 100 - total % 1000
        else:
            total = max(total, 1) * 1000 if word == "thousand" else total + _VALUES.get(word, 0)
    return total


def _counts(sentences: Sequence[Candidate], is_review: bool) -> Iterator[Count]:
    for number, text, starts in sentences:
        resume = 0
        matches = [
            *filter(None, (_COUNT.match(text, start) for start in starts)),
            *(_IN_BRACKETS.finditer(text) if is_review else ()),
        ]
        for match in sorted(matches, key=re.Match.start):
            if match.start() >= resume:
                resume = match.end()
                if not _NOT_A_COUNT.search(text, max(0, match.start(1) - 20), match.end(1)):
                    yield Count(_value(match[1]), number, match.start(), match.end())


def find_sample_size(sentences: Sequence[Candidate], in_methods: set[int], design: str | None) -> Count | None:
    """`sentences` are the numbered sentences that may count people, in reading order."""
    texts, counts = (
        {number: text for number, text, _ in sentences},
        list(_counts(sentences, design == SYSTEMATIC_REVIEW)),
    )
    for count in counts:
        text = texts[count.sentence]
        before, after = text[: count.start], text[count.end :]
        if count.value < 2 or _NOT_ENTERED.search(
            f"{before[-30:]} {text[count.start : count.end]} {after.split(', ')[0][:60]}"
        ):
            continue
        others = [other for other in counts if other.sentence == count.sentence and other is not count]
        later = [other for other in counts if other.sentence > count.sentence]
        if _is_one_part(count, others, text) or any(other.value > count.value for other in later):
            return None
        stated_total = _TOTAL_BEFORE.search(before[-30:])
        if design == SYSTEMATIC_REVIEW:
            # A review counts people again for each comparison, so only its first and largest count will do.
            is_whole = count is counts[0] and (stated_total or _ENTERED.search(text)) and not _REVIEW_PART.search(text)
            return count if is_whole else None
        has_controls = design == CASE_CONTROL or any(
            _CONTROLS.search(texts[o.sentence][o.start : o.end + 12]) for o in later if o.sentence in in_methods
        )
        if has_controls and design != RANDOMISED_TRIAL:
            return None
        if (
            stated_total
            or _ENTERED.search(text)
            or (count.sentence in in_methods and count is counts[0] and not _AFTER_ANOTHER.search(before))
        ):
            return count
    return None


def _is_one_part(count: Count, others: list[Count], text: str) -> bool:
    """Whether the count is one of several groups, none of them the total."""
    if len(others) > 1 and sum(other.value for other in others) == count.value:
        return False
    before, after = text[: count.start], _BRACKETS.sub("", text[count.end :])
    for other in others:
        between = text[count.end : other.start]
        is_within = (
            between.count("(") > between.count(")")
            or ":" in between
            or (_AMONG.search(before) and " and" not in between)
        )
        if other.value >= count.value or not is_within:
            return True
    return bool(
        _GROUP_BEFORE.search(_BRACKETS.sub("", before[-120:])) or (":" not in after and _GROUP_AFTER.search(after))
    )
