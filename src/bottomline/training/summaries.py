"""The examples that the selection methods learn from, annotated and aligned once."""

from collections.abc import Sequence

import numpy as np

from bottomline.annotation.tokens import Tokens
from bottomline.evaluation.corpus import Example, annotate
from bottomline.evaluation.rouge import Alignment


class Summarised:
    def __init__(self, examples: Sequence[Example]) -> None:
        self.examples = examples
        self.asked = annotate(examples)
        self.batch = self.asked.abstracts
        self.references = Tokens([example.reference for example in examples])
        self.groups = np.unique([example.question for example in examples], return_inverse=True)[1]
        self.alignments = [
            Alignment(example.reference, self.batch.texts[self.batch.layout.rows(index)])
            for index, example in enumerate(examples)
        ]
