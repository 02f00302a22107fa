"""Tell English from other languages, on which no model here can be trusted."""

import numpy as np

from bottomline.annotation import lexicon
from bottomline.annotation.abstracts import Abstracts
from bottomline.annotation.tokens import member, word_hashes
from bottomline.models.layers import sum_by
from bottomline.models.store import Array

_ONLY_ENGLISH = word_hashes("the of and with were for that this by from are be not or than at after".split())


def is_english(batch: Abstracts) -> Array:
    tokens, layout = batch.tokens, batch.layout
    english = np.bincount(batch.token_abstract[member(tokens.word, _ONLY_ENGLISH)], minlength=layout.size)
    counts = (tokens.count(lexicon.FOREIGN), tokens.count(lexicon.STOP), batch.lengths - tokens.count(lexicon.NUMBER))
    foreign, stops, words = sum_by(layout.abstract, np.column_stack(counts), layout.size).T
    other_script = [_mostly_not_latin(record.abstract or "") for record in batch.records]
    known_other = (foreign >= 2) & (foreign > 1.5 * english)
    unknown_other = (words >= 40) & (english < 0.02 * words) & (stops < 0.1 * words)
    return ~(known_other | unknown_other | other_script)


def _mostly_not_latin(text: str) -> bool:
    return not text.isascii() and len(text.encode("ascii", "ignore")) < 0.6 * len(text)
