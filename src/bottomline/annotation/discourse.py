"""How well a sentence reads when it is lifted out of its abstract."""

import re
from collections.abc import Sequence

import numpy as np

from bottomline.models.store import Array

_THE_WORK = (
    r"(?:[\w-]+,? ){0,5}?(?:study|studies|trials?|review|analysis|meta-analysis|paper|article|report|work|survey|"
    r"guidelines?|"
    r"results?(?! in )|findings?|data|observations|investigation|research|statement|series)\b"
)
_NEEDS_THE_ONE_BEFORE = re.compile(
    r"(?:(?:However|Moreover|Furthermore|Also|In addition|Thus|Therefore|But|And),? )?"
    rf"(?:[Tt]h(?:is|ese|at)\b(?! {_THE_WORK})(?! (?:is|was) (?:an?|the first)\b)|[Tt]hey\b|[Tt]heir\b|[Ii]ts\b|"
    r"[Ss]uch\b|[Nn]one\b(?! of the)|"
    r"[Ii]t\b(?! (?:is|was|can be|seems|appears|remains|has been|may be) (?:\w+ ){1,2}(?:that|to|whether|if)\b)|"
    r"[Oo]f (?:these|those|them|which)\b|[Tt]he (?:latter|former|same|corresponding|respective|remaining|rest|"
    r"others?)\b|"
    r"[Cc]orresponding\b|[Ss]imilar (?:results|findings|effects|trends)\b|[Nn]o such\b|[Tt]he (?:difference|effect|"
    r"association) (?:was|remained)\b|"
    r"(?:[Bb]oth|[Nn]either|[Aa]ll|[Ee]ach) (?:was|were|had|of (?:these|them))\b|[a-z]+ )"
)
_CONTINUES = re.compile(
    r"(?:However|Nevertheless|Nonetheless|Thus|Therefore|Finally|Unfortunately|But|Yet|Conversely|"
    r"(?:In|By) contrast(?=,)|On the other hand|Similarly|"
    r"Likewise|"
    r"Also|Moreover|Furthermore|In addition(?=,)|Additionally|Otherwise|Instead(?=,))\b"
)
_LOOKS_AHEAD = re.compile(
    r"(?:\w+, )?(?:Further|Future|More|Additional|Larger?|Longer|Well[- ]designed|High[- ]quality|"
    r"[Tt]here is an? (?:\w+ )?need|further|future|more|additional|larger)\b"
    r".{0,200}?\b(?:needed|required|warranted|necessary|should|need|indicated|research|studies|trials)\b"
)
_MILD = 0.35


def dependence(sentences: Sequence[str]) -> Array:
    """One for a sentence that refers back, less for one that only continues an argument."""
    return np.array(
        [1.0 if _NEEDS_THE_ONE_BEFORE.match(text) else _MILD if _CONTINUES.match(text) else 0.0 for text in sentences]
    )


def calls_for_research(sentences: Sequence[str]) -> Array:
    return np.array([bool(_LOOKS_AHEAD.match(text)) for text in sentences], bool)
