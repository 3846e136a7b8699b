"""Figures of one sentence that must balance: assets, liabilities and equity; credit granted, used and unused.

Net assets may leave out the minority's share, and a line of credit may have lapsed in part, so a shortfall in those is
only a doubt.
"""

from collections.abc import Iterator

from crossfoot.language.indicators import Lexicon, concept
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Check, Verdict
from crossfoot.records.fit import Fit
from crossfoot.rules.material import Material
from crossfoot.rules.wording.carrying import carrying_amounts
from crossfoot.rules.wording.lists import Run, figure_runs, lead_in
from crossfoot.rules.wording.sums import Sum
from crossfoot.rules.wording.texts import prose

RULE = "stated-balance"

_BALANCE_SHEET = ("total_assets", "total_liabilities", "equity")
_CREDIT = ("granted", "used", "unused")


def check_balances(material: Material) -> Iterator[Check]:
    for sentence in prose(material):
        yield from carrying_amounts(sentence, RULE)
        if len(sentence.figures) > 2 and says("parts.balanced", sentence.folded):
            named: dict[str | None, list[Run]] = {}
            for run in figure_runs(sentence):
                if run[0].unit.kind is Kind.MONEY:
                    named.setdefault(_name(sentence, run, material.lexicon), []).append(run)
            for key, names in (("balance", _BALANCE_SHEET), ("credit", _CREDIT)):
                groups = [named.get(name, []) for name in names]
                if len({len(group) for group in groups}) == 1:
                    for runs in zip(*groups, strict=True):
                        yield from _judge(sentence, key, runs)


def _name(sentence: Sentence, run: Run, lexicon: Lexicon) -> str | None:
    words = sentence.folded[slice(*lead_in(sentence, run[0].start))]
    if says("parts.no_level", words):
        return None
    if credit := next((name for name in reversed(_CREDIT) if says(f"parts.{name}", words)), None):
        return credit
    for start, end in lexicon.find(words)[-1:]:
        if pattern("parts.is").fullmatch(words, end) and not says("parts.share_of", words[:start]):
            return concept(words[start:end])
    return None


def _judge(sentence: Sentence, key: str, runs: tuple[Run, ...]) -> Iterator[Check]:
    if len({len(run) for run in runs}) > 1:
        return
    last_name = sentence.folded[slice(*lead_in(sentence, runs[-1][0].start))]
    for figures in zip(*runs, strict=True):
        if any(figure.hedge for figure in figures) or len({f.unit.name or "CNY" for f in figures}) > 1:
            continue
        total, *parts = map(sentence.operand, figures)
        whole = Sum(total, parts)
        if whole.fit.holds:
            yield whole.tick(RULE, key)
        elif total.number:
            excusable = whole.excess < 0 and (key == "credit" or says("parts.net_assets", last_name))
            sure = whole.fit is Fit.FAILS and (not excusable or whole.slipped())
            yield whole.failure(RULE, key, Verdict.CONFLICTS if sure else Verdict.DOUBTFUL, parts[-1])
