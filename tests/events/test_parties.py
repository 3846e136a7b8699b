"""The parties of a filing, as a watch list."""

from pathlib import Path

import pytest

from crossfoot.errors import CrossfootError
from crossfoot.events.naming import Known
from crossfoot.events.party import Role, Tie
from crossfoot.events.subject import EventSubject
from crossfoot.events.watchlist import Watchlist


@pytest.fixture(scope="module")
def watched():
    return Watchlist.read(Path(__file__).with_name("filing.md"))


def match(watched, name, full_name=None):
    parties, is_certain = watched.matches(EventSubject(name, 0, len(name), "债务违约", 1.0, full_name), Known())
    return [party.name for party in parties], is_certain


def test_the_parties_are_found_and_nobody_else(watched):
    assert [(party.name, *(tie.role for tie in party.ties)) for party in watched.parties] == [
        ("华辰市城市建设投资集团有限公司", "issuer"),
        ("澜溪融资担保有限公司", "guarantor"),
        ("华辰国有资本运营有限公司", "shareholder"),
        ("霁川实业集团有限公司", "guaranteed"),
        ("华辰市水务集团有限公司", "subsidiary"),
        ("云岚科技股份有限公司", "debtor"),
        ("松屿药业股份有限公司", "customer"),
    ]


def test_the_amount_at_stake_is_the_latest_balance_of_all_a_partys_rows(watched):
    ties = {party.name[:2]: party.ties for party in watched.parties}
    assert ties["云岚"] == (Tie(Role.DEBTOR, None, "8,500.00万元", "应收账款 期末余额", "2024-12"),)
    assert ties["霁川"] == (Tie(Role.GUARANTEED, None, "4.25亿元", "担保余额 2笔合计", "2024-12"),)


def test_a_short_name_is_certain_only_where_the_filing_defines_it(watched):
    assert match(watched, "华辰城投") == (["华辰市城市建设投资集团有限公司"], True)
    assert match(watched, "华辰城建") == (["华辰市城市建设投资集团有限公司"], False)


def test_the_full_name_in_the_article_overrules_a_short_name(watched):
    assert match(watched, "华辰城投", "华辰县城乡投资有限公司") == ([], False)


def test_a_document_with_no_sentences_is_a_list(tmp_path):
    (tmp_path / "watch.html").write_text("<ul><li>云岚科技</li><li>松屿药业</li></ul>", encoding="utf-8")
    assert [party.name for party in Watchlist.read(tmp_path / "watch.html").parties] == ["云岚科技", "松屿药业"]


def test_a_filing_with_no_parties_is_refused(tmp_path):
    (tmp_path / "report.md").write_text("Sales rose. Costs fell.", encoding="utf-8")
    with pytest.raises(CrossfootError, match="names no issuer"):
        Watchlist.read(tmp_path / "report.md")
