"""`stated-balance`: figures of one sentence that must balance.

They are assets, liabilities and equity; credit granted, used and unused; and a cost, its depreciation and provisions,
and the carrying amount. `授信额度100亿元，已使用60亿元，未使用45亿元` conflicts. A shortfall may be a minority's share,
a lapsed line of credit or an impairment that is not mentioned, so it counts for less unless one slip explains it.
"""

from collections.abc import Iterator, Sequence

from crossfoot.language.indicators import Lexicon, concept
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.lists import Run, figure_runs, words_before
from crossfoot.observations.prose import Sentence
from crossfoot.observations.running_text import prose
from crossfoot.records.checks import Check, Verdict
from crossfoot.records.expression import apply
from crossfoot.records.fit import Fit, fit
from crossfoot.rules.material import Material
from crossfoot.rules.stated_sum import StatedSum

RULE = "stated-balance"

_BALANCE_SHEET = ("total_assets", "total_liabilities", "equity")
_CREDIT = ("granted", "used", "unused")
_CARRYING = ("gross", "written_off", "provided", "carried")


def find_checks(material: Material) -> Iterator[Check]:
    for sentence in prose(material.sentences, "parts.balanced", figures=3):
        named: dict[str | None, list[Run]] = {}
        for run in figure_runs(sentence):
            named.setdefault(_name(sentence, run, material.lexicon), []).append(run)
        for key, names in (("balance", _BALANCE_SHEET), ("credit", _CREDIT)):
            groups = [named.get(name, []) for name in names]
            for runs in zip(*groups, strict=True) if len({len(group) for group in groups}) == 1 else ():
                yield from _balance(sentence, key, runs)
    for sentence in prose(material.sentences, "parts.of_a_cost", figures=3):
        yield from _carrying_amounts(sentence)


def _name(sentence: Sentence, run: Run, lexicon: Lexicon) -> str | None:
    words = words_before(sentence, run)
    if run[0].unit.kind is not Kind.MONEY or says("parts.no_level", words):
        return None
    if credit := next((name for name in reversed(_CREDIT) if says(f"parts.{name}", words)), None):
        return credit
    for start, end in lexicon.find(words)[-1:]:
        if pattern("parts.is").fullmatch(words, end) and not says("parts.share_of", words[:start]):
            return concept(words[start:end])
    return None


def _sums(sentence: Sentence, runs: Sequence[Run]) -> Iterator[StatedSum]:
    """Yield, for each period, the first figure as the total of the others, where all are exact and in one currency."""
    for figures in zip(*runs, strict=True) if len({len(run) for run in runs}) == 1 else ():
        if figures[0].number and all(one.unit.is_like(figures[0].unit) and not one.hedge for one in figures):
            yield StatedSum(sentence, figures[0], figures[1:])


def _balance(sentence: Sentence, key: str, runs: Sequence[Run]) -> Iterator[Check]:
    may_fall_short = key == "credit" or says("parts.net_assets", words_before(sentence, runs[-1]))
    for whole in _sums(sentence, runs):
        is_open = whole.fit is Fit.FAILS and may_fall_short and whole.excess < 0 and not whole.slipped()
        yield whole.check(RULE, key, Verdict.DOUBTFUL if is_open else whole.fit.verdict, whole.parts[-1])


def _carrying_amounts(sentence: Sentence) -> Iterator[Check]:
    """Yield the checks of each cost that is followed, with no other amount between, by the steps down from it."""
    steps: dict[str, Run] = {}
    for run in figure_runs(sentence):
        words = words_before(sentence, run)
        plain = all(figure.unit.kind is Kind.MONEY and figure.number >= 0 for figure in run)
        plain = plain and not says("parts.no_level", words) and not says("parts.of_which", words)
        step = next((step for step in _CARRYING if plain and says(f"parts.{step}", words)), "")
        steps = {step: run} if step == "gross" else steps | {step: run} if step and steps and step not in steps else {}
        complete = "provided" in steps and ("written_off" in steps or not says("parts.cost", sentence.folded))
        for whole in _sums(sentence, list(steps.values())) if step == "carried" and len(steps) > 2 else ():
            # 净值 may be struck before the impairment.
            is_unimpaired = fit(whole.total, apply("+", whole.parts[0], whole.parts[-1])).holds
            if whole.fit.holds or (not is_unimpaired and (whole.excess > 0 or complete or whole.slipped())):
                yield whole.check(RULE, "carrying", whole.fit.verdict, whole.parts[-1])
