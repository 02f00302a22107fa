"""How many people a study had. One arm, the people screened or a count of trials is worse than no number."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_VALUES = {word: value for value, word in enumerate(_UNITS.split(), 1)}
_VALUES |= {
    word: 10 * tens for tens, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)
}
NUMBER_WORDS = (*_VALUES, "hundred", "thousand")
PEOPLE = """patients participants subjects women men children adults infants people persons individuals volunteers
    adolescents outpatients inpatients smokers residents neonates newborns babies girls boys students mothers nurses
    physicians respondents veterans workers athletes males females parturients couples survivors employees recruits
    schoolchildren travelers travellers runners users diabetics attendees in-patients out-patients asthmatics youths teenagers toddlers""".split()
_WORD = "|".join(sorted(NUMBER_WORDS, key=len, reverse=True))
_NUMBER = rf"\d{{1,3}}(?:[, ]\d{{3}})+(?!\d)|\d{{1,8}}|(?:{_WORD})(?:(?:[ -]|(?<=hundred) and |(?<=thousand), )(?:{_WORD})\b){{0,7}}"
_NOT_A_MODIFIER = (
    "of|in|and|or|to|for|with|the|a|were|was|had|than|among|from|per|on|by|at|years?|months?|weeks?|days?|hours?|mg|g|"
    "trials?|studies|rcts?|groups?|percent|centers|centres|hospitals|practices|sites|that|when|all|million|times|cases"
)
_COUNT = re.compile(
    rf"(?<![\w.,/<>=≥≤$£-])({_NUMBER}) (?:(?!(?:{_NOT_A_MODIFIER})\b)(?:[a-z][\w'/-]*|[12](?= diab)),? ){{0,5}}?"
    rf"(?:men and women|women and men|children and adolescents|{'|'.join(PEOPLE)})\b(?!-)"
    r"|\b(?:participants|patients|subjects|women|men|children|adults|trials|studies|rcts)(?: [\w-]+){0,8} [(\[](?:total )?n ?= ?(\d[\d,]*\d)[)\];,]",
    re.I,
)
_NOT_A_COUNT = re.compile(
    r"\b(?:per|every|type|grade|stage|phase|class|group|aged?|day|week|month|year|than|least|over|under|about|approximately|"
    r"nearly|almost|up to|out of|(?<!assigned )to|estimated|remaining|other|additional|further|another|only|first|last|covid|some|around|"
    r"(?:in|since|during|and|until|january|june|july|december)(?= (?:19|20)\d\d$)) \S+$",
    re.I,
)
_TOTAL_BEFORE = re.compile(
    r"(?:total of|totall?ing|involving|comprising|sample of|cohort of|series of|(?:trial|study) (?:of|in|on|with|among)|"
    r"enrolled|recruited|randomi[sz]ed|randomly (?:assigned|allocated)|studied|included|followed|data (?:from|on|for)|"
    r"(?:trials|studies|rcts)(?: with| including| of| in| enrolling|,)?|(?:conducted|performed|carried out) (?:in|on|among)) \(?$",
    re.I,
)
_ENTERED = re.compile(
    r"\b(?:randomi[sz]ed|randomly|enrolled|recruited|included|participated|entered|studied|took part)\b", re.I
)
_NOT_ENTERED = re.compile(
    r"\b(?:screened|invited|approached|excluded|(?<!were )eligible|withdrew|dropped|died|lost to|declined|refused|mailed|contacted|"
    r"each (?:group|arm)|per (?:group|arm)|subgroup|subset|subsample|previous(?:ly)? report)",
    re.I,
)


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


def _counts(sentences: Sequence[tuple[int, str]]) -> Iterator[Count]:
    for number, text in sentences:
        for match in _COUNT.finditer(text):
            group = 1 if match[1] else 2
            if not _NOT_A_COUNT.search(text, max(0, match.start(group) - 20), match.end(group)):
                yield Count(_value(match[group]), number, match.start(), match.end())


def find_sample_size(sentences: Sequence[tuple[int, str]], in_methods: set[int], is_review: bool) -> Count | None:
    """`sentences` are the numbered sentences that may count people, in reading order."""
    texts, counts = dict(sentences), list(_counts(sentences))
    for count in counts:
        text = texts[count.sentence]
        before, after = text[: count.start], text[count.end :]
        others = [other for other in counts if other.sentence == count.sentence and other is not count]
        if count.value < 2 or _NOT_ENTERED.search(
            f"{before[-30:]} {text[count.start : count.end]} {after.split(', ')[0][:60]}"
        ):
            continue
        if _is_one_part(count, others, before, after):
            return None
        stated_total = _TOTAL_BEFORE.search(before[-30:])
        if is_review:
            # A review counts people again for each comparison, so only its first and largest count will do.
            is_whole = count is counts[0] and count.value >= max(other.value for other in counts)
            return (
                count
                if is_whole and (stated_total or _ENTERED.search(text)) and not _REVIEW_PART.search(text)
                else None
            )
        later = (other.value for other in counts if other.sentence > count.sentence)
        if stated_total or _ENTERED.search(text) or (count.sentence in in_methods and count is counts[0]):
            return count if count.value >= max(later, default=0) else None
    return None


_REVIEW_PART = re.compile(r"\b(?:compar(?:ed|ing)|RR|OR|CI|showed|found that|reported|significant\w*)\b")
_SECOND_GROUP = re.compile(
    rf"\b(?:and|with|versus|vs\.?|to|plus|against) (?:in |from |of |a group of )?(?:{_NUMBER}) (?:[a-z][\w-]*,? ){{0,5}}?(?:controls?|cases|matched|healthy|normal|without|with|who|to|received?|in the|were)\b",
    re.I,
)


def _is_one_part(count: Count, others: list[Count], before: str, after: str) -> bool:
    """Whether the count is one of several groups, none of them the total."""
    if others and sum(other.value for other in others) != count.value:
        inside_brackets = re.match(r"[^.;]{0,60}?[(:]", after) and all(other.value < count.value for other in others)
        narrowed = re.search(r"\b(?:of|among) (?:the |a total of )?$", before, re.I) and not after.startswith(" and")
        return not (inside_brackets or (narrowed and all(other.value < count.value for other in others)))
    if others:
        return len(others) == 1
    outside_brackets = re.sub(r"\([^()]*\)", "", after)
    second = _SECOND_GROUP.search(outside_brackets)
    return bool(
        second
        and not re.search(
            r"\b(?:years?|months?|weeks?|days?|mg|age[ds]?|between)\b",
            outside_brackets[max(0, second.start() - 12) : second.end()],
        )
    )
