import collections
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bottomline import examples
from bottomline.cli import options
from bottomline.cli.messages import progress, tell

if TYPE_CHECKING:
    from bottomline.results import Summary

_COUNTED_AS = {
    "ok": "summarised",
    "no_abstract": "without abstract",
    "not_english": "not in English",
    "too_long": "too long",
    "unreadable": "unreadable",
}


def summarise(
    files: options.Files = None,
    question: Annotated[
        str | None, typer.Option("--question", "-q", help="The clinical question. A record's own overrides it.")
    ] = None,
    n: options.Sentences = 3,
    format: options.Format = None,
    output: options.Output = None,
    method: options.Method = "bottomline",
    model: options.Model = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show each feature's share of each sentence's score.")
    ] = False,
    jobs: Annotated[int, typer.Option("--jobs", "-j", min=1, max=60, help="Cores to use. The output is the same.")] = 1,
    input_format: options.InputFormat = None,
    columns: options.Columns = None,
    strict: options.Strict = False,
    example: options.Example = False,
) -> None:
    """Quote the three sentences of each abstract that answer a question."""
    from bottomline.cli.inputs import STANDARD_INPUT, Inputs
    from bottomline.cli.output import Destination
    from bottomline.parallel import ordered_map
    from bottomline.reports.report import Report
    from bottomline.summarising import Summariser, batches

    given: list[Path] = [*(files or []), *([examples.RECORDS] if example else [])]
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
        raise typer.Exit(1)
