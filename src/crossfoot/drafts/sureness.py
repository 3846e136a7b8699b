"""How likely it is that a tie was no coincidence."""

from decimal import Decimal

from crossfoot.drafts.memory import Tie
from crossfoot.drafts.outline import KeptSentence, KeptTable, Outline
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern, says

CERTAIN = 0.975  # enough for a tick, and to rewrite a figure
SURE = 0.9  # enough for a conflict
LIKELY = 0.5  # enough for a doubt

# By the number of digits: how many times more often a figure equals the right cells than cells picked in error.
_WORTH = (1, 8, 40, 150, 1500, 5000, 15_000, 50_000)


def chance(tie: Tie) -> float:
    """The match was made without the figure's digits, so that they agreed is further evidence."""
    worth = _WORTH[min(significant_digits(tie.stated.number), len(_WORTH) - 1)] if tie.relation == "=" else 1
    return tie.sureness * worth / (tie.sureness * worth + 1 - tie.sureness)


def chance_once_ticked(tie: Tie) -> float:
    """The user was shown a tick, so its breaking is a conflict. Not so for `100%` or `5,000`, which are common."""
    return max(chance(tie), SURE if tie.relation == "=" and significant_digits(tie.stated.number) > 1 else 0)


def is_a_coincidence(tie: Tie, outline: Outline) -> bool:
    """Whether a rate that the law sets is tied to the one that was achieved, as reports of 0.1.0 may have it."""
    sentence, *parts = (outline.holding(term.position) for term in tie.terms)
    if not isinstance(sentence, KeptSentence) or tie.was:
        return False
    cells = zip(parts, tie.terms[1:], strict=True)
    labels = [part.rows[term.position[2][0]].label for part, term in cells if isinstance(part, KeptTable)]
    before = fold(sentence.text[: tie.stated.position[3] - sentence.start])
    is_set = labels and pattern("aspects.before_statutory_rate").search(before)
    return bool(is_set) and not any(says("aspects.statutory_row", fold(label)) for label in labels)


def significant_digits(number: Decimal) -> int:
    """Noughts at the end do not count, since round amounts are often equal by chance. That of `9.0` does."""
    digits = len(number.normalize().as_tuple().digits) if number else 0
    return digits + (abs(number) < 10 and digits < len(number.as_tuple().digits))
