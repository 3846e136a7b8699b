"""Decisions follow their figures from draft to draft, and from the first release to this one."""

import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest
from server.running import Server, filing

from crossfoot.drafts.memory import Mark
from crossfoot.server.checked import Checked
from crossfoot.server.successors import successors
from crossfoot.server.ties import overruled

STAFF = "As of December 31, 2023, the company employed 1,240 people in its two plants."
LEASE = "The rent of the Northgate plant was $5,208 thousand in 2023, paid in advance."
ORDERS = "The order book stood at $7,315 thousand."
FUNDS = "What we owe the market came to $1,570 thousand."


def reshuffled(content):
    """The same tables in another order, under new sub-headings."""
    opening, assets, debts, plants = content.split(b"\n## ")
    return b"\n## ".join([opening, plants, debts, assets]).replace(b"\nIn thou", b"\n### At the year's end\n\nIn thou")


def test_decisions_follow_their_figures_and_those_that_cannot_are_listed(server):
    review, first = server.checked(filing(opening=f"{STAFF}\n\n{LEASE}\n\n{ORDERS}\n\n{FUNDS}"))
    found = (server.get(f"{first}/figures", params={"find": digits})[0] for digits in ("1570", "930", "640"))
    funds, *parts = ({"document": 0, "key": each["key"]} for each in found)
    server.post(f"{first}/ties", json={"figure": funds, "kind": "+", "others": parts, "who": "Reviewer B"})
    server.decide(first, "1,500.00", "checked", whole_table=True)
    server.decide(first, "4,417", "checked", whole_table=True)
    for figure, outcome in (("1,950.00", "mistake"), ("1,480.00", "queried"), ("1,240", "checked")):
        server.decide(first, figure, outcome)
    decided = server.outcomes(first)
    server.decide(first, "$7,315 thousand", "queried", note="asked sales")
    server.decide(first, "$5,208 thousand", "checked")

    _, wrong = server.checked(b"# Minutes\n\nThe board met 11 times.", "minutes.md", review)
    reworded = STAFF.replace("As of December 31, 2023", "At the end of 2023") + "\n\n" + LEASE.replace("2023", "2022")
    opening = f"{reworded}\n\n{FUNDS.replace('1,570', '1,750')}"
    _, third = server.checked(reshuffled(filing(debts="1,490.00", opening=opening)), review=review)
    said = {each["subject"]["text"]: each["message"] for each in server.get(f"{third}/report.json")["checks"]}
    assert "Reviewer B tied it to give $1,570 thousand" in said["$1,750 thousand"]
    del decided["1,480.00"]
    assert server.outcomes(third) == decided | {"1,490.00": None, "$5,208 thousand": None}
    assert [each["outcome"] for each in server.positions(third)["1,490.00"]["lapsed"]] == ["queried"]
    [stray] = server.get(f"{third}/unplaced")
    assert (stray["figure"], stray["draft"], stray["decision"]["note"]) == ("$7,315 thousand", 1, "asked sales")

    server.decide(third, "1,950.00", "not-mistake")
    assert server.outcomes(first)["1,950.00"] == "not-mistake"

    assert server.client.delete(wrong).status_code == 204
    server.wait(review)
    assert [draft["number"] for draft in server.get(review)["drafts"]] == [1, 3]
    changed = [(each["was"], each["now"]) for each in server.get(third)["since"]["changed"]]
    assert changed == [("$1,570 thousand", "$1,750 thousand"), ("1,480.00", "1,490.00")]
    assert server.client.delete(first).status_code == 204
    server.wait(review)
    assert server.outcomes(third)["4,417"] == "checked"
    assert server.client.delete(third).status_code == 422


def test_a_refresh_follows_only_the_ties_by_hand_that_the_earlier_draft_had():
    kinds = {1: "=", 2: "≠", 3: "="}
    marks = {at: Mark((0, at, (0, 0), 0), kind, (), "Reviewer A", datetime.now(UTC)) for at, kind in kinds.items()}
    assert overruled(marks, earlier={1, 2}) == {marks[2].subject, marks[3].subject}


@pytest.mark.parametrize("caches", ["kept", "replaced by code"])
def test_a_folder_of_the_first_release_opens_whole(tmp_path, caches):
    with zipfile.ZipFile(Path(__file__).with_name("first-release.zip")) as archive:
        archive.extractall(tmp_path)
    for path in tmp_path.rglob("*.pickle") if caches != "kept" else ():
        path.write_bytes(b"cos\nmkdir\n(V%s\ntR." % (tmp_path / "ran").as_posix().encode())
    server = Server(tmp_path / "data")
    try:
        [listed] = server.get("/api/reviews")
        review = f"/api/reviews/{listed['id']}"
        server.wait(review)
        first, second = f"{review}/drafts/1", f"{review}/drafts/2"
        both = {"1,950.00": "mistake", "$1,500.00 thousand": "checked", "4,417": "checked", "2,963": "checked"}
        assert server.outcomes(first) == both | {"1,480.00": "not-mistake"}
        assert server.outcomes(second) == both | {"1,490.00": "queried"}
        [mistake] = server.positions(second)["1,950.00"]["current"]
        assert (mistake["who"], mistake["correction"], mistake["note"]) == ("Reviewer A", "1,590.00", "per the ledger")

        upload = {"files": {"workpaper": (tmp_path / "workpaper.xlsx").read_bytes()}, "data": {"who": "Reviewer C"}}
        imported = server.post(f"{second}/workpapers", **upload)
        assert (imported["count"], imported["left_out"]) == (0, [])
        assert (listed["name"], (tmp_path / "ran").exists()) == ("draft-1.md", False)
    finally:
        server.kill()


def test_a_row_is_followed_when_its_table_is_cut_up_but_not_to_another_year(check_markdown):
    head, rows = "| Plant | 2023 |\n|---|---|\n", [f"| Plant {name} | 4,{at}17 |\n" for at, name in enumerate("ABCDEF")]

    def followed(text):
        earlier, later = (Checked(check_markdown(each), []).sightings for each in (head + "".join(rows), text))
        pairs = [(earlier.figures[old], later.figures[new]) for old, new in successors(earlier, later).items()]
        assert all(old.place.text == new.place.text for old, new in pairs)
        return len(pairs)

    assert followed("".join([head, *rows[:4], "\n## Abroad\n\n", head, *rows[4:]])) == 6
    assert followed("\n## More\n\n".join(head + "".join(part) for part in (rows[:4], rows[4:5], rows[5:]))) == 6
    assert followed(head.replace("2023", "2024") + "".join(rows)) == 0


def test_an_unreadable_cell_is_followed_by_its_words(check_markdown):
    table = "| Plant | 2023 |\n|---|---|\n| North | 4,117 |\n| South | #REF! |\n| East | 4,317 |\n"
    earlier, later = (Checked(check_markdown(each), []).sightings for each in (table, f"# Plants\n\n{table}"))
    assert "#REF!" in [later.figures[name].place.text for name in successors(earlier, later).values()]
