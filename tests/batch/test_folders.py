"""Which files are read, where their results go, and what is done again."""

import sqlite3
from contextlib import closing, suppress

import pytest

from crossfoot.batch.store import LEDGER, Store, result_names
from crossfoot.errors import CrossfootError


def test_each_file_has_its_own_result_and_litter_is_skipped(desk):
    desk.put({"a.txt": "one", "2024/a.txt": "two", "2024/年报 (1).TXT": "three", "old.doc": "", "Thumbs.db": ""})
    desk.put({"~$a.txt": "crash", ".a.txt": "crash", ".git/a.txt": "crash"})
    desk.run()
    assert desk.results() == {"a.txt.json": "ONE", "2024/a.txt.json": "TWO", "2024/年报 (1).TXT.json": "THREE"}
    assert desk.left_out == {".doc": 1}


def test_names_that_a_disk_would_confuse_or_refuse_are_kept_apart():
    names = ["a.pdf", "a.docx", "b.pdf", "B.pdf", "债" * 83 + "1.pdf", "债" * 83 + "2.pdf"]
    results = result_names(names)
    assert results["a.pdf"] == "results/a.pdf.json"
    assert len({result.lower() for result in results.values()}) == len(names)
    assert max(len(result.removeprefix("results/").encode()) for result in results.values()) <= 255


def test_links_are_followed_once_and_a_broken_one_is_reported(desk, tmp_path):
    desk.put({"a.txt": "one"})
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/b.txt").write_text("two")
    with suppress(OSError):
        (desk.folder / "more").symlink_to(tmp_path / "elsewhere")
    if not (desk.folder / "more").exists():  # Wine makes none, and says that it did
        pytest.skip("this account may not make links")
    (desk.folder / "loop").symlink_to(desk.folder)
    (desk.folder / "gone.txt").symlink_to(tmp_path / "gone.txt")
    records = desk.run()
    assert sorted(records) == ["a.txt", "gone.txt", "more/b.txt"]
    assert "cannot be opened" in records["gone.txt"].error


def test_results_inside_the_folder_are_not_read(desk):
    desk.put({"a.txt": "one"})
    desk.output = desk.folder / "out"
    desk.run()
    (desk.output / "notes.txt").write_text("mine")
    assert (list(desk.run()), desk.left_out) == (["a.txt"], {})


def test_only_what_has_changed_is_done_again(desk):
    desk.put({"a.txt": "one", "b.txt": "two", "c.txt": "three", "sub/d.txt": "four", "e.txt": "five"})
    first = desk.run()
    desk.visited()
    desk.put({"e.txt": "five"})  # saved again, unchanged
    assert (desk.run(), desk.visited()) == (first, [])
    desk.put({"a.txt": "uno", "sub/note.ini": "settings"})
    (desk.output / "results/b.txt.json").unlink()
    records = desk.run()
    assert desk.visited() == ["a.txt", "b.txt", "sub/d.txt"]
    assert (desk.results()["a.txt.json"], records["sub/d.txt"].row["sent"]) == ("UNO", ["settings"])


def test_another_model_or_crossfoot_does_everything_again(desk, monkeypatch):
    desk.put({"a.txt": "one"})
    desk.run({"model.ini": b"first"})
    assert desk.run({"model.ini": b"second"})["a.txt"].row["sent"] == ["second"]
    monkeypatch.setattr("crossfoot.batch.job.build", lambda: "9.9")
    desk.run({"model.ini": b"second"})
    assert desk.visited() == ["a.txt"] * 3


def test_a_file_that_turns_bad_loses_its_old_result(desk):
    desk.put({"a.txt": "one"})
    desk.run()
    desk.put({"a.txt": "refuse"})
    assert (desk.run()["a.txt"].result, desk.results()) == (None, {})


def test_what_a_user_wrote_among_the_results_is_kept(desk):
    desk.put({"a.txt": "one"})
    desk.run()
    (desk.output / "summary.json").write_text("my notes")
    (desk.output / "results/a.txt.json").write_text("my edit")
    desk.run()
    assert desk.results() == {"a.txt.json": "ONE", "a.txt (kept 1).json": "my edit"}
    assert [(desk.output / name).read_text() for name in ("summary.json", "summary (kept 1).json")] == ["1", "my notes"]


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("in", "a folder of their own"),
        (".", "a folder of their own"),
        ("in/sub", "holds other files"),
        ("in/a.txt", "is a file"),
    ],
)
def test_results_go_only_to_a_folder_of_their_own(desk, tmp_path, output, cause):
    desk.put({"a.txt": "one", "sub/b.txt": "two"})
    desk.output, before = tmp_path / output, set(tmp_path.rglob("*"))
    with pytest.raises(CrossfootError, match=cause):
        desk.run()
    assert set(tmp_path.rglob("*")) == before


def test_a_folder_with_nothing_to_read_is_refused(desk):
    desk.put({"old.doc": ""})
    with pytest.raises(CrossfootError, match=r"no file that ends in \.txt"):
        desk.run()
    assert not desk.output.exists()


def test_an_output_folder_serves_one_run_and_one_command(desk):
    desk.put({"a.txt": "one"})
    with closing(Store(desk.output, "events", print)), pytest.raises(CrossfootError, match="another run"):
        desk.run()
    with pytest.raises(CrossfootError, match="results of `crossfoot events`"):
        desk.run()
    with closing(sqlite3.connect(desk.output / LEDGER)) as ledger:
        ledger.execute("PRAGMA user_version = 99")
    with pytest.raises(CrossfootError, match="newer crossfoot"):
        desk.run()
