import random
import re

from crossfoot.training.events.good_news import good_news
from crossfoot.training.events.passages import Passage

NEWS = [
    Passage("云岚科技虚增利润被罚", {"财务造假": ["云岚科技"]}, {"云岚科技": ["财务造假"]}),
    Passage("霁川股份重组告吹", {"重组失败": ["霁川股份"]}, {"霁川股份": ["重组失败"]}),
]


def test_only_a_fall_is_an_event_and_real_news_keeps_its_answers():
    made = list(good_news(NEWS, 300, random.Random(0)))
    assert len(made) == 300
    for passage in made:
        events = {event for own in passage.companies.values() for event in own}
        # A fall in a ratio of debt or cost, or in the whole industry, is no fall in a company's results.
        own = re.sub("(?:率|行业销量).{0,3}下降", "", passage.text)
        falls = any(word in own for word in ("降", "减", "滑", "下跌", "腰斩", "新低", "转亏", "缩水"))
        assert ("业绩下滑" in events) == falls
        assert passage.answers == next((real.answers for real in NEWS if real.text in passage.text), {})
        assert all(name in passage.text for name in passage.companies) and not set("{|}#") & set(passage.text)


def test_nothing_is_invented_with_no_names_to_use():
    assert list(good_news([Passage("今天多云")], 5, random.Random(0))) == []
