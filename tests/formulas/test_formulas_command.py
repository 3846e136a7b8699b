import json
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from crossfoot.cli import app

SHARE = "2023年末，存货为200万元，占流动资产的比例为25%。"
SVG = "{http://www.w3.org/2000/svg}"


def run(*arguments, lines=None):
    return CliRunner().invoke(app, ["formulas", *arguments], input=lines)


def test_formulas_are_printed_with_the_words_in_place():
    assert run(SHARE).stdout.splitlines() == [
        "[存货]@[2023年末] = [200万元]",
        "[存货]@[2023年末] / [流动资产]@[2023年末] = [25%]",
    ]


def test_the_drawing_shares_nodes_and_keeps_text_as_text(tmp_path):
    path = tmp_path / "dag.svg"
    assert run(f"{SHARE}<script>&", "-o", str(path)).exit_code == 0
    drawing = ElementTree.parse(path).getroot()
    heights = {
        node.find(f"{SVG}title").text: int(node.find(f"{SVG}circle").get("cy")) for node in drawing.iter(f"{SVG}g")
    }
    assert len(list(drawing.iter(f"{SVG}circle"))) == 5
    assert heights["i1@t1"] == heights["i2@t1"] > heights["i1@t1/i2@t1"] > heights["i1@t1/i2@t1=v2"]
    assert "<script>&" in "".join(drawing.itertext())


def test_each_line_gets_a_line():
    asked = [
        {"text": "Sales were $5."},
        {"text": ""},
        {"text": "Sales were $5.", "entities": {"i4": [0, 5], "v2": [11, 13]}},
    ]
    result = run("--jsonl", "-", lines="\n".join(map(json.dumps, asked)))
    assert [json.loads(line)["formulas"] for line in result.stdout.splitlines()] == [["i1@now=v1"], [], ["i4@now=v2"]]


@pytest.mark.parametrize("line", ["{", "[]", '{"text": 5}', '{"text": "a", "entities": {"v1": [0, 9]}}'])
def test_a_bad_line_is_named_by_its_number(line):
    result = run("--jsonl", "-", lines='{"text": "a"}\n\n' + line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "standard input, line 3" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        ([], "give a sentence"),
        ([SHARE, "-o", "dag.png"], ".svg"),
        ([SHARE, "--jsonl", "-"], "neither"),
        (["--jsonl", "absent.jsonl"], "cannot read"),
        (["1万元、" * 400], "too long"),
    ],
    ids=range(5),
)
def test_a_request_that_cannot_be_met_gets_one_line(arguments, fault):
    result = run(*arguments)
    assert result.exit_code == 2
    assert fault in result.stderr and result.stderr.count("\n") == 1
