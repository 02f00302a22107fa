"""A study's design, from its publication types or, where they do not tell, from its own words."""

import re
from typing import NamedTuple

from bottomline.records import Record
from bottomline.results import Span

SYSTEMATIC_REVIEW = "systematic review"
RANDOMISED_TRIAL = "randomised trial"
TRIAL = "non-randomised trial"
COHORT = "cohort"
CASE_CONTROL = "case-control"
CROSS_SECTIONAL = "cross-sectional"
DIAGNOSTIC = "diagnostic accuracy"
CASE_SERIES = "case series"
GUIDELINE = "guideline"
NARRATIVE_REVIEW = "narrative review"
PROTOCOL = "protocol"
LABORATORY = "animal or laboratory"
ECONOMIC = "economic or modelling"


class Cue(NamedTuple):
    """Wording that names a design. The pattern runs only around its literal `anchors`, for speed."""

    design: str
    anchors: tuple[str, ...]
    pattern: re.Pattern[str]


def _cue(design: str, anchors: str, pattern: str) -> Cue:
    return Cue(design, tuple(anchors.split("|")), re.compile(pattern))


_STUDY = r"(?:[\w/-]+,? ){0,6}?(?:trial|study|comparison|design|experiment|investigation|fashion|manner)\b"
_TITLE_CUES = (
    _cue(
        PROTOCOL,
        "protocol|design",
        r"(?:study|trial|review) protocol|protocol (?:for|of) an? |: (?:a |the )?protocol|"
        r"rationale and (?:study )?design|design and rationale",
    ),
    _cue(
        GUIDELINE,
        "guideline|statement|parameter|recommendation|committee|bulletin|consensus",
        r"(?:practice|clinical|management|consensus|evidence-based) guidelines?(?: for|:| on| from|\.?$)|"
        r"^(?:\S+ ){0,5}guidelines? (?:for|on) |(?:recommendation|position|consensus|policy|scientific) statement|"
        r"practice (?:parameter|bulletin)|committee opinion|recommendations (?:and rationale|of the|from the)",
    ),
    _cue(
        SYSTEMATIC_REVIEW,
        "systematic|meta|cochrane",
        r"cochrane review|systematic (?:\w+ ){0,2}(?:review|"
        r"overview)|meta-? ?analy[st]\w+",
    ),
    _cue(
        ECONOMIC,
        "cost|decision|economic",
        r"cost-(?:effectiveness|utility|benefit) analysis|decision analysis|economic (?:evaluation|analysis)",
    ),
    _cue(CASE_SERIES, "case", r"\bcase (?:report|series)\b|\ba case of\b|report of \w+ cases"),
)
_REVIEW_CUES = (
    _cue(
        SYSTEMATIC_REVIEW,
        "systematic|meta",
        r"(?:this|our|we (?:\w+ ){1,2}an?|to (?:\w+ ){1,2}an?|^an?|: an?|design:|using)"
        r" (?:\w+ )?(?:systematic (?:\w+ )?(?:review|overview)|meta-?analysis)|(?:systematic review|meta-?analysis)"
        r"(?: of [^.]{0,60})? was (?:performed|conducted|undertaken|done|carried)|systematically (?:review|search)"
        r"\w*|systematic (?:literature )?search",
    ),
    _cue(
        SYSTEMATIC_REVIEW,
        "medline|embase|pubmed|cochrane|search strategy",
        r"(?:medline|pubmed)\b.{0,120}\b(?:embase|cochrane|cinahl)|(?:embase|cochrane|cinahl)\b.{0,120}\b(?:medline|"
        r"pubmed)|search strategy:",
    ),
)
_STUDY_CUES = (
    _cue(PROTOCOL, "will be", r"will be (?:randomi[sz]ed|randomly|recruited|enrolled|searched)"),
    _cue(
        TRIAL,
        "random",
        r"(?:non-?|not (?:an? )?|quasi-?|pseudo-?)randomi[sz]ed,? (?:[\w-]+,? ){0,3}?(?:trial|"
        r"study)\b",
    ),
    _cue(CASE_CONTROL, "case", r"case[- /](?:control|referent)(?! studies)(?:led)?\b"),
    _cue(
        RANDOMISED_TRIAL,
        "random",
        rf"(?<![\w-])(?:cluster-)?randomi[sz]ed,? {_STUDY}(?! (?:is|has|would|should|are) )|(?:were|was|we|been|then|"
        r"and) (?:\w+ly )?randomi[sz]ed\b|randomly,? (?:assigned|allocated|divided|received?|treated|given|to )|"
        r"(?:assigned|allocated|divided) (?:randomly|at random)|in (?:a )?random(?:i[sz]ed)? order|randomi[sz]ed to\b",
    ),
    _cue(
        ECONOMIC,
        "markov|decision|cost-",
        r"markov (?:\w+ )?model|decision[- ](?:analy\w+|tree) model|cost-effectiveness analysis|decision analysis",
    ),
    _cue(DIAGNOSTIC, "specificit", r"sensitivit\w+.{0,100}?specificit\w+|specificit\w+.{0,60}?sensitivit\w+"),
    _cue(CROSS_SECTIONAL, "cross", r"cross[- ]?sectional(?! (?:area|studies|imaging))"),
    _cue(
        COHORT,
        "cohort|longitudinal|prospective|follow-up study",
        r"\bcohort (?:study|analysis|design)|(?:prospective|retrospective|historical|birth|inception|"
        r"population-based|a) cohort\b|longitudinal (?:\w+ )?study|prospective(?:,? observational| follow-up) study|"
        r"follow-up study",
    ),
    _cue(
        CASE_SERIES,
        "case|series",
        r"\bcase (?:series|report)\b|we (?:report|describe|present) (?:\w+ ){1,2}cases?\b|consecutive series",
    ),
    _cue(
        TRIAL,
        "open|uncontrolled",
        r"\b(?:open(?:[- ]label(?:l?ed)?)?|uncontrolled),? (?:[\w-]+,? ){0,3}?(?:trial|study)\b",
    ),
    _cue(
        NARRATIVE_REVIEW,
        "review",
        r"\b(?:this|present|narrative) review\b|(?:this|the) (?:article|paper) (?:\w+ )?reviews|"
        r"(?:we|authors) review (?:the|current|recent)|: a review",
    ),
)
_ANIMALS = _cue(
    LABORATORY,
    " rat|mice|murine|rabbit|in vitro|cell line|zebrafish|piglet",
    r"\b(?:rats|mice|murine|rabbits|in vitro(?! fertili)|cell lines?|zebrafish|piglets|rat model)\b",
)
_PEOPLE = re.compile(r"\b(?:patients?|participants|subjects|volunteers|women|men|children|infants|adults|people)\b")
_ABOUT_GUIDELINES = re.compile(
    r"adheren|complian|implement|impact of|effect of|survey|trial|evaluation of|use of (?:\w+ ){0,3}guideline"
)
_BY_TYPE = (
    (PROTOCOL, {"clinical trial protocol"}),
    (GUIDELINE, {"guideline", "practice guideline", "consensus development conference", "consensus statement"}),
    (SYSTEMATIC_REVIEW, {"meta-analysis", "meta analysis", "systematic review", "network meta-analysis"}),
    (RANDOMISED_TRIAL, {"randomized controlled trial", "randomised controlled trial", "equivalence trial"}),
    (CASE_SERIES, {"case reports", "case report"}),
)
_BY_MESH = (
    (CROSS_SECTIONAL, {"Cross-Sectional Studies"}),
    (COHORT, {"Cohort Studies", "Longitudinal Studies"}),
    (CASE_CONTROL, {"Case-Control Studies"}),
)
_REACH = 140
Found = tuple[str | None, Span | None]


def find_design(record: Record, own_words: tuple[int, int]) -> Found:
    """`own_words` is the part of the abstract that describes this study, not earlier or future ones."""
    types = {kind.lower().replace("-article", "") for kind in record.publication_types}
    by_type = next((design for design, names in _BY_TYPE if types & names), None)
    title, abstract = _Text(record.title or "", "title"), _Text(record.abstract or "", "abstract", *own_words)
    in_title = title.first(_TITLE_CUES)
    if in_title[0] == PROTOCOL:
        return in_title
    if _is_laboratory(record, title, abstract):
        return LABORATORY, title.first((_ANIMALS,))[1] or abstract.first((_ANIMALS,))[1]
    if by_type:
        return in_title if in_title[0] == by_type else (by_type, None)
    if in_title[0] and not (in_title[0] == GUIDELINE and _ABOUT_GUIDELINES.search(title.lower)):
        return in_title
    if (reviewed := abstract.first(_REVIEW_CUES))[0]:
        return reviewed
    if "cochrane database" in (record.journal or "").lower():
        return SYSTEMATIC_REVIEW, None
    if "review" in types:
        # One database searched may be a systematic review or not.
        return None if "medline" in abstract.lower or "pubmed" in abstract.lower else NARRATIVE_REVIEW, None
    for text in (title, abstract):
        if (found := text.first(_STUDY_CUES))[0]:
            return found
    return next((design for design, names in _BY_MESH if names.intersection(record.mesh)), None), None


class _Text:
    def __init__(self, text: str, field: str, start: int = 0, end: int | None = None) -> None:
        self.text, self.field, self.start = text, field, start
        self.lower = text[start:end].replace("İ", "I").lower()  # the one letter whose lower case is longer

    def first(self, cues: tuple[Cue, ...]) -> Found:
        lower = self.lower
        for design, anchors, pattern in cues:
            for anchor in anchors:
                at = lower.find(anchor)
                while at >= 0:
                    if (match := pattern.search(lower, max(0, at - 40), at + _REACH)) and match.end() < at + _REACH:
                        start, end = self.start + match.start(), self.start + match.end()
                        return design, Span(
                            self.text[start:end], start, end, "title" if self.field == "title" else "abstract"
                        )
                    at = lower.find(anchor, at + 1)
        return None, None


def _is_laboratory(record: Record, title: _Text, abstract: _Text) -> bool:
    if "Humans" in record.mesh:
        return "In Vitro Techniques" in record.mesh and not _PEOPLE.search(abstract.lower)
    if "Animals" in record.mesh or title.first((_ANIMALS,))[0]:
        return "Animals" in record.mesh or not _PEOPLE.search(title.lower)
    return bool(abstract.first((_ANIMALS,))[0]) and not _PEOPLE.search(abstract.lower)
