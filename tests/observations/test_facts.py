from crossfoot.language.periods import Period
from crossfoot.observations.model import Role


def facts(material):
    return {fact.place.text: fact for grid in material.grids for fact in grid.facts.values()}


def test_line_numbers_are_no_figures(material_of):
    lines = "".join(f"| 资产{name} | {line} | {line}10.50 |\n" for line, name in enumerate("甲乙丙丁戊", 1))
    [grid] = material_of(f"| 项目 | | 账面价值 |\n|-|-|-|\n{lines}").grids
    assert [column.label for column in grid.columns] == ["账面价值"]


def test_line_numbers_may_go_on_from_an_earlier_page_and_have_a_gap(material_of):
    lines = "".join(
        f"| 资产{name} | {44 + at + (at > 3)} | {at}10.50 |\n" for at, name in enumerate("甲乙丙丁戊己庚辛", 1)
    )
    [grid] = material_of(f"| 项目 | | 账面价值 |\n|-|-|-|\n{lines}").grids
    assert [column.label for column in grid.columns] == ["账面价值"]


def test_column_numbers_are_no_figures(material_of):
    text = """
        | 项目 | 股本 | 资本公积 | 盈余公积 | 未分配利润 | 合计 |
        |-|-|-|-|-|-|
        | 栏次 | 7 | 8 | 9 | 10 | 11 |
        | 年末余额 | 300.00 | 120.50 | 40.25 | 91.10 | 551.85 |
    """
    assert set(facts(material_of(text))) == {"300.00", "120.50", "40.25", "91.10", "551.85"}


def test_amounts_under_the_header_of_a_share_are_amounts(material_of):
    text = "单位：万元\n\n| 项目 | 比例 |\n|-|-|\n| 水泵 | 5,120.40 |\n| 阀门 | 3,310.75 |"
    fact = facts(material_of(text))["5,120.40"]
    assert (fact.column.role, fact.unit.scale) == (Role.LEVEL, 10_000)


def test_a_row_of_dates_with_no_amount_is_no_header(material_of):
    text = """
        | 单位 | 金额 | 起始日 | 到期日 |
        |-|-|-|-|
        | 甲公司 | 410.00 | 2021-3-5 | 2024-3-4 |
        | 乙公司 | | 2022-6-9 | 2025-6-8 |
        | 丙公司 | 275.00 | 2023-1-6 | 2026-1-5 |
    """
    assert len(material_of(text).grids) == 1


def test_shares_and_amounts_have_scales_of_their_own(material_of):
    text = """
        | Operations - USD ($) shares in Thousands, $ in Millions | 2023 |
        |-|-|
        | Net income | 412 |
        | Basic (in shares) | 96,300 |
    """
    found = facts(material_of(text))
    assert (found["412"].unit.scale, found["96,300"].unit.scale) == (1_000_000, 1000)


def test_the_corner_gives_the_length_of_a_period_that_a_column_dates(material_of):
    text = "| 52 Weeks Ended | June 24, 2023 | June 25, 2022 |\n|-|-|-|\n| Sales | 815 | 760 |"
    assert facts(material_of(text))["815"].period == Period.ending(2023, 6, 12)


def test_a_release_for_the_fourth_quarter_speaks_of_the_quarter(material_of):
    table = "| | {0} Months Ended December 31, 2023 | {0} Months Ended December 31, 2022 |\n|-|-|-|\n| Sales | 8 | 7 |"
    tables = [table.format(length) for length in ("Three", "Twelve", "Twelve", "Twelve")]
    text = "\n\nSee below.\n\n".join(["# Kestrel Pumps Reports Fourth Quarter Results", *tables])
    assert material_of(text).filing.calendar.quarterly


def test_the_number_of_a_heading_is_no_count_of_shares(material_of):
    sentences = material_of("# 17 股份支付\n\n本年授予25股。").sentences
    assert [figure.number for sentence in sentences for figure in sentence.figures] == [25]


def test_shares_have_their_own_scale_after_that_of_the_amounts(material_of):
    text = """
        Earnings per share were as follows (net income in millions and shares in thousands):

        | | 2024 | 2023 |
        |-|-|-|
        | Net income | $4,780 | $3,636 |
        | Weighted-average basic shares outstanding | 994,082 | 985,856 |
    """
    found = facts(material_of(text))
    assert (found["$4,780"].unit.scale, found["994,082"].unit.scale) == (1_000_000, 1_000)
    found = facts(material_of(text.replace("net income in millions and", "dollars and")))
    assert (found["$4,780"].unit.scale, found["994,082"].unit.scale) == (1_000, 1_000)


def test_account_and_contract_numbers_are_no_figures(material_of):
    text = """
        | 开户银行 | 账号 | 监管协议 | 余额（万元） |
        |-|-|-|-|
        | 澄川银行 | 610427735018 | 20230418000573916 | 1,204.55 |
        | 临溪银行 | 730918264402 | 20230922000148205 | 873.10 |
    """
    assert set(facts(material_of(text))) == {"1,204.55", "873.10"}


def test_a_row_of_durations_is_no_header(material_of):
    text = """
        | | 2024 | 2023 |
        |-|-|-|
        | Volatility | 31.5% | 28.4% |
        | Expected term | 6 months | 6 months |
        | Risk-free rate | 4.9% | 5.2% |
    """
    assert facts(material_of(text))["5.2%"].column.label == "2023"
    text = text.replace("Expected term | 6 months | 6 months", "| 3 months | 9 months")
    assert facts(material_of(text))["5.2%"].column.label == "9 months"


def test_a_guarantors_consolidated_statements_are_not_the_issuers(material_of):
    table = "| 项目 | 2023年末 |\n|-|-|\n| 存货 | 7,104.62 |"
    for title, scope in (("合并财务报表", "other"), ("母公司财务报表", "other"), ("发行人合并财务报表", "group")):
        assert facts(material_of(f"# 担保人财务状况\n\n## {title}\n\n{table}"))["7,104.62"].scope == scope
