"""The rules, by the names that users know them by. Each is a function from the material to its checks."""

from collections.abc import Callable, Iterable

from crossfoot.checks import Check
from crossfoot.rules.claim_sentence import check_own_figures
from crossfoot.rules.claim_table import check_claims
from crossfoot.rules.material import Material
from crossfoot.rules.repeats import check_repeats
from crossfoot.rules.within.derived import check_derived
from crossfoot.rules.within.footing import check_footing
from crossfoot.rules.within.shares import check_shares

Rule = Callable[[Material], Iterable[Check]]

RULES: dict[str, Rule] = {
    # The prose.
    "claim-table": check_claims,
    "claim-sentence": check_own_figures,
    # Within one table.
    "footing": check_footing,
    "share-column": check_shares,
    "derived-cell": check_derived,
    # Between tables.
    "table-table": check_repeats,
    # Wording.
}
