"""What `Start crossfoot.exe` runs: the review application, with a small window in place of a terminal."""

import ctypes
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

assert sys.platform == "win32"

_kernel, _user = ctypes.WinDLL("kernel32", use_last_error=True), ctypes.WinDLL("user32")
_kernel.CreateEventW.restype = ctypes.c_void_p
_ALREADY_EXISTS, _FOR_EVER, _CHINESE = 183, -1, 0x04
_OK_CANCEL, _ERROR, _INFORMATION, _OK = 0x01, 0x10, 0x40, 1
_PORT = 8430

_WORDS = {
    "en": {
        "running": "crossfoot is running in your browser. Leave this window open while you work.\n\n"
        "OK opens it in the browser again.\nCancel stops crossfoot.\n\nReviews are kept in {}",
        "failed": "crossfoot cannot run:\n\n{}",
    },
    "zh": {
        "running": "crossfoot 已在浏览器中运行。使用期间请保留此窗口。\n\n"
        "“确定”：在浏览器中重新打开。\n“取消”：退出 crossfoot。\n\n复核记录保存在 {}",
        "failed": "crossfoot 无法运行：\n\n{}",
    },
}["zh" if _kernel.GetUserDefaultUILanguage() & 0x3FF == _CHINESE else "en"]


def main() -> None:
    """A second double click only asks the first to open the browser again."""
    asked = ctypes.c_void_p(_kernel.CreateEventW(None, False, False, "Local\\crossfoot-open"))
    if ctypes.get_last_error() == _ALREADY_EXISTS:
        _kernel.SetEvent(asked)
        return
    sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115  (pythonw has neither)
    try:
        with suppress(KeyboardInterrupt):
            _serve(asked)
    except Exception as fault:
        _user.MessageBoxW(None, _WORDS["failed"].format(fault), "crossfoot", _ERROR)


def _serve(asked: ctypes.c_void_p) -> None:
    from crossfoot.server import app
    from crossfoot.server.access import Access

    def ready(address: str, folder: Path, access: Access) -> None:
        def show() -> None:
            webbrowser.open(f"{address}?token={access.ticket()}")

        threading.Thread(target=_show_when_asked, args=(asked, show), daemon=True).start()
        threading.Thread(target=_keep_window, args=(asked, folder), daemon=True).start()

    app.serve(None, "127.0.0.1", _port(), None, ready)


def _port() -> int:
    """Returns the usual port, for which the browser remembers the reviewer's name, or if it is taken, 0 for any."""
    with suppress(OSError), socket.create_server(("127.0.0.1", _PORT)):
        return _PORT
    return 0


def _show_when_asked(asked: ctypes.c_void_p, show: Callable[[], None]) -> None:
    while True:
        show()
        _kernel.WaitForSingleObject(asked, _FOR_EVER)


def _keep_window(asked: ctypes.c_void_p, folder: Path) -> None:
    """Closing the window stops the server as Ctrl-C would, so that a check under way is taken up the next time."""
    while _user.MessageBoxW(None, _WORDS["running"].format(folder), "crossfoot", _OK_CANCEL | _INFORMATION) == _OK:
        _kernel.SetEvent(asked)
    signal.raise_signal(signal.SIGINT)


main()
