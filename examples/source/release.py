"""An earnings release of an invented company, in thousands of dollars. Each call of `mistake` plants one."""

from collections.abc import Mapping
from decimal import Decimal

from source.filing import Filing, Heading, Part, Row, Series, Table, Title, less, mistake, printed, ratio, series, total

COMPANY = "Tessaly Brook Instruments, Inc."
YEARS = ("Year Ended December 31, 2025", "Year Ended December 31, 2024")

SEGMENTS = {
    "Laboratory Systems": series("486312 431907"),
    "Process Sensors": series("297548 281164"),
    "Field Services": series("128935 134622"),
}
sales, cost = total(*SEGMENTS.values()), series("521774 495318")
gross_profit = less(sales, cost)
EXPENSES = {
    "Research and development": series("74263 66851"),
    "Selling, general and administrative": series("168409 161237"),
    "Amortization of intangible assets": series("12916 14482"),
}
operating_income = less(gross_profit, *EXPENSES.values())
OTHER = {"Interest expense": series("-9847 -11593"), "Other income (expense), net": series("2138 -764")}
income_before_tax, tax = total(operating_income, *OTHER.values()), series("28091 22376")
net_income, shares = less(income_before_tax, tax), series("41268 41905")

CURRENT_ASSETS = {
    "Cash and cash equivalents": series("184627 142358"),
    "Accounts receivable, net": series("151904 139716"),
    "Inventories": series("126483 133051"),
    "Prepaid expenses": series("21759 18942"),
}
OTHER_ASSETS = {
    "Property and equipment, net": series("213846 197503"),
    "Goodwill": series("268190 268190"),
    "Intangible assets, net": series("57324 70240"),
}
CURRENT_LIABILITIES = {"Accounts payable": series("78215 72469"), "Accrued liabilities": series("94632 88107")}
OTHER_LIABILITIES = {"Long-term debt": series("187500 225000"), "Other liabilities": series("43871 41356")}


def filing() -> Filing:
    return Filing(f"{COMPANY} Reports 2025 Results", [_narrative(), _income(), _balance_sheet()])


def _narrative() -> list[Part]:
    laboratory, sensors, services = SEGMENTS.values()
    research, cash = EXPENSES["Research and development"], CURRENT_ASSETS["Cash and cash equivalents"]
    margin, per_share = ratio(gross_profit, sales, 100), ratio(net_income, shares)
    return [
        Title(f"{COMPANY} Reports 2025 Results"),
        "This is an example. The company and all of its figures are invented.",
        f"February 12, 2026 – {COMPANY} today reported its results for the year ended December 31, 2025.",
        Heading(1, "Full-Year Results"),
        f"Net sales {_moved(sales)} in 2025, compared with {_millions(sales[1])} in 2024. "
        f"Gross profit was {_millions(gross_profit[0])}, or {printed(margin[0], 1)}% of net sales, "
        f"compared with {_millions(gross_profit[1])}, or {printed(margin[1], 1)}% of net sales, in 2024.",
        mistake(f"Research and development expenses {_moved(research)} in 2025. ", "11.1%", "14.1%")
        + f"Operating income {_moved(operating_income)}, as sales grew faster than operating expenses.",
        f"Net income was {_millions(net_income[0])}, or ${printed(per_share[0])} per diluted share, in 2025, "
        f"compared with {_millions(net_income[1])}, or ${printed(per_share[1])} per diluted share, in 2024.",
        Heading(1, "Segment Results"),
        f"Laboratory Systems net sales {_moved(laboratory)} and represented "
        f"{printed(laboratory[0] / sales[0] * 100, 0)}% of total net sales in 2025. "
        f"Process Sensors net sales {_moved(sensors)}. "
        + mistake(f"Field Services net sales {_moved(services)}.", "decreased", "increased"),
        Heading(1, "Financial Position"),
        f"Cash and cash equivalents were {_millions(cash[0])} at December 31, 2025, "
        f"an increase of {_millions(cash[0] - cash[1])} from December 31, 2024. "
        + mistake(
            f"Long-term debt was {_millions(OTHER_LIABILITIES['Long-term debt'][0])} at December 31, 2025.",
            "million",
            "billion",
        ),
    ]


def _income() -> list[Part]:
    statement = [
        _row("Net sales", sales, "$"),
        _row("Cost of sales", cost),
        _row("Gross profit", gross_profit, is_total=True),
        Row("Operating expenses:"),
        *_rows(EXPENSES),
        _row("Total operating expenses", total(*EXPENSES.values()), is_total=True),
        _row("Operating income", operating_income, is_total=True),
        *_rows(OTHER),
        _row("Income before income taxes", income_before_tax, is_total=True),
        _row("Provision for income taxes", tax),
        _row("Net income", net_income, "$", is_total=True),
        Row("Diluted earnings per share", [f"${printed(figure)}" for figure in ratio(net_income, shares)]),
        _row("Diluted weighted-average shares outstanding", shares),
    ]
    segments = [
        Row(label, [*_row(label, figures).figures, _bracketed(_growth(figures), 1) + "%"], figures is sales)
        for label, figures in {**SEGMENTS, "Total net sales": sales}.items()
    ]
    unit = "(In thousands, except per share amounts; unaudited)"
    return [
        Table("Consolidated Statements of Income", unit, ("", *YEARS), statement),
        Table("Net Sales by Segment", "(In thousands; unaudited)", ("", *YEARS, "% Change"), segments),
    ]


def _balance_sheet() -> list[Part]:
    current_assets, current_liabilities = total(*CURRENT_ASSETS.values()), total(*CURRENT_LIABILITIES.values())
    assets = total(current_assets, *OTHER_ASSETS.values())
    liabilities = total(current_liabilities, *OTHER_LIABILITIES.values())
    *liquid, prepaid = _rows(CURRENT_ASSETS)
    rows = [
        Row("Current assets:"),
        *liquid,
        Row(prepaid.label, [mistake(prepaid.figures[0], "21,759", "27,159"), prepaid.figures[1]]),
        _row("Total current assets", current_assets, is_total=True),
        *_rows(OTHER_ASSETS),
        _row("Total assets", assets, "$", is_total=True),
        Row("Current liabilities:"),
        *_rows(CURRENT_LIABILITIES),
        _row("Total current liabilities", current_liabilities, is_total=True),
        *_rows(OTHER_LIABILITIES),
        _row("Total liabilities", liabilities, is_total=True),
        _row("Stockholders’ equity", less(assets, liabilities)),
        _row("Total liabilities and stockholders’ equity", assets, "$", is_total=True),
    ]
    heads = ("", "December 31, 2025", "December 31, 2024")
    return [Table("Consolidated Balance Sheets", "(In thousands; unaudited)", heads, rows)]


def _growth(figures: Series) -> Decimal:
    return (figures[0] / figures[1] - 1) * 100


def _moved(figures: Series) -> str:
    growth = _growth(figures)
    return f"{'increased' if growth > 0 else 'decreased'} {printed(abs(growth), 1)}% to {_millions(figures[0])}"


def _millions(thousands: Decimal) -> str:
    return f"${printed(thousands / 1000, 1)} million"


def _bracketed(figure: Decimal, places: int = 0) -> str:
    return printed(figure, places) if figure >= 0 else f"({printed(-figure, places)})"


def _row(label: str, figures: Series, sign: str = "", is_total: bool = False) -> Row:
    return Row(label, [sign + _bracketed(figure) for figure in figures], is_total)


def _rows(accounts: Mapping[str, Series]) -> list[Row]:
    return [_row(label, figures) for label, figures in accounts.items()]
