"""The sentences of each study that could stand in a bottom line."""

from typing import NamedTuple

import numpy as np

from bottomline.annotation import lexicon, zones
from bottomline.annotation.asked import Asked
from bottomline.models.layers import Bags, columns, mix
from bottomline.models.store import Array
from bottomline.results import CitedSentence
from bottomline.selection.triples.sentences import conclusion_strength
from bottomline.summarising import role_sets

_PER_STUDY = 5


class Quote(NamedTuple):
    sentence: CitedSentence
    features: Array
    words: Array
    stems: frozenset[int]


def undefined_abbreviations(asked: Asked) -> Array:
    """For each sentence, the abbreviations that only another sentence spells out and the question lacks."""
    batch, tokens = asked.abstracts, asked.abstracts.tokens
    shorts = np.array([abbreviation.short for abbreviation in batch.abbreviations], np.intp)
    defined_in = np.full(len(batch.stem_keys), -1)
    defined_in[batch.stem_index[shorts]] = tokens.owner[shorts]
    home = defined_in[batch.stem_index]
    opaque = (home >= 0) & (home != tokens.owner) & tokens.has(lexicon.ACRONYM)
    return np.bincount(tokens.owner, opaque * np.where(asked.in_question, 0.3, 1), tokens.size)


def find_quotes(asked: Asked) -> list[list[Quote]]:
    """Findings and conclusions that need no other sentence; in an abstract with none, its best sentence."""
    batch, layout, tokens = asked.abstracts, asked.abstracts.layout, asked.abstracts.tokens
    concludes, relevance = conclusion_strength(asked), asked.evidence_features[:, :3]
    reports = batch.zones[:, zones.RESULTS] + batch.zones[:, zones.CONCLUSIONS]
    fit = (
        (reports >= 0.5)
        & (batch.dependence < 1)
        & ~batch.calls_for_research
        & (batch.lengths >= 6)
        & (batch.lengths <= 75)
    )
    promise = 10.0 * fit + concludes + relevance[:, 0]
    ranked = np.lexsort((-promise, layout.abstract))
    rows = ranked[(layout.index == 0) | ((layout.index < _PER_STUDY) & fit[ranked])]
    features = columns(
        concludes,
        relevance[:, 0],
        concludes * relevance[:, 0],
        np.minimum(undefined_abbreviations(asked), 2),
        batch.dependence,
        fit,
        relevance[:, 1:],
        np.log1p(batch.lengths),
        batch.lengths / 30,
        layout.remaining == 0,
        np.log1p(tokens.count(lexicon.NUMBER)),
        np.bincount(tokens.owner, asked.in_question, tokens.size) / (batch.lengths + 5),
        tokens.count(lexicon.STOP) / (batch.lengths + 5),
    )
    roles, quotes = role_sets(batch), [list[Quote]() for _ in batch.records]
    for row in rows.tolist():
        own, index = slice(tokens.bounds[row], tokens.bounds[row + 1]), layout.abstract[row]
        sentence = CitedSentence(batch.texts[row], *batch.spans[row], roles[row], None, batch.records[index].id)
        stems = frozenset(tokens.stem[own][tokens.content[own]].tolist())
        quotes[index].append(Quote(sentence, features[row], np.unique(tokens.form[own]), stems))
    return quotes


def word_bags(quotes: list[Quote]) -> Bags:
    owner = np.repeat(np.arange(len(quotes)), [len(quote.words) for quote in quotes])
    return Bags(mix(np.concatenate([quote.words for quote in quotes]), 0), owner, len(quotes))
