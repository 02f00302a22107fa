"""Measure the rules for design, sample size and effects against model labels."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bottomline.annotation.abstracts import Abstracts
from bottomline.appraisal import facts
from bottomline.evaluation.corpus import read_inquiries
from bottomline.results import Effect
from bottomline.training.datasets import LABELS, Split, json_lines


def labelled_studies(data: Path, split: Split) -> tuple[Abstracts, list[dict[str, Any]]]:
    records = {record.pmid: record for inquiry in read_inquiries(data / "ebmsum", split) for record in inquiry.records}
    labels = [row for row in json_lines(LABELS / "studies.jsonl") if row["split"] == split]
    return Abstracts([records[row["pmid"]] for row in labels]), labels


def is_labelled(effect: Effect, labelled: Sequence[Sequence[Any]]) -> bool:
    """The measure and value must match, and so must any interval that we give."""
    return any(
        [effect.measure, effect.value] == [measure, value]
        and (effect.low is None or {effect.low, effect.high} == {low, high})
        for measure, value, low, high in labelled
    )


def _rates(right: Sequence[bool], possible: int) -> dict[str, float]:
    return {
        "given": len(right),
        "precision": round(sum(right) / len(right), 4),
        "recall": round(sum(right) / possible, 4),
    }


def measure_facts(data: Path, split: Split) -> dict[str, dict[str, float]]:
    batch, labels = labelled_studies(data, split)
    bare = Abstracts(
        [dataclasses.replace(record, publication_types=(), mesh=(), journal=None) for record in batch.records]
    )
    designs, from_text = ([design for design, _ in facts.find_designs(each)] for each in (batch, bare))
    scores = {
        name: _rates([ours == row["design"] for ours, row in zip(found, labels, strict=True) if ours], len(labels))
        for name, found in (("design", designs), ("design, from the text alone", from_text))
    }
    sizes = zip(facts.find_sample_sizes(batch, designs), labels, strict=True)
    scores["sample size"] = _rates(
        [size in row["sample_size"] for (size, _), row in sizes if size],
        sum(bool(row["sample_size"]) for row in labels),
    )
    effects = zip(facts.find_effects(batch), labels, strict=True)
    scores["effects"] = _rates(
        [is_labelled(effect, row["effects"]) for own, row in effects for effect in own],
        sum(len(row["effects"]) for row in labels),
    )
    return scores
