"""Put the application together, and listen."""

import mimetypes
import socket
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from bottomline import __version__, api, examples
from bottomline.errors import BottomlineError, UsageError
from bottomline.search.finding import Finder
from bottomline.web import page, problems, routes
from bottomline.web.guard import Guard, is_loopback

_USUAL_PORT, _SHORTEST_TOKEN = 8000, 16


def create_app(finder: Finder, token: str | None = None) -> FastAPI:
    # FastAPI's documentation pages load scripts from another host, so they are off.
    app = FastAPI(
        title="bottomline", version=__version__, openapi_url="/v1/openapi.json", docs_url=None, redoc_url=None
    )
    app.include_router(routes.create_router(finder))
    app.include_router(page.create_router(finder))
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    for kind in (HTTPException, RequestValidationError, BottomlineError, Exception):
        app.add_exception_handler(kind, problems.handle)
    app.add_middleware(Guard, token=token)
    return app


def _listen(host: str, port: int | None) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, _USUAL_PORT if port is None else port), family=family)
    except OSError as error:
        if port is None:
            return _listen(host, 0)
        raise BottomlineError(
            f"Nothing can listen on {host}, port {port}: {error.strerror}. Choose another --port or --host."
        ) from error


def run(finder: Finder, host: str, port: int | None, token: str | None) -> None:
    if not is_loopback(host) and len(token or "") < _SHORTEST_TOKEN:
        raise UsageError(
            f"Listening beyond loopback needs a token of {_SHORTEST_TOKEN} characters or more. Set BOTTOMLINE_TOKEN."
        )
    api.ask(examples.QUESTION, api.read(examples.RECORDS))  # load the models before the first reader comes
    with _listen(host, port) as listener:
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
        print(f"bottomline is at {address}{'?token=YOUR_TOKEN' if token else ''} (Ctrl-C stops it)", flush=True)
        config = uvicorn.Config(
            create_app(finder, token),
            log_level="warning",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        uvicorn.Server(config).run([listener])
