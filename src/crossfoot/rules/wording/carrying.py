"""A cost less its depreciation and provisions against the carrying amount, all in one sentence.

An impairment that the sentence does not mention would make the carrying amount smaller, so such a shortfall is raised
only where one slip explains it.
"""

from collections.abc import Iterator

from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import says
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Check
from crossfoot.rules.wording.lists import Run, figure_runs, lead_in
from crossfoot.rules.wording.sums import Sum

_STEPS = ("gross", "written_off", "provided", "carried")


def carrying_amounts(sentence: Sentence, rule: str) -> Iterator[Check]:
    """The steps must follow each other with no other amount between them."""
    steps: dict[str, Run] = {}
    for run in figure_runs(sentence) if len(sentence.figures) > 2 else ():
        step = _step(sentence, run)
        if step == "gross":
            steps = {step: run}
        elif step and steps and step not in steps:
            steps[step] = run
        else:
            steps = {}
        if step == "carried":
            yield from _judge(sentence, rule, steps) if len(steps) > 2 else ()
            steps = {}


def _step(sentence: Sentence, run: Run) -> str | None:
    words = sentence.folded[slice(*lead_in(sentence, run[0].start))]
    plain = all(figure.unit.kind is Kind.MONEY and figure.number >= 0 and not figure.hedge for figure in run)
    if not plain or says("parts.no_level", words) or says("series.part", words):
        return None
    return next((step for step in _STEPS if says(f"parts.{step}", words)), None)


def _judge(sentence: Sentence, rule: str, steps: dict[str, Run]) -> Iterator[Check]:
    if len({len(run) for run in steps.values()}) > 1:
        return
    for figures in zip(*steps.values(), strict=True):
        gross, *parts = map(sentence.operand, figures)
        whole = Sum(gross, parts)
        # 净值 may be struck before the impairment.
        unimpaired = Sum(gross, [parts[0], parts[-1]])
        if whole.fit.holds:
            yield whole.tick(rule, "carrying")
        elif gross.number and not unimpaired.fit.holds:
            complete = "provided" in steps and ("written_off" in steps or not says("parts.cost", sentence.folded))
            if whole.excess > 0 or complete or whole.slipped():
                yield whole.failure(rule, "carrying", whole.fit.verdict, parts[-1])
