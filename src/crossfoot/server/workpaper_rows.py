"""Tell which figure each row of a filled-in workpaper is about.

A row has a hidden key, but a reviewer decides on what the row shows. The two part when rows are sorted without the
hidden column, so a key counts only where what the row shows does not speak against it.
"""

from collections import defaultdict
from functools import cached_property

from rapidfuzz import fuzz

from crossfoot.language.wording import catalogue
from crossfoot.records.document import Place
from crossfoot.reports.plain import plain
from crossfoot.reports.workbook.filled_in import FilledSheet, Key, Row
from crossfoot.server.sightings import Sighting, Sightings

_REACH = 40  # characters on each side of a figure that are compared; a row quotes more than these
_LABEL = 24  # characters of a heading or a label, which a row may show cut short
_ALIKE = 80  # per cent, for the words of a row whose figures are those of another draft

_Quote = tuple[str, str, str]


class RowFinder:
    """Finds the rows of one sheet in one draft."""

    def __init__(self, sheet: FilledSheet, draft: Sightings) -> None:
        self._sheet, self._draft = sheet, draft
        self._keys = {row.key.finding: row.key for row in sheet.rows if row.key}

    def find(self, row: Row) -> Key | None:
        """Return the id of the row's figure or table, and the fingerprint that it had when the row was written."""
        own = None if self._is_shuffled else row.key
        shown = self._shown(row)
        if own and (not shown or own.finding in {figure.id for figure in shown}):
            keyed = self._draft.by_id(own.finding)
            if keyed and (shown or _could_be(row, keyed)):
                return own
        if len(shown) != 1:
            return None
        return Key((self._keys.get(shown[0].id) or own or shown[0]).fingerprint, shown[0].id)

    @cached_property
    def _is_shuffled(self) -> bool:
        """Whether any row shows a figure whose key stands in another row."""
        for row in self._sheet.rows:
            shown = {figure.id for figure in self._shown(row)}
            if row.key and row.key.finding not in shown and not shown.isdisjoint(self._keys):
                return True
        return False

    def _shown(self, row: Row) -> list[Sighting]:
        """Return the figures that are printed as the row quotes them. Of twins, those whose place it names best."""
        twins = self._by_quote.get(_squeezed(row.quote), []) if row.quote else []
        scores = [_place_named(row, twin.place) for twin in twins]
        return [self._or_table(row, twin) for twin, score in zip(twins, scores, strict=True) if score == max(scores)]

    def _or_table(self, row: Row, figure: Sighting) -> Sighting:
        """A table's row shows one of its figures."""
        table = self._tables.get(figure.place.block) if figure.place.cell else None
        keyed = table and (table.id == (row.key and row.key.finding) or figure.id not in self._keys)
        called_one = not set(row.shown).isdisjoint(catalogue()["workpaper.kind-table"].values())
        return table if table and (called_one or (keyed and table.id in self._keys)) else figure

    @cached_property
    def _tables(self) -> dict[int, Sighting]:
        return {table.place.block: table for table in self._draft.tables.values()}

    @cached_property
    def _by_quote(self) -> dict[_Quote, list[Sighting]]:
        found = defaultdict(list)
        for figure in self._draft.figures.values():
            found[_squeezed(_quote(figure.place))].append(figure)
        return dict(found)


def _quote(place: Place) -> _Quote:
    return place.context[: place.offset], place.text, place.context[place.offset + len(place.text) :]


def _squeezed(quote: _Quote) -> _Quote:
    before, figure, after = ("".join(plain(text).split()) for text in quote)
    return before[-_REACH:], figure, after[:_REACH]


def _place_named(row: Row, place: Place) -> int:
    """Return how many of a place's page, heading, caption and column the row shows."""
    labels = filter(None, (*place.headings[-1:], place.caption, place.column_label))
    return (str(place.page) in row.shown) + sum(any(label[:_LABEL] in cell for cell in row.shown) for label in labels)


def _could_be(row: Row, keyed: Sighting) -> bool:
    """Say whether a row that quotes no figure of the draft may yet be about the one that its key names."""
    if not row.quote or not row.key or row.key.finding.startswith("table-"):
        return True
    shown, printed = _squeezed(row.quote), _squeezed(_quote(keyed.place))
    if row.key.fingerprint == keyed.fingerprint:
        return shown[1] == printed[1]
    return fuzz.ratio(*("".join(filter(str.isalpha, "".join(quote))) for quote in (shown, printed))) >= _ALIKE
