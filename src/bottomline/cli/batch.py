from pathlib import Path
from typing import Annotated, Literal

import typer

from bottomline.cli import options
from bottomline.cli.messages import progress, tell
from bottomline.errors import UsageError


def batch(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Exports, or folders of them.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the shards.")],
    questions: Annotated[
        list[str] | None, typer.Option("--question", "-q", help="A question. May be repeated.")
    ] = None,
    question_file: Annotated[
        Path | None, typer.Option("--questions", help="A text file with one question a line.")
    ] = None,
    format: Annotated[
        Literal["jsonl", "parquet"], typer.Option("--format", "-f", case_sensitive=False, help="The shards' format.")
    ] = "jsonl",
    n: options.Sentences = 3,
    method: options.Method = "bottomline",
    model: options.Model = None,
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", min=1, help="Cores to use. Default: one, or all under Ray.")
    ] = None,
    engine: Annotated[
        Literal["local", "ray"], typer.Option(case_sensitive=False, help="Where the work runs.")
    ] = "local",
    address: Annotated[
        str | None, typer.Option(help="Join the Ray cluster at this address. Implies --engine ray.")
    ] = None,
) -> None:
    """Summarise many files into shards. Run it again to resume."""
    from bottomline.batch.running import run_batch
    from bottomline.readers.streams import text_lines
    from bottomline.summarising import Summariser

    asked = [*(questions or []), *(filter(None, map(str.strip, text_lines(question_file))) if question_file else ())]
    if not asked:
        raise UsageError("There is no question. Give one with -q, or a file of them with --questions.")
    summarisers = list(
        dict.fromkeys(Summariser(question, n, method.lower(), model and model.resolve()) for question in asked)
    )
    with progress() as update:
        entries = run_batch(
            summarisers,
            files,
            output,
            format=format,
            jobs=jobs,
            on_ray=engine == "ray" or bool(address),
            address=address,
            progress=lambda done, total, shards: update(f"{done:,} of {total:,} files, {shards:,} shards", done, total),
        )
    errors = [entry["error"] for entry in entries if entry["error"]]
    for error in errors:
        tell(f"Error: {error}")
    records, unreadable = (sum(entry[name] for entry in entries) for name in ("records", "unreadable"))
    tell(
        f"{records:,} records ({unreadable:,} unreadable) from {len(entries):,} files ({len(errors):,} with errors) are in {output}"
    )
    if errors:
        raise typer.Exit(1)
