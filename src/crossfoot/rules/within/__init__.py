"""The rules that stay within one table: `footing`, `share-column` and `derived-cell`.

They are worked out together, since a cell that one of them explains is no mistake for another.
"""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from crossfoot.records.checks import Check
from crossfoot.rules.material import Material
from crossfoot.rules.within import derived, footing, shares
from crossfoot.rules.within.continued import continued_tables
from crossfoot.rules.within.outside import OutsideTotals
from crossfoot.rules.within.tables import check_table

_checked: WeakKeyDictionary[Material, list[Check]] = WeakKeyDictionary()


def check_footing(material: Material) -> Iterator[Check]:
    return _checks_of(footing.RULE, material)


def check_shares(material: Material) -> Iterator[Check]:
    return _checks_of(shares.RULE, material)


def check_derived(material: Material) -> Iterator[Check]:
    return _checks_of(derived.RULE, material)


def _checks_of(rule: str, material: Material) -> Iterator[Check]:
    if material not in _checked:
        totals = OutsideTotals(material)
        tables = continued_tables(material.grids)
        _checked[material] = [check for grids in tables for check in check_table(grids, totals)]
    return (check for check in _checked[material] if check.rule == rule)
