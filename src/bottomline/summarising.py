"""From records to summaries, a batch at a time."""

import functools
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bottomline import limits
from bottomline.annotation.abstracts import Abstracts
from bottomline.annotation.asked import Asked
from bottomline.annotation.language import is_english
from bottomline.annotation.questions import annotate_question, checked_question
from bottomline.annotation.roles import ROLES
from bottomline.annotation.sentences import Span, split_sentences
from bottomline.appraisal.studies import appraise
from bottomline.appraisal.topic import OFF_TOPIC, ON_TOPIC, topic_chances
from bottomline.errors import UsageError
from bottomline.models import store
from bottomline.models.store import Model
from bottomline.records import Record, RecordLike, as_record, several
from bottomline.results import Sentence, SentenceScore, Summary, summary_of
from bottomline.selection.choice import Choice, Request
from bottomline.selection.methods import method_named

_BATCH_RECORDS, _BATCH_CHARACTERS = 160, 280_000
_ROLE_SETS = [tuple(role for bit, role in enumerate(ROLES) if number >> bit & 1) for number in range(1 << len(ROLES))]


class Batch(NamedTuple):
    """A summary for every record. `annotated` gives the place among them of each abstract in `asked`."""

    summaries: list[Summary]
    annotated: list[int]
    asked: Asked | None


def batches(records: Iterable[RecordLike] | RecordLike) -> Iterator[list[Record]]:
    """Group records. If their source fails, those already read still come out first."""
    held: list[Record] = []
    characters = 0
    try:
        for given in several(records):
            held.append(as_record(given))
            characters += len(held[-1].abstract or "")
            if len(held) == _BATCH_RECORDS or characters > _BATCH_CHARACTERS:
                full, held, characters = held, [], 0
                yield full
    except Exception:
        if held:
            yield held
        raise
    if held:
        yield held


@functools.lru_cache(maxsize=4)
def _own_model(folder: str, _changed: int) -> Model:
    return store.load(Path(folder), "selection")


def selection_model(folder: str | os.PathLike[str] | None) -> Model:
    if folder is None:
        return store.bundled("selection")
    card = Path(folder, "card.json").absolute()
    return _own_model(str(card.parent), card.stat().st_mtime_ns if card.is_file() else 0)


@dataclass(frozen=True)
class Summariser:
    """Checked settings. It holds no arrays, so it can be sent to another process."""

    question: str | None
    n: int = 3
    method: str = "bottomline"
    model: str | os.PathLike[str] | None = None
    explain: bool = False

    def __post_init__(self) -> None:
        if self.question is not None:
            vars(self)["question"] = checked_question(self.question)
        if isinstance(self.n, bool) or not isinstance(self.n, int | np.integer) or self.n < 1:
            raise UsageError(f"The number of sentences must be a whole number, 1 or more, not {self.n!r}.")
        method_named(self.method)
        selection_model(self.model)

    def __call__(self, records: Sequence[Record]) -> list[Summary]:
        return self.work(records).summaries

    def work(self, records: Sequence[Record]) -> Batch:
        spans = [split_sentences(record.abstract or "") for record in records]
        done = {index: early for index, own in enumerate(spans) if (early := self._unsummarisable(records[index], own))}
        annotated = [index for index in range(len(records)) if index not in done]
        if not annotated:
            return Batch(list(done.values()), [], None)
        batch = Abstracts([records[index] for index in annotated], [spans[index] for index in annotated])
        asked = Asked(batch, [annotate_question(self._question_for(record)) for record in batch.records])
        done |= zip(annotated, self._summaries(asked), strict=True)
        return Batch([done[index] for index in range(len(records))], annotated, asked)

    def _question_for(self, record: Record) -> str:
        if record.question:
            return checked_question(record.question)
        if self.question is None:
            raise UsageError(f"Record {record.id} has no question of its own, and none was given. Ask one with -q.")
        return self.question

    def _unsummarisable(self, record: Record, spans: list[Span]) -> Summary | None:
        if record.problem:
            return summary_of(record, asked=self.question, status="unreadable")
        try:
            question = self._question_for(record)
        except UsageError as error:
            if not record.question:
                raise
            return summary_of(record, status="unreadable", problem=f"its own question is unusable. {error}")
        if len(spans) > limits.ABSTRACT_SENTENCES:
            problem = f"the abstract has {len(spans):,} sentences; the limit is {limits.ABSTRACT_SENTENCES:,}"
            return summary_of(record, asked=question, status="too_long", problem=problem)
        if not spans or not any(map(str.isalnum, record.abstract or "")):
            return summary_of(record, asked=question, status="no_abstract")
        return None

    def _summaries(self, asked: Asked) -> Iterator[Summary]:
        chances = topic_chances(store.bundled("topic"), asked)
        batch, english = asked.abstracts, is_english(asked.abstracts)
        choices = method_named(self.method)(Request(asked, int(self.n), selection_model(self.model), self.explain))
        studies, roles = appraise(asked, chances), role_sets(batch)
        for index, (record, choice, chance) in enumerate(zip(batch.records, choices, chances.tolist(), strict=True)):
            question, first = asked.questions[index].text, int(batch.layout.bounds[index])
            if not english[index]:
                yield summary_of(record, asked=question, status="not_english")
                continue
            scores = (
                [None] * len(choice.sentences)
                if choice.scores is None
                else [round(score, 5) for score in choice.scores]
            )
            yield summary_of(
                record,
                asked=question,
                on_topic=_on_topic(chance, len(asked.questions[index].topic_stems)),
                sentences=tuple(
                    Sentence(batch.texts[first + at], *batch.spans[first + at], roles[first + at], score)
                    for at, score in sorted(zip(choice.sentences, scores, strict=True))
                ),
                study=studies[index],
                explanation=tuple(_explanation(choice, batch.spans[batch.layout.rows(index)]))
                if self.explain
                else None,
            )


def role_sets(batch: Abstracts) -> list[tuple[str, ...]]:
    return [_ROLE_SETS[number] for number in (batch.roles @ (1 << np.arange(len(ROLES)))).tolist()]


def _on_topic(chance: float, topic_words: int) -> bool | None:
    """A question such as "Does it help?" names no topic to be on or off."""
    return None if not topic_words or OFF_TOPIC <= chance < ON_TOPIC else chance >= ON_TOPIC


def _explanation(choice: Choice, spans: Sequence[Span]) -> Iterator[SentenceScore]:
    for number, (features, shares, candidates, chosen) in enumerate(choice.rounds, 1):
        for at in candidates:
            named = {name: round(share, 5) + 0.0 for name, share in zip(features, shares[at].tolist(), strict=True)}
            yield SentenceScore(
                number, spans[at].start, spans[at].end, at in chosen, round(float(shares[at].sum()), 5), named
            )
