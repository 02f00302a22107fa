"""What `summarise` and `ask` return. docs/api.md describes every field."""

from dataclasses import dataclass, field
from typing import Any, Literal

from bottomline.records import FIELDS, Record, plain

Status = Literal["ok", "no_abstract", "not_english", "too_long", "unreadable"]
Direction = Literal["increased", "decreased", "no difference"]
Side = Literal["yes", "no", "no difference shown"]
Verdict = Literal["yes", "no", "no difference shown", "mixed"]
Letter = Literal["A", "B", "C"]


@dataclass(frozen=True)
class Span:
    """A quotation: `record.<field>[start:end] == text`."""

    text: str
    start: int
    end: int
    field: Literal["abstract", "title"] = "abstract"


@dataclass(frozen=True)
class Sentence:
    text: str
    start: int
    end: int
    section: str | None
    roles: tuple[str, ...]
    score: float | None


@dataclass(frozen=True)
class CitedSentence(Sentence):
    record_id: str


@dataclass(frozen=True)
class SentenceScore:
    """A sentence's score in one round of choosing, and each feature's share of it."""

    round: int
    start: int
    end: int
    chosen: bool
    score: float
    shares: dict[str, float]


@dataclass(frozen=True)
class Effect:
    """An estimate as the abstract states it. `outcome` quotes the words that lead up to it."""

    measure: str
    value: float
    unit: str | None
    low: float | None
    high: float | None
    level: float | None
    p: str | None
    span: Span
    outcome: Span | None
    sentence: Span


@dataclass(frozen=True)
class Study:
    design: str | None = None
    design_span: Span | None = None
    sample_size: int | None = None
    sample_size_span: Span | None = None
    population: Span | None = None
    interventions: tuple[Span, ...] = ()
    outcomes: tuple[Span, ...] = ()
    effects: tuple[Effect, ...] = ()
    direction: Direction | None = None
    direction_span: Span | None = None
    side: Side | None = None
    side_span: Span | None = None


@dataclass(frozen=True, kw_only=True)
class Summary(Record):
    """A record with the sentences that answer `asked`: the record's own `question`, or else the call's."""

    asked: str | None = None
    status: Status = "ok"
    on_topic: bool | None = None
    sentences: tuple[Sentence, ...] = ()
    study: Study = field(default_factory=Study)
    explanation: tuple[SentenceScore, ...] | None = None

    def __post_init__(self) -> None:
        """The record was cleaned already, and the spans point into that very text."""


def summary_of(record: Record, **results: Any) -> Summary:
    return Summary(**{name: getattr(record, name) for name in FIELDS} | results)


@dataclass(frozen=True)
class Grade:
    letter: Letter | None
    reason: str


@dataclass(frozen=True)
class Excluded:
    record: Record
    reason: str


@dataclass(frozen=True)
class Origin:
    """What a source says of the records that it supplies."""

    source: str
    query: str | None = None
    translation: str | None = None
    found: int | None = None
    is_search: bool = False


@dataclass(frozen=True)
class Search:
    """Where the records came from. `found` is how many the source has; `retrieved`, how many were read."""

    source: str
    query: str | None
    translation: str | None
    date: str
    found: int
    retrieved: int
    included: int
    excluded: int


@dataclass(frozen=True)
class Brief:
    question: str
    question_types: tuple[str, ...]
    bottom_line: tuple[CitedSentence, ...]
    verdict: Verdict | None
    sides: dict[str, int] | None
    grade: Grade
    studies: tuple[Summary, ...]
    excluded: tuple[Excluded, ...]
    search: Search
    notice: str = "An automatic digest of abstracts, not medical advice. Read the studies before acting on it."

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form, which is the same in the CLI, the HTTP API and the MCP server."""
        return dict(plain(self))
