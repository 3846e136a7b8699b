"""Word places, checks and decisions in one language, the same way in every report."""

import re
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from pathlib import PurePath

from crossfoot.language.wording import catalogue, word
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.document import Place, SheetCell
from crossfoot.records.result import Finding, Source
from crossfoot.reports import arithmetic
from crossfoot.reports.plain import plain
from crossfoot.review.decisions import Decision, Standing

LABEL = 60  # characters of a heading, caption or label that a place shows
LISTED = 12  # places that a note or the terminal lists; the JSON has them all
QUOTED = 48  # columns, on each side of a figure, that are quoted from another sentence

_WORD = re.compile(r"[A-Za-z0-9$]+(?:[.,'’][A-Za-z0-9]+)*%?")


@dataclass(frozen=True)
class Narrator:
    documents: tuple[Source, ...]
    language: str

    def say(self, key: str, **values: object) -> str:
        return self.say_from("report", key, **values)

    def say_from(self, file: str, key: str, /, **values: object) -> str:
        return catalogue()[f"{file}.{key}"][self.language].format_map(values)

    def word(self, message: Message | None) -> str:
        return plain(word(message, self.language)) if message else ""

    def rule(self, rule: str) -> str:
        return catalogue().get(f"rule-names.{rule}", {}).get(self.language, rule)

    def name(self, document: int) -> str:
        return plain(PurePath(self.documents[document].path).name)

    def locator(self, place: Place, depth: int = 3) -> str:
        """The page or slide, the sheet and cell, or else the innermost headings; and the file, if it is a companion."""
        if place.page is None:
            cells = [f"{o.sheet}!{o.reference}".removeprefix("!") for o in place.origins if isinstance(o, SheetCell)]
            found = plain(cells[0]) if cells else " > ".join(map(shortened, place.headings[-depth:]))
        elif self.documents[place.document].format == "slides":
            found = self.say("slide", page=place.page)
        elif place.page_label and place.page_label != str(place.page):
            found = self.say("page-printed", page=place.page, label=plain(place.page_label))
        else:
            found = self.say("page", page=place.page)
        return f"{self.name(place.document)} {found}".strip() if place.document else found

    def where(self, place: Place) -> str:
        caption = place.caption if place.page is None and place.caption not in place.headings[-1:] else ""
        return _joined(self.locator(place), shortened(caption), labels(place)) or self.say("top")

    def table(self, place: Place, depth: int = 3) -> str:
        """The table that a place is in."""
        name = place.caption or (place.headings[-1] if place.page and place.headings else "")
        name = "" if place.page is None and name in place.headings[-1:] else name
        return _joined(self.locator(place, depth), shortened(name)) or self.say("top")

    def picture(self, place: Place) -> str:
        """Where a picture stands: its page or cell, its name, and the words before it."""
        after = self.say_from("unread", "after", words=shortened(place.context)) if place.context else ""
        return _joined(self.locator(place), shortened(place.caption), after) or self.say("top")

    def evidence(self, check: Check, limit: int = LISTED) -> list[str]:
        """With no pages, a table's place is long, so it is given only for the first of its cells."""
        lines = []
        for before, place in pairwise((check.subject, *check.evidence)):
            beside = place.page is None and place.position[:2] == before.position[:2] and labels(place)
            quoted = self.quoted(place) if place.context not in (before.context, check.subject.context) else ""
            lines.append(f"{plain(place.text)}  {beside or self.where(place)}  {quoted}".rstrip())
        return self.listed(lines, limit)

    def quoted(self, place: Place) -> str:
        """The words about a figure in prose, which has no row and column to say what it is."""
        if place.cell:
            return ""
        before, figure, after = excerpt(
            place, QUOTED // 2 if self.documents[place.document].language == "zh" else QUOTED
        )
        return self.say("quoted", before=before, figure=figure, after=after)

    def arithmetic(self, check: Check) -> str:
        return arithmetic.in_figures(check, self.language)

    def support(self, check: Check) -> str:
        """What a tick rests on, and whether it is exact."""
        if check.verdict is not Verdict.AGREES:
            return ""
        basis = self.say(f"basis-{check.basis}") if check.basis else ""
        exact = "" if check.exact is None else self.say("exact" if check.exact else "rounded")
        return self.say("separator").join(filter(None, (basis, exact)))

    def reasoning(self, check: Check) -> list[str]:
        """What each side was taken to be and, of an unchecked figure, what came nearest and why it would not do."""
        say, nearest = partial(self.say_from, "reasoning"), check.nearest
        lines = [say("about", about=self.word(check.about))] if check.about else []
        if nearest:
            where = f"{self.where(nearest)}  {self.quoted(nearest)}".rstrip()
            lines.append(say("nearest", text=plain(nearest.text), where=where))
        if check.against:
            lines.append(say("nearest-is" if nearest else "against", against=self.word(check.against)))
        if check.differs:
            lines.append(say(f"differs-{check.differs}"))
        return lines + [say("restated")] * check.restated

    def decision(self, decision: Decision) -> str:
        outcome = self.say(decision.outcome) + (f" → {decision.correction}" if decision.correction else "")
        line = self.say(
            "decided", outcome=outcome, who=decision.who, when=f"{decision.when.astimezone():%Y-%m-%d %H:%M}"
        )
        return plain(f"{line} {decision.note}".strip())

    def details(self, finding: Finding) -> list[str]:
        """The lines that follow a finding's statement: the arithmetic, its operands, and what else fails."""
        check = finding.check
        lines = [self.say("should-be", expected=plain(check.expected))] if check.expected else []
        if worked := self.arithmetic(check):
            lines.append(self.say("worked", arithmetic=worked))
        lines += [f"  {line}" for line in self.evidence(check)]
        lines += self.reasoning(check)
        if check.slip:
            lines.append(self.say("likely", slip=self.word(check.slip)))
        lines += self.listed([self.say("also-at", text=plain(p.text), where=self.where(p)) for p in check.also])
        return lines + self.listed(list(dict.fromkeys(map(self._other, finding.others))))

    def note(self, finding: Finding, standing: Standing, place: Place) -> list[str]:
        """All that is known of a finding, for a comment at one of its places in the filing itself."""
        head = self.say("labelled", label=self.say(finding.verdict), text=self.word(finding.check.message))
        disputed = [self.say("disputed")] if standing.disputed else []
        return [
            *self._led_from(finding.subject, place),
            head,
            *self.details(finding),
            *disputed,
            *map(self.decision, standing.current),
        ]

    def _led_from(self, subject: Place, place: Place) -> list[str]:
        """Without this, the subject's expected value would read as the correction of a different figure."""
        if place.text == subject.text:
            return []
        return [self.say("goes-with", text=plain(subject.text), where=self.where(subject))]

    def _other(self, check: Check) -> str:
        verdict, locator = self.say(check.verdict), self.locator(check.subject)
        return self.say("other-check", verdict=verdict, where=locator, message=self.word(check.message))

    def listed(self, lines: list[str], limit: int = LISTED) -> list[str]:
        """The first lines, and then how many more there are."""
        if len(lines) <= limit + 1:
            return lines
        return [*lines[:limit], self.say("more", count=len(lines) - limit)]


def labels(place: Place) -> str:
    """A cell's row and column."""
    return _joined(shortened(place.row_label), shortened(place.column_label))


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def shortened(text: str, limit: int = LABEL) -> str:
    if len(text) <= limit:
        return plain(text)
    start, _ = _word_across(text, limit - 1)
    return plain(text[: start or limit - 1].rstrip() + "…")


def columns(text: str) -> int:
    """Return how wide a text is. A Chinese character takes two columns."""
    return len(text) + sum(character >= "\u2e80" for character in text)


def clipped(text: str, width: int) -> str:
    """Return as much of a text as is so many columns wide."""
    fitting = sum(used <= width for used in accumulate(map(columns, text[: width + 1])))
    return shortened(text, fitting)


def _word_across(text: str, cut: int) -> tuple[int, int]:
    """The word or number that a cut would split. What is left of 6.28% must not read as 8%."""
    return next((found.span() for found in _WORD.finditer(text) if found.start() < cut < found.end()), (cut, cut))


def excerpt(place: Place, reach: int = 160) -> tuple[str, str, str]:
    """The sentence or row before the figure, the figure, and what follows it."""
    end = place.offset + len(place.text)
    before, after = place.context[: place.offset], place.context[end:]
    if len(before) > reach:
        _, start = _word_across(before, len(before) - reach)
        before = "…" + before[start:].lstrip()
    return plain(before), plain(place.text), shortened(after, reach)
