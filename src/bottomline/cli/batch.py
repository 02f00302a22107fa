from pathlib import Path

import click

from bottomline.cli import options
from bottomline.cli.messages import progress, tell
from bottomline.errors import UsageError


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.PATH, metavar="FILE...")
@click.option("--output", "-o", required=True, type=options.PATH, help="The folder for the shards.")
@click.option("--question", "-q", "questions", multiple=True, help="A question. May be repeated.")
@click.option("--questions", "question_file", type=options.PATH, help="A text file with one question a line.")
@click.option("--format", "-f", type=options.one_of("jsonl", "parquet"), default="jsonl", help="The shards' format.")
@options.sentences
@options.method
@options.model
@click.option(
    "--jobs", "-j", type=options.ONE_OR_MORE, metavar="N", help="Cores to use. Default: one, or all under Ray."
)
@click.option("--engine", type=options.one_of("local", "ray"), default="local", help="Where the work runs.")
@click.option("--address", help="Join the Ray cluster at this address. Implies --engine ray.")
def batch(
    files: tuple[Path, ...],
    output: Path,
    questions: tuple[str, ...],
    question_file: Path | None,
    format: str,
    n: int,
    method: str,
    model: Path | None,
    jobs: int | None,
    engine: str,
    address: str | None,
) -> None:
    """Summarise many files into shards. Run it again to resume."""
    from bottomline.batch.running import run_batch
    from bottomline.readers.streams import text_lines
    from bottomline.summarising import Summariser

    asked = [*questions, *(filter(None, map(str.strip, text_lines(question_file))) if question_file else ())]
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
        f"{records:,} records ({unreadable:,} unreadable) from {len(entries):,} files ({len(errors):,} with errors) "
        f"are in {output}"
    )
    if errors:
        raise SystemExit(1)
