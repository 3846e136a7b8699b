"""The periods, units and parents of cells, and the shapes that tables come in."""

import pytest

from crossfoot.language.periods import Period

MILLION = 1_000_000


@pytest.fixture
def facts(material_of):
    def read(*blocks):
        grids = material_of("\n\n".join(map(_markdown, blocks))).grids
        return {fact.place.text: fact for grid in grids for fact in grid.facts.values()}

    return read


def _markdown(block):
    if isinstance(block, str):
        return block
    head, *body = (f"|{row}|" for row in block)
    return "\n".join([head, "|-" * (head.count("|") - 1) + "|", *body])


@pytest.mark.parametrize(
    ("lead_in", "rows", "period"),
    [
        ("Sales for the six months ended June 30, 2025 and 2024 were:", ["|2025|2024", "Pumps|90|71"], (2024, 6, 6)),
        ("Costs:", ["|June 30, 2025|June 30, 2024", "For the three months ended:||", "Rent|90|71"], (2024, 6, 3)),
        ("Purchases:", ["|2025|2024", "First quarter|60|55", "Second quarter|90|71"], (2024, 6, 3)),
        ("Segments:", ["||Sales|Profit", "Pumps|2025|90|12", "|2024|71|11"], (2024, 12, 12)),
        ("Goodwill:", ["|Pumps", "2024|", "Balance at beginning of year|71", "Acquired|4"], (2023, 12, 0)),
        ("Warranties:", ["|2025|2024", "Balance at January 1|90|71"], (2023, 12, 0)),
        ("Following the sale in the third quarter of 2024, sales were:", ["|2025|2024", "Pumps|90|71"], (2024, 12, 12)),
        ("Loans by year of origination:", ["June 30, 2025|2025|2024|2023|Prior", "Current|9|8|71|6"], (2025, 6, 0)),
        (
            "Restructuring:",
            ["|2022 Plan", "Liability as of June 30, 2024|9", "Charges|71", "Liability as of June 30, 2025|80"],
            (2025, 6, 12),
        ),
        ("Results:", ["|Q2||Year to date|", "|2025|2024|2025|2024", "Sales|90|71|180|150"], (2024, 6, 3)),
    ],
)
def test_a_period_is_put_together_from_its_pieces(facts, lead_in, rows, period):
    assert facts(lead_in, rows)["71"].period == Period.ending(*period)


def test_a_label_holds_for_the_years_listed_under_it(facts):
    assert facts(["||Sales", "Pumps|2025|90", "|2024|71"])["71"].row.label == "Pumps"


@pytest.mark.parametrize(
    ("row", "scale"),
    [
        ("4.35% notes due 2031|600", MILLION),
        ("Interest rate contracts|89", MILLION),
        ("Expected return on plan assets|(344)", MILLION),
        ("31-60 days past due|13", MILLION),
        ("Dividends declared ($1.42 per share)|(276)", MILLION),
        ("Net income for diluted EPS|3,452", MILLION),
        ("Diluted|$0.81", 1),
        ("Weighted average shares outstanding|168,474,882", 1),
    ],
)
def test_the_scale_of_a_row_in_a_table_of_millions(facts, row, scale):
    found = facts("Results (in millions):", ["|2025", "Sales|4,816", "Costs|3,902", row])
    assert found[row.partition("|")[2]].unit.scale == scale


def test_a_table_with_no_unit_has_that_of_the_table_whose_figures_it_repeats(facts):
    first = ["|2025|2024", "Pumps|4,816|4,377", "Valves|1,250|1,130"]
    second = ["|2025|2024", "Europe|2,111|1,900", "Asia|2,705|2,477", "Pumps|4,816|4,377"]
    assert facts("Sales (in millions):", first, "By region:", second)["2,705"].unit.scale == MILLION


def test_the_rest_of_a_table_after_a_page_break_keeps_its_header(material_of):
    first = "|(in thousands)|2025|2024|\n|-|-|-|\n|Net income|412|388|"
    rest = "<table><tr><td>Dividends paid</td><td>(90)</td><td>(71)</td></tr></table>"
    *_, fact = material_of(f"{first}\n\nSee the notes.\n\n{rest}").grids[1].facts.values()
    assert (fact.period, fact.unit.scale) == (Period.ending(2024, 12, 12), 1000)


def test_an_empty_row_of_a_form_is_no_parent(facts):
    found = facts(["项目|期末余额", "流动资产：|", "应收票据|", "应收账款|310.50"])
    assert found["310.50"].row.parents == ("流动资产：",)


@pytest.mark.parametrize(
    ("rows", "label", "figures"),
    [
        (["2025|2024|Item", "412|388|Products", "127|114|Services"], "Products", ["412", "388"]),
        (["2025|Item|2024", "412|Products|388", "127|Services|114"], "Products", ["412", "388"]),
        (["Staff|2025|2024", "Works|2043|1987", "Sales|1270|1142"], "Works", ["2043", "1987"]),
        (["Depot|North|South", "Vans|2021|2022", "Cars|415|388", "Total|2436|2140"], "Vans", ["2021", "2022"]),
        (["厂|甲|乙|丙|丁", "车|1|2|3|4", "船|15|18|7|9", "合计|16|20|10|13"], "车", ["1", "2", "3", "4"]),
        (["Shops|2021|2022|2023|2024|2025", "North|1|2|3|4|5"], "North", ["1", "2", "3", "4", "5"]),
    ],
)
def test_the_first_row_of_an_unusual_table(facts, rows, label, figures):
    assert [text for text, fact in facts(rows).items() if fact.row.label == label] == figures


@pytest.mark.parametrize(
    "rows",
    [
        ["Contents|", "Business|3", "Risks|9", "Properties|21", "Accounts|40", "Signatures|88"],
        ["项目|内容", "邮政编码|310012"],
        ["Kestrel Road, Leeds|44101", "(Address)|(Zip Code)"],
        ["|||", "10.1|Credit agreement between the company and its lenders|8-K|10.2"],
    ],
)
def test_page_numbers_postcodes_and_exhibit_numbers_are_no_facts(facts, rows):
    assert not facts(rows)


def test_a_per_cent_sign_after_a_mark_holds_for_its_column(facts):
    rows = ["|2025|2024|Change|Change", "Write-offs|639|259|380|NM %", "Reserves|343|337|6|2"]
    assert facts("Provisions (in millions):", rows)["2"].unit.is_rate


@pytest.mark.parametrize(
    ("lead_in", "headers", "periods"),
    [
        ("", "25年|24年", ["2025", "2024"]),
        ("", "25年1-6月|24年末", ["2025-01..2025-06", "2024-12"]),
        ("For the six months ended June 30,", "2024|2023", ["2024-01..2024-06", "2023-01..2023-06"]),
        ("Six months ended 30 June 2024", "2024 £000|2023 £000", ["2024-01..2024-06", "2023-01..2023-06"]),
    ],
)
def test_a_year_that_its_header_gives_only_in_part(material_of, lead_in, headers, periods):
    (grid,) = material_of(f"{lead_in}\n\n||{headers}|\n|-|-|-|\n|Revenue|1,200|1,100|\n|Cost|700|650|").grids
    assert [str(column.period) for column in grid.columns] == periods


def test_a_name_over_blank_cells_groups_its_rows_as_a_merged_one_does(facts):
    found = facts(["||2023|2022", "Valves|Home|410|380", "|Abroad|120|110", "Pumps|Home|95|90", "|Abroad|31|28"])
    rows = [found[figure].row for figure in ("410", "120", "31")]
    assert [(*row.parents, row.label) for row in rows] == [
        ("Valves", "Home"),
        ("Valves", "Abroad"),
        ("Pumps", "Abroad"),
    ]


def test_a_serial_numeral_is_not_a_row_s_label(facts):
    found = facts(["序号|项目|投资额（万元）", "一|建设投资|7,015.00", "二|铺底流动资金|2,000.00"])
    assert found["2,000.00"].row.label == "铺底流动资金"


def test_the_amounts_under_a_ratio_s_title_keep_the_table_s_scale(facts):
    rows = ["|2023|2022", "**Efficiency ratio**||", "Overheads|$31,149|$30,650", "Net interest income|40,925|41,519"]
    assert facts("(Dollars in thousands)", rows)["$31,149"].unit.scale == 1000


def test_a_column_that_the_unit_excepts_by_name_is_unscaled(facts):
    rows = ["Loan|Monthly Payment|Balance", "Harbour Plaza|$35,076|$5,120", "Mill Court|$32,202|$4,915"]
    found = facts("(in thousands, except monthly payment)", rows)
    assert [found[figure].unit.scale for figure in ("$35,076", "$5,120")] == [1, 1000]


def test_a_line_that_gives_only_the_day_dates_the_bare_years_under_it(facts):
    found = facts("收入如下：", "截至6月30日止六个月", ["项目|2025年|2024年", "水泵|90|71"])
    assert [found[text].period for text in ("90", "71")] == [Period.ending(2025, 6, 6), Period.ending(2024, 6, 6)]


def test_a_subtotal_with_no_label_ends_its_section(facts):
    found = facts(["|2025", "Other operations:|", "Leasing|10.7", "Land|1.7", "|12.4", "Operating income|333.6"])
    assert [found[text].row.parents for text in ("1.7", "333.6")] == [("Other operations:",), ()]


def test_the_first_rows_of_a_list_of_particulars_are_no_header(facts):
    found = facts(["名称|澄川建设集团有限公司", "成立日期|1993年3月5日", "注册资本|80亿元", "住所|澄川市"])
    assert (found["80亿元"].column.headers, found["80亿元"].period) == ((), None)


@pytest.mark.parametrize(("words", "years"), [("Percent change", [2024, 2023]), ("Percent change from", [2023, 2023])])
def test_a_bare_year_under_a_change_is_its_own_unless_it_is_compared_with(facts, words, years):
    rows = [f"||||{words}|{words}", "|2024|2023|2022|2024|2023", "Pumps|990|900|800|10.0%|12.5%"]
    found = facts(rows)
    assert [found[rate].period.year for rate in ("10.0%", "12.5%")] == years
