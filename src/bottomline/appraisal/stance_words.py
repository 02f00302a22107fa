"""The words by which a conclusion takes a side, as hashed features."""

import numpy as np

from bottomline.annotation import lexicon
from bottomline.annotation.asked import Asked
from bottomline.annotation.tokens import member, word_hashes
from bottomline.models.layers import Bags, mix
from bottomline.models.store import Array

_ENDS_NEGATION = word_hashes([",", ";", "but", "."])
_NEGATION_REACH = 5


def stance_words(asked: Asked, is_conclusion: Array, answering: Array) -> Bags:
    """Words and pairs of the conclusions, again of the answering sentences, and of the questions.

    The question's own words become one placeholder, and words under a negation become other words.
    """
    batch, tokens = asked.abstracts, asked.abstracts.tokens
    at = np.flatnonzero(is_conclusion[tokens.owner] & ~(asked.in_question & tokens.shifted(asked.in_question, -1)))
    negation, end = (
        np.maximum.accumulate(np.where(marks[at], at, -100))
        for marks in (tokens.has(lexicon.NEGATION), member(tokens.word, _ENDS_NEGATION) | (tokens.place == 0))
    )
    negated = (negation >= end) & (at > negation) & (at - negation <= _NEGATION_REACH)
    words = mix(tokens.form[at] * ~asked.in_question[at], negated)
    pairs = mix(np.roll(words, 1) * (tokens.place[at] > 0), words)
    owner, answers = batch.token_abstract[at], np.isin(tokens.owner[at], answering)
    framing = [question.tokens.ngrams.hashes for question in asked.questions]
    hashes = np.concatenate((words, pairs, mix(words[answers], 1), mix(pairs[answers], 1), *framing))
    owners = np.concatenate((owner, owner, owner[answers], owner[answers], asked.keys(framing) >> 32))
    order = np.argsort(owners, kind="stable")
    return Bags(hashes[order], owners[order], len(batch))
