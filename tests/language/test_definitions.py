from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crossfoot.language.definitions import Item, Moment, Step, items, read_definition
from crossfoot.language.numerals import read_capitals


def test_brackets_and_precedence():
    assert read_definition("（流动资产－存货）÷流动负债") == Step(
        "/", Step("-", Item("流动资产"), Item("存货")), Item("流动负债")
    )
    assert read_definition("a + b / c") == Step("+", Item("a"), Step("/", Item("b"), Item("c")))


def test_averages_openings_and_hyphens():
    assert read_definition("营业成本/存货平均余额×100%") == Step("/", Item("营业成本"), Item("存货", Moment.AVERAGE))
    assert items(read_definition("long-term debt / opening equity")) == [
        Item("long-term debt"),
        Item("equity", Moment.OPENING),
    ]


@settings(derandomize=True, max_examples=300)
@given(st.text("ab 2+-*/()%平均", max_size=40))
def test_any_text_is_a_definition_with_names_or_a_value_error(text):
    with suppress(ValueError):
        assert items(read_definition(text))


@pytest.mark.parametrize(
    ("words", "amount"),
    [
        ("壹亿元整", "100000000"),
        ("拾伍亿元", "1500000000"),
        ("壹亿零伍佰万元整", "105000000"),
        ("叁万亿元", "3000000000000"),
        ("贰仟零叁拾肆元伍角陆分", "2034.56"),
    ],
)
def test_capital_numerals(words, amount):
    assert read_capitals(words) == Decimal(amount)
