import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest
from server.running import filing
from typer.testing import CliRunner

from crossfoot.cli import app
from crossfoot.pipeline import check

MENDED = {"assets": "1,590.00", "debts": "1,840.00"}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CROSSFOOT_TRACEBACK", raising=False)

    def check(*options, **figures):
        (tmp_path / "report.md").write_bytes(filing(**figures))
        return CliRunner().invoke(app, ["check", "report.md", *options])

    return check


def test_the_status_says_whether_there_are_conflicts(run):
    assert (run().exit_code, run(**MENDED).exit_code) == (1, 0)


def test_json_goes_to_standard_output_and_files_are_written_too(run, tmp_path):
    done = run("--format", "json", "-o", "out.json", "-o", "out.xlsx", "-o", "out.html", "--lang", "zh")
    assert json.loads(done.stdout) == json.loads((tmp_path / "out.json").read_bytes())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.html", "out.json", "out.xlsx", "report.md"]
    assert "不符" in (tmp_path / "out.html").read_text(encoding="utf-8")


def test_with_a_baseline_only_a_new_conflict_fails(run):
    run("-o", "first.json", debts="1,840.00")
    moved = run("--baseline", "first.json", debts="1,840.00", opening="A new paragraph.")
    assert (moved.exit_code, "0 new, 1 still standing" in moved.stdout) == (0, True)
    worse = run("--baseline", "first.json", assets="1,590.00")
    assert (worse.exit_code, "1 new, 0 still standing, 1 mended, 2 changed" in worse.stdout) == (1, True)


def test_an_impossible_output_is_refused_before_the_work(run, monkeypatch):
    monkeypatch.setattr("crossfoot.pipeline.check", lambda *_, **__: pytest.fail("the work began"))
    done = run("-o", "out.docx")
    assert (done.exit_code, done.stdout) == (2, "")
    assert "report.md is not a .docx" in done.stderr


@pytest.mark.parametrize("fault", [EOFError(), ValueError("two\nlines")])
def test_an_unexpected_fault_is_one_line_and_status_2(run, monkeypatch, fault):
    def fail(*_, **__):
        raise fault

    monkeypatch.setattr("crossfoot.pipeline.check", fail)
    done = run()
    assert (done.exit_code, len(done.stderr.splitlines())) == (2, 1)


def test_a_missing_companion_is_named(run):
    done = run("--with", "gone.pdf")
    assert (done.exit_code, done.stderr.startswith("crossfoot: gone.pdf: no such file")) == (2, True)


def test_chinese_survives_a_western_code_page(tmp_path):
    (tmp_path / "年报.md").write_bytes(filing())
    command = [sys.executable, "-m", "crossfoot", "check", tmp_path / "年报.md", "--lang", "zh"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stderr) == (1, b"")
    assert done.stdout.decode().startswith("年报.md：不符 2 处")


def test_help_loads_no_model_and_no_reader():
    script = "import atexit, sys, crossfoot.cli; atexit.register(lambda: print(*sys.modules)); crossfoot.cli.main()"
    done = subprocess.run([sys.executable, "-c", script, "--help"], capture_output=True, check=True, text=True)
    libraries = {"numpy", "onnxruntime", "torch", "lxml", "pypdfium2", "pikepdf", "openpyxl", "docx", "fastapi"}
    stages = {f"crossfoot.{name}" for name in ("readers", "formulas.model", "matching", "rules", "events.model")}
    assert "Usage" in done.stdout and "crossfoot.cli" in done.stdout.split()
    assert not (libraries | stages) & set(done.stdout.split())


def test_a_page_that_was_not_read_gives_status_3_unless_there_is_a_conflict(run, monkeypatch):
    def partly(*arguments, **options):
        result = check(*arguments, **options)
        return replace(result, documents=(replace(result.documents[0], unread_pages=(2, 3)),))

    monkeypatch.setattr("crossfoot.pipeline.check", partly)
    clean = run(**MENDED)
    assert (clean.exit_code, run().exit_code) == (3, 1)
    assert "NOT READ: pages 2-3" in clean.stdout.splitlines()[0]


def test_a_workpaper_that_was_filled_in_is_kept_and_named(run, tmp_path):
    run("-o", "paper.xlsx")
    assert run("-o", "paper.xlsx", **MENDED).stderr == ""
    (tmp_path / "paper.xlsx").write_bytes(b"filled in")
    assert "kept as paper (kept 1).xlsx" in run("-o", "paper.xlsx").stderr
    assert (tmp_path / "paper (kept 1).xlsx").read_bytes() == b"filled in"
