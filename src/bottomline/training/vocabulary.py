"""Compile typed concepts into the vocabulary, corrected by what MedMentions shows of real use."""

import collections
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bottomline.annotation import lexicon
from bottomline.annotation.abstracts import Abstracts
from bottomline.annotation.concepts import tag_concepts
from bottomline.annotation.tokens import Tokens, singular, token_hash
from bottomline.annotation.vocabulary import LONGEST_TERM, NO_CONCEPT, PREFIX_BITS, Vocabulary, extend, term_words
from bottomline.models.store import Array, Arrays, Model
from bottomline.training.datasets import Split, Tagged, conll
from bottomline.training.thesauri import Concept

# Chosen on a held-out fifth of MedMentions' training half.
_TRUST, _PRIOR_WEIGHT, _PRIOR_IN_THESAURUS, _PRIOR_ELSEWHERE = 0.35, 1.5, 0.55, 0.1
_SYNONYMS_KEPT = _BROADER_KEPT = 8
_QUALIFIER = re.compile(r" \([A-Za-z ]+\)$")


class Entry(NamedTuple):
    type: int
    second_type: int
    concept: int
    trusted: bool


def hash_terms(terms: Sequence[str]) -> tuple[Array, Array]:
    """Return each term's hash (zero if it can never match), and the bits of all their prefixes."""
    tokens = Tokens(terms)
    words, continues = term_words(tokens)
    owner = tokens.owner[words]
    counts = np.bincount(owner, minlength=len(terms))
    whole = np.bincount(owner, ~continues, len(terms)) == 1
    usable = (
        whole
        & (counts <= LONGEST_TERM)
        & (np.bincount(owner, ~tokens.has(lexicon.STOP | lexicon.NUMBER)[words], len(terms)) > 0)
    )
    firsts, hashes = np.cumsum(counts) - counts, np.zeros(len(terms), np.uint64)
    prefixes = np.zeros(PREFIX_BITS, bool)
    for step in range(LONGEST_TERM):
        growing = np.flatnonzero(usable & (counts > step))
        hashes[growing] = extend(hashes[growing], tokens.key[words[firsts[growing] + step]])
        prefixes[hashes[growing] % np.uint64(PREFIX_BITS)] = True
    return hashes, np.packbits(prefixes, bitorder="little")


def _natural_terms(concept: Concept) -> Iterator[str]:
    """Terms as authors write them: "Circumcision, Male" is "Male Circumcision"."""
    for term in concept.terms:
        parts = _QUALIFIER.sub("", term).split(", ")
        if 2 < len(term) <= 80:
            yield " ".join(reversed(parts))
            if len(parts) == 2 and parts[1].startswith("Type "):
                yield " ".join(parts)


def _synonyms(concept: Concept) -> str:
    written = {term.lower() for term in concept.terms if ", " not in term}
    distinct: dict[frozenset[str], str] = {}
    for index, term in enumerate(_natural_terms(concept)):
        words = re.findall(r"[^\W_]+", term.lower())
        if not index or (term.lower() in written and len(words) <= 4 and not re.search(r"\d\d|[(|]", term)):
            distinct.setdefault(frozenset(map(singular, words)), term)
    names = list(distinct.values())
    return "|".join(names[:1] + sorted(names[1:], key=lambda name: len(name.split()))[:_SYNONYMS_KEPT])


def compile_vocabulary(concepts: Iterable[Concept], usage: Model | None) -> Arrays:
    """`usage` is what `fit_usage` learned; without it, every term is trusted."""
    common = set(usage["common_words"].tolist()) if usage else set()
    names, number_of, broader = [""], {}, [tuple[str, ...]()]
    ranked: list[tuple[int, str, Entry]] = []
    for concept in concepts:
        entry = Entry(concept.types[0], concept.types[1], len(names), True)
        number_of[concept.id] = len(names)
        names.append(_synonyms(concept))
        broader.append(concept.broader)
        for index, term in enumerate(_natural_terms(concept)):
            rank = 2 * concept.id.startswith("C") + (index > 0)
            ranked.append((rank, term, entry))
            if term.isupper() and token_hash(term.lower()) not in common:
                ranked.append((4, term.lower(), entry))  # clinicians type "copd"
        # The head of "Circumcision, Male" has its type, though it names no one concept.
        head, comma, _ = concept.terms[0].partition(", ")
        if comma and concept.id.startswith("D") and len(head) > 7:
            ranked.append((5, head, entry._replace(concept=NO_CONCEPT)))
    ranked.sort(key=lambda item: item[0])

    entries: dict[int, Entry] = {}
    prefixes = usage["prefixes"].copy() if usage else np.zeros(PREFIX_BITS // 8, np.uint8)
    for start in range(0, len(ranked), 200_000):
        _, terms, own = zip(*ranked[start : start + 200_000], strict=True)
        hashes, bits = hash_terms(terms)
        prefixes |= bits
        for key, entry in zip(hashes.tolist(), own, strict=True):
            entries.setdefault(key, entry)
    if usage:
        for key, kind in zip(usage["hashes"].tolist(), usage["types"].tolist(), strict=True):
            known = entries.get(key, Entry(kind, 0, NO_CONCEPT, True))
            second = known.second_type if known.second_type != kind else 0
            entries[key] = Entry(kind, second, known.concept, True) if kind else known._replace(trusted=False)
    entries.pop(0, None)

    keys = sorted(entries)
    rows = np.array([entries[key] for key in keys]).T
    return {
        "hash_steps": np.diff(np.array(keys, np.uint64), prepend=np.uint64(0)),  # small numbers compress better
        "types": rows[:2].astype(np.uint8),
        "concepts": rows[2].astype(np.uint32),
        "trusted": rows[3].astype(bool),
        "prefixes": prefixes,
        "broader": np.array(
            [
                [*(number_of.get(key, NO_CONCEPT) for key in own), *[NO_CONCEPT] * _BROADER_KEPT][:_BROADER_KEPT]
                for own in broader
            ],
            np.uint32,
        ).T.copy(),
        "names": np.frombuffer("\n".join(names).encode(), np.uint8),
    }


def medmentions(data: Path, split: Split) -> list[list[Tagged]]:
    return list(conll(data / "medmentions" / f"{split}.conll"))


def fit_usage(documents: Sequence[list[Tagged]], concepts: Sequence[Concept]) -> Arrays:
    """Learn which terms to add, retype or distrust. Type zero marks a term that is mostly wrong."""
    sentences = [sentence for document in documents for sentence in document]
    tokens = Tokens([sentence.text for sentence in sentences])
    common = np.unique(tokens.word[tokens.has(lexicon.WORD) & ~tokens.has(lexicon.CAPITAL)])
    gold = {
        (i, start, end): label for i, s in enumerate(sentences) for start, end, label in s.spans if label[1:].isdigit()
    }
    document_of = np.repeat(np.arange(len(documents)), [len(document) for document in documents]).tolist()

    plain = Vocabulary(Model(compile_vocabulary(concepts, None)))
    listed = dict(zip(plain.hashes.tolist(), plain.types[0].tolist(), strict=True))
    texts = sorted({sentences[i].text[start:end] for i, start, end in gold})
    text_of = dict(zip(hash_terms(texts)[0].tolist(), texts, strict=True))
    seen = Concept("", texts, [], (1, 0))
    candidates = Vocabulary(Model(compile_vocabulary([*concepts, seen], None)))

    # A term that one abstract repeats counts once, spread over the labels that it has there.
    labels = collections.defaultdict(list)
    for first, last, entry in zip(*(column.tolist() for column in candidates.find(tokens)), strict=True):
        owner = int(tokens.owner[first])
        label = gold.get((owner, int(tokens.start[first]), int(tokens.end[last])), "T0")
        labels[int(candidates.hashes[entry]), document_of[owner]].append(int(label[1:]))
    tallies: dict[int, dict[int, float]] = collections.defaultdict(lambda: collections.defaultdict(float))
    for (key, _), kinds in labels.items():
        for kind in kinds:
            tallies[key][kind] += 1 / len(kinds)

    decided = {}
    for key, tally in tallies.items():
        total = sum(tally.values()) + _PRIOR_WEIGHT
        tally.pop(0, None)
        prior_type = listed.get(key) or max(tally, key=tally.__getitem__, default=0)
        tally[prior_type] += _PRIOR_WEIGHT * (_PRIOR_IN_THESAURUS if key in listed else _PRIOR_ELSEWHERE)
        best = max(tally, key=tally.__getitem__)
        kind = best if tally[best] / total >= _TRUST else 0
        if kind != listed.get(key, 0) and (key in listed or key in text_of):
            decided[key] = kind
    keys = sorted(decided)
    return {
        "hashes": np.array(keys, np.uint64),
        "types": np.array([decided[key] for key in keys], np.uint8),
        "prefixes": hash_terms([text_of[key] for key in keys if key not in listed])[1],
        "common_words": common,
    }


def score_mentions(vocabulary: Vocabulary, documents: Sequence[list[Tagged]]) -> dict[str, float]:
    """Precision, recall and F on exact span and type."""
    batch = Abstracts.from_sentences([[(None, sentence.text) for sentence in document] for document in documents])
    tokens = batch.tokens
    found = tag_concepts(vocabulary, tokens, batch.layout.abstract, batch.abbreviations)
    ours = {
        (int(tokens.owner[first]), int(tokens.start[first]), int(tokens.end[last]), f"T{kind:03}")
        for first, last, kind in zip(found.first, found.last, found.type, strict=True)
    }
    gold = {(i, *span) for i, sentence in enumerate(itertools.chain(*documents)) for span in sentence.spans}
    right = len(ours & gold)
    scores = {"precision": right / len(ours), "recall": right / len(gold), "f": 2 * right / (len(ours) + len(gold))}
    return {name: round(value, 4) for name, value in scores.items()}
