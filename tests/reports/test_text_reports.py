"""The terminal, JSON and HTML reports."""

import io
import json
import string
from dataclasses import replace
from pathlib import Path

import jsonschema
import lxml.html
import pytest
from reports import handmade
from reports.handmade import SENTENCE, decision, document, report, result

from crossfoot.errors import CrossfootError
from crossfoot.language.wording import catalogue
from crossfoot.reports import baseline, blocks, html, json_report, terminal
from crossfoot.reports.unread import page_ranges
from crossfoot.review.drafts import remembered

SCHEMA = json.loads((Path(__file__).parents[2] / "docs" / "report.schema.json").read_text(encoding="utf-8"))


def shown(made):
    stream = io.StringIO()
    terminal.show(made, stream)
    return stream.getvalue()


def test_the_terminal_gives_a_summary_then_conflicts_then_doubts():
    text = shown(report())
    counts = "filing.md: 1 in conflict, 1 in doubt, 1 in agreement, 1 unchecked"
    assert text.splitlines()[0] == f"{counts}; tables that no rule reached: 1"
    conflicts, doubts = text.split("Doubts (1)")
    assert "Inventory was >>20.00%<< of current assets" in conflicts
    assert "200.00 / 800.00 = 25.00% ≠ 20.00%" in conflicts
    assert "200.00  Liquidity · Inventory · 2023\n     800.00  Current assets · 2023" in conflicts
    assert ">>600.01<<" in doubts


def test_the_language_of_a_report_can_differ_from_the_filings():
    assert "应为：25.00%" in shown(report(language="zh"))


def test_control_codes_and_markup_in_a_filing_are_inert(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    text = shown(report(result(document("\x1b]0;title\x07[/bold][link=x] \u202e" + SENTENCE))))
    assert "[/bold][link=x]" in text
    assert not {"\x07", "\u202e"} & set(text)
    assert "\x1b]" not in text


def test_json_fits_the_published_schema_with_every_optional_part():
    checked = result()
    share, cash, total, orders = checked.checks
    check = replace(share.check, also=(orders.subject,), slip=handmade.statement("transposed"))
    checked = replace(checked, checks=(replace(share, check=check, others=(total.check,)), cash, total, orders))
    earlier = [remembered(finding) for finding in result(share="21.00%").checks]
    earlier.append(replace(earlier[0], id="gone", text="1"))
    made = report(checked, decisions=[decision(share, correction="25.00%")], earlier=earlier)
    whole = json.loads(json_report.render(made))
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    jsonschema.validate(whole, SCHEMA)
    first = whole["checks"][0]
    assert set(first) <= {*SCHEMA["$defs"]["check"]["properties"], *SCHEMA["$defs"]["finding"]["properties"]}
    assert [place["text"] for place in first["evidence"]] == ["200.00", "800.00"]
    assert (first["also"][0]["text"], first["others"][0]["rule"]) == ("9.50", "total")
    assert first["decisions"][0]["correction"] == "25.00%"
    assert whole["baseline"]["mended"] == [
        {"id": "gone", "was": {"text": "1", "verdict": "conflicts", "page": None}, "now": None}
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_baseline_is_read_however_a_shell_saved_it(tmp_path, encoding):
    path = tmp_path / "earlier.json"
    path.write_text(json_report.render(report()).decode(), encoding=encoding)
    text = shown(report(result(share="25.00%"), earlier=baseline.read(path).findings))
    assert "0 new, 1 still standing, 1 mended, 1 changed" in text
    assert "20.00% → 25.00%  Conflict → Agrees" in text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not a whole JSON report"),
        ("[]", "not a whole"),
        ('{"schema": 1, "checks": [1]}', "not a whole"),
        ('{"schema": 2}', "newer"),
    ],
)
def test_a_bad_baseline_is_refused(tmp_path, content, cause):
    (tmp_path / "earlier.json").write_text(content)
    with pytest.raises(CrossfootError, match=cause):
        baseline.read(tmp_path / "earlier.json")


def test_html_shows_each_finding_beside_its_sentence_and_table():
    page = lxml.html.fromstring(html.render(report(decisions=[decision(result().checks[0], note="see ledger")])))
    conflict, _ = page.xpath("//article")
    assert conflict.xpath(".//p/mark[@class='subject']/text()") == ["20.00%"]
    assert conflict.xpath(".//td/mark[@class='evidence']/text()") == ["200.00", "800.00"]
    assert "see ledger" in conflict.text_content()
    assert "200.00 + 600.00 = 800.00" in page.xpath("//mark[@class='tick']/@title")[0]
    assert "Northgate" in page.text_content()


def test_html_runs_nothing_and_loads_nothing():
    rows = [[f'"><img src=x onerror=alert(1)>{label}', amount] for label, amount in handmade.ROWS]
    page = lxml.html.fromstring(html.render(report(result(document("<script>alert(1)</script>" + SENTENCE, rows)))))
    assert not page.xpath("//script | //link | //*[@src] | //*[@onerror] | //a[not(starts-with(@href, '#'))]")
    assert "<script>alert(1)</script>" in page.text_content()


def test_a_merged_cell_is_cut_to_the_rows_that_are_shown():
    plain = handmade.table([["Group", "1"], ["", "2"], ["", "3"], ["", "4"]])
    merged = replace(plain, rows=tuple((plain.rows[0][0], row[1]) for row in plain.rows))
    rows = blocks.view(merged, [], rows=[0, 1, 3]).rows
    assert [[(cell.pieces[0].text, cell.rows) for cell in row] for row in rows] == [
        [("Group", 2), ("1", 1)], [("2", 1)], [], [("Group", 1), ("4", 1)],
    ]  # fmt: skip


def test_unread_pages_are_given_as_ranges():
    assert page_ranges([9, 3, 7, 8]) == "3, 7-9"


def test_both_languages_fill_the_same_blanks():
    for key, said in catalogue().items():
        if key.startswith(("report.", "workpaper.", "app.")):
            zh, en = ({name for _, name, *_ in string.Formatter().parse(said[lang]) if name} for lang in ("zh", "en"))
            assert zh == en, key
