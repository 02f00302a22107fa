import pytest
from support.made_up import ABSTRACT, QUESTION, quotes, summary

import bottomline
from bottomline.annotation.discourse import dependence
from bottomline.selection.methods import METHODS

FIXED_LENGTH = [name for name in METHODS if name != "all-outcomes"]
MANY_OUTCOMES = (
    "METHODS: In this made-up trial, 300 adults were randomised to melatonin or placebo.\n"
    "RESULTS: Sleep duration was longer with melatonin than with placebo (p = 0.01). "
    "Daytime alertness did not differ between the groups (p = 0.4). "
    "Headache was more frequent with melatonin (12% vs 5%, p = 0.03). "
    "Blood pressure was lower with melatonin than with placebo (p = 0.02). "
    "Body weight was similar in the two groups (p = 0.8).\n"
    "CONCLUSIONS: Melatonin is a reasonable option for insomnia."
)


@pytest.mark.parametrize("method", FIXED_LENGTH)
@pytest.mark.parametrize("n", [1, 2, 3, 5, 30])
def test_n_distinct_sentences_in_reading_order(method, n):
    starts = [sentence.start for sentence in summary(ABSTRACT, n=n, method=method).sentences]
    assert starts == sorted(set(starts))
    assert len(starts) == min(n, 7)


@pytest.mark.parametrize("method", METHODS)
def test_a_short_abstract_comes_back_whole(method):
    assert quotes(summary("Zinc was tried. Cough eased.", method=method)) == ["Zinc was tried.", "Cough eased."]


def test_baselines():
    everything = quotes(summary(ABSTRACT, n=99))
    assert quotes(summary(ABSTRACT, method="first-three")) == everything[:3]
    assert quotes(summary(ABSTRACT, method="last-three")) == everything[-3:]
    assert len(summary(MANY_OUTCOMES, method="all-outcomes").sentences) == 6


@pytest.mark.parametrize(
    "outcome", ["sleep duration", "daytime alertness", "headache", "blood pressure", "body weight"]
)
def test_the_default_follows_the_question_and_keeps_the_conclusion(outcome):
    chosen = quotes(summary(MANY_OUTCOMES, f"Does melatonin affect {outcome}?"))
    assert any(text.lower().startswith(outcome) for text in chosen)
    assert chosen[-1] == "Melatonin is a reasonable option for insomnia."


@pytest.mark.parametrize("n", [3, 40])
def test_five_hundred_sentences(n):
    filler = [f"Site {number} enrolled {number + 7} volunteers in a made-up study." for number in range(499)]
    finding = "Zinc reduced cough significantly compared with placebo (p = 0.01)."
    chosen = quotes(summary(" ".join([*filler[:300], finding, *filler[300:]]), n=n))
    assert len(chosen) == n
    assert finding in chosen


@pytest.mark.parametrize(
    ("sentence", "depends"),
    [
        ("This difference persisted at one year.", True),
        ("However, they were mild.", True),
        ("Of these, 12 died.", True),
        ("This randomised trial shows a benefit.", False),
        ("It is concluded that zinc works.", False),
        ("These findings support zinc.", False),
    ],
)
def test_sentences_that_need_the_one_before(sentence, depends):
    assert (dependence([sentence])[0] == 1) == depends


def test_the_default_explains_every_sentence():
    (found,) = bottomline.summarise(QUESTION, [ABSTRACT], explain=True)
    assert len(found.explanation) == 7
    assert [row.score for row in found.explanation if row.chosen] == pytest.approx(
        [s.score for s in found.sentences], abs=1e-4
    )
    assert all(row.score == pytest.approx(sum(row.shares.values()), abs=1e-4) for row in found.explanation)
