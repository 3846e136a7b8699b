"""`crossfoot serve`."""

import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crossfoot.errors import CrossfootError

if TYPE_CHECKING:
    from crossfoot.server.access import Access

_EXTRA = {"fastapi", "pydantic", "starlette", "uvicorn"}


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8430,
    host: Annotated[str, typer.Option(help="Any address but loopback needs --token.")] = "127.0.0.1",
    token: Annotated[
        str | None,
        typer.Option(envvar="CROSSFOOT_TOKEN", help="A secret that every browser must give. Default: one is made."),
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where reviews are kept. Default: your data folder.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the application in your browser.")] = True,
) -> None:
    """Review filings in your browser."""
    try:
        from crossfoot.server import app
    except ModuleNotFoundError as fault:
        if fault.name not in _EXTRA:
            raise
        raise CrossfootError("the application needs the `serve` extra: install crossfoot[serve]") from fault

    def ready(address: str, folder: Path, access: "Access") -> None:
        print(f"crossfoot is at {address}?token={'YOUR-TOKEN' if token else access.token}")
        print(f"Reviews are kept in {folder}. Press Ctrl-C to stop.", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=(f"{address}?token={access.ticket()}",), daemon=True).start()

    with suppress(KeyboardInterrupt):
        app.serve(data, host, port, token, ready)
