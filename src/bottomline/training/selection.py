"""Fit the model that every method of choosing sentences reads: what `bottomline train` writes."""

from collections.abc import Callable, Sequence

from bottomline import __version__
from bottomline.annotation.sentences import split_sentences
from bottomline.errors import InputError
from bottomline.evaluation.corpus import Example, question_key
from bottomline.models.store import Array, Model
from bottomline.training.fitting import FOLDS, SEED
from bottomline.training.qspec_weights import fit_qspec
from bottomline.training.summaries import Summarised
from bottomline.training.triples import fit_triples

STEPS = 5
_FEWEST_EXAMPLES = 10


def fit_selection(
    examples: Sequence[Example], relations: Array, objective: str | None, advance: Callable[[str], None]
) -> Model:
    usable = [example for example in examples if len(split_sentences(example.record.abstract or "")) > 3]
    if len(usable) < _FEWEST_EXAMPLES or len({example.question for example in usable}) < FOLDS:
        raise InputError(
            f"Training needs at least {_FEWEST_EXAMPLES} abstracts of more than three sentences, under {FOLDS} "
            "different "
            f"questions; these examples have {len(usable)}. Several hundred give a useful model."
        )
    advance("Annotating")
    data = Summarised(examples)
    arrays, settings = fit_qspec(data, relations, objective, advance)
    advance("Fitting the method bottomline")
    card = {
        "fitted_by": f"bottomline {__version__}",
        "examples": len(examples),
        "settings": {"seed": SEED, **settings},
        "questions": " ".join(sorted({question_key(example.question) for example in examples})),
    }
    return Model(arrays | fit_triples(data), card)
