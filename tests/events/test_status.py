"""Whether an event is reported, denied, hypothetical or long past."""

import pytest

from crossfoot.events.status import status_of


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("云岚科技未能按期兑付本息，构成违约。", "reported"),
        ("云岚科技并未按期兑付本息。", "reported"),
        ("云岚科技没有按时偿还贷款。", "reported"),
        ("云岚科技债券违约，但称不存在逃废债。", "reported"),
        ("云岚科技债券违约，可能引发交叉违约。", "reported"),
        ("云岚科技不存在债务违约。", "denied"),
        ("云岚科技回应：没有违约。", "denied"),
        ("云岚科技称从未发生逾期。", "denied"),
        ("云岚科技不存在未偿还的债务。", "denied"),
        ("网传云岚科技债券违约。公司回应称，该消息不实。", "denied"),
        ("若云岚科技未能在宽限期内付息，将构成违约。", "hypothetical"),
        ("云岚科技可能违约。", "hypothetical"),
        ("云岚科技存在违约风险。", "hypothetical"),
        ("云岚科技曾于2015年发生债券违约。", "past"),
        ("云岚科技十年前违约。", "past"),
        ("云岚科技曾于2015年发生债券违约，如今再度违约。", "reported"),
    ],
)
def test_status(text, status):
    start = text.index("云岚科技")
    assert status_of("债务违约", text, (start, start + 4)) == status


def test_an_article_with_a_date_says_how_long_ago_a_year_was():
    text = "云岚科技2019年5月发生债券违约。"
    assert [status_of("债务违约", text, (0, 4), year) for year in (None, 2020, 2025)] == [
        "reported",
        "reported",
        "past",
    ]


def test_the_year_in_the_name_of_a_bond_is_not_when_it_defaulted():
    assert status_of("债务违约", "云岚科技2019年度第一期中期票据违约。", (0, 4), 2025) == "reported"
    assert status_of("债务违约", "云岚科技2019年5月发行的债券违约。", (0, 4), 2025) == "reported"


def test_an_inquiry_into_whether_a_company_is_suspected_is_itself_an_event():
    assert status_of("涉嫌传销", "云岚科技是否涉嫌传销，已被立案调查。", (0, 4)) == "reported"


def test_a_warning_of_delisting_risk_is_itself_an_event():
    assert status_of("公司股市异常", "云岚科技被实施退市风险警示。", (0, 4)) == "reported"


def test_a_company_that_is_said_not_to_be_a_dishonest_debtor():
    assert status_of("失信被执行", "云岚科技不是失信被执行人。", (0, 4)) == "denied"


def test_a_harmless_word_does_not_outweigh_a_denial():
    assert status_of("资金紧张", "云岚科技现金流充裕，不存在资金周转问题。", (0, 4)) == "denied"
