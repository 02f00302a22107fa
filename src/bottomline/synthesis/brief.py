"""Put a brief together: set aside what does not count, rank the rest, and conclude."""

import dataclasses
import datetime
import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from bottomline.annotation.questions import annotate_question, checked_question
from bottomline.appraisal.design import PROTOCOL
from bottomline.models import store
from bottomline.records import Record, RecordLike
from bottomline.results import Brief, CitedSentence, Excluded, Origin, Search, Summary
from bottomline.summarising import Summariser, batches
from bottomline.synthesis.bottom_line import Preferences, choose_bottom_line
from bottomline.synthesis.candidates import gather, word_chances
from bottomline.synthesis.duplicates import merge_duplicates
from bottomline.synthesis.grade import Evidence, estimate_grade
from bottomline.synthesis.quotes import Quotable, find_quotes
from bottomline.synthesis.strength import is_about_treatment, strength
from bottomline.synthesis.verdict import count_sides, find_verdict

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
_GIVEN = Origin("records")


class Appraised(NamedTuple):
    record: Record
    summary: Summary
    topic_chance: float
    quotable: Quotable | None


def appraise_records(question: str, records: Sequence[Record]) -> Iterator[Appraised]:
    summariser = Summariser(question)
    for given in batches(records):
        # A brief answers one question, whatever a record says.
        batch = summariser.work([dataclasses.replace(each, question=None) if each.question else each for each in given])
        quotes = find_quotes(batch.asked) if batch.asked else []
        found = dict(zip(batch.annotated, zip(batch.topic_chances.tolist(), quotes, strict=True), strict=True))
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


def sift(
    question: str, appraised: Sequence[Appraised], left_out: Container[str] = ()
) -> tuple[Evidence, list[Quotable], list[Excluded]]:
    """Return the studies that count, strongest first, with their quotes, and the rest with reasons."""
    reasons = [_reason_to_set_aside(each.summary) for each in appraised]
    # Borderline abstracts count only beside one that is surely on topic.
    if not any(each.summary.on_topic for each, reason in zip(appraised, reasons, strict=True) if not reason):
        reasons = [reason or "not clearly on topic" for reason in reasons]
    reasons = [
        "left out by the reader" if each.record.id in left_out else reason
        for each, reason in zip(appraised, reasons, strict=True)
    ]
    about_treatment = is_about_treatment(annotate_question(question).types)
    kept = [each for each, reason in zip(appraised, reasons, strict=True) if not reason]
    kept.sort(key=lambda each: strength(each.summary, about_treatment), reverse=True)
    return (
        Evidence([each.summary for each in kept], [each.topic_chance for each in kept], about_treatment),
        [each.quotable for each in kept if each.quotable],
        [Excluded(each.record, reason) for each, reason in zip(appraised, reasons, strict=True) if reason],
    )


class Prepared(NamedTuple):
    """Records read against a question: the slow part of a brief."""

    question: str
    appraised: list[Appraised]
    copies: list[Excluded]
    origin: Origin


def prepare(
    question: str,
    records: Iterable[RecordLike],
    origin: Origin = _GIVEN,
    progress: Callable[[int], None] = lambda _: None,
) -> Prepared:
    question = checked_question(question)
    distinct, copies = merge_duplicates([record for batch in batches(records) for record in batch])
    appraised = []
    for each in appraise_records(question, distinct):
        appraised.append(each)
        progress(len(appraised))
    return Prepared(question, appraised, copies, origin)


def compose(prepared: Prepared, left_out: Container[str] = ()) -> Brief:
    """`left_out` has the ids of studies that the reader does not want counted."""
    question, appraised, copies, origin = prepared
    evidence, quotes, excluded = sift(question, appraised, left_out)
    annotated, studies, retrieved = annotate_question(question), evidence.studies, len(appraised) + len(copies)
    verdict = find_verdict(studies, evidence.about_treatment)
    bottom_line: tuple[CitedSentence, ...] = ()
    if studies:
        candidates = gather(evidence, quotes)
        chances = word_chances(store.bundled("bottom_line"), candidates)
        bottom_line = choose_bottom_line(evidence, candidates, chances, verdict, Preferences())
    return Brief(
        question=question,
        question_types=annotated.types,
        bottom_line=bottom_line,
        verdict=verdict,
        sides=count_sides(studies) if annotated.frame.is_yes_no and studies else None,
        grade=estimate_grade(store.bundled("grade"), evidence),
        studies=tuple(studies),
        excluded=(*excluded, *copies),
        search=Search(
            source=origin.source,
            query=origin.query,
            translation=origin.translation,
            date=datetime.date.today().isoformat(),
            found=retrieved if origin.found is None else origin.found,
            retrieved=retrieved,
            included=len(studies),
            excluded=retrieved - len(studies),
        ),
    )
