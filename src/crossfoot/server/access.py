"""The secrets that let a browser or a program in."""

import re
import secrets
import time
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot.saving import write_whole

TICKET_SECONDS = 120

_TOKEN = re.compile(r"[A-Za-z0-9_-]{16,}")
_SOCKETS = Path("/proc/net/tcp"), Path("/proc/net/tcp6")  # Linux's, with each one's account


class Access:
    def __init__(self, folder: Path, token: str | None) -> None:
        """Without a token of the user's own, the folder's is used, and only this machine is answered."""
        self.is_local = token is None
        self.token = token or _folders_token(folder / "token")
        self._ticket, self._expires = "", 0.0

    def admits(self, offered: str) -> bool:
        return _is_same(offered, self.token)

    def ticket(self) -> str:
        """Return a secret that signs in one browser of this account, soon.

        The browser that we open is given this and not the token, since other accounts can read a command line.
        """
        self._ticket, self._expires = secrets.token_urlsafe(24), time.monotonic() + TICKET_SECONDS
        return self._ticket

    def redeems(self, offered: str, port: int) -> bool:
        """Say whether this is the ticket, and use it up. `port` is the one that the browser connected from."""
        if time.monotonic() >= self._expires or not _is_same(offered, self._ticket) or _is_anothers(port):
            return False
        self._expires = 0.0
        return True


def refuse_weak(token: str) -> None:
    if not _TOKEN.fullmatch(token):
        raise CrossfootError("a token is 16 or more letters, digits, - or _")


def _is_same(offered: str, secret: str) -> bool:
    return secrets.compare_digest(offered.encode(errors="replace"), secret.encode())


def _folders_token(path: Path) -> str:
    """It is kept from one run to the next, so that an open tab goes on working after a restart."""
    if path.is_file() and _TOKEN.fullmatch(kept := path.read_text("ascii", errors="replace").strip()):
        return kept
    token = secrets.token_urlsafe(24)
    path.touch(mode=0o600)  # the file that replaces this one takes its mode
    path.chmod(0o600)
    write_whole(path, token.encode())
    return token


def _is_anothers(port: int) -> bool:
    """Say whether the connection from this port is known to be another account's, which may have raced our browser."""
    rows = [line.split() for table in _SOCKETS if table.exists() for line in table.read_text().splitlines()[1:]]
    owners = {int(row[7]) for row in rows if row[1].endswith(f":{port:04X}")}
    return bool(owners) and Path("/proc/self").stat().st_uid not in owners
