"""What screening found: answers, and the leads that they make, one for each company and event."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from crossfoot.events.cues import gravity
from crossfoot.events.names import Likeness, is_full, likeness
from crossfoot.events.party import Party, Role, Tie
from crossfoot.events.subject import Status
from crossfoot.language.text import Span, fold


@dataclass(frozen=True, slots=True)
class Answer:
    """One company and event in one passage."""

    company: str  # as written
    event: str
    score: float
    where: str
    sentence: str
    full_name: str | None = None
    status: Status = Status.REPORTED
    watched: Party | None = None
    match: str | None = None  # with the watched company: `certain` or `likely`
    marks: Sequence[Span] = ()  # in the sentence: the company, and then the words of the event
    date: str | None = None  # of the article, where its row or record has one
    link: str | None = None

    @classmethod
    def of(cls, stored: Mapping[str, Any]) -> "Answer":
        """Returns the answer that `asdict` made this of."""
        watched = stored["watched"] and party_of(stored["watched"])
        marks = [(start, end) for start, end in stored["marks"]]
        return cls(**{**stored, "status": Status(stored["status"]), "watched": watched, "marks": marks})


def party_of(stored: Mapping[str, Any]) -> Party:
    ties = tuple(Tie(**{**tie, "role": Role(tie["role"])}) for tie in stored["ties"])
    return Party(stored["name"], ties, tuple(stored["short_names"]))


class Lead(NamedTuple):
    """One company and event, with every answer that tells of it, the surest first."""

    company: str
    event: str
    sources: list[Answer]

    @property
    def best(self) -> Answer:
        return self.sources[0]


@dataclass(frozen=True, slots=True)
class Screening:
    passages: int
    answers: Sequence[Answer]
    warnings: Sequence[str]
    left_out: int = 0  # answers whose event is denied, hypothetical or long past
    parties: Sequence[Party] = ()  # of the filing, where one was the watch list

    def leads(self) -> list[Lead]:
        """Returns the leads with each company's together, in the order of its gravest."""
        companies = _companies(self.answers)
        grouped: dict[tuple[str, str], dict[tuple[str, str], Answer]] = {}
        for answer in sorted(self.answers, key=_rank):
            company = answer.watched.name if answer.watched else companies[answer.full_name or answer.company]
            # A sentence with both the full name and the short one is one source.
            grouped.setdefault((company, answer.event), {}).setdefault((answer.where, answer.sentence), answer)
        order = {company: rank for rank, company in enumerate(dict.fromkeys(company for company, _ in grouped))}
        leads = [Lead(company, event, [*sources.values()]) for (company, event), sources in grouped.items()]
        return sorted(leads, key=lambda lead: order[lead.company])


def _rank(answer: Answer) -> tuple[bool, int, bool, float]:
    return answer.status is not Status.REPORTED, gravity(answer.event), answer.match == "likely", -answer.score


def _companies(answers: Sequence[Answer]) -> dict[str, str]:
    """Returns, for each name, the fullest name of its company. A name that several companies could have keeps apart."""
    names = {answer.full_name or answer.company for answer in answers if not answer.watched}
    heads: dict[str, list[str]] = {}  # by each character, since a fuller name holds the first of a shorter one
    companies: dict[str, str] = {}
    for name in sorted(names, key=lambda name: (not is_full(name), -len(name), name)):
        others = heads.get(fold(name).removeprefix("*").removeprefix("st")[:1], [])
        alike = {other: how for other in others if (how := likeness(name, other)) >= Likeness.CLOSE}
        best = [other for other, how in alike.items() if how is max(alike.values())]
        companies[name] = best[0] if len(best) == 1 else name
        for character in set(fold(name)) if companies[name] == name else ():
            heads.setdefault(character, []).append(name)
    return companies
