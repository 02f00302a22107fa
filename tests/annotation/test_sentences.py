import pytest

from bottomline.annotation.sentences import split_sentences


def split(text):
    return [text[span.start : span.end] for span in split_sentences(text)]


@pytest.mark.parametrize(
    "marked",
    [
        "Cure was 61% vs. 48% with i.v. drug A (Fig. 2; p = .05).|Nobody died.",
        "Carriage of S. aureus and of S. Typhi fell.|E. coli did not.",
        "All took vitamin D.|Levels rose.",
        "It was milder in group B.|Relapse was rare.",
        "The dose was given b.i.d.|Patients kept diaries.",
        "The U.S. Preventive Services Task Force agrees.|So do we.",
        "Smith et al. (2001) found none.|We found 3.5 per 100.",
        "Levels fell.|mRNA did not.|p53 rose.|β-blockers were stopped.",
        "It was rare (see the note. Only two cases).|12 patients left.",
        "Does it work?|It does.",
        "1. Zinc was given.|2. Cough eased.",
        "Drugs (e.g. Aspirin) and approx. 40 diets were tried.",
    ],
)
def test_medical_text(marked):
    assert split(marked.replace("|", " ")) == marked.split("|")


def test_headings_and_registration_lines_are_no_sentences():
    text = (
        "RESULTS: Pain fell. (Funded by nobody; ClinicalTrials.gov number, NCT00000000.)\n"
        "CONCLUSIONS: It works. This trial is registered with ISRCTN, number 1.\nTRIAL REGISTRATION: NCT00000000."
    )
    assert split(text) == ["Pain fell.", "It works."]
    assert [span.section for span in split_sentences(text)] == ["RESULTS", "CONCLUSIONS"]
