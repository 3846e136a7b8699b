import re
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from reports import handmade

from crossfoot.records.checks import Check, Verdict
from crossfoot.records.document import Place
from crossfoot.records.expression import Operand, apply, growth, value
from crossfoot.reports.arithmetic import in_figures, in_labels, written


def figure(number, scale="1"):
    return Operand(Place(0, 0, None, 0, number, number, 0), Decimal(number), Decimal(scale))


def worked(stated, expression, verdict=Verdict.CONFLICTS, relation="=", language="en"):
    check = Check("rule", verdict, stated.place, handmade.statement(""), stated, expression, relation)
    return in_figures(check, language)


def test_units_are_left_out_where_they_are_the_same():
    share = apply("/", figure("1200.00", "1e4"), figure("4800.00", "1e4"))
    assert worked(figure("20.00", "0.01"), share) == "1,200.00 / 4,800.00 = 25.00% ≠ 20.00%"


@pytest.mark.parametrize(
    ("language", "cell", "prose", "expected"),
    [("zh", "1e4", "1e8", "12,345.00万 ≠ 2.23亿"), ("en", "1e6", "1e9", "12,345.00 million ≠ 2.23 billion")],
)
def test_units_are_shown_where_they_differ(language, cell, prose, expected):
    assert worked(figure("2.23", prose), figure("12345.00", cell), language=language) == expected


def test_a_figure_that_agrees_in_another_unit_is_not_called_unequal():
    assert (
        worked(figure("1.23", "1e8"), figure("12345.00", "1e4"), Verdict.AGREES, language="zh")
        == "12,345.00万 = 1.23亿"
    )


def test_a_tick_within_rounding_says_so():
    assert worked(figure("7"), apply("+", figure("3"), figure("3")), Verdict.AGREES) == "3 + 3 = 6 ≈ 7"


def test_a_bound_shows_the_relation_that_is_true():
    assert (
        worked(figure("30", "0.01"), growth(figure("100"), figure("125")), relation="<") == "125 / 100 - 1 = 25% < 30%"
    )


def test_negative_operands_are_bracketed():
    assert worked(figure("8"), apply("-", figure("5"), figure("-3")), Verdict.AGREES) == "5 - (-3) = 8"


def test_arithmetic_with_no_result_is_still_shown():
    assert worked(figure("1"), apply("/", figure("5"), figure("0"))) == "5 / 0"


def test_the_formula_names_rows_and_adds_columns_only_where_they_tell_operands_apart():
    share, cash, *_ = handmade.result().checks
    assert in_labels(share.check) == "Inventory / Current assets"
    assert in_labels(cash.check) == ""
    later = replace(cash.check.expression, place=replace(cash.evidence[0], column_label="2024"))
    change = replace(cash.check, expression=apply("-", later, cash.check.expression))
    assert in_labels(change) == "Cash [2024] - Cash [2023]"


expressions = st.recursive(
    st.integers(-9, 9).map(lambda number: figure(str(number))),
    lambda terms: st.builds(
        lambda op, some: apply(op, *some), st.sampled_from("+-*/"), st.lists(terms, min_size=2, max_size=3)
    ),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(expressions)
def test_the_brackets_that_are_left_out_change_nothing(expression):
    try:
        wanted = value(expression)
        got = eval(written(expression, lambda o: f"Fraction({o.number})", spreadsheet=True), {"Fraction": Fraction})
    except ArithmeticError:
        assume(False)
    assert float(got) == pytest.approx(float(wanted))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(expressions, st.sampled_from(["0 - x", "-1 × x", "1 - x", "0 - (1 - x)", "x"]))
def test_what_is_printed_has_the_value_of_what_was_checked(inner, form):
    nil, one = Decimal(0), Decimal(1)
    forms = {"0 - x": apply("-", nil, inner), "-1 × x": apply("*", -one, inner), "1 - x": apply("-", one, inner)}
    expression = {**forms, "0 - (1 - x)": apply("-", nil, forms["1 - x"]), "x": inner}[form]
    try:
        wanted = value(expression)
    except ArithmeticError:
        assume(False)
    printed = written(expression, lambda operand: f"{operand.number}").replace("×", "*")
    assume(printed.count("|") <= 2)
    assert eval(re.sub(r"\|(.*)\|", r"abs(\1)", printed)) == pytest.approx(float(wanted))


def turned(expression):
    return apply("-", Decimal(0), expression)


@pytest.mark.parametrize(
    ("stated", "expression", "expected"),
    [
        (figure("20"), turned(apply("-", figure("80"), figure("100"))), "100 - 80 = 20"),
        (figure("20", "0.01"), turned(growth(figure("100"), figure("80"))), "1 - 80 / 100 = 20%"),
        (figure("25", "0.01"), growth(figure("-80"), figure("-60")), "(-60 - (-80)) / |-80| = 25%"),
        (figure("12"), turned(figure("-12")), "-12 with its sign reversed = 12"),
        (figure("-12"), apply("*", Decimal(-1), figure("12")), "12 with its sign reversed = -12"),
        (figure("2"), apply("+", figure("5"), figure("-3"), figure("-0")), "5 - 3 + 0 = 2"),
        (figure("31.7", "1e9"), figure("317", "1e8"), "31.7 billion = 31.7 billion"),
        (figure("1.23", "1e8"), figure("12345", "1e4"), "123.45 million = 123 million"),
    ],
)
def test_arithmetic_reads_as_an_accountant_would_write_it(stated, expression, expected):
    assert worked(stated, expression, Verdict.AGREES) == expected


def test_chinese_has_no_word_for_a_billion():
    assert worked(figure("4.8", "1e9"), figure("4590", "1e6"), language="zh") == "4,590百万 ≠ 48亿"
