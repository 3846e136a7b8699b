"""What keeps drafts confidential: every request passes here first, and every response gets these headers."""

import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from crossfoot.server.access import Access
from crossfoot.server.faults import refusal
from crossfoot.server.translating import translated

UPLOAD_LIMIT = 200 * 2**20  # all the files of one request
BODY_LIMIT = 2**20  # any other request
NO_TOKEN = "this server needs a token; open the address that `crossfoot serve` printed when it started"

_POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
_HEADERS = {
    "Content-Security-Policy": _POLICY + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",  # a deleted review leaves no pages in the browser's cache
}


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = Request(scope)
        answer = self._stranger(request) or self._unauthorised(request) or _too_large(request)
        return await (answer or self._app)(scope, receive, send_with_headers)

    def _stranger(self, request: Request) -> Response | None:
        """Another site may point its own name at this machine, or have the browser send requests here."""
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        if self._access.is_local and not is_loopback(_name(host)):
            return refusal(request, 403, "this server answers only to localhost")
        foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and request.scope["path"] != "/"
        if foreign or (origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}")):
            return refusal(request, 403, "requests from other sites are refused")
        return None

    def _unauthorised(self, request: Request) -> Response | None:
        access, is_page = self._access, request.scope["path"] == "/"
        # A browser sends a host's cookies to all its ports, so two servers on one machine need two names.
        cookie = f"crossfoot-token-{(request.scope.get('server') or ('', 0))[1]}"
        given = request.query_params.get("token", "") if is_page else ""
        offered = request.headers.get("authorization", "").removeprefix("Bearer "), request.cookies.get(cookie, "")
        known = any(map(access.admits, offered))
        if given and (
            access.admits(given) or access.redeems(given, request.client.port if request.client else 0) or known
        ):
            welcome = RedirectResponse("/", 303)  # which takes the token out of the address bar
            welcome.set_cookie(cookie, access.token, httponly=True, samesite="lax")
            return welcome
        if known:
            return None
        if is_page:
            return PlainTextResponse(f"{NO_TOKEN}\n\n{translated(NO_TOKEN, 'zh')}\n", 401)
        return refusal(request, 401, NO_TOKEN)


def _too_large(request: Request) -> Response | None:
    """Refused on its declared length, before any of it is read. The HTTP server holds a body to that length."""
    if "transfer-encoding" in request.headers:
        return refusal(request, 411, "a request must state its Content-Length")
    limit = UPLOAD_LIMIT if request.headers.get("content-type", "").startswith("multipart/") else BODY_LIMIT
    length = request.headers.get("content-length", "0")
    if not length.isdecimal() or int(length) > limit:
        return refusal(request, 413, f"the upload is over the limit of {limit >> 20} MB")
    return None


def _name(host: str) -> str:
    try:
        return "" if "@" in host or "/" in host else urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
