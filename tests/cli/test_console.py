import errno
import os
import subprocess
import sys

import pytest
from server.running import filing

from crossfoot.cli import console
from crossfoot.cli.arguments import expanded


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("draft[1].html", ["draft[1].html"]),
        ("draft[2].html", ["draft[2].html"]),
        ("draft[1].*", ["draft[1].html"]),
        ("draft?.html", ["draft1.html", "draft2.html"]),
        ("Did sales rise 5% to $HOME?", ["Did sales rise 5% to $HOME?"]),
        ("~$draft.docx", ["~$draft.docx"]),
    ],
)
def test_only_what_no_name_can_hold_is_a_pattern(tmp_path, monkeypatch, typed, meant):
    monkeypatch.chdir(tmp_path)
    for name in ("draft1.html", "draft2.html", "draft[1].html"):
        (tmp_path / name).touch()
    assert expanded([typed]) == meant


@pytest.mark.parametrize("form", ["text", "json"])
def test_closed_pipes_cost_neither_the_files_nor_the_status(tmp_path, form):
    (tmp_path / "a.md").write_bytes(filing())
    (tmp_path / "a.json").write_text("someone's own, so there is a warning to print")
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "crossfoot", "check", "a.md", "-o", "a.json", "--format", form, "--workers", "1"]
    done = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=writer)
    os.close(writer)
    assert (done.returncode, (tmp_path / "a.json").read_text("utf-8")[:12]) == (1, '{"schema": 1')


def test_a_closed_pipe_on_windows_is_no_failure_but_a_full_disk_is(tmp_path, monkeypatch):
    with (tmp_path / "out").open("w") as stream:
        monkeypatch.setattr("sys.stdout", stream)
        with console.standard_output():
            raise OSError(errno.EINVAL, "Invalid argument")
        with pytest.raises(OSError, match="No space"), console.standard_output():
            raise OSError(errno.ENOSPC, "No space left on device")
