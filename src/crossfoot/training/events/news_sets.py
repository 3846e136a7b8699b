"""Passages from sets of news that were labelled for other types than ours, or for none."""

import lzma
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from crossfoot.errors import CrossfootError
from crossfoot.events.cues import may_hold
from crossfoot.formulas.lines import file_bytes, read_lines, text_of
from crossfoot.training.events.notes import Notes
from crossfoot.training.events.passages import Passage, Row

_SHORTEST_COMPANY = 4  # characters. A shorter holder of frozen shares is a person
_LONGEST_TAUGHT = 800  # characters. A longer text is mostly the set wording of an announcement
_PIECE = re.compile(r".{1,260}(?:。|\Z)|.{260}", re.DOTALL)  # whole sentences, that about fill a window


class Item(NamedTuple):
    """One text of a set. `answers` are pairs of an event and a company, or None where nobody labelled it."""

    set: str
    id: str
    text: str
    answers: list[tuple[str, str]] | None

    @property
    def key(self) -> str:
        return Row(self.id, self.text, "", ()).key


@cache
def _plan() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def credit_types() -> list[str]:
    return list(_plan()["credit"])


def read_items(paths: Sequence[Path]) -> list[Item]:
    """Returns the lines of `{"set", "id", "text", "answers"?}` in these files, which may be packed as `.xz`."""
    items: list[Item] = []
    for path in paths:
        try:
            data = lzma.decompress(file_bytes(path)) if path.suffix == ".xz" else file_bytes(path)
        except lzma.LZMAError as fault:
            raise CrossfootError(f"{path} is damaged: {fault}") from None
        items += read_lines(data, str(path), _item)
    return items


def _item(record: Mapping[str, Any]) -> Item:
    try:
        answers = [(one["event"], one["company"]) for one in record["answers"]] if "answers" in record else None
    except (KeyError, TypeError):
        raise ValueError('"answers" must be a list of {"event", "company"}') from None
    return Item(str(record.get("set", "")), str(record.get("id", "")), text_of(record), answers)


def news_passages(items: Sequence[Item], notes: Notes, events: Sequence[str], corrections: Notes) -> Iterator[Passage]:
    """Yields what each text teaches. A note of ours takes the place of a set's labels for the types it looked for."""
    for item in items:
        if item.key in corrections:
            yield replace(_noted(item, corrections, events, events), share=_plan()["corrected_share"])
        elif item.key in notes:
            is_full = _plan()["sets"].get(item.set, {}).get("noted_fully")
            yield _noted(item, notes, events, events if is_full else credit_types())
        elif rules := _plan()["sets"].get(item.set, {"share": 1} if item.answers else None):
            parts = _freezes(item) if item.set == "dcfee-freeze" else [item]
            yield from (_passage(one, rules, events) for one in parts if len(one.text) <= rules.get("longest", 400))


def _noted(item: Item, notes: Notes, events: Sequence[str], looked_for: Sequence[str]) -> Passage:
    answers = _labelled(item, [event for event in events if event not in looked_for])
    for start, end, its_events in notes[item.key]:
        for event in its_events:
            answers.setdefault(event, []).append(item.text[start:end])
    share = _plan()["noted_share" if answers else "noted_quiet_share"]
    return Passage(item.text, answers, absent=frozenset(looked_for).difference(answers), share=share)


def _passage(item: Item, rules: Mapping[str, Any], events: Sequence[str]) -> Passage:
    if item.answers == [] and rules.get("quiet"):
        return Passage(item.text, {}, {} if rules.get("nobody") else None, frozenset(events), share=rules["share"])
    answers = _labelled(item, events)
    # Only the posts' labels mean trouble of our types. Bad news by sentiment is as often a sale of shares.
    untyped = _plan()["untyped"] if item.set == "bdci2019-negative" else None
    troubled = [company for theirs, company in item.answers or () if theirs == untyped and company in item.text]
    absent = frozenset(rules.get("labels", ())).difference(answers)
    return Passage(item.text, answers, None, absent, troubled, rules["share"])


def _labelled(item: Item, events: Sequence[str]) -> dict[str, list[str]]:
    """Returns the companies that the set itself gives for each of these types of ours."""
    answers: dict[str, list[str]] = {}
    for theirs, company in item.answers or ():
        if (event := _plan()["types"].get(theirs, theirs)) in events and company in item.text:
            answers.setdefault(event, []).append(company)
    return answers


def worth_teaching(texts: Sequence[str], events: Sequence[str]) -> list[str]:
    """Returns the pieces of the texts that screening could answer, which are those with the words of an event."""
    pieces = (piece for text in texts if len(text) <= _LONGEST_TAUGHT for piece in _PIECE.findall(text))
    return [piece for piece in dict.fromkeys(pieces) if any(may_hold(event, piece) for event in events)]


def _freezes(item: Item) -> Iterator[Item]:
    """Yields the first sentence of an announcement that says whose shares are frozen, since the whole is too long."""
    for sentence in re.split("(?<=[。\n])", item.text):
        named = [(event, name) for event, name in item.answers or () if name in sentence]
        if named and "冻结" in sentence and "解" not in sentence:
            yield item._replace(text=sentence, answers=[one for one in named if len(one[1]) >= _SHORTEST_COMPANY])
            return
