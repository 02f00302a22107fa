"""A batch of abstracts, each with its question, and where the two meet."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from bottomline.annotation.abstracts import Abstracts
from bottomline.annotation.evidence import QuestionWords, evidence_chances, evidence_features, question_words
from bottomline.annotation.questions import Question
from bottomline.annotation.tokens import keyed, member
from bottomline.annotation.vocabulary import vocabulary
from bottomline.models import store
from bottomline.models.layers import mix
from bottomline.models.store import Array


class Asked:
    def __init__(self, abstracts: Abstracts, questions: Sequence[Question]) -> None:
        self.abstracts, self.questions = abstracts, questions

    def keys(self, hashes: Sequence[Array]) -> Array:
        """Sorted (abstract, hash) keys from one sorted array of hashes for each abstract."""
        owner = np.repeat(np.arange(len(hashes)), [len(own) for own in hashes])
        return keyed(owner, np.concatenate(hashes))

    @cached_property
    def topic_keys(self) -> Array:
        return self.keys([question.topic_stems for question in self.questions])

    @cached_property
    def stem_in_title(self) -> Array:
        """For each of the abstracts' distinct stems, whether its title has it."""
        titles = self.abstracts.titles
        return member(self.abstracts.stem_keys, np.sort(keyed(titles.owner, titles.stem)))

    @cached_property
    def matches(self) -> tuple[Array, Array]:
        """Pairs of a token and the place in `topic_keys` of a question word that it stands for.

        A token stands for a word that has its stem, for the words of a synonym or of its class
        (atorvastatin for "statins"), and for the
        words of the other side of an abbreviation that the abstract defines.
        """
        stems, topic = self.abstracts.stem_keys, self.topic_keys
        links = [np.column_stack((topic, topic)), self._abbreviation_links()]
        stem_key, topic_key = np.unique(np.concatenate(links), axis=0).T
        real = member(stem_key, stems) & member(topic_key, topic)
        stem, word = np.searchsorted(stems, stem_key[real]), np.searchsorted(topic, topic_key[real])
        tokens, words = _join(self.abstracts.stem_index, stem, word, len(stems))
        synonym_tokens, synonym_words = self._synonym_matches()
        pairs = np.unique(keyed(np.concatenate((tokens, synonym_tokens)), np.concatenate((words, synonym_words))))
        return pairs >> 32, pairs & 0xFFFFFFFF

    @cached_property
    def in_question(self) -> Array:
        """Which tokens stand for a word of the question."""
        return np.bincount(self.matches[0], minlength=len(self.abstracts.tokens)) > 0

    @cached_property
    def phrase_ends(self) -> Array:
        """The second token of each pair of words that the question has side by side too."""
        tokens = self.abstracts.tokens
        ends = np.flatnonzero(self.in_question[:-1] & self.in_question[1:] & (tokens.place[1:] > 0)) + 1
        pairs = keyed(self.abstracts.token_abstract[ends], mix(tokens.stem[ends - 1], tokens.stem[ends]))
        return ends[member(pairs, self.keys([question.stem_pairs for question in self.questions]))]

    @cached_property
    def words(self) -> QuestionWords:
        return question_words(self)

    @cached_property
    def evidence_features(self) -> Array:
        return evidence_features(self)

    @cached_property
    def evidence(self) -> Array:
        return evidence_chances(store.bundled("evidence"), self.evidence_features, self)

    def _abbreviation_links(self) -> Array:
        tokens, abstract, links = self.abstracts.tokens, self.abstracts.token_abstract, [np.zeros((0, 2), np.int64)]
        is_topic = member(self.abstracts.stem_keys, self.topic_keys)[self.abstracts.stem_index]
        for short, first, last in self.abstracts.abbreviations:
            if is_topic[first : short + 1].any():
                words = np.flatnonzero(tokens.content[first : last + 1]) + first
                long_keys = keyed(abstract[words], tokens.stem[words])
                pairs = np.column_stack(
                    (np.full(len(words), int(abstract[short]) << 32 | int(tokens.stem[short])), long_keys)
                )
                links += [pairs, pairs[:, ::-1]]
        return np.concatenate(links)

    def _synonym_matches(self) -> tuple[Array, Array]:
        mentions, broader = self.abstracts.mentions, vocabulary().broader
        concepts, stems = (
            self.keys([question.concept_words[part] for question in self.questions]) for part in range(2)
        )
        kinds = np.column_stack((mentions.concept, broader.take(mentions.concept, axis=0)))
        is_asked = np.zeros(len(broader), bool)
        is_asked[concepts & 0xFFFFFFFF] = True
        wanted = np.flatnonzero(is_asked.take(kinds))
        token = mentions.last[wanted // kinds.shape[1]]
        keys = keyed(self.abstracts.token_abstract[token], kinds.take(wanted))
        shared = np.flatnonzero(member(keys, concepts))
        known, concept = np.unique(concepts, return_inverse=True)
        rows, words = _join(
            np.searchsorted(known, keys[shared]), concept, np.searchsorted(self.topic_keys, stems), len(known)
        )
        return token[shared[rows]], words


def _join(items: Array, left: Array, right: Array, size: int) -> tuple[Array, Array]:
    """Pair each index of `items` with every `right` whose `left`, which is sorted, equals the item."""
    counts = np.bincount(left, minlength=size)
    rows = np.flatnonzero(counts[items])
    each = counts[items[rows]]
    offsets = np.arange(each.sum()) - np.repeat(np.cumsum(each) - each, each)
    return np.repeat(rows, each), right[np.repeat((np.cumsum(counts) - counts)[items[rows]], each) + offsets]
