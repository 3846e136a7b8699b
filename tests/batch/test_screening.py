"""`crossfoot events FOLDER`."""

import csv
import json

import pytest
from events.news import FRAUD, SLUMP
from typer.testing import CliRunner

from crossfoot.cli import app


@pytest.fixture
def events(desk, events_model, monkeypatch):
    monkeypatch.chdir(desk.folder.parent)
    monkeypatch.delenv("CROSSFOOT_TRACEBACK", raising=False)
    files = {
        "a.txt": "栖棠电子发布新款产品。\n云岚药业虚增利润被罚。",
        "may/a.csv": "来源,正文\n晚报,松澜科技净利大降三成。\n日报,云岚药业虚增利润被罚。",
        "b.txt": "Harbourlight Cables was fined for overstating its profit.",
    }
    desk.put(files)
    return lambda *words: CliRunner().invoke(app, ["events", *words, "--model", str(events_model)])


def table(desk):
    with (desk.output / "summary.csv").open(encoding="utf-8-sig", newline="") as file:
        return [(row["company"], row["event"], row["where"].partition(":")[0]) for row in csv.DictReader(file)]


def test_a_folder_gives_a_result_for_each_file_and_one_table(desk, events):
    options = "in", "-o", "out", "--workers", "1", "--column", "正文", "--format", "json"
    done = events(*options)
    assert done.exit_code == 3
    # So small a model gives a stray answer too, now and then.
    wanted = {("云岚药业", FRAUD, "a.txt"), ("云岚药业", FRAUD, "may/a.csv"), ("松澜科技", SLUMP, "may/a.csv")}
    assert wanted <= set(table(desk))
    companies = [company for company, _, _ in table(desk)]
    assert companies == sorted(companies, key=companies.index)
    assert done.stdout_bytes == (desk.output / "summary.json").read_bytes()
    assert json.loads(done.stdout)["warnings"][0].startswith("b.txt failed: there is no Chinese text")
    assert (desk.output / "results/a.txt.json").read_bytes() == events("in/a.txt", "--format", "json").stdout_bytes

    (desk.folder / "b.txt").unlink()
    again = events(*options)
    assert (again.exit_code, "2 of 2 were unchanged" in again.stderr) == (0, True)
    assert json.loads(again.stdout)["answers"] == json.loads(done.stdout)["answers"]

    (desk.folder.parent / "watch.txt").write_text("松澜科技", encoding="utf-8")
    events(*options, "--watch", "watch.txt")
    assert {(company, file) for company, _, file in table(desk)} == {("松澜科技", "may/a.csv")}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["in"], "give -o OUT"),
        (["in/a.txt", "--timeout", "5"], "are for a folder"),
        (["in", "-o", "out", "--event", "涨停"], "is no event type"),
    ],
)
def test_what_cannot_work_is_refused_before_the_work(desk, events, words, cause):
    done = events(*words)
    assert (done.exit_code, cause in done.stderr, desk.output.exists()) == (2, True, False)
