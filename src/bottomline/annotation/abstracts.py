"""The one annotated form of a batch of abstracts, which every method and appraisal reads."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np

from bottomline.annotation import discourse, lexicon, pico
from bottomline.annotation.abbreviations import Abbreviation, find_abbreviations
from bottomline.annotation.concepts import Mentions, tag_concepts
from bottomline.annotation.layout import Layout
from bottomline.annotation.roles import decide_roles, role_chances
from bottomline.annotation.sentences import Span, split_sentences
from bottomline.annotation.tokens import Tokens, keyed
from bottomline.annotation.vocabulary import vocabulary
from bottomline.annotation.zones import zones_from_text, zones_given_headings
from bottomline.models import store
from bottomline.models.layers import sum_by
from bottomline.models.store import Array
from bottomline.records import Record


class Abstracts:
    """Sentences are numbered through the whole batch. Each annotation is computed on first use."""

    def __init__(self, records: Sequence[Record], spans: Sequence[list[Span]] | None = None) -> None:
        spans = [split_sentences(record.abstract or "") for record in records] if spans is None else spans
        self.records = records
        self.spans = [span for own in spans for span in own]
        self.sections = [span.section for span in self.spans]
        self.texts = [
            (record.abstract or "")[span.start : span.end]
            for record, own in zip(records, spans, strict=True)
            for span in own
        ]
        self.layout = Layout([len(own) for own in spans])
        self.tokens = Tokens(self.texts)

    @classmethod
    def from_sentences(cls, abstracts: Sequence[Sequence[tuple[str | None, str]]]) -> Self:
        """Annotate (heading, sentence) pairs that a corpus has already split."""
        batch = cls([])
        batch.records = [Record()] * len(abstracts)
        batch.sections = [section for abstract in abstracts for section, _ in abstract]
        batch.texts = [text for abstract in abstracts for _, text in abstract]
        batch.layout, batch.tokens = Layout([len(abstract) for abstract in abstracts]), Tokens(batch.texts)
        return batch

    def __len__(self) -> int:
        return self.layout.size

    @cached_property
    def titles(self) -> Tokens:
        return Tokens([record.title or "" for record in self.records])

    @cached_property
    def token_abstract(self) -> Array:
        return np.asarray(self.layout.abstract[self.tokens.owner])

    @cached_property
    def lengths(self) -> Array:
        """Words in each sentence."""
        return self.tokens.count(lexicon.WORD)

    @cached_property
    def cue_counts(self) -> Array:
        """For each sentence, how many words it has of each class in `lexicon.CUES`."""
        cued = np.flatnonzero(self.tokens.has(sum(lexicon.CUES)))
        held = (self.tokens.flags[cued, None] & np.array(lexicon.CUES, np.uint32)) > 0
        return sum_by(self.tokens.owner[cued], held.astype(np.float32), self.tokens.size)

    @cached_property
    def dependence(self) -> Array:
        return discourse.dependence(self.texts) * (self.layout.index > 0)

    @cached_property
    def calls_for_research(self) -> Array:
        return discourse.calls_for_research(self.texts)

    @cached_property
    def _stems(self) -> tuple[Array, Array]:
        return np.unique(keyed(self.token_abstract, self.tokens.stem), return_inverse=True)

    @property
    def stem_keys(self) -> Array:
        """Each abstract's distinct stems, as sorted (abstract, stem) keys."""
        return self._stems[0]

    @property
    def stem_index(self) -> Array:
        """Each token's place in `stem_keys`."""
        return self._stems[1]

    @cached_property
    def abbreviations(self) -> list[Abbreviation]:
        return list(find_abbreviations(self.tokens))

    @cached_property
    def mentions(self) -> Mentions:
        return tag_concepts(vocabulary(), self.tokens, self.layout.abstract, self.abbreviations)

    @cached_property
    def token_types(self) -> Array:
        return self.mentions.per_token(self.mentions.type, len(self.tokens))

    @cached_property
    def type_counts(self) -> Array:
        return self.mentions.type_counts(self.tokens)

    @cached_property
    def zones(self) -> Array:
        """The chance of each zone, for each sentence."""
        return zones_given_headings(zones_from_text(store.bundled("zones"), self.tokens, self.layout), self.sections)

    @cached_property
    def role_chances(self) -> Array:
        return role_chances(store.bundled("roles"), self.zones, self.sections, self.tokens, self.layout)

    @cached_property
    def roles(self) -> Array:
        return decide_roles(self.role_chances)

    @cached_property
    def elements(self) -> Array:
        """The chance of each PICO element, for each token."""
        return pico.element_chances(store.bundled("pico"), self.tokens, self.token_types, self.zones, self.stem_index)
