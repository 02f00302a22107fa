"""Split clean medical text into sentences, as offsets."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from bottomline.text.headings import split_heading

_CANDIDATE = re.compile(r"""[.?!](?:["'”’)\]]{0,3}[⁰¹²³⁴⁵⁶⁷⁸⁹]{0,3} |(?<=[a-z)%]{2}.)(?=[A-Z][a-z]+ ))""")
_NEXT_WORD = re.compile(r"\S{1,40}")
_PLAINLY_ENDS = re.compile(
    r"(?:(?<=[a-z]{5})(?<!approx)(?<!suppl)(?<!subsp)|(?<=[\d%]\)))\. [A-Z]"
)  # most stops; no rule below need run
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.){1,5}[A-Za-z]")
_ENUMERATOR = re.compile(r"\(?(?:\d{1,2}|[ivxIVX]{1,4}|[a-hA-H])\)?")
_NEVER_LAST = frozenset(
    "vs v e.g eg i.e ie cf viz dr drs prof mr mrs st mt approx incl excl fig figs eq ref refs".split()
)
_BEFORE_NUMBER = frozenset(
    "no nos ca vol pp p n tab suppl est max avg jan feb mar apr jun jul aug sep sept oct nov dec".split()
)
_SELDOM_LAST = frozenset("al inc ltd co corp jr sp spp subsp var ssp dept univ".split())
_LETTERED = frozenset(
    "vitamin vitamins hepatitis group groups type grade stage class phase factor protein arm influenza study "
    "part site level category cohort regimen treatment drug toxin degrees".split()
)
_BEFORE_INITIAL = frozenset("by of with to from for against and or dr the".split())
_OPENERS = frozenset(
    "The This These Those There They We Our It Its In A An At All After Among Although However No Of On For "
    "Both Patients Results When While Most Overall Thus Therefore Further Furthermore One Two Three To Data".split()
)

_ADMINISTRATIVE_HEADING = re.compile(
    r"REGIST|FUNDING|\bFUNDED|KEY ?WORDS?|IDENTIFIER|DISCLOSURE|OF INTEREST|COMPETING|FINANCIAL SUPPORT|"
    r"^SPONSORS?$|LEVELS? OF EVIDENCE|PROSPERO|CLINICAL ?TRIALS? ?(?:GOV|NUMBER)|VIDEO ABSTRACT|SUPPLEMENTARY|"
    r"ABBREVIATIONS"
)
_ADMINISTRATIVE_CLUES = (
    "egist",
    "NCT",
    "ISRCTN",
    "unded by",
    "rials.gov",
    "CRD4",
    "eywords",
    "ey words",
    "evel of",
    "ACTRN",
)
_ADMINISTRATIVE_SENTENCE = re.compile(
    r"[(\[]?(?:Funded by|Key ?words ?:|Level of [Ee]vidence|(?:Clinical )?[Tt]rials? [Rr]egistr|Registration|"
    r"Registered\b"
    r"|(?:Identifier|Unique identifier):|PROSPERO|ClinicalTrials\.gov(?! was| and|,)|(?:NCT|ISRCTN|CRD|ACTRN) ?\d+\W*$"
    r"|(?:This|The) (?:\w+ ){0,2}(?:trials?|stud(?:y|ies)|review|protocol) (?:is|was|are|were|has been) "
    r"(?:\w+ly )?registered (?:with|at|in|on|as|under)\b)"
)


class Span(NamedTuple):
    start: int
    end: int
    section: str | None


def split_sentences(abstract: str) -> list[Span]:
    """Return the sentences that report the study: no heading, funding or registration line."""
    spans, offset = [], 0
    suspect = any(clue in abstract for clue in _ADMINISTRATIVE_CLUES)
    for line in abstract.split("\n"):
        section, body = split_heading(line)
        if not (section and _is_administrative(section)):
            for start, end in _split_line(line, body):
                if not (suspect and _ADMINISTRATIVE_SENTENCE.match(line, start, end)):
                    spans.append(Span(offset + start, offset + end, section))
        offset += len(line) + 1
    return spans


@functools.lru_cache(maxsize=1024)
def _is_administrative(heading: str) -> bool:
    return bool(_ADMINISTRATIVE_HEADING.search(heading))


def _split_line(line: str, start: int) -> Iterator[tuple[int, int]]:
    for match in _CANDIDATE.finditer(line, start):
        if _ends_sentence(line, start, match.start(), match.end()):
            yield start, match.end() - match[0].endswith(" ")
            start = match.end()
    if start < len(line):
        yield start, len(line)


def _ends_sentence(line: str, start: int, stop: int, resume: int) -> bool:
    if _inside_brackets(line, start, resume):
        return False
    if _PLAINLY_ENDS.match(line, stop):
        return True
    if not (following := _NEXT_WORD.match(line, resume)):
        return False
    after, near = following[0], max(start, stop - 60)
    *earlier, word = line[near:stop].rsplit(" ", 2)
    if after[0] in ",;:).%=" or (not earlier and (not word or _ENUMERATOR.fullmatch(word))):
        return False
    if after[0].islower() and after.isascii() and after.islower() and not re.match(r"[a-z]+-?\d", after):
        return False  # but "mRNA", "p53" and "β-blockers" may open a sentence
    if line[stop] != "." or resume - stop > 2:
        return True
    return _is_full_stop(earlier[-1].lower() if earlier else "", word.lstrip("([\"'“"), after)


def _is_full_stop(before: str, word: str, after: str) -> bool:
    lower, opener = word.lower(), after.rstrip(",") in _OPENERS
    if len(word) == 1 and word.isupper():
        if opener or before in _LETTERED:
            return True
        return (
            after[0].isupper()
            and before not in _BEFORE_INITIAL
            and before[-1:] not in ("", ".", ",")
            and after[1:2] != "."
        )
    if lower in _NEVER_LAST:
        return word.isupper() and opener
    if lower in _BEFORE_NUMBER:
        return after[0].isupper()
    if lower in _SELDOM_LAST:
        return opener
    if "." in word and _DOTTED.fullmatch(word):
        return opener or (word.islower() and after[0].isupper() and after[1:2].islower())
    return True


def _inside_brackets(line: str, start: int, position: int) -> bool:
    near = max(start, position - 250)
    for opening, closing in ("()", "[]"):
        if line.rfind(opening, near, position) > line.rfind(closing, near, position):
            closes = line.find(closing, position, position + 150)
            if closes >= 0 and line.find(opening, position, closes) < 0:
                return True
    return False
