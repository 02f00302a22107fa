import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.made_up import ABSTRACT, SECTIONS, summary

from bottomline import Record
from bottomline.annotation import zones
from bottomline.annotation.abstracts import Abstracts
from bottomline.annotation.questions import Question
from bottomline.annotation.tokens import Tokens


def concepts(text):
    batch = Abstracts([Record(abstract=text)])
    found = batch.mentions
    return {batch.tokens.text(a, b): {kind, second} - {0} for a, b, kind, second in zip(*found[:4], strict=True)}


@given(st.lists(st.text("ab 1.(é²_-", max_size=20), max_size=4))
def test_tokens_cover_their_text(texts):
    tokens = Tokens(texts)
    for index, text in enumerate(texts):
        own = range(tokens.bounds[index], tokens.bounds[index + 1])
        assert "".join(tokens.text(at, at) for at in own) == text.replace(" ", "")


@pytest.mark.parametrize(
    ("term", "semantic_type"),
    [
        ("urinary tract infections", 47),
        ("semaglutide", 121),
        ("circumcision", 61),
        ("Coumadin", 121),
        ("anaemia", 47),
        ("Crohn's disease", 47),
    ],
)
def test_concepts(term, semantic_type):
    assert semantic_type in concepts(f"We studied {term} here.")[term]


def test_an_abbreviation_takes_the_type_of_its_long_form():
    assert concepts("Plantar fasciitis (PLF) is common. PLF hurts.")["PLF"] == {47}
    assert "PLF" not in concepts("PLF hurts.")


def test_roles():
    roles = [sentence.roles for sentence in summary(ABSTRACT, n=20).sentences]
    assert "background" in roles[1]
    assert {"population", "intervention"} <= set(roles[2])
    assert roles[4] == ("outcome",)


def test_zones_without_headings():
    found = Abstracts([Record(abstract=" ".join(body for _, body in SECTIONS))]).zones.argmax(axis=1)
    assert found[[2, 4, 6]].tolist() == [zones.METHODS, zones.RESULTS, zones.CONCLUSIONS]


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("What is the best treatment for gout?", "Treatment and Prevention"),
        ("what dose of amoxicillin for a 4 yr old", "Pharmacological"),
        ("Man of 60, swollen ankle for a week. What is the differential diagnosis?", "Diagnosis"),
        ("WHAT IS THE PROGNOSIS OF BELL'S PALSY?", "Prognosis"),
    ],
)
def test_question_types(question, kind):
    assert kind in Question(question).types


@pytest.mark.parametrize(
    ("question", "is_yes_no", "change", "comparator"),
    [
        ("Does zinc reduce cough?", True, -1, ""),
        ("In adults who smoke, do statins cause diabetes?", True, 1, ""),
        ("Is honey more effective than codeine for cough?", True, 0, "codeine"),
        ("Compared with placebo, does zinc raise ferritin?", True, 1, "placebo"),
        ("Zinc for colds: a myth?", True, 0, ""),
        ("Is honey or codeine better for cough?", False, 0, "codeine"),
        ("Which drugs reduce cough?", False, -1, ""),
        ("Does switching from warfarin to apixaban alter bleeding?", True, 0, "warfarin"),
        ("Is there a difference in pain between ice and heat?", True, 0, "heat"),
        ("zinc cough", False, 0, ""),
    ],
)
def test_frames(question, is_yes_no, change, comparator):
    asked = Question(question)
    against = " ".join(asked.tokens.text(at, at) for at in (asked.frame.comparator & asked.is_topic).nonzero()[0])
    assert (asked.frame.is_yes_no, asked.frame.change, against) == (is_yes_no, change, comparator)


@pytest.mark.parametrize(
    "abstract",
    [
        "Die Studie ist erfunden. Der Husten wurde mit Zink nicht besser.",
        "Este estudio es inventado. La tos de los niños no mejoró con el zinc.",
        "本研究为虚构。锌不能减轻儿童咳嗽。",
    ],
)
def test_other_languages_are_marked(abstract):
    found = summary(abstract)
    assert (found.status, found.sentences) == ("not_english", ())
