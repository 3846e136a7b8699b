from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crossfoot.language.indicators import Lexicon, bare_label, concept
from crossfoot.language.terms import Glossary
from crossfoot.language.text import fold
from crossfoot.language.units import declared_units

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)
PIECES = [
    *"()（）:、1一 .%/-*",
    "其中",
    "减",
    "存货",
    "万元",
    "单位",
    "total ",
    "assets",
    "in millions",
    "2023年",
    "注",
]
noise = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)
LEXICON = Lexicon(["航道疏浚收入"], {"营业收入": ["营收规模"]})
GLOSSARY = Glossary(LEXICON)


@pytest.mark.parametrize(
    ("words", "scales"),
    [
        ("单位：万元、%", ["10000", "0.01"]),
        ("金额（亿元）", ["100000000"]),
        ("單位：新台幣仟元", ["1000"]),
        ("(In millions, except per share amounts)", ["1000000"]),
        ("£'000", ["1000"]),
        ("Class B", []),
        ("被担保单位", []),
    ],
)
def test_declared_units(words, scales):
    assert [unit.scale for unit in declared_units(fold(words))] == [Decimal(scale) for scale in scales]


@pytest.mark.parametrize(
    ("label", "bare"),
    [
        ("其中：存 货", "存货"),
        ("四、净利润（净亏损以“－”号填列）", "净利润"),
        ("营业收入（万元）", "营业收入"),
        ("Less: Treasury stock (1)", "treasury stock"),
        ("Net income (loss)", "net income"),
        ("1年以内", "1年以内"),
    ],
)
def test_a_label_without_its_trimmings(label, bare):
    assert bare_label(label) == bare


def test_a_concept_is_named_by_the_whole_label():
    assert concept("资产总计") == concept("總資產") == concept("Total assets") == "total_assets"
    assert concept("流动资产合计") != "total_assets"
    assert concept("航道疏浚收入") is None


def test_the_longest_name_is_found_and_row_labels_are_names():
    text = "其他应收款和航道疏浚收入增加"
    assert [text[start:end] for start, end in LEXICON.find(text)] == ["其他应收款", "航道疏浚收入"]


def test_names_that_differ_in_spelling_or_filler_have_one_key():
    assert GLOSSARY.terms("2023年末公司总资产").key == GLOSSARY.terms("资产总计").key
    assert GLOSSARY.terms("营收规模").key == GLOSSARY.terms("营业收入").key
    assert GLOSSARY.terms("Our inventories").key == GLOSSARY.terms("Total inventory").key


def test_a_contrast_tells_names_apart():
    assert GLOSSARY.terms("非流动资产").contrasts != GLOSSARY.terms("流动资产").contrasts


@seeded
@given(noise)
def test_any_name_is_wholly_covered_by_itself(label):
    terms = GLOSSARY.terms(label)
    assert terms.share_in(terms.parts.keys()) == (1 if terms.size else 0)
    assert all(0 <= start < end <= len(label) for start, end in LEXICON.find(label))
    assert all(unit.scale is None or unit.scale > 0 for unit in declared_units(fold(label)))
