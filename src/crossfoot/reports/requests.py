"""Word the request list, so that a request reads the same in the workpaper and in the marked-up filing."""

from crossfoot.records.result import Finding
from crossfoot.reports.narrator import Narrator
from crossfoot.reports.plain import plain
from crossfoot.review.requests import Request
from crossfoot.review.tables import CELL_RULE, RULE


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
    if finding is request.table:
        return lines + narrator.listed(
            [_own_reason(cell, narrator) for cell in request.findings if _has_check(cell)], 5
        )
    if request.table or len(request.findings) == 1:
        return lines
    others = dict.fromkeys(
        narrator.locator(other.subject, depth=1) for other in request.findings if other is not finding
    )
    places = narrator.say("semicolon").join(narrator.listed(list(others)))
    return [*lines, narrator.say_from("support", "repeated", places=places)]


def _has_check(cell: Finding) -> bool:
    """Say whether a rule reached the cell and gave a reason, as for a total that could not be footed."""
    return cell.rule not in (RULE, CELL_RULE)


def _own_reason(cell: Finding, narrator: Narrator) -> str:
    reason = narrator.say("semicolon").join([narrator.word(cell.check.message), *narrator.reasoning(cell.check)])
    return narrator.say("labelled", label=plain(cell.subject.text), text=reason)
