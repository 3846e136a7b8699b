import pytest

from crossfoot.errors import CrossfootError
from crossfoot.saving import save, whole_file


def held(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_an_unchanged_output_of_ours_is_replaced_in_silence(tmp_path):
    said = []
    for content in (b"first", b"second", b"third"):
        save(tmp_path / "paper.xlsx", content, said.append)
    assert (held(tmp_path), said) == ({"paper.xlsx": b"third"}, [])


def test_each_edit_of_an_output_is_kept_and_named(tmp_path):
    said, path = [], tmp_path / "paper.xlsx"
    for edit in (b"decisions", b"more decisions"):
        save(path, b"blank", said.append)
        path.write_bytes(edit)
    save(path, b"blank", said.append)
    assert held(tmp_path) == {
        "paper.xlsx": b"blank",
        "paper (kept 1).xlsx": b"decisions",
        "paper (kept 2).xlsx": b"more decisions",
    }
    assert [line.rpartition(" as ")[2] for line in said] == ["paper (kept 1).xlsx", "paper (kept 2).xlsx"]


def test_a_file_that_was_never_ours_is_kept(tmp_path):
    (tmp_path / "draft1.docx").write_bytes(b"a draft")
    save(tmp_path / "draft1.docx", b"marked up", print)
    assert held(tmp_path) == {"draft1.docx": b"marked up", "draft1 (kept 1).docx": b"a draft"}


def test_where_no_receipt_can_be_stored_the_output_is_written_and_later_kept(tmp_path, monkeypatch):
    (tmp_path / "state").write_bytes(b"a file, not a folder")
    monkeypatch.setattr("platformdirs.user_state_path", lambda *_, **__: tmp_path / "state")
    for content in (b"first", b"second"):
        save(tmp_path / "a.json", content, print)
    assert [held(tmp_path)[name] for name in ("a.json", "a (kept 1).json")] == [b"second", b"first"]


def test_a_full_disk_moves_nothing_and_is_named(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.csv").write_bytes(b"theirs")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(CrossfootError, match="No space left"):
        save(tmp_path / "a.csv", b"ours", print)
    assert held(tmp_path) == {"a.csv": b"theirs"}


def test_a_writer_that_is_interrupted_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), whole_file(tmp_path / "model.npz") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert not held(tmp_path)
