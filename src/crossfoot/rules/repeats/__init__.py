"""`table-table`: a fact that two tables give must be the same in both, at whatever scale each prints it.

Two cells are one fact when their rows agree in their other periods, when their tables agree in their other rows, or
when rows of the same name differ by one slip of the hand among many digits. Tables that differ in many cells are taken
to be on different bases, and are left alone. The tables of other documents count too.
"""

from collections.abc import Iterator

from crossfoot.records.checks import Check
from crossfoot.rules.lines import read_lines
from crossfoot.rules.material import Material
from crossfoot.rules.repeats.links import Link, Links
from crossfoot.rules.repeats.lookalikes import Lookalikes
from crossfoot.rules.repeats.pairs import find_pairs
from crossfoot.rules.repeats.restating import Restatements
from crossfoot.rules.repeats.scales import is_rescaled, wrong_units
from crossfoot.rules.repeats.shifts import shifted_rows
from crossfoot.rules.repeats.sureness import CERTAIN
from crossfoot.rules.repeats.verdicts import Verdicts

RULE = "table-table"


def check_repeats(material: Material) -> Iterator[Check]:
    grids = [*material.grids, *material.companion_grids]
    lines = read_lines(grids, material.glossary)
    yield from shifted_rows(RULE, (line for own in lines.values() for line in own))
    pairs = [pair for pair in find_pairs(lines) if not pair.first.grid.filing.index]
    yield from wrong_units(RULE, pairs)
    links = Links([pair for pair in pairs if not is_rescaled(pair)])
    verdicts = Verdicts(RULE, links.agreeing())
    yield from verdicts.ticks()
    lookalikes = (twins for twins in Lookalikes(grids, material.glossary) if not twins.first.grid.filing.index)
    differing = [*links.differing(), *(Link(twins, CERTAIN) for twins in lookalikes)]
    if material.companion_grids:
        restatements = Restatements(material.grids, material.sentences)
        differing = [link for link in differing if not restatements.explain(link.twins)]
    yield from verdicts.failures(differing)
