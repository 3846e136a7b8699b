"""`prose-prose`: a figure that no table bears on, against other sentences that state the same fact.

"Our order backlog was $1,284 million at December 31, 2024" conflicts with $1,167 million for the same backlog and date.
A tick here is the weakest kind, since a wrong figure is often copied, and a copy of the whole sentence gives none.
"""

from collections.abc import Iterator
from dataclasses import replace

from crossfoot.records.checks import Basis, Check
from crossfoot.rules.asserting import basis_of, check_of
from crossfoot.rules.judged import FAILING, against_prose
from crossfoot.rules.material import Material

RULE = "prose-prose"


def find_checks(material: Material) -> Iterator[Check]:
    for judgement in against_prose(material):
        if basis_of(link := judgement.link) is Basis.PROSE:
            # Whatever differs between the same two sentences is one finding.
            places = (link.figure.place, link.facts[0].place)
            cause = str(sorted((place.block, place.start - place.offset) for place in places))
            yield replace(check_of(RULE, judgement), cause=cause if judgement.verdict in FAILING else None)
