import io
import sqlite3
import time
from contextlib import closing

import pytest
from server.running import filing

from crossfoot.errors import CrossfootError
from crossfoot.server.checker import CRASHED
from crossfoot.server.database import VERSION, Database
from crossfoot.server.service import Service
from crossfoot.server.store import ATTEMPTS, Upload, safe_name


@pytest.fixture
def service(tmp_path):
    with closing(Service(tmp_path)) as made:
        yield made


def add(service):
    return service.add_draft(None, Upload("report.md", io.BytesIO(filing())), []).id


def test_a_newer_store_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / "reviews.sqlite")) as newer:
        newer.execute(f"PRAGMA user_version = {VERSION + 1}")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(CrossfootError, match="newer crossfoot"):
        Database(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_two_servers_do_not_share_a_folder(service, tmp_path):
    with pytest.raises(CrossfootError, match="another crossfoot serve"):
        Database(tmp_path)


def test_a_check_that_keeps_being_cut_off_shows_as_failed(service):
    review, states = add(service), []
    for _ in range(ATTEMPTS):
        service.store.take_waiting()
        service.store.recover("cut off")
        states.append(service.store.draft(review, 1).state)
    assert states == ["waiting", "failed"]


def test_a_check_whose_process_dies_shows_as_failed(service):
    review = add(service)
    service.checker.start()
    while (draft := service.store.draft(review, 1)).state in ("waiting", "checking"):
        service.checker.cancel(review)
        time.sleep(0.01)
    assert (draft.state, draft.error) == ("failed", CRASHED)


def test_a_draft_that_another_version_checked_is_checked_again(service):
    review = add(service)
    service.store.settle(service.store.take_waiting(), "done")
    assert service.review(review).drafts[0].state == "waiting"


def test_the_next_draft_keeps_its_companions_and_settings(service):
    first, summary, settings, second = (
        Upload(name, io.BytesIO(b"x")) for name in ("1.md", "s.md", "crossfoot.toml", "2.md")
    )
    review = service.add_draft(None, first, [summary, settings]).id
    draft = service.add_draft(review, second, []).drafts[1]
    assert ([path.name for path in draft.documents], draft.config.read_bytes()) == (["2.md", "s.md"], b"x")


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("C:\\drafts\\年报 v2.pdf", "年报 v2.pdf"),
        ("..", "filing"),
        ("", "filing"),
        ("nul.pdf", "_nul.pdf"),
        ("年" * 200 + ".pdf", "年" * 40 + ".pdf"),
    ],
    ids=["path", "parent", "empty", "device", "long"],
)
def test_an_upload_keeps_its_name_as_far_as_is_safe(given, kept):
    assert safe_name(given) == kept
