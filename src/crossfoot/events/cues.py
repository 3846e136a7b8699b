"""The words without which news hardly ever reports an event of a type, and how grave each type is."""

import re
from functools import cache

from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import pattern, says, source, topic

_GRAVE = 12  # types, up to the last credit event


@cache
def cue_of(event: str) -> re.Pattern[str] | None:
    """Returns the pattern for folded text, or None for a type that only a user's own model has."""
    words = [source(f"{name}.{event}") for name in ("set_phrases", "events") if event in topic(name)]
    return re.compile("|".join(words)) if words else None


def is_spelt_out(event: str, folded: str) -> bool:
    """Returns whether a set phrase leaves no doubt that the text tells of the event."""
    return event in topic("set_phrases") and says(f"set_phrases.{event}", folded)


def may_hold(event: str, text: str) -> bool:
    """Returns False only where the type has words, and the text has none of them."""
    cue = cue_of(event)
    return cue is None or cue.search(fold(text)) is not None


def cues_in(event: str, text: str) -> list[Span]:
    """Returns where the type's words stand, but for those in a phrase that means something else."""
    cue, folded = cue_of(event), fold(text)
    words = [word.span() for word in cue.finditer(folded)] if cue else []
    kinds = [kind for kind in ("any", event) if words and kind in topic("near_misses")]
    harmless = [phrase.span() for kind in kinds for phrase in pattern(f"near_misses.{kind}").finditer(folded)]
    return [word for word in words if not any(start < word[1] <= end for start, end in harmless)]


def may_be_told_of(name: str, event: str, text: str) -> bool:
    """Returns whether a sentence with the event's words has the name too, or a word that may stand for it."""
    told = (sentence for sentence in text.split("。") if cue_of(event) is None or cues_in(event, sentence))
    return any(name in sentence or says("news.unnamed", fold(sentence)) for sentence in told)


def gravity(event: str) -> int:
    """Returns 0 for the gravest type, and more for each that matters less to a creditor."""
    types = list(topic("events"))
    return types.index(event) if event in types else len(types)


def is_grave(event: str) -> bool:
    """Returns whether to miss the event costs a creditor more than to read a wrong lead."""
    return gravity(event) < _GRAVE
