"""Put together the `Study` of each abstract in a batch."""

import collections

import numpy as np

from bottomline.annotation import pico
from bottomline.annotation.abstracts import Abstracts
from bottomline.annotation.asked import Asked
from bottomline.appraisal import facts
from bottomline.appraisal.design import PROTOCOL
from bottomline.appraisal.direction import DIRECTIONS, decide_directions, direction_chances
from bottomline.appraisal.elements import find_phrases
from bottomline.appraisal.side import find_sides
from bottomline.appraisal.topic import OFF_TOPIC
from bottomline.models import store
from bottomline.models.store import Array
from bottomline.results import Span, Study


def _phrase_spans(batch: Abstracts) -> dict[tuple[int, int], list[Span]]:
    tokens, found = batch.tokens, list(find_phrases(batch, batch.elements))
    _, first, last = np.array([phrase for _, phrase in found], np.intp).reshape(-1, 3).T
    offsets = np.array([span.start for span in batch.spans])[tokens.owner[first]]
    spans = collections.defaultdict(list)
    for (index, phrase), start, end in zip(
        found, (offsets + tokens.start[first]).tolist(), (offsets + tokens.end[last]).tolist(), strict=True
    ):
        spans[index, phrase.element].append(Span((batch.records[index].abstract or "")[start:end], start, end))
    return spans


def appraise(asked: Asked, topic_chances: Array) -> list[Study]:
    batch = asked.abstracts
    designs = facts.find_designs(batch)
    sizes = facts.find_sample_sizes(batch, [design for design, _ in designs])
    effects, phrases = facts.find_effects(batch), _phrase_spans(batch)
    has_findings = (topic_chances >= OFF_TOPIC) & np.array([design != PROTOCOL for design, _ in designs])
    chances, direction_rows = direction_chances(store.bundled("direction"), asked, has_findings)
    directions = decide_directions(chances).tolist()
    sides = find_sides(store.bundled("side"), store.bundled("topic"), asked, has_findings)
    return [
        Study(
            *designs[index],
            *sizes[index],
            population=next(iter(phrases[index, pico.POPULATION]), None),
            interventions=tuple(phrases[index, pico.INTERVENTION]),
            outcomes=tuple(phrases[index, pico.OUTCOME]),
            effects=effects[index],
            direction=DIRECTIONS[direction] if direction >= 0 else None,
            direction_span=facts.sentence_span(batch, direction_rows[index]) if direction >= 0 else None,
            side=side,
            side_span=facts.sentence_span(batch, side_row) if side else None,
        )
        for index, (direction, (side, side_row)) in enumerate(zip(directions, sides, strict=True))
    ]
