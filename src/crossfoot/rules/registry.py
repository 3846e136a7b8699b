"""The rules, by the names that users know them by. Each is a function from the material to its checks."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.progress import Progress, silent
from crossfoot.rules.capital_numerals import check_capitals
from crossfoot.rules.claim_sentence import check_own_figures
from crossfoot.rules.claim_table import check_claims
from crossfoot.rules.defined_ratio import check_ratios
from crossfoot.rules.deputy import Deputy, Rule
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
from crossfoot.workers import give_back_memory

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

# Any rule may ask for anything at any time: these lists change how long a check takes, and never what it finds.
# A worker runs the slow rules of the tables, with those that share their arithmetic together.
_OF_TABLES = (("table-table",), ("footing", "share-column", "derived-cell"))
# The others run while the workers read the formulas, so those that need none go first. Matching the prose goes last, so
# that it does not take its memory at the same time as the worker's matching.
_NEED_FORMULAS = (
    "defined-ratio",
    "trend",
    "movement",
    "largest",
    "stated-sign",
    "peers",
    "claim-sentence",
    "claim-table",
    "prose-prose",
)


def load_rules() -> None:
    """Warms a worker, which has to import this module, and so every rule, in order to call it."""


def run_rules(material: Material, progress: Progress = silent, deputy: Deputy | None = None) -> list[Check]:
    """The checks of every rule, in the order of `RULES`. The figures of a rule that is off are left unchecked."""
    _ = material.extraction  # naming it sets the workers going
    errands = {names: deputy.start([RULES[name] for name in names]) for names in _OF_TABLES} if deputy else {}
    material.team.release()  # nothing later is shared, and their memory is better given back
    found: dict[str, list[Check]] = {}
    for names in _in_turn():
        run = partial(_run, names, material)
        found.update(zip(names, errands[names].result(run) if names in errands else run(), strict=True))
        give_back_memory()
        progress("checking", len(found), len(RULES))
    off = material.config.rules_off
    return [_turned_off(check) if check.rule in off else check for name in RULES for check in found[name]]


def _in_turn() -> list[tuple[str, ...]]:
    """The rules of the tables come last and from the back, where the worker may not have come yet."""
    later = {*_NEED_FORMULAS, *chain.from_iterable(_OF_TABLES)}
    first = [name for name in RULES if name not in later]
    return [*((name,) for name in (*first, *_NEED_FORMULAS)), *reversed(_OF_TABLES)]


def _run(names: Sequence[str], material: Material) -> list[list[Check]]:
    return [list(RULES[name](material)) for name in names]


def _turned_off(check: Check) -> Check:
    stated = check.stated if check.stated and check.stated.place == check.subject else None
    return Check(
        check.rule, Verdict.UNCHECKED, check.subject, Message("findings.rule-off", {"rule": check.rule}), stated
    )
