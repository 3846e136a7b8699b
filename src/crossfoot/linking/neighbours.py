"""What the other figures say of a link. If three values of a series match a row, the fourth belongs to that row."""

from collections import defaultdict
from collections.abc import Iterable

from crossfoot.document import Place
from crossfoot.linking.attempts import Attempt

_NEAR_BLOCKS = 2
_MOST_DIGITS = 4.0


class _Tally:
    """For each thing, the figures that vouch for it and how strongly."""

    def __init__(self) -> None:
        self._votes: dict[object, dict[Place, float]] = defaultdict(dict)
        self._totals: dict[object, float] = defaultdict(float)

    def add(self, key: object, figure: Place, weight: float) -> None:
        known = self._votes[key].get(figure, 0.0)
        if weight > known:
            self._votes[key][figure] = weight
            self._totals[key] += weight - known

    def without(self, key: object, figure: Place) -> float:
        return self._totals[key] - self._votes[key].get(figure, 0.0) if key in self._votes else 0.0


def _squashed(digits: float) -> float:
    return digits / (digits + 3)


class Neighbours:
    def __init__(self, attempts: Iterable[Attempt]) -> None:
        self._tally = _Tally()
        for attempt in attempts:
            claim, figure = attempt.claim, attempt.claim.stated.place
            if not claim.guessed and not attempt.timing.rank:
                self._tally.add(("tried", claim.sentence, attempt.candidates[0].line, claim.mentions[0]), figure, 1)
            if attempt.fit.holds:
                self._vouch(attempt, figure, min(_MOST_DIGITS, attempt.digits - 0.4))

    def _vouch(self, attempt: Attempt, figure: Place, weight: float) -> None:
        claim, add = attempt.claim, self._tally.add
        sentence = claim.sentence
        add(("any", sentence), figure, weight)
        add(("periods", sentence, attempt.timing.periods), figure, weight)
        add(("lines", sentence, attempt.lines), figure, weight)
        add(("met", sentence, attempt.candidates[0].line, claim.mentions[0]), figure, 1)
        for period in attempt.timing.periods:
            add(("period", sentence.block, period), figure, weight)
        for mention, line in zip(claim.mentions, attempt.lines, strict=False):
            add(("line", sentence, line), figure, weight)
            add(("named", sentence, line, mention.terms.key), figure, weight)
            add(("name", sentence, mention.terms.key), figure, weight)
            add(("row", sentence, line.first.row), figure, weight)
            add(("grid", sentence, line.grid), figure, weight)
            add(("near line", sentence.block, line), figure, weight)
            add(("near grid", sentence.block, line.grid), figure, weight)
            add(("anywhere", line, mention.terms.key), figure, weight)

    def features(self, attempt: Attempt) -> dict[str, float]:
        """The figure's own fit never counts towards its own link."""
        claim, figure = attempt.claim, attempt.claim.stated.place
        sentence, first, last = claim.sentence, attempt.candidates[0].line, attempt.candidates[-1].line
        name, last_name = claim.mentions[0].terms.key, claim.mentions[-1].terms.key

        def votes(*key: object) -> float:
            return self._tally.without(key, figure)

        def near(kind: str, thing: object) -> float:
            return sum(votes(kind, sentence.block + step, thing) for step in range(-_NEAR_BLOCKS, _NEAR_BLOCKS + 1))

        missed = votes("tried", sentence, first, claim.mentions[0]) - votes("met", sentence, first, claim.mentions[0])
        digits = {
            "others on this line": votes("line", sentence, first),
            "others of this name on this line": votes("named", sentence, first, name),
            "others of this name elsewhere": votes("name", sentence, name) - votes("named", sentence, first, name),
            "others on the last line": votes("line", sentence, last),
            "others of the last name elsewhere": votes("name", sentence, last_name)
            - votes("named", sentence, last, last_name),
            "others on the same lines": votes("lines", sentence, attempt.lines),
            "others on this row": votes("row", sentence, first.first.row),
            "others in this table": votes("grid", sentence, first.grid),
            "others in any table": votes("any", sentence),
            "others in these periods": votes("periods", sentence, attempt.timing.periods),
            "others that miss this line": max(0.0, missed) * 3,
            "nearby on this line": near("near line", first),
            "nearby on the last line": near("near line", last),
            "nearby in this table": near("near grid", first.grid),
            "nearby in this period": min(near("period", period) for period in attempt.timing.periods),
            "this name on this line anywhere": votes("anywhere", first, name),
            "last name on the last line anywhere": votes("anywhere", last, last_name),
        }
        return {feature: _squashed(amount) for feature, amount in digits.items()}
