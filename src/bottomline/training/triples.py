"""Fit the method `bottomline`: word rates, the word model, then sentences and sets."""

import itertools

import numpy as np
from sklearn.linear_model import Ridge

from bottomline.annotation import lexicon
from bottomline.annotation.tokens import keyed, member
from bottomline.evaluation.rouge import Alignment, align
from bottomline.models.layers import network, sigmoid
from bottomline.models.store import Array, Arrays, Model
from bottomline.selection.triples.method import SHORTLIST, all_sets, ranked_sentences, shortlist
from bottomline.selection.triples.pool import Pool
from bottomline.selection.triples.sentences import Sentences, describe_sentences
from bottomline.selection.triples.words import RATE_TABLES, Words, describe_words, rate_features
from bottomline.training.fitting import fit_network, out_of_fold
from bottomline.training.rates import once_each, rate_table
from bottomline.training.summaries import Summarised

_RIDGE = 10


def _in_common_subsequence(data: Summarised, words: Words) -> Array:
    tokens, references, layout = data.batch.tokens, data.references, data.batch.layout
    hashes, bounds = tokens.word[words.tokens].tolist(), np.searchsorted(words.tokens, tokens.bounds).tolist()
    matched, is_word = np.zeros(len(hashes), bool), references.has(lexicon.WORD)
    for index, (start, end) in enumerate(itertools.pairwise(references.bounds)):
        reference = references.word[start:end][is_word[start:end]].tolist()
        for row in range(layout.bounds[index], layout.bounds[index + 1]):
            matched[[bounds[row] + at for _, at in align(reference, hashes[bounds[row] : bounds[row + 1]])]] = True
    return matched


def fit_words(data: Summarised) -> tuple[Arrays, Sentences]:
    """Return the word model, and sentences described by word models that never saw their question."""
    words, tokens = describe_words(data.asked), data.batch.tokens
    abstract, matched = data.batch.token_abstract[words.tokens], _in_common_subsequence(data, words)
    used = member(
        keyed(abstract, tokens.stem[words.tokens]), np.sort(keyed(data.references.owner, data.references.stem))
    )
    shares = [once_each(abstract, slots) for slots in words.slots]

    def rates(rows: Array) -> Arrays:
        return {
            f"rates.{name}": rate_table(slots[rows], (used if name == "stem" else matched)[rows], share[rows])
            for name, slots, share in zip(RATE_TABLES, words.slots, shares, strict=True)
        }

    groups = data.groups[abstract]
    held_out_rates = out_of_fold(groups, lambda fit, held: rate_features(Model(rates(fit)), words.slots[:, held]))
    features = np.hstack((held_out_rates, words.context), dtype=np.float32)
    # A match with a short reference moves ROUGE more.
    weights = 115 / (60 + np.array([alignment.reference_length for alignment in data.alignments]))[abstract]

    def fit(rows: Array) -> Arrays:
        return fit_network(
            "words",
            features[rows],
            matched[rows] * 1,
            "classes",
            width=14,
            epochs=6,
            decay=0.3,
            members=3,
            weights=weights[rows],
        )

    chances = out_of_fold(groups, lambda rows, held: sigmoid(network(Model(fit(rows)), "words", features[held])[:, 0]))
    everything = np.arange(len(matched))
    return rates(everything) | fit(everything), describe_sentences(data.asked, words.tokens, chances)


def average_gain(alignment: Alignment) -> Array:
    """How much better than average the triples that hold each sentence are."""
    triples = alignment.triples()
    scores, size = alignment.score(triples), len(alignment.lengths)
    totals = np.bincount(triples.ravel(), np.repeat(scores - scores.mean(), triples.shape[1]), size)
    return totals / np.maximum(np.bincount(triples.ravel(), minlength=size), 1)


def fit_sets(data: Summarised, sentences: Sentences, examples: Array) -> Arrays:
    """Ridge regressions on differences within an abstract, which are all that choosing needs."""
    layout = data.batch.layout
    rows = np.flatnonzero(np.isin(layout.abstract, examples))
    centred = sentences.features - layout.sum(sentences.features) / layout.total[:, None]
    gains = np.concatenate([average_gain(data.alignments[index]) for index in examples])
    promise = Ridge(_RIDGE).fit(centred[rows], gains).coef_

    candidates = shortlist(data.asked, ranked_sentences(data.asked, sentences.features @ promise), SHORTLIST)
    pool, sets = Pool(data.asked, sentences, candidates), all_sets(SHORTLIST, 3)
    features = np.concatenate((pool.total(sets, sentences.features), *pool.set_features(sets)), axis=-1)
    members, inputs, targets = np.nonzero(sets[0])[1].reshape(-1, 3), [], []
    for index in examples[layout.counts[examples] >= 3]:
        whole = (candidates[index][members] >= 0).all(axis=1)
        scores = data.alignments[index].score(candidates[index][members[whole]] - layout.bounds[index])
        inputs.append(features[index, whole] - features[index, whole].mean(axis=0))
        targets.append(scores - scores.mean())
    worth, set_weights = np.split(Ridge(_RIDGE).fit(np.vstack(inputs), np.concatenate(targets)).coef_, [len(promise)])
    return {
        "sentences.weights": np.column_stack((promise, worth)).astype(np.float32),
        "sets.weights": set_weights.astype(np.float32),
    }


def fit_triples(data: Summarised) -> Arrays:
    arrays, sentences = fit_words(data)
    return arrays | fit_sets(data, sentences, np.arange(len(data.examples)))
