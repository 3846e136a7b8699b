"""Labels from arithmetic: a sentence is kept when one reading of each of its figures computes, and no rival does.

The model proposes the entities and a reading. The rivals are that reading with another indicator, time, denominator
or kind of change. Where only a rival computes, it becomes the label, and that is where the model learns the most.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product, takewhile

from crossfoot.formulas.extractor import Extractor
from crossfoot.formulas.formula import Value
from crossfoot.formulas.frames import Frame, Quantity, When
from crossfoot.formulas.notation import names
from crossfoot.language.figures import find_figures
from crossfoot.language.indicators import Lexicon, bare_label, concept
from crossfoot.language.periods import Period
from crossfoot.language.times import read_time
from crossfoot.language.units import Kind
from crossfoot.training.amounts import Amount, Lookup, amount_of, amounts_of, changed, comparable, in_order
from crossfoot.training.examples import Example
from crossfoot.training.filings import Ledger
from crossfoot.training.framing import frame_of
from crossfoot.training.targets import view

_MOST_AMOUNTS = 80  # of one name; among more, something would fit by chance
_MOST_ENTITIES = 30
_OTHER_KIND = {"rise": "up", "up": "rise", "fall": "down", "down": "fall"}
_DIGITS_TO_OVERRULE = 3  # a rival replaces the model's reading only where chance is unlikely to explain the fit


def mine(ledger: Ledger, extractor: Extractor) -> Iterator[tuple[Example, bool]]:
    """Each confirmed sentence, and whether the arithmetic corrected the model."""
    tables, lexicon = _Tables(ledger), Lexicon()
    for reading in extractor.read([text for text in ledger.sentences if find_figures(text)], Lexicon(ledger.amounts)):
        if reading.formulas and len(reading.entities) <= _MOST_ENTITIES:
            proposed = Example(reading.text, reading.entities, reading.formulas, ledger.name)
            if confirmed := _Sentence(proposed, tables, lexicon).confirmed():
                yield confirmed, confirmed.formulas != proposed.formulas


class _Tables:
    def __init__(self, ledger: Ledger) -> None:
        self.calendar, self._by_label = ledger.calendar, ledger.amounts
        self._concepts = {label: concept(label) for label in ledger.amounts}
        self._found: dict[str, list[Amount]] = {}

    def amounts(self, words: str) -> list[Amount]:
        """Of the rows of this name, then of those whose names hold it or are held by it."""
        if words not in self._found:
            name, meaning = bare_label(words), concept(words)
            alike = [
                label
                for label, its in self._concepts.items()
                if label in name or name in label or (its and its == meaning)
            ]
            alike.sort(
                key=lambda label: 0 if meaning and self._concepts[label] == meaning else abs(len(label) - len(name))
            )
            self._found[words] = list(dict.fromkeys(a for label in alike for a in self._by_label[label]))[
                :_MOST_AMOUNTS
            ]
        return self._found[words]


class _Sentence:
    def __init__(self, example: Example, tables: _Tables, lexicon: Lexicon) -> None:
        self._example, self._tables, self._lexicon = example, tables, lexicon
        self._figures = {f"v{number}": figure for number, figure in enumerate(find_figures(example.text), 1)}
        self._indicators = list({example.words(name): name for name in example.entities if name[0] == "i"}.values())
        self._periods = {n: read_time(example.words(n), tables.calendar) for n in example.entities if n[0] == "t"}

    def confirmed(self) -> Example | None:
        example = self._example
        stated = [formula.right.name for formula in example.formulas if isinstance(formula.right, Value)]
        if stated != list(self._figures) or len(stated) != len(example.formulas):
            return None  # arithmetic cannot confirm that a figure has no formula, nor that words state a trend
        seen = view(example, self._lexicon, given=True)
        frames = [frame for formula in example.formulas if (frame := frame_of(formula, seen.tokens, seen.nodes))]
        vouched = self._vouched(frames)
        chosen = list(takewhile(bool, (self._only_reading(frame, frame in vouched) for frame in frames)))
        if len(chosen) != len(stated):
            return None
        formulas = tuple(frame.formula() for frame in chosen if frame)
        used = {name for formula in formulas for name in names(formula)}
        return replace(
            example, entities={n: span for n, span in example.entities.items() if n in used}, formulas=formulas
        )

    def _vouched(self, frames: list[Frame]) -> set[Frame]:
        """The readings that the sentence's own levels give, and those levels."""
        levels = {
            (f.quantity.subjects[0], f.when): f
            for f in frames
            if f.base is None and f.quantity == Quantity(f.quantity.subjects[:1])
        }
        vouched: set[Frame] = set()
        for frame in set(frames) - set(levels.values()):
            quantity = frame.quantity
            operands = [
                levels.get(key)
                for key in product(quantity.subjects + quantity.others, {frame.when, frame.base or frame.when})
            ]
            if all(operands) and self._holds(
                frame, lambda name, when: [amount_of(self._figures[levels[name, when].value])]
            ):
                vouched |= {frame, *filter(None, operands)}
        return vouched

    def _only_reading(self, frame: Frame, vouched: bool) -> Frame | None:
        holds = vouched or self._holds(frame, self._in_tables)
        rivals = [
            rival
            for rival in dict.fromkeys(self._rivals(frame))
            if rival != frame and self._holds(rival, self._in_tables)
        ]
        if holds:
            return None if rivals else frame
        # Rows are matched loosely, so a fit under another subject is too often the same row under a vaguer name.
        digits = len(self._figures[frame.value].number.normalize().as_tuple().digits)
        same_subject = len(rivals) == 1 and rivals[0].quantity.subjects == frame.quantity.subjects
        return rivals[0] if same_subject and digits >= _DIGITS_TO_OVERRULE else None

    def _rivals(self, frame: Frame) -> Iterator[Frame]:
        quantity, figure = frame.quantity, self._figures[frame.value]
        for name in self._indicators:
            if name not in quantity.subjects + quantity.others:
                yield replace(frame, quantity=replace(quantity, subjects=(name,)))
                if figure.unit.is_rate and frame.change == "level":
                    yield replace(frame, quantity=Quantity(quantity.subjects, "/", (name,)))
        for name, periods in self._periods.items():
            if len(periods) == 1 and periods[0] not in (
                self._period(frame.when),
                frame.base and self._period(frame.base),
            ):
                yield replace(frame, when=When(name), base=frame.base and When(name, before=True))
        if frame.base:
            yield replace(frame, change="level", base=None)
        # A rate or points. The direction is the words' to give, not the arithmetic's: a filing may have it wrong.
        if figure.unit.kind is Kind.PERCENT and frame.change in _OTHER_KIND:
            yield replace(frame, change=_OTHER_KIND[frame.change])

    def _period(self, when: When) -> Period | None:
        """None where the sentence does not say."""
        periods = self._periods.get(when.time, ())
        if when.before or len(periods) < (when.member or 1) or (len(periods) > 1 and not when.member):
            return None
        return periods[(when.member or 1) - 1]

    def _in_tables(self, indicator: str, when: When) -> list[Amount]:
        amounts = self._tables.amounts(self._example.words(indicator)) if indicator != "it" else []
        if period := self._period(when):
            return [amount for amount in amounts if amount.period and amount.period.matches(period)]
        later = self._period(replace(when, before=False)) if when.before else None
        return (
            [amount for amount in amounts if amount.period and 0 < later.end - amount.period.end <= 12]
            if later
            else amounts
        )

    def _holds(self, frame: Frame, lookup: Lookup) -> bool:
        figure = self._figures[frame.value]
        if frame.sign != "=" or frame.change == "cagr" or (frame.change in ("up", "down") and not figure.unit.is_rate):
            return False
        results = amounts_of(frame.quantity, frame.when, lookup)
        if frame.base:
            pairs = product(amounts_of(frame.quantity, frame.base, lookup), results)
            results = [changed(frame.change, a, b) for a, b in pairs if in_order(a, b) and comparable(a, b)]
        # A bare `$3,925` is in whatever the filing counts in.
        scales = (1,) if figure.unit.scale and figure.unit.scale != 1 else (1, 1e3, 1e6)
        _, low, high = amount_of(figure)
        # A result far coarser than the figure would fit almost anything.
        widest = max(4 * (high - low), abs(high) / 50)
        return any(
            r.low < high * s and low * s < r.high and r.high - r.low < widest * s for r in results for s in scales
        )
