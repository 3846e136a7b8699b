"""Requests here go to the application object, and open no socket."""

import os
import sys

import pytest
from fastapi.testclient import TestClient

from crossfoot.errors import CrossfootError
from crossfoot.server import access, guard
from crossfoot.server.app import create_app, serve

TOKEN = "a-token-for-the-tests"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    app = create_app(tmp_path_factory.mktemp("data"))
    headers = {"Authorization": f"Bearer {app.state.access.token}"}
    with TestClient(app, base_url="http://localhost:8430", headers=headers) as made:
        yield made


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8430", "Origin": "http://127.0.0.1:8430"}, 200),
        ({"Host": "[::1]:8430"}, 200),
        ({"Host": "elsewhere.invalid"}, 403),
        ({"Host": "localhost.elsewhere.invalid"}, 403),
        ({"Origin": "http://elsewhere.invalid"}, 403),
        ({"Origin": "http://localhost:9999"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_the_applications_own_pages_are_answered(client, headers, status):
    assert client.get("/api/reviews", headers=headers).status_code == status


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/api/reviews", "/missing"])
def test_every_response_has_a_strict_policy(client, path):
    policy = client.get(path).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


def test_an_upload_over_the_limit_is_refused(client, monkeypatch):
    monkeypatch.setattr(guard, "UPLOAD_LIMIT", 2**20)
    response = client.post("/api/reviews", files={"filing": ("big.pdf", bytes(2**20))})
    assert (response.status_code, response.json()["detail"]) == (413, "the upload is over the limit of 1 MB")
    assert client.post("/api/reviews", content=iter([b"of no stated length"])).status_code == 411
    assert client.get("/api/reviews").json() == []


def test_a_token_is_needed_by_header_or_by_signing_in(tmp_path):
    with TestClient(create_app(tmp_path, TOKEN)) as client:
        assert [client.get(path).status_code for path in ("/", "/api/reviews", "/?token=错")] == [401] * 3
        assert client.get("/api/reviews", headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200
        assert client.get(f"/?token={TOKEN}").url.query == b""
        assert client.get("/api/reviews").status_code == 200


def test_a_server_that_is_given_no_token_makes_one_and_keeps_it_private(tmp_path):
    tokens = []
    for _ in range(2):
        with TestClient(app := create_app(tmp_path), base_url="http://localhost") as client:
            paths = "/", "/?token=", "/api/reviews", "/static/main.js", "/openapi.json"
            assert {client.get(path).status_code for path in paths} == {401}
            tokens.append(app.state.access.token)
    assert tokens[0] == tokens[1]
    if os.name == "posix":
        assert {(tmp_path / name).stat().st_mode & 0o077 for name in ("token", "reviews.sqlite", "drafts")} == {0}


def test_the_ticket_on_the_browsers_command_line_signs_in_once(tmp_path):
    with TestClient(app := create_app(tmp_path), base_url="http://localhost", client=("127.0.0.1", 0)) as client:
        entrance = f"/?token={app.state.access.ticket()}"
        assert client.get(entrance).status_code == 200
        client.cookies.clear()
        assert client.get(entrance).status_code == 401


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows a command line to other accounts")
def test_the_ticket_is_refused_to_another_accounts_connection(tmp_path, monkeypatch):
    table = tmp_path / "tcp"
    row = "0: 0100007F:{:04X} 0100007F:20EE 01 0:0 0:0 0 {}"
    table.write_text("\n".join(["header", row.format(50001, os.getuid() + 1), row.format(50002, os.getuid())]))
    monkeypatch.setattr(access, "_SOCKETS", [table])
    secrets = access.Access(tmp_path, None)
    ticket = secrets.ticket()
    assert [secrets.redeems(ticket, port) for port in (50001, 50002)] == [False, True]


@pytest.mark.parametrize(("token", "cause"), [(None, "needs --token"), ("short", "16 or more")])
def test_another_address_is_refused_without_a_good_token(tmp_path, monkeypatch, token, cause):
    monkeypatch.setattr("socket.create_server", lambda *_, **__: pytest.fail("it must not listen"))
    with pytest.raises(CrossfootError, match=cause):
        serve(tmp_path, "0.0.0.0", 0, token, print)
