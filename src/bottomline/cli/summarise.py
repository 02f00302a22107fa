import collections
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bottomline import examples
from bottomline.cli import options
from bottomline.cli.messages import progress, tell
from bottomline.errors import UsageError

if TYPE_CHECKING:
    from bottomline.results import Summary

_COUNTED_AS = {
    "ok": "summarised",
    "no_abstract": "without abstract",
    "not_english": "not in English",
    "too_long": "too long",
    "unreadable": "unreadable",
}


@click.command(short_help="Quote the sentences of each abstract that answer a question.")
@options.files
@click.option("--question", "-q", help="The clinical question. A record's own overrides it.")
@options.sentences
@options.format
@options.output
@options.method
@options.model
@click.option("--explain", is_flag=True, help="Show each feature's share of each sentence's score.")
@click.option(
    "--jobs", "-j", type=click.IntRange(1, 60), metavar="N", default=1, help="Cores to use. The output is the same."
)
@options.input_format
@options.columns
@options.strict
@options.example
def summarise(
    files: tuple[Path, ...],
    question: str | None,
    n: int,
    format: str | None,
    output: Path | None,
    method: str,
    model: Path | None,
    explain: bool,
    jobs: int,
    input_format: str | None,
    columns: tuple[str, ...],
    strict: bool,
    example: bool,
) -> None:
    """Quote the three sentences of each abstract that answer a question.

    A FILE is an export, a folder of them, or - for standard input, which is also the default.
    """
    from bottomline.cli.inputs import STANDARD_INPUT, Inputs
    from bottomline.cli.output import Destination
    from bottomline.parallel import ordered_map
    from bottomline.reports.report import Report
    from bottomline.summarising import Summariser, batches

    given: list[Path] = [*files, *([examples.RECORDS] if example else [])]
    if question is None and any(str(path).endswith("?") for path in given):
        raise UsageError('Give the question with -q: bottomline summarise -q "QUESTION" FILE')
    summariser = Summariser(
        examples.QUESTION if example and question is None else question, n, method.lower(), model, explain
    )
    inputs = Inputs(given or [STANDARD_INPUT], input_format, columns, strict)
    destination, counts = Destination(format, output, inputs.files), collections.Counter[str]()
    retracted = 0

    def summaries() -> Iterator["Summary"]:
        nonlocal retracted
        with progress(shown=not destination.is_terminal) as update:
            for batch in ordered_map(summariser, batches(inputs.records()), jobs):
                counts.update(summary.status for summary in batch)
                retracted += sum(bool(summary.retracted) for summary in batch)
                update(f"{counts.total():,} records")
                yield from batch

    destination.write(Report(summariser.question, summaries()))
    parts = ", ".join(
        f"{counts[status]:,} {name}" for status, name in _COUNTED_AS.items() if counts[status] or status == "ok"
    )
    tell(f"{counts.total():,} read: {parts}{f' ({retracted:,} retracted)' if retracted else ''}")
    if inputs.failures:
        raise SystemExit(1)
