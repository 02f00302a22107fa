"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from bottomline.errors import UsageError
from bottomline.reports.formats import FORMATS

Files = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[FILE]...", help="Exports, folders of them, or - for standard input.", show_default=False),
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format", "-f", metavar="NAME", help=f"{', '.join(FORMATS)}. Default: by the extension of -o, else text."
    ),
]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file, whole or not at all.")]
InputFormat = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="Skip detection: pubmed-xml, medline, pubmed-text, ris, endnote, endnote-xml, wos, bibtex, csv, tsv, xlsx, json, jsonl, text.",
    ),
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column", metavar="FIELD=NAME", help="Name a table's column, as in abstract=Summary. May be repeated."
    ),
]
Strict = Annotated[bool, typer.Option("--strict", help="Stop at the first broken record or file.")]
Example = Annotated[bool, typer.Option("--example", help="Use the bundled, made-up abstracts and question.")]
Sentences = Annotated[int, typer.Option("--sentences", "-n", min=1, help="Sentences for each abstract.")]
Method = Annotated[
    str, typer.Option(metavar="NAME", help="bottomline, qspec, qspec-2012, qspec-regression, or a baseline.")
]
Model = Annotated[Path | None, typer.Option(help="A folder that `bottomline train` wrote.")]
Library = Annotated[Path | None, typer.Option("--library", help="A local library to search.")]
Since = Annotated[int | None, typer.Option(min=1700, max=2999, metavar="YEAR", help="Search only from this year on.")]
Semantic = Annotated[
    bool, typer.Option("--semantic", help="Rerank a library's hits by meaning. Downloads a 90 MB model once.")
]
Offline = Annotated[bool, typer.Option("--offline", help="Never search PubMed or Europe PMC.")]


def parse_columns(given: list[str] | None) -> dict[str, str]:
    pairs = [text.partition("=") for text in given or ()]
    if not all(field and name for field, _, name in pairs):
        raise UsageError("--column takes FIELD=NAME, as in --column abstract=Summary.")
    return {field.strip().lower(): name for field, _, name in pairs}
