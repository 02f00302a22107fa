import sys
from pathlib import Path

import click

from bottomline import limits
from bottomline.cli import options
from bottomline.cli.messages import progress, tell
from bottomline.errors import InputError

_folder = click.argument("folder", type=options.PATH, metavar="LIBRARY")


@click.group()
def library() -> None:
    """Keep a local collection of records, and search it offline."""


@library.command()
@_folder
@options.files
@options.input_format
@options.columns
def add(folder: Path, files: tuple[Path, ...], input_format: str | None, columns: tuple[str, ...]) -> None:
    """Add exports in the order given, making the library if need be."""
    from bottomline.cli.inputs import STANDARD_INPUT, Inputs
    from bottomline.search.library import Library

    inputs = Inputs(files or [STANDARD_INPUT], input_format, columns, strict=False)
    with Library(folder) as opened, progress() as update:
        for done, file in enumerate(inputs.files):
            update(f"{done:,} of {len(inputs.files):,} files", done, len(inputs.files))
            try:
                changes = opened.add_file(
                    sys.stdin.buffer if file == STANDARD_INPUT else file, format=inputs.format, columns=inputs.columns
                )
            except InputError as error:
                inputs.failures += 1
                tell(f"Error: {error}")
                continue
            for problem in changes.problems:
                tell(f"Warning: {problem}.")
            counts = {**vars(changes), "unreadable": len(changes.problems)}
            tell(
                f"{file}: "
                + (
                    ", ".join(f"{count:,} {name}" for name, count in counts.items() if count and name != "problems")
                    or "no records"
                )
            )
        tell(f"Records in the library: {len(opened):,}")
    if inputs.failures:
        raise SystemExit(1)


@library.command()
@_folder
@click.argument("question")
@click.option(
    "--limit", type=click.IntRange(1, limits.SEARCH_RECORDS), metavar="N", default=10, help="Records to show."
)
@options.since
@options.semantic
@options.format
@options.output
def search(
    folder: Path, question: str, limit: int, since: int | None, semantic: bool, format: str | None, output: Path | None
) -> None:
    """Show the best records for a question, each with its three sentences."""
    from bottomline.api import summarise
    from bottomline.cli.output import Destination
    from bottomline.reports.report import Report
    from bottomline.search.library import Library

    destination = Destination(format, output, folder.glob("records.sqlite"))
    with Library(folder, create=False) as opened:
        records = opened.search(question, limit, since=since, semantic=semantic)
    destination.write(Report(question, summarise(question, records)))
    tell(f"{len(records):,} found")


@library.command()
@_folder
def info(folder: Path) -> None:
    """Say how large a library is."""
    from bottomline.search.database import FORMAT_VERSION
    from bottomline.search.library import Library

    with Library(folder, create=False) as opened:
        size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
        print(f"Records: {len(opened):,}\nSize: {size / 1e6:,.1f} MB\nFormat version: {FORMAT_VERSION}")


@library.command()
@_folder
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
def remove(folder: Path, ids: tuple[str, ...]) -> None:
    """Remove records by id, PMID or DOI."""
    from bottomline.search.library import Library

    with Library(folder, create=False) as opened:
        removed = opened.remove(ids)
    tell(f"{removed:,} removed" + (f", {len(set(ids)) - removed:,} not found" if removed < len(set(ids)) else ""))
