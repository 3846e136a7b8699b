"""Requests here go to the application object, and open no socket."""

import pytest
from fastapi.testclient import TestClient

from crossfoot.errors import CrossfootError
from crossfoot.server import guard
from crossfoot.server.app import create_app, serve

TOKEN = "a-token-for-the-tests"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with TestClient(create_app(tmp_path_factory.mktemp("data")), base_url="http://localhost:8430") as made:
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


@pytest.mark.parametrize(("token", "cause"), [(None, "needs --token"), ("short", "16 or more")])
def test_another_address_is_refused_without_a_good_token(tmp_path, monkeypatch, token, cause):
    monkeypatch.setattr("socket.create_server", lambda *_, **__: pytest.fail("it must not listen"))
    with pytest.raises(CrossfootError, match=cause):
        serve(tmp_path, "0.0.0.0", 0, token, print)
