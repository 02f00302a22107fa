"""Which way one study answers a yes/no question."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bottomline.annotation import lexicon, zones
from bottomline.annotation.asked import Asked
from bottomline.annotation.frames import polarity
from bottomline.annotation.questions import Question
from bottomline.annotation.tokens import token_hash
from bottomline.appraisal.stance_words import stance_words
from bottomline.appraisal.topic import rarities, topic_chances, word_presence
from bottomline.models.layers import bag_scores, linear, sigmoid, sum_by
from bottomline.models.store import Array, Model
from bottomline.results import Side

_PIVOTS = [token_hash(word) for word in ("than", "compared", "superior")]
_REACH = 8
_ADDRESSES, _MARGIN = 0.35, 0.04
_DENIAL = re.compile(
    r"\b(?:no|not(?! only)|neither|nor|none|cannot|fail(?:s|ed)? to|lack(?:s|ed)?|unlikely|little|unrelated|"
    r"un(?:affected|changed)|independent of|regardless|irrespective)\b|n't"
)
_ASIDE = re.compile(r"\([^()]*\)")
_CLAUSE_BREAK = re.compile(
    r",? (?:but|whereas|while|although|though|despite|except)\b|;|^(?:although|while|though|despite|whereas)[^,]*,|"
    r", and "
)
_NO_DIFFERENCE = re.compile(
    r"\b(?:no|not|neither|nor|little|fail\w* to|lack\w*|without)\b(?: \S+){0,6}? (?:significan|differ|effect|"
    r"associat|benefit|improv|reduc|increas|"
    r"decreas|lower|better|superior|more|relat|correlat|affect|influenc|impact|advantage|prevent|chang|alter|shorten|"
    r"efficac|predict|evidence|risk|protect)"
    r"|\b(?:similar|comparable|equivalent|equally|unrelated|unaffected|unchanged|ineffective|as (?!well|soon|early|"
    r"long|many|much|high|low)\w+ as|non-?inferior)\b"
)
_NOT_KNOWN = re.compile(
    r"insufficient|inconclusive|unclear|uncertain|not enough|conflicting|remains? to be|controversial|"
    r"(?:no|little|limited|lack of) (?:\w+ )?(?:evidence|data)|cannot be (?:drawn|determined)"
)
_SAMENESS = re.compile(
    r"\b(?:same|similar\w*|equal\w*|equivalent|comparable|as \w+ as|interchangeabl\w+|alternative|replace|substitute|"
    r"safe(?:ly)?|feasible|omit\w*|avoid\w*|enough|sufficient|adequate)\b"
)
_NEED = re.compile(
    r"\b(?:necessary|need(?:ed)?|required?|mandatory|essential|justified|warranted|worth\w*|contraindicat\w+|matter|"
    r"routine\w*)\b"
)
_DOUBT = re.compile(r"\b(?:really|always|still|truly|all|every|actually|any|only|accurate\w*|reliabl\w+)\b")
_UTMOST = re.compile(r"\b(?:most|best|first|ideal|optimal|primary|alone|adding|replace|entirely|consistently)\b")
_SHORTFALL = re.compile(
    r"\b(?:poor(?:ly)?|low|limited|only|few|inadequate\w*|unreliable|inaccurate|unnecessary|ineffective|weak(?:ly)?|"
    r"minimal|rarely|overestimat\w+|underestimat\w+|inferior|questionable|disappointing|myth|insufficient|minority|"
    r"minor|small|marginal|modest|doubt\w*|erroneous|misleading|suboptimal|unaware|inconsistent|variability|"
    r"abandon\w*|discouraged?|negligible|seldom|superfluous|inappropriate)\b"
)
_CLAIM = re.compile(
    r"\b(?:is|are|was|were|be|appears?) (?:an? )?(?:\w+ly |safe and )?(?:effective|efficacious|superior|better|"
    r"useful|associated)\b|\b(?:significantly \w+|reduce[sd]|improve[sd]|increase[sd]|prevent(?:s|ed)|resulted in)\b"
)
_MOVES = lexicon.UP | lexicon.DOWN
_JUDGES = lexicon.BETTER | lexicon.WORSE


class Reading(NamedTuple):
    """`row` is the sentence that answers; `opposes` says that it points against the question's own direction."""

    row: int
    leaning: list[float]
    bearing: list[float]
    opposes: bool
    finds_no_difference: bool
    lacks_the_effect: bool
    is_unknown: bool


@functools.lru_cache(maxsize=512)
def _kind(question: Question) -> tuple[bool, ...]:
    text = question.text.lower()
    is_harm = (question.names_a_harm * question.frame_words[:, 1]).sum() > 0
    return *(bool(pattern.search(text)) for pattern in (_SAMENESS, _NEED, _DOUBT, _UTMOST)), bool(is_harm)


class Sides:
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
        opens = self.is_conclusion & ~layout.neighbour(self.is_conclusion, -1)
        looks_ahead = batch.tokens.count(lexicon.FUTURE) > 0
        self.rows = layout.best(
            2.0 * self.is_conclusion + self.overlap[:, 0] + 0.3 * self.overlap[:, 2] + 0.25 * opens - 0.3 * looks_ahead
        )
        tokens, (matched, word) = batch.tokens, asked.matches
        self.is_subject, self.is_target, self.is_comparator = (
            np.bincount(matched, parts[word, part], len(tokens)) > 0 for part in range(3)
        )

    def read(self, index: int) -> Reading:
        batch, question, row = self.batch, self.asked.questions[index], int(self.rows[index])
        rows, text = batch.layout.rows(index), batch.texts[row].lower()
        clause, inside = self._main_clause(row)
        others = [
            batch.texts[other].lower()
            for other in range(rows.start, rows.stop)
            if self.is_conclusion[other] and other != row
        ]
        denies, anywhere = bool(_DENIAL.search(clause)), bool(_DENIAL.search(text))
        null = bool(_NO_DIFFERENCE.search(clause))
        # "No evidence of benefit" is a finding of no difference; "insufficient evidence" is none at all.
        unknown = bool(_NOT_KNOWN.search(clause)) and not re.search(
            r"\b(?:no|little) (?:\w+ )?evidence (?:of|that|for|to s)", clause
        )
        # "Effective, with no added cost" affirms before it denies.
        denial, claim = _DENIAL.search(clause), _CLAIM.search(clause)
        if (
            denial
            and claim
            and claim.end() + 8 < denial.start()
            and not re.search(r"\b(?:was|were|is|are|did|does|do) $", clause[: denial.start()])
        ):
            denies = null = False
        same, need, doubt, utmost, harm = _kind(question)
        change, valence = self._pointing(inside, question.frame.change)
        frame = question.frame
        # To improve a harm is to lower it.
        as_change = -valence if harm else 0
        agreement = 0 if denies or null else frame.change * (change or as_change) or frame.valence * valence
        trails = self._subject_is_the_yardstick(inside)
        agreement *= -1 if trails else 1
        reports = batch.zones[rows, zones.RESULTS] * (self.overlap[rows, 0] + 0.05) ** 2
        counts = np.minimum(batch.cue_counts[rows], 1)
        results = (reports @ counts / (reports.sum() + 0.02)).tolist()
        cue = dict(zip(lexicon.CUES, results, strict=True))
        own = dict(zip(lexicon.CUES, counts[row - rows.start].tolist(), strict=True))
        features = [
            denies,
            anywhere,
            null,
            null and not denies,
            null and same,
            denies and same,
            denies and need,
            sum(bool(_DENIAL.search(other)) for other in others) / (len(others) + 0.5),
            bool(others and _DENIAL.search(others[0])),
            bool(_NOT_KNOWN.search(text)),
            any(map(_NOT_KNOWN.search, others)),
            any(word not in question.text.lower() for word in _SHORTFALL.findall(text)),
            same,
            need,
            doubt,
            need and not anywhere and bool(re.search(r"\bsafe|without|omit|avoid|sufficient", text)),
            same and not null and bool(change),
            agreement > 0,
            agreement < 0,
            (valence > 0) and not denies,
            valence < 0,
            bool(change) and not denies,
            cue[lexicon.NEGATION],
            cue[lexicon.SAME],
            (cue[lexicon.NEGATION] + cue[lexicon.SAME]) * same,
            cue[lexicon.UP] + cue[lexicon.DOWN],
            cue[lexicon.STATISTIC],
            own[lexicon.HEDGE],
            own[lexicon.CONTRAST],
            own[lexicon.FUTURE],
            min(sum(bool(_SHORTFALL.search(other)) for other in others), 1),
            utmost,
            trails,
            bool(frame.subject.any() and not self.is_subject[inside].any()),
            bool(frame.target.any() and not self.is_target[inside].any()),
            bool(frame.comparator.any() and not same and not re.search(r"\bthan\b|superior|compared|prefer", text)),
            bool(claim) and not denies,
            denies * float(self.overlap[row, 0]),
            (null or own[lexicon.SAME]) and bool(frame.change or frame.comparator.any()) and not same,
            same and bool(re.search(r"\bdiffer|\bthan\b|\bvari", clause)) and not denies,
        ]
        bearing = [
            *self.coverage[index].tolist(),
            *self.overlap[row].tolist(),
            float(self.overlap[rows, 0].max()),
            float(self.topic[index]),
            float(batch.zones[row, zones.CONCLUSIONS]),
            bool(_NOT_KNOWN.search(text)),
            any(map(_NOT_KNOWN.search, others)),
            own[lexicon.FUTURE],
            bool(null or change or valence),
        ]
        opposes = agreement < 0 and bool(self.is_target[inside].any() or not frame.change)
        return Reading(
            row, features, bearing, opposes, null, null and not same and bool(frame.change or frame.valence), unknown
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
        return bool(len(pivots) and len(subjects) and tokens.place[pivots[0]] > 3 and 0 < subjects[0] - pivots[0] <= 5)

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
            cues = [i for i, flag in enumerate(flags) if flag & wanted and not self.is_subject[clause[i]]]
            # "More effective" is no rise.
            cues = [i for i in cues if not (flags[i] & _MOVES and flags[min(i + 1, len(flags) - 1)] & _JUDGES)]
            distances = [min(target - i if i <= target else i - target + 2 for target in targets) for i in cues]
            # A word that the question has in another sense, as in "lower body", points nowhere.
            near = [
                (distance, i)
                for distance, i in zip(distances, cues, strict=True)
                if distance <= _REACH and not (in_question[i] and flags[i] & _MOVES and not agrees(i))
            ]
            return flags[min(near)[1]] if near else 0

        return polarity(nearest(_MOVES), lexicon.UP, lexicon.DOWN), polarity(
            nearest(_JUDGES), lexicon.BETTER, lexicon.WORSE
        )


def side_chances(model: Model, sides: Sides, readings: Sequence[Reading], indices: Array) -> Array:
    """For each reading, the chance that the study addresses the question, and if so that it says yes."""
    from_words = bag_scores(model, "words", stance_words(sides.asked, sides.is_conclusion, sides.rows))[indices]
    leaning = np.array([reading.leaning for reading in readings])
    bearing = np.array([reading.bearing for reading in readings])
    return sigmoid(np.hstack((linear(model, "bearing", bearing), linear(model, "leaning", leaning) + from_words)))


def decide_side(addresses: float, says_yes: float, reading: Reading, coverage: Array) -> Side | None:
    if addresses < _ADDRESSES or coverage[1] < 0.25 or coverage[2] < 0.1:
        return None  # another treatment, or another outcome
    if reading.lacks_the_effect:
        return "no difference shown" if says_yes < 0.6 and not reading.is_unknown else None
    if reading.opposes:
        return "no" if says_yes < 0.6 else None  # "reduces deaths" never agrees with "increases deaths"
    if abs(says_yes - 0.5) < _MARGIN or reading.is_unknown:
        return None
    return "yes" if says_yes > 0.5 else "no difference shown" if reading.finds_no_difference else "no"


def find_sides(model: Model, topic_model: Model, asked: Asked, wanted: Array) -> list[tuple[Side | None, int]]:
    """Each abstract's side and the sentence that it was read from; None unless it is `wanted` and asked yes or no."""
    found: list[tuple[Side | None, int]] = [(None, 0)] * len(wanted)
    indices = np.flatnonzero(wanted & [question.frame.is_yes_no for question in asked.questions])
    if len(indices):
        sides = Sides(topic_model, asked)
        readings = [sides.read(index) for index in indices.tolist()]
        for index, reading, (addresses, says_yes) in zip(
            indices, readings, side_chances(model, sides, readings, indices), strict=True
        ):
            found[index] = decide_side(addresses, says_yes, reading, sides.coverage[index]), reading.row
    return found
