"""How the rules that need no matcher report: a figure against its arithmetic, or something wrong on its face."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from crossfoot.language.figures import reprint
from crossfoot.observations.model import Fact
from crossfoot.records.checks import Basis, Check, Message, Verdict
from crossfoot.records.document import Place
from crossfoot.records.expression import Expression, Operand, rounded_like, value
from crossfoot.records.slips import find_slip
from crossfoot.rules.citing import name_of
from crossfoot.structure.thresholds import UNLIKE

_SURENESS_OF_A_DOUBT = 0.5


def compared(
    rule: str, verdict: Verdict, stated: Operand, formula: Expression, basis: Basis, key: str, /, **words: str | Message
) -> Check:
    """Return a tick, or a failure with its correction and its slip. The message is given both figures."""
    printed, result = stated.place.text, rounded_like(value(formula), stated)
    expected = reprint(printed, result)
    message = Message(key, {"printed": printed, "stated": printed, "expected": expected, **words})
    check = Check(rule, verdict, stated.place, message, stated, formula, basis=basis)
    if verdict is Verdict.AGREES:
        return replace(check, exact=result == stated.number)
    slip = find_slip(stated, formula)
    return replace(check, expected=expected, slip=slip.message if slip else None)


def fault(
    rule: str, key: str, subject: Place, *cited: Place, expected: str | None = None, is_sure: bool = True, **words: str
) -> Check:
    """Return a conflict or a doubt. Its message, of `wording.toml`, is given the subject and the first place cited."""
    given = {"printed": subject.text, "other": cited[0].text if cited else "", "expected": expected or ""}
    verdict, sureness = (Verdict.CONFLICTS, 1.0) if is_sure else (Verdict.DOUBTFUL, _SURENESS_OF_A_DOUBT)
    message = Message(f"wording.{key}", given | words)
    return Check(rule, verdict, subject, message, expected=expected, cited=cited, sureness=sureness)


def ticks(
    rule: str, key: str, fact: Fact, formula: Expression, exact: bool, used: Iterable[Fact], **words: str | Message
) -> Iterator[Check]:
    """Yield a tick for a cell, and one for each figure `used`, which cites only that. `footing.toml` has the words."""
    name, basis, cited = name_of(fact), fact.grid.basis, (fact.place,)
    said = Message(f"footing.{key}", {"name": name, **words})
    yield Check(rule, Verdict.AGREES, fact.place, said, fact.operand, formula, basis=basis, exact=exact)
    key = "part-agrees" if key == "total-agrees" else "operand-agrees"
    helps = Message(f"footing.{key}", {"name": name, "total": fact.place.text})
    yield from (Check(rule, Verdict.AGREES, one.place, helps, cited=cited, basis=basis, exact=exact) for one in used)


def failure(
    rule: str, key: str, fact: Fact, formula: Expression, verdict: Verdict, bits: float, **words: str | Message
) -> Check:
    """Return a conflict or a doubt about a cell, which is the surer the more `bits` speak for its formula."""
    words["name"] = name_of(fact)
    check = compared(rule, verdict, fact.operand, formula, fact.grid.basis, f"footing.{key}", **words)
    least, most = sorted(abs(value(side)) for side in (fact.operand, formula))
    if verdict is Verdict.DOUBTFUL or (0 < least * UNLIKE < most and not check.slip):
        return replace(check, verdict=Verdict.DOUBTFUL, sureness=_SURENESS_OF_A_DOUBT)
    return replace(check, sureness=min(1.0, 0.6 + max(0.0, bits) / 75))


def as_one(failures: Sequence[Check]) -> Iterator[Check]:
    """Yield one check for failures with one cause, such as a row left out of every column."""
    if failures:
        first = min(failures, key=lambda check: check.verdict is not Verdict.CONFLICTS)
        yield replace(first, also=tuple(check.subject for check in failures if check is not first))
