"""Whatever is written in a workpaper is imported rightly, or reported."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest
from server.running import filing

OPENING = "Total current assets were $1,500.00 thousand in 2022. The company employs 1,240 people."


class Workpaper:
    def __init__(self, content):
        self.book = openpyxl.load_workbook(io.BytesIO(content))
        self.sheet = self.book["Conflicts"]

    def cells(self, figure, sheet=None):
        heads, *rows = (sheet or self.sheet).iter_rows()
        named = ({head.value: cell for head, cell in zip(heads, row, strict=True)} for row in rows)
        return next(cells for cells in named if cells["Figure"].value == figure)

    def write(self, figure, **entries):
        for header, text in entries.items():
            self.cells(figure)[header.replace("_", " ")].value = text

    def send(self, server, draft, who="Reviewer B"):
        self.book.save(stream := io.BytesIO())
        return server.post(f"{draft}/workpapers", files={"workpaper": stream.getvalue()}, data={"who": who})


@pytest.fixture(scope="module")
def shared(server):
    return server.checked(filing(opening=OPENING))


@pytest.fixture
def draft(server, shared):
    """A checked draft that has never had a decision."""
    yield shared[1]
    last = server.decide(shared[1], "1,240", "queried")["action"]
    for action in range(last, last - 8, -1):
        server.client.delete(f"{shared[0]}/actions/{action}")


@pytest.fixture
def export(server, draft):
    return lambda: Workpaper(server.client.get(f"{draft}/report.xlsx").content)


def said(server, draft, figure, *fields):
    return [tuple(each[field] for field in fields) for each in server.positions(draft)[figure]["current"]]


def test_decisions_are_added_beside_those_already_made_and_only_once(server, draft, export):
    paper = export()
    for figure in ("1,950.00", "1,480.00"):
        paper.write(figure, Decision="Not a mistake")
    server.decide(draft, "1,950.00", "mistake")
    imported = paper.send(server, draft)
    assert (imported["count"], imported["disputed"], imported["left_out"]) == (2, 1, [])
    assert server.outcomes(draft) == {"1,950.00": None, "1,480.00": "not-mistake"}
    assert paper.send(server, draft)["count"] == 0


def test_an_untouched_workpaper_adds_nothing(server, draft, export):
    server.decide(draft, "1,950.00", "mistake", correction="1,590.00", note="two\nlines")
    server.decide(draft, "1,950.00", "mistake", who="Reviewer C")
    server.decide(draft, "1,480.00", "queried", correction="1,840.00")
    server.decide(draft, "4,417", "checked", whole_table=True)
    imported = export().send(server, draft)
    assert (imported["count"], imported["left_out"]) == (0, [])


@pytest.mark.parametrize("moved", [False, True])
def test_a_sheet_whose_header_was_edited_is_read(server, draft, export, moved):
    paper = export()
    paper.write("1,950.00", Decision="Queried", Correction="1,590.00")
    cells = paper.cells("1,950.00")
    paper.sheet.cell(1, cells["Decision"].column).value = "Decision (Ann)" if moved else "Ann's view"
    if moved:
        paper.sheet.insert_cols(cells["Note"].column)
    assert paper.send(server, draft)["left_out"] == []
    assert said(server, draft, "1,950.00", "outcome", "correction") == [("queried", "1,590.00")]


@pytest.mark.parametrize("keys", ["left behind", "deleted"])
def test_rows_are_known_by_what_they_show(server, draft, export, keys):
    paper = export()
    one, other = (paper.cells(figure)["Key"] for figure in ("1,950.00", "1,480.00"))
    one.value, other.value = other.value, one.value
    paper.write("1,480.00", Decision="Not a mistake")
    if keys == "deleted":
        paper.sheet.delete_cols(one.column)
    paper.send(server, draft)
    assert server.outcomes(draft) == {"1,480.00": "not-mistake"}


def test_an_overtyped_row_is_not_recorded_in_the_first_reviewers_name(server, draft, export):
    server.decide(draft, "1,950.00", "mistake")
    server.decide(draft, "1,480.00", "queried", who="Reviewer B")
    paper = export()
    for figure in ("1,950.00", "1,480.00"):
        paper.write(figure, Decision="Not a mistake")
    assert paper.send(server, draft)["edited"] == 1
    assert said(server, draft, "1,950.00", "who", "outcome") == [
        ("Reviewer A", "mistake"),
        ("Reviewer B", "not-mistake"),
    ]
    assert said(server, draft, "1,480.00", "who", "outcome") == [("Reviewer B", "not-mistake")]
    assert paper.send(server, draft)["count"] == 0


def test_what_cannot_be_imported_is_reported_with_its_words(server, draft, export):
    server.decide(draft, "1,950.00", "mistake")
    server.decide(draft, "1,950.00", "not-mistake", who="Reviewer C")
    paper = export()
    paper.write("1,950.00", Note="I side with C")
    paper.write("1,480.00", Decision="Queried", Sentence_or_row="Rent [77.00]", Figure="77.00")
    column = paper.sheet.max_column + 1
    paper.sheet.cell(1, column).value, paper.sheet.cell(2, column).value = "Ann's remarks", "see the ledger"
    imported = paper.send(server, draft)
    assert imported["count"] == 0
    assert sorted((each["why"], each["figure"], each["written"]) for each in imported["left_out"]) == [
        ("no-decision", "1,950.00", "I side with C"),
        ("no-figure", "77.00", "Queried"),
        ("other-column", "Ann's remarks", "see the ledger"),
    ]


def test_a_workpaper_of_the_first_release_finds_its_figures(server, draft):
    with zipfile.ZipFile(Path(__file__).with_name("first-release.zip")) as archive:
        imported = Workpaper(archive.read("workpaper.xlsx")).send(server, draft)
    assert imported["left_out"] == []
    cleared = dict.fromkeys(("$1,500.00 thousand", "4,417", "2,963"), "checked")
    assert server.outcomes(draft) == {"1,950.00": "mistake", "1,480.00": "not-mistake", **cleared}


def test_a_workpaper_of_the_draft_before_finds_its_figures_under_new_headings(server):
    review, first = server.checked(filing())
    paper = Workpaper(server.client.get(f"{first}/report.xlsx").content)
    for figure in ("1,950.00", "1,480.00"):
        paper.write(figure, Decision="Queried")
    _, second = server.checked(filing(debts="1,490.00").replace(b"\nIn th", b"\n### Amounts\n\nIn th"), review=review)
    assert paper.send(server, second)["lapsed"] == 1
    assert server.outcomes(second) == {"1,950.00": "queried", "1,490.00": None}
