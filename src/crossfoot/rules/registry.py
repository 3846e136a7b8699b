"""The rules, by the names that users know them by. The file of that name has a `find_checks` for the material."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from itertools import chain

from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.progress import Progress, silent
from crossfoot.rules.deputy import Deputy, Rule
from crossfoot.rules.material import Material
from crossfoot.workers import give_back_memory

_FAMILIES = (
    ("claim-table", "claim-sentence", "outsize-amount"),  # the prose against arithmetic
    ("footing", "share-column", "derived-cell", "part-whole", "unreadable-cell"),  # one table
    ("table-table", "identity", "defined-ratio"),  # several tables
    ("malformed-figure", "series-unit", "period-count", "impossible-date", "maturity"),  # misprints
    ("listed-parts", "stated-balance", "shareholdings"),  # sums in a sentence
    ("trend", "direction", "movement", "stated-sign", "peers", "largest"),  # words about figures
    ("prose-prose", "capital-numerals", "reference"),  # one passage against another
)
RULES: dict[str, Rule] = {
    name: import_module(f"crossfoot.rules.{name.replace('-', '_')}").find_checks for name in chain(*_FAMILIES)
}

# Any rule may ask for anything at any time: these lists change how long a check takes, and never what it finds.
# A worker begins these, which need no formulas, once the formulas are read. The slow ones go first, with those that
# share their arithmetic together. The quick ones are left to whichever process is free first.
_QUICK = (
    *("unreadable-cell", "identity", "malformed-figure", "series-unit", "period-count"),
    *("impossible-date", "maturity", "listed-parts", "stated-balance", "shareholdings", "direction"),
    *("capital-numerals", "reference"),
)
_ERRANDS = (("table-table",), ("footing", "share-column", "derived-cell"), *((name,) for name in _QUICK))
# Matching the prose goes last here, so that it does not take its memory at the same time as the worker's matching.
_NEED_MATCHING = ("claim-sentence", "claim-table", "prose-prose")
_HERE = (*(name for name in RULES if name not in chain(_NEED_MATCHING, *_ERRANDS)), *_NEED_MATCHING)


def load_rules() -> None:
    """Warms a worker, which has to import this module, and so every rule, in order to call it."""


def run_rules(material: Material, progress: Progress = silent, deputy: Deputy | None = None) -> list[Check]:
    """The checks of every rule, in the order of `RULES`. The figures of a rule that is off are left unchecked."""
    _ = material.extraction  # naming it sets the workers going
    errands = {names: deputy.start([RULES[name] for name in names]) for names in _ERRANDS} if deputy else {}
    material.team.release()  # nothing later is shared, and their memory is better given back
    found: dict[str, list[Check]] = {}
    # The errands come last and from the back, where the worker may not have come yet.
    for names in (*((name,) for name in _HERE), *reversed(_ERRANDS)):
        run = partial(_run, names, material)
        found.update(zip(names, errands[names].result(run) if names in errands else run(), strict=True))
        give_back_memory()
        progress("checking", len(found), len(RULES))
    off = material.config.rules_off
    return [_turned_off(check) if check.rule in off else check for name in RULES for check in found[name]]


def _run(names: Sequence[str], material: Material) -> list[list[Check]]:
    return [list(RULES[name](material)) for name in names]


def _turned_off(check: Check) -> Check:
    stated = check.stated if check.stated and check.stated.place == check.subject else None
    return Check(
        check.rule, Verdict.UNCHECKED, check.subject, Message("findings.rule-off", {"rule": check.rule}), stated
    )
