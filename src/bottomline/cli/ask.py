import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bottomline import examples, limits
from bottomline.cli import options
from bottomline.cli.messages import progress, tell
from bottomline.errors import UsageError

if TYPE_CHECKING:
    from bottomline.records import Record


@click.command(short_help="Answer a question across studies, cited and graded.")
@click.argument("question", required=False)
@options.files
@options.library
@click.option(
    "--source", type=options.one_of("pubmed", "europepmc"), help="Search live, which sends the question's terms there."
)
@click.option("--query", help="Search with this, not with a query written from the question.")
@click.option("--pmids", multiple=True, metavar="LIST", help="Fetch these PMIDs, parted by commas, and do not search.")
@options.since
@click.option(
    "--limit",
    type=click.IntRange(1, limits.SEARCH_RECORDS),
    metavar="N",
    help=f"Records to take from a search. Default: {limits.DEFAULT_SEARCH_RECORDS}.",
)
@options.semantic
@click.option("--no-cache", is_flag=True, help="Neither use nor keep the last day's replies.")
@options.format
@options.output
@options.input_format
@options.columns
@options.strict
@options.example
def ask(
    question: str | None,
    files: tuple[Path, ...],
    library: Path | None,
    source: str | None,
    query: str | None,
    pmids: tuple[str, ...],
    since: int | None,
    limit: int | None,
    semantic: bool,
    no_cache: bool,
    format: str | None,
    output: Path | None,
    input_format: str | None,
    columns: tuple[str, ...],
    strict: bool,
    example: bool,
) -> None:
    """Answer a question across studies: a cited bottom line and a grade.

    Studies come from FILEs (exports, folders, or - for standard input), from --library, or from a
    live search. With none of these named, PubMed is searched.
    """
    from bottomline.annotation.questions import checked_question
    from bottomline.cli.inputs import Inputs
    from bottomline.cli.output import Destination
    from bottomline.reports import wording
    from bottomline.reports.report import Report
    from bottomline.results import Origin
    from bottomline.synthesis.brief import compose, prepare

    question = checked_question(examples.QUESTION if example and question is None else question)
    if os.path.isfile(question):  # noqa: PTH113 - Path.is_file raises on a long question
        raise UsageError(f'{question} is a file. The question comes first: bottomline ask "QUESTION" {question}')
    given = [*files, *([examples.RECORDS] if example else [])]
    if sum(map(bool, (given, library, source or pmids))) > 1:
        raise UsageError("Give one source of studies: files, --library, or a live search.")
    if given and (query or since or limit):
        raise UsageError("--query, --since and --limit shape a search. Files are read whole, so leave them out.")
    if semantic and not library:
        raise UsageError("--semantic reranks a library's hits, so it needs --library.")
    inputs = Inputs(given, input_format, columns, strict)
    destination = Destination(format, output, [*inputs.files, *(library.glob("records.sqlite") if library else ())])
    records: Iterator[Record] | list[Record]
    if given:
        records, origin = inputs.records(), Origin("files")
    else:
        from bottomline.search.finding import Finder
        from bottomline.search.library import Library

        finder = Finder(Library(library, create=False) if library else None, semantic, cached=not no_cache)
        chosen = "library" if library else source or "pubmed"
        records, origin = finder.find(question, chosen, limit or limits.DEFAULT_SEARCH_RECORDS, since, query, pmids)
    with progress() as update:
        brief = compose(prepare(question, records, origin, lambda done: update(f"{done:,} records")))
    destination.write(Report.of(brief))
    if output or format not in (None, "text"):
        tell(wording.search(brief))
    if inputs.failures:
        raise SystemExit(1)
