"""Short names and references, with a finder that takes the company before 违约 in a sentence for the defaulter."""

import re

import pytest

from crossfoot.events.articles import Article
from crossfoot.events.finder import Read
from crossfoot.events.subject import EventSubject

CITY, BANK = "华辰市城市建设投资集团有限公司", "栖棠银行股份有限公司"
FILLER = "当地近年来经济增长平稳，财政收入逐年提高。" * 3


class Finder:
    def read(self, text):
        companies = [name.span() for name in re.finditer(f"{CITY}|{BANK}|华辰城投|小华", text)]
        named = [(a, b) for a, b in companies if re.match("[^。]{0,8}违约", text[b:])]
        return Read([EventSubject(text[a:b], a, b, "债务违约", 0.9) for a, b in named], companies)

    def find(self, text, _):
        return self.read(text).subjects


def last_answers(*passages, is_a_row=False):
    article = Article(Finder(), is_surely_one=is_a_row)
    found = [article.answers(text, Finder().read(text)) for text in passages][-1]
    return [(subject.text, subject.full_name, passages[-1][slice(*span)]) for subject, span, _ in found]


def test_a_short_name_gets_the_full_name_that_it_shortens():
    assert last_answers(f"{BANK}起诉了{CITY}。华辰城投已违约。") == [("华辰城投", CITY, "华辰城投")]


def test_a_short_name_gets_the_full_name_that_defines_it():
    assert last_answers(f"{CITY}（以下简称“小华”）公告。", "小华已违约。") == [("小华", CITY, "小华")]


def test_a_short_name_alone_has_no_full_name():
    assert last_answers(f"{BANK}发布公告。华辰城投已违约。") == [("华辰城投", None, "华辰城投")]


@pytest.mark.parametrize("reference", ["该公司", "发行人", "公司"])
def test_a_reference_is_answered_with_the_name_written_earlier(reference):
    assert last_answers(f"{CITY}发布公告。{FILLER}{reference}已违约。") == [(CITY, CITY, reference)]


def test_that_company_is_the_last_spoken_of_and_the_issuer_is_the_one_defined():
    opening = f"{CITY}（下称“发行人”）发布公告。", f"{BANK}是主承销商。"
    assert last_answers(*opening, "该公司已违约。") == [(BANK, BANK, "该公司")]
    assert last_answers(*opening, "发行人已违约。") == [(CITY, CITY, "发行人")]


def test_a_reference_does_not_reach_into_another_piece_of_news():
    assert last_answers(f"{CITY}发布公告。", "公司已违约。") == []
    assert last_answers(f"{CITY}发布公告。", *[FILLER] * 3, "该公司已违约。") == []


DEFINED = f"{CITY}（以下简称“公司”）发布公告。"


@pytest.mark.parametrize(
    "before",
    [
        [DEFINED, *[FILLER] * 4],
        [DEFINED, BANK, BANK],
        [DEFINED, f"{BANK}申请仲裁。"],
        [DEFINED, f"公司接到股东{BANK}的通知。", f"{BANK}已质押股份。", f"{BANK}申请仲裁。"],
        [CITY, "关于债务的公告"],
        [f"{CITY}关于债务的公告", f"原告：{BANK}"],
        [f"{CITY}再陷风波", f"{CITY}是当地最大的平台。"],
    ],
)
def test_the_company_is_the_one_whose_article_it_is(before):
    assert last_answers(*before, f"因与{BANK}之间的借款合同纠纷，公司已违约。") == [(CITY, CITY, "公司")]


def test_the_company_in_the_body_of_a_row_is_that_of_its_title():
    assert last_answers(f"{CITY}再陷风波", "公司已违约。", is_a_row=True) == [(CITY, CITY, "公司")]
    body = f"{CITY}回应。{FILLER}公司已违约。"
    assert last_answers(f"{BANK}起诉{CITY}", body, is_a_row=True) == [(CITY, CITY, "公司")]


def test_a_definition_does_not_reach_into_the_news_of_other_companies():
    assert last_answers(DEFINED, f"{BANK}发布公告。{FILLER}公司已违约。") == [(BANK, BANK, "公司")]
    assert last_answers(DEFINED, f"{BANK}发布年报。", "小华发布新品。", "公司已违约。") == []


@pytest.mark.parametrize("told", [f"{CITY}（小华）", f"小华（运营主体：{CITY}）", f"小华的运营方为{CITY}"])
def test_a_brand_gets_the_name_of_the_company_that_runs_it(told):
    assert last_answers(f"{told}被调查。", "小华已违约。") == [("小华", CITY, "小华")]


def test_a_short_name_is_not_the_like_name_of_its_subsidiary():
    assert last_answers(f"华辰城投子公司{BANK}和{CITY}停业。华辰城投已违约。") == [("华辰城投", None, "华辰城投")]


def test_the_share_at_the_head_of_an_announcement_is_the_company_that_makes_it():
    article, opening = Article(Finder()), "证券代码：600999 证券简称：小华 公告编号：2024-01"
    for text in (opening, f"{CITY}（以下简称“公司”）公告。", "小华已违约。"):
        found = article.answers(text, Finder().read(text))
    assert [(one.subject.full_name, one.known.codes) for one in found] == [(CITY, ("600999",))]


def test_a_piece_of_a_legal_name_gets_all_of_it():
    text = f"{CITY}已违约。"
    read = Read([EventSubject("华辰市城市", 0, 5, "债务违约", 0.9)], [(0, len(CITY))])
    assert [one.subject.full_name for one in Article(Finder()).answers(text, read)] == [CITY]


def test_a_reference_does_not_take_the_event_that_the_network_gave_to_another():
    text = f"{CITY}公告，其客户{BANK}经营不善。{FILLER}该公司已破产。"
    start = text.index(BANK)
    read = Read([EventSubject(BANK, start, start + len(BANK), "破产", 0.9)], Finder().read(text).companies)
    assert [one.subject.text for one in Article(Credulous("破产", 0.9)).answers(text, read)] == [BANK]


class Credulous(Finder):
    """Gives a name that opens a sentence an event, whatever follows."""

    def __init__(self, event, score):
        self._answer = EventSubject(CITY, 0, len(CITY), event, score)

    def find(self, text, _):
        return [self._answer]


@pytest.mark.parametrize(
    ("event", "score", "distance", "is_answered"),
    [("破产", 0.9, 1, True), ("破产", 0.7, 1, False), ("业绩下滑", 0.9, 1, False), ("业绩下滑", 0.7, 4, True)],
)
def test_a_name_that_the_network_saw_and_refused_needs_a_grave_and_sure_answer(event, score, distance, is_answered):
    text = f"{CITY}发布公告。{FILLER * distance}该公司经营有变。"
    assert bool(Article(Credulous(event, score)).answers(text, Finder().read(text))) is is_answered
