from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bottomline import examples, limits
from bottomline.cli import options
from bottomline.cli.messages import progress, tell
from bottomline.errors import UsageError

if TYPE_CHECKING:
    from bottomline.records import Record


def ask(
    question: Annotated[
        str | None, typer.Argument(metavar="QUESTION", help="The clinical question, in quotes.", show_default=False)
    ] = None,
    files: options.Files = None,
    library: options.Library = None,
    source: Annotated[
        Literal["pubmed", "europepmc"] | None,
        typer.Option(
            case_sensitive=False,
            help="Search live, which sends the question's terms there. Default, with no files or library: pubmed.",
        ),
    ] = None,
    query: Annotated[
        str | None, typer.Option(help="Search with this, not with a query written from the question.")
    ] = None,
    pmids: Annotated[
        list[str] | None, typer.Option(metavar="LIST", help="Fetch these PMIDs, parted by commas, and do not search.")
    ] = None,
    since: options.Since = None,
    limit: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=limits.SEARCH_RECORDS,
            help=f"Records to take from a search. Default: {limits.DEFAULT_SEARCH_RECORDS}.",
        ),
    ] = None,
    semantic: options.Semantic = False,
    no_cache: Annotated[bool, typer.Option("--no-cache", help="Neither use nor keep the last day's replies.")] = False,
    format: options.Format = None,
    output: options.Output = None,
    input_format: options.InputFormat = None,
    columns: options.Columns = None,
    strict: options.Strict = False,
    example: options.Example = False,
) -> None:
    """Answer a question across studies: a cited bottom line and a grade."""
    from bottomline.annotation.questions import checked_question
    from bottomline.cli.inputs import Inputs
    from bottomline.cli.output import Destination
    from bottomline.reports import wording
    from bottomline.reports.report import Report
    from bottomline.results import Origin
    from bottomline.synthesis.brief import compose, prepare

    question = checked_question(examples.QUESTION if example and question is None else question)
    given = [*(files or []), *([examples.RECORDS] if example else [])]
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
        records, origin = finder.find(
            question, chosen, limit or limits.DEFAULT_SEARCH_RECORDS, since, query, pmids or ()
        )
    with progress() as update:
        brief = compose(prepare(question, records, origin, lambda done: update(f"{done:,} records")))
    destination.write(Report.of(brief))
    if not destination.is_terminal:
        tell(wording.search(brief))
    if inputs.failures:
        raise typer.Exit(1)
