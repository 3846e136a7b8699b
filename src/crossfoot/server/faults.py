"""Answer whatever goes wrong with a status and one line, in the language that the request asks for."""

import errno
import sqlite3

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from crossfoot.errors import CrossfootError
from crossfoot.server.deciding import StaleError
from crossfoot.server.shelf import NotCheckedError
from crossfoot.server.store import MissingError
from crossfoot.server.translating import translated

DISK_FULL = "the disk is full, so nothing was saved; free some space on the machine that runs crossfoot, and try again"

_STATUSES = {MissingError: 404, StaleError: 409, NotCheckedError: 425, CrossfootError: 422}


def answer_faults(app: FastAPI) -> None:
    for kind in (*_STATUSES, OSError, sqlite3.Error, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, lambda request, fault: refusal(request, *_explained(fault)))


def refusal(request: Request, status: int, reason: str) -> JSONResponse:
    return JSONResponse({"detail": translated(reason, request.query_params.get("lang"))}, status)


def _explained(fault: BaseException) -> tuple[int, str]:
    if isinstance(fault, HTTPException):
        # An upload is spooled to the disk while it is parsed, and FastAPI reports any failure there as a bad request.
        cause = fault.__cause__
        return _explained(cause) if isinstance(cause, OSError) else (fault.status_code, fault.detail)
    if isinstance(fault, RequestValidationError):
        return 422, "; ".join(f"this value is not allowed: {each['loc'][-1]}" for each in fault.errors())
    if isinstance(fault, OSError):
        full = fault.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        return 507, DISK_FULL if full else f"the data folder cannot be used ({fault.strerror}); nothing was saved"
    if isinstance(fault, sqlite3.Error):
        full = getattr(fault, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        advice = "check that the disk has room, and that reviews.sqlite is in its place"
        return 507, DISK_FULL if full else f"the database cannot be used ({fault}); nothing was saved; {advice}"
    statuses = (status for kind, status in _STATUSES.items() if isinstance(fault, kind))
    return next(((status, str(fault)) for status in statuses), (500, f"internal error: {fault!r}"))
