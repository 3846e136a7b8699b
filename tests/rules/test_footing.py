"""Totals that cannot be footed say why, and tables of unusual make are footed rightly."""

import random

import pytest

from crossfoot.rules import derived_cell, footing, part_whole, share_column, unreadable_cell


def table(*rows):
    head, *body = (f"|{row}|" for row in rows)
    return "\n".join([head, "|-" * (head.count("|") - 1) + "|", *body])


def said(checks, verdict):
    return {check.subject.text: check.message.key for check in checks if check.verdict == verdict}


@pytest.mark.parametrize(
    ("lead_in", "rows", "reason"),
    [
        ("Sales:", ["Item|2025", "Pumps|#REF!", "Valves|1,270", "Hoses|518", "Total|3,831"], "unread-part"),
        ("Sales:", ["Item|2025", "Pumps|2,043", "Valves|1,2O7", "Hoses|518", "Total|3,831"], "unread-part"),
        ("Major customers:", ["Name|2025", "Aldous|2,043", "Brill|1,113", "Total|3,831"], "partial-list"),
        ("Prices:", ["Item|Average price", "Pumps|4,120", "Valves|3,377", "Total|3,831"], "not-added"),
        ("Summary:", ["Item|2025", "Total assets|3,831", "Staff|77"], "no-parts"),
    ],
)
def test_a_total_that_is_not_footed_says_why(material_of, lead_in, rows, reason):
    checks = list(footing.find_checks(material_of(f"{lead_in}\n\n{table(*rows)}")))
    assert said(checks, "unchecked") == {"3,831": f"footing.{reason}"}
    assert not said(checks, "conflicts")


def test_an_error_value_conflicts_and_a_garbled_figure_is_unchecked(material_of):
    text = table("Item|2025|2024", "Pumps|#REF!|1,987", "Valves|1,270|1,1A2", "Total|#REF!|3,129")
    error, garbled = unreadable_cell.find_checks(material_of(text))
    assert (error.verdict, error.subject.cell, [place.cell for place in error.also]) == ("conflicts", (1, 1), [(3, 1)])
    assert (garbled.verdict, garbled.subject.text) == ("unchecked", "1,1A2")


def test_a_total_of_more_than_a_thousand_rows(material_of):
    draw = random.Random(1)
    amounts = [draw.randrange(1000, 90_000) for _ in range(1200)]
    rows = (f"Shop {draw.choice('ABCDEFG')}{at}|{amount:,}" for at, amount in enumerate(amounts))
    checks = footing.find_checks(material_of(table("Shop|2025", *rows, f"Total|{sum(amounts) + 700_000:,}")))
    assert [check.expected for check in checks if check.verdict == "conflicts"] == [f"{sum(amounts):,}"]


SOUND = {
    "a total that slid one cell to the left": (
        "No.|Holder|Shares|Paid in",
        "1|Aldous|19,349.40|3,051.25",
        "2|Brill|6,070.40|1,016.30",
        "3|Corwen|4,173.45|711.05",
        "Total|29,593.25|4,778.60|",
    ),
    "two quarters that happen to make the half year": (
        "|Three months ended June 30, 2025|Three months ended June 30, 2024|Six months ended June 30, 2025",
        "Rent|1,037|994|2,031",
        "Amortization|253|266|519",
        "Short leases|668|661|1,329",
        "Variable leases|2,617|1,338|4,455",
    ),
    "a roll-forward with two lines to a year": (
        "|Opening|Charges|Other|Closing",
        "Doubtful debts|1,768|904|(931)|1,741",
        "Returns|2,306|735|(1,273)|1,768",
        "Inventory|4,419|587|(692)|4,314",
        "Deferred tax|11,311|1,522|(108)|13,268",
        "||545|(2)|",
    ),
    "average rates between the amounts": (
        "|Fixed Balance|Fixed Average cost|Floating Balance|Floating Average cost|Total Balance|Total Average cost",
        "Term loans|30,000|5.25|18,000|6.40|48,000|5.68",
        "Mortgages|10,000|3.00|-|-|10,000|3.00",
        "Total debt|40,000|4.69|18,000|6.40|58,000|5.22",
    ),
    "a limit that the total row repeats": (
        "Month|Shares bought|Shares bought under the plan|Maximum that may yet be bought",
        "October|978|-|3,849,610,303",
        "November|844|-|3,849,610,303",
        "December|2,028,292|2,000,000|3,502,031,203",
        "Total|2,030,114|2,000,000|3,502,031,203",
    ),
    "adjustments that add across, between rows that do not": (
        "|Operating expenses|Other income|Tax|Net income",
        "As reported|3,187|146|915|4,273",
        "Gains on shares|-|(85)|(18)|(67)",
        "Amortization|(413)|-|92|321",
        "Litigation|(456)|-|101|355",
        "Severance|(274)|-|58|216",
        "Adjusted|2,044|61|1,148|5,098",
    ),
    "a subtotal that most columns leave blank": (
        "|Capital|Retained earnings|Reserves|Owners' equity|Minority|Total equity",
        "Equity - April 1, 2025|7,412|38,926|(5,107)|41,231|53|41,284",
        "Net income||2,146||2,146||2,146",
        "Other comprehensive income|||317|317||317",
        "Total comprehensive income||||2,463||2,463",
        "Dividends||(1,284)||(1,284)||(1,284)",
        "Shares issued|193|||193||193",
        "Changes in minority|||||4|4",
        "Equity - June 30, 2025|7,605|39,788|(4,790)|42,603|57|42,660",
    ),
    "a subtotal that is printed only in the last columns": (
        "|Retained earnings|Reserves|Owners' equity|Total equity",
        "Balance at April 1, 2025|15,703|(1,575)|14,128|14,200",
        "Net income|2,194||2,194|2,194",
        "Other comprehensive income||(466)|(466)|(466)",
        "Total comprehensive income|||1,728|1,728",
        "Dividends|(1,563)||(1,563)|(1,563)",
        "Balance at June 30, 2025|16,334|(2,041)|14,293|14,365",
    ),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_table_has_no_conflict(material_of, name):
    assert not said(footing.find_checks(material_of(table(*SOUND[name]))), "conflicts")


@pytest.mark.parametrize(("whole", "over"), [("存货", {"6,310.75"}), ("财务费用", set())])
def test_a_part_above_its_whole_unless_the_whole_is_net(material_of, whole, over):
    text = table("项目|2025年|2024年", f"{whole}|5,120.40|4,870.15", "其中：甲类|6,310.75|2,904.66")
    assert said(part_whole.find_checks(material_of(text)), "conflicts").keys() == over


@pytest.mark.parametrize(("owed", "over"), [("9,104.50", {"9,104.50"}), ("6,104.50", set())])
def test_a_debtor_above_the_age_band(material_of, owed, over):
    ages = table("账龄|2024年末", "1年以内（含1年）|21,300.18", "一至二年|7,250.40", "合计|28,550.58")
    debtors = table("单位名称|2024年末余额|账龄", f"云岚公司|{owed}|1-2年", "松屿公司|8,015.32|1年以内")
    text = f"## 其他应收款\n\n单位：万元\n\n{ages}\n\n其他应收款前五名如下：\n\n单位：万元\n\n{debtors}"
    assert said(part_whole.find_checks(material_of(text)), "conflicts").keys() == over


@pytest.mark.parametrize("seed", range(12))
def test_rounded_shares_and_growth_never_conflict_and_a_wrong_digit_always_does(material_of, seed):
    draw = random.Random(seed)
    years = [[10 ** draw.uniform(2, 5) for _ in range(5)] for _ in range(2)]
    years = [[*amounts, sum(amounts)] for amounts in years]
    rows = [
        [name, f"{now:,.2f}", f"{now / years[0][-1]:.2%}", f"{before:,.2f}", f"{now / before - 1:.2%}"]
        for name, now, before in zip([*"甲乙丙丁戊", "合计"], *years, strict=True)
    ]

    def conflicts():
        material = material_of(table("项目|2025年|占比|2024年|增长率", *map("|".join, rows)))
        checks = (
            *footing.find_checks(material),
            *share_column.find_checks(material),
            *derived_cell.find_checks(material),
        )
        return {place.text for one in checks if one.verdict == "conflicts" for place in (one.subject, *one.evidence)}

    assert not conflicts()
    row, column = draw.choice(rows), draw.choice([1, 3])
    row[column] = str(int(row[column][0]) % 9 + 1) + row[column][1:]
    assert row[column] in conflicts()


EQUITY = (
    "项目|股本|盈余公积|未分配利润|所有者权益合计",
    "一、上年年末余额|30,000.00|6,112.45|18,305.62|54,418.07",
    "二、本年年初余额|30,000.00|6,112.45|18,305.62|54,418.07",
    "三、本期增减变动金额||1,486.37|10,377.34|11,863.71",
    "（一）净利润|||14,863.71|14,863.71",
    "上述（一）和（二）小计|||14,863.71|14,863.71",
    "（四）利润分配||1,486.37|-4,486.37|-3,000.00",
    "1、提取盈余公积||1,486.37|-1,486.37|",
    "3、对所有者的分配|||-3,000.00|-3,000.00",
    "四、本期期末余额|30,000.00|7,598.82|{}|66,281.78",
)


@pytest.mark.parametrize(("closing", "found"), [("28,682.96", []), ("28,862.96", [("28,862.96", "28,682.96")])])
def test_the_subtotal_of_a_statement_of_equity_stands_for_its_parts(flagged, closing, found):
    assert flagged(table(*EQUITY).format(closing)) == found


def test_a_class_of_shares_that_takes_in_another(material_of):
    rows = (
        "|Class A|Class B|Class C|Total",
        "Distributed earnings|3,412|527|2,981|6,920",
        "Undistributed earnings|18,730|2,864|16,355|37,949",
        "Basic earnings|22,142|3,391|19,336|44,869",
        "Conversion of Class B|3,391|||",
        "Diluted earnings|25,533|3,391|19,336|44,869",
    )
    assert not said(footing.find_checks(material_of(table(*rows))), "conflicts")


def test_shares_whose_amounts_were_read_as_labels(material_of):
    rows = (
        "金额|占比|金额|占比|金额|占比",
        "4,127.35|41.53%|3,618.42|41.53%|2,946.18|39.43%",
        "3,506.18|35.28%|2,770.35|31.80%|2,814.77|37.68%",
        "2,304.66|23.19%|2,323.91|26.67%|1,710.23|22.89%",
        "9,938.19|100.00%|8,712.68|100.00%|7,471.18|100.00%",
    )
    assert not said(share_column.find_checks(material_of(table(*rows))), "conflicts")


def test_one_share_for_the_rows_of_one_debtor(material_of):
    rows = (
        "单位名称|期末余额|账龄|占比",
        "云岚公司|613.27|1年以内|47.07%",
        "松屿公司|402.18|1年以内|30.87%",
        "青禾公司|250.00|1年以内|22.06%",
        "青禾公司|37.45|1-2年|22.06%",
        "合计|1,302.90||100.00%",
    )
    assert not said(share_column.find_checks(material_of(table(*rows))), "conflicts")


def test_a_wrong_rate_beside_its_change_in_points(flagged):
    rows = (
        "项目|2025年|2024年|本年比上年增减",
        "营业收入|52,317.48|47,208.15|10.82%",
        "净利润|6,104.33|4,870.15|25.34%",
        "基本每股收益|0.88|0.66|33.33%",
        "加权平均净资产收益率|19.83%|17.79%|增加2.04个百分点",
        "扣除非经常性损益后的净资产收益率|19.71%|57.06%|增加2.65个百分点",
    )
    assert len(flagged(table(*rows))) == 1


@pytest.mark.parametrize(("fourth", "count"), [("1,480.27", 0), ("1,840.27", 1)])
def test_four_quarters_make_the_year(flagged, fourth, count):
    years = table("项目|2025年|2024年", "营业收入|52,317.48|47,208.15", "净利润|6,104.33|4,870.15")
    quarters = table(
        "项目|2025年第一季度|2025年第二季度|2025年第三季度|2025年第四季度",
        "营业收入|11,204.36|13,518.90|12,877.15|14,717.07",
        f"净利润|1,312.58|1,706.44|1,605.04|{fourth}",
    )
    assert len(flagged(f"单位：万元\n\n{years}\n\n## 分季度主要财务指标\n\n单位：万元\n\n{quarters}")) == count


def test_a_rate_of_a_small_rounded_amount_is_only_a_doubt(material_of):
    rows = (
        "|Profit before tax|Tax|Effective tax rate",
        "As reported|3,652|752|20.6%",
        "Disposals|1,586|391|24.7%",
        "Restructuring|28|2|10.0%",
        "Adjusted|5,266|1,145|21.7%",
    )
    assert not said(derived_cell.find_checks(material_of(table(*rows))), "conflicts")


def test_rates_of_growth_are_not_footed_where_only_some_columns_print_their_sign(flagged):
    rows = (
        "|Reported change|Currency|Disposals|Organic change|Volume",
        "North|7%|—|—|7%|(1)",
        "South|8%|—|(2)|6%|(6)",
        "East|21%|(13)|1|9%|(5)",
        "West|(6)%|22|1|17%|(2)",
        "Total|7%|2|—|9%|(4)",
    )
    assert flagged(table(*rows)) == []


def test_round_rates_of_several_companies_are_no_changes_of_each_other(flagged):
    rows = (
        "账龄|云岚|松屿|青禾|望舒|澄川|本公司",
        "1年以内|3.00%|3.00%|5.00%|5.00%|3.00%|5.00%",
        "1-2年|10.00%|10.00%|10.00%|10.00%|10.00%|10.00%",
        "2-3年|20.00%|20.00%|30.00%|20.00%|20.00%|20.00%",
        "3-4年|50.00%|50.00%|50.00%|50.00%|50.00%|40.00%",
        "4-5年|50.00%|50.00%|50.00%|80.00%|50.00%|50.00%",
        "5年以上|100.00%|100.00%|100.00%|100.00%|100.00%|100.00%",
    )
    assert flagged(table(*rows)) == []


def test_a_label_that_names_its_base_needs_only_one_other_period(flagged):
    rows = ("|2025|2024", "Net sales|18,427|16,930", "Wages|912|874", "Freight|3,545|3,178", "% of net sales|{}|18.8%")
    assert flagged(table(*rows).format("19.2%")) == []
    assert flagged(table(*rows).format("91.2%")) == [("91.2%", "19.2%")]
