"""Word what a check did not cover, the same way for one filing and for many."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from crossfoot.reports.narrator import Narrator, shortened
from crossfoot.reports.plain import plain


def page_ranges(pages: Sequence[int]) -> str:
    """Return pages as `3, 7-9`."""
    runs = [[page for _, page in run] for _, run in groupby(enumerate(sorted(pages)), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def not_read(narrator: Narrator, form: str | None, pages: Sequence[int], parts: Iterable[tuple[str, str]]) -> str:
    """Name the unread pages of a file in this format, and its unread parts, each given as a kind and a name."""
    unit = ("slide" if form == "slides" else "page") + ("s" if len(pages) > 1 else "")
    named = [narrator.say_from("unread", unit, pages=page_ranges(pages))] if pages else []
    named += [narrator.say_from("unread", kind, name=shortened(name)).strip() for kind, name in parts]
    return narrator.say("separator").join(named)


def settings_lines(narrator: Narrator, settings: str | None, rules_off: Sequence[str]) -> list[str]:
    """Name the settings file that was used, and the rules that are off by the names that the file gives them."""
    used = [narrator.say_from("unread", "settings", path=plain(settings))] if settings else []
    return used + ([narrator.say_from("unread", "rules-off", rules=", ".join(rules_off))] if rules_off else [])
