import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crossfoot.formulas.formula import Measure, Relation, Value
from crossfoot.formulas.frames import Frame, Quantity, When, trend_formulas
from crossfoot.formulas.notation import ARITHMETIC, COMPARISONS, layer, parse, write

MEASURES = st.builds(
    Measure,
    st.sampled_from(["i1", "i12", "it"]),
    st.sampled_from(["t1", "now"]),
    st.none() | st.integers(1, 12),
    st.booleans(),
)
EXPRESSIONS = st.recursive(
    MEASURES | st.just(Value("v1")),
    lambda below: st.builds(Relation, st.sampled_from(ARITHMETIC), below, below),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.builds(Relation, st.sampled_from(COMPARISONS), EXPRESSIONS, EXPRESSIONS))
def test_what_is_written_is_read_back(formula):
    assert parse(write(formula)) == formula


def test_division_binds_tighter_than_subtraction():
    formula = parse("i1@t1.2' - i2@now / it@now < v1")
    share = Relation("/", Measure("i2", "now"), Measure("it", "now"))
    assert formula == Relation("<", Relation("-", Measure("i1", "t1", 2, before=True), share), Value("v1"))
    assert layer(formula) == 4


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("i1@t1", "ends too early"),
        ("i1@t1=v1=v2", "unexpected '='"),
        ("log(i1@t1)=v1", "unexpected 'log'"),
        ("up(i1@t1)=v1", "expected ,"),
        ("(" * 5000, "at most 200 parts"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_formula_is_refused_with_its_fault(text, fault):
    with pytest.raises(ValueError, match=fault):
        parse(text)


@pytest.mark.parametrize(
    ("change", "written"),
    [
        ("rise", "i1@t2-i1@t1=v1"),
        ("fall", "i1@t1-i1@t2=v1"),
        ("up", "up(i1@t1,i1@t2)=v1"),
        ("down", "down(i1@t1,i1@t2)=v1"),
        ("cagr", "cagr(i1@t1,i1@t2)=v1"),
    ],
)
def test_a_change_runs_from_the_base_to_the_later_time(change, written):
    assert write(Frame("v1", "=", Quantity(("i1",)), change, When("t2"), When("t1")).formula()) == written


def test_a_trend_compares_each_period_with_the_next():
    formulas = trend_formulas("falling", Quantity(("i1",)), [When("t1", member) for member in (1, 2, 3)])
    assert list(map(write, formulas)) == ["i1@t1.1>i1@t1.2", "i1@t1.2>i1@t1.3"]
