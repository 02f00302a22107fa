"""Evidence Inference's prompts, as annotated abstracts with the sentences that doctors marked."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from bottomline.annotation.abstracts import Abstracts
from bottomline.annotation.asked import Asked
from bottomline.annotation.questions import Question
from bottomline.models.store import Array
from bottomline.records import Record
from bottomline.text.cleaning import clean_line
from bottomline.training.datasets import Split, json_lines

# The set's questions come from a few templates and users' do not, so training sees more wordings.
WORDINGS = (
    "{question}",
    "Compared with {comparator}, does {intervention} affect {outcome}?",
    "{intervention} vs {comparator}: {outcome}",
    "Is there a difference in {outcome} between {intervention} and {comparator}?",
    "How does {intervention} change {outcome}?",
)


class Trials:
    def __init__(self, data: Path, split: Split, wordings: Sequence[str]) -> None:
        prompts = json_lines(data / "evidence_inference" / f"{split}.jsonl")
        self.prompts = prompts * len(wordings)
        records = [Record(title=prompt["title"], abstract=prompt["abstract"]) for prompt in prompts] * len(wordings)
        questions = [Question(clean_line(wording.format(**prompt))) for wording in wordings for prompt in prompts]
        self.asked = Asked(Abstracts(records), questions)
        self.batch = self.asked.abstracts
        self.groups = np.unique([record.id for record in records], return_inverse=True)[1]
        self.marked = np.concatenate(
            [
                _marked(prompt, self.batch.texts[self.batch.layout.rows(index)])
                for index, prompt in enumerate(self.prompts)
            ]
        )

    def hit_rate(self, chosen: Sequence[Sequence[int]]) -> float:
        hits = [self.marked[self.batch.layout.rows(index)][list(own)].any() for index, own in enumerate(chosen)]
        return round(float(np.mean(hits)), 4)


def _marked(prompt: dict[str, Any], sentences: list[str]) -> Array:
    """The sentences that hold at least half of a passage that a doctor marked."""
    bare, passages = (
        [re.sub(r"[^a-z0-9]", "", text.lower()) for text in texts] for texts in (sentences, prompt["evidence"])
    )
    ends = np.cumsum([len(sentence) for sentence in bare])
    starts, whole, marked = np.append(0, ends[:-1]), "".join(bare), np.zeros(len(bare), bool)
    for passage in passages:
        if (at := whole.find(passage)) >= 0:
            marked |= np.minimum(ends, at + len(passage)) - np.maximum(starts, at) >= len(passage) / 2
    return marked
