from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bottomline.cli import options
from bottomline.errors import require_extra

if TYPE_CHECKING:
    from bottomline.search.finding import Finder


def _finder(library: Path | None, semantic: bool, offline: bool) -> "Finder":
    from bottomline.search.finding import Finder
    from bottomline.search.library import Library

    return Finder(Library(library, create=False) if library else None, semantic, offline=offline)


def serve(
    library: options.Library = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Beyond loopback it needs a token.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Default: 8000, or any free port if that is taken.")
    ] = None,
    token: Annotated[
        str | None, typer.Option(envvar="BOTTOMLINE_TOKEN", help="A secret that every request must carry.")
    ] = None,
    semantic: options.Semantic = False,
    offline: options.Offline = False,
) -> None:
    """Start the page for clinicians, and the HTTP API."""
    from bottomline.web.server import run

    run(_finder(library, semantic, offline), host, port, token)


def mcp(library: options.Library = None, semantic: options.Semantic = False, offline: options.Offline = False) -> None:
    """Serve tools to an assistant, over MCP on standard input and output."""
    require_extra("mcp", "mcp")
    from bottomline.mcp.server import create_server

    create_server(_finder(library, semantic, offline)).run()
