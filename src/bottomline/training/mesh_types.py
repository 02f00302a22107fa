"""Give MeSH concepts the semantic types that MeSH no longer states, from their place in its tree."""

import collections
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from bottomline.annotation.tokens import token_hash
from bottomline.models.store import Arrays, Model
from bottomline.training.datasets import table
from bottomline.training.thesauri import Concept

_PHARMACOLOGIC_SUBSTANCE, _ANTIBIOTIC, _ORGANIC_CHEMICAL, _PROTEIN = 121, 195, 109, 116
# Types that the UMLS has retired, and those that took their concepts.
_SUCCESSORS = {110: 109, 111: 109, 115: 109, 118: 109, 119: 109, 124: 123}
_PLAIN_NAME = re.compile(r"[a-z]{5,}(?: [a-z]{3,}){0,2}")
_PLAIN_TERM = re.compile(r"[A-Za-z]{4,}(?:[ -][A-Za-z]+){0,4}")
_NOT_A_DRUG = re.compile(r"ase\b|protein|peptide|receptor|antigen|factor|toxin|extract")
_DRUG_STEM = re.compile(
    r"(?:mab|nib|tide|cept|vir|pril|sartan|statin|olol|azole|mycin|cillin|floxacin|gliptin|gliflozin|xaban|gatran|"
    r"grel|grelor|pant|triptan|setron|dipine|lukast|terol|parib|ciclib|lisib|sentan|fil|oxetine|pram|azepam|"
    r"apine|idone|caine|coxib|profen|prost|relix|siran|rsen|imod|stat|tant|rexant|dronate|renone|bactam|penem)\b"
)
Types = tuple[int, ...]


def _prefixes(place: str) -> Iterator[str]:
    """A tree number, then each of its ancestors."""
    while place:
        yield place
        place = place.rpartition(".")[0] or place[: min(len(place) - 1, 1)]


def _pair(types: Sequence[int]) -> Types:
    """The lowest-numbered type, as MedMentions has it, and the one that says what a substance does."""
    first, *others = sorted({_SUCCESSORS.get(number, number) for number in types})
    return first, next((n for n in others if n in (_PHARMACOLOGIC_SUBSTANCE, _ANTIBIOTIC)), others[0] if others else 0)


def fit_types(data: Path, concepts: Sequence[Concept]) -> tuple[Arrays, float]:
    """Return the known types by descriptor and the vote under each branch, and how often a vote is right."""
    stated: dict[str, Types] = {}
    for row in sorted(table(data / "mesh" / "typed_terms.tsv"), key=lambda row: row["term"] != row["preferred_name"]):
        if row["tuis"]:
            stated.setdefault(row["concept_id"], _pair([int(tui[1:]) for tui in row["tuis"].split(",")]))
    votes: dict[str, collections.Counter[Types]] = collections.defaultdict(collections.Counter)
    known = [concept for concept in concepts if concept.id in stated and concept.id.startswith("D")]
    for concept in known:
        for prefix in {prefix for place in concept.places for prefix in _prefixes(place)}:
            votes[prefix][stated[concept.id]] += 1

    def without_itself(concept: Concept) -> int:
        tally: collections.Counter[Types] = collections.Counter()
        for place in concept.places:
            others = (votes[prefix] - collections.Counter([stated[concept.id]]) for prefix in _prefixes(place))
            tally.update(types for types, _ in next(filter(None, others), collections.Counter()).most_common(1))
        return tally.most_common(1)[0][0][0] if tally else 0

    right = np.mean([without_itself(concept) == stated[concept.id][0] for concept in known])
    actions = table(data / "mesh" / "pharmacological_actions.tsv")
    facts = {prefix: tally.most_common(1)[0][0] for prefix, tally in votes.items() if tally.total() > 1} | stated
    keys = sorted(facts, key=token_hash)
    arrays: Arrays = {
        "type_keys": np.array([token_hash(key) for key in keys], np.uint32),
        "type_pairs": np.array([facts[key] for key in keys], np.uint8),
        "drug_keys": np.array([token_hash(row["DescriptorUI"]) for row in actions], np.uint32),
        "drug_classes": np.array([int(row["PharmActionUI"][1:]) for row in actions], np.uint32),
    }
    return arrays, round(float(right), 4)


def with_types(model: Model, concepts: Sequence[Concept]) -> Iterator[Concept]:
    """Yield every descriptor, and the supplementary records that are drugs or diseases, typed."""
    facts = dict(zip(model["type_keys"].tolist(), map(tuple, model["type_pairs"].tolist()), strict=True))
    descriptors = {concept.id: concept for concept in concepts if concept.id.startswith("D")}
    by_number = {int(key[1:]): key for key in descriptors}
    by_place = {place: key for key, concept in descriptors.items() for place in concept.places}
    drugs = collections.defaultdict(list)
    for key, number in zip(model["drug_keys"].tolist(), model["drug_classes"].tolist(), strict=True):
        drugs[key].append(by_number.get(number, ""))

    def voted(places: Sequence[str]) -> Types:
        nearest = (next((facts[h] for h in map(token_hash, _prefixes(place)) if h in facts), ()) for place in places)
        tally = collections.Counter(filter(None, nearest))
        return tally.most_common(1)[0][0] if tally else ()

    def parents(key: str) -> list[str]:
        places = descriptors[key].places if key in descriptors else []
        # The top two levels, such as "Infections", are too wide to stand for anything under them.
        return [by_place.get(place.rpartition(".")[0], "") for place in places if place.count(".") >= 2]

    for concept in concepts:
        name, is_drug = concept.terms[0], token_hash(concept.id) in drugs
        if concept.id in descriptors:
            types = facts.get(token_hash(concept.id)) or voted(concept.places)
            is_drug |= concept.places[:1] > ["D"] and concept.places[0] < "E" and bool(_DRUG_STEM.search(name))
        else:
            places = [place for key in concept.places if key in descriptors for place in descriptors[key].places]
            branches = {place[:1] for place in places}
            concept = concept._replace(terms=[term for term in concept.terms if _PLAIN_TERM.fullmatch(term)])
            if "D" in branches and (is_drug or (_PLAIN_NAME.fullmatch(name) and not _NOT_A_DRUG.search(name))):
                types = (_PROTEIN if any(place.startswith("D12") for place in places) else _ORGANIC_CHEMICAL, 0)
                is_drug |= bool(_DRUG_STEM.search(name))
            else:
                types = voted(places) if branches == {"C"} else ()
        if types and concept.terms:
            if is_drug and not {_PHARMACOLOGIC_SUBSTANCE, _ANTIBIOTIC} & set(types):
                types = (types[0], _PHARMACOLOGIC_SUBSTANCE)
            classes = drugs.get(token_hash(concept.id), [])
            broader = [*classes, *parents(concept.id), *(parent for key in classes for parent in parents(key))]
            yield concept._replace(types=types, broader=tuple(dict.fromkeys(filter(None, broader))))


def with_type_pairs(concepts: Iterator[Concept]) -> Iterator[Concept]:
    return (concept._replace(types=_pair(concept.types)) for concept in concepts)


def with_older_terms(data: Path, concepts: Sequence[Concept]) -> list[Concept]:
    """Add the brand names and other entry terms that INDRA's tables leave out."""
    older = collections.defaultdict(list)
    for row in table(data / "mesh" / "typed_terms.tsv"):
        older[row["concept_id"]].append(row["term"])
    return [
        concept._replace(terms=list(dict.fromkeys(concept.terms + older.get(concept.id, [])))) for concept in concepts
    ]
