import pytest
from hypothesis import given
from hypothesis import strategies as st

from bottomline.text.cleaning import clean_abstract

TWO_SECTIONS = "METHODS: We gave zinc.\nRESULTS: Cough eased."


@pytest.mark.parametrize(
    "raw",
    [
        TWO_SECTIONS,
        "METHODS: We gave zinc. RESULTS: Cough eased.",
        "Methods: We gave zinc.Results: Cough eased.",
        "Methods\nWe gave zinc.\n\nResults\nCough eased.",
        "Methods. We gave zinc. Results. Cough eased.",
        "METHODS We gave zinc. RESULTS Cough eased.",
        "Abstract\nMethods: We gave\r\nzinc.\r\nResults:\r\nCough   eased.",
        "<h4>Methods</h4>We gave <i>zinc</i>.<h4>Results</h4>Cough eased.",
        "<jats:sec><jats:title>Methods</jats:title><jats:p>We gave zinc.</jats:p></jats:sec><b>Results: "
        "</b>Cough&nbsp;eased.",
        "© 2019 Made-Up B.V. All rights reserved. Methods: We gave zinc. Results: Cough eased.",
        f"{TWO_SECTIONS} Copyright © 2019 Made-Up Press. Published by Made-Up Press.",
        f"{TWO_SECTIONS} (PsycInfo Database Record (c) 2020 APA, all rights reserved)",
        f"{TWO_SECTIONS}(ABSTRACT TRUNCATED AT 250 WORDS)",
    ],
)
def test_one_abstract_however_it_was_typed(raw):
    assert clean_abstract(raw) == TWO_SECTIONS


@pytest.mark.parametrize(
    "text",
    [
        "Stroke fell (P<0.01) but bleeding rose (p >.05).",
        "Risk was a<b and c>d in R&D; see &notes.",
        "Ratios were as follows. HR: 0.8; CI: 0.6 to 0.9.",
        "We used the SF-36© score. Copyright law was not studied.",
        "We asked about (a) pain, (b) sleep and (c) 2000 other things.",
        "Results were good. Conclusions are hard to draw.",
        "Try <script>alert(1)</script> here.",
    ],
)
def test_ordinary_text_is_untouched(text):
    assert clean_abstract(text) == text


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        ("10<sup>3</sup> cells per m<sup>-2</sup> of CO<sub>2</sub>.", "10³ cells per m⁻² of CO2."),
        ("Counts were 10<sup>2.5</sup>.", "Counts were 10^2.5."),
        ("p &amp;lt; 0.05 &#x3b1;.", "p < 0.05 α."),
        ("An anti-\ninflammatory, pre-\nand postoperative.", "An anti-inflammatory, pre- and postoperative."),
        ("SETTING: A clinic PATIENTS: Ten adults.", "SETTING: A clinic\nPATIENTS: Ten adults."),
        ("It helped. MAIN OUTCOME\nMEASURES: Pain.", "It helped.\nMAIN OUTCOME MEASURES: Pain."),
        ("Red\x1b[31m alert.", "Red alert."),
        ("[No abstract available]", ""),
    ],
)
def test_markup_wraps_and_placeholders(raw, clean):
    assert clean_abstract(raw) == clean


@given(
    st.lists(
        st.sampled_from(
            ["RESULTS: ", "Methods: ", "Pain fell. ", "It was\n", "mild. ", "<i>", "\n", "p<.05. ", "&lt; "]
        ),
        max_size=12,
    )
)
def test_cleaning_twice_changes_nothing(parts):
    once = clean_abstract("".join(parts))
    assert clean_abstract(once) == once
