"""Find section headings, however they were run into the text."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

_CORE = (
    "background|introduction|context|importance|rationale|objectives?|aims?|purposes?|"
    "methods?|methodology|results?|findings|discussion|conclusions?|interpretation"
)
_NOUNS = re.compile(
    _CORE + "|abstract|summary|goals?|hypothes[ie]s|questions?|problem|design|settings?|participants?|"
    "patients?|subjects?|population|sample|materials?|interventions?|exposures?|outcomes?|measures?|"
    "measurements?|end-?points?|procedures?|analys[ie]s|sources?|selection|extraction|synthesis|criteria|"
    "strategy|collection|appraisal|limitations?|implications?|relevance|significance|recommendations?|"
    "evidence|registration|funding|keywords?|words|presentation|report|description|observations?|"
    "comments?|approach|perspectives?|contributions?|value|acquisition|identifier|data|review|impact|"
    "disclosures?|interests?|support|copyright|statement|highlights|lessons|covered|opinion|type|"
    "options|benefits|validation|sponsors?|animals|cases?|unlabell?ed|methodologies"
)
_MODIFIERS = re.compile(
    "and|or|of|the|for|to|in|main|major|primary|secondary|principal|key|study|studies|trials?|clinical|"
    "research|search|authors?|reviewers?|s|level|recent|eligibility|inclusion|practice|practical|"
    "statistical|experimental|systematic|number|originality|financial|conflicts?|areas|expert|"
    "prospero|nursing|management|general|overall|plain|language|lay|harms|costs|source|target"
)
_WORDS = re.compile(r"[a-z]+(?:-?points?)?")
_CAPITALS = re.compile(r"[A-Z][A-Z ,&/'’()-]*[A-Z)]")
_BEFORE_COLON = re.compile(r"(?:^|\n|[.?!][\"”’)\]]? ?|[)\]] )([A-Z][A-Za-z ,&/'’()-]{1,78}?) ?$")
_TRAILING_CAPITALS = re.compile(r"(?<= )[A-Z][A-Z ,&/'’-]{2,60}$")
_CORE_PHRASE = (
    rf"(?:(?:main|materials?|patients|subjects|study|design)(?: and)? )?(?:{_CORE}|design|setting|participants)"
    rf"(?:(?: and | & |/)(?:{_CORE}|materials?|relevance))?"
)
_WITHOUT_COLON = re.compile(
    rf"(?:^|(?<=\n)|(?<=[.?!] )|(?<=[a-z]\.))(?=[A-Z])((?i:{_CORE_PHRASE}))(?:\.? ?(?:--|[-–—]) ?|\.\s|\s)(?=[A-Z0-9])"
)
_CLOSING_WORDS = ("Results", "RESULTS", "Conclusion", "CONCLUSION", "Findings", "FINDINGS")
_SENTENCE_END = (".", "?", "!", ")", "]", '"', "”", ":")


class Heading(NamedTuple):
    start: int
    end: int
    name: str


@functools.lru_cache(maxsize=4096)
def is_heading(phrase: str) -> bool:
    """Whether a phrase is made only of the words of headings."""
    words = _WORDS.findall(phrase.lower())
    return _has_heading_noun(phrase) and all(_NOUNS.fullmatch(word) or _MODIFIERS.fullmatch(word) for word in words)


def _has_heading_noun(phrase: str) -> bool:
    return any(_NOUNS.fullmatch(word) for word in _WORDS.findall(phrase.lower()))


def find_headings(text: str) -> list[Heading]:
    """Return the headings of a text whose lines may be sections or hard wraps."""
    candidates = list(_before_colons(text))
    sure = sum(is_sure for _, is_sure in candidates)
    found = [heading for heading, is_sure in candidates if is_sure or sure]
    if sure < 2 and any(word in text for word in _CLOSING_WORDS):
        bare = [Heading(match.start(), match.end(), match[1]) for match in _WITHOUT_COLON.finditer(text)]
        # One "Results Show ..." is prose; several such words are a structure.
        if len(bare) + sure >= 2:
            found += [new for new in bare if all(new.end <= old.start or new.start >= old.end for old in found)]
    return sorted(found)


def _before_colons(text: str) -> Iterator[tuple[Heading, bool]]:
    floor = 0
    while (colon := text.find(":", floor)) >= 0:
        if candidate := _ending_at(text, floor, colon):
            yield candidate
        floor = colon + 1


def _ending_at(text: str, floor: int, colon: int) -> tuple[Heading, bool] | None:
    low = max(floor, colon - 85)
    line_start = text.rfind("\n", low, colon) + 1
    continues_a_heading = (
        text[max(line_start - 4, 0) : line_start].removesuffix("\n").isalpha() and text[line_start - 2].isupper()
    )
    if (
        (line_start or not low)
        and not continues_a_heading
        and is_heading(name := text[line_start:colon])
        and _CAPITALS.fullmatch(name)
    ):
        return Heading(line_start, colon + 1, name), True
    window = text[low:colon] if low == floor else f"x{text[low + 1 : colon]}"
    unwrapped = re.sub(r"(?<=[A-Za-z,])\n", " ", window)
    for view in dict.fromkeys((unwrapped, window)):
        if match := _BEFORE_COLON.search(view):
            start, name = low + match.start(1), match[1]
            heading = Heading(start, colon + 1, name)
            opens_sentence = not start or text[max(0, start - 3) : start].rstrip().endswith(_SENTENCE_END)
            if is_heading(name) and (opens_sentence or view is window):
                return heading, True
            if _CAPITALS.fullmatch(name) and _has_heading_noun(name):
                return heading, True
            if _CAPITALS.fullmatch(name) and opens_sentence and len(name) >= 6:
                return heading, False
    if (match := _TRAILING_CAPITALS.search(unwrapped)) and is_heading(match[0]):
        return Heading(low + match.start(), colon + 1, match[0]), True
    return None


_LINE_HEADING = re.compile(r"([^a-z:]{2,80}): ")


def split_heading(line: str) -> tuple[str | None, int]:
    """Return the heading of a line of clean text, and where its body starts."""
    match = _LINE_HEADING.match(line)
    if match and _CAPITALS.fullmatch(match[1]) and (len(match[1]) >= 6 or is_heading(match[1])):
        return match[1], match.end()
    return None, 0
