from reading import html, shown, table

from crossfoot.readers.markdown import read_markdown
from crossfoot.records.progress import silent

BREAK = '<hr style="page-break-after:always">'
LONG = "Sales of the instruments that the company makes for laboratories rose to"
HEADER = ["", "2025", "2024"]


def markdown(source):
    return shown(read_markdown(source.encode(), silent))


def test_hidden_text_and_control_characters_are_left_out():
    page = (
        "<title>T</title><style>.x{display:none}</style><script>1</script><ix:header>9</ix:header>"
        '<div style="DISPLAY: none"><p>8</p></div><p class="x">7</p><p>Sales were 1,2<b>00</b>&#8203;\x1b.</p>'
    )
    assert shown(html(page)) == ["Sales were 1,200."]


def test_a_footnote_keeps_its_own_mark():
    page = "<p>Sales rose 5%<sup>1</sup> by May 31<sup>st</sup>.</p><p><sup>1</sup>20 stores closed.</p>"
    assert shown(html(page)) == ["Sales rose 5% by May 31st.", "(1) 20 stores closed."]


def test_a_paragraph_is_joined_across_a_page_number_and_a_running_header():
    top = "<p>Table of Contents</p><p><b>NOTES</b></p>"
    pages = [f"<p>{LONG}</p>", f"{top}<p>$5 million.</p>", f"{top}<p>Two.</p>", f"{top}<p>Three.</p>"]
    page = BREAK.join(f"{page}<p>Acme | {number}</p>" for number, page in enumerate(pages, 1))
    assert shown(html(page)) == [f"{LONG} $5 million.", "Two.", "Three."]


def test_a_unit_in_the_running_header_stays_on_each_page():
    page = BREAK.join(f"<p>(In millions)</p><p>Page {name}.</p><p>F-1</p>" for name in "ABC")
    assert shown(html(page)) == ["(In millions)", "Page A.", "(In millions)", "Page B.", "(In millions)", "Page C."]


def test_a_table_is_joined_across_pages_with_its_header_once():
    first, second = ["Sales", "12", "11"], ["Costs", "7", "6"]
    page = f"{table(HEADER, first)}<p>4</p>{BREAK}<p>Income (continued)</p>{table(HEADER, second)}"
    [joined] = html(page).blocks
    assert shown(html(page)) == [[HEADER, first, second]]
    assert [row[0].row for row in joined.rows] == [0, 1, 2]


def test_a_table_with_another_header_is_another_table():
    tables = [[HEADER, ["Sales", "12", "11"]], [["", "2023", "2022"], ["Sales", "10", "9"]]]
    assert shown(html(BREAK.join(table(*rows) for rows in tables))) == tables


def test_headings_nest_by_their_look():
    lines = [
        "<b>Item 7. Discussion</b>",
        "<b>Results</b>",
        "<i>Sales</i>",
        "<b>Liquidity</b>",
        "<b>Item 8. Accounts</b>",
    ]
    found = shown(html("".join(f"<p>{line}</p><p>Words.</p>" for line in lines)))
    assert [level for level, _ in found[::2]] == [1, 2, 3, 2, 1]


def test_the_lines_of_one_title_all_head_the_table():
    title = "".join(f"<center><b>{line}</b></center>" for line in ("BALANCE SHEETS", "MAY 31, 2025", "(In millions)"))
    assert shown(html(title)) == [(1, "BALANCE SHEETS"), (2, "MAY 31, 2025"), "(In millions)"]


def test_a_bold_line_with_an_amount_stays_a_paragraph():
    assert shown(html("<p><b>Sales up 12% to $5 million</b></p>")) == ["Sales up 12% to $5 million"]


def test_chinese_headings_nest_by_their_numbering():
    lines = [
        "第一节 概览",
        "一、资产",
        "（一）存货",
        "1、2024 年 1-6 月",
        "二、负债",
        "1、借款为100万元",
        "2、比率=甲/乙",
    ]
    found = shown(html("".join(f"<p>{line}</p>" for line in lines)))
    assert found == [*zip([1, 2, 3, 4, 2], lines, strict=False), *lines[5:]]


def test_a_file_whose_tables_are_loose_lines_says_so():
    document = html("存货<br>1,200.00<br>1,100.00<br>" * 20)
    assert "40 figures stand alone" in document.warnings[0]


def test_markdown_has_pipe_tables_html_tables_and_numbered_lines():
    source = "## 资产\n\n| 项目 | 金额 |\n|---|---|\n| 存货 | 2.00 |\n\n1. 存货增加。\n\n" + table(
        HEADER, ["甲", "1", "2"]
    )
    pipe, embedded = [["项目", "金额"], ["存货", "2.00"]], [HEADER, ["甲", "1", "2"]]
    assert markdown(source) == [(2, "资产"), pipe, "1. 存货增加。", embedded]


def test_wrapped_chinese_markdown_is_joined_without_spaces():
    start = "报告期各期末，发行人其他应收款的账面价值及其占流动资产的比例均有所下"
    assert markdown(f"一、资产\n{start}\n降，为\n\n## 第3页\n\n二、负债") == [
        (1, "一、资产"),
        f"{start}降，为",
        (1, "二、负债"),
    ]


def test_headings_all_of_one_level_nest_by_their_numbering():
    found = markdown("# 一、资产\n\n正文。\n\n# （一）存货\n\n正文。\n\n" * 10)
    assert [level for level, _ in found[::2]] == [1, 2] * 10


def test_a_sentence_that_ends_several_pages_is_no_footer():
    assert shown(html(BREAK.join([f"<p>{LONG} a record.</p>"] * 3))) == [f"{LONG} a record."] * 3


def test_a_paragraph_is_joined_past_a_header_that_only_one_page_has():
    page = f"<p>{LONG}</p>{BREAK}<p>Acme Results</p><p>Page 2</p><p>$5 million.</p>"
    assert shown(html(page)) == [f"{LONG} $5 million."]


def test_a_bullet_on_a_line_of_its_own_joins_its_words():
    assert shown(html("<div>•</div><div>lower sales;</div>")) == ["• lower sales;"]


def test_a_table_with_no_header_goes_on_from_the_one_above():
    first, second = ["Sales", "12", "11"], ["Margin", "7%", "6%"]
    assert shown(html(table(HEADER, first) + table(second, second))) == [[HEADER, first, second, second]]


def test_a_table_goes_on_past_the_word_unaudited_at_the_head_of_a_page():
    header, pumps, valves = ["Product", "2023", "2022"], ["Pumps", "410", "385"], ["Valves", "126", "119"]
    page = '<hr style="page-break-after:always"><p>(Unaudited)</p>'
    assert shown(html(table(header, pumps) + page + table(header, valves))) == [[header, pumps, valves]]
