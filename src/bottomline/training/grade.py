"""Fit the model that picks among the grades that SORT leaves open."""

import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from bottomline.evaluation.corpus import Inquiry, read_inquiries
from bottomline.models.store import Arrays, Model
from bottomline.synthesis.grade import LETTERS, Evidence, estimate_grade, grade_features
from bottomline.synthesis.sifting import appraise_records, sift
from bottomline.training.fitting import fit_linear

_DATA = "EBMSummariser (Mollá et al. 2016)"


def graded_evidence(inquiries: Sequence[Inquiry]) -> Iterator[tuple[Evidence, str]]:
    for inquiry in inquiries:
        appraised = {each.record.id: each for each in appraise_records(inquiry.question, inquiry.records)}
        for answer in inquiry.answers:
            if answer.records and answer.grade in LETTERS:
                yield sift(inquiry.question, [appraised[record.id] for record in answer.records])[0], answer.grade


def fit_grade_arrays(cases: Sequence[tuple[Evidence, str]]) -> Arrays:
    usable = [(grade_features(evidence), "ABC".index(grade)) for evidence, grade in cases if evidence.studies]
    features, grades = map(np.array, zip(*usable, strict=True))
    return fit_linear("grade", features, grades, 0.15)


def fit_grade(data: Path) -> Model:
    model = Model(fit_grade_arrays(list(graded_evidence(read_inquiries(data / "ebmsum", "train")))))
    inquiries = [inquiry for inquiry in read_inquiries(data / "ebmsum", "test") if inquiry.records]
    pairs = [(estimate_grade(model, evidence).letter, grade) for evidence, grade in graded_evidence(inquiries)]
    strangers = [
        bool(sift(asking.question, list(appraise_records(asking.question, citing.records)))[0].studies)
        for shift in (1, 2, 3)
        for asking, citing in zip(inquiries, inquiries[shift * 17 :] + inquiries[: shift * 17], strict=True)
    ]
    scores = {
        "experts' grade, then ours": {
            f"{truth} as {ours}": pairs.count((ours, truth))
            for truth, ours in itertools.product(LETTERS, (*LETTERS, None))
        },
        "graded on another question's abstracts": round(float(np.mean(strangers)), 4),
    }
    return Model(model.arrays, {"data": _DATA, "scores": scores})
