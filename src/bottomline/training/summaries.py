"""The examples that the selection methods learn from, annotated and aligned once."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from bottomline.annotation.tokens import Tokens
from bottomline.evaluation.corpus import Example, annotate
from bottomline.evaluation.rouge import Alignment
from bottomline.models.store import Array
from bottomline.training.fitting import FOLDS


def _linked(questions: Array, abstracts: Array) -> Array:
    """Questions that cite one abstract form one group, so that no fold is tested on an abstract it has seen."""
    cites = sparse.csr_matrix((np.ones(len(questions)), (questions, abstracts)))
    count, group = connected_components(cites @ cites.T, directed=False)
    return group[questions] if count >= FOLDS else questions


class Summarised:
    def __init__(self, examples: Sequence[Example]) -> None:
        self.examples = examples
        self.asked = annotate(examples)
        self.batch = self.asked.abstracts
        self.references = Tokens([example.reference for example in examples])
        self.questions = np.unique([example.question for example in examples], return_inverse=True)[1]
        self.groups = _linked(
            self.questions, np.unique([e.record.abstract or "" for e in examples], return_inverse=True)[1]
        )
        self.alignments = [
            Alignment(example.reference, self.batch.texts[self.batch.layout.rows(index)])
            for index, example in enumerate(examples)
        ]
