"""Fit the models that work across studies: the grade and the bottom line."""

import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import Ridge

from bottomline.evaluation.corpus import Inquiry, read_inquiries
from bottomline.evaluation.rouge import Alignment, rouge_l
from bottomline.models.store import Arrays, Model
from bottomline.synthesis.bottom_line import Candidates, Preferences, choose_bottom_line, gather
from bottomline.synthesis.brief import appraise_records, sift
from bottomline.synthesis.grade import LETTERS, Evidence, estimate_grade, grade_features
from bottomline.synthesis.quotes import word_bags
from bottomline.synthesis.verdict import find_verdict
from bottomline.training.fitting import bag_matrix, fit_linear
from bottomline.training.triples import average_gain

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


class Case(NamedTuple):
    evidence: Evidence
    candidates: Candidates
    reference: str

    def score(self, model: Model, preferences: Preferences) -> float:
        verdict = find_verdict(self.evidence.studies, self.evidence.about_treatment)
        chosen = choose_bottom_line(model, self.evidence, self.candidates, verdict, preferences)
        return rouge_l(self.reference, [sentence.text for sentence in chosen])


def bottom_line_cases(inquiries: Sequence[Inquiry]) -> Iterator[Case]:
    for inquiry in inquiries:
        evidence, quotes, _ = sift(inquiry.question, list(appraise_records(inquiry.question, inquiry.records)))
        if quotes:
            yield Case(evidence, gather(evidence, quotes), " ".join(answer.text for answer in inquiry.answers))


def fit_bottom_line_arrays(cases: Sequence[Case]) -> Arrays:
    """Ridge on features, then on words for what the features leave unexplained."""
    gains = np.concatenate(
        [average_gain(Alignment(c.reference, [q.sentence.text for q in c.candidates.quotes])) for c in cases]
    )
    features = np.vstack([case.candidates.features - case.candidates.features.mean(axis=0) for case in cases])
    fitted = Ridge(3).fit(features, gains)
    matrix = bag_matrix(word_bags([quote for case in cases for quote in case.candidates.quotes]), 15)
    words = Ridge(10).fit(matrix, gains - fitted.predict(features)).coef_
    return {
        "quotes.weights": fitted.coef_.astype(np.float32),
        "words.table": (words[:, None] * 1000).round(1).astype(np.float16),
        "words.bias": np.zeros(1, np.float32),
    }


def fit_bottom_line(data: Path) -> Model:
    model = Model(fit_bottom_line_arrays(list(bottom_line_cases(read_inquiries(data / "ebmsum", "train")))))
    scores = [case.score(model, Preferences()) for case in bottom_line_cases(read_inquiries(data / "ebmsum", "test"))]
    return Model(
        model.arrays,
        {"data": _DATA, "scores": {"ROUGE-L, where there is a bottom line": round(float(np.mean(scores)), 4)}},
    )
