"""Files of news and watch lists, as people save them."""

import openpyxl
import pytest

from crossfoot.errors import CrossfootError
from crossfoot.events.naming import Known, Named, Naming
from crossfoot.events.news import read_news
from crossfoot.events.party import Party
from crossfoot.events.subject import EventSubject
from crossfoot.events.watchlist import Watchlist

FIRST, SECOND = "云岚科技虚增利润，被证监会立案调查。", "松屿药业上半年净利润下降三成。"


def read(path, content, *columns, encoding="utf-8"):
    path.write_bytes(content.encode(encoding))
    return [passage[:2] for passage in read_news(path, columns).passages]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_each_line_of_plain_text_is_a_passage(tmp_path, encoding):
    found = read(tmp_path / "新闻 1.TXT", f"{FIRST}\r\n\r\n{SECOND}\r\n", encoding=encoding)
    assert found == [(FIRST, "line 1"), (SECOND, "line 3")]


def test_text_wrapped_at_a_fixed_width_is_joined(tmp_path):
    paragraph = (FIRST + SECOND) * 3
    wrapped = "\n".join(paragraph[at : at + 35] for at in range(0, len(paragraph), 35))
    assert read(tmp_path / "n.txt", f"{wrapped}\n\n{SECOND}") == [(paragraph, "line 1"), (SECOND, "line 5")]


@pytest.mark.parametrize("column", ["正文", "B", "b", "2"])
@pytest.mark.parametrize("mark", ",;\t")
def test_a_column_is_chosen_by_header_letter_or_number(tmp_path, column, mark):
    table = f"每日新闻\n\n日期{mark}正文\n2025-01-02{mark}{FIRST}\n2025-01-03{mark}{SECOND}\n"
    assert read(tmp_path / "n.csv", table, column)[-2:] == [(FIRST, "B4"), (SECOND, "B5")]


@pytest.mark.parametrize("columns", [(), ("正文",), ("B",)])
def test_text_after_an_unquoted_comma_is_not_lost(tmp_path, columns):
    table = "日期,正文\n2025-03-03,据报道,云岚科技虚增利润,被立案调查。\n2025-03-04,松屿药业亏损。\n"
    found = read(tmp_path / "n.csv", table, *columns)
    assert {("据报道,云岚科技虚增利润,被立案调查。", "B2"), ("松屿药业亏损。", "B3")} <= set(found)


@pytest.mark.parametrize("row", ["快讯,据报道,云岚科技虚增利润。,晚报", "快讯,续,据报道,云岚科技虚增利润。,晚报"])
def test_a_middle_column_keeps_its_text_wherever_the_stray_comma_is(tmp_path, row):
    [(text, _)] = read(tmp_path / "n.csv", f"标题,正文,来源\n{row}\n", "正文")
    assert text.endswith("据报道,云岚科技虚增利润。")


def test_a_file_with_no_header_keeps_its_text_too(tmp_path):
    table = f"2025-03-03,据报道,{FIRST}\n2025-03-04,{SECOND}\n"
    assert read(tmp_path / "n.csv", table, "B") == [(f"据报道,{FIRST}", "B1"), (SECOND, "B2")]


def test_a_row_is_dated_by_its_date_cell(tmp_path):
    (tmp_path / "n.csv").write_text(f"日期,正文\n2025/3/3 09:30,{FIRST}\n,{SECOND}\n", encoding="utf-8")
    assert [passage.year for passage in read_news(tmp_path / "n.csv", ["正文"]).passages] == [2025, None]


def test_a_wrong_column_lists_the_headers(tmp_path):
    with pytest.raises(CrossfootError, match=r"no column '内容'.*日期, 正文"):
        read(tmp_path / "n.csv", f"每日新闻\n日期,正文\n2025-01-02,{FIRST}\n", "内容")


def test_a_sheet_that_is_not_read_is_reported(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "一月"
    for row in (["标题", "正文"], ["快讯", FIRST]):
        book.active.append(row)
    book.create_sheet("二月").append(["内容", SECOND])
    book.save(tmp_path / "n.xlsx")
    news = read_news(tmp_path / "n.xlsx", ["正文"])
    assert [passage[:2] for passage in news.passages] == [(FIRST, "一月!B2")]
    assert news.warnings == ["the sheet 二月 has nothing in that column, and was not read"]


def test_the_html_of_a_feed_is_not_read_as_text(tmp_path):
    table = "正文\n<p>云岚<em class=hit>科技</em>称&ldquo;A&copy部&rdquo;亏损</p><p>降幅<5%，销量>3万</p>"
    assert read(tmp_path / "n.csv", table, "正文") == [("云岚科技称“A&copy部”亏损 降幅<5%，销量>3万", "A2")]


@pytest.mark.parametrize("date", ["20240803", "8/3/2024 9:05 AM", "2024-08-03 09:05:00 +0800", "2024年8月3日09:05"])
def test_a_row_gives_its_date_and_its_company(tmp_path, date):
    table = f"编号,日期,证券简称,公司全称,正文\n20249999,{date},云岚科技,云岚科技有限公司,债券违约"
    (tmp_path / "n.csv").write_text(table, encoding="utf-8")
    [passage] = read_news(tmp_path / "n.csv", ["正文"]).passages
    assert (passage.date, passage.year, passage.company) == (date, 2024, "云岚科技有限公司")


def test_json_lines_are_read_by_key(tmp_path):
    lines = f'{{"id": 7, "body": "{FIRST}"}}\n{{"body": "{SECOND}"}}\n'
    assert read(tmp_path / "n.jsonl", lines, "body") == [(FIRST, "id 7"), (SECOND, "record 2")]
    with pytest.raises(CrossfootError, match=r'line 1: "text" must be a string.*id, body'):
        read(tmp_path / "n.jsonl", lines)


def test_a_document_gives_its_paragraphs_and_cells(tmp_path):
    page = f"<p>{FIRST}</p><table><tr><td>序号</td><td>事项</td></tr><tr><td>1</td><td>{SECOND}</td></tr></table>"
    texts = " ".join(text for text, _ in read(tmp_path / "n.html", page))
    assert FIRST in texts
    assert SECOND in texts


@pytest.mark.parametrize(
    ("listed", "written", "held"),
    [
        ("云岚科技股份有限公司", "*ST云岚", True),
        ("雲岚科技", "江东云岚科技集团有限公司", True),
        ("2999", "云岚科技(002999)", True),
        ("002999.SZ", "云岚科技(002998)", False),
        ("公司\n松屿药业", "云岚科技有限公司", False),
    ],
)
def test_a_watch_list_knows_a_company_by_its_short_name_or_code(tmp_path, listed, written, held):
    assert bool(watched(tmp_path, "watch.txt", listed, written)) is held


@pytest.mark.parametrize(
    ("table", "codes"),
    [
        ("序号,名称,证券代码,持仓\n1,松屿药业,2999,600001", ["2999"]),
        ("序号,名称,持仓\n1,松屿药业,2999", []),
        ("松屿药业,2999", ["2999"]),
        ("松屿药业\n2999", ["2999"]),
        ("名称,备注\n600001,20", ["600001"]),
    ],
)
def test_the_number_of_a_row_or_a_holding_is_no_stock_code(tmp_path, table, codes):
    (tmp_path / "watch.csv").write_text(table, encoding="utf-8")
    parties = Watchlist.read(tmp_path / "watch.csv").parties
    assert [name for party in parties for name in (party.name, *party.short_names) if name.isdigit()] == codes


def test_a_company_listed_by_name_and_by_code_matches_once():
    watched = Watchlist((Party("002999"), Party("云岚科技")))
    assert watched.matches(*answer("云岚科技(002999)")) == ([Party("云岚科技")], True)


def test_a_short_name_that_fits_a_parent_and_its_listed_company_is_certain_of_neither():
    parent, listed = Party("云岚科技集团有限公司"), Party("云岚科技股份有限公司")
    subject, known = answer("云岚科技")
    assert Watchlist((parent, listed)).matches(subject, known) == ([parent, listed], False)
    assert Watchlist((parent, listed)).matches(subject, Known(relatives=(parent.name,))) == ([listed], True)


def answer(written):
    name, naming = written.partition("(")[0], Naming()
    naming.learn(written, [Named(name, 1, 0, len(name))])
    return EventSubject(name, 0, len(name), "财务造假", 1.0), naming.known(name, None)


def watched(tmp_path, file, listed, written):
    (tmp_path / file).write_text(listed, encoding="utf-8")
    parties, _ = Watchlist.read(tmp_path / file).matches(*answer(written))
    return [party.name for party in parties]


@pytest.mark.parametrize(
    "line",
    ["002999 云岚科技", "云岚科技　002999.SZ", "云岚科技（002999）", "1. 云岚科技", "（1）云岚科技", "1\t云岚科技"],
)
def test_a_name_in_a_list_may_have_a_code_or_a_number_beside_it(tmp_path, line):
    assert watched(tmp_path, "watch.txt", line, "云岚科技") == ["云岚科技"]


@pytest.mark.parametrize(
    "line",
    [
        "霁川股份 云岚科技 松屿药业",
        "霁川股份/云岚科技",
        "- 云岚科技",
        "云岚科技：减持",
        "霁川A 云岚科技",
        "①云岚科技",
        "一、云岚科技",
        "关注：“云岚科技”。",
    ],
)
def test_a_list_may_be_typed_as_a_note(tmp_path, line):
    assert watched(tmp_path, "watch.txt", line, "云岚科技") == ["云岚科技"]


@pytest.mark.parametrize(
    "line",
    ["霁川002999", "002999霁川", '="002999"', "'002999", "SZ.002999", "002999.XSHE", "002999 CH Equity"],
)
def test_a_code_may_be_written_as_a_terminal_or_a_spreadsheet_has_it(tmp_path, line):
    assert len(watched(tmp_path, "watch.txt", line, "云岚科技(002999)")) == 1


def test_brackets_after_a_legal_name_hold_its_other_names(tmp_path):
    (tmp_path / "watch.txt").write_text("原岚（华辰）科技有限公司（简称“原岚科技”，代码：002999）", encoding="utf-8")
    [party] = Watchlist.read(tmp_path / "watch.txt").parties
    assert party == Party("原岚（华辰）科技有限公司", short_names=("原岚科技", "002999"))


def test_a_list_of_bonds_gets_a_warning(tmp_path):
    (tmp_path / "watch.csv").write_text("债券简称,持仓\n21华辰MTN001,500", encoding="utf-8")
    assert "list its issuer" in Watchlist.read(tmp_path / "watch.csv").warnings[0]


def test_the_number_of_an_item_is_no_stock_code(tmp_path):
    assert watched(tmp_path, "watch.txt", "1、云岚科技\n2、松屿药业", "霁川股份(000002)") == []


@pytest.mark.parametrize("written", ["云岚科技", "云岚科技(002999)", "*ST霁川(002999)"])
def test_a_row_with_a_code_and_two_names_is_one_company(tmp_path, written):
    table = "证券代码,证券简称,公司全称\n002999.SZ,云岚科技,江苏云岚科技股份有限公司"
    assert watched(tmp_path, "watch.csv", table, written) == ["江苏云岚科技股份有限公司"]


def test_a_code_is_not_given_to_one_of_two_companies_in_its_row(tmp_path):
    table = "代码,简称,担保人\n002999,云岚科技,霁川担保有限公司"
    assert watched(tmp_path, "watch.csv", table, "*ST松屿(002999)") == ["002999"]


@pytest.mark.parametrize(
    ("listed", "printed", "held"),
    [
        ("002999", "02999.HK", False),
        ("2999.HK", "002999", False),
        ("02999", "002999", False),
        ("2999.HK", "02999", True),
    ],
)
def test_a_code_of_hong_kong_is_not_one_of_the_mainland(tmp_path, listed, printed, held):
    assert bool(watched(tmp_path, "watch.txt", listed, f"云岚科技({printed})")) is held
