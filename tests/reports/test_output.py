import json
import os

import pytest
from reports.handmade import report

from crossfoot.errors import CrossfootError
from crossfoot.reports import output


@pytest.fixture
def filing(tmp_path):
    (tmp_path / "filing.pdf").write_bytes(b"%PDF-")
    return tmp_path / "filing.pdf"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("out.txt", "end its name with"),
        ("out.docx", "filing.pdf is not a .docx"),
        ("missing/out.json", "no folder"),
        ("filing.pdf", "never overwritten"),
    ],
)
def test_an_impossible_output_is_refused(filing, name, cause):
    with pytest.raises(CrossfootError, match=cause):
        output.refuse_impossible([filing.parent / name], filing, [])


def test_an_input_is_known_under_another_name(filing):
    os.link(filing, filing.with_name("alias.json"))
    with pytest.raises(CrossfootError, match="never overwritten"):
        output.refuse_impossible([filing.with_name("alias.json")], filing.with_name("other.pdf"), [filing])


@pytest.mark.parametrize("mark", ["~$paper.xlsx", ".~lock.paper.xlsx#"])
def test_an_output_that_is_open_in_an_office_program_is_refused(filing, mark):
    for name in ("paper.xlsx", mark):
        filing.with_name(name).touch()
    with pytest.raises(CrossfootError, match="open in another program"):
        output.refuse_impossible([filing.with_name("paper.xlsx")], filing, [])


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "in use")

    (tmp_path / "out.json").write_text("old")
    monkeypatch.setattr("pathlib.Path.replace", locked)
    monkeypatch.setattr("pathlib.Path.rename", locked)
    with pytest.raises(CrossfootError, match="open in another program"):
        output.write_all(report(), [tmp_path / "out.json"], print)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.json": "old"}


def test_nothing_is_written_unless_every_form_can_be_made(tmp_path):
    with pytest.raises(CrossfootError):
        output.write_all(report(), [tmp_path / "out.json", tmp_path / "out.pdf"], print)
    assert not list(tmp_path.iterdir())


def test_the_ending_chooses_the_form_in_any_case(tmp_path):
    output.write_all(report(), [tmp_path / "OUT.JSON", tmp_path / "out.html"], print)
    assert json.loads((tmp_path / "OUT.JSON").read_bytes())["schema"] == 1
    assert (tmp_path / "out.html").read_bytes().startswith(b"<!doctype html>")
