"""Fit the models that match a question to an abstract: its topic, and the sentence with its result."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from bottomline.annotation.abstracts import Abstracts
from bottomline.annotation.asked import Asked
from bottomline.annotation.evidence import evidence_chances
from bottomline.annotation.questions import annotate_question
from bottomline.appraisal.topic import CLOSE, ON_TOPIC, VERY_CLOSE, closeness, topic_chances, topic_features
from bottomline.evaluation.corpus import read_inquiries
from bottomline.models.layers import mix, slots
from bottomline.models.store import Array, Model
from bottomline.records import Record
from bottomline.training.annotators import public_abstracts
from bottomline.training.datasets import LABELS, Split, table
from bottomline.training.fitting import SEED, fit_linear
from bottomline.training.trials import WORDINGS, Trials

_RARITY_SLOTS = 1 << 17
_STRANGERS = 2  # other questions that each abstract is also paired with
_COST_OF_A_STRANGER = 1.5


def pair(questions: Sequence[str], records: Sequence[Record]) -> Asked:
    return Asked(Abstracts(records), [annotate_question(question) for question in questions])


def fit_evidence(data: Path) -> Model:
    trials = Trials(data, "train", WORDINGS)
    model = Model(fit_linear("evidence", trials.asked.evidence_features, trials.marked * 1, 1))
    test = Trials(data, "test", WORDINGS[:1])
    best = test.batch.layout.best(evidence_chances(model, test.asked.evidence_features, test.asked))
    scores = {"the best sentence is the marked one": round(float(test.marked[best].mean()), 4)}
    return Model(model.arrays, {"data": "Evidence Inference 2.0 (DeYoung et al. 2020)", "scores": scores})


def _own_and_strange(data: Path, split: Split) -> tuple[Asked, Array]:
    inquiries = [inquiry for inquiry in read_inquiries(data / "ebmsum", split) if inquiry.records]
    order = np.random.default_rng(SEED).permutation(len(inquiries))
    pairs = [
        (inquiries[order[(place + shift) % len(order)]].question, record, shift == 0)
        for shift in range(_STRANGERS + 1)
        for place, own in enumerate(order)
        for record in inquiries[own].records
    ]
    questions, records, is_own = zip(*pairs, strict=True)
    return pair(questions, records), np.array(is_own)


def _labelled_hits(data: Path, split: Split) -> tuple[Asked, Array]:
    inquiries = {inquiry.id: inquiry for inquiry in read_inquiries(data / "ebmsum", split)}
    records = {record.id: record for inquiry in inquiries.values() for record in inquiry.records}
    hits = [
        (inquiries[row["question"]].question, records[pmid], label == "count")
        for row in table(LABELS / "search_hits.tsv")
        if row["question"] in inquiries
        for label in ("count", "do_not_count")
        for pmid in row[label].split()
    ]
    questions, found, counts = zip(*hits, strict=True)
    return pair(questions, found), np.array(counts)


def fit_topic(data: Path) -> Model:
    corpus = Abstracts(public_abstracts(data, "train"))
    frequency = np.bincount(slots(mix(corpus.stem_keys & 0xFFFFFFFF, 0), _RARITY_SLOTS), minlength=_RARITY_SLOTS)
    arrays = {"rarity": np.log(len(corpus) / (frequency + 5)).clip(0.1).round(1).astype(np.float32)}
    asked, is_own = _own_and_strange(data, "train")
    weights = np.where(is_own, 1, _COST_OF_A_STRANGER)
    arrays |= fit_linear("topic", topic_features(Model(arrays), asked), is_own * 1, 1, weights)
    asked, counts = _labelled_hits(data, "train")
    arrays |= fit_linear("closeness", topic_features(Model(arrays), asked), counts * 1, 1)

    asked, is_own = _own_and_strange(data, "test")
    kept = topic_chances(Model(arrays), asked) >= ON_TOPIC
    scores = {"cited abstracts kept": kept[is_own].mean(), "other questions' abstracts kept": kept[~is_own].mean()}
    asked, counts = _labelled_hits(data, "test")
    for cut in (CLOSE, VERY_CLOSE):
        kept = closeness(Model(arrays), asked) >= cut
        scores |= {
            f"hits that count, kept at {cut}": kept[counts].mean(),
            f"other hits kept at {cut}": kept[~counts].mean(),
        }
    data_used = (
        "EBMSummariser, with model-labelled search hits; word frequencies also from Evidence Inference and PubMedQA"
    )
    return Model(
        arrays, {"data": data_used, "scores": {name: round(float(value), 4) for name, value in scores.items()}}
    )
