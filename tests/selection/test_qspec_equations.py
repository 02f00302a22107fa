"""Each equation of the 2013 paper, against a value worked out by hand."""

import numpy as np
import pytest
from pytest import approx
from support.made_up import ABSTRACT, QUESTION

import bottomline
from bottomline.selection.qspec import features as f
from bottomline.selection.qspec.picking import Stack, fill_slots, marginal_relevance, slot_of, weighted_sum
from bottomline.training import qspec_statistics as statistics


def test_1_position():
    histogram = statistics.position_histograms(np.array([[0, 0.05, 0.3, 1]]))[0]
    assert histogram.tolist() == [0.5, 0, 0, 0.25, 0, 0, 0, 0, 0, 0.25]


def test_2_length():
    assert f.length_scores(np.array([200, 100]), 150, 250) == approx([0.2, -0.2])


def test_3_cosine_and_marginal_relevance():
    # Of four sentences, one has the first term (idf 2 ln 2) and two have the second (idf ln 2).
    counts = np.array([[1, 1, 0], [0, 1, 0], [0, 0, 1], [0, 0, 1]], float)
    relevance, similarity = f.cosines(counts, np.array([1.0, 0, 0]))
    assert relevance == approx([2 / 5**0.5, 0, 0, 0])
    assert similarity[0] == approx([1, 1 / 5**0.5, 0, 0])
    assert marginal_relevance(0.5, 0.2, 0.1) == approx(0.05 - 0.18)


def test_4_and_5_roles():
    of_all, of_slots = np.array([0.5, 0.5]), np.array([[0.5, 0.5], [0.25, 0.75], [0, 1]])
    independent, dependent = f.role_tables(of_all, of_slots, scaled=False)
    assert independent == approx([0.5, 1.5])
    assert dependent[0] == approx([2, 2 / 3])
    independent, dependent = f.role_tables(of_all, of_slots, scaled=True)
    assert independent == approx([0.25, 0.75])
    assert dependent[0] == approx([0.75, 0.25])


def test_6_semantic_type_scores():
    # Ratios to the overall row are 0.75 / 0.5 and 0.25 / 0.5; with smoothing, 5/8 and 3/8 over 0.5.
    counts = np.array([[3.0, 1], [10, 10]])
    assert statistics.semantic_type_scores(counts, smoothing=0)[0] == approx([0.75, 0.25])
    assert statistics.semantic_type_scores(counts, smoothing=4)[0] == approx([0.625, 0.375])


def test_7_question_types_are_combined():
    table = np.array([[0.8, 0.2], [0.4, 0.6], [0.5, 0.5]])
    assert f.for_question(table, np.array([True, True])) == approx([0.6, 0.4])
    assert f.for_question(table, np.array([False, False])) == approx([0.5, 0.5])


def test_8_associations():
    # Type 0 has relation 0 to type 1, and relations 0 and 1 to type 2. Type 3 is too rare to count.
    relations = np.zeros((4, 4), np.uint64)
    relations[0] = [0, 0b01, 0b11, 0b100]
    frequencies = statistics.association_frequencies(
        np.array([[5.0, 0, 0, 0]]), np.array([[0.0, 500, 500, 1]]), relations
    )[0]
    assert frequencies[:3] == approx([2 / 3, 1 / 3, 0])
    sentences = np.array([[0, 1, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0]], bool)
    scores = f.association_scores(sentences, np.array([1, 0, 0, 0], bool), relations, frequencies)
    assert scores == approx([(2 / 3) / 2, 1 / 3, 0])


def picks(scores, similarity, characters, trade_off):
    stack = Stack.of([f.Scored(np.tile(scores, (3, 1, 1)), similarity, np.array(characters))])
    weights = np.tile([0.5, 0, 0, 0, 1, 0, 0], (3, 1))
    return [int(chosen[0]) for _, _, chosen in fill_slots(stack, 3, trade_off, weighted_sum(weights))]


def test_9_slots_are_filled_in_turn():
    scores, similarity = np.zeros((4, 7)), np.eye(4)
    scores[:, f.POSITION], scores[:, f.MMR], similarity[0, 1] = [0, 0, 0.2, 0], [0.9, 0.8, 0.1, 0.1], 1
    # First 0.9, 0.8, 0.2, 0.1; then the second falls to 0.4 - 0.5, under 0.15 and 0.05.
    assert picks(scores, similarity, [9] * 4, trade_off=0.5) == [0, 2, 3]


def test_a_tie_goes_to_the_longer_sentence():
    assert picks(np.zeros((4, 7)), np.eye(4), [10, 40, 20, 30], trade_off=0.5) == [1, 3, 2]


@pytest.mark.parametrize(("n", "slots"), [(1, [2]), (2, [0, 2]), (3, [0, 1, 2]), (5, [0, 1, 1, 2, 2])])
def test_slots_are_spread_over_other_lengths(n, slots):
    assert [slot_of(pick, n) for pick in range(n)] == slots


def test_the_explanation_has_every_candidate_of_every_slot():
    (summary,) = bottomline.summarise(QUESTION, [ABSTRACT], method="qspec", explain=True)
    assert [row.round for row in summary.explanation] == [1] * 7 + [2] * 6 + [3] * 5
    assert list(summary.explanation[0].shares) == list(f.FEATURES)
    for number in (1, 2, 3):
        assert max((row for row in summary.explanation if row.round == number), key=lambda row: row.score).chosen
