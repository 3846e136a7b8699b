"""Describe each attempt in numbers, for the ranker. Whether the figure itself fits is never among them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from crossfoot.context.filing import Scope
from crossfoot.language.text import is_chinese
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import says
from crossfoot.linking.attempts import Attempt
from crossfoot.linking.claim import Claim, Dating
from crossfoot.linking.discourse import Passage
from crossfoot.linking.neighbours import Neighbours
from crossfoot.linking.recomputing import Method

Groups = tuple[dict[str, float], ...]
"""Features of the claim, the arithmetic, the rivals, the neighbours, the first line and the last line."""


def describe(passage: Passage, attempts: Sequence[Attempt], neighbours: Neighbours) -> Iterator[Groups]:
    """For the attempts of one claim."""
    of_claim = _of_claim(passage, attempts[0].claim)
    likeness = [
        sum(candidate.likeness for candidate in a.candidates) / len(a.candidates) - a.timing.rank / 4 for a in attempts
    ]
    values = [f"{attempt.value:.3g}" for attempt in attempts]
    counts, best = Counter(values), max(likeness)
    best_of = dict(sorted(zip(values, likeness, strict=True), key=lambda pair: pair[1]))
    runner_up = sorted(best_of.values())[-2] if len(best_of) > 1 else best - 2
    for attempt, own, value in zip(attempts, likeness, values, strict=True):
        rival = runner_up if best_of[value] == best else best
        of_rivals = {
            "behind the best": min(3.0, best - own),
            "lead over other values": max(-2.0, min(2.0, best_of[value] - rival)),
            "lines with this value": min(counts[value] - 1, 4) / 4,
        }
        lines = attempt.candidates[0].features, attempt.candidates[-1].features
        yield of_claim, _of_arithmetic(attempt), of_rivals, neighbours.features(attempt), *lines


def _of_claim(passage: Passage, claim: Claim) -> dict[str, float]:
    figure, folded, direction = claim.figure, claim.sentence.folded, claim.direction
    clause = passage.clause_at(figure.start + 1)
    return {
        "chinese": is_chinese(folded),
        "guessed": claim.guessed,
        "sentence has formulas": bool(passage.reading.formulas),
        "figures in sentence": min(len(claim.sentence.figures), 8) / 8,
        "money": figure.unit.kind is Kind.MONEY,
        "percent": figure.unit.kind is Kind.PERCENT,
        "points": figure.unit.kind is Kind.POINTS,
        "no unit": figure.unit.scale is None,
        "hedged": figure.hedge is not None,
        "move": claim.earlier is not None,
        "move without direction": claim.earlier is not None and not claim.sign,
        "direction word beside": bool(direction and direction.adjacent),
        "several indicators": len(claim.mentions) > 1,
        "hypothetical": says("links.hypothetical", folded[: clause[1]]),
        "after a qualifier": says("links.part_of", folded[: figure.start]),
        "qualified in clause": says("links.part_of", folded[slice(*clause)]),
        "parent in prose": passage.scope is Scope.PARENT,
        "other company in prose": passage.scope is Scope.OTHER,
        "company named": passage.names_a_company,
        "own company named": says("context.own_company", folded[: figure.start]),
        "restatement": says("context.restated", folded),
        "prose in statements": claim.sentence.setting.in_statements,
    }


def _of_arithmetic(attempt: Attempt) -> dict[str, float]:
    found, timing, facts = attempt.sum, attempt.timing, attempt.facts
    first, last = facts[0], facts[-1]
    features: dict[str, float] = {f"method {method.name.lower()}": found.method is method for method in Method}
    features |= {f"dating {dating.name.lower()}": timing.dating is dating for dating in Dating}
    return features | {
        "timing rank": min(timing.rank, 3) / 3,
        "other length of period": any(fact.period not in timing.periods for fact in facts),
        "assumed unit": found.assumed_unit,
        "unsigned": found.unsigned,
        "nil": any(fact.nil for fact in facts),
        "rate cell": first.unit.is_rate,
        "one table": first.grid is last.grid,
        "one scope": first.scope is last.scope,
        "one column": first.column is last.column,
        "part exceeds whole": found.method is Method.SHARE and abs(attempt.value) > 1,
        "negative for positive": attempt.value < 0 < attempt.claim.figure.number and not attempt.claim.earlier,
    }


def names(groups: Groups) -> list[str]:
    return [f"{position}: {name}" for position, group in enumerate(groups) for name in group]


def numbers(groups: Groups) -> list[float]:
    return [number for group in groups for number in group.values()]
