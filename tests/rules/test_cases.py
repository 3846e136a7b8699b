"""Small invented filings that once got a wrong verdict. `cases/cases.jsonl` says what is right for each."""

import json
import re
from pathlib import Path

import pytest

from crossfoot import check

FOLDER = Path(__file__).with_name("cases")
CASES = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text(encoding="utf-8").splitlines()]


def number(text):
    found = re.search(r"\d[\d,.]*", text)
    return found[0].rstrip(".,") if found else text


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_verdicts(case):
    result = check(FOLDER / case["file"], companions=[FOLDER / name for name in case.get("with", [])], workers=1)
    allowed = set(map(number, case.get("not_agrees", []) if case["conflicts"] else []))
    for wanted in case["conflicts"]:
        figures = set(map(number, [wanted["figure"], *wanted.get("or", [])]))
        raised = [one for one in result.conflicts if figures & {number(p.text) for p in (one.subject, *one.also)}]
        assert raised
        if "expected" in wanted and number(raised[0].subject.text) in figures:
            assert number(raised[0].expected) == number(wanted["expected"])
            assert "-" not in raised[0].expected
        allowed |= {number(one.subject.text) for one in raised}
    assert {number(one.subject.text) for one in result.conflicts} <= allowed
    assert case["conflicts"] or not result.doubts
    ticked = [one.subject for one in result.agreements]
    assert set(map(number, case.get("agrees", []))) <= {number(place.text) for place in ticked}
    for figure in case.get("not_agrees", []):
        words = case.get("in", {}).get(figure, "")
        assert not [place for place in ticked if number(place.text) == number(figure) and words in place.context]
