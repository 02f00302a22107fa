"""The seven scores of equation 9, for every sentence and slot."""

from typing import Literal, NamedTuple

import numpy as np

from bottomline.annotation.asked import Asked
from bottomline.annotation.questions import Question
from bottomline.annotation.tokens import Tokens
from bottomline.models.store import Array, Model

FEATURES = ("position", "length", "PIPS", "PDPS", "MMR", "semantic types", "associations")
POSITION, LENGTH, PIPS, PDPS, MMR, SEMANTIC_TYPES, ASSOCIATIONS = range(len(FEATURES))
SLOTS, POSITION_BINS = 3, 10


class Variant(NamedTuple):
    """A system of the papers: the features that it uses, and how it reads two of them."""

    features: tuple[int, ...]
    scales_roles: bool
    position: Literal["by slot", "relative"] = "by slot"


class Scored(NamedTuple):
    """One abstract. `scores` is slot by sentence by feature; its MMR column holds the cosine with the question."""

    scores: Array
    similarity: Array
    characters: Array


def position_bins(position: Array) -> Array:
    return np.minimum((position * POSITION_BINS + 1e-9).astype(np.intp), POSITION_BINS - 1)


def length_scores(characters: Array, average: float, document_words: int) -> Array:
    """Equation 2."""
    return (characters - average) / max(document_words, 1)


def role_tables(of_all: Array, of_slots: Array, scaled: bool) -> tuple[Array, Array]:
    """Equations 4 and 5, from the roles' proportions among all sentences and in each slot."""
    of_best = of_slots.mean(axis=0)
    independent, dependent = of_best / of_all, of_slots / of_best
    if not scaled:
        return independent, dependent
    return independent / independent.sum(), dependent / dependent.sum(axis=1, keepdims=True)


def cosines(counts: Array, question_counts: Array) -> tuple[Array, Array]:
    """tf.idf cosines of sentences with the question and each other. idf is over these sentences."""
    idf = np.log(len(counts) / np.maximum((counts > 0).sum(axis=0), 1))
    vectors = np.vstack((counts, question_counts)) * idf
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    products = vectors @ vectors.T
    return products[:-1, -1], products[:-1, :-1]


def for_question(table: Array, type_mask: Array) -> Array:
    """Combine and renormalise the rows of a question's types; the last row serves a question of none."""
    combined = table[:-1][type_mask].sum(axis=0)
    combined = combined if combined.sum() else table[-1]
    return combined / max(combined.sum(), 1e-12)


def association_scores(sentence_types: Array, question_types: Array, relations: Array, frequencies: Array) -> Array:
    """Equation 8. `relations` has, for each pair of types, one bit for each relation between them."""
    with_question = np.bitwise_or.reduce(relations[question_types], axis=0)
    held = np.bitwise_or.reduce(np.where(sentence_types, with_question, np.uint64(0)), axis=1)
    return relation_bits(held) @ frequencies / np.maximum((sentence_types | question_types).sum(axis=1), 1)


def relation_bits(masks: Array) -> Array:
    return (masks[..., None] >> np.arange(64, dtype=np.uint64)) & np.uint64(1)


def stem_counts(tokens: Tokens, rows: slice, other: Tokens, other_row: int = 0) -> tuple[Array, Array]:
    """Count content stems in some sentences and in one other text, over the same columns."""
    own = slice(tokens.bounds[rows.start], tokens.bounds[rows.stop])
    kept, size = tokens.content[own], rows.stop - rows.start
    other_stems = other.stem[other.content & (other.owner == other_row)]
    stems, column = np.unique(np.concatenate((tokens.stem[own][kept], other_stems)), return_inverse=True)
    row = np.concatenate((tokens.owner[own][kept] - rows.start, np.full(len(other_stems), size)))
    counts = np.zeros((size + 1, len(stems)), np.float32)
    np.add.at(counts, (row, column), 1)
    return counts[:-1], counts[-1]


def score_abstract(asked: Asked, index: int, model: Model, variant: Variant) -> Scored:
    batch, rows = asked.abstracts, asked.abstracts.layout.rows(index)
    question: Question = asked.questions[index]
    characters = np.array([len(text) for text in batch.texts[rows]])
    roles = batch.roles[rows] / batch.roles[rows].sum(axis=1, keepdims=True)
    independent, dependent = role_tables(model["qspec.roles"], model["qspec.slot_roles"], variant.scales_roles)
    types, position = batch.type_counts[rows], batch.layout.position[rows]
    stems, question_stems = stem_counts(batch.tokens, rows, question.tokens)
    relevance, similarity = cosines(np.hstack((stems, types)), np.concatenate((question_stems, question.type_counts)))

    scores = np.zeros((SLOTS, len(characters), len(FEATURES)))
    scores[..., POSITION] = (
        model["qspec.positions"][:, position_bins(position)] if variant.position == "by slot" else position
    )
    scores[..., LENGTH] = length_scores(
        characters, model["qspec.average_length"].item(), int(batch.lengths[rows].sum())
    )
    scores[..., PIPS] = roles @ independent
    scores[..., PDPS] = dependent @ roles.T
    scores[..., MMR] = relevance
    scores[..., SEMANTIC_TYPES] = (types > 0) @ for_question(
        model["qspec.semantic_types"], question.type_mask
    )  # equation 7
    frequencies = for_question(model["qspec.associations"], question.type_mask)
    scores[..., ASSOCIATIONS] = association_scores(
        types > 0, question.type_counts > 0, model["qspec.relations"], frequencies
    )
    return Scored(scores, similarity, characters)
