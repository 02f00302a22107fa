"""The `bottomline` command: its subcommands, and how it ends."""

import io
import logging
import os
import sys
from typing import Annotated

import typer

from bottomline import __version__
from bottomline.cli import ask, batch, library, research, servers, summarise
from bottomline.cli.messages import tell
from bottomline.errors import BottomlineError, UsageError

app = typer.Typer(
    help="The sentences of medical abstracts that answer a clinical question, and a cited, graded bottom line.\n\n"
    "Try it: bottomline ask --example",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
app.command()(summarise.summarise)
app.command("summarize", hidden=True)(summarise.summarise)
for _command in (
    ask.ask,
    servers.serve,
    servers.mcp,
    batch.batch,
    research.train,
    research.evaluate,
    research.vocabulary,
):
    app.command()(_command)
app.add_typer(library.app, name="library")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"bottomline {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small; cores are used through --jobs
    logging.getLogger("stamina").setLevel(logging.ERROR)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="bottomline")
    except BottomlineError as error:
        tell(f"Error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        tell(
            f"Error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}. Check the path, your rights and the free space."
        )
        sys.exit(1)
