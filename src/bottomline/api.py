"""The public calls."""

import os
from collections.abc import Iterable, Iterator

from bottomline.readers.sources import read
from bottomline.records import RecordLike
from bottomline.results import Brief, Summary
from bottomline.summarising import Summariser, batches
from bottomline.synthesis.brief import compose, prepare

__all__ = ["ask", "read", "summarise", "summarize"]


def summarise(
    question: str | None,
    records: Iterable[RecordLike],
    n: int = 3,
    method: str = "bottomline",
    *,
    model: str | os.PathLike[str] | None = None,
    explain: bool = False,
) -> Iterator[Summary]:
    """Yield, for every record and in their order, the `n` sentences that answer the question.

    `question` may be None if each record has its own. `model` is a folder that `bottomline train`
    wrote. `explain` adds each feature's share of each sentence's score.
    """
    summariser = Summariser(question, n, method, model, explain)
    return (summary for batch in batches(records) for summary in summariser(batch))


summarize = summarise


def ask(question: str, records: Iterable[RecordLike]) -> Brief:
    """Answer a question across the records: a quoted bottom line, a verdict and an estimated grade."""
    return compose(prepare(question, records))
