"""Whether an event is reported, denied, hypothetical or long past."""

import pytest

from crossfoot.events.status import opens_with_its_end, status_of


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
        ("云岚科技：目前没有违约的打算。", "denied"),
        ("传闻云岚科技违约，公司称并无此事。", "denied"),
        ("云岚科技回应违约传闻：已核查，不存在违约。", "denied"),
        ("云岚科技的债券均已按期兑付，未出现违约。", "denied"),
        ("有报道称云岚科技违约，" + "涉及多家机构，" * 12 + "公司称不存在以上情况。", "denied"),
        ("云岚科技债券违约，公司称破产传闻不实。", "reported"),
        ("云岚科技逾期的贷款已全部结清。", "past"),
        ("云岚科技逾期的贷款已全部结清，但又有债券违约。", "reported"),
        ("云岚科技承诺逾期的贷款将于年底前全部结清。", "reported"),
        ("若云岚科技未能在宽限期内付息，将构成违约。", "hypothetical"),
        ("云岚科技可能违约。", "hypothetical"),
        ("云岚科技为免违约出售资产。", "hypothetical"),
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


def test_the_denial_or_the_repayment_of_another_company_does_not_count():
    for text in ("云岚科技债券违约，松屿药业称违约传闻不实。", "云岚科技债券违约，松屿药业已还清欠款。"):
        assert status_of("债务违约", text, (0, 4), others=[(9, 13)]) == "reported"


@pytest.mark.parametrize(
    ("event", "over", "going_on"),
    [
        ("破产", "重整计划已执行完毕，法院裁定终结重整程序", "重整计划尚未执行完毕"),
        ("破产", "的债权人撤回了破产申请", "请求法院驳回破产申请"),
        ("被执行", "被执行案件已履行完毕", "被执行案件未履行完毕"),
        ("资金账户风险", "被冻结的账户已全部解除冻结", "被冻结的部分账户已解除冻结"),
        ("歇业停业", "已恢复生产，此前停产两周", "一厂已复产，二厂停产"),
    ],
)
def test_an_event_that_is_over_is_past(event, over, going_on):
    assert [status_of(event, f"云岚科技{words}。", (0, 4)) for words in (over, going_on)] == ["past", "reported"]


def test_a_headline_that_ends_an_event_holds_unless_the_text_renews_it():
    texts = [f"【云岚科技：重整计划执行完毕】{rest}。" for rest in ("公司在重整中引入了投资人", "公司再次被申请重整")]
    assert [opens_with_its_end("破产", text, (1, 5), []) for text in texts] == [True, False]
