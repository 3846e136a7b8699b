"""The rules, by the names that users know them by. Each is a function from the material to its checks."""

from collections.abc import Callable, Iterable

from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.progress import Progress, silent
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
from crossfoot.rules.prose_prose import check_sentences
from crossfoot.rules.reference import check_references
from crossfoot.rules.series_unit import check_series_units
from crossfoot.rules.share_column import check_shares
from crossfoot.rules.shareholdings import check_holdings
from crossfoot.rules.stated_balance import check_balances
from crossfoot.rules.stated_sign import check_signs
from crossfoot.rules.table_table import check_repeats
from crossfoot.rules.trend import check_trends
from crossfoot.rules.unreadable_cell import check_unreadable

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
    "prose-prose": check_sentences,
    "capital-numerals": check_capitals,
    "reference": check_references,
}

# Rules run while other processes read the formulas, so those that need none go first.
# Any rule may ask for anything at any time: this list changes how long a check takes, and never what it finds.
_NEED_FORMULAS = (
    "claim-table",
    "claim-sentence",
    "prose-prose",
    "defined-ratio",
    "trend",
    "movement",
    "largest",
    "stated-sign",
    "peers",
)


def run_rules(material: Material, progress: Progress = silent) -> list[Check]:
    """The checks of every rule, in the order of `RULES`. The figures of a rule that is off are left unchecked."""
    _ = material.extraction  # naming it sets the workers going
    found: dict[str, list[Check]] = {}
    for done, name in enumerate(sorted(RULES, key=_NEED_FORMULAS.__contains__), 1):
        found[name] = list(RULES[name](material))
        progress("checking", done, len(RULES))
    off = material.config.rules_off
    return [_turned_off(check) if check.rule in off else check for name in RULES for check in found[name]]


def _turned_off(check: Check) -> Check:
    stated = check.stated if check.stated and check.stated.place == check.subject else None
    return Check(
        check.rule, Verdict.UNCHECKED, check.subject, Message("findings.rule-off", {"rule": check.rule}), stated
    )
