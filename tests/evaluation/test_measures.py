import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from bottomline.evaluation import percentiles
from bottomline.evaluation.bootstrap import Bootstrap
from bottomline.evaluation.rouge import Alignment, rouge_l, rouge_n

LINES = st.lists(st.sampled_from(["a", "b", "The", "the,", "0.5", "é", "d-e"]), min_size=1, max_size=90).map(" ".join)


@given(LINES, st.lists(LINES, min_size=1, max_size=4))
def test_rouge_equals_rouge_score(reference, sentences):
    theirs = RougeScorer(["rougeLsum", "rouge1", "rouge2"]).score(reference, "\n".join(sentences))
    ours = [rouge_l(reference, sentences), rouge_n(reference, sentences, 1), rouge_n(reference, sentences, 2)]
    assert ours == pytest.approx([score.fmeasure for score in theirs.values()])


@given(LINES, st.lists(LINES, min_size=3, max_size=5))
def test_the_ideal_triple_is_the_best_of_all(reference, sentences):
    ideal = [sentences[at] for at in Alignment(reference, sentences).ideal()]
    assert rouge_l(reference, ideal) == max(
        rouge_l(reference, triple) for triple in itertools.combinations(sentences, 3)
    )


@pytest.mark.parametrize("method", [percentiles.exact, percentiles.rebinned])
def test_percentiles_of_two_coins(method):
    coin = percentiles.histogram(np.array([0.1, 0.3]))
    assert [method([coin, coin]).percentile(score) for score in (0.05, 0.15, 0.25, 0.35)] == pytest.approx(
        [0, 25, 75, 100], abs=1e-6
    )


def test_the_bootstrap_resamples_questions():
    values = np.repeat([0.0, 1.0], 50)
    assert Bootstrap(["a"] * 50 + ["b"] * 50, 0).interval(values) == (0.5, 0, 1)
    apart = Bootstrap(list(map(str, range(100))), 0)
    assert apart.interval(values) == pytest.approx((0.5, 0.4, 0.6), abs=0.011)
    assert apart.p_value(values) < 0.01 < 0.5 < apart.p_value(values - 0.5)


def test_rebinning_keeps_the_mean_of_skewed_scores():
    scores, chances = percentiles.rebinned([percentiles.histogram(np.array([0.1] * 9 + [0.6]))] * 500)
    assert scores @ chances == pytest.approx(0.1505, abs=1e-4)
