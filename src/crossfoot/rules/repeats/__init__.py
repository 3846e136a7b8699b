"""`table-table`: a fact that two tables give must be the same in both, at whatever scale each prints it.

Two cells are one fact when their rows agree in their other periods, when their tables agree in their other rows, or
when rows of the same name differ by one slip of the hand among many digits. Tables that differ in many cells are taken
to be on different bases, and are left alone.
"""

from collections.abc import Iterator

from crossfoot.checks import Check
from crossfoot.rules.lines import read_lines
from crossfoot.rules.material import Material
from crossfoot.rules.repeats.links import Links
from crossfoot.rules.repeats.pairs import find_pairs
from crossfoot.rules.repeats.verdicts import Verdicts


def check_repeats(material: Material) -> Iterator[Check]:
    links = Links(find_pairs(read_lines(material.grids, material.glossary)))
    verdicts = Verdicts("table-table", links.agreeing())
    yield from verdicts.ticks()
    yield from verdicts.failures(links.differing())
