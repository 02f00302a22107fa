"""The things that a plain question asks about, each with its synonyms."""

import re
from typing import NamedTuple

import numpy as np

from bottomline.annotation import lexicon
from bottomline.annotation.questions import Question
from bottomline.annotation.vocabulary import vocabulary
from bottomline.appraisal.topic import CLINICAL_TYPES, rarities
from bottomline.models import store

_JUDGING = lexicon.UP | lexicon.DOWN | lexicon.BETTER | lexicon.WORSE | lexicon.NUMBER
_WORD = re.compile(r"[^\W_]+")


class Term(NamedTuple):
    """`words` are as typed. `names` are MeSH's, the preferred one first. All are bare words and spaces."""

    words: str
    names: list[str]
    importance: float
    is_clinical: bool
    only_judges: bool


def bare(text: str) -> str:
    """Leave nothing that a query language could take for syntax."""
    return " ".join(_WORD.findall(re.sub(r"['’]s\b", "", text).lower()))


def question_terms(question: Question) -> list[Term]:
    """In the order asked: MeSH concepts, and the topic words outside them."""
    tokens, mentions = question.tokens, question.mentions
    rarity = rarities(store.bundled("topic"), tokens.stem)
    named = mentions.concept > 0
    spans = list(
        zip(
            *(column[named].tolist() for column in (mentions.first, mentions.last, mentions.concept, mentions.type)),
            strict=True,
        )
    )
    loose = question.is_topic & (mentions.per_token(named, len(tokens)) == 0)
    terms: dict[str, Term] = {}
    for first, last, concept, kind in sorted(spans + [(at, at, 0, 0) for at in np.flatnonzero(loose).tolist()]):
        own, words = slice(first, last + 1), bare(tokens.text(first, last))
        if words not in ("", "and", "or", "not") and question.is_topic[own].any():
            names = [name for name in map(bare, vocabulary().names(concept)) if name]
            is_clinical = kind in CLINICAL_TYPES
            terms.setdefault(
                words,
                Term(
                    words,
                    names,
                    float(rarity[own].max()) + 3 * is_clinical,
                    is_clinical,
                    not is_clinical and bool(tokens.has(_JUDGING)[own].all()),
                ),
            )
    return list(terms.values())
