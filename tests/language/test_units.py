from decimal import Decimal

import pytest

from crossfoot.language.text import fold
from crossfoot.language.units import declared_units, rescaled


@pytest.mark.parametrize(
    ("words", "scales"),
    [
        ("单位：万元、%", ["10000", "0.01"]),
        ("编制单位：某公司 2023年度 单位：元", ["1"]),
        ("2025年人民幣千元（未經審計）", ["1000"]),
        ("CHF000", ["1000"]),
        ("RMB’000", ["1000"]),
        ("(in millions, except per share data)", ["1000000"]),
        ("(Expressed in Canadian dollars)", ["1"]),
        ("Loans over USD 100,000", []),
        ("Sales invoiced in dollars", []),
    ],
)
def test_declared_units(words, scales):
    assert [str(unit.scale) for unit in declared_units(fold(words))] == scales


@pytest.mark.parametrize(
    ("printed", "factor", "right"),
    [
        ("$187.5 billion", "0.001", "$187.5 million"),
        ("£4.2m", "1000", "£4.2bn"),
        ("14.93万元", "9997.5", "14.93亿元"),
        ("14.93元", "10000", None),
    ],
)
def test_a_wrong_unit_is_corrected_in_the_scale_word(printed, factor, right):
    assert rescaled(printed, Decimal(factor)) == right
