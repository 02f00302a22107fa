"""The `bottomline` command: its subcommands, and how it ends."""

import copy
import io
import logging
import os
import sys

import click

from bottomline import __version__
from bottomline.cli import ask, batch, library, research, servers, summarise
from bottomline.cli.messages import tell
from bottomline.errors import BottomlineError, UsageError


def _american_spelling() -> click.Command:
    alias = copy.copy(summarise.summarise)
    alias.hidden = True
    return alias


@click.group(
    commands={
        "summarise": summarise.summarise,
        "summarize": _american_spelling(),
        "ask": ask.ask,
        "library": library.library,
        "serve": servers.serve,
        "mcp": servers.mcp,
        "batch": batch.batch,
        "train": research.train,
        "evaluate": research.evaluate,
        "vocabulary": research.vocabulary,
    },
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110, "show_default": True},
)
@click.version_option(__version__, message="bottomline %(version)s")
def app() -> None:
    """The sentences of medical abstracts that answer a clinical question, and a cited, graded bottom line.

    Try it: bottomline ask --example
    """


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
            f"Error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}. Check the path, "
            "your rights and the free space."
        )
        sys.exit(1)
