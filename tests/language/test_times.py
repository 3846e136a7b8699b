import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crossfoot.language.periods import Calendar, Period
from crossfoot.language.times import find_times, read_time

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
INTERIM = Calendar(current=Period.ending(2024, 3, 3))
JUNE_YEAR = Calendar(current=Period.ending(2024, 6, 12), year_end=6)
PIECES = [
    *"019十三二〇年月日末初-至、/. ",
    "2023",
    "2019",
    "最近",
    "及一期",
    "季度",
    "q4",
    "may ",
    "months ended ",
    "first ",
]
noise = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)


def read(text, calendar=INTERIM):
    return [str(period) for period in read_time(text, calendar)]


@pytest.mark.parametrize(
    ("text", "periods"),
    [
        ("2023年度", ["2023"]),
        ("2023年末", ["2023-12"]),
        ("2024年1-3月", ["2024-01..2024-03"]),
        ("二〇二二年十二月三十一日", ["2022-12"]),
        ("2023年初", ["2022-12"]),
        ("2023年1月1日", ["2022-12"]),
        ("2023年上半年", ["2023-01..2023-06"]),
        ("2021-2023年", ["2021", "2022", "2023"]),
        ("最近三年及一期", ["2021", "2022", "2023", "2024-01..2024-03"]),
        ("近两年末", ["2022-12", "2023-12"]),
        ("上年同期", ["2023-01..2023-03"]),
        ("民國111年度", ["2022"]),
        ("Three Months Ended July 1, 2023", ["2023-04..2023-06"]),
        ("31 December 2022", ["2022-12"]),
        ("Q3 2023", ["2023-07..2023-09"]),
        ("31.12.2021", ["2021-12"]),
        ("30.06.22", ["2022-06"]),
        ("1.1.21", ["2020-12"]),
        ("12/31/16", ["2016-12"]),
        ("Sep-22", ["2022-09"]),
        ("113.12.31", ["2024-12"]),
        ("22.12.31", ["2022-12"]),
        ("2023年13月", []),
        ("存货", []),
    ],
)
def test_periods(text, periods):
    assert read(text) == periods


def test_a_fiscal_year_ends_where_the_calendar_says():
    assert read("fiscal 2024", JUNE_YEAR) == ["2023-07..2024-06"]
    assert read("first quarter of fiscal 2024", JUNE_YEAR) == ["2023-07..2023-09"]


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("截至2022年末和2023年6月末，余额为2023万元", ["2022年末", "2023年6月末"]),
        ("报告期各期末，存货上升", ["报告期各期末"]),
        ("2021上半年及2020末的余额", ["2021上半年", "2020末"]),
        ("Sales may rise from $2023 in the year ended June 30, 2023.", ["year ended June 30, 2023"]),
    ],
)
def test_times_in_a_sentence(text, times):
    assert [text[start:end] for start, end in find_times(text)] == times


@seeded
@given(
    st.integers(1990, 2040),
    st.integers(1, 12),
    st.integers(8, 28),
    st.sampled_from(["{}年{}月{}日", "{}-{}-{}", "{}/{}/{}"]),
)
def test_any_date_is_read_as_its_month(year, month, day, template):
    assert read_time(template.format(year, month, day), INTERIM) == (Period.ending(year, month),)


@seeded
@given(noise, st.sampled_from([INTERIM, JUNE_YEAR, Calendar()]))
def test_any_words_give_a_short_series_of_real_lengths(text, calendar):
    for words in (text, *(text[start:end] for start, end in find_times(text))):
        periods = read_time(words, calendar)
        assert len(periods) <= 13
        assert all(0 <= period.months <= 12 for period in periods)
