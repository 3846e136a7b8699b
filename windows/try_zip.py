"""Uses an unzipped crossfoot as a reviewer would, and fails if anything goes wrong.

Run it on Windows with the zip's own interpreter: crossfoot-VERSION\\python\\python.exe windows\\try_zip.py
"""

import ctypes
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from http.cookiejar import CookieJar
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

assert sys.platform == "win32"

HOME = Path(sys.executable).parents[1]
EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
_PATIENCE_SECONDS = 600
_CLOSE = 0x10
_Found = TypeVar("_Found")


def try_the_command_line(desk: Path) -> None:
    def run(*arguments: str) -> tuple[int, str]:
        done = subprocess.run([HOME / "crossfoot.exe", *arguments], cwd=desk, stdout=subprocess.PIPE, encoding="utf-8")
        return done.returncode, done.stdout

    (desk / "文件").mkdir()
    for ending in ("pdf", "docx"):
        shutil.copy(EXAMPLES / f"bond-prospectus.{ending}", desk / (filing := f"文件/募集说明书[1].{ending}"))
        outputs = [f"结果.{kind}" for kind in (ending, "xlsx", "html")]
        status, report = run("check", filing, "--format", "json", *(f"--output={name}" for name in outputs))
        assert status == 1 and any(check["verdict"] == "conflicts" for check in json.loads(report)["checks"])
        assert all((desk / name).stat().st_size for name in outputs)
    assert run("batch", "文件", "-o", "批量", "--workers", "2")[0] == 1
    status, table = run("events", str(EXAMPLES / "news.csv"), "--column", "正文", "--format", "csv")
    assert status == 0 and len(table.splitlines()) > 1


def try_the_application(desk: Path) -> None:
    opened = desk / "opened.txt"
    (desk / "browser.cmd").write_text('@echo %* >>"%~dp0opened.txt"\n')
    os.environ["BROWSER"] = str(desk / "browser.cmd")
    with subprocess.Popen([HOME / "Start crossfoot.exe"]) as application:
        try:
            review(until(lambda: opened.exists() and opened.read_text().split())[0])
            subprocess.run([HOME / "Start crossfoot.exe"], check=True, timeout=_PATIENCE_SECONDS)
            until(lambda: len(opened.read_text().split()) == 2)
            windows = ctypes.WinDLL("user32")
            windows.PostMessageW(until(lambda: windows.FindWindowW("#32770", "crossfoot")), _CLOSE, 0, 0)
            assert application.wait(_PATIENCE_SECONDS) == 0
        finally:
            application.kill()


def review(address: str) -> None:
    """Signs in by the address that the browser was given, uploads a PDF, and draws its first page."""
    browser, root = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar())), address.partition("/?")[0]

    def ask(path: str, body: bytes | None = None) -> Any:
        headers = {"Content-Type": "multipart/form-data; boundary=edge-of-a-part"} if body else {}
        return json.load(browser.open(Request(root + path, body, headers)))

    assert b"<html" in browser.open(address).read()
    head = '--edge-of-a-part\r\nContent-Disposition: form-data; name="filing"; filename="募集说明书.pdf"\r\n\r\n'
    body = head.encode() + (EXAMPLES / "bond-prospectus.pdf").read_bytes() + b"\r\n--edge-of-a-part--\r\n"
    path = f"/api/reviews/{ask('/api/reviews', body)['id']}"
    until(lambda: ask(path)["drafts"][0]["state"] in ("done", "failed"))
    assert ask(path)["drafts"][0]["counts"]["conflicts"]
    assert browser.open(f"{root}{path}/drafts/1/documents/0/pages/1?width=600").read().startswith(b"\x89PNG")


def until(look: Callable[[], _Found]) -> _Found:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, "what was waited for did not happen"
        time.sleep(0.2)
    return found


if __name__ == "__main__":
    with TemporaryDirectory(prefix="试用 ") as temporary:
        os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = temporary  # the user's own reviews are left alone
        try_the_command_line(Path(temporary))
        try_the_application(Path(temporary))
    print(f"{HOME.name} works")
