"""Puts leads into words, in English or Chinese."""

import tomllib
from collections.abc import Iterator, Sequence
from importlib.resources import files

from crossfoot.events.leads import Answer, Lead, Screening
from crossfoot.events.party import Party, Tie
from crossfoot.events.subject import Status
from crossfoot.reports.plain import plain


class Wording:
    def __init__(self, language: str) -> None:
        self.language = language
        both = tomllib.loads(files("crossfoot.reports.leads").joinpath("wording.toml").read_text(encoding="utf-8"))
        self._words: dict[str, str] = {key: pair[language == "zh"] for key, pair in both.items()}

    def say(self, key: str, **values: object) -> str:
        return plain(self._words[key].format(**values))

    def summary(self, screening: Screening, leads: Sequence[Lead]) -> Iterator[str]:
        """Yields the lines that say what was screened, and what was left out."""
        companies = len({lead.company for lead in leads})
        yield self.say("counts", passages=screening.passages, companies=companies, leads=len(leads))
        if screening.parties:
            yield self.say("watching", count=len(screening.parties))
        if screening.left_out:
            yield self.say("left_out", count=screening.left_out)

    def remarks(self, answer: Answer) -> str:
        """Returns what makes an answer less than it seems: a match only likely, or an event not its own or not so."""
        likely = [self.say("likely", name=answer.company)] if answer.match == "likely" else []
        through = [self.say(f"through_{answer.through}")] if answer.through else []
        status = [] if answer.status is Status.REPORTED else [self.say(answer.status)]
        return self.say("comma").join(likely + through + status)

    def ties(self, party: Party | None) -> list[str]:
        return [self._tie(tie) for tie in party.ties] if party else []

    def _tie(self, tie: Tie) -> str:
        role = self.say("amount", role=self.say(tie.role), amount=tie.amount) if tie.amount else self.say(tie.role)
        details = list(filter(None, [tie.measure, tie.as_of, self.say("page", page=tie.page) if tie.page else ""]))
        return self.say("details", tie=role, details=self.say("comma").join(details)) if details else role


def pieces(answer: Answer) -> Iterator[tuple[str, str]]:
    """Yields the sentence in pieces, each with its mark: `company`, `event` or none."""
    text, at = plain(answer.sentence), 0
    for start, end in sorted(answer.marks):
        if start > at:
            yield text[at:start], ""
        yield text[start:end], "company" if (start, end) == answer.marks[0] else "event"
        at = end
    if text[at:]:
        yield text[at:], ""
