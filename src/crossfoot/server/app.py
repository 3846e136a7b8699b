"""Put the application together, and run it."""

import mimetypes
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from platformdirs import user_data_path

from crossfoot.errors import CrossfootError
from crossfoot.reports.version import version
from crossfoot.server.access import Access, refuse_weak
from crossfoot.server.faults import answer_faults
from crossfoot.server.guard import Guard, is_loopback
from crossfoot.server.routes import decisions, drafts, refresh, reviews, ties
from crossfoot.server.service import Service

STATIC = Path(__file__).with_name("static")

Ready = Callable[[str, Path, Access], None]
"""Called with the address, the data folder and the secrets, once connections are accepted."""


def create_app(folder: Path, token: str | None = None) -> FastAPI:
    """Return the application. With no token it takes the folder's own, and answers only to this machine's names."""
    service = Service(folder)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        service.checker.start()
        yield
        service.close()

    # FastAPI's pages of documentation would load their scripts from the network.
    app = FastAPI(title="crossfoot", version=version(), lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.service, app.state.access = service, Access(folder, token)
    app.add_middleware(Guard, access=app.state.access)
    for module in (reviews, drafts, decisions, ties, refresh):
        app.include_router(module.router, prefix="/api")
    answer_faults(app)
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, and browsers then refuse it
    app.mount("/static", StaticFiles(directory=STATIC))
    app.get("/", include_in_schema=False)(lambda: FileResponse(STATIC / "index.html"))
    return app


def serve(folder: Path | None, host: str, port: int, token: str | None, ready: Ready) -> None:
    if token is None and not is_loopback(host):
        raise CrossfootError(f"{host} can be reached from other machines, so it needs --token or CROSSFOOT_TOKEN")
    if token is not None:
        refuse_weak(token)
    folder = (folder or user_data_path("crossfoot", appauthor=False)).absolute()
    app = create_app(folder, token)
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as fault:
        reason = (fault.strerror or "").partition(" (")[0]
        raise CrossfootError(f"cannot listen on {host} port {port} ({reason}): choose another --port") from fault
    name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    with listener:
        ready(f"http://{name}:{listener.getsockname()[1]}/", folder, app.state.access)
        # No log of requests, since the address that signs a browser in holds the token.
        config = uvicorn.Config(app, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=3)
        uvicorn.Server(config).run([listener])
