"""Design, size and effects for a batch. Arrays find the few sentences worth reading closely."""

import itertools

import numpy as np

from bottomline.annotation import lexicon, zones
from bottomline.annotation.abstracts import Abstracts
from bottomline.annotation.tokens import member, token_hash, word_hashes
from bottomline.appraisal import design, effects, sample_size
from bottomline.models.store import Array
from bottomline.results import Effect, Span

_PEOPLE = word_hashes([*sample_size.PEOPLE, "n"])
_COUNT_STANDS_AT = np.array([*range(-18, 0), 2])  # in tokens from the word for people, or from "n"
_NUMBER_WORDS = word_hashes(sample_size.NUMBER_WORDS)
_EFFECT_CLUES, _OR = word_hashes(effects.CLUES), token_hash("or")


def sentence_span(batch: Abstracts, row: int) -> Span:
    return Span(batch.texts[row], batch.spans[row].start, batch.spans[row].end)


def _rows_by_abstract(batch: Abstracts, wanted: Array) -> list[list[int]]:
    rows = np.flatnonzero(wanted)
    bounds, numbers = np.searchsorted(rows, batch.layout.bounds).tolist(), rows.tolist()
    return [numbers[start:end] for start, end in itertools.pairwise(bounds)]


def _having(batch: Abstracts, tokens: Array) -> Array:
    return np.bincount(batch.tokens.owner[tokens], minlength=len(batch.texts)) > 0


def find_designs(batch: Abstracts) -> list[design.Found]:
    own = _rows_by_abstract(batch, batch.zones[:, [zones.BACKGROUND, zones.CONCLUSIONS]].max(axis=1) < 0.8)
    return [
        design.find_design(
            record, (batch.spans[rows[0]].start, batch.spans[rows[-1]].end) if rows else (0, len(record.abstract or ""))
        )
        for record, rows in zip(batch.records, own, strict=True)
    ]


def find_sample_sizes(batch: Abstracts, designs: list[str | None]) -> list[tuple[int | None, Span | None]]:
    tokens, zone = batch.tokens, batch.zones.argmax(axis=1)
    people = np.flatnonzero(member(tokens.word, _PEOPLE))
    near = np.zeros(len(tokens), bool)
    near[np.clip(people[:, None] + _COUNT_STANDS_AT, 0, len(tokens) - 1)] = True
    numbers = np.flatnonzero(near & (tokens.has(lexicon.NUMBER) | member(tokens.word, _NUMBER_WORDS)))
    starts, bounds = tokens.start[numbers].tolist(), np.searchsorted(numbers, tokens.bounds).tolist()
    about_others = (batch.zones[:, zones.BACKGROUND] > 0.8) | (zone == zones.CONCLUSIONS)
    candidates = _rows_by_abstract(batch, _having(batch, numbers) & ~about_others)
    in_methods = set(np.flatnonzero(zone <= zones.METHODS).tolist())
    found: list[tuple[int | None, Span | None]] = []
    for rows, kind in zip(candidates, designs, strict=True):
        count = None
        if rows and kind not in (design.NARRATIVE_REVIEW, design.GUIDELINE, design.ECONOMIC, design.PROTOCOL):
            sentences = [(row, batch.texts[row], starts[bounds[row] : bounds[row + 1]]) for row in rows]
            count = sample_size.find_sample_size(sentences, in_methods, kind)
        if count:
            offset, text = batch.spans[count.sentence].start, batch.texts[count.sentence]
            found.append((count.value, Span(text[count.start : count.end], offset + count.start, offset + count.end)))
        else:
            found.append((None, None))
    return found


def find_effects(batch: Abstracts) -> list[tuple[Effect, ...]]:
    tokens = batch.tokens
    clues = member(tokens.word, _EFFECT_CLUES) | ((tokens.word == _OR) & ~tokens.has(lexicon.STOP))
    reporting = _having(batch, clues) & (tokens.count(lexicon.NUMBER) > 0) & (batch.zones[:, zones.BACKGROUND] < 0.9)
    return [
        tuple(
            effect for row in rows for effect in effects.find_effects(sentence_span(batch, row), record.abstract or "")
        )
        for record, rows in zip(batch.records, _rows_by_abstract(batch, reporting), strict=True)
    ]
