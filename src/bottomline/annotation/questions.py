"""A clinical question, annotated: its words, concepts and types."""

import functools
from collections.abc import Sequence

import numpy as np

from bottomline import limits
from bottomline.annotation import lexicon
from bottomline.annotation.concepts import Mentions, tag_concepts
from bottomline.annotation.frames import Frame, parse_frame
from bottomline.annotation.tokens import Tokens, stem_hashes
from bottomline.annotation.vocabulary import NO_CONCEPT, vocabulary
from bottomline.errors import UsageError
from bottomline.models import store
from bottomline.models.layers import Bags, bag_scores, mix, sigmoid
from bottomline.models.store import Array, Model
from bottomline.text.cleaning import clean_line

QUESTION_TYPES = (
    "Device",
    "Diagnosis",
    "Epidemiology",
    "Etiology",
    "History",
    "Management",
    "Pharmacological",
    "Physical Finding",
    "Procedure",
    "Prognosis",
    "Test",
    "Treatment and Prevention",
)
_HARM_TYPES = (37, 46, 47, 48, 184, 191)  # injuries, diseases, symptoms
_HARMS = stem_hashes(
    "pain mortality death died die symptom severity risk adverse complication failure anxiety depression disability "
    "fatigue "
    "stress distress relapse recurrence infection error cost stay admission readmission hospitalization "
    "hospitalisation "
    "cholesterol pressure glucose hba1c weight bmi resistance loss bleeding fall fracture incidence morbidity duration"
)
_GOODS = stem_hashes(
    "survival free quality relief recovery remission cure healing control satisfaction function cessation "
    "improvement response success"
)
_THRESHOLD, _THRESHOLD_OF_LIKELIEST = 0.4, 0.2


def checked_question(text: object) -> str:
    if isinstance(text, str) and len(text) > limits.QUESTION_CHARACTERS:
        raise UsageError(
            f"The question has {len(text):,} characters; the limit is {limits.QUESTION_CHARACTERS:,}. Shorten it."
        )
    if not isinstance(text, str) or not any(character.isalnum() for character in clean_line(text)):
        raise UsageError('The question is empty. Ask one, such as "Does zinc shorten colds?"')
    return clean_line(text)


class Question:
    def __init__(self, text: str) -> None:
        self.text = text
        # In a question typed in capitals, no word stands out as an acronym.
        self.tokens = Tokens([text.lower() if text.isupper() and " " in text else text])
        self.mentions: Mentions = tag_concepts(vocabulary(), self.tokens)
        self.is_topic = self.tokens.content & ~self.tokens.has(lexicon.ASKING)
        self.topic_stems = np.unique(self.tokens.stem[self.is_topic])
        self.stem_pairs = np.unique(mix(self.tokens.stem[:-1], self.tokens.stem[1:]))
        concept = self.mentions.per_token(self.mentions.concept, len(self.tokens))
        named = np.flatnonzero((concept != NO_CONCEPT) & self.is_topic)
        named = named[np.argsort(concept[named], kind="stable")]
        self.concept_words = concept[named], self.tokens.stem[named]
        self.type_counts = self.mentions.type_counts(self.tokens)[0]

    @functools.cached_property
    def frame(self) -> Frame:
        return parse_frame(self.tokens)

    def topic_words_in(self, tokens: Array) -> Array:
        """Which of `topic_stems` occur among the marked tokens."""
        return np.isin(self.topic_stems, self.tokens.stem[tokens])

    @functools.cached_property
    def topic_types(self) -> Array:
        """The semantic type of each of `topic_stems`, or zero."""
        _, first = np.unique(self.tokens.stem[self.is_topic], return_index=True)
        return self.mentions.per_token(self.mentions.type, len(self.tokens))[self.is_topic][first]

    @functools.cached_property
    def names_a_harm(self) -> Array:
        """For each of `topic_stems`: 1 for a harm, and -3 for a word that outweighs it, as in "pain relief"."""
        is_harm = np.isin(self.topic_stems, _HARMS) | np.isin(self.topic_types, _HARM_TYPES)
        return is_harm - 3.0 * np.isin(self.topic_stems, _GOODS)

    @functools.cached_property
    def targets_a_harm(self) -> bool:
        return bool(self.names_a_harm @ self.frame_words[:, 1] > 0)

    @functools.cached_property
    def frame_words(self) -> Array:
        """For each of `topic_stems`, whether it is in the frame's subject, target and comparator."""
        return np.column_stack(
            [self.topic_words_in(part) for part in (self.frame.subject, self.frame.target, self.frame.comparator)]
        )

    @functools.cached_property
    def type_mask(self) -> Array:
        return np.asarray(decide_types(store.bundled("question_types"), [self])[0])

    @property
    def types(self) -> tuple[str, ...]:
        return tuple(name for name, held in zip(QUESTION_TYPES, self.type_mask, strict=True) if held)


@functools.lru_cache(maxsize=512)
def annotate_question(text: str) -> Question:
    return Question(text)


def type_features(questions: Sequence[Question]) -> Bags:
    parts = [_type_hashes(question) for question in questions]
    return Bags(np.concatenate(parts), np.repeat(np.arange(len(parts)), [len(part) for part in parts]), len(parts))


def _type_hashes(question: Question) -> Array:
    tokens, mentions = question.tokens, question.mentions
    types = np.where(mentions.second_type > 0, mentions.second_type, mentions.type)
    type_of_token = mentions.per_token(types, len(tokens))
    abstracted = np.where(type_of_token > 0, type_of_token, tokens.stem).astype(np.uint32)
    # Clinicians tell the case first; what they ask is in the last sentence.
    asked = tokens.start > question.text.rfind(". ")
    kinds = (
        tokens.stem,
        tokens.stem[asked],
        mix(tokens.shifted(tokens.stem, -1), tokens.stem),
        mix(tokens.shifted(abstracted, -1), abstracted)[asked],
        tokens.suffix[asked],
        types,
        types[asked[mentions.first]],
    )
    return np.unique(np.concatenate([mix(values, index) for index, values in enumerate(kinds)]))


def decide_types(model: Model, questions: Sequence[Question]) -> Array:
    chances = sigmoid(bag_scores(model, "words", type_features(questions)))
    likeliest = chances == chances.max(axis=1, keepdims=True)
    return np.asarray((chances >= _THRESHOLD) | (likeliest & (chances >= _THRESHOLD_OF_LIKELIEST)))
