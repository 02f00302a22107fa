"""Whether a study reports only surrogate outcomes, which SORT never grades above C."""

import re

from bottomline.results import Summary

_SURROGATE = re.compile(
    r"\b(?:serum|plasma|concentrations?|hb ?a1c|glycated|glycosylated|cholesterol|[lh]dl|triglycerides?|lipids?|"
    r"bone (?:mineral )?density|bmd|blood pressure|glucose|biomarkers?|c-reactive|viral load|antibody|titers?|titres?|"
    r"intima|ejection fraction|fev1?|proteinuria|albuminuria|homocysteine|intraocular pressure)\b"
)
_MATTERS = re.compile(
    r"\b(?:deaths?|died|mortality|surviv|morbid|symptom|pain|quality of life|fractur|stroke|infarct|hospitali[sz]|"
    r"admission|"
    r"events?\b|complicat|cure|recover|relaps|recurr|remission|disabil|function|infection|inciden|risk of|falls?\b|"
    r"depress|anxi|pregnan|birth|bleed|heal|sleep|fatigue|satisf|cessation|quit|abstinen|illness|colds?\b|cough|"
    r"fever|exacerbat|headache|cancer|sensitiv|specificity|diagnos|clinical(?:ly)? (?:outcome|improve|response|"
    r"benefit))"
)


def has_only_surrogates(summary: Summary) -> bool:
    """Judged on the title and the latter half of the abstract, where the results are."""
    abstract = summary.abstract or ""
    text = f"{summary.title or ''} {abstract[len(abstract) // 2 :]}".lower()
    return len(_SURROGATE.findall(text)) >= 2 and not _MATTERS.search(text)
