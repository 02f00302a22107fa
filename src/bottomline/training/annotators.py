"""Fit and measure the annotators: zones, PIBOSO roles, PICO elements and question types."""

import itertools
from pathlib import Path
from typing import Any

import numpy as np

from bottomline.annotation import lexicon, pico, roles, zones
from bottomline.annotation.abstracts import Abstracts
from bottomline.annotation.questions import QUESTION_TYPES, Question, decide_types, type_features
from bottomline.annotation.tokens import Tokens
from bottomline.appraisal.elements import find_phrases
from bottomline.evaluation.corpus import read_inquiries
from bottomline.models.layers import Bags, sigmoid, softmax
from bottomline.models.store import Array, Arrays, Model
from bottomline.records import Record
from bottomline.training.datasets import LABELS, Split, conll, json_lines, lines, table
from bottomline.training.fitting import bag_matrix, f_score, fit_network, fit_table, out_of_fold, table_scores

# Real questions of the rarer types are too few to teach even their plainest wordings.
_PLAIN_QUESTIONS = {
    "Prognosis": ("What is the prognosis of {}?", "How long does {} last?", "What is the natural history of {}?"),
    "Epidemiology": ("How common is {}?", "What is the incidence of {}?", "What is the prevalence of {}?"),
    "Etiology": ("What are the risk factors for {}?", "What is the aetiology of {}?"),
}
_TOPICS = ("gout", "acute pancreatitis", "shingles in adults", "tinnitus")
_PICO_TAGS = {"PAR": pico.POPULATION, "INT": pico.INTERVENTION, "OUT": pico.OUTCOME}


def stacked_table(name: str, matrix: Any, targets: Array, groups: Array, strength: float) -> tuple[Arrays, Array]:
    """Fit a table, and give the next stage scores as honest as those that it will meet in use."""

    def held_out(fit: Array, held: Array) -> Array:
        return table_scores(name, fit_table(name, matrix[fit], targets[fit], strength), matrix[held])

    return fit_table(name, matrix, targets, strength), out_of_fold(groups, held_out)


def public_abstracts(data: Path, split: Split) -> list[Record]:
    records = [record for inquiry in read_inquiries(data / "ebmsum", split) for record in inquiry.records]
    for name in ("evidence_inference", "pubmedqa"):
        records += [
            Record(title=row.get("title"), abstract=row["abstract"])
            for row in json_lines(data / name / f"{split}.jsonl")
        ]
    return list({record.abstract: record for record in records}.values())


def _headed(data: Path, split: Split, categories: dict[str, int]) -> tuple[Abstracts, Array]:
    """The abstracts whose every heading is on NLM's list, and each sentence's zone."""
    everything = Abstracts(public_abstracts(data, split))
    known = [
        record
        for index, record in enumerate(everything.records)
        if all(section in categories for section in everything.sections[everything.layout.rows(index)])
    ]
    batch = Abstracts(known)
    return batch, np.array([categories[section or ""] for section in batch.sections])


def fit_zones(data: Path) -> Model:
    categories = {
        row[0]: zones.ZONES.index(row[1]) for row in (line.split("|") for line in lines(data / "section_labels.txt"))
    }
    headings, labels = list(categories), np.array(list(categories.values()))
    # One-word headings are the commonest in print and must be sure; the list has each only once.
    repeats = np.array([20 if " " not in heading else 1 for heading in headings])
    matrix = bag_matrix(Tokens(headings).ngrams, 15)

    def fit_headings(rows: Array) -> Arrays:
        rows = np.repeat(rows, repeats[rows])
        return fit_table("heading", matrix[rows], labels[rows], 100, at_least=1)

    guessed = out_of_fold(headings, lambda fit, held: table_scores("heading", fit_headings(fit), matrix[held]))
    batch, targets = _headed(data, "train", categories)
    words, scores = stacked_table("words", bag_matrix(batch.tokens.ngrams, 17), targets, batch.layout.abstract, 30)
    features = batch.layout.in_context(softmax(scores), batch.tokens)
    context = fit_network("context", features, targets, "classes", width=24, epochs=25, decay=0.02)
    arrays = fit_headings(np.arange(len(headings))) | words | context

    test, truth = _headed(data, "test", categories)
    found = zones.zones_from_text(_usable(arrays), test.tokens, test.layout).argmax(axis=1)
    measured = {
        "heading accuracy, cross-validated": round(float(np.mean(guessed.argmax(axis=1) == labels)), 4),
        "zone accuracy, headings hidden": round(float(np.mean(found == truth)), 4),
        "conclusion F, headings hidden": f_score(found == zones.CONCLUSIONS, truth == zones.CONCLUSIONS),
    }
    data_used = "NLM's structured abstract labels; training abstracts of EBMSummariser, Evidence Inference and PubMedQA"
    return Model(arrays, {"data": data_used, "scores": measured})


def _usable(arrays: Arrays) -> Model:
    return Model({name: array.astype(np.float32) for name, array in arrays.items()})


def piboso(data: Path, split: Split) -> tuple[Abstracts, Array, Array]:
    """Return the sentences, their roles, and the roles of the heading lines, which are set apart."""
    abstracts, labels, heading_labels = [], [], []
    for _, rows in itertools.groupby(table(data / "piboso" / f"{split}.tsv"), lambda row: row["pmid"]):
        heading, sentences = None, []
        for row in rows:
            held = [role in row["labels"].split("|") for role in roles.ROLES]
            if row["text"].isupper() and len(row["text"]) < 60 and not row["text"].endswith((".", ")")):
                heading = row["text"]
                heading_labels.append(held)
            else:
                sentences.append((heading, row["text"]))
                labels.append(held)
        abstracts.append(sentences)
    return Abstracts.from_sentences(abstracts), np.array(labels), np.array(heading_labels)


def fit_roles(data: Path) -> Model:
    batch, targets, _ = piboso(data, "train")
    words, scores = stacked_table("words", bag_matrix(batch.tokens.ngrams, 17), targets, batch.layout.abstract, 30)
    features = roles.role_features(sigmoid(scores), batch.zones, batch.tokens, batch.layout)
    arrays = words | fit_network("context", features, targets, "labels", width=16, epochs=30, decay=0.05, members=3)

    test, truth, heading_truth = piboso(data, "test")
    found = roles.decide_roles(roles.role_chances(_usable(arrays), test.zones, test.sections, test.tokens, test.layout))
    structured = test.layout.sum(np.array([section is not None for section in test.sections], float)) > 0
    as_other = np.tile(np.arange(len(roles.ROLES)) == roles.OTHER, (len(heading_truth), 1))
    measured = {
        "micro F, structured": f_score(
            np.vstack((found[structured], as_other)), np.vstack((truth[structured], heading_truth))
        ),
        "micro F, structured, without heading lines": f_score(found[structured], truth[structured]),
        "micro F, unstructured": f_score(found[~structured], truth[~structured]),
    }
    measured |= {f"F, {role}": f_score(found[:, index], truth[:, index]) for index, role in enumerate(roles.ROLES)}
    return Model(arrays, {"data": "NICTA-PIBOSO (Kim et al. 2011)", "scores": measured})


def _ebm_nlp(data: Path, split: Split) -> tuple[Abstracts, Array]:
    documents = [
        [part for text in document for part in text.resplit()]
        for document in conll(data / "ebm_nlp" / f"{split}.conll")
    ]
    batch = Abstracts.from_sentences([[(None, sentence.text) for sentence in document] for document in documents])
    tokens, labels = batch.tokens, np.zeros(len(batch.tokens), np.intp)
    for index, sentence in enumerate(itertools.chain(*documents)):
        own = slice(tokens.bounds[index], tokens.bounds[index + 1])
        for start, end, tag in sentence.spans:
            labels[own][(tokens.start[own] >= start) & (tokens.end[own] <= end)] = _PICO_TAGS[tag]
    return batch, labels


def fit_pico(data: Path) -> Model:
    batch, targets = _ebm_nlp(data, "train")
    hashes = pico.window_hashes(batch.tokens, batch.token_types)
    bags = Bags(hashes.T.ravel(), np.repeat(np.arange(len(targets)), len(hashes)), len(targets))
    window, scores = stacked_table("window", bag_matrix(bags, 17, scaled=False), targets, batch.token_abstract, 0.1)
    features = pico.context_features(softmax(scores)[:, 1:], batch.tokens, batch.zones, batch.stem_index)
    arrays = window | fit_network("context", features, targets, "classes", width=24, epochs=12, decay=0.01)

    test, truth = _ebm_nlp(data, "test")
    chances = pico.element_chances(_usable(arrays), test.tokens, test.token_types, test.zones, test.stem_index)
    found, phrases = chances.argmax(axis=1), [phrase for _, phrase in find_phrases(test, chances)]
    is_word = test.tokens.has(lexicon.WORD)
    measured = {
        f"word F, {pico.ELEMENTS[element]}": f_score(found[is_word] == element, truth[is_word] == element)
        for element in _PICO_TAGS.values()
    }
    for element in _PICO_TAGS.values():
        inside = [np.mean(truth[first : last + 1] == kind) >= 0.5 for kind, first, last in phrases if kind == element]
        measured[f"phrases right, {pico.ELEMENTS[element]}"] = round(float(np.mean(inside)), 4)
    return Model(arrays, {"data": "EBM-NLP (Nye et al. 2018)", "scores": measured})


def _typed_questions(data: Path, split: Split) -> tuple[list[Question], Array, Array]:
    """The labelled questions, their types, and which are clinicians' own. A fifth of those is for testing."""
    texts = {("ebmsum", inquiry.id): inquiry.question for inquiry in read_inquiries(data / "ebmsum", split)}
    for number, row in enumerate(table(data / "clinical_questions.tsv"), 1):
        if (number % 5 == 0) == (split == "test"):
            texts["clinical", str(number)] = row["original"]
    rows = [row for row in table(LABELS / "question_types.tsv") if (row["source"], row["key"]) in texts]
    return (
        [Question(texts[row["source"], row["key"]]) for row in rows],
        np.array([[name in row["types"].split("|") for name in QUESTION_TYPES] for row in rows]),
        np.array([row["source"] == "clinical" for row in rows]),
    )


def fit_question_types(data: Path) -> Model:
    questions, targets, _ = _typed_questions(data, "train")
    plain = [
        (Question(form.format(topic)), kind)
        for kind, forms in _PLAIN_QUESTIONS.items()
        for form in forms
        for topic in _TOPICS
    ]
    questions += [question for question, _ in plain]
    targets = np.vstack((targets, [[name == kind for name in QUESTION_TYPES] for _, kind in plain]))
    arrays = fit_table("words", bag_matrix(type_features(questions), 16), targets, 100)
    test, truth, clinical = _typed_questions(data, "test")
    found = decide_types(_usable(arrays), test)
    measured = {
        "micro F against model labels, clinicians' own questions": f_score(found[clinical], truth[clinical]),
        "micro F against model labels, EBMSummariser questions": f_score(found[~clinical], truth[~clinical]),
    }
    data_used = "Model-labelled questions from EBMSummariser and Ben Abacha and Demner-Fushman 2016"
    return Model(arrays, {"data": data_used, "scores": measured})
