"""Answers as leads, and leads as files."""

import io
import json
from dataclasses import asdict, replace

import openpyxl
import pytest

from crossfoot.events.leads import Answer, Screening
from crossfoot.events.naming import Known
from crossfoot.events.party import Party, Role, Tie
from crossfoot.events.subject import Relative
from crossfoot.reports.leads import render

DEBTOR = Party("云岚科技股份有限公司", (Tie(Role.DEBTOR, 114, "8,500.00万元", "应收账款", "2024-12"),))
HOSTILE = Answer(
    "云岚", "债务违约", 0.9, "B2", "=<b>云岚违约</r>", watched=DEBTOR, match="likely", marks=[(4, 6), (6, 8)]
)


def leads(*answers):
    found = Screening(
        9, [Answer(company, event, score, "B2", company) for company, event, score in answers], []
    ).leads()
    return [(lead.company, lead.event, len(lead.sources)) for lead in found]


def test_one_company_and_event_is_one_lead_and_the_gravest_is_first():
    full = "华辰市城市建设投资集团有限公司"
    found = leads(
        ("松屿药业", "业绩下滑", 0.99),
        ("华辰城投", "债务违约", 0.6),
        (full, "债务违约", 0.7),
        ("华辰城投", "评级调整", 0.9),
    )
    assert found == [(full, "债务违约", 2), (full, "评级调整", 1), ("松屿药业", "业绩下滑", 1)]


def test_a_short_name_that_two_companies_could_have_keeps_apart():
    found = leads(
        ("江苏云岚科技有限公司", "破产", 0.9), ("浙江云岚科技有限公司", "破产", 0.8), ("云岚科技", "破产", 0.7)
    )
    assert [count for _, _, count in found] == [1, 1, 1]


@pytest.mark.parametrize(
    ("short", "event", "full", "matches"),
    [
        ("云岚", "破产", "苏州云岚商贸有限公司", [None, "likely"]),
        ("*ST云岚", "破产", "云岚科技股份有限公司", [None, "likely"]),
        ("云岚", "破产", "云岚（苏州）有限公司", [None, "likely"]),
        ("云岚", "业绩下滑", "云岚（苏州）有限公司", [None]),
        ("云岚", "业绩下滑", "苏州云岚商贸有限公司", [None]),
        ("*ST云岚", "破产", "云岚科技集团有限公司", [None]),
        ("云岚集团", "破产", "云岚科技股份有限公司", [None]),
        ("云岚", "破产", "云岚电子", [None]),
    ],
)
def test_a_brand_joins_the_legal_name_that_has_its_event_and_says_that_this_is_likely(short, event, full, matches):
    answers = [Answer(full, "破产", 0.9, "B2", full), Answer(short, event, 0.9, "B3", short)]
    [lead] = [lead for lead in Screening(2, answers, []).leads() if lead.company == full]
    assert [answer.match for answer in lead.sources] == matches


@pytest.mark.parametrize(
    ("short", "of_short", "of_full", "count"),
    [
        ("青禾贷", Known(), Known(short_names=("青禾贷",)), 1),
        ("*ST松屿", Known(codes=("600999",)), Known(codes=("600999",)), 1),
        ("云岚科技", Known(codes=("600998",)), Known(codes=("600999",)), 2),
        ("云岚科技", Known(codes=("02999",)), Known(codes=("600999",)), 1),
        ("云岚科技", Known(), Known(relatives=("云岚科技",)), 2),
    ],
)
def test_what_any_article_says_of_two_names_decides(short, of_short, of_full, count):
    names = {short: of_short, "江苏云岚科技有限公司": of_full}
    answers = [Answer(name, "破产", 0.9, "B2", name, known=known) for name, known in names.items()]
    assert len(Screening(2, answers, []).leads()) == count


def test_a_sentence_with_two_names_of_a_company_is_one_source():
    answers = [Answer(name, "破产", 0.9, "B2", "同一句") for name in ("云岚科技", "云岚科技有限公司")]
    assert [len(lead.sources) for lead in Screening(1, answers, []).leads()] == [1]


def test_an_answer_survives_being_stored():
    answer = replace(HOSTILE, known=Known(codes=("600999",)))
    stored = json.loads(json.dumps(asdict(answer)))
    assert Answer.of(stored) == answer
    del stored["known"]  # as an earlier version stored it
    assert Answer.of(stored) == HOSTILE


def test_the_page_marks_the_sentence_and_keeps_it_text():
    page = render(Screening(1, [HOSTILE], [], parties=[DEBTOR]), ".html", "en").decode()
    assert '=&lt;b&gt;<mark class="company">云岚</mark><mark class="event">违约</mark>&lt;/r&gt;' in page
    assert "debtor: 8,500.00万元 (应收账款, 2024-12, page 114)" in page
    assert "likely match: 云岚" in page


def test_the_workbook_marks_the_sentence_and_keeps_it_text():
    written = render(Screening(1, [HOSTILE], ["有两页未读"], parties=[DEBTOR]), ".xlsx", "zh")
    book = openpyxl.load_workbook(io.BytesIO(written), rich_text=True)
    *about, sentence, _, _ = book["线索"][2]
    assert [cell.value for cell in about[1:4]] == [
        DEBTOR.name,
        "债务违约",
        "债务人：8,500.00万元（应收账款，2024-12，第 114 页）",
    ]
    assert (sentence.data_type, str(sentence.value).strip()) == ("s", HOSTILE.sentence)
    assert [run.text for run in sentence.value if not isinstance(run, str) and run.font.b] == ["云岚", "违约"]
    assert book["相关方"]["A2"].value == DEBTOR.name
    assert "有两页未读" in [cell.value for cell in book["说明"]["A"]]


def test_the_page_names_a_company_and_its_ties_once_for_all_its_events():
    answers = [HOSTILE, replace(HOSTILE, event="破产")]
    page = render(Screening(2, answers, []), ".html", "en").decode()
    assert (page.count("<h2>"), page.count("debtor: "), page.count("<h3>")) == (1, 1, 2)


def test_the_workbook_hides_the_columns_that_no_lead_fills():
    written = render(Screening(1, [Answer("云岚", "破产", 1.0, "B2", "云岚破产", marks=[(0, 2)])], []), ".xlsx", "en")
    sheet = openpyxl.load_workbook(io.BytesIO(written))["Leads"]
    assert [name for name, column in sheet.column_dimensions.items() if column.hidden] == ["D", "E", "I", "J"]
    assert sheet["F2"].number_format == "0.00"


def test_a_subsidiarys_event_says_so_in_each_file_and_follows_the_companys_own():
    theirs = Answer("云岚科技", "破产", 0.9, "B2", "云岚科技子公司破产", through=Relative.SUBSIDIARY)
    screening = Screening(2, [theirs, Answer("云岚科技", "破产", 0.6, "B3", "云岚科技破产")], [])
    [lead] = json.loads(render(screening, ".json", "en"))["leads"]
    assert [one["through"] for one in (lead, *lead["sources"])] == [None, None, "subsidiary"]
    assert render(screening, ".csv", "en").endswith(b",subsidiary\r\n")
    assert render(screening, ".html", "en").count(b"of a subsidiary or associate") == 1
    rows = openpyxl.load_workbook(io.BytesIO(render(screening, ".xlsx", "zh"))).active.values
    assert "事涉子公司或参股公司" in list(rows)[2]
    assert Answer.of(json.loads(json.dumps(asdict(theirs)))).through is Relative.SUBSIDIARY
