"""`claim-sentence`: a sentence against its own figures, as in "rose 20% from 100 to 125".

A change, a growth rate or a share that no table bears on is recomputed from the levels that its sentence states. A
level is never ticked this way, because nothing but itself vouches for it. Nor is anything in a sentence that the tables
cast doubt on: one that is left from an earlier draft still agrees with itself.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from crossfoot.language.vocabulary import says
from crossfoot.observations.claims import Claim
from crossfoot.observations.prose import Sentence
from crossfoot.observations.spelled import Change, spelled_changes
from crossfoot.records.checks import Basis, Check, Message
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import significant_digits
from crossfoot.rules.asserting import check_of
from crossfoot.rules.citing import describe
from crossfoot.rules.material import Material
from crossfoot.rules.reporting import compared

RULE = "claim-sentence"
_SURENESS = 0.95  # the wording alone says which figure is which


def find_checks(material: Material) -> Iterator[Check]:
    checks = (check_of(RULE, one) for one in material.judged.against_prose)
    matched = (check for check in checks if check.basis is Basis.SENTENCE)
    return iter({check.subject: check for check in (*matched, *_spelled_out(material))}.values())


def _spelled_out(material: Material) -> Iterator[Check]:
    """These need no formula, so they reach forecasts and markets too."""
    for passage, lines in groupby(material.claims, lambda line: line.first.passage):
        claims = {claim.figure: claim for line in lines for claim in line.facts}
        for change in spelled_changes(passage.sentence):
            claim = claims[change.figure]
            with suppress(ArithmeticError):
                found = fit(claim.operand, change.expression)
                is_open = material.judged.is_left_to_prose(found.verdict, claim, [claims[one] for one in change.levels])
                if is_open and (found.holds or _may_be_raised(passage.sentence, found, change)):
                    yield _check(claim, change, found)


def _may_be_raised(sentence: Sentence, found: Fit, change: Change) -> bool:
    """Round or hedged figures may be rounder than they look, and a move may be on a basis of its own."""
    figures = (change.figure, *change.levels)
    loose = any(one.hedge or (one.number % 100 == 0 and not one.unit.is_rate) for one in figures)
    slight = found is Fit.OFF_BY_ONE and significant_digits(change.figure.number) < 3
    words = sentence.folded[min(one.start for one in figures) : max(one.end for one in figures)]
    return not (loose or slight or says("links.excluding", words) or says("changes.mean", words))


def _check(claim: Claim, change: Change, found: Fit) -> Check:
    key, own = "claims.agrees" if found.holds else "claims.differs", Message("claims.own_figures")
    check = compared(RULE, found.verdict, claim.operand, change.expression, Basis.SENTENCE, key, what=own)
    return replace(check, sureness=_SURENESS, about=describe(claim.topic, claim.period, claim.scope))
