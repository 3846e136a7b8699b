from pathlib import Path

import docx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls, qn
from docx.oxml.parser import parse_xml
from drafts.filings import RELEASE, edited
from typer.testing import CliRunner

from crossfoot import check
from crossfoot.cli import app

EXAMPLES = Path(__file__).parents[2] / "examples"
DRAFT = EXAMPLES / "draft-2.docx"


def run(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments), "--workers", "1"])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drafts")
    assert run("check", EXAMPLES / "draft-1.docx", "-o", folder / "draft-1.json").exit_code == 0
    done = run("refresh", DRAFT, "--baseline", folder / "draft-1.json", "-o", folder / "draft-3.docx")
    assert done.exit_code == 0 and "direction words 1; left for you 1" in done.stdout
    return folder


def characters(path):
    """Each character of the body with its formatting, as they are when every tracked change is rejected."""
    texts = docx.Document(path).element.body.iter(qn("w:t"), qn("w:delText"))
    runs = ((text.text, text.getparent()) for text in texts if text.getparent().getparent().tag != qn("w:ins"))
    return [(char, run.rPr is not None and [part.tag for part in run.rPr]) for text, run in runs for char in text]


def test_rejecting_every_change_gives_the_draft_back(folder):
    assert characters(folder / "draft-3.docx") == characters(DRAFT)


def test_accepting_every_change_leaves_no_conflict(folder):
    earlier = check(EXAMPLES / "draft-1.docx", workers=1)
    stale = check(DRAFT, baseline=earlier, workers=1).conflicts
    assert stale and not any(finding.subject.cell for finding in stale)
    refreshed = check(folder / "draft-3.docx", baseline=earlier, workers=1)
    assert refreshed.conflicts == []
    sentence = "Service revenue decreased $3.8 million, or 4.0%, to $91.1 million in 2025 from $94.9 million in 2024"
    assert any(sentence in finding.subject.context for finding in refreshed.agreements)


def test_a_reason_whose_figure_turned_round_gets_a_comment(folder):
    (comment,) = docx.Document(folder / "draft-3.docx").comments
    assert "reason" in comment.text


def comments_on(folder, change):
    """The comments of a refresh, once the paragraph on service revenue has been saved in another way."""
    document = docx.Document(DRAFT)
    change(document, next(one for one in document.paragraphs if "Service revenue increased" in one.text))
    document.save(draft := folder / "changed.docx")
    assert run("refresh", draft, "--baseline", folder / "draft-1.json", "-o", folder / "out.docx").exit_code == 0
    return [comment.text for comment in docx.Document(folder / "out.docx").comments]


@pytest.mark.parametrize(
    "holder",
    [
        '<w:fldSimple {} w:instr="LINK Excel.Sheet.12 book.xlsx"/>',
        "<w:sdt {}><w:sdtPr><w:dataBinding/></w:sdtPr><w:sdtContent/></w:sdt>",
    ],
    ids=["link", "bound control"],
)
def test_a_change_that_word_would_overwrite_gets_a_comment(folder, holder):
    def wrap(document, paragraph):
        runs, outer = [one._r for one in paragraph.runs], parse_xml(holder.format(nsdecls("w")))
        paragraph._p.append(outer)
        [*outer.iter()][-1].extend(runs)

    assert any("overwrites from its source" in text for text in comments_on(folder, wrap))


def test_a_change_that_cannot_be_tracked_gets_a_comment(folder):
    def embed(document, paragraph):
        part = Part(PackURI("/word/chunk.txt"), "text/plain", paragraph.text.encode(), document.part.package)
        name = document.part.relate_to(part, RELATIONSHIP_TYPE.A_F_CHUNK)
        document.element.body.replace(paragraph._p, parse_xml(f'<w:altChunk {nsdecls("w", "r")} r:id="{name}"/>'))

    assert any("“$97.4 million” becomes “$91.1 million”" in text for text in comments_on(folder, embed))


@pytest.mark.parametrize(
    ("output", "said"),
    [
        (DRAFT, "never overwritten"),
        ("out.pdf", "refresh writes a .docx"),
    ],
)
def test_an_output_that_cannot_be_written_is_refused(folder, output, said):
    done = run("refresh", DRAFT, "--baseline", folder / "draft-1.json", "-o", folder / output)
    assert done.exit_code == 2 and said in done.stderr


def test_a_draft_in_another_format_cannot_take_tracked_changes(folder):
    draft = folder / "draft.md"
    draft.write_text("\n\n".join(paragraph.text for paragraph in docx.Document(DRAFT).paragraphs), encoding="utf-8")
    done = run("refresh", draft, "--baseline", folder / "draft-1.json", "-o", folder / "out.docx")
    assert done.exit_code == 2 and "-o OUT.xlsx" in done.stderr


def test_the_baseline_of_another_filing_is_refused(folder):
    done = run(
        "refresh", EXAMPLES / "bond-prospectus.docx", "--baseline", folder / "draft-1.json", "-o", folder / "x.docx"
    )
    assert done.exit_code == 2 and "another filing" in done.stderr


def test_a_companion_that_is_as_it_was_holds_nothing_back_and_gets_no_warning(tmp_path):
    paths = {name: tmp_path / f"{name}.md" for name in ("earlier", "later", "accounts")}
    later = edited(RELEASE, ("| 743 |", "| 802 |"), ("1,236", "1,177"))
    for name, text in {"earlier": RELEASE, "later": later, "accounts": RELEASE}.items():
        paths[name].write_text(text, encoding="utf-8")
    companion, report = ("--with", paths["accounts"]), tmp_path / "earlier.json"
    run("check", paths["earlier"], *companion, "-o", report)
    done = run("refresh", paths["later"], *companion, "--baseline", report, "-o", tmp_path / "edits.xlsx")
    assert "figures rewritten 1," in done.stdout and "almost nothing" not in done.output
