"""Whatever goes wrong is answered with its cause, in the interface's language. No socket is opened here."""

import ast
import errno
import re
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from server.running import filing

from crossfoot import server
from crossfoot.errors import CrossfootError
from crossfoot.language.wording import catalogue
from crossfoot.pipeline import check
from crossfoot.server import database
from crossfoot.server.app import create_app
from crossfoot.server.faults import DISK_FULL
from crossfoot.server.translating import translated

TOKEN = "a-token-for-the-tests"
SOURCES = Path(server.__file__).parent
ENGLISH = re.compile(r"[a-z]{2,} [a-z]{2,}")


@pytest.fixture
def client(tmp_path):
    app = create_app(tmp_path, TOKEN)
    yield TestClient(app, headers={"Authorization": f"Bearer {TOKEN}"})  # not started, so nothing is checked
    app.state.service.close()


def no_room(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("failing", ["os.fsync", "tempfile.SpooledTemporaryFile.write"])
def test_an_upload_to_a_full_disk_gets_a_message_and_leaves_nothing(client, tmp_path, monkeypatch, failing):
    monkeypatch.setattr(failing, no_room)
    response = client.post("/api/reviews", files={"filing": ("report.md", filing())})
    assert (response.status_code, response.json()["detail"]) == (507, DISK_FULL)
    assert (client.get("/api/reviews").json(), list((tmp_path / "drafts").iterdir())) == ([], [])


def test_a_full_database_gets_a_message(client, monkeypatch):
    monkeypatch.setattr(database, "_PRAGMAS", ["max_page_count = 1"])
    files = [("filing", ("report.md", b"x")), *(("companions", (f"{n:0100}.md", b"x")) for n in range(60))]
    response = client.post("/api/reviews?lang=zh", files=files)
    assert (response.status_code, response.json()["detail"][:4]) == (507, "磁盘已满")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.pdf", b""),
        ("a.pdf", b"text"),
        ("a.docx", b"%PDF-1.7"),
        ("a.docx", b"PK\x03\x04 and no more"),
        ("a.doc", b"x"),
        ("a.png", b"x"),
        ("a.html", b"<p></p>"),
        ("crossfoot.toml", b'rules_off = ["x"]'),
        ("crossfoot.toml", b"ocr = 1"),
    ],
)
def test_the_cause_of_a_failed_upload_is_translated(tmp_path, name, content):
    (tmp_path / "a.md").write_bytes(filing())
    (tmp_path / name).write_bytes(content)
    with pytest.raises(CrossfootError) as raised:
        check(tmp_path / name.replace("crossfoot.toml", "a.md"))
    assert not ENGLISH.search(translated(str(raised.value).removeprefix(str(tmp_path)), "zh"))


def test_every_refusal_of_a_request_is_translated():
    starting = {"access.py", "app.py", "database.py", "packing.py"}  # these speak to the terminal
    trees = [ast.parse(path.read_bytes()) for path in SOURCES.rglob("*.py") if path.name not in starting]
    raised = [node.exc for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Raise)]
    parts = [getattr(call.args[0], "values", call.args[:1]) for call in raised if getattr(call, "args", None)]
    messages = ["".join(part.value if isinstance(part, ast.Constant) else "7" for part in each) for each in parts]
    assert len(messages) > 15
    assert [message for message in messages if ENGLISH.search(translated(message, "zh"))] == []


def test_every_word_that_the_pages_ask_for_is_in_the_catalogue():
    scripts = "".join(path.read_text(encoding="utf-8") for path in (SOURCES / "static").glob("*.js"))
    keys = set(re.findall(r'\bt\("([\w-]+)"', scripts))
    assert len(keys) > 80
    assert [key for key in keys if f"app.{key}" not in catalogue() and f"report.{key}" not in catalogue()] == []
