"""Nothing in a file, or in its name, drives the terminal or runs."""

import json
import os
import re
import sys

import numpy as np
import pytest
import saved
from typer.testing import CliRunner

from crossfoot.cli import app
from crossfoot.formulas.model import FILE_NAME

CODES = "\x1b[2J\x1b]0;x\x07\x9b31m\u202e\u2066"
ACTIVE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Windows allows no control character in a name.
NAME = "a\u202e\x9bb" if sys.platform == "win32" else f"a{CODES}b"


def check(*arguments):
    return CliRunner().invoke(app, ["check", *map(str, arguments)], color=True)


@pytest.mark.parametrize("form", ["text", "json"])
@pytest.mark.parametrize("ending", [".md", ".html", ".txt", ".csv"])
def test_control_characters_are_not_printed(tmp_path, ending, form):
    filing = saved.retyped(saved.ENGLISH, lambda text: text.replace("compared", f"compared {CODES}"))
    path = tmp_path / f"{NAME}{ending}"
    path.write_text(saved.WRITERS[ending](filing), encoding="utf-8")
    done = check(path, "--format", form)
    assert (done.exit_code, ACTIVE.findall(done.output)) == (1, [])
    assert form == "text" or json.loads(done.stdout)["documents"][0]["path"] == str(path)


def test_nor_are_those_in_the_name_of_a_file_that_is_refused(tmp_path):
    done = check(tmp_path / f"{NAME}.pdf")
    assert (done.exit_code, ACTIVE.findall(done.output)) == (2, [])


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a name is always Unicode")
@pytest.mark.parametrize("form", ["text", "json"])
def test_a_name_in_another_encoding(tmp_path, form):
    path = tmp_path / os.fsdecode("年报.md".encode("gbk"))
    path.write_text(saved.markdown(saved.CHINESE), encoding="utf-8")
    outputs = [part for end in ("html", "xlsx", "json") for part in ("-o", tmp_path / f"out.{end}")]
    done = check(path, "--format", form, *outputs)
    assert (done.exit_code, "1,270.40" in done.stdout) == (1, True)


def test_a_pickle_in_a_model_is_not_run(tmp_path):
    class Marker:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    np.savez(tmp_path / FILE_NAME, header=np.array([Marker()], object))
    (tmp_path / "a.md").write_text(saved.markdown(saved.ENGLISH), encoding="utf-8")
    done = check(tmp_path / "a.md", "--model", tmp_path)
    assert (done.exit_code, "is not a formula model" in done.stderr) == (2, True)
    assert not (tmp_path / "ran").exists()
