"""crossfoot is installed without ONNX Runtime where that has no wheel."""

import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"
WITHOUT = "import sys; sys.modules['onnxruntime'] = None; from crossfoot.cli import main; main()"


def run(*arguments):
    return subprocess.run([sys.executable, "-c", WITHOUT, *arguments], capture_output=True, encoding="utf-8")


def test_a_pdf_is_checked_without_it():
    done = run("check", EXAMPLES / "bond-prospectus.pdf")
    assert (done.returncode, done.stderr) == (1, "")


def test_events_says_what_is_missing():
    done = run("events", EXAMPLES / "news.csv", "--column", "正文")
    assert (done.returncode, "this needs ONNX Runtime" in done.stderr) == (2, True)
