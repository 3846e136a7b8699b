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
from crossfoot.server.store import ATTEMPTS
from crossfoot.server.uploads import Upload, safe_name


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
        service.checker.cancel(draft)
        time.sleep(0.01)
    assert (draft.state, draft.error) == ("failed", CRASHED)


def test_a_draft_that_another_version_checked_is_checked_again(service):
    review = add(service)
    service.store.settle(service.store.take_waiting(), "done")
    assert service.review(review).drafts[0].state == "waiting"


def files_of(service, review, *names, without=(), error=None):
    """Add a draft whose files each hold their draft's number, and return what it is then checked with."""
    number = str(len(service.store.review(review).drafts) + 1 if review else 1).encode()
    filing, *others = (Upload(name, io.BytesIO(number)) for name in names)
    draft = service.add_draft(review, filing, others, without).drafts[-1]
    if error:
        service.store.settle(draft, "failed", error)
    return draft.review, {path.name: int(path.read_bytes()) for path in draft.paths[1:]}


def test_the_next_draft_keeps_the_companions_and_settings_that_it_does_not_replace(service):
    review, _ = files_of(service, None, "1.md", "summary.md", "crossfoot.toml")
    assert files_of(service, review, "2.md")[1] == {"summary.md": 1, "crossfoot.toml": 1}
    assert files_of(service, review, "3.md", "firm.toml")[1] == {"summary.md": 1, "firm.toml": 3}
    assert files_of(service, review, "4.md", "audit.md")[1] == {"summary.md": 1, "firm.toml": 3, "audit.md": 4}
    assert files_of(service, review, "5.md", "audit.md", without=["summary.md"])[1] == {"firm.toml": 3, "audit.md": 5}


def test_a_failed_draft_hands_on_its_files_but_not_its_name_or_the_file_at_fault(service):
    review, _ = files_of(
        service, None, "broken.pdf", "summary.md", "crossfoot.toml", error="broken.pdf: it is cut short"
    )
    assert files_of(service, review, "good.md")[1] == {"summary.md": 1, "crossfoot.toml": 1}
    files_of(service, review, "3.md", "firm.toml", "audit.md", error="firm.toml: unknown key")
    assert files_of(service, review, "4.md")[1] == {"summary.md": 1, "crossfoot.toml": 1, "audit.md": 3}
    assert service.store.review(review).name == "good.md"


def test_a_lost_database_costs_no_file_and_can_be_put_back(tmp_path):
    def reviews():
        with closing(Service(tmp_path)) as service:
            service.store.recover("")
            return [(review.name, review.drafts[0].paths[0].read_bytes()) for review in service.store.reviews()]

    with closing(Service(tmp_path)) as service:
        service.store.rename(add(service), "Project Heron")
    (tmp_path / "reviews.sqlite").rename(tmp_path / "moved")
    assert reviews() == [("report.md", filing())]
    (tmp_path / "moved").replace(tmp_path / "reviews.sqlite")
    assert reviews() == [("Project Heron", filing())]


def test_a_damaged_database_is_refused_and_nothing_is_touched(tmp_path):
    with closing(Service(tmp_path)) as service:
        add(service)
    whole = (tmp_path / "reviews.sqlite").read_bytes()
    (tmp_path / "reviews.sqlite").write_bytes(whole[:4096] + bytes(len(whole) - 4096))
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    with pytest.raises(CrossfootError, match="restore it"):
        Service(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


def test_a_deletion_that_was_cut_off_is_finished(service):
    [draft] = service.store.forget(add(service))
    service.store.recover("")
    assert (draft.folder.exists(), service.store.reviews()) == (False, [])


def test_a_commit_is_synced_with_its_journals_folder_and_through_the_drives_cache(tmp_path):
    with closing(Database(tmp_path)) as database, database.transaction() as rows:
        settings = [
            rows.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous", "fullfsync")
        ]
    assert settings == ["delete", 3, 1]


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
