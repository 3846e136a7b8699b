"""A bond prospectus of an invented issuer. Each call of `mistake` plants one."""

from collections.abc import Mapping, Sequence

from source import accounts as books
from source.filing import Filing, Heading, Part, Row, Series, Table, Title, less, mistake, printed, ratio, total

ISSUER = "青芜市澄川建设投资集团有限公司"
DATES = ("2025年6月末", "2024年末", "2023年末", "2022年末")
PERIODS = ("2025年1-6月", "2024年度", "2023年度", "2022年度")


def filing() -> Filing:
    pages = [_summary(), _statements(), [*_assets(), *_liabilities(), *_earnings()]]
    return Filing(f"{ISSUER}2025年公司债券募集说明书", pages)


def _summary() -> list[Part]:
    equity, assets = printed(books.equity[3] / 10000), printed(books.assets[3] / 10000)
    gearing = printed(books.liabilities[3] / books.assets[3] * 100)
    return [
        Title(ISSUER),
        Title("2025年公开发行公司债券（第一期）募集说明书"),
        "本文件为示例，所述公司、地名及全部数据均属虚构。",
        Heading(1, "第一节 重大事项提示"),
        Heading(2, "一、发行人基本财务情况"),
        f"截至2025年6月末，发行人资产总计为{assets}亿元，所有者权益合计为{equity}亿元，资产负债率为{gearing}%。"
        f"2022年度、2023年度和2024年度，发行人净利润分别为{_listed(books.net_profit[:3], '万元')}。",
        Heading(2, "二、存货规模较大的风险"),
        f"报告期各期末，发行人存货分别为{_listed(books.CURRENT_ASSETS['存货'], '万元')}，"
        "主要为尚未结算的基础设施项目成本。若项目不能按期结算，将对发行人的资金周转产生不利影响。",
        Heading(1, "第二节 释义"),
        "在本募集说明书中，除非文义另有所指，下列词语具有如下含义：",
        "发行人、公司：指青芜市澄川建设投资集团有限公司。",
        "报告期、最近三年及一期：指2022年度、2023年度、2024年度及2025年1-6月。",
        "报告期各期末、最近三年及一期末：指2022年末、2023年末、2024年末及2025年6月末。",
        "本募集说明书中部分合计数与各加数直接相加之和在尾数上如有差异，系四舍五入所致。",
    ]


def _statements() -> list[Part]:
    balance_sheet = [
        Row("流动资产："),
        *_rows(books.CURRENT_ASSETS),
        _row("流动资产合计", books.current_assets, True),
        Row("非流动资产："),
        *_rows(books.OTHER_ASSETS),
        _row("非流动资产合计", books.other_assets, True),
        _row("资产总计", books.assets, True),
        Row("流动负债："),
        *_rows(books.CURRENT_LIABILITIES),
        _row("流动负债合计", books.current_liabilities, True),
        Row("非流动负债："),
        *_rows(books.OTHER_LIABILITIES),
        _row("非流动负债合计", books.other_liabilities, True),
        _row("负债合计", books.liabilities, True),
        Row("所有者权益："),
        *_rows(books.EQUITY),
        _row("所有者权益合计", books.equity, True),
        _row("负债和所有者权益总计", total(books.liabilities, books.equity), True),
    ]
    income_statement = [
        _row("一、营业收入", books.revenue, True),
        _row("减：营业成本", books.cost),
        *_rows(books.EXPENSES),
        _row("加：其他收益", books.subsidies),
        _row("二、营业利润", books.operating_profit, True),
        _row("加：营业外收入", books.gains),
        _row("减：营业外支出", books.losses),
        _row("三、利润总额", books.profit_before_tax, True),
        _row("减：所得税费用", books.tax),
        _row("四、净利润", books.net_profit, True),
    ]
    ratios = [
        _row("流动比率（倍）", ratio(books.current_assets, books.current_liabilities)),
        _row("速动比率（倍）", _quick_ratio()),
        _row("资产负债率（%）", ratio(books.liabilities, books.assets, 100)),
    ]
    return [
        Heading(1, "第三节 财务会计信息"),
        "发行人2022年度、2023年度和2024年度的财务报表已经审计，2025年1-6月的财务报表未经审计。",
        Heading(2, "一、合并财务报表"),
        Table("表3-1 合并资产负债表", "单位：万元", ("项目", *DATES), balance_sheet),
        Table("表3-2 合并利润表", "单位：万元", ("项目", *PERIODS), income_statement),
        Heading(2, "二、主要财务指标"),
        Table("表3-3 主要偿债指标", "", ("项目", *DATES), ratios),
        "注：流动比率=流动资产/流动负债；速动比率=（流动资产-存货）/流动负债；资产负债率=负债合计/资产总计。",
    ]


def _assets() -> list[Part]:
    cash, receivables, stock = (books.CURRENT_ASSETS[name] for name in ("货币资金", "应收账款", "存货"))
    wrong_base = printed(stock[2] / books.assets[2] * 100)
    return [
        Heading(1, "第四节 管理层讨论与分析"),
        Heading(2, "一、资产结构分析"),
        f"报告期各期末，发行人资产总计分别为{_listed(books.assets, '万元')}，资产规模逐年增长。"
        f"其中，流动资产占资产总计的比例分别为{_listed(ratio(books.current_assets, books.assets, 100), '%')}。",
        _breakdown("表4-1 流动资产构成情况", DATES, books.CURRENT_ASSETS, "流动资产合计"),
        Heading(3, "（一）货币资金"),
        mistake(_share_of_current_assets("货币资金"), "94,738.16", "94,378.16")
        + f"2024年末，发行人货币资金较2023年末{_change(cash)}，主要系当年发行债券募集资金到账所致。",
        Heading(3, "（二）应收账款"),
        _share_of_current_assets("应收账款")
        + mistake(f"2024年末，发行人应收账款较2023年末{_change(receivables, growth=False)}。", "增加", "减少"),
        Heading(3, "（三）存货"),
        mistake(_share_of_current_assets("存货"), printed(stock[2] / books.current_assets[2] * 100), wrong_base)
        + f"2024年末，发行人存货较2023年末{_change(stock)}，主要系在施项目持续投入所致。",
    ]


def _liabilities() -> list[Part]:
    loans, bonds = books.OTHER_LIABILITIES["长期借款"], books.OTHER_LIABILITIES["应付债券"]
    return [
        Heading(2, "二、负债结构与偿债能力分析"),
        f"报告期各期末，发行人负债合计分别为{_listed(books.liabilities, '万元')}。"
        f"报告期各期末，发行人长期借款分别为{_listed(loans, '万元')}，"
        f"占负债合计的比例分别为{_listed(ratio(loans, books.liabilities, 100), '%')}。",
        mistake(f"截至2025年6月末，发行人应付债券为{printed(bonds[3] / 10000)}亿元。", "亿元", "万元")
        + f"2024年末，发行人应付债券较2023年末{_change(bonds)}。",
        f"报告期各期末，发行人流动比率分别为{_listed(ratio(books.current_assets, books.current_liabilities), '')}，"
        f"速动比率分别为{_listed(_quick_ratio(), '')}，短期偿债能力保持稳定。",
    ]


def _earnings() -> list[Part]:
    table = _breakdown("表4-2 营业收入构成情况", PERIODS, books.REVENUES, "合计")
    rows = list(table.rows)
    rent = list(rows[2].figures)
    rent[4] = mistake(rent[4], "9,731.28", "9,131.28")
    rows[2] = Row(rows[2].label, rent)
    building = books.REVENUES["基础设施建设"]
    return [
        Heading(2, "三、盈利能力分析"),
        f"报告期内，发行人营业收入分别为{_listed(books.revenue, '万元')}。"
        f"2024年度，发行人营业收入较2023年度{_change(books.revenue)}。",
        Table(table.caption, table.unit, table.heads, rows, table.subheads),
        f"报告期内，发行人基础设施建设收入分别为{_listed(building, '万元')}，"
        f"占营业收入的比例分别为{_listed(ratio(building, books.revenue, 100), '%')}，是发行人最主要的收入来源。",
        f"报告期内，发行人净利润分别为{_listed(books.net_profit, '万元')}。",
    ]


def _quick_ratio() -> Series:
    return ratio(less(books.current_assets, books.CURRENT_ASSETS["存货"]), books.current_liabilities)


def _share_of_current_assets(name: str) -> str:
    amounts = books.CURRENT_ASSETS[name]
    shares = _listed(ratio(amounts, books.current_assets, 100), "%")
    return f"报告期各期末，发行人{name}分别为{_listed(amounts, '万元')}，占流动资产的比例分别为{shares}。"


def _change(amounts: Series, growth: bool = True) -> str:
    """From 2023 to 2024."""
    rise = amounts[2] - amounts[1]
    return f"增加{printed(rise)}万元" + (f"，增幅为{printed(rise / amounts[1] * 100)}%" if growth else "")


def _listed(figures: Series, unit: str) -> str:
    *first, last = (printed(figure) + unit for figure in figures)
    return f"{'、'.join(first)}和{last}"


def _row(label: str, figures: Series, is_total: bool = False) -> Row:
    """Prose runs oldest first, and columns newest first."""
    return Row(label, [printed(figure) for figure in reversed(figures)], is_total)


def _rows(accounts: Mapping[str, Series]) -> list[Row]:
    return [_row(label, figures) for label, figures in accounts.items()]


def _breakdown(caption: str, heads: Sequence[str], parts: Mapping[str, Series], total_label: str) -> Table:
    whole = total(*parts.values())
    rows = []
    for label, amounts in {**parts, total_label: whole}.items():
        pairs = list(zip(amounts, ratio(amounts, whole, 100), strict=True))
        rows.append(Row(label, [printed(figure) for pair in reversed(pairs) for figure in pair], label == total_label))
    return Table(caption, "单位：万元、%", ("项目", *heads), rows, ("金额", "占比"))
