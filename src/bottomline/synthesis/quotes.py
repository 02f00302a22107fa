"""The sentences of each study that could stand in a bottom line."""

from typing import NamedTuple

import numpy as np

from bottomline.annotation import lexicon, zones
from bottomline.annotation.asked import Asked
from bottomline.annotation.tokens import keyed, member
from bottomline.models.layers import columns
from bottomline.models.store import Array
from bottomline.results import CitedSentence
from bottomline.selection.triples.sentences import conclusion_strength
from bottomline.summarising import role_sets
from bottomline.synthesis.focus import Gap, find_focus

_PER_STUDY = 5


class Quote(NamedTuple):
    """`words`, `stems` and `features` have a row for each word. `is_fit` says that it is a finding and stands alone."""

    sentence: CitedSentence
    concludes: float
    obscurity: float
    strays: float
    is_to_the_point: bool
    is_fit: bool
    words: Array
    stems: Array
    features: Array
    content: frozenset[int]


class Quotable(NamedTuple):
    """A study's quotes, the distinct stems of its abstract and of its title, and its `gap` to the question."""

    quotes: list[Quote]
    stems: Array
    title_stems: Array
    gap: Gap | None


def _undefined_abbreviations(asked: Asked) -> Array:
    """For each sentence, the abbreviations that only another sentence spells out and the question lacks."""
    batch, tokens = asked.abstracts, asked.abstracts.tokens
    shorts = np.array([abbreviation.short for abbreviation in batch.abbreviations], np.intp)
    defined_in = np.full(len(batch.stem_keys), -1)
    defined_in[batch.stem_index[shorts]] = tokens.owner[shorts]
    home = defined_in[batch.stem_index]
    opaque = (home >= 0) & (home != tokens.owner) & tokens.has(lexicon.ACRONYM)
    return np.bincount(tokens.owner, opaque * np.where(asked.in_question, 0.3, 1), tokens.size)


def _word_features(asked: Asked, at: Array, concludes: Array) -> Array:
    batch, tokens = asked.abstracts, asked.abstracts.tokens
    sentence, stem = tokens.owner[at], batch.stem_index[at]
    typed = asked.keys([np.unique(question.tokens.stem) for question in asked.questions])
    echoes = member(batch.stem_keys, typed)[batch.stem_index] | asked.in_question
    _, first, same = np.unique(keyed(sentence, tokens.word[at]), return_index=True, return_inverse=True)
    return columns(
        echoes[at] & tokens.content[at],
        echoes[at] & ~tokens.content[at],
        tokens.content[at],
        tokens.has(lexicon.NUMBER)[at],
        np.log1p(np.bincount(batch.stem_index))[stem],
        first[same] != np.arange(len(at)),
        tokens.shifted(echoes, -1)[at],
        tokens.shifted(echoes, 1)[at],
        tokens.place[at] / tokens.counts[sentence],
        np.log(batch.lengths[sentence]),
        concludes[sentence],
        asked.evidence_features[sentence, 0],
    )


def find_quotes(asked: Asked) -> list[Quotable]:
    """Findings and conclusions that need no other sentence; in an abstract with none, its best sentence."""
    batch, layout, tokens = asked.abstracts, asked.abstracts.layout, asked.abstracts.tokens
    concludes, focus = conclusion_strength(asked), find_focus(asked)
    reports = batch.zones[:, zones.RESULTS] + batch.zones[:, zones.CONCLUSIONS]
    fit = (
        (reports >= 0.5)
        & (batch.dependence < 1)
        & ~batch.calls_for_research
        & (batch.lengths >= 4)
        & (batch.lengths <= 75)
    )
    ranked = np.lexsort(
        (-(10.0 * fit + concludes + asked.evidence_features[:, 0] + np.minimum(batch.lengths, 1)), layout.abstract)
    )
    rows = np.sort(ranked[(layout.index == 0) | ((layout.index < _PER_STUDY) & fit[ranked])])
    obscurity = np.minimum(_undefined_abbreviations(asked), 2) + 3 * batch.dependence
    to_the_point = (asked.evidence_features[:, 0] > 0) | (concludes > 0.5)
    at = np.flatnonzero(tokens.has(lexicon.WORD) & np.isin(tokens.owner, rows))
    features, bounds, roles = _word_features(asked, at, concludes), np.searchsorted(at, tokens.bounds), role_sets(batch)

    title_keys = np.unique(keyed(batch.titles.owner, batch.titles.stem))
    stems, title_stems = (
        np.split(keys.astype(np.uint32), np.searchsorted(keys >> 32, np.arange(1, layout.size)))
        for keys in (batch.stem_keys, title_keys)
    )
    found = [Quotable([], *own) for own in zip(stems, title_stems, focus.gaps, strict=True)]
    for row in rows.tolist():
        own, index = slice(bounds[row], bounds[row + 1]), layout.abstract[row]
        start, end, section = batch.spans[row]
        sentence = CitedSentence(batch.texts[row], start, end, section, roles[row], None, batch.records[index].id)
        words, own_stems = tokens.word[at[own]], tokens.stem[at[own]]
        content = frozenset(own_stems[tokens.content[at[own]]].tolist())
        found[index].quotes.append(
            Quote(
                sentence,
                concludes[row],
                obscurity[row],
                focus.strays[row],
                to_the_point[row],
                fit[row],
                words,
                own_stems,
                features[own],
                content,
            )
        )
    return found
