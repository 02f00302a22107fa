"""Put a brief together: set aside what does not count, rank the rest, and conclude."""

import datetime
from collections.abc import Callable, Container, Iterable
from typing import NamedTuple

from bottomline.annotation.questions import annotate_question, checked_question
from bottomline.models import store
from bottomline.records import RecordLike
from bottomline.results import Brief, CitedSentence, Excluded, Origin, Search
from bottomline.summarising import batches
from bottomline.synthesis.bottom_line import Preferences, choose_bottom_line
from bottomline.synthesis.candidates import gather, word_chances
from bottomline.synthesis.duplicates import merge_duplicates
from bottomline.synthesis.grade import estimate_grade
from bottomline.synthesis.sifting import Appraised, appraise_records, sift
from bottomline.synthesis.verdict import count_sides, find_verdict

_GIVEN = Origin("records")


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
    evidence, quotes, excluded = sift(question, appraised, origin.is_search, left_out)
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
