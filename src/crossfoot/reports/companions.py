"""Word the tie-out against each companion, for the reports that list it."""

from crossfoot.reports.narrator import Narrator, labels
from crossfoot.reports.plain import plain
from crossfoot.review.tie_out import Tally, Tie, TieOut


def letter(document: int) -> str:
    """Return the letter by which marks and sheets name a companion. The filing has none."""
    return chr(ord("A") + (document - 1) % 26) * (1 + (document - 1) // 26) if document else ""


def title(tie_out: TieOut, narrator: Narrator) -> str:
    return narrator.say_from("tie-out", "title", name=narrator.name(tie_out.document))


def counts(counted: TieOut | Tally, narrator: Narrator) -> str:
    return narrator.say_from("tie-out", "counts", **counted.counts)


def headline(tie_out: TieOut, narrator: Narrator) -> str:
    return narrator.say("labelled", label=title(tie_out, narrator), text=counts(tie_out, narrator))


def name(tally: Tally, narrator: Narrator) -> str:
    return narrator.table(tally.place, depth=1) if tally.place else narrator.say_from("tie-out", "prose")


def line(tally: Tally, narrator: Narrator) -> str:
    return narrator.say("labelled", label=name(tally, narrator), text=counts(tally, narrator))


def theirs(tie: Tie) -> str:
    """Return the companion's side of a tie as it is printed there."""
    return "; ".join(plain(place.text) for place in tie.theirs)


def difference(tie: Tie, narrator: Narrator) -> str:
    where, there = labels(tie.place) or narrator.locator(tie.place), narrator.locator(tie.theirs[0], depth=1)
    ours = plain(tie.place.text)
    return narrator.say_from("tie-out", "difference", where=where, ours=ours, theirs=theirs(tie), there=there)
