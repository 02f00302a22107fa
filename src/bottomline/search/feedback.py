"""Lift the hits that resemble the best few: studies of one question share words that the question lacks."""

from collections.abc import Sequence

import numpy as np

from bottomline.annotation import lexicon
from bottomline.annotation.tokens import Tokens, keyed
from bottomline.appraisal.topic import rarities
from bottomline.models import store
from bottomline.records import Record

CANDIDATES = 50
_BEST, _WEIGHT = 5, 3.0
Hit = tuple[Record, float]


def with_feedback(hits: Sequence[Hit]) -> list[Hit]:
    if not hits:
        return []
    texts = [" ".join([record.title or ""] * 2 + [*record.mesh, (record.abstract or "")[:1500]]) for record, _ in hits]
    tokens = Tokens(texts)
    kept = tokens.content & ~tokens.has(lexicon.NUMBER)
    keys, counts = np.unique(keyed(tokens.owner[kept], tokens.stem[kept]), return_counts=True)
    owner, (stems, column) = keys >> 32, np.unique(keys & 0xFFFFFFFF, return_inverse=True)
    values = (1 + np.log(counts)) * (1 + rarities(store.bundled("topic"), stems))[column]
    values /= np.sqrt(np.bincount(owner, values**2))[owner]
    scores = np.array([score for _, score in hits]) / max(hits[0][1], 1e-9)
    say = scores**3 * (np.arange(len(hits)) < _BEST)
    centre = np.bincount(column, values * say[owner]) / max(say.sum(), 1e-9)
    scores += _WEIGHT * np.bincount(owner, values * centre[column], len(hits))
    return [(hits[place][0], float(scores[place])) for place in np.argsort(-scores, kind="stable")]
