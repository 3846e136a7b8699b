"""Put the application together, and run it."""

import mimetypes
import re
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from platformdirs import user_data_path

from crossfoot.errors import CrossfootError
from crossfoot.reports.version import version
from crossfoot.server.guard import Guard, is_loopback
from crossfoot.server.routes import decisions, drafts, reviews
from crossfoot.server.service import Service
from crossfoot.server.store import MissingError

STATIC = Path(__file__).with_name("static")
_TOKEN = re.compile(r"[A-Za-z0-9_-]{16,}")
_STATUSES = {MissingError: 404, CrossfootError: 422, OSError: 507}


def create_app(folder: Path, token: str | None = None) -> FastAPI:
    service = Service(folder)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        service.checker.start()
        yield
        service.close()

    # FastAPI's pages of documentation would load their scripts from the network.
    app = FastAPI(title="crossfoot", version=version(), lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.service = service
    app.add_middleware(Guard, token=token)
    for module in (reviews, drafts, decisions):
        app.include_router(module.router, prefix="/api")
    for kind, status in _STATUSES.items():
        app.add_exception_handler(kind, _answering(status))
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, and browsers then refuse it
    app.mount("/static", StaticFiles(directory=STATIC))
    app.get("/", include_in_schema=False)(lambda: FileResponse(STATIC / "index.html"))
    return app


def _answering(status: int) -> Callable[[Request, Exception], JSONResponse]:
    return lambda _, fault: JSONResponse({"detail": getattr(fault, "strerror", None) or str(fault)}, status)


def serve(folder: Path | None, host: str, port: int, token: str | None, ready: Callable[[str, Path], None]) -> None:
    """`ready` is given the address and the data folder, once connections are accepted."""
    if token is None and not is_loopback(host):
        raise CrossfootError(f"{host} can be reached from other machines, so it needs --token or CROSSFOOT_TOKEN")
    if token is not None and not _TOKEN.fullmatch(token):
        raise CrossfootError("a token is 16 or more letters, digits, - or _")
    folder = (folder or user_data_path("crossfoot", appauthor=False)).absolute()
    app = create_app(folder, token)
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as fault:
        reason = (fault.strerror or "").partition(" (")[0]
        raise CrossfootError(f"cannot listen on {host} port {port} ({reason}): choose another --port") from fault
    name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    with listener:
        ready(f"http://{name}:{listener.getsockname()[1]}/", folder)
        # No log of requests, since the address that signs a browser in holds the token.
        config = uvicorn.Config(app, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=3)
        uvicorn.Server(config).run([listener])
