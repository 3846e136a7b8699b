"""`crossfoot events` and `find_event_subjects`, on the model that ships."""

import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import lxml.html
import openpyxl
import pytest
from typer.testing import CliRunner

import crossfoot
from crossfoot.cli import app
from crossfoot.events.model import SHIPPED

NEWS = Path(__file__).parents[2] / "examples" / "news.csv"
FRAUD = "云岚科技连续三年虚增利润，被证监会立案调查，其客户松屿药业称与此事无关。"
LAUNCH = "栖棠电子发布新款传感器，预计下半年量产。"


@pytest.fixture
def events(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CROSSFOOT_TRACEBACK", raising=False)
    return lambda *words, **options: CliRunner().invoke(app, ["events", *map(str, words)], **options)


def names(text, event=None):
    return [subject.text for subject in crossfoot.find_event_subjects(text, event)]


def answers(done):
    return {(answer["company"], answer["event"], answer["where"]) for answer in json.loads(done.stdout)["answers"]}


def test_a_company_that_is_only_mentioned_is_left_out():
    assert names(FRAUD, "财务造假") == ["云岚科技"]


def test_the_event_decides_between_two_companies():
    text = "霁川股份重大资产重组宣告终止；松屿药业上半年净利润同比下降63%"
    assert (names(text, "重组失败"), names(text, "业绩下滑")) == (["霁川股份"], ["松屿药业"])


@pytest.mark.parametrize("text", [LAUNCH, "栖棠电子上半年净利润同比增长45%", "今天多云转晴，午后有阵雨。", "", "2025"])
def test_screening_gives_no_answer_where_there_is_no_event(text):
    assert names(text) == []


def test_a_name_comes_back_as_it_was_written():
    text = "  ＳＴ雲嵐(600999)涉嫌信息披露違規，被證監會立案調查"
    [found] = crossfoot.find_event_subjects(text, "信批違規")
    assert (found.text, text[found.start : found.end], found.event) == ("ＳＴ雲嵐", "ＳＴ雲嵐", "信批违规")


def test_long_text_is_read_to_its_end():
    text = LAUNCH * 60 + FRAUD
    assert [(one.text, one.start) for one in crossfoot.find_event_subjects(text, "财务造假")] == [("云岚科技", 1200)]


def test_another_language_is_refused():
    with pytest.raises(crossfoot.CrossfootError, match="Chinese"):
        crossfoot.find_event_subjects("Harbourlight Cables was fined for overstating its profit.")


def test_an_unknown_type_lists_the_valid_ones(events):
    done = events(NEWS, "--event", "倒闭")
    assert done.exit_code == 2 and "歇业停业" in done.stderr and "财务造假" in done.stderr


def test_the_example_is_screened(events):
    found = answers(events(NEWS, "--column", "正文", "--format", "json"))
    assert found >= {("云岚科技", "财务造假", "B2"), ("霁川股份", "重组失败", "B4"), ("松屿药业", "业绩下滑", "B5")}
    assert "栖棠电子" not in {company for company, _, _ in found}


def test_the_table_gives_the_sentence_and_a_caution(events):
    shown = events("-", "--event", "财务造假", input=FRAUD.encode("gb18030")).stdout
    assert FRAUD in shown and "line 1" in shown and "not a finding of wrongdoing" in shown


def test_a_watch_list_keeps_only_its_companies(events, tmp_path):
    (tmp_path / "watch.txt").write_text("霁川股份有限公司\n", encoding="utf-8")
    assert {company for company, _, _ in answers(events(NEWS, "--watch", "watch.txt", "--format", "json"))} == {
        "霁川股份"
    }


def test_a_title_with_no_name_is_about_the_company_of_its_row(events, tmp_path):
    rows = "关于未能按期兑付21云岚01本息的公告,云岚科技", "霁川股份债券违约,松屿药业", "地产债违约潮蔓延,松屿药业"
    table = "\n".join(["公告标题,公司名称", *rows])
    (tmp_path / "news.csv").write_text(table, encoding="utf-8")
    found = answers(events("news.csv", "--column", "公告标题", "--format", "json"))
    assert found == {("云岚科技", "债务违约", "A2"), ("霁川股份", "债务违约", "A3")}


def test_a_sentence_is_no_formula_in_a_spreadsheet(events, tmp_path):
    events("-", "--event", "财务造假", "-o", "leads.csv", input=f"=1+1，{FRAUD}".encode())
    [row] = csv.DictReader(io.StringIO((tmp_path / "leads.csv").read_text(encoding="utf-8-sig")))
    assert row["sentence"].startswith("'=1+1")


def test_the_news_is_never_overwritten(events, tmp_path):
    (tmp_path / "news.csv").write_bytes(NEWS.read_bytes())
    assert events("news.csv", "-o", "news.csv").exit_code == 2
    assert (tmp_path / "news.csv").read_bytes() == NEWS.read_bytes()


def test_each_line_gets_a_line(events):
    lines = [{"text": FRAUD, "event": "财务造假"}, {"text": LAUNCH}, {"text": "Harbourlight Cables was fined."}]
    done = events("--jsonl", "-", input="\n".join(map(json.dumps, lines)))
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert [(one["text"], one["start"], one["end"]) for one in first["entities"]] == [("云岚科技", 0, 4)]
    assert (second, third) == ({"entities": []}, {"entities": [], "not_chinese": True})


def test_the_model_is_small_and_runs_with_no_torch_and_no_telemetry():
    pytest.importorskip("onnxruntime")
    code = (
        "import os, sys, crossfoot; os.environ.pop('ORT_DISABLE_TELEMETRY', None);"
        f"crossfoot.find_event_subjects({FRAUD!a}); print('torch' in sys.modules, os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "1"]
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 40e6


@pytest.mark.parametrize(
    ("text", "event"),
    [
        ("上海清算所公告，未足额收到云岚科技支付的付息兑付资金，债券已构成实质性违约。", "债务违约"),
        ("云岚科技10亿元公司债展期方案获持有人会议通过。", "债务展期"),
        ("法院裁定受理云岚科技的破产重整申请。", "破产"),
        ("云岚科技被法院列为失信被执行人。", "失信被执行"),
        ("云岚科技多个银行账户被法院冻结。", "资产冻结"),
        ("云岚科技商票逾期余额达3200万元。", "票据逾期"),
        ("云岚科技新增被执行人信息，执行标的1.2亿元。", "被执行"),
    ],
)
def test_a_credit_event_is_found(text, event):
    found = crossfoot.find_event_subjects(text)
    assert {one.text for one in found} == {"云岚科技"} and event in {one.event for one in found}


def test_a_denied_event_is_counted_and_shown_only_on_request(events):
    denial = "网传云岚科技债券违约，公司回应称该消息不实。".encode()
    quiet, loud = (json.loads(events("-", "--format", "json", *more, input=denial).stdout) for more in ([], ["--all"]))
    assert (quiet["answers"], quiet["left_out"]) == ([], len(loud["answers"]))
    assert ("云岚科技", "债务违约", "denied") in {
        (one["company"], one["event"], one["status"]) for one in loud["answers"]
    }


def test_a_reference_far_from_its_name_is_answered_with_that_name():
    text = (
        "华辰市城市建设投资集团有限公司发布公告。"
        + "当地经济增长平稳，财政收入逐年提高。" * 15
        + "该公司未能按期兑付债券本息，构成违约。"
    )
    [found] = crossfoot.find_event_subjects(text)
    assert (found.text, found.start, found.event) == ("华辰市城市建设投资集团有限公司", 0, "债务违约")


def test_a_filing_is_a_watch_list_and_each_lead_says_what_is_at_stake(events, tmp_path):
    wires = "霁川实业债券违约。\n云岚药业债券违约。\n霁川实业集团有限公司未能按期兑付债券，构成违约。"
    options = "--watch", Path(__file__).with_name("filing.md"), "--format", "json", "-o", "a.xlsx", "-o", "a.html"
    [lead] = json.loads(events("-", *options, input=wires.encode()).stdout)["leads"]
    assert (lead["company"], lead["event"], len(lead["sources"])) == ("霁川实业集团有限公司", "债务违约", 2)
    assert [(tie["role"], tie["amount"]) for tie in lead["ties"]] == [("guaranteed", "4.25亿元")]
    assert "被担保方：4.25亿元" in (tmp_path / "a.html").read_text(encoding="utf-8")
    assert (tmp_path / "a.xlsx").is_file()


def test_a_file_that_is_not_our_own_output_is_kept(events, tmp_path):
    (tmp_path / "leads.csv").write_text("my notes", encoding="utf-8")
    for _ in range(2):
        events("-", "-o", "leads.csv", input=FRAUD.encode())
    assert sorted(path.name for path in tmp_path.glob("*.csv")) == ["leads (kept 1).csv", "leads.csv"]
    assert (tmp_path / "leads (kept 1).csv").read_text(encoding="utf-8") == "my notes"


def test_only_a_line_with_its_own_event_is_answered_with_a_public_body(events):
    text = "某国央行账户资金被盗，损失两亿元"
    lines = "\n".join(json.dumps(line) for line in ({"text": text, "event": "资金账户风险"}, {"text": text}))
    replies = events("--jsonl", "-", "--event", "资金账户风险", input=lines).stdout.splitlines()
    assert [[one["text"] for one in json.loads(reply)["entities"]] for reply in replies] == [["某国央行"], []]
    assert answers(events("-", "--event", "资金账户风险", "--format", "json", input=text.encode())) == set()


def test_a_lead_gives_the_date_and_the_link_of_its_article(events, tmp_path):
    link = 'https://news.example/1?a="b"'
    rows = [("日期", "正文", "链接"), ("2025-03-03 09:30", FRAUD, link), ("", FRAUD, "javascript:alert(1)")]
    with (tmp_path / "news.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    done = events("news.csv", "--event", "财务造假", "--format", "csv", "-o", "a.html", "-o", "a.xlsx")
    origins = [(row["date"], row["link"]) for row in csv.DictReader(io.StringIO(done.stdout))]
    assert origins == [("2025-03-03 09:30", link), ("", "")]
    assert [cell.value for cell in openpyxl.load_workbook(tmp_path / "a.xlsx").active[2][-2:]] == list(origins[0])
    assert lxml.html.parse(str(tmp_path / "a.html")).xpath("//a/@href") == [link]


def test_the_full_name_in_a_rows_body_decides_for_its_title_too(events, tmp_path):
    rows = "标题,正文\n云岚科技债券违约,浙江云岚科技有限公司未能兑付到期债券。"
    (tmp_path / "news.csv").write_text(rows, encoding="utf-8")
    (tmp_path / "watch.txt").write_text("江苏云岚科技有限公司", encoding="utf-8")
    assert answers(events("news.csv", "--format", "json"))
    assert not answers(events("news.csv", "--watch", "watch.txt", "--format", "json"))
