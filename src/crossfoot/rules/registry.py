"""The rules that need no formula. Each is a function from the material to its checks."""

from collections.abc import Callable, Iterable

from crossfoot.checks import Check
from crossfoot.rules.material import Material
from crossfoot.rules.repeats import check_repeats

Rule = Callable[[Material], Iterable[Check]]

RULES: dict[str, Rule] = {
    # Within one table.
    # Between tables.
    "table-table": check_repeats,
    # Wording.
}
