"""Rewrite the tied figures of a sentence, and the words of direction that go with them."""

import re
from collections import defaultdict
from decimal import Decimal

from crossfoot.drafts.recomputing import is_move
from crossfoot.language.directions import direction_of
from crossfoot.language.figures import reprint
from crossfoot.language.opposites import turned
from crossfoot.language.text import Span, fold, is_chinese
from crossfoot.language.units import Kind as UnitKind
from crossfoot.language.vocabulary import pattern, says
from crossfoot.records.checks import Message
from crossfoot.records.expression import value
from crossfoot.refresh.amounts import Amount
from crossfoot.refresh.edits import Kind
from crossfoot.refresh.redline import Redline

_SMALL = Decimal(10)  # per cent
_DIGITS = re.compile(r"[\d.,]*\d")


def rewrite_figures(line: Redline) -> None:
    """A figure that cannot simply be retyped has its outcome changed to the reason why."""
    governed: dict[Span, list[Span]] = defaultdict(list)
    for span, amount in line.tied.items():
        if word := _word_of(line, span):
            governed[word].append(span)
        elif _turns(line, span) and not _may_take_sign(line, span):
            line.outcomes[span] = amount.left("reword")
        else:
            _retype(line, span, amount.number)
    for word, spans in governed.items():
        _rewrite_changes(line, word, spans)
    _turn_between_levels(line)
    _note_a_change_called_small(line, [span for spans in governed.values() for span in spans])


def _retype(line: Redline, span: Span, number: Decimal) -> None:
    if number != line.figures[span].number:
        printed = line.printed(span)
        is_bracketed = number < 0 < line.figures[span].number and not is_chinese(line.sentence.folded)
        words = _DIGITS.sub(r"(\g<0>)", reprint(printed, -number)) if is_bracketed else reprint(printed, number)
        line.edit(span, words, Kind.FIGURE, line.tied[span].why)


def _turns(line: Redline, span: Span) -> bool:
    return line.tied[span].number * line.figures[span].number < 0


def _word_of(line: Redline, span: Span) -> Span | None:
    """The word that gives a change its sign. `增长率为-3%` has its sign in the figure."""
    folded = line.sentence.folded
    word = direction_of(folded, span)
    if not word or not word.sign or line.figures[span].number < 0 or folded.startswith("率", word.span[1]):
        return None
    return word.span if word.adjacent or _is_a_change(line.tied[span]) else None


def _is_a_change(amount: Amount) -> bool:
    """It was worked out as one, or copied from a column of changes."""
    columns = [fold(operand.place.column_label) for operand in amount.found.now[1:]]
    return is_move(amount.found.tie.formula) or (len(columns) == 1 and says("links.move", columns[0]))


def _may_take_sign(line: Redline, span: Span) -> bool:
    """Chinese prose prints a minus. English says `loss`, which is for the author to word, or else `gain (loss)`."""
    folded = line.sentence.folded
    if line.figures[span].unit.kind is UnitKind.QUANTITY or line.tied[span].found.is_unsigned:
        return False
    if folded.endswith("+", 0, span[0]):
        return False
    if not is_chinese(folded):
        if _is_a_change(line.tied[span]):
            return False
        *named, since = pattern("drafts.either_sign").split(folded[: span[0]])
        return bool(named) and not says("drafts.signed_name", since) and not since.endswith("(")
    return not says("drafts.signed_name", folded)


def _rewrite_changes(line: Redline, word: Span, spans: list[Span]) -> None:
    """Rewrite the changes that one word governs, and the word if they have all turned round."""
    turning = [span for span in spans if _turns(line, span)]
    opposite = turned(line.sentence.text, word) if turning == spans else None
    takes_signs = len(spans) > 1 and "分别" in line.sentence.folded  # as in 分别增长5%和-3%
    line.has_turned |= bool(turning)
    for span in spans:
        amount = line.tied[span]
        if turning and not opposite and not takes_signs:
            line.outcomes[span] = amount.left("reword")
        else:
            _retype(line, span, abs(amount.number) if opposite else amount.number)
    if opposite:
        line.edit(*opposite, Kind.WORD, Message("refresh.turned"))
        echo = pattern("drafts.echo").match(line.sentence.folded, spans[-1][1])
        if echo and (again := turned(line.sentence.text, echo.span("word"))):
            line.edit(*again, Kind.WORD, Message("refresh.turned"))


def _turn_between_levels(line: Redline) -> None:
    """`rose to 5 from 4` has no change to carry its word, so the two levels decide."""
    folded = line.sentence.folded
    levels = {span: amount for span, amount in line.tied.items() if len(amount.found.now) == 2}
    for word in (*pattern("links.rise").finditer(folded), *pattern("links.fall").finditer(folded)):
        after = next((span for span in line.figures if span[0] >= word.end()), None)
        if after not in levels or not pattern("drafts.towards").match(folded, word.end()):
            continue
        row = [span for span in levels if _row_of(levels[span]) == _row_of(levels[after])]
        # One row may give several things, such as a profit and the same for each share.
        pair = [levels[span] for span in row if len(row) == 2 or span >= after][:2]
        if len(pair) == 2 and _order_turned(*pair) and (opposite := turned(line.sentence.text, word.span())):
            line.edit(*opposite, Kind.WORD, Message("refresh.turned"))
            line.has_turned = True


def _note_a_change_called_small(line: Redline, changes: list[Span]) -> None:
    rates = [span for span in changes if span in line.edits and line.figures[span].unit.is_rate]
    words = pattern("drafts.steady").search(line.sentence.folded)
    if len(rates) != 1 or not words or words.start() in line.skipped:
        return
    if abs(line.tied[rates[0]].number) > max(_SMALL, line.figures[rates[0]].number):
        line.note(words.span(), Message("refresh.no-longer-small", {"rate": line.text(rates[0])}))


def _row_of(amount: Amount) -> tuple[object, ...]:
    cell = amount.found.now[1].place
    return cell.document, cell.block, cell.row_label


def _order_turned(first: Amount, second: Amount) -> bool:
    was = [amount.found.tie.stated.number * amount.found.tie.stated.scale for amount in (first, second)]
    return (was[0] - was[1]) * (value(first.found.expression) - value(second.found.expression)) < 0
