"""What screening found: answers, and the leads that they make, one for each company and event."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from crossfoot.events.cues import gravity
from crossfoot.events.merging import Mention, companies_of
from crossfoot.events.naming import Known
from crossfoot.events.party import Party, Role, Tie
from crossfoot.events.subject import Relative, Status
from crossfoot.language.text import Span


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
    match: str | None = None  # `certain` or `likely` with a watched company, and `likely` with one by its brand
    marks: Sequence[Span] = ()  # in the sentence: the company, and then the words of the event
    date: str | None = None  # of the article, where its row or record has one
    link: str | None = None
    known: Known = field(default_factory=Known)
    through: Relative | None = None

    @property
    def mention(self) -> Mention:
        return Mention(self.full_name or self.company, self.event, self.known)

    @classmethod
    def of(cls, stored: Mapping[str, Any]) -> "Answer":
        """Returns the answer that `asdict` made this of."""
        watched = stored["watched"] and party_of(stored["watched"])
        marks = [(start, end) for start, end in stored["marks"]]
        known = Known(**{kind: tuple(names) for kind, names in stored.get("known", {}).items()})
        status, through = Status(stored["status"]), Relative(stored["through"]) if stored.get("through") else None
        rebuilt = {"status": status, "watched": watched, "marks": marks, "known": known, "through": through}
        return cls(**{**stored, **rebuilt})


def party_of(stored: Mapping[str, Any]) -> Party:
    ties = tuple(Tie(**{**tie, "role": Role(tie["role"])}) for tie in stored["ties"])
    return Party(stored["name"], ties, tuple(stored["short_names"]))


class Lead(NamedTuple):
    """One company and event, with every answer that tells of it: its own event first, and then the surest."""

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
    left_out: int = 0  # answers whose event is denied, hypothetical, over or long past
    parties: Sequence[Party] = ()  # of the filing, where one was the watch list

    def leads(self) -> list[Lead]:
        """Returns the leads with each company's together, in the order of its gravest."""
        grouped: dict[tuple[str, str], dict[tuple[str, str], Answer]] = {}
        for company, answer in sorted(_with_companies(self.answers), key=lambda pair: _rank(pair[1])):
            # A sentence with both the full name and the short one is one source.
            grouped.setdefault((company, answer.event), {}).setdefault((answer.where, answer.sentence), answer)
        order = {company: rank for rank, company in enumerate(dict.fromkeys(company for company, _ in grouped))}
        leads = [Lead(company, event, [*sources.values()]) for (company, event), sources in grouped.items()]
        return sorted(leads, key=lambda lead: order[lead.company])


def _with_companies(answers: Sequence[Answer]) -> Iterator[tuple[str, Answer]]:
    companies = companies_of([answer.mention for answer in answers if not answer.watched])
    for answer in answers:
        if answer.watched:
            yield answer.watched.name, answer
        else:
            company, is_by_brand = companies[answer.mention]
            yield company, replace(answer, match="likely") if is_by_brand else answer


def _rank(answer: Answer) -> tuple[bool, int, bool, bool, float]:
    is_left_out = answer.status is not Status.REPORTED
    return is_left_out, gravity(answer.event), answer.match == "likely", bool(answer.through), -answer.score
