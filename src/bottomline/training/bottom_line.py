"""Fit the model of which words an expert's bottom line uses."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bottomline.annotation import lexicon
from bottomline.annotation.tokens import Tokens
from bottomline.evaluation.corpus import Inquiry, read_inquiries
from bottomline.evaluation.rouge import align, rouge_l
from bottomline.models.store import Array, Arrays, Model
from bottomline.synthesis.bottom_line import Preferences, choose_bottom_line
from bottomline.synthesis.candidates import Candidates, gather, word_chances
from bottomline.synthesis.grade import Evidence
from bottomline.synthesis.sifting import appraise_records, sift
from bottomline.synthesis.verdict import find_verdict
from bottomline.training.fitting import fit_network, out_of_fold
from bottomline.training.rates import once_each, rate_table


class Case(NamedTuple):
    evidence: Evidence
    candidates: Candidates
    reference: str

    def matched(self) -> Array:
        tokens = Tokens([self.reference])
        reference = tokens.word[tokens.has(lexicon.WORD)].tolist()
        return np.concatenate(
            [
                np.isin(range(len(q.words)), [at for _, at in align(reference, q.words.tolist())])
                for q in self.candidates.quotes
            ]
        )

    def score(self, model: Model, preferences: Preferences) -> float:
        verdict = find_verdict(self.evidence.studies, self.evidence.about_treatment)
        chosen = choose_bottom_line(
            self.evidence, self.candidates, word_chances(model, self.candidates), verdict, preferences
        )
        return rouge_l(self.reference, [sentence.text for sentence in chosen])


def cases_of(inquiries: Sequence[Inquiry]) -> Iterator[Case]:
    for inquiry in inquiries:
        evidence, quotes, _ = sift(inquiry.question, list(appraise_records(inquiry.question, inquiry.records)))
        if quotes:
            yield Case(evidence, gather(evidence, quotes), " ".join(answer.text for answer in inquiry.answers))


def fit_arrays(cases: Sequence[Case]) -> Arrays:
    matched, slots = (
        np.concatenate([case.matched() for case in cases]),
        np.concatenate([case.candidates.slots for case in cases]),
    )
    question = np.repeat(np.arange(len(cases)), [len(case.candidates.slots) for case in cases])
    shares = once_each(question, slots)
    rates = out_of_fold(question, lambda fit, held: rate_table(slots[fit], matched[fit], shares[fit])[slots[held]])
    features = np.hstack((rates, np.vstack([case.candidates.context for case in cases])), dtype=np.float32)
    network = fit_network("words", features, matched * 1, "classes", width=16, epochs=8, decay=0.3, members=4)
    return network | {"rates": rate_table(slots, matched, shares)}


def fit_bottom_line(data: Path) -> Model:
    arrays = fit_arrays(list(cases_of(read_inquiries(data / "ebmsum", "train"))))
    return Model(arrays, {"data": "EBMSummariser (Mollá et al. 2016)"})
