"""Word the request list, so that a request reads the same in the workpaper and in the marked-up filing."""

from crossfoot.records.result import Finding
from crossfoot.reports.narrator import LISTED, Narrator
from crossfoot.review.requests import Request


def heading(request: Request, narrator: Narrator) -> str:
    return narrator.say_from("support", "request", number=request.number, support=kind(request, narrator))


def kind(request: Request, narrator: Narrator) -> str:
    return narrator.say_from("support", request.support)


def where(request: Request, narrator: Narrator) -> str:
    place = request.first.subject
    return narrator.table(place) if request.table else narrator.where(place) if place.text else narrator.picture(place)


def reasons(request: Request, finding: Finding, narrator: Narrator) -> list[str]:
    """Return why one of a request's entries is unchecked, and where else its fact stands."""
    lines = [narrator.word(finding.check.message), *narrator.reasoning(finding.check)]
    if request.table or len(request.findings) == 1:
        return lines
    others = dict.fromkeys(
        narrator.locator(other.subject, depth=1) for other in request.findings if other is not finding
    )
    places = narrator.say("semicolon").join(narrator.listed(list(others), LISTED))
    return [*lines, narrator.say_from("support", "repeated", places=places)]
