import pytest

from crossfoot.decision import settle
from crossfoot.records.slips import Slip
from crossfoot.rules import table_table


def table(title, *rows, years=("2023年末", "2022年末", "2021年末"), unit="万元"):
    lines = [f"| 项目 | {' | '.join(years)} |", "|---" * (len(years) + 1) + "|", *(f"| {row} |" for row in rows)]
    return f"## {title}\n\n单位：{unit}\n\n" + "\n".join(lines) + "\n\n"


@pytest.fixture
def found(material_of):
    def run(*tables, verdict="conflicts"):
        material = material_of("".join(tables))
        findings = settle(list(table_table.find_checks(material)), material.filing.language)
        return [finding for finding in findings if finding.verdict == verdict]

    return run


def test_a_mistyped_copy_is_a_conflict(found):
    full = table("借款情况", "质押借款 | 73,518.26 | 64,092.71 | 58,347.19")
    assert len(found(full, table("借款摘要", "质押借款 | 73,158.26 | 64,092.71 | 58,347.19"))) == 1


def test_a_row_that_is_two_rows_elsewhere_is_left_alone(found):
    apart = table("处置情况", "处置资产收入 | 4,316.58 | 3,927.14 | 2,851.63", "退租补偿 | 200.00 | - | -")
    assert found(apart, table("处置摘要", "处置资产收入及退租补偿 | 4,516.58 | 3,927.14 | 2,851.63")) == []


def test_a_row_that_holds_the_years_before_is_one_conflict(found):
    right = table("资产情况", "在建码头 | 73,518.26 | 64,092.71 | 58,347.19")
    [conflict] = found(right, table("港口板块", "在建码头 | 64,092.71 | 58,347.19 | 41,776.05"))
    assert {"64,092.71", "58,347.19"} <= {
        place.text for place in (conflict.subject, *conflict.also, *conflict.evidence)
    }
    assert conflict.check.slip == Slip.PERIOD.message


def test_an_opening_balance_rightly_holds_the_year_before(found):
    closing = table("权益情况", "未分配利润 | 73,518.26 | 64,092.71 | 58,347.19")
    assert found(closing, table("权益变动", "年初未分配利润 | 64,092.71 | 58,347.19 | 41,776.05")) == []


def test_a_figure_cut_short_in_a_larger_unit_is_only_a_doubt(found):
    full = table("利润表", "净利润 | 58,249,674.25 | 57,716,702.10 | 38,739,711.48", unit="元")
    short = table("主要数据", "净利润 | 5,824.96 | 5,771.67 | 3,873.97")
    assert found(full, short) == []
    assert len(found(full, short, verdict="doubtful")) == 1


def test_an_index_that_each_years_report_starts_afresh_is_not_held_against_last_years(flagged):
    def report(year, cells, sales):
        years = " | ".join(map(str, range(year - 4, year + 1)))
        returns = f"| | {years} |\n|---|---|---|---|---|---|\n| Sector index | {cells} |\n"
        results = f"(In millions)\n\n| | {year} | {year - 1} |\n|---|---|---|\n| Net sales | {sales} |\n"
        return (
            f"# Quillon Valves, Inc. Annual Report {year}\n\n## Share performance\n\n{returns}\n## Results\n\n{results}"
        )

    later = report(2024, "$100.00 | $105.79 | $104.13 | $117.22 | $126.71", "4,816 | 4,273")
    earlier = report(2023, "$100.00 | $112.22 | $118.72 | $116.85 | $131.54", "4,273 | 3,958")
    assert flagged(later, earlier) == flagged(later, earlier, verdict="doubtful") == []


def test_cash_and_cash_equivalents_may_be_less_than_monetary_funds(flagged):
    table = "## {}\n\n单位：万元\n\n| 项目 | {} | {} |\n|---|---|---|\n| {} | 146,208.91 | {} |\n\n"
    balances = table.format("合并资产负债表", "2023年末", "2022年末", "货币资金", "81,524.37")
    flows = table.format("合并现金流量表", "2023年度", "2022年度", "期末现金及现金等价物余额", "51,524.37")
    assert flagged(balances + flows) == []


def test_an_item_that_one_table_takes_off_in_every_period_is_no_finding(found):
    due = table("一年内到期的负债", "一年内到期的租赁负债 | 4,316.58 | 3,927.14 | 2,851.63")
    taken = table("租赁情况", "一年内到期的租赁负债 | -4,316.58 | -3,927.14 | -2,851.63")
    assert found(due, taken) == found(due, taken, verdict="doubtful") == []


def test_a_minus_that_one_period_has_lost_is_still_raised(found):
    full = table("资金情况", "汇兑净额 | -4,316.58 | 3,927.14 | 2,851.63")
    assert len(found(full, table("资金摘要", "汇兑净额 | 4,316.58 | 3,927.14 | 2,851.63"), verdict="doubtful")) == 1


def test_a_far_row_that_equals_the_gap_by_chance_excuses_no_slip(found):
    rows = [f"{name}借款 | {811 + 97 * at}.35 | {702 + 83 * at}.19 | 650.{at}7" for at, name in enumerate("甲乙丙丁")]
    full = table("借款情况", "质押借款 | 73,518.26 | 64,092.71 | 58,347.19", *rows, "委托贷款 | 300.00 | - | -")
    assert len(found(full, table("借款摘要", "质押借款 | 73,218.26 | 64,092.71 | 58,347.19"))) == 1


def test_a_row_that_has_only_not_changed_is_no_shifted_column(found):
    same = [f"{name}码头 | {8 + at},114.35 | {7 + at},026.19 | {6 + at},503.27" for at, name in enumerate("东西")]
    kept = table("码头情况", *same, "在建码头 | 4,512.60 | 4,512.60 | 3,877.41")
    risen = table("港口板块", *same, "在建码头 | 4,512.60 | 1,630.25 | 3,877.41")
    assert found(kept, risen) == []
    assert len(found(kept, risen, verdict="doubtful")) == 1


def test_deferred_tax_before_it_is_offset_is_not_the_balance_sheets(found):
    sheet = table("合并资产负债表", "递延所得税资产 | 4,842.61 | 5,340.82 | 3,917.45")
    assert found(sheet, table("未经抵销的递延所得税资产", "递延所得税资产 | 5,230.07 | 5,340.82 | 3,917.45")) == []


def test_a_gain_that_another_table_gives_as_a_loss_is_raised(found):
    tables = table("利润情况", "投资收益 | 4,316.58 | 3,927.14 | 2,851.63")
    tables += table("利润摘要", "投资收益 | -4,316.58 | -3,927.14 | -2,851.63")
    assert found(tables) or found(tables, verdict="doubtful")
