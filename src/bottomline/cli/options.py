"""Options that several commands share."""

from pathlib import Path

import click

from bottomline.errors import UsageError
from bottomline.reports.formats import FORMATS

PATH = click.Path(
    path_type=Path, readable=False, allow_dash=True
)  # what is wrong with a file is told later, with the fix
ONE_OR_MORE = click.IntRange(min=1)

files = click.argument("files", nargs=-1, type=PATH, metavar="[FILE]...")
format = click.option(
    "--format", "-f", metavar="NAME", help=f"{', '.join(FORMATS)}. Default: by the extension of -o, else text."
)
output = click.option("--output", "-o", type=PATH, help="Write to this file, whole or not at all.")
input_format = click.option(
    "--input-format",
    metavar="NAME",
    help="Skip detection: pubmed-xml, medline, pubmed-text, ris, endnote, endnote-xml, wos, bibtex, csv, tsv, xlsx, "
    "json, jsonl, text.",
)
columns = click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="FIELD=NAME",
    help="Name a table's column, as in abstract=Summary. May be repeated.",
)
strict = click.option("--strict", is_flag=True, help="Stop at the first broken record or file.")
example = click.option("--example", is_flag=True, help="Use the bundled, made-up abstracts and question.")
sentences = click.option(
    "--sentences", "-n", "n", type=ONE_OR_MORE, metavar="N", default=3, help="Sentences for each abstract."
)
method = click.option(
    "--method",
    metavar="NAME",
    default="bottomline",
    help="bottomline, qspec, qspec-2012, qspec-regression, or a baseline.",
)
model = click.option("--model", type=PATH, help="A folder that `bottomline train` wrote.")
library = click.option("--library", type=PATH, help="A local library to search.")
since = click.option("--since", type=click.IntRange(1700, 2999), metavar="YEAR", help="Search only from this year on.")
semantic = click.option(
    "--semantic", is_flag=True, help="Rerank a library's hits by meaning. Downloads a 90 MB model once."
)
offline = click.option("--offline", is_flag=True, help="Never search PubMed or Europe PMC.")


def one_of(*names: str) -> "click.Choice[str]":
    return click.Choice(names, case_sensitive=False)


def parse_columns(given: tuple[str, ...]) -> dict[str, str]:
    pairs = [text.partition("=") for text in given]
    if not all(field and name for field, _, name in pairs):
        raise UsageError("--column takes FIELD=NAME, as in --column abstract=Summary.")
    return {field.strip().lower(): name for field, _, name in pairs}
