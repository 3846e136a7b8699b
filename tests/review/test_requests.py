"""The request list, over figures that are made unchecked by hand, so that no rule bears on these tests."""

import pytest

from crossfoot.language.figures import find_figures
from crossfoot.records.checks import Aspect, Check, Message, Verdict
from crossfoot.records.document import Document, Paragraph, Place, Text
from crossfoot.records.result import Finding, Result, Source
from crossfoot.review.requests import requests


def listed(*sentences, heading="", **fields):
    findings = []
    for block, sentence in enumerate(sentences):
        for figure in find_figures(sentence):
            text = sentence[figure.start : figure.end]
            place = Place(0, block, None, figure.start, text, sentence, figure.start, headings=(heading,))
            check = Check("claim-table", Verdict.UNCHECKED, place, Message("report.unchecked"), **fields)
            findings.append(Finding(f"{block}-{figure.start}", "", "", check))
    content = Document("markdown", tuple(Paragraph(Text(sentence)) for sentence in sentences))
    return requests(Result((Source("a.md", "", "markdown", "en", None, (), (), content),), tuple(findings)), (), (), ())


@pytest.mark.parametrize(
    ("heading", "sentence", "support"),
    [
        ("Business", "Repair costs were $41 million.", "accounts"),
        ("", "The loan bears interest at 4.25% per annum.", "contract-terms"),
        ("", "We had about 3,400 employees.", "operating-data"),
        ("", "According to a survey, the addressable market is $9 billion.", "market-data"),
        ("", "Our largest competitor has grown by 12%.", "other-companies"),
        ("业务板块", "管道业务收入为4,120.50万元。", "accounts"),
        ("", "根据借款合同，年利率为4.35%。", "contract-terms"),
        ("", "全年供水1,820万吨。", "operating-data"),
        ("区域环境", "一般公共预算收入为88.20亿元。", "market-data"),
        ("主要子公司情况", "该公司实现营业收入9,310.44万元。", "other-companies"),
    ],
)
def test_the_words_say_what_support_a_figure_needs(heading, sentence, support):
    assert [request.support for request in listed(sentence, heading=heading)] == [support]


def test_a_figure_that_the_matcher_found_to_be_another_entitys_goes_with_other_companies():
    assert listed("Brightwater grew by 12%.", differs=Aspect.ENTITY)[0].support == "other-companies"


def test_requests_are_numbered_by_kind_and_then_the_largest_first():
    found = listed(
        "The credit facility is for $9 billion.",
        "Costs rose by 80%.",
        "Costs of $950 million were accrued.",
        "Costs of $1.2 billion were recorded.",
    )
    texts = [(request.number, request.first.subject.text) for request in found]
    assert texts == [(1, "$1.2 billion"), (2, "$950 million"), (3, "80%"), (4, "$9 billion")]


LONG = "Our loyalty scheme returns 2% of qualifying purchases to each holder, and is paid out once in every year."


@pytest.mark.parametrize(
    "sentences",
    [
        ("受限资产为12,345.00万元。", "其中有1.2345亿元不能随时动用。"),
        ("The repair charge was $41.7 million.", "It reflects a repair charge of $41.7 million."),
        (LONG, LONG),
    ],
)
def test_repeats_of_one_fact_are_one_request(sentences):
    assert [len(request.findings) for request in listed(*sentences)] == [2]


@pytest.mark.parametrize(
    "sentences",
    [
        ("Rents were $5 million.", "Fees were $5 million."),
        ("Rents were $41.7 million.", "Legal fees were $41.7 million."),
        ("2023年末受限资产为12,345.67万元。", "2024年末受限资产为12,345.67万元。"),
        ("两年末受限资产分别为12,345.67万元和12,345.67万元。",),
        ("注册资本：1亿元", "注册资本：1亿元"),
        ("The charge was $41.7 million.", "The charge was €41.7 million."),
        ("该公司成立后一直从事市政工程建设及相关的配套服务业务，注册资本为5,000万元。",) * 2,
    ],
)
def test_equal_figures_that_may_be_different_facts_are_never_cleared_together(sentences):
    assert [len(request.findings) for request in listed(*sentences)] == [1, 1]


def test_a_tables_request_is_led_and_ranked_by_the_figures_that_wait_on_no_conflict(check_markdown):
    table = "(in millions)\n\n| | 2024 |\n|---|---|\n| Plant | $9,140 |\n| Deposits | $12 |\n"
    result = check_markdown(f"Repairs cost $41 million.\n\n{table}")
    plant, deposits = (figure for figure in result.figures if figure.place.cell)
    held = Check("cause", Verdict.UNCHECKED, plant.place, Message("report.unchecked"), plant)
    left = Check("unreached-cell", Verdict.UNCHECKED, deposits.place, Message("report.unchecked"), deposits)
    found = requests(result, [Finding(check.rule, "", "", check) for check in (held, left)], (), ())
    assert [(request.first.subject.text, len(request.findings)) for request in found] == [
        ("$41 million", 1),
        ("$12", 2),
    ]
