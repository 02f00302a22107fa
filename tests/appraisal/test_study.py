import pytest
from support.made_up import ABSTRACT, summary, trial


def result(sentence, question="Does zinc affect cough compared with placebo?"):
    return summary(f"METHODS: Children were randomised to zinc or placebo.\nRESULTS: {sentence}", question).study


@pytest.mark.parametrize(
    ("methods", "fields", "design"),
    [
        ("Children were randomly assigned to zinc or placebo.", {}, "randomised trial"),
        ("This was not a randomised trial.", {}, "non-randomised trial"),
        ("We did a non-randomised controlled trial.", {}, "non-randomised trial"),
        ("We searched MEDLINE and Embase for randomised trials.", {}, "systematic review"),
        ("This was a nested case-control study.", {}, "case-control"),
        ("We followed a prospective cohort.", {}, "cohort"),
        ("Children will be randomised to zinc.", {}, "protocol"),
        ("Mice were randomised to zinc or water.", {}, "animal or laboratory"),
        ("We gave zinc.", {"publication_types": ["Practice Guideline"]}, "guideline"),
        ("We gave zinc.", {"publication_types": ["Review"]}, "narrative review"),
        (
            "We gave zinc.",
            {"title": "Zinc: study protocol for a trial", "publication_types": ["Randomized Controlled Trial"]},
            "protocol",
        ),
        ("We gave zinc.", {}, None),
    ],
)
def test_design(methods, fields, design):
    abstract = f"BACKGROUND: One randomised trial exists.\nMETHODS: {methods}\nCONCLUSIONS: A cohort study would help."
    assert summary(abstract, **fields).study.design == design


@pytest.mark.parametrize(
    ("methods", "size"),
    [
        ("We enrolled 1,204 adult patients.", 1204),
        ("One hundred and sixty-eight women were randomised.", 168),
        ("Thirty patients (19 men, 11 women) took part.", 30),
        ("We screened 900 children. A total of 120 children were randomised.", 120),
        ("We searched MEDLINE and Embase. Nine trials involving 3,412 participants were included.", 3412),
        ("We studied 40 patients and 35 healthy controls.", None),
        ("We enrolled 72 men and 26 women.", None),
        ("We studied 357 patients with rash. The comparison had 305 healthy men.", None),
        ("We searched MEDLINE and Embase, and included 14 trials.", None),
        ("In 2004 patients were enrolled at three sites.", None),
        ("There were 20 patients in each group.", None),
    ],
)
def test_sample_size(methods, size):
    assert summary(f"METHODS: {methods}").study.sample_size == size


@pytest.mark.parametrize(
    ("sentence", "effects"),
    [
        ("Cough fell (RR 0.71, 95% CI 0.55-0.92; p<0.01).", [("RR", 0.71, 0.55, 0.92, "<0.01")]),
        (
            "Risk rose (hazard ratio [HR], 1·30; 95% confidence interval [CI], 1·10 to 1·54).",
            [("HR", 1.3, 1.1, 1.54, None)],
        ),
        ("The odds ratio for cough was 3.24 (2.26 to 4.64).", [("OR", 3.24, 2.26, 4.64, None)]),
        ("Scores fell (WMD -5.37, CI -8.11 to -2.63).", [("MD", -5.37, -8.11, -2.63, None)]),
        ("It fell (mean difference -7 mm Hg, 95% CI -12 to -1).", [("MD", -7, -12, -1, None)]),
        ("The number needed to treat was 12.", [("NNT", 12, None, None, None)]),
        (
            "Sensitivity and specificity were 91% and 80%.",
            [("sensitivity", 91, None, None, None), ("specificity", 80, None, None, None)],
        ),
        ("Heart rate was steady (HR 72.5).", []),
        ("Zinc or 2.5 mg of copper was given.", []),
        ("The relative risk reduction was 25%.", []),
        ("Sensitivity was 60% to 90%.", []),
        ("A misprint gave RR 0.71 (95% CI 0.85 to 0.92).", []),
    ],
)
def test_effects(sentence, effects):
    assert [(e.measure, e.value, e.low, e.high, e.p) for e in result(sentence).effects] == effects


def test_each_effect_quotes_its_own_outcome():
    found = result("Zinc reduced cough (RR 0.7, 95% CI 0.5 to 0.9) but increased nausea (RR 2.0, 95% CI 1.1 to 3.6).")
    assert [effect.outcome.text for effect in found.effects] == ["Zinc reduced cough", "increased nausea"]


@pytest.mark.parametrize(
    ("sentence", "direction"),
    [
        ("Cough was significantly lower with zinc than with placebo (p = 0.01).", "decreased"),
        ("Cough was significantly higher with zinc than with placebo (30% vs 10%, p = 0.01).", "increased"),
        ("Compared with placebo, zinc gave a greater reduction in cough (p = 0.01).", "decreased"),
        ("Cough was lower with zinc than with placebo, but not significantly (p = 0.3).", "no difference"),
        ("Fever was lower with zinc (p = 0.01), but cough did not differ between groups (p = 0.6).", "no difference"),
        ("Fever was significantly lower with zinc than with placebo (p = 0.01).", None),
    ],
)
def test_direction(sentence, direction):
    assert result(sentence).direction == direction


@pytest.mark.parametrize(
    ("question", "conclusion", "side"),
    [
        ("Does zinc reduce cough?", "Zinc significantly reduced cough.", "yes"),
        ("Does zinc increase cough?", "Zinc significantly reduced cough.", "no"),
        ("Does zinc reduce cough?", "Zinc significantly increased cough.", "no"),
        ("Does zinc reduce cough?", "Zinc did not significantly reduce cough.", "no difference shown"),
        (
            "Is zinc better than placebo for cough?",
            "Zinc and placebo were equally effective for cough.",
            "no difference shown",
        ),
        ("Does zinc reduce cough?", "There is insufficient evidence on whether zinc reduces cough.", None),
        ("Does honey reduce cough in children?", "Zinc significantly reduced cough.", None),
        ("Does zinc prevent cough?", "Placebo was superior to zinc in preventing cough.", "no"),
        ("Is zinc better than honey for cough?", "Honey is more effective than zinc for cough.", "no"),
        ("Does zinc reduce cough?", "Zinc reduced the risk of cough without increasing nausea.", "yes"),
        ("Does zinc reduce cough?", "Zinc was not associated with significant changes in bone density.", None),
        ("What reduces cough?", "Zinc significantly reduced cough.", None),
    ],
)
def test_side(question, conclusion, side):
    assert summary(question=question, **trial(conclusion)).study.side == side


def test_a_result_told_from_the_comparators_side_is_not_reversed():
    assert result("Cough was significantly lower with placebo than with zinc (p = 0.01).").direction != "decreased"


def test_population_interventions_and_outcomes(records):
    study = summary(records[2].abstract).study
    assert study.population.text == "96 adults aged over 65 with migraine"
    assert "placebo" in [span.text.lower() for span in study.interventions]
    assert any("migraine attacks" in span.text.lower() for span in study.outcomes)


@pytest.mark.parametrize(
    ("question", "on_topic"),
    [("Does zinc reduce cough?", True), ("Is surgery best for a torn meniscus?", False), ("Does it help?", None)],
)
def test_on_topic(question, on_topic):
    assert summary(ABSTRACT, question).on_topic is on_topic


def test_a_drug_is_on_topic_for_its_class():
    assert summary(
        ABSTRACT.replace("inc", "").replace("z ", "atorvastatin ").replace("Z ", "Atorvastatin "), "Are statins useful?"
    ).on_topic
