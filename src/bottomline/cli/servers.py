from pathlib import Path
from typing import TYPE_CHECKING

import click

from bottomline.cli import options
from bottomline.errors import require_extra

if TYPE_CHECKING:
    from bottomline.search.finding import Finder


def _finder(library: Path | None, semantic: bool, offline: bool) -> "Finder":
    from bottomline.search.finding import Finder
    from bottomline.search.library import Library

    return Finder(Library(library, create=False) if library else None, semantic, offline=offline)


@click.command()
@options.library
@click.option("--host", default="127.0.0.1", help="The address to listen on. Beyond loopback it needs a token.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8000, or any free port if that is taken."
)
@click.option("--token", envvar="BOTTOMLINE_TOKEN", show_envvar=True, help="A secret that every request must carry.")
@options.semantic
@options.offline
def serve(library: Path | None, host: str, port: int | None, token: str | None, semantic: bool, offline: bool) -> None:
    """Start the page for clinicians, and the HTTP API."""
    from bottomline.web.server import run

    run(_finder(library, semantic, offline), host, port, token)


@click.command(short_help="Serve tools to an assistant, over MCP.")
@options.library
@options.semantic
@options.offline
def mcp(library: Path | None, semantic: bool, offline: bool) -> None:
    """Serve tools to an assistant, over MCP on standard input and output."""
    require_extra("mcp", "mcp")
    from bottomline.mcp.server import create_server

    create_server(_finder(library, semantic, offline)).run()
