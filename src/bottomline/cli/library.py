import sys
from pathlib import Path
from typing import Annotated

import typer

from bottomline import limits
from bottomline.cli import options
from bottomline.cli.messages import progress, tell
from bottomline.errors import InputError

app = typer.Typer(
    help="Keep a local collection of records, and search it offline.", no_args_is_help=True, rich_markup_mode=None
)
Folder = Annotated[Path, typer.Argument(metavar="LIBRARY", help="The library's folder.")]


@app.command()
def add(
    folder: Folder,
    files: options.Files = None,
    input_format: options.InputFormat = None,
    columns: options.Columns = None,
) -> None:
    """Add exports in the order given, making the library if need be."""
    from bottomline.cli.inputs import STANDARD_INPUT, Inputs
    from bottomline.search.library import Library

    inputs = Inputs(files or [STANDARD_INPUT], input_format, columns, strict=False)
    with Library(folder) as library, progress() as update:
        for done, file in enumerate(inputs.files):
            update(f"{done:,} of {len(inputs.files):,} files", done, len(inputs.files))
            try:
                changes = library.add_file(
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
        tell(f"Records in the library: {len(library):,}")
    if inputs.failures:
        raise typer.Exit(1)


@app.command()
def search(
    folder: Folder,
    question: Annotated[str, typer.Argument(metavar="QUESTION", help="A plain question, or a few words.")],
    limit: Annotated[int, typer.Option(min=1, max=limits.SEARCH_RECORDS, help="Records to show.")] = 10,
    since: options.Since = None,
    semantic: options.Semantic = False,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Show the best records for a question, each with its three sentences."""
    from bottomline.api import summarise
    from bottomline.cli.output import Destination
    from bottomline.reports.report import Report
    from bottomline.search.library import Library

    destination = Destination(format, output, folder.glob("records.sqlite"))
    with Library(folder, create=False) as library:
        records = library.search(question, limit, since=since, semantic=semantic)
    destination.write(Report(question, summarise(question, records)))
    tell(f"{len(records):,} found")


@app.command()
def info(folder: Folder) -> None:
    """Say how large a library is."""
    from bottomline.search.database import FORMAT_VERSION
    from bottomline.search.library import Library

    with Library(folder, create=False) as library:
        size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
        print(f"Records: {len(library):,}\nSize: {size / 1e6:,.1f} MB\nFormat version: {FORMAT_VERSION}")


@app.command()
def remove(
    folder: Folder, ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Ids, PMIDs or DOIs.")]
) -> None:
    """Remove records."""
    from bottomline.search.library import Library

    with Library(folder, create=False) as library:
        removed = library.remove(ids)
    tell(f"{removed:,} removed" + (f", {len(set(ids)) - removed:,} not found" if removed < len(set(ids)) else ""))
