import random
from pathlib import Path

import openpyxl
import pytest

from crossfoot.drafts.companions import tied_out
from crossfoot.pipeline import check
from crossfoot.readers import read
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.reports.report import Report
from crossfoot.reports.sign_off import SignOff
from crossfoot.review.support import is_held
from crossfoot.review.tie_out import tie_outs
from crossfoot.rules.material import gather

LOANS = [("Secured", 4_318, 3_907, 3_552), ("Unsecured", 2_764, 2_519, 2_283), ("Guaranteed", 918, 846, 771)]
STOCK = [("Raw materials", 1_284, 1_146, 1_013), ("Finished goods", 2_377, 2_091, 1_868), ("Other", 463, 418, 392)]
STEMS = "甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳午未申酉戌亥春夏秋冬"


def note(title, rows, year, header="{year}"):
    """A table of two years with its total. Each row has the figures of 2024, 2023 and 2022."""
    at = 1 + 2024 - year
    rows = [*rows, ("Total", *map(sum, list(zip(*rows, strict=True))[1:]))]
    body = "".join(f"| {row[0]} | {row[at]:,} | {row[at + 1]:,} |\n" for row in rows)
    columns = f"December 31, {year} | December 31, {header.format(year=year - 1)}"
    return f"## {title}\n\n(in millions of dollars)\n\n| | {columns} |\n|---|---|---|\n{body}\n"


def report(year, *notes, company="Larkspur Tools Inc."):
    return f"# {company}\n\nAnnual report for the year ended December 31, {year}\n\n" + "".join(notes)


def comparatives(rows, **changed):
    return [(name, now, changed.get(name.split()[0], before), earlier) for name, now, before, earlier in rows]


def listed(result, state):
    (tie_out,) = tie_outs(result)
    ties = (tie for tally in tie_out.tallies for tie in getattr(tally, state))
    return [(tie.place.text, tie.theirs[0].text) for tie in ties]


def against_the_companion(result, verdict):
    return [found for found in result.checks if found.verdict == verdict and any(p.document for p in found.evidence)]


LAST_YEAR = report(2023, note("Inventories", STOCK, 2023), note("Long-term loans", LOANS, 2023))


def test_comparatives_that_are_last_years_all_agree(check_markdown):
    this_year = report(2024, note("Inventories", STOCK, 2024), note("Long-term loans", LOANS, 2024))
    (tie_out,) = tie_outs(check_markdown(this_year, LAST_YEAR))
    assert [table.counts for table in tie_out.tables] == [{"agree": 4, "differ": 0, "restated": 0, "not_found": 4}] * 2


def test_a_whole_column_of_stale_comparatives_differs_though_it_foots(check_markdown):
    stale = comparatives(STOCK, Raw=1_261, Finished=2_300, Other=460)
    result = check_markdown(report(2024, note("Inventories", stale, 2024)), LAST_YEAR)
    assert listed(result, "differ") == [("1,261", "1,146"), ("2,300", "2,091"), ("460", "418"), ("4,021", "3,655")]
    assert not against_the_companion(result, "doubtful")


def test_a_note_passes_only_the_amount_that_it_gives(check_markdown):
    rows = comparatives(STOCK, Raw=1_146 + 137, Finished=2_091 + 252)
    told = "Raw materials at December 31, 2023 have been restated by $137 million to correct an error.\n"
    result = check_markdown(report(2024, note("Inventories", rows, 2024), told), LAST_YEAR)
    assert listed(result, "restated") == [("1,283", "1,146")]
    assert listed(result, "differ") == [("2,343", "2,091"), ("4,044", "3,655")]


def test_a_header_that_says_restated_passes_nothing(check_markdown):
    rows = comparatives(STOCK, Raw=1_146 + 463)  # the difference is a figure of the table
    result = check_markdown(report(2024, note("Inventories", rows, 2024, "{year} (restated)")), LAST_YEAR)
    assert ("1,609", "1,146") in listed(result, "differ")
    assert result.conflicts


def test_a_restatement_that_runs_through_the_notes_is_one_doubt(check_markdown):
    def notes(year, more, header):
        for at, title in enumerate(("Inventories", "Loans", "Leases", "Deposits", "Provisions")):
            rows = [(f"{name} {title.lower()}", a + 700 * at, b + 650 * at + more, c) for name, a, b, c in LOANS]
            yield note(title, rows, year, header)

    result = check_markdown(
        report(2024, *notes(2024, 37, "{year} (restated)")), report(2023, *notes(2023, 0, "{year}"))
    )
    assert (len(result.conflicts), len(against_the_companion(result, "doubtful"))) == (0, 1)
    assert len(listed(result, "differ")) == 20


@pytest.mark.parametrize(
    ("told", "state"), [("", "differ"), ("We made a ten-for-one stock split in June.", "restated")]
)
def test_a_split_accounts_for_shares_and_amounts_for_each(check_markdown, told, state):
    def earnings(year, each, shares):
        header = f"| Year ended December 31 | {year} | {year - 1} |\n|---|---|---|\n"
        income = "| Net income | 2,914 | 2,468 |" if year == 2024 else "| Net income | 2,468 | 2,105 |"
        rows = f"{income}\n| Weighted average shares | {shares} |\n| Earnings per share | {each} |\n\n"
        return f"## Earnings\n\n(in millions, except per share amounts)\n\n{header}{rows}"

    this_year = report(2024, earnings(2024, "$1.17 | $0.99", "2,491 | 2,493"), told)
    result = check_markdown(this_year, report(2023, earnings(2023, "$9.90 | $8.42", "249 | 250")))
    assert listed(result, state) == [("2,493", "249"), ("$0.99", "$9.90")]


def test_a_row_that_took_in_another_is_a_doubt_that_names_it(check_markdown):
    last_year = report(2023, note("Inventories", [*STOCK, ("Spare parts", 0, 275, 240)], 2023))
    result = check_markdown(report(2024, note("Inventories", comparatives(STOCK, Other=418 + 275), 2024)), last_year)
    (doubt,) = against_the_companion(result, "doubtful")
    assert (doubt.subject.text, result.conflicts) == ("693", [])
    assert "“Spare parts” (275)" in doubt.message


def test_a_table_of_the_same_rows_under_another_title_is_not_compared(check_markdown):
    short = [(name, *(figure // 3 for figure in figures)) for name, *figures in LOANS]
    assert not check_markdown(report(2024, note("Short-term loans", short, 2024)), LAST_YEAR).conflicts


def test_another_companys_report_adds_no_conflict_and_gets_a_warning(check_markdown):
    stale = comparatives(STOCK, Raw=1_261, Finished=2_300, Other=460)
    result = check_markdown(report(2024, note("Inventories", stale, 2024), company="Fenwick Marine Corp."), LAST_YEAR)
    assert not result.conflicts
    assert tie_outs(result)[0].matched_little


def test_an_opening_balance_is_set_against_the_companions_closing(check_markdown):
    def warranty(year, *columns):
        labels = ("Beginning balance", "Accruals", "Payments", "Ending balance", "Current portion, ending balance")
        body = "".join(f"| {label} | {cell} |\n" for label, cell in zip(labels, columns, strict=True))
        return report(year, f"## Warranties\n\n(in millions)\n\n| | {year} |\n|---|---|\n{body}")

    result = check_markdown(warranty(2024, 352, 120, "(95)", 377, 88), warranty(2023, 301, 114, "(97)", 318, 79))
    assert [(found.subject.text, found.expected) for found in result.conflicts] == [("352", "318")]


def gains(year, header, grants, label, tax):
    table = f"| 项目 | {header} |\n|---|---|---|\n| 政府补助 | {grants} |\n| {label} | {tax} |\n"
    return f"# 澄川建设集团有限公司{year}年年度报告\n\n## 非经常性损益\n\n单位：元\n\n{table}"


LAST_GAINS = gains(2022, "2022年 | 2021年", "764,310.28 | 612,845.90", "所得税影响额", "191,077.57 | 153,211.48")


def test_a_row_that_came_to_say_less_may_turn_its_sign(check_markdown):
    this_year = gains(2023, "2023年 | 2022年", "918,274.55 | 764,310.28", "减：所得税影响额", "-229,568 | -191,077.57")
    assert listed(check_markdown(this_year, LAST_GAINS), "agree")[-1] == ("-191,077.57", "191,077.57")


def test_a_year_taken_from_the_next_years_opening_figures_is_still_that_year(check_markdown):
    header = "2023年 | 2022年（期初数）"
    this_year = gains(2023, header, "918,274.55 | 764,310.28", "所得税影响额", "229,568.64 | 191,077.57")
    result = check_markdown(this_year, LAST_GAINS)
    assert (len(listed(result, "agree")), listed(result, "differ")) == (2, [])


@pytest.mark.parametrize("share", [0.3, 1.0])
def test_every_row_that_differs_from_the_auditors_workbook_is_a_conflict(tmp_path, share):
    draw = random.Random(share)
    names = ["Cash", "Receivables", "Inventories", "Prepaid expenses", "Equipment", "Goodwill", "Other", "Payables"]
    audited = [[name, draw.randrange(1_000, 90_000), draw.randrange(1_000, 90_000)] for name in names]
    book = openpyxl.Workbook()
    book.active.title = "BS_final"
    for row in (["In millions", "December 31, 2024", "December 31, 2023"], *audited):
        book.active.append(row)
    book.save(tmp_path / "audited.xlsx")
    drafted = [
        [name, round(now * draw.uniform(1.05, 1.3)) if draw.random() < share else now, before]
        for name, now, before in audited
    ]
    body = "".join(f"| {name} | {now:,} | {before:,} |\n" for name, now, before in drafted)
    table = f"## Balance sheets\n\n(in millions)\n\n| | December 31, 2024 | December 31, 2023 |\n|---|---|---|\n{body}"
    (tmp_path / "draft.md").write_text(report(2024, table), encoding="utf-8")
    result = check(tmp_path / "draft.md", companions=[tmp_path / "audited.xlsx"], workers=1)
    wrong = {
        (f"{ours[1]:,}", f"{theirs[1]:,}") for ours, theirs in zip(drafted, audited, strict=True) if ours != theirs
    }
    assert {(found.subject.text, found.expected) for found in result.conflicts} == wrong != set()


SECURITIES = [("Treasury bills", 1_744, 1_731), ("Agency bonds", 5_218, 5_087), ("Municipal bonds", 2_963, 2_849)]


def test_a_cell_is_found_in_a_workbook_that_has_its_rows_as_sections(check_markdown):
    def table(header, rows):
        return f"## Securities\n\n(in millions of dollars)\n\n{header}\n|---|---|---|\n{''.join(rows)}\n"

    ours = [f"| {name} | {cost:,} | {fair:,} |\n" for name, cost, fair in SECURITIES]
    theirs = [
        f"| {name} | | |\n| Debt, amortized basis | {cost:,} | {cost - 307:,} |\n| Debt, carried | {fair:,} | 911 |\n"
        for name, cost, fair in SECURITIES
    ]
    filing = report(2024, table("| | December 31, 2024 Cost | December 31, 2024 Fair value |", ours))
    workbook = report(2024, table("| | December 31, 2024 | December 31, 2023 |", theirs))
    assert listed(check_markdown(filing, workbook), "differ") == []
    (conflict,) = against_the_companion(check_markdown(filing.replace("5,218", "5,730"), workbook), "conflicts")
    assert (conflict.subject.text, conflict.evidence[0].text) == ("5,730", "5,218")


def saved(path, sheets):
    """A label that ends in a star is bold."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for label, *cells in rows:
            sheet.append([label and label.rstrip("*"), *cells])
            sheet.cell(sheet.max_row, 1).font = openpyxl.styles.Font(bold=bool(label) and label.endswith("*"))
    book.save(path)
    return path


def differences(tmp_path, filing, sheets):
    (tmp_path / "draft.md").write_text(filing, encoding="utf-8")
    result = check(tmp_path / "draft.md", companions=[saved(tmp_path / "audited.xlsx", sheets)], workers=1)
    assert not against_the_companion(result, "doubtful")
    return listed(result, "differ")


@pytest.mark.parametrize("more", [0, 215])
def test_every_cell_is_found_in_a_workbook_exported_from_xbrl_though_none_agrees(tmp_path, more):
    filing = report(2024, note("Inventories by class", STOCK, 2024))
    items = ["Inventory [Line Items]*"]
    rows = [["Balance Sheet Details - Inventories by Class (Details) - USD ($) $ in Millions*"], items]
    rows[0] += ["Dec. 31, 2024", "Dec. 31, 2023"]
    for name, now, before, _ in STOCK:
        rows += [[f"{name} | Inventories"], items, ["Inventories | $", now + more, before + more]]
    cover = [["Cover Page*", "12 Months Ended"], [None, "Dec. 31, 2024"], ["Entity Name", "Larkspur Tools Inc."]]
    expected = [(f"{each:,}", str(each + more)) for _, *figures, _ in STOCK for each in figures]
    sheets = {"Cover Page": cover, "Balance Sheet Details - Invento": rows}
    assert differences(tmp_path, filing, sheets) == (expected if more else [])


ACCOUNTS = [
    *[("货币资金", 41_872.35), ("应收账款", 23_519.84), ("存货", 96_244.17), ("资产总计", 161_636.36)],
    *[("短期借款", 37_105.62), ("应付账款", 18_463.29), ("长期借款", 52_718.43), ("负债合计", 108_287.34)],
]


def statement(title, times):
    body = "".join(f"| {name} | {amount * times:,.2f} | {amount * times * 0.8:,.2f} |\n" for name, amount in ACCOUNTS)
    return f"## {title}\n\n单位：万元\n\n| 项目 | 2024年末 | 2023年末 |\n|---|---|---|\n{body}\n"


@pytest.mark.parametrize("times", [1, 1.07])
def test_a_balance_sheet_on_the_official_form_is_set_against_the_issuers_and_not_the_guarantors(tmp_path, times):
    filing = "# 澄川建设集团有限公司募集说明书\n\n" + statement("合并资产负债表", 1) + statement("资产负债表", 6)
    cells = [
        [name, at, *(round(a * times * k * 10_000, 2) for k in (1, 0.8))] for at, (name, a) in enumerate(ACCOUNTS, 1)
    ]
    columns = ["行次", "期末余额", "上年年末余额"]
    rows = [
        ["合并资产负债表"],
        [None, None, None, "会合01表"],
        ["编制单位：澄川建设集团有限公司", "2024年12月31日", None, "单位：人民币元"],
        ["资产", *columns, "负债和所有者权益", *columns],
        *(left + right for left, right in zip(cells[:4], cells[4:], strict=True)),
    ]
    expected = [f"{amount * k:,.2f}" for _, amount in ACCOUNTS for k in (1, 0.8)] if times > 1 else []
    assert [ours for ours, _ in differences(tmp_path, filing, {"BS": rows})] == expected


def test_a_copy_of_a_cell_that_differs_differs_too(check_markdown):
    summary = note("Working capital", [("Inventories", 4_124, 3_655, 0), ("Receivables", 7_391, 6_842, 0)], 2024)
    audited = [(name, now + 150, before, earlier) for name, now, before, earlier in STOCK]
    filing = report(2024, summary, note("Inventories", STOCK, 2024))
    result = check_markdown(filing, report(2024, note("Inventories", audited, 2024)))
    assert listed(result, "differ").count(("4,124", "4,574")) == 2


@pytest.mark.parametrize(("said", "verdicts"), [("44%", []), ("47%", [Verdict.CONFLICTS])])
def test_a_sentence_is_not_faulted_by_a_row_whose_namesake_gives_its_figure(tmp_path, said, verdicts):
    rows = [["Receivables (Details)*", "Dec. 31, 2024 USD ($) Vendor"]]
    for vendor, share in (("one", "44%"), ("two", "23%")):
        rows += [[f"Receivables | Vendor {vendor}"], ["Risk [Line Items]*"], ["Concentration", share]]
    (tmp_path / "draft.md").write_text(report(2024, f"Of our two vendors, one owed {said}."), encoding="utf-8")
    workbook = saved(tmp_path / "audited.xlsx", {"Receivables (Details)": rows})
    material = gather(read(tmp_path / "draft.md"), [read(workbook)])
    sentence, (_, second) = material.sentences[-1], material.companion_grids[0].facts.values()
    assert (second.row.parents, second.column.label) == (("Receivables, Vendor two",), "Dec. 31, 2024")
    stated = sentence.operand(sentence.figures[-1])
    failing = Check(
        "claim-table", Verdict.CONFLICTS, stated.place, Message("statements.differs"), stated, second.operand
    )
    assert [one.verdict for one in tied_out([failing], material)] == verdicts


def test_the_page_for_whoever_signs_names_the_companion_that_figures_differ_from(check_markdown):
    stale = comparatives(STOCK, Raw=1_261)
    result = check_markdown(report(2024, note("Inventories", stale, 2024)), LAST_YEAR)
    assert (
        SignOff(Report(result, "en", Path(result.documents[0].path)))
        .largest[0]
        .cause.startswith("Differs from filing-1.md")
    )


def test_a_total_that_leaves_out_several_of_the_companions_rows_is_a_doubt(check_markdown):
    further = [("Spare parts", 124, 117, 109), ("Packaging", 225, 208, 196)]
    filing = report(2024, note("Inventories", STOCK, 2024), note("Long-term loans", LOANS, 2024))
    result = check_markdown(filing, report(2024, note("Inventories", [*STOCK, *further], 2024)))
    assert not result.conflicts
    assert any("“Spare parts + Packaging” (124 + 225)" in doubt.message for doubt in result.doubts)


def test_cells_of_unlike_scales_are_quoted_with_their_units(check_markdown):
    def assets(unit, *amounts):
        rows = zip(("货币资金", "应收账款", "存货", "固定资产"), amounts, strict=True)
        body = "".join(f"| {name} | {amount} |\n" for name, amount in rows)
        return f"# 澄川建设集团有限公司\n\n## 合并资产负债表\n\n单位：{unit}\n\n| 项目 | 2023年末 |\n|-|-|\n{body}"

    filing = assets("万元", "86,412.35", "41,207.66", "312,558.07", "27,930.14")
    audited = assets("元", "864,123,512.08", "412,076,630.71", "3,471,902,655.19", "279,301,418.53")
    (found,) = check_markdown(filing, audited).conflicts
    assert "此处为312,558.07万元" in found.message and found.message.endswith("为3,471,902,655.19元")


def test_a_duration_does_not_part_a_sheet_that_was_exported_from_xbrl(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Hedges"
    for row in (
        ["Hedges (Details) - USD ($) $ in Millions", "Dec. 31, 2024"],
        ["Notional amount", "1,340"],
        ["Derivative [Line Items]"],
        ["Longest term of a hedge", "17 years"],
        ["Collateral posted", "215"],
    ):
        sheet.append(row)
    sheet["A3"].font = openpyxl.styles.Font(bold=True)
    book.save(tmp_path / "export.xlsx")
    (grid,) = gather(read(tmp_path / "export.xlsx"), []).grids
    assert [(fact.place.text, fact.column.label) for fact in grid.facts.values()] == [
        ("1,340", "Dec. 31, 2024"),
        ("215", "Dec. 31, 2024"),
    ]


def test_a_short_amount_of_another_row_in_a_note_on_reclassification_passes_nothing(check_markdown):
    told = "Certain prior year amounts have been reclassified, including $137 million of freight costs.\n"
    result = check_markdown(report(2024, note("Inventories", comparatives(STOCK, Raw=1_283), 2024), told), LAST_YEAR)
    assert ("1,283", "1,146") in listed(result, "differ")


def test_a_companion_under_another_name_is_known_by_its_figures_in_any_unit(material_of):
    def filing(company, unit, divisor):
        rows = (f"| 项目{name} | {(at + 3) * 1_234_567.89 / divisor:,.2f} |\n" for at, name in enumerate(STEMS))
        return f"# {company}\n\n单位：{unit}\n\n| | 2024年末 |\n|---|---|\n{''.join(rows)}"

    material = material_of(filing("澄川建设集团有限公司", "亿元", 10_000), filing("望川证券股份有限公司", "万元", 1))
    assert not material.companions[0].is_another_companys


def test_a_column_that_took_in_others_is_a_doubt_that_names_them(check_markdown):
    def reserves(year, header, *rows):
        body = "".join(f"| Balance at December 31, {when} | {cells} |\n" for when, cells in rows)
        return report(
            year, f"## Reserves\n\n(in millions)\n\n| | {header} |\n{'|---' * (header.count('|') + 2)}|\n{body}"
        )

    columns = "Translation and other | Cash flow hedges | Total"
    now = reserves(2024, columns, (2022, "8,018 | 748 | 8,766"), (2023, "10,729 | 951 | 11,680"))
    rows = (2022, "94 | 12 | 7,912 | 748 | 8,766"), (2023, "94 | 7 | 10,628 | 951 | 11,680")
    result = check_markdown(now, reserves(2023, f"Net investments | Pensions | {columns}", *rows))
    assert not result.conflicts
    assert any("“Net investments + Pensions” (94 + 7)" in doubt.message for doubt in result.doubts)


def test_a_small_row_that_went_into_other_is_a_doubt(check_markdown):
    last_year = report(
        2023, note("Inventories", [("Freight and other", 0, 899, 870), *STOCK[:2], ("Tins", 0, 11, 9)], 2023)
    )
    this_year = report(2024, note("Inventories", [("Freight and other", 955, 910, 0), *STOCK[:2]], 2024))
    result = check_markdown(this_year, last_year)
    assert ([doubt.subject.text for doubt in result.doubts], result.conflicts) == (["910"], [])


def facts_of(tmp_path, filing, companion):
    paths = tmp_path / "filing.md", tmp_path / "companion.md"
    for path, text in zip(paths, (filing, companion), strict=True):
        path.write_text(text, encoding="utf-8")
    material = gather(read(paths[0]), [read(paths[1])])
    grids = (*material.grids, *material.companion_grids)
    return material, [fact for grid in grids for fact in grid.facts.values()]


def compared(own, other):
    verdict = Verdict.AGREES if own.number == other.number else Verdict.CONFLICTS
    return Check("table-table", verdict, own.place, Message("statements.differs"), own.operand, other.operand)


def one_column(title, *rows):
    body = "".join(f"| {label} | {cell} |\n" for label, cell in rows)
    return f"## {title}\n\n(in millions)\n\n| | December 31, 2023 |\n|---|---|\n{body}\n"


@pytest.mark.parametrize(("has_a_copy", "verdicts"), [(True, []), (False, [Verdict.DOUBTFUL])])
def test_a_lone_total_is_not_surely_the_row_that_the_filing_gives_too(tmp_path, has_a_copy, verdicts):
    sheet = one_column("Balance sheet", ("Lease liabilities", "12,728"))
    notes = one_column("Leases", ("Total lease liabilities", "15,137")) + one_column("Maturities", ("Total", "15,137"))
    material, (own, copy, total, theirs) = facts_of(tmp_path, report(2023, sheet, notes), report(2023, sheet))
    checks = [compared(own, theirs), compared(total, theirs), *[compared(total, copy)] * has_a_copy]
    assert [one.verdict for one in tied_out(checks, material) if one.verdict is not Verdict.AGREES] == verdicts


def test_a_part_of_a_row_is_not_the_row_although_it_has_its_name(tmp_path):
    rows = [("Cash and cash equivalents", "1,016"), ("Short-term investments", "2,204")]
    note = one_column("Cash", *rows, ("Restricted cash in other assets", "8"))
    sheet = one_column("Balance sheet", *rows, ("Other assets", "1,390"))
    material, _ = facts_of(tmp_path, report(2023, note), report(2023, sheet))
    assert tied_out([], material) == []


@pytest.mark.parametrize(
    ("sections", "figure", "verdict"),
    [
        (("Brand revenues by:", "Brand wholesale equivalent revenues by:"), "8,606", Verdict.DOUBTFUL),
        (("Brand revenues by:", "Brand revenues by:"), "8,606", Verdict.CONFLICTS),
        (("Less: tax effect", "Tax effect"), "(10,274)", Verdict.AGREES),
    ],
)
def test_a_cells_section_is_taken_into_account(tmp_path, sections, figure, verdict):
    years = zip((2024, 2023), sections, ("10,274", figure), strict=True)
    tables = ((year, one_column("Sales", ("Fees", 9), (section, ""), ("Saws", cell))) for year, section, cell in years)
    texts = (report(year, table, note("Inventories", STOCK, year)) for year, table in tables)
    material, facts = facts_of(tmp_path, *texts)
    own, theirs = (fact for fact in facts if fact.row.label == "Saws")
    assert [one.verdict for one in tied_out([compared(own, theirs)], material)] == [verdict]


def test_no_support_is_requested_for_a_cell_that_a_conflict_lists(check_markdown):
    stale = note("Inventories", comparatives(STOCK, Raw=1_261), 2024)
    result = check_markdown(report(2024, stale, stale.replace("## Inventories", "## Inventories, again")), LAST_YEAR)
    listed_too = {place for found in result.conflicts for place in found.also}
    entries = [found for found in Report(result, "en", Path("draft.md")).cells if found.subject in listed_too]
    assert entries and all(is_held(found.check) for found in entries)


@pytest.mark.parametrize(
    ("told", "state"),
    [
        ("We reclassified $137 million of tooling to raw materials for 2023.", "restated"),
        ("We corrected an error that understated raw materials by $137 million.", "restated"),
        ("We reclassified $137.00 million of freight costs for 2023.", "differ"),
    ],
)
def test_a_note_in_other_words_accounts_for_the_row_that_it_names(check_markdown, told, state):
    result = check_markdown(report(2024, note("Inventories", comparatives(STOCK, Raw=1_283), 2024), told), LAST_YEAR)
    assert ("1,283", "1,146") in listed(result, state)


@pytest.mark.parametrize(
    ("own", "other", "sentence", "row"),
    [
        ("Larkspur Tools Inc.", "Wrenfield Tools Inc.", "Backlog was $1,736 million in 2024.", "Backlog | 1,763"),
        ("澄川药业股份有限公司", "望舒药业股份有限公司", "2024年在手订单为1,736万元。", "在手订单 | 1,763"),
    ],
)
def test_another_company_of_the_same_trade_faults_nothing(flagged, own, other, sentence, row):
    unit = "(in millions of dollars)" if row.isascii() else "单位：万元"
    assert flagged(f"# {own}\n\n{sentence}", f"# {other}\n\n{unit}\n\n| | 2024 |\n|---|---|\n| {row} |") == []
