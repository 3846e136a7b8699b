"""Variations of a labelled sentence whose formulas are still known."""

import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from crossfoot.formulas.formula import Measure, Relation, Span, Value
from crossfoot.formulas.frames import Frame
from crossfoot.formulas.notation import names, renamed
from crossfoot.formulas.tokens import Tokens, overlaps
from crossfoot.language.cues import CUES
from crossfoot.language.indicators import Lexicon
from crossfoot.language.text import fold, language_of
from crossfoot.training.examples import Example
from crossfoot.training.framing import frame_of
from crossfoot.training.grammar import grammar
from crossfoot.training.synthesis import Stock
from crossfoot.training.targets import view

_OPPOSITE = {"rise": "fall", "fall": "rise", "up": "down", "down": "up"}
_CAUSE = CUES.index("cause")


def edited(example: Example, edits: Iterable[tuple[Span, str]]) -> Example:
    """With other words at these spans, which are apart and cut no entity in two."""
    text, entities = example.text, example.entities
    for (start, end), words in sorted(edits, reverse=True):
        text, shift = text[:start] + words + text[end:], len(words) - (end - start)
        entities = {name: (a + shift * (a >= end), b + shift * (b >= end)) for name, (a, b) in entities.items()}
    return replace(example, text=text, entities=entities)


def measures(example: Example, lexicon: Lexicon) -> dict[str, str]:
    """The indicators that could stand in any sentence, each as an `amount` or a `ratio`."""
    found = {}
    for formula in example.formulas:
        if isinstance(formula.left, Measure) and isinstance(formula.right, Value):
            found[formula.left.indicator] = "ratio" if "%" in fold(example.words(formula.right.name)) else "amount"
        elif isinstance(formula.left, Relation) and formula.left.operator == "/":
            found |= {name: "amount" for name in names(formula.left) if name[0] == "i"}
    return {name: kind for name, kind in found.items() if name != "it" and lexicon.find(example.words(name))}


def tail(example: Example, tokens: Tokens) -> str | None:
    """A last clause that gives a cause and holds no entity."""
    end = max(end for _, end in example.entities.values())
    comma = fold(example.text).find(",", end, end + 2)
    cues = [cue for cue, start in zip(tokens.cues, tokens.starts, strict=True) if start > comma]
    return example.text[comma:-1] if comma >= 0 and _CAUSE in cues[:3] and len(cues) < 40 else None


def with_other_indicators(example: Example, stock: Stock, lexicon: Lexicon, draw: random.Random) -> Example:
    edits: dict[Span, str] = {}
    for name, kind in measures(example, lexicon).items():
        words, other = example.words(name), draw.choice(stock[kind])
        mentions = [match.span() for match in re.finditer(re.escape(words), example.text, re.IGNORECASE)]
        cutting = [
            s for s in mentions if s not in example.entities.values() and overlaps(s, [*example.entities.values()])
        ]
        if not cutting and not any(overlaps(span, list(edits)) for span in mentions) and draw.random() < 0.7:
            edits |= dict.fromkeys(mentions, other)
    return edited(example, edits.items())


def with_other_directions(example: Example, lexicon: Lexicon, draw: random.Random) -> Example:
    """Each direction word becomes a synonym or an opposite, and the formulas that it governs follow it."""
    seen = view(example, lexicon, given=True)
    frames = [frame_of(formula, seen.tokens, seen.nodes) for formula in example.formulas]
    words = _direction_words(example)
    governors = [_governor(example, frame, words) if frame and frame.change in _OPPOSITE else None for frame in frames]
    for frame, at in zip(frames, governors, strict=True):
        rising = frame and frame.change in ("rise", "up")
        if frame is None or (frame.change in _OPPOSITE and (at is None or rising != (words[at][1] == 0))):
            return example  # a trend, or a direction that no word here accounts for
    flipped = {span: draw.random() < 0.4 for span in words}
    edits = [(span, draw.choice(sides[side ^ flipped[span]])) for span, (sides, side) in words.items()]
    formulas = [
        replace(frame, change=_OPPOSITE[frame.change]).formula() if frame and at and flipped[at] else formula
        for formula, frame, at in zip(example.formulas, frames, governors, strict=True)
    ]
    return edited(replace(example, formulas=tuple(formulas)), edits)


Directions = dict[Span, tuple[Sequence[Sequence[str]], int]]
"""Each direction word, with the words of its kind for a rise and for a fall, and which of the two it is."""


def _direction_words(example: Example) -> Directions:
    folded, entities = fold(example.text), list(example.entities.values())
    found: Directions = {}
    for sides in grammar(language_of(example.text)).directions:
        for side, words in enumerate(sides):
            for match in re.finditer(rf"(?<![a-z负])(?:{'|'.join(words)})(?![a-z率速])", folded):
                if not overlaps(match.span(), entities + list(found)):
                    found[match.span()] = (sides, side)
    return found


def _governor(example: Example, frame: Frame, words: Directions) -> Span | None:
    start, end = example.entities[frame.value]
    folded, nouns = fold(example.text), grammar(language_of(example.text)).after_figure
    for span in sorted(words):
        gap = folded[end : span[0]]
        if (
            span[0] >= end
            and folded[slice(*span)] in nouns
            and re.fullmatch(r"\W*(?:or \S+ ?\S*|(?!and)[a-z-]+)? ?", gap)
        ):
            return span
    return max((span for span in words if span[1] <= start), default=None)


def spliced(first: Example, second: Example) -> Example:
    """Two sentences as one long one, unless the second would then lean on the first."""
    leaning = {"it", "now"} & {name for example in (first, second) for f in example.formulas for name in names(f)}
    if (
        leaning
        or not first.formulas
        or not second.formulas
        or max(b for _, b in first.entities.values()) == len(first.text)
    ):
        return first
    joint = "; " if first.text[-1].isascii() else "；"
    shift, count = len(first.text) - 1 + len(joint), max(int(name[1:]) for name in first.entities)
    renaming = {name: f"{name[0]}{int(name[1:]) + count + 1}" for name in second.entities}
    entities = {renaming[name]: (start + shift, end + shift) for name, (start, end) in second.entities.items()}
    formulas = tuple(renamed(formula, renaming.__getitem__) for formula in second.formulas)
    return Example(first.text[:-1] + joint + second.text, {**first.entities, **entities}, first.formulas + formulas)
