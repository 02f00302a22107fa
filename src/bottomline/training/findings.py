"""Fit the models that read a finding: its direction, and its side of a yes/no question."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bottomline.annotation.asked import Asked
from bottomline.appraisal import direction, side
from bottomline.appraisal.conclusions import Conclusions
from bottomline.appraisal.stance_words import stance_words
from bottomline.evaluation.corpus import read_inquiries
from bottomline.models import store
from bottomline.models.store import Array, Arrays, Model
from bottomline.records import Record
from bottomline.training.datasets import LABELS, Split, json_lines, table
from bottomline.training.fitting import bag_matrix, fit_beside, fit_linear
from bottomline.training.relevance import pair
from bottomline.training.trials import WORDINGS, Trials

_NAMING_BOTH_ARMS = WORDINGS[:4]
_WORD_SCALE = 3
YES, NO, UNCLEAR = range(3)
_ANSWERS = {"yes": YES, "no": NO, "no difference shown": NO, "maybe": UNCLEAR, "unclear": UNCLEAR}
PUBMEDQA, CLINICIANS, WRITTEN = "PubMedQA", "clinicians' questions, against model labels", "written"


def rates(ours: Array, truth: Array, stated: Array) -> dict[str, float]:
    """In both tasks, classes 0 and 1 are opposites."""
    found = {
        "stated": stated.mean(),
        "right, of those": (ours == truth)[stated].mean(),
        "reversed": (stated & (ours + truth == 1)).mean(),
    }
    return {name: round(float(value), 4) for name, value in found.items()}


def _directions(trials: Trials) -> Array:
    return np.array([direction.DIRECTIONS.index(prompt["direction"]) for prompt in trials.prompts])


def fit_direction(data: Path) -> Model:
    trials = Trials(data, "train", _NAMING_BOTH_ARMS)
    reader = direction.Reader(trials.asked)
    rows = np.flatnonzero(trials.marked & reader.names_outcome)
    differences, ways = (np.array(part, np.float32) for part in zip(*map(reader.read, rows.tolist()), strict=True))
    truth = _directions(trials)[trials.batch.layout.abstract[rows]]
    differs = truth < 2
    # Each finding is also given mirrored, so that no habit of the data set favours a rise or a fall.
    rises = truth[differs] == 0
    arrays = fit_linear("difference", differences, differs * 1, 0.3)
    arrays |= fit_linear("way", np.vstack((ways[differs], -ways[differs])), np.concatenate((rises, ~rises)) * 1, 0.3)
    test = Trials(data, "test", WORDINGS[:1])
    chances, _ = direction.direction_chances(Model(arrays), test.asked, np.ones(len(test.batch), bool))
    ours = direction.decide_directions(chances)
    scores = rates(ours, _directions(test), ours >= 0)
    return Model(arrays, {"data": "Evidence Inference 2.0 (DeYoung et al. 2020)", "scores": scores})


class Answered(NamedTuple):
    asked: Asked
    truth: Array
    sources: Array
    groups: Array


def answered_questions(data: Path, split: Split) -> Answered:
    cases = [
        (row["question"], Record(abstract=row["abstract"]), row["answer"], PUBMEDQA)
        for row in json_lines(data / "pubmedqa" / f"{split}.jsonl")
    ]
    inquiries = read_inquiries(data / "ebmsum", split)
    labels = {(row["question"], row["pmid"]): row["side"] for row in table(LABELS / "sides.tsv")}
    cases += [
        (inquiry.question, record, labels[inquiry.id, record.id], CLINICIANS)
        for inquiry in inquiries
        for record in inquiry.records
        if (inquiry.id, record.id) in labels
    ]
    if split == "train":
        by_key = {record.id: record for inquiry in inquiries for record in inquiry.records}
        for row in json_lines(data / "evidence_inference" / "train.jsonl"):
            by_key[row["id"]] = Record(title=row["title"], abstract=row["abstract"])
        cases += [
            (row["question"], by_key[row["key"]], row["side"], WRITTEN)
            for row in table(LABELS / "written_questions.tsv")
        ]
    questions, records, answers, sources = zip(*cases, strict=True)
    truth = np.array([_ANSWERS[answer] for answer in answers])
    return Answered(pair(questions, records), truth, np.array(sources), np.array([record.id for record in records]))


def fit_side_arrays(cases: Answered, sides: Conclusions, readings: Sequence[side.Reading], rows: Array) -> Arrays:
    clear = rows[cases.truth[rows] != UNCLEAR]
    says_yes, is_written = (cases.truth[clear] == YES) * 1, cases.sources[clear] == WRITTEN
    words = bag_matrix(stance_words(cases.asked, sides.is_conclusion, sides.rows), 17)[clear]
    leaning = np.array([readings[row].leaning for row in clear], float)
    # The written questions were balanced on purpose; real ones are more often answered yes.
    arrays = fit_beside(
        "words", words, "leaning", leaning, says_yes, _WORD_SCALE, np.where(is_written, 0.75 + 0.5 * says_yes, 1)
    )
    # PubMedQA's "maybe" studies do address their question; the clinicians' "unclear" ones mostly do not.
    real = rows[cases.sources[rows] != WRITTEN]
    of_clinicians = cases.sources[real] == CLINICIANS
    addresses = ~of_clinicians | (cases.truth[real] != UNCLEAR)
    bearing = np.array([readings[row].bearing for row in real])
    return arrays | fit_linear(
        "bearing", bearing, addresses * 1, 1, np.where(addresses, np.where(of_clinicians, 1, 0.5), 2)
    )


def fit_side(data: Path) -> Model:
    cases = answered_questions(data, "train")
    sides, rows = Conclusions(store.bundled("topic"), cases.asked), np.arange(len(cases.truth))
    model = Model(fit_side_arrays(cases, sides, [side.read_side(sides, row) for row in rows.tolist()], rows))
    test = answered_questions(data, "test")
    found = side.find_sides(model, store.bundled("topic"), test.asked, np.ones(len(test.truth), bool))
    ours = np.array([_ANSWERS[answer or "unclear"] for answer, _ in found])
    scores = {
        name: rates(ours[kept], test.truth[kept], ours[kept] != UNCLEAR)
        for name, kept in ((source, test.sources == source) for source in (PUBMEDQA, CLINICIANS))
    }
    return Model(
        model.arrays,
        {"data": "PubMedQA (Jin et al. 2019); model-labelled and model-written questions", "scores": scores},
    )
