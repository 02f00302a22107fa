"""What every writer is given."""

from collections.abc import Iterable
from typing import NamedTuple

from bottomline.results import Brief, Summary


class Report(NamedTuple):
    """`summaries` may be a stream, to be read once. A brief's are its studies."""

    question: str | None
    summaries: Iterable[Summary]
    brief: Brief | None = None

    @classmethod
    def of(cls, brief: Brief) -> "Report":
        return cls(brief.question, brief.studies, brief)
