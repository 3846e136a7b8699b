"""A second look at the linker's misses, with the rest of the sentence and the tables round it in view.

The ranker judges one figure at a time. What the other figures show may excuse a miss that it was sure of, or confirm
one that it was not.
"""

from itertools import groupby

from crossfoot.linking.weighing import Judgement
from crossfoot.records.checks import Verdict
from crossfoot.records.document import Place
from crossfoot.records.fit import Fit
from crossfoot.rules.material import Material, once_a_filing
from crossfoot.rules.review.case import Case
from crossfoot.rules.review.confirming import Confirmations
from crossfoot.rules.review.excusing import is_excused, is_explained

_MILDER = {Verdict.CONFLICTS: Verdict.DOUBTFUL, Verdict.DOUBTFUL: Verdict.UNCHECKED}
_EXCUSED, _CONFIRMED = 0.5, 0.8  # the most and the least sureness


@once_a_filing
def reviewed(material: Material) -> dict[Place, Judgement]:
    judgements = dict(material.judgements)
    confirmations = Confirmations(material)
    for passage, group in groupby(material.statements, lambda statement: statement.passage):
        places = [(each, passage.sentence.place((each.figure.start, each.figure.end))) for each in group]
        judged = {each.figure: judgements[place] for each, place in places if place in judgements}
        for statement, place in places:
            found = judged.get(statement.figure)
            if found and found.attempt.fit is Fit.FAILS:
                judgements[place] = _reviewed(Case(statement, found, judged, material.index), confirmations)
    return judgements


def _reviewed(case: Case, confirmations: Confirmations) -> Judgement:
    found = case.judgement
    confirmed = None if found.verdict is Verdict.CONFLICTS else confirmations.of(case)
    if not confirmed and found.verdict not in _MILDER:
        return found
    if is_explained(case):
        return found._replace(verdict=Verdict.UNCHECKED)
    if is_excused(case):
        return found._replace(verdict=_MILDER.get(found.verdict, found.verdict), sureness=min(found.sureness, _EXCUSED))
    return (
        confirmed._replace(verdict=Verdict.CONFLICTS, sureness=max(found.sureness, _CONFIRMED)) if confirmed else found
    )
