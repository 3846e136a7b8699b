"""Whether two names are of one company."""

import random

import pytest

from crossfoot.events.filters import can_be_about
from crossfoot.events.named import companies_in
from crossfoot.events.names import Likeness, likeness

CITY = "华辰市城市建设投资集团有限公司"
PAIRS = [
    ("华辰城投", CITY, Likeness.CLOSE),
    ("华辰城投集团", CITY, Likeness.CLOSE),
    ("华辰市城投公司", CITY, Likeness.CLOSE),
    ("华辰城建", CITY, Likeness.CLOSE),
    ("华辰城市建设投资集团有限责任公司", CITY, Likeness.SAME),
    ("华辰交投", CITY, Likeness.NONE),
    ("华晨城投", CITY, Likeness.NONE),
    ("华辰", CITY, Likeness.NONE),
    ("城投", CITY, Likeness.NONE),
    ("城投集团", CITY, Likeness.NONE),
    ("华辰投资", CITY, Likeness.NONE),
    ("华辰新城投", CITY, Likeness.NONE),
    ("华辰城投置业", CITY, Likeness.NONE),
    ("华辰城投", "华辰市城市交通投资集团有限公司", Likeness.NONE),
    ("华辰城投", "华辰市城市建设投资集团物业管理有限公司", Likeness.NONE),
    ("华辰城投", "华辰新城投资有限公司", Likeness.NONE),
    ("华辰县城市建设投资集团有限公司", CITY, Likeness.NONE),
    ("华辰市城市建设投资集团物业有限公司", CITY, Likeness.NONE),
    ("云岚科技", "江苏云岚科技股份有限公司", Likeness.SAME),
    ("雲岚科技", "云岚科技（苏州）有限公司", Likeness.SAME),
    ("云岚科技", "江东云岚科技有限公司", Likeness.CLOSE),
    ("云岚科技", "云岚科技集团", Likeness.SAME),
    ("云岚股份", "云岚科技股份有限公司", Likeness.LOOSE),
    ("*ST云岚", "江苏云岚科技股份有限公司", Likeness.LOOSE),
    ("云岚药业", "云岚科技股份有限公司", Likeness.NONE),
    ("云岚山科技", "云岚科技股份有限公司", Likeness.NONE),
    ("浙江云岚科技", "江苏云岚科技股份有限公司", Likeness.NONE),
    ("浙江云岚科技有限公司", "江苏云岚科技有限公司", Likeness.NONE),
    ("云岚集团有限公司", "云岚股份有限公司", Likeness.LOOSE),
    ("霁川银行股份有限公司松屿分行", "霁川银行股份有限公司", Likeness.SAME),
    ("苏州", "苏州云岚科技有限公司", Likeness.NONE),
    ("苏州云岚", "苏州云岚钢圈有限公司", Likeness.LOOSE),
    ("苏州云岚", "苏州云岚山有限公司", Likeness.NONE),
    ("云岚集团", "苏州云岚钢圈有限公司", Likeness.NONE),
    ("云岚", "岚县云岚鞋业有限公司", Likeness.LOOSE),
    ("华辰国控", "华辰市国有资产投资控股集团有限公司", Likeness.CLOSE),
    ("华辰国控", "华辰市国有资产投资集团有限公司", Likeness.NONE),
    ("华辰经开投控", "华辰经济技术开发区投资控股集团有限公司", Likeness.CLOSE),
    ("华辰经开", "华辰高新技术产业开发区建设有限公司", Likeness.NONE),
    ("松屿城投", "华辰市松屿区城市建设投资有限公司", Likeness.CLOSE),
    ("华辰城投", "华辰市松屿区城市建设投资有限公司", Likeness.NONE),
    ("苏州云岚", "苏州云岚科技有限公司", Likeness.LOOSE),
]


@pytest.mark.parametrize(("one", "other", "wanted"), PAIRS)
def test_likeness(one, other, wanted):
    assert likeness(one, other) is likeness(other, one) is wanted


def test_any_name_is_itself_and_no_scrap_of_one_raises():
    draw, names = random.Random(0), [name for pair in PAIRS for name in pair[:2]]
    assert all(likeness(name, name) is Likeness.SAME for name in names)
    for _ in range(500):
        one, other = ("".join(draw.sample(draw.choice(names) + "([*+", 4)) for _ in range(2))
        assert likeness(one, draw.choice(names)) in Likeness and likeness(one, other) in Likeness


@pytest.mark.parametrize(
    "name",
    [
        "沪指",
        "恒生指数",
        "地产板块",
        "离岸人民币",
        "华辰市中级人民法院",
        "证监会",
        "上清所",
        "财联社",
        "中国结算上海分公司",
        "股份有限公司",
        "王先生",
        "*ST公司",
    ],
)
def test_what_is_no_company_gets_no_answer(name):
    assert not can_be_about(name, "债务违约")


def test_a_rating_agency_gets_no_answer_for_a_rating_but_may_for_its_own_fault():
    assert [can_be_about("云岚资信评估", event) for event in ("评级调整", "涉嫌违法")] == [False, True]
    assert can_be_about("云岚建设第八工程局")


@pytest.mark.parametrize("tagged", [[(3, 7)], [(3, 5), (7, 15)]])
def test_a_legal_name_that_the_network_cut_is_taken_whole(tagged):
    assert companies_in("公告。苏州云岚科技股份有限公司（以下简称“公司”）", tagged) == [(3, 15)]
