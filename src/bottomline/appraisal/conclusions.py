"""Find the clause of each abstract that answers its question, and read what it says."""

import re
from typing import NamedTuple

import numpy as np

from bottomline.annotation import lexicon, zones
from bottomline.annotation.asked import Asked
from bottomline.annotation.frames import polarity
from bottomline.annotation.tokens import word_hashes
from bottomline.appraisal import stance_cues as cues
from bottomline.appraisal.topic import rarities, topic_chances, word_presence
from bottomline.models.layers import sum_by
from bottomline.models.store import Array, Model

_ASIDE = re.compile(r"\([^()]*\)")
_CLAUSE_BREAK = re.compile(
    r",? (?:but|whereas|while|although|though|despite|except)\b|;|^(?:although|while|though|despite|whereas)[^,]*,|"
    r", and "
)
_AUXILIARY_LAST = re.compile(r"\b(?:was|were|is|are|did|does|do) $")
_PIVOTS = word_hashes(("than", "compared", "superior"))
_DRUG_TYPES = (109, 116, 121, 127, 195, 196)
_REACH = 8  # tokens between a word of direction and what it describes
_MOVES = lexicon.UP | lexicon.DOWN
_JUDGES = lexicon.BETTER | lexicon.WORSE


class Answer(NamedTuple):
    """The answering sentence (`row`, `text`), its main `clause`, and the `others` of the conclusion, in lower case.

    `agreement` is +1 if the clause points the way that the question asks, and -1 if the opposite way.
    """

    row: int
    text: str
    clause: str
    others: list[str]
    denies: bool
    claims: bool
    finds_no_difference: bool
    is_unknown: bool
    change: int
    valence: int
    agreement: int
    subject_trails: bool
    names_subject: bool
    names_target: bool
    is_about_another: bool


class Conclusions:
    """Reads the conclusions of a batch against its questions."""

    def __init__(self, topic_model: Model, asked: Asked) -> None:
        self.asked, self.batch, self.topic = asked, asked.abstracts, topic_chances(topic_model, asked)
        batch, words, layout, size = self.batch, asked.words, asked.abstracts.layout, len(asked.abstracts)
        rarity, present = rarities(topic_model, asked.topic_keys & 0xFFFFFFFF), word_presence(asked)
        parts = np.concatenate([question.frame_words for question in asked.questions])
        weights = np.column_stack((rarity, rarity[:, None] * parts[:, :2]))
        totals = sum_by(words.abstract, weights, size)
        # Of the whole question, its subject and its target: the share that the abstract has.
        self.coverage = (sum_by(words.abstract, weights * present[:, None], size) + 1e-6) / (totals + 1e-6)
        self.overlap = sum_by(words.sentence, weights[words.word], len(batch.texts)) / (totals + 1e-6)[layout.abstract]
        concluding = batch.zones[:, zones.CONCLUSIONS]
        self.is_conclusion = concluding >= np.minimum(layout.max(concluding), 0.5)
        # A study whose title and conclusions never name the drug asked about has concluded on something else.
        is_drug = parts[:, 0] & np.isin(np.concatenate([q.topic_types for q in asked.questions]), _DRUG_TYPES)
        concluded = words.in_title | (np.bincount(words.word, self.is_conclusion[words.sentence], len(is_drug)) > 0)
        drugs, subjects_named = sum_by(words.abstract, np.column_stack((is_drug, parts[:, 0] & concluded)) * 1, size).T
        self.is_about_another = (drugs > 0) & (subjects_named == 0)
        opens = self.is_conclusion & ~layout.neighbour(self.is_conclusion, -1)
        looks_ahead = batch.tokens.count(lexicon.FUTURE) > 0
        self.rows = layout.best(
            2.0 * self.is_conclusion + self.overlap[:, 0] + 0.3 * self.overlap[:, 2] + 0.25 * opens - 0.3 * looks_ahead
        )
        tokens, (matched, word) = batch.tokens, asked.matches
        self.is_subject, self.is_target, self.is_comparator = (
            np.bincount(matched, parts[word, part], len(tokens)) > 0 for part in range(3)
        )

    def read(self, index: int) -> Answer:
        batch, question, row = self.batch, self.asked.questions[index], int(self.rows[index])
        frame, rows = question.frame, batch.layout.rows(index)
        clause, inside = self._main_clause(row)
        denial, claim = cues.DENIAL.search(clause), cues.CLAIM.search(clause)
        null = cues.NO_DIFFERENCE.search(clause)
        first = min((found.start() for found in (denial, null) if found), default=0)
        # "Effective, with no added cost" affirms before it denies.
        is_afterthought = bool(claim and claim.end() + 8 < first and not _AUXILIARY_LAST.search(clause[:first]))
        denies = bool(denial) and not is_afterthought
        finds_none = bool(null) and not is_afterthought
        change, valence = self._pointing(inside, frame.change)
        # To improve a harm is to lower it.
        implied_change = -valence if question.targets_a_harm else 0
        agreement = 0 if denies or finds_none else frame.change * (change or implied_change) or frame.valence * valence
        trails = self._subject_is_the_yardstick(inside)
        return Answer(
            row=row,
            text=batch.texts[row].lower(),
            clause=clause,
            others=[
                batch.texts[at].lower() for at in range(rows.start, rows.stop) if self.is_conclusion[at] and at != row
            ],
            denies=denies,
            claims=bool(claim) and not denies,
            finds_no_difference=finds_none,
            # "No evidence of benefit" is a finding of no difference; "insufficient evidence" is none at all.
            is_unknown=bool(cues.NOT_KNOWN.search(clause)) and not cues.NOTHING_SHOWN.search(clause),
            change=change,
            valence=valence,
            agreement=-agreement if trails else agreement,
            subject_trails=trails,
            names_subject=bool(self.is_subject[inside].any() or not question.frame_words[:, 0].any()),
            is_about_another=bool(self.is_about_another[index]),
            names_target=bool(self.is_target[inside].any() or not question.frame_words[:, 1].any()),
        )

    def _main_clause(self, row: int) -> tuple[str, Array]:
        """The clause with most of the question's words, and its tokens."""
        tokens, text = self.batch.tokens, self.batch.texts[row].replace("İ", "I").lower()
        text = _ASIDE.sub(lambda found: " " * len(found[0]), text)
        own = np.arange(tokens.bounds[row], tokens.bounds[row + 1])
        breaks = list(_CLAUSE_BREAK.finditer(text))
        if not breaks:
            return text, own
        cuts = [0, *(found.start() or found.end() for found in breaks), len(text)]
        clause = np.searchsorted(cuts, tokens.start[own], side="right") - 1
        weight = np.bincount(
            clause, self.asked.in_question[own] + 0.7 * self.is_target[own] + 1.5 * self.is_subject[own], len(cuts) - 1
        )
        weight[0] *= 1.3 if breaks[0].start() else 0.5  # a sentence that opens with "although" makes its point later
        best = int(weight.argmax())
        return text[cuts[best] : cuts[best + 1]], own[clause == best]

    def _subject_is_the_yardstick(self, clause: Array) -> bool:
        """Whether what was asked about comes only after "than": then it is the other that did better or worse."""
        tokens = self.batch.tokens
        pivots = clause[np.isin(tokens.word[clause], _PIVOTS)]
        subjects = clause[self.is_subject[clause] & ~self.is_comparator[clause]]
        return bool(len(pivots) and len(subjects) and tokens.place[pivots[0]] > 1 and 0 < subjects[0] - pivots[0] <= 5)

    def _pointing(self, clause: Array, asked_change: int) -> tuple[int, int]:
        """The direction and the judgement nearest to what the question asks about."""
        flags = self.batch.tokens.flags[clause].tolist()
        targets = (
            np.flatnonzero(self.is_target[clause]).tolist()
            or np.flatnonzero(self.asked.in_question[clause]).tolist()
            or [0]
        )

        in_question = self.asked.in_question[clause].tolist()

        def agrees(index: int) -> bool:
            return polarity(flags[index], lexicon.UP, lexicon.DOWN) == asked_change

        def nearest(wanted: int) -> int:
            found = [i for i, flag in enumerate(flags) if flag & wanted and not self.is_subject[clause[i]]]
            # "More effective" is no rise.
            found = [i for i in found if not (flags[i] & _MOVES and flags[min(i + 1, len(flags) - 1)] & _JUDGES)]
            distances = [min(target - i if i <= target else i - target + 2 for target in targets) for i in found]
            # A word that the question has in another sense, as in "lower body", points nowhere.
            near = [
                (distance, i)
                for distance, i in zip(distances, found, strict=True)
                if distance <= _REACH and not (in_question[i] and flags[i] & _MOVES and not agrees(i))
            ]
            return flags[min(near)[1]] if near else 0

        return polarity(nearest(_MOVES), lexicon.UP, lexicon.DOWN), polarity(
            nearest(_JUDGES), lexicon.BETTER, lexicon.WORSE
        )
