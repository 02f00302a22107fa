"""Decide which records count, and why each of the others does not."""

import dataclasses
import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from bottomline.annotation.questions import annotate_question
from bottomline.appraisal.design import PROTOCOL
from bottomline.appraisal.topic import CLOSE, VERY_CLOSE, closeness
from bottomline.models import store
from bottomline.records import Record
from bottomline.results import Excluded, Summary
from bottomline.summarising import Summariser, batches
from bottomline.synthesis.focus import Gap
from bottomline.synthesis.grade import Evidence
from bottomline.synthesis.quotes import Quotable, find_quotes
from bottomline.synthesis.strength import is_about_treatment, strength

_STATUS_REASONS = {"no_abstract": "no abstract", "not_english": "not in English"}
_NOTICE_TYPES = {
    "retraction of publication",
    "retraction notice",
    "published erratum",
    "erratum",
    "expression of concern",
}
_NOTICE_TITLE = re.compile(
    r"(?:retraction(?: not(?:e|ice))?|erratum|corrigendum|correction|expression of concern)(?: to| for)? ?:", re.I
)
_ENOUGH_IN_FOCUS = 2  # with fewer, the question's words may just not be those that the studies use
_ENOUGH_TO_BE_CHOOSY, _MOST_CHOSEN_BY_HAND = 6, 20


class Appraised(NamedTuple):
    record: Record
    summary: Summary
    closeness: float
    quotable: Quotable | None

    @property
    def gap(self) -> Gap | None:
        return self.quotable.gap if self.quotable else None


def appraise_records(question: str, records: Sequence[Record]) -> Iterator[Appraised]:
    summariser = Summariser(question)
    for given in batches(records):
        # A brief answers one question, whatever a record says.
        batch = summariser.work([dataclasses.replace(each, question=None) if each.question else each for each in given])
        quotes = find_quotes(batch.asked) if batch.asked else []
        chances = closeness(store.bundled("topic"), batch.asked).tolist() if batch.asked else []
        found = dict(zip(batch.annotated, zip(chances, quotes, strict=True), strict=True))
        for index, (record, summary) in enumerate(zip(given, batch.summaries, strict=True)):
            yield Appraised(record, summary, *found.get(index, (0.0, None)))


def _reason_to_set_aside(summary: Summary) -> str | None:
    if summary.retracted:
        return "retracted"
    if (summary.title or "").startswith("WITHDRAWN"):
        return "withdrawn"
    if _NOTICE_TYPES & {kind.lower() for kind in summary.publication_types} or _NOTICE_TITLE.match(summary.title or ""):
        return "a notice about another article"
    if summary.status != "ok":
        return _STATUS_REASONS.get(summary.status) or f"unreadable: {summary.problem}"
    if summary.on_topic is False:
        return "off topic"
    return "a protocol, with no results yet" if summary.study.design == PROTOCOL else None


def _reasons(appraised: Sequence[Appraised], searched: bool) -> list[str | None]:
    """The better the records on offer, the more is asked of each."""
    reasons = [_reason_to_set_aside(each.summary) for each in appraised]
    usable = [each for each, reason in zip(appraised, reasons, strict=True) if not reason]
    if not any(each.summary.on_topic for each in usable):
        return [reason or "not clearly on topic" for reason in reasons]
    # A search, or a large export of one, holds whatever shares the question's words. A few chosen records earn trust.
    is_unscreened = searched or len(usable) > _MOST_CHOSEN_BY_HAND
    is_plentiful = sum(each.closeness >= VERY_CLOSE for each in usable) >= _ENOUGH_TO_BE_CHOOSY
    cut = 0 if not is_unscreened else VERY_CLOSE if is_plentiful else CLOSE
    minds_gaps = searched or sum(each.gap is None for each in usable) >= _ENOUGH_IN_FOCUS

    def why_not(each: Appraised) -> str | None:
        if each.gap and minds_gaps and not each.gap.is_named_once and (is_unscreened or each.gap.is_the_subject):
            return f"does not mention {each.gap.words}"
        if each.gap and minds_gaps and is_unscreened:
            return f"mentions {each.gap.words} only in passing"
        return "only loosely related" if each.closeness < cut else None

    return [reason or why_not(each) for each, reason in zip(appraised, reasons, strict=True)]


def sift(
    question: str, appraised: Sequence[Appraised], searched: bool = False, left_out: Container[str] = ()
) -> tuple[Evidence, list[Quotable], list[Excluded]]:
    """Return the studies that count, strongest first, with their quotes, and the rest with reasons."""
    reasons = [
        "left out by the reader" if each.record.id in left_out else reason
        for each, reason in zip(appraised, _reasons(appraised, searched), strict=True)
    ]
    about_treatment = is_about_treatment(annotate_question(question).types)
    kept = [each for each, reason in zip(appraised, reasons, strict=True) if not reason]
    kept.sort(key=lambda each: strength(each.summary, about_treatment), reverse=True)
    return (
        Evidence([each.summary for each in kept], [each.closeness for each in kept], about_treatment),
        [each.quotable for each in kept if each.quotable],
        [Excluded(each.record, reason) for each, reason in zip(appraised, reasons, strict=True) if reason],
    )
