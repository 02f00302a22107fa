"""Whether an abstract and its sentences name what a question turns on.

A search for aspirin and stroke also finds trials of warfarin and stroke, which are on topic and answer nothing.
"""

import functools
from typing import NamedTuple

import numpy as np

from bottomline.annotation.asked import Asked
from bottomline.annotation.questions import Question
from bottomline.appraisal.topic import CLINICAL_TYPES
from bottomline.models.store import Array
from bottomline.records import Record

_KEY_TYPES = (*CLINICAL_TYPES, 59, 60, 74)  # with tests and devices


class Gap(NamedTuple):
    """The question's own words for something that an abstract never names, or names just once."""

    words: str
    is_named_once: bool
    is_the_subject: bool


class Focus(NamedTuple):
    """`gaps` has a row for each abstract; `strays`, how far each sentence is from naming the key things."""

    gaps: list[Gap | None]
    strays: Array


@functools.lru_cache(maxsize=512)
def _key_parts(question: Question) -> list[dict[str, Array]]:
    """The concepts of the subject and of the target, or else of the whole question: words, and rows of its topic."""
    tokens, frame, mentions = question.tokens, question.frame, question.mentions
    spans = [
        slice(first, last + 1)
        for first, last, kind in zip(mentions.first, mentions.last, mentions.type, strict=True)
        if kind in _KEY_TYPES and question.is_topic[first : last + 1].any()
    ]
    parts = (frame.subject, frame.target) if frame.subject.any() else (question.is_topic,)
    found = (
        {
            tokens.text(span.start, span.stop - 1): np.flatnonzero(np.isin(question.topic_stems, tokens.stem[span]))
            for span in spans
            if part[span].any()
        }
        for part in parts
    )
    return [part for part in found if part]


def _uses_of_kin(name: str, record: Record) -> int:
    """Long words that open alike are kin though their stems differ: ultrasound and ultrasonography."""
    if len(name) < 9 or not name.isalpha():
        return 0
    return f"{record.title} {record.title} {record.abstract}".lower().count(name[:7].lower())


def find_focus(asked: Asked) -> Focus:
    words, layout = asked.words, asked.abstracts.layout
    starts, pairs = (
        np.searchsorted(words.abstract, np.arange(layout.size + 1)),
        np.searchsorted(words.sentence, layout.bounds),
    )
    gaps: list[Gap | None] = []
    strays = np.zeros(len(layout.abstract))
    for index, question in enumerate(asked.questions):
        own, in_title = slice(pairs[index], pairs[index + 1]), words.in_title[starts[index] : starts[index + 1]]
        has = np.zeros((layout.counts[index], len(in_title)), bool)
        has[words.sentence[own] - layout.bounds[index], words.word[own] - starts[index]] = True
        # A title counts double, and a concept is named no more often than its rarest word.
        uses, found = has.sum(axis=0) + 2 * in_title, []
        for weight, part in zip((1, 0.4), _key_parts(question), strict=False):
            strays[layout.rows(index)] += weight * ~has[:, np.concatenate(list(part.values()))].any(axis=1)
            most = max(
                max(uses[rows].min(), _uses_of_kin(name, asked.abstracts.records[index])) for name, rows in part.items()
            )
            if most < 2:
                found.append(Gap(" or ".join(part), bool(most), bool(question.frame.subject.any()) and weight == 1))
        gaps.append(min(found, key=lambda gap: gap.is_named_once, default=None))
    return Focus(gaps, strays)
