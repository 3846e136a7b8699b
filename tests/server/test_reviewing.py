"""The JSON routes, on a real server."""

import pytest
from server.running import EXAMPLES, filing


@pytest.fixture(scope="module")
def shared(server):
    return server.checked(filing())


@pytest.fixture
def opened(server, shared):
    """A checked draft with no decisions in force."""
    yield shared
    server.withdraw_all(*shared)


def test_a_finding_has_its_arithmetic_and_its_evidence_can_be_found_in_the_text(server, opened):
    _, draft = opened
    detail = server.get(f"{draft}/findings/{server.ids(draft)['1,950.00']}")
    assert detail["check"]["arithmetic"] == "410.00 + 520.00 + 660.00 = 1,590.00 ≠ 1,950.00"
    assert detail["check"]["formula"] == "Cash + Receivables + Inventory"
    cash = detail["check"]["evidence"][0]
    blocks = server.get(f"{draft}/documents/0/parts/{cash['part']}")["blocks"]
    assert blocks[cash["block"]]["rows"][1][1]["pieces"] == [{"text": "410.00", "mark": cash["key"]}]


def test_undo_brings_back_the_decision_that_was_replaced(server, opened):
    review, draft = opened
    server.decide(draft, "1,950.00", "queried")
    second = server.decide(draft, "1,950.00", "mistake", correction="1,590.00")
    assert server.outcomes(draft) == {"1,950.00": "mistake"}
    assert server.client.delete(f"{review}/actions/{second['action']}").status_code == 204
    assert server.outcomes(draft) == {"1,950.00": "queried"}


def test_undo_never_leaves_a_reviewer_with_two_decisions(server, opened):
    review, draft = opened
    _, second, third = (server.decide(draft, "1,950.00", outcome) for outcome in ("queried", "mistake", "not-mistake"))
    server.client.delete(f"{review}/actions/{second['action']}")
    assert server.outcomes(draft) == {"1,950.00": "not-mistake"}
    server.client.delete(f"{review}/actions/{third['action']}")
    assert server.outcomes(draft) == {"1,950.00": "queried"}


def test_a_decision_that_its_author_has_not_seen_is_not_overwritten(server, opened):
    _, draft = opened
    server.decide(draft, "1,950.00", "queried", note="first")
    choice = {"finding": server.ids(draft)["1,950.00"], "outcome": "queried", "who": "Reviewer A", "note": "second"}
    assert server.client.post(f"{draft}/decisions", json=choice | {"seen": []}).status_code == 409
    [saved] = server.positions(draft)["1,950.00"]["current"]
    assert saved["note"] == "first"
    assert server.client.post(f"{draft}/decisions", json=choice | {"seen": [saved["number"]]}).status_code == 201


def test_checking_a_whole_table_spares_its_conflicts_and_can_be_withdrawn(server, opened):
    _, draft = opened
    server.decide(draft, "1,415.00", "queried")
    assert server.decide(draft, "1,500.00", "checked", whole_table=True)["spared"] == 1
    held = server.outcomes(draft)
    assert [held.get(text) for text in ("1,950.00", "1,415.00", "410.00", "880.00")] == [
        None,
        "queried",
        "checked",
        None,
    ]
    [decision] = server.positions(draft)["410.00"]["current"]
    assert server.client.delete(f"{draft}/decisions/{decision['number']}/all").json()["count"] == 10
    assert server.outcomes(draft) == {"1,415.00": "queried"}


def test_the_list_of_reviews_shows_how_many_are_decided_and_takes_a_new_name(server, opened):
    review, draft = opened
    server.decide(draft, "1,950.00", "mistake")
    assert server.client.patch(review, json={"name": " Project Heron "}).json()["name"] == "Project Heron"
    [listed] = [each for each in server.get("/api/reviews") if review.endswith(each["id"])]
    assert (listed["name"], listed["drafts"][0]["counts"]["decided"]) == ("Project Heron", 1)


@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: b"cos\nabort\n(tR."], ids=["cut", "code"]
)
def test_a_draft_whose_cache_is_unreadable_is_checked_again(server, opened, damage):
    review, draft = opened
    server.decide(draft, "1,950.00", "queried")
    server.kill()
    kept = {path: path.read_bytes() for path in server.folder.rglob("*.json.gz")}
    for path, data in kept.items():
        path.write_bytes(damage(data))
    server.start()
    assert server.client.get(draft).status_code == 425
    assert server.wait(review)["state"] == "done"
    assert server.outcomes(draft) == {"1,950.00": "queried"}
    for path, data in kept.items():
        path.write_bytes(data)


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
    review = server.upload(b"%PDF-1.7 and no more", "../../招股书.pdf")
    draft = server.wait(review)
    assert (draft["state"], draft["files"]) == ("failed", ["招股书.pdf"])
    assert draft["error"].startswith("招股书.pdf: the PDF is truncated")
    assert server.get(f"{review}?lang=zh")["drafts"][0]["error"] == "招股书.pdf：PDF 文件不完整；请重新下载或导出"


def test_a_deleted_review_leaves_nothing_on_the_disk(server):
    before = {path for path in server.folder.rglob("*") if "journal" not in path.name}
    review, draft = server.checked((EXAMPLES / "bond-prospectus.pdf").read_bytes(), "project-kestrel.pdf")
    assert server.client.get(f"{draft}/documents/0/pages/1?width=200").content.startswith(b"\x89PNG")
    server.decide(draft, server.get(draft)["findings"][0]["text"], "queried", note="ask about kestrel")
    server.upload(filing(), review=review)  # still being checked when it is deleted
    assert server.client.delete(review).status_code == 204
    assert server.client.get(review).status_code == 404
    assert {path for path in server.folder.rglob("*") if "journal" not in path.name} == before
    assert b"kestrel" not in (server.folder / "reviews.sqlite").read_bytes()


def test_a_kill_loses_no_decision_and_the_check_that_it_cut_off_starts_again(server):
    review, draft = server.checked(filing())
    server.wait(server.upload(filing(debts="1,840.00"), review=review), ["checking"])
    server.decide(draft, "1,950.00", "queried")
    server.kill()
    server.start()
    assert server.wait(review)["counts"]["conflicts"] == 1
    assert server.outcomes(f"{review}/drafts/2") == {"1,950.00": "queried"}


def test_openapi_describes_the_routes(server):
    paths = server.get("/openapi.json")["paths"]
    answer = paths["/api/reviews/{review}/drafts/{number}/decisions"]["post"]["responses"]["201"]
    assert answer["content"]["application/json"]["schema"]["$ref"].endswith("/Decided")


def test_sections_under_the_same_heading_are_told_apart(server):
    content = filing().replace(b"## ", b"## Northgate, Inc.\n\n")
    _, draft = server.checked(content)
    titles = [section["title"] for section in server.get(draft)["sections"]]
    assert "Northgate, Inc. · Debts" in titles
    assert len(set(titles)) == len(titles)
