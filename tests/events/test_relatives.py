"""An event that is a subsidiary's or a shareholder's, and is given to the company that the news names."""

import re

import pytest

from crossfoot import find_event_subjects
from crossfoot.events.relatives import relative_of
from crossfoot.language.vocabulary import topic


@pytest.mark.parametrize(
    ("event", "text", "relative"),
    [
        ("债务违约", "云岚科技：子公司银行贷款逾期", "subsidiary"),
        ("歇业停业", "云岚科技(600001)一子公司停产", "subsidiary"),
        ("破产", "云岚科技发布公告。公司全资子公司经营不善，已申请破产。", "subsidiary"),
        ("债务违约", "云岚科技旗下理财平台逾期", "subsidiary"),
        ("债务违约", "云岚科技因子公司贷款逾期，部分账户被冻结", "subsidiary"),
        ("资产冻结", "云岚科技因子公司贷款逾期，部分账户被冻结", None),
        ("债务违约", "云岚科技及子公司贷款逾期", None),
        ("债务违约", "云岚科技：子公司及公司贷款逾期", None),
        ("债务违约", "云岚科技：子公司贷款逾期。公司债券也已违约。", None),
        ("债务违约", "云岚科技旗下美元债违约", None),
        ("债务违约", "云岚科技出售子公司后债券违约", None),
        ("债务违约", "松屿药业：子公司云岚科技债券违约", None),
        ("债务违约", "松屿药业子公司停产，云岚科技债券违约", None),
        ("资产冻结", "云岚科技：子公司股权被冻结", None),
        ("担保代偿", "云岚科技：子公司贷款逾期，须承担连带责任", None),
        ("资产冻结", "云岚科技：关于控股股东所持公司股份被冻结的公告", "shareholder"),
        ("资产冻结", "云岚科技公告，股东松屿药业持有的云岚科技股份被冻结", "shareholder"),
        ("失信被执行", "云岚科技实控人被列为失信被执行人", "shareholder"),
        ("失信被执行", "云岚科技子公司欠租，公司及控股股东被列为失信被执行人", None),
        ("破产", "云岚科技股东大会通过重整计划", None),
        ("破产", "云岚科技：股东申请对公司进行重整", None),
        ("实控人股东变更", "云岚科技控股股东变更", None),
    ],
)
def test_whose_event_it_is(event, text, relative):
    own, others = ([name.span() for name in re.finditer(company, text)] for company in ("云岚科技", "松屿药业"))
    assert relative_of(event, text, own[0], own, others) == relative


def test_the_answer_stands_and_says_whose_event_it_is():
    [found] = find_event_subjects("云岚科技：子公司被申请破产清算。")
    assert (found.text, found.event, found.through) == ("云岚科技", "破产", "subsidiary")


def test_the_exceptions_are_of_known_types():
    assert {event for entry in topic("relatives").values() for event in entry.get("except", ())} <= set(topic("events"))
