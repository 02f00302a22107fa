"""Count the statistics of section 3 of the papers, from the ideal triples and the experts' summaries."""

from pathlib import Path

import numpy as np

from bottomline.annotation.concepts import tag_concepts
from bottomline.annotation.vocabulary import TYPE_COUNT, vocabulary
from bottomline.models.store import Array, Arrays
from bottomline.selection.qspec.features import POSITION_BINS, position_bins, relation_bits
from bottomline.training.datasets import lines
from bottomline.training.summaries import Summarised

_IMPORTANT = 0.01  # the paper's threshold on a semantic type's relative frequency
_SMOOTHING = 200  # mentions' worth of the overall distribution, added to each question type's


def read_relations(semantic_network: Path) -> Array:
    """For each pair of semantic types, a bit for each relation that holds either way between them."""
    triples = [[int(name[1:]) for name in line.split("|")[:3]] for line in lines(semantic_network / "SRSTRE1")]
    names = sorted({relation for _, relation, _ in triples})
    relations = np.zeros((TYPE_COUNT, TYPE_COUNT), np.uint64)
    for one, relation, other in triples:
        relations[one, other] |= np.uint64(1 << names.index(relation))
    return relations | relations.T


def proportions(counts: Array) -> Array:
    return counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1e-12)


def position_histograms(slot_positions: Array) -> Array:
    """Equation 1, from one row of relative positions for each slot."""
    return proportions(np.array([np.bincount(position_bins(row), minlength=POSITION_BINS) for row in slot_positions]))


def semantic_type_scores(counts: Array, smoothing: float = _SMOOTHING) -> Array:
    """Equation 6, from counts by question type with the overall counts as the last row."""
    overall = proportions(counts[-1])
    return proportions(proportions(counts + smoothing * overall) / np.maximum(overall, 1e-12))


def association_frequencies(in_questions: Array, in_answers: Array, relations: Array) -> Array:
    """How often each relation holds between a question type's important question and answer types."""
    important = zip(proportions(in_questions) >= _IMPORTANT, proportions(in_answers) >= _IMPORTANT, strict=True)
    return proportions(
        np.array([relation_bits(relations[asked][:, answered]).sum(axis=(0, 1)) for asked, answered in important])
    )


def count_statistics(data: Summarised, ideal: Array, long_enough: Array, relations: Array) -> Arrays:
    """`ideal` has the three ideal sentences of each example in `long_enough`."""
    batch = data.batch
    slots = (ideal + batch.layout.bounds[long_enough, None]).T
    roles = proportions(batch.roles)
    of_type = np.array([[*question.type_mask, True] for question in data.asked.questions]).T.astype(float)
    in_answers = of_type @ tag_concepts(vocabulary(), data.references).type_counts(data.references)
    once = np.unique(data.questions, return_index=True)[1]
    in_questions = of_type[:, once] @ np.array([data.asked.questions[index].type_counts for index in once])
    return {
        "qspec.positions": position_histograms(batch.layout.position[slots]),
        "qspec.average_length": np.array(np.mean([len(text) for text in batch.texts])),
        "qspec.roles": proportions(roles.sum(axis=0) + 1),
        "qspec.slot_roles": proportions(roles[slots].sum(axis=1) + 1),
        "qspec.semantic_types": semantic_type_scores(in_answers),
        "qspec.associations": association_frequencies(in_questions, in_answers, relations),
        "qspec.relations": relations,
    }
