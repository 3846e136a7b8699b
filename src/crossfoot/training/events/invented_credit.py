"""Invented reports of events that the labelled sets have few of, with their bystanders and near misses."""

import random
import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from crossfoot.training.events.good_news import filled
from crossfoot.training.events.news_sets import credit_types
from crossfoot.training.events.passages import Passage
from crossfoot.training.events.swapping import names_in

_JOINTS = ("，", "，且", "，公司", "。该公司", "。此外，公司", "，同时")
_TURNS = ("，", "；", "，而", "，与此同时，", "。")
_SEQUEL, _NEIGHBOUR, _HOSTED = 0.25, 0.3, 0.2  # shares of the reports
_LONGEST_LIST = 7


class _Pattern(NamedTuple):
    events: tuple[str, ...]
    text: str


@cache
def _patterns() -> list[_Pattern]:
    groups = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [
        _Pattern(() if events == "none" else tuple(events.split("+")), text)
        for events, texts in groups.items()
        for text in texts
    ]


def credit_reports(passages: Sequence[Passage], count: int, draw: random.Random) -> Iterator[Passage]:
    """Yields this many, with names from the passages. Some go on to another company's news, or follow real news."""
    hosts = [passage for passage in passages if passage.companies and passage.answers]
    names = sorted({name for host in hosts for name in names_in(host)})
    for _ in range(count if hosts else 0):
        text, companies = _report(names, draw)
        more, others = _report(names, draw)
        if draw.random() < _NEIGHBOUR and companies.keys().isdisjoint(others):
            text, companies = text + draw.choice(_TURNS) + more, companies | others
        text += draw.choice(["", "。"])
        told = dict.fromkeys(event for events in companies.values() for event in events)
        answers = {event: [name for name, events in companies.items() if event in events] for event in told}
        host = draw.choice(hosts)
        is_apart = answers.keys().isdisjoint(host.answers) and not any(name in host.text for name in companies)
        if draw.random() < _HOSTED and is_apart:
            yield Passage(f"{host.text}。{text}", {**host.answers, **answers}, {**(host.companies or {}), **companies})
        else:
            yield Passage(text, answers, companies, frozenset(credit_types()))


def _report(names: Sequence[str], draw: random.Random) -> tuple[str, dict[str, tuple[str, ...]]]:
    """Returns a text, and each company that it names with its events."""
    events, pattern = draw.choice(_patterns())
    text = filled(pattern, draw)
    if pattern.startswith("@") and not re.search("@@|[&~]", text) and draw.random() < _SEQUEL:
        more, sequel = _sequel(draw)
        events, text = tuple(dict.fromkeys(events + more)), text + sequel
    subjects = draw.choices(names, k=draw.randint(2, _LONGEST_LIST) if "@@" in text else 1)
    bystanders = {mark: draw.choice(names) for mark in "&~" if mark in text}
    companies = dict.fromkeys(bystanders.values(), tuple[str, ...]()) | dict.fromkeys(subjects, events)
    written = bystanders | {"@": subjects[0], "@@": "、".join(subjects[:-1]) + draw.choice("、、和及") + subjects[-1]}
    text = re.sub("@@|[@&~]", lambda mark: written[mark[0]], text)
    return text, {name: its_events for name, its_events in companies.items() if name in text}


def _sequel(draw: random.Random) -> tuple[tuple[str, ...], str]:
    """Returns more news of the same company, which is not named again. The sets seldom label a second event."""
    events, pattern = draw.choice([one for one in _patterns() if re.fullmatch("@[^@：]*", one.text)])
    return events, draw.choice(_JOINTS) + filled(pattern[1:], draw)
