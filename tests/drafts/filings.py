"""Tiny invented filings, and edits that make the next draft of them."""

import re
from textwrap import dedent

RELEASE = dedent("""
    # Larkspur Tools annual results

    ## Overview

    Net sales were $4,590 million in 2024, an increase of $380 million, or 9.0%, from $4,210 million in 2023.
    Research and development expenses were $743 million in 2024.

    ## Statements of income

    (in millions)

    | Year ended December 31 | 2024 | 2023 |
    |---|---|---|
    | Net sales | $4,590 | $4,210 |
    | Cost of sales | 2,611 | 2,467 |
    | Research and development | 743 | 668 |
    | Operating income | 1,236 | 1,075 |

    ## Segments

    Net sales by region were as follows (in millions):

    | Year ended December 31 | 2024 | 2023 |
    |---|---|---|
    | Americas | $2,874 | $2,633 |
    | Europe | 1,716 | 1,577 |
    | Total net sales | $4,590 | $4,210 |
    """)

PROSPECTUS = dedent("""
    # 澄川建设集团有限公司募集说明书

    ## 一、资产分析

    单位：万元

    | 项目 | 2023年末 | 2022年末 | 2021年末 |
    |---|---|---|---|
    | 货币资金 | 86,412.35 | 74,903.18 | 61,277.40 |
    | 存货 | 312,558.07 | 287,146.92 | 254,830.66 |
    | 资产总计 | 398,970.42 | 362,050.10 | 316,108.06 |

    2021年末、2022年末和2023年末，发行人货币资金分别为61,277.40万元、74,903.18万元和86,412.35万元，呈逐年上升趋势。2023年末，发行人货币资金较2022年末增加11,509.17万元，增幅为15.37%，主要系收回工程款所致。

    发行人成立于2021年3月，注册资本为50,000.00万元。截至2023年末，发行人对外担保余额为27,300.00万元。
    """)


def edited(text, *changes):
    """The text with each `(old, new)` replaced where it first stands."""
    for old, new in changes:
        assert old in text, old
        text = text.replace(old, new, 1)
    return text


def in_hundred_millions(text):
    """The text with its tables recast from 万元 to 亿元."""
    cell = re.compile(r"(?<=\| )[\d,]+\.\d\d")
    return cell.sub(lambda found: f"{float(found[0].replace(',', '')) / 1e4:.2f}", edited(text, ("：万元", "：亿元")))


def place_of(result, text, words=""):
    """The first figure that prints this text, in a sentence or row with these words."""
    return next(f.place for f in result.figures if f.place.text == text and words in f.place.context)
