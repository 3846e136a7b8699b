"""The rules, by the names that users know them by. Each is a function from the material to its checks."""

from collections.abc import Callable, Iterable

from crossfoot.records.checks import Check
from crossfoot.rules.capital_numerals import check_capitals
from crossfoot.rules.claim_sentence import check_own_figures
from crossfoot.rules.claim_table import check_claims
from crossfoot.rules.defined_ratio import check_ratios
from crossfoot.rules.derived_cell import check_derived
from crossfoot.rules.direction import check_directions
from crossfoot.rules.footing import check_footing
from crossfoot.rules.identity import check_identities
from crossfoot.rules.impossible_date import check_dates
from crossfoot.rules.largest import check_largest
from crossfoot.rules.listed_parts import check_parts
from crossfoot.rules.malformed_figure import check_malformed
from crossfoot.rules.material import Material
from crossfoot.rules.maturity import check_maturities
from crossfoot.rules.movement import check_moves
from crossfoot.rules.outsize_amount import check_outsize
from crossfoot.rules.part_whole import check_parts_of_wholes
from crossfoot.rules.peers import check_peers
from crossfoot.rules.period_count import check_period_count
from crossfoot.rules.reference import check_references
from crossfoot.rules.repeats import check_repeats
from crossfoot.rules.series_unit import check_series_units
from crossfoot.rules.share_column import check_shares
from crossfoot.rules.shareholdings import check_holdings
from crossfoot.rules.stated_balance import check_balances
from crossfoot.rules.stated_sign import check_signs
from crossfoot.rules.trend import check_trends
from crossfoot.rules.unreadable_cell import check_unreadable
from crossfoot.rules.wording.restated import check_restated

Rule = Callable[[Material], Iterable[Check]]

RULES: dict[str, Rule] = {
    # The prose.
    "claim-table": check_claims,
    "claim-sentence": check_own_figures,
    "outsize-amount": check_outsize,
    # Within one table.
    "footing": check_footing,
    "share-column": check_shares,
    "derived-cell": check_derived,
    "part-whole": check_parts_of_wholes,
    "unreadable-cell": check_unreadable,
    # Between tables.
    "table-table": check_repeats,
    "identity": check_identities,
    "defined-ratio": check_ratios,
    # Wording.
    "malformed-figure": check_malformed,
    "series-unit": check_series_units,
    "period-count": check_period_count,
    "impossible-date": check_dates,
    "maturity": check_maturities,
    "listed-parts": check_parts,
    "stated-balance": check_balances,
    "shareholdings": check_holdings,
    "trend": check_trends,
    "direction": check_directions,
    "movement": check_moves,
    "stated-sign": check_signs,
    "peers": check_peers,
    "largest": check_largest,
    "prose-prose": check_restated,
    "capital-numerals": check_capitals,
    "reference": check_references,
}
