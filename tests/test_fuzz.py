"""Scraps of filings, put together at random: nothing that reads them may crash."""

import os
import random
from contextlib import suppress

import pytest

from crossfoot.formulas.notation import parse, write
from crossfoot.language.figures import find_figures, read_cell
from crossfoot.language.periods import Calendar
from crossfoot.language.times import find_times, read_time
from crossfoot.reports.output import render
from crossfoot.reports.report import Report

SEEDS = range(int(os.environ.get("CROSSFOOT_FUZZ", 12)))

NUMBERS = [
    "0", "0.00", "-0", "1", "100", "100.00", "12.5", "1,234.56", "(417)", "-3,862.71", "1.234,56", "9" * 40,
    "0." + "0" * 30 + "1", "１２．５", "٣", "²", "1e9", "2023", "50.00", "25.00", "75.00", "-", "—", "", "NM",
]  # fmt: skip
UNITS = [
    "", "", "%", "%", "万元", "亿元", "元", "倍", "个百分点", " million", " billion", " basis points", "x",
]  # fmt: skip
TIMES = [
    "2023年末", "2022年度", "2021-2023年", "2023-2021年", "2023年1-6月", "2023年13月", "2月30日", "0000年",
    "9999年末", "报告期各期末", "近三年及一期", "近零年", "上年同期", "2023", "2022", "Q4 2023", "December 31, 2023",
    "第五季度", "three months ended June 31, 2023", "zero months ended", "fiscal 2023", "期初余额", "本期增加",
    "期末余额",
]  # fmt: skip
NAMES = [
    "营业收入", "净利润", "存货", "货币资金", "流动资产合计", "流动负债合计", "资产总计", "负债合计", "合计",
    "其中：", "减：", "流动比率", "资产负债率", "毛利率", "占比", "变动比例", "Net sales", "Gross profit", "Total",
    "Less", "% change",
]  # fmt: skip
WORDS = [
    "为", "分别为", "、", "和", "，", "占", "的比例为", "较", "增长", "下降", "增幅为", "约", "超过", "上述两项合计",
    "逐年上升", " was ", " increased ", " decreased ", " to ", " or ", " of ", " and ", " compared with ", "$", "(",
    ")", "=", "/",
]  # fmt: skip


def figure(draw):
    return draw.choice(NUMBERS) + draw.choice(UNITS)


def scraps(draw):
    kinds = [TIMES, NAMES, WORDS, WORDS, None]
    return "".join(draw.choice(kind) if kind else figure(draw) for kind in draw.choices(kinds, k=draw.randint(1, 14)))


def sentence(draw, names, times):
    time, name, other = draw.choice(times), *draw.choices(names, k=2)
    a, b, c = (figure(draw) for _ in range(3))
    return draw.choice(
        [
            f"{time}，{name}为{a}，较{draw.choice(times)}增长{b}，占{other}的比例为{c}。",
            f"{time}，{name}分别为{a}、{b}和{c}，逐年上升。",
            f"主要由{name}和{other}构成。{time}，上述两项合计{a}，占{draw.choice(names)}的比例为{b}。",
            f"{name} increased {a}, or {b}, to {c} in {time}.",
            scraps(draw) + "。",
        ]
    )


def filing(draw):
    blocks, numbers = ["# 2023年年度报告"], draw.sample(NUMBERS, 8)
    for _ in range(3):
        times, names = (
            draw.choices(TIMES + NAMES[-9:-5], k=draw.randint(1, 4)),
            draw.choices(NAMES, k=draw.randint(1, 7)),
        )
        rows = [["项目", *times], *([name, *draw.choices(numbers, k=len(times))] for name in names)]
        cells = (
            "".join(
                f"<td {draw.choice([''] * 30 + ['colspan=2', 'rowspan=3', 'colspan=0'])}>{cell}</td>" for cell in row
            )
            for row in rows
        )
        blocks += ["单位：万元", "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"]
        blocks += [sentence(draw, names, times) for _ in range(4)]
    return "\n\n".join(blocks)


@pytest.mark.parametrize("seed", SEEDS)
def test_figures_and_times_stand_in_order_within_their_text(seed):
    draw = random.Random(seed)
    for text in (scraps(draw) for _ in range(40)):
        read_cell(text)
        edges = [edge for found in find_figures(text) for edge in (found.start, found.end)]
        assert [0, *edges, len(text)] == sorted([0, *edges, len(text)]), text
        for start, end in find_times(text):
            assert all(period.months >= 0 for period in read_time(text[start:end], Calendar())), text


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_formula_is_refused_or_means_something(seed):
    draw = random.Random(seed)
    for _ in range(100):
        signs = list(draw.choice(["up(i1@t1',i1@t1)=v1", "(i1@t1.2+i2@t1.2)/i3@t1.2>v2"]))
        for _ in range(draw.randint(1, 3)):
            at = draw.randrange(len(signs))
            signs[at : at + draw.randint(0, 1)] = draw.choice(["", *"()@',.=<+-/*itv019 ²"])
        with suppress(ValueError):
            formula = parse("".join(signs))
            assert parse(write(formula)) == formula


@pytest.mark.parametrize("seed", SEEDS)
def test_a_filing_of_scraps_is_checked_and_reported(check_markdown, tmp_path, seed):
    result = check_markdown(filing(random.Random(seed)), workers=1)
    assert all(found.subject.text in found.subject.context for found in result.checks)
    report = Report(result, ("zh", "en")[seed % 2], tmp_path / "filing-0.md")
    assert all(render(report, ending) for ending in (".json", ".html", ".xlsx"))
