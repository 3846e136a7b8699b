"""`crossfoot batch`, and its summaries."""

import hashlib
import io
import json
import shutil
import sqlite3
from contextlib import closing

import lxml.html
import openpyxl
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas
from server.running import filing
from typer.testing import CliRunner

from crossfoot.cli import app
from crossfoot.formulas.model import SHIPPED
from crossfoot.reports.summary import html, workbook
from crossfoot.reports.summary.model import Filing, Summary


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CROSSFOOT_TRACEBACK", raising=False)
    (tmp_path / "in/2024").mkdir(parents=True)
    (tmp_path / "in/a.md").write_bytes(filing())
    return tmp_path / "in"


def batch(*options):
    return CliRunner().invoke(app, ["batch", "in", "-o", "out", "--workers", "1", *options])


def test_a_folder_gives_the_reports_of_check_and_a_summary(folder, tmp_path, monkeypatch):
    (folder / "2024/a.md").write_bytes(filing())
    (folder / "2024/crossfoot.toml").write_text('rules_off = ["footing"]')
    (folder / "bad.pdf").write_text("not a PDF")
    done = batch()
    assert done.exit_code == 3
    assert done.stdout.splitlines()[0] == "2 checked, 1 (50.0%) with conflicts, 2 in all; 1 failed"
    assert "bad.pdf failed: the file is not a PDF" in done.stderr
    rows = json.loads((tmp_path / "out/summary.json").read_bytes())["filings"]
    assert [(row["path"], row["conflicts"], row["rules"], row["slips"]) for row in rows] == [
        ("2024/a.md", 0, {}, {}),
        ("a.md", 2, {"footing": 2}, {"transposed": 2}),
        ("bad.pdf", None, {}, {}),
    ]
    assert [(row["settings"], row["rules_off"]) for row in rows[:2]] == [
        ("2024/crossfoot.toml", ["footing"]),
        (None, []),
    ]
    (folder / "bad.pdf").unlink()
    assert batch().exit_code == 1
    monkeypatch.chdir(folder)
    alone = CliRunner().invoke(app, ["check", "a.md", "--format", "json"])
    assert (tmp_path / "out/results/a.md.json").read_bytes() == alone.stdout_bytes
    monkeypatch.chdir(tmp_path)
    (folder / "a.md").unlink()
    assert batch().exit_code == 0


def test_given_settings_and_model_reach_the_workers(folder, tmp_path):
    (tmp_path / "firm.toml").write_text('rules_off = ["footing"]')
    shutil.copytree(SHIPPED, tmp_path / "model")
    done = batch("--config", "firm.toml", "--model", "model", "--lang", "zh")
    assert (done.exit_code, done.stdout.startswith("已核对 1 份，其中 0 份")) == (0, True)
    assert json.loads((tmp_path / "out/summary.json").read_bytes())["filings"][0]["settings"] == "firm.toml"


def test_a_filing_with_an_unread_page_does_not_look_clean(folder, tmp_path):
    (folder / "a.md").unlink()
    (folder / "crossfoot.toml").write_text("ocr = false")
    canvas = Canvas(str(folder / "scan.pdf"))
    canvas.drawString(72, 720, "The statements on the next page were scanned from the signed original.")
    canvas.showPage()
    canvas.drawInlineImage(Image.effect_noise((60, 80), 60), 0, 0, 595, 842)
    canvas.save()
    for _ in ("checked", "recalled"):
        done = batch()
        assert (done.exit_code, "scan.pdf" in done.stderr) == (3, True)
        assert json.loads((tmp_path / "out/summary.json").read_bytes())["filings"][0]["unread_pages"] == [2]
    (folder / "a.md").write_bytes(filing())
    assert batch().exit_code == 1


def test_a_folder_of_the_first_release_is_taken_up_and_its_edited_files_are_kept(folder, tmp_path):
    (tmp_path / "out/results").mkdir(parents=True)
    (tmp_path / "out/results/a.md.json").write_text("{}")
    (tmp_path / "out/summary.xlsx").write_text("edited")
    digest = hashlib.sha256(b"{}").hexdigest()
    record = {"name": "a.md", "key": "0" * 64, "sha256": "0" * 64, "seconds": 1.0, "result": "results/a.md.json"}
    record |= {"result_sha256": digest, "row": {"conflicts": 0}, "error": None, "ran_out_at": None}
    with closing(sqlite3.connect(tmp_path / "out/.crossfoot-batch.sqlite")) as ledger:
        ledger.executescript(f"""
            CREATE TABLE job (command TEXT NOT NULL);
            CREATE TABLE records (name BLOB PRIMARY KEY, record TEXT NOT NULL);
            CREATE TABLE written (sha256 TEXT PRIMARY KEY);
            PRAGMA user_version = 1;
            INSERT INTO job VALUES ('batch');
            INSERT INTO records VALUES (CAST('a.md' AS BLOB), '{json.dumps(record)}');
            INSERT INTO written VALUES ('{digest}');
        """)
    assert batch().exit_code == 1
    assert {path.name: path.read_text() for path in tmp_path.rglob("*kept*")} == {"summary (kept 1).xlsx": "edited"}


@pytest.mark.parametrize(("option", "cause"), [("--config", "cannot read the settings"), ("--model", "holds no")])
def test_bad_options_are_refused_before_the_work(folder, tmp_path, option, cause):
    done = batch(option, "missing")
    assert (done.exit_code, cause in done.stderr, (tmp_path / "out").exists()) == (2, True, False)


def test_without_dask_the_extra_is_named(folder, monkeypatch):
    monkeypatch.setattr("crossfoot.batch.pool.find_spec", lambda name: None)
    done = batch("--scheduler", "tcp://127.0.0.1:1")
    assert (done.exit_code, "`cluster` extra" in done.stderr) == (2, True)


def test_ctrl_c_says_how_to_go_on(folder, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("crossfoot.batch.run.read_task", interrupt)
    done = batch()
    assert (done.exit_code, "run the same command" in done.stderr) == (130, True)


def checked(path, conflicts=0, doubtful=0, **more):
    counts = {"conflicts": conflicts, "doubtful": doubtful, "agrees": 5, "unchecked": 1}
    return Filing(path, f"results/{path}.json", "0" * 64, 1.5, None, "pdf", "en", 10, **counts, **more)


def summary(language="en"):
    filings = [
        checked("=1+1 #2.pdf", 2, rules={"footing": 2}, slips={"digit": 1}),
        checked("<script>a</script>.pdf", 60, rules={"footing": 20, "claim-table": 40}, unread_pages=[3, 4]),
        checked("doubt.pdf", doubtful=1),
        checked("clear.pdf"),
        Filing("bad\x1b.pdf", None, None, 0.0, "=HYPERLINK(<b>)"),
    ]
    return Summary("<i>2024</i>", language, filings, {".doc": 2})


def test_shares_are_of_the_filings_that_were_checked():
    found = summary()
    assert found.headline == "4 checked, 2 (50.0%) with conflicts, 62 in all; 1 failed; 1 read only in part"
    assert found.standings == {"conflicts": 2, "doubtful": 1, "clear": 1}
    assert {band: count for band, count in found.bands.items() if count} == {"0": 2, "2": 1, "51+": 1}
    assert found.rules == [("The prose against the tables", 40, 1), ("Totals", 22, 2)]
    assert found.slips == [("One digit is wrong", 1, 1), ("No slip shows", 61, 2)]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_page_has_its_plots_and_keeps_names_as_text(language):
    page = lxml.html.fromstring(html.render(summary(language)))
    assert (len(page.xpath("//section/svg")), page.xpath("//script | //i | //td/b")) == (4, [])
    assert [rect.get("width") for rect in page.xpath("//section[3]//rect")] == ["100.00%", "55.00%"]
    assert page.xpath("//td/a/text()")[:2] == ["<script>a</script>.pdf", "=1+1 #2.pdf"]
    assert page.xpath("//td/a/@href")[1] == "results/%3D1%2B1%20%232.pdf.json"
    assert "3-4" in page.xpath("//td/small/text()")[0]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_workbook_has_a_row_for_each_filing_and_no_formula(language):
    overview, filings, kinds = openpyxl.load_workbook(io.BytesIO(workbook.render(summary(language))))
    assert [(row[0], row[2]) for row in filings.values][1:4] == [
        ("bad .pdf", None),
        ("<script>a</script>.pdf", 60),
        ("=1+1 #2.pdf", 2),
    ]
    assert [row[2] for row in kinds.values][1:] == [40, 20, 2]
    assert (2, 0.5) in [row[1:3] for row in overview.values]
    assert "f" not in {cell.data_type for sheet in (overview, filings, kinds) for row in sheet for cell in row}


def test_a_summary_is_written_when_every_file_failed():
    nothing = Summary("in", "en", [Filing("a.pdf", None, None, 0.0, "the file is empty")], {})
    assert b"the file is empty" in html.render(nothing)
    assert openpyxl.load_workbook(io.BytesIO(workbook.render(nothing)))["Filings"]["B2"].value == "Failed"
