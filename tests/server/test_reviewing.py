"""The JSON routes, on a real server."""

import io

import openpyxl
import pytest
from server.running import EXAMPLES, filing


def ids(server, draft):
    return {line["text"]: line["id"] for line in server.get(draft)["findings"]}


def decide(server, draft, finding, outcome, who="Reviewer A", **more):
    return server.post(f"{draft}/decisions", json={"finding": finding, "outcome": outcome, "who": who, **more})


def outcomes(server, draft):
    return {name: position["outcome"] for name, position in server.get(f"{draft}/decisions").items()}


@pytest.fixture(scope="module")
def shared(server):
    return server.checked(filing())


@pytest.fixture
def opened(server, shared):
    """A checked draft with no decisions in force."""
    yield shared
    for position in server.get(f"{shared[1]}/decisions").values():
        for decision in position["current"]:
            server.client.delete(f"{shared[0]}/decisions/{decision['number']}")


def test_a_finding_has_its_arithmetic_and_its_evidence_can_be_found_in_the_text(server, opened):
    _, draft = opened
    detail = server.get(f"{draft}/findings/{ids(server, draft)['1,950.00']}")
    assert detail["check"]["arithmetic"] == "410.00 + 520.00 + 660.00 = 1,590.00 ≠ 1,950.00"
    assert detail["check"]["formula"] == "Cash + Receivables + Inventory"
    cash = detail["check"]["evidence"][0]
    blocks = server.get(f"{draft}/documents/0/parts/{cash['part']}")["blocks"]
    assert blocks[cash["block"]]["rows"][1][1]["pieces"] == [{"text": "410.00", "mark": cash["key"]}]


def test_undo_brings_back_the_decision_that_was_replaced(server, opened):
    review, draft = opened
    total = ids(server, draft)["1,950.00"]
    decide(server, draft, total, "queried")
    second = decide(server, draft, total, "mistake", correction="1,590.00")
    assert outcomes(server, draft) == {total: "mistake"}
    assert server.client.delete(f"{review}/actions/{second['action']}").status_code == 204
    assert outcomes(server, draft) == {total: "queried"}


def test_a_decision_on_a_whole_table_spares_those_already_made(server, opened):
    review, draft = opened
    named = ids(server, draft)
    decide(server, draft, named["1,950.00"], "mistake")
    done = decide(server, draft, named["1,500.00"], "checked", whole_table=True)
    held = outcomes(server, draft)
    assert [held.get(named[text]) for text in ("1,950.00", "1,415.00", "1,480.00")] == ["mistake", "checked", None]
    server.client.delete(f"{review}/actions/{done['action']}")
    assert outcomes(server, draft) == {named["1,950.00"]: "mistake"}


def test_an_imported_workpaper_adds_decisions_and_overwrites_none(server, opened):
    _, draft = opened
    named = ids(server, draft)
    book = openpyxl.load_workbook(io.BytesIO(server.client.get(f"{draft}/report.xlsx").content))
    column = {cell.value: at for at, cell in enumerate(book["Conflicts"][1])}
    for row in book["Conflicts"].iter_rows(min_row=2):
        row[column["Decision"]].value = "Not a mistake"
    book.save(stream := io.BytesIO())
    decide(server, draft, named["1,950.00"], "mistake")
    upload = {"files": {"workpaper": ("theirs.xlsx", stream.getvalue())}, "data": {"who": "Reviewer B"}}
    imported = server.post(f"{draft}/workpapers", **upload)
    assert (imported["count"], imported["disputed"]) == (2, 1)
    assert outcomes(server, draft) == {named["1,950.00"]: None, named["1,480.00"]: "not-mistake"}
    assert server.post(f"{draft}/workpapers", **upload)["count"] == 0


@pytest.mark.parametrize(
    ("path", "status"),
    [("/findings/none", 404), ("/documents/3/parts/1", 404), ("/documents/0/pages/1", 404), ("/report.pdf", 422)],
)
def test_what_a_draft_does_not_have_gets_a_message(server, opened, path, status):
    response = server.client.get(opened[1] + path)
    assert (response.status_code, type(response.json()["detail"])) == (status, str)


def test_a_report_is_a_download_and_never_a_page(server, opened):
    headers = server.client.get(f"{opened[1]}/report.html").headers
    assert headers["content-type"] == "application/octet-stream"
    assert headers["content-disposition"] == "attachment; filename*=UTF-8''report.crossfoot.html"


def test_a_bad_file_fails_with_its_cause(server):
    draft = server.wait(server.upload(b"%PDF-1.7 and no more", "../../招股书.pdf"))
    assert (draft["state"], draft["files"]) == ("failed", ["招股书.pdf"])
    assert draft["error"].startswith("招股书.pdf: the PDF is truncated")


def test_a_deleted_review_leaves_nothing_on_the_disk(server):
    before = {path for path in server.folder.rglob("*") if "journal" not in path.name}
    review, draft = server.checked((EXAMPLES / "bond-prospectus.pdf").read_bytes(), "project-kestrel.pdf")
    assert server.client.get(f"{draft}/documents/0/pages/1?width=200").content.startswith(b"\x89PNG")
    decide(server, draft, server.get(draft)["findings"][0]["id"], "queried", note="ask about kestrel")
    server.upload(filing(), review=review)  # still being checked when it is deleted
    assert server.client.delete(review).status_code == 204
    assert server.client.get(review).status_code == 404
    assert {path for path in server.folder.rglob("*") if "journal" not in path.name} == before
    assert b"kestrel" not in (server.folder / "reviews.sqlite").read_bytes()


def test_a_kill_loses_no_decision_and_the_check_that_it_cut_off_starts_again(server):
    review, draft = server.checked(filing())
    total = ids(server, draft)["1,950.00"]
    server.wait(server.upload(filing(debts="1,840.00"), review=review), ["checking"])
    decide(server, draft, total, "queried")
    server.kill()
    server.start()
    assert server.wait(review)["counts"]["conflicts"] == 1
    assert outcomes(server, f"{review}/drafts/2") == {total: "queried"}


def test_openapi_describes_the_routes(server):
    paths = server.get("/openapi.json")["paths"]
    answer = paths["/api/reviews/{review}/drafts/{number}/decisions"]["post"]["responses"]["201"]
    assert answer["content"]["application/json"]["schema"]["$ref"].endswith("/Done")


def test_sections_under_the_same_heading_are_told_apart(server):
    content = filing().replace(b"## ", b"## Northgate, Inc.\n\n")
    _, draft = server.checked(content)
    titles = [section["title"] for section in server.get(draft)["sections"]]
    assert "Northgate, Inc. · Debts" in titles
    assert len(set(titles)) == len(titles)
