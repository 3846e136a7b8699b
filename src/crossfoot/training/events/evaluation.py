"""Scores a model on labelled passages, with the event type given."""

from collections.abc import Iterator, Sequence
from statistics import mean
from typing import NamedTuple

from crossfoot.events.finder import Finder
from crossfoot.events.subject import EventSubject
from crossfoot.records.progress import Progress
from crossfoot.reports.plain import plain
from crossfoot.training.events.notes import Notes
from crossfoot.training.events.passages import Row, merged


class Answered(NamedTuple):
    row: Row
    found: list[EventSubject]
    unseen: bool  # none of its companies is an answer in the training passages

    @property
    def names(self) -> set[str]:
        return {subject.text for subject in self.found}

    @property
    def right(self) -> int:
        return len(self.names.intersection(self.row.names))


def answer(finder: Finder, rows: Sequence[Row], trained_on: Sequence[Row], progress: Progress) -> list[Answered]:
    """Each passage that asks about one of the model's types."""
    asked = [row for row in merged(rows) if row.event in finder.events]
    seen = {name for row in trained_on for name in row.names}
    found = finder.read_all([(row.text, row.event) for row in asked], progress)
    return [
        Answered(row, read.subjects, bool(seen) and seen.isdisjoint(row.names))
        for row, read in zip(asked, found, strict=True)
    ]


def table(answers: Sequence[Answered]) -> Iterator[str]:
    labelled = [one for one in answers if one.row.names]
    groups = {
        "all": labelled,
        "several answers": [one for one in labelled if len(one.row.names) > 1],
        "companies not in training": [one for one in labelled if one.unseen],
    }
    if labelled:
        yield f"{'':26}{'passages':>9}{'precision':>11}{'recall':>8}{'F1':>8}{'F1 micro':>10}"
    for name, group in groups.items():
        if group:
            precision, recall, f1, micro = scores(group)
            yield f"{name:26}{len(group):9}{precision:11.4f}{recall:8.4f}{f1:8.4f}{micro:10.4f}"


def scores(group: Sequence[Answered]) -> tuple[float, float, float, float]:
    """Precision, recall and F1, each a mean over passages as in the paper; and F1 over all names together."""
    return (
        mean(one.right / max(len(one.names), 1) for one in group),
        mean(one.right / len(one.row.names) for one in group),
        mean(2 * one.right / (len(one.names) + len(one.row.names)) for one in group),
        2 * sum(one.right for one in group) / sum(len(one.names) + len(one.row.names) for one in group),
    )


def miss_lines(answers: Sequence[Answered]) -> Iterator[str]:
    for one in answers:
        if one.row.names and one.names != set(one.row.names):
            wanted, found = (", ".join(sorted(names)) or "nothing" for names in (one.row.names, one.names))
            yield plain(f"{one.row.id} {one.row.event}: {found}, not {wanted}, in {one.row.text}")


def as_notes(answers: Sequence[Answered]) -> Notes:
    """The answers where there is no label, for a smaller model to learn from."""
    return {
        one.row.key: [(subject.start, subject.end, [subject.event]) for subject in one.found]
        for one in answers
        if one.found and not one.row.names
    }
