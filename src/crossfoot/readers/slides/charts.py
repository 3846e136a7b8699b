"""The data behind a native chart, as a table with the chart's title over it."""

from contextlib import suppress
from datetime import date, timedelta
from itertools import takewhile

from crossfoot.language.text import fold
from crossfoot.language.times import without_times
from crossfoot.language.vocabulary import says
from crossfoot.readers import limits
from crossfoot.readers.raw import Item, Line, RawCell, RawTable
from crossfoot.readers.slides.words import A, on_slide
from crossfoot.readers.text import clean
from crossfoot.readers.word.runs import Element
from crossfoot.readers.word.styles import number
from crossfoot.readers.workbook.formats import shown

C = "{http://schemas.openxmlformats.org/drawingml/2006/chart}"
_DAY_ZERO = date(1899, 12, 30)
_DISPLAY_UNITS = {"hundreds": 2, "thousands": 3, "tenThousands": 4, "hundredThousands": 5, "millions": 6}
_DISPLAY_UNITS |= {"tenMillions": 7, "hundredMillions": 8, "billions": 9, "trillions": 12}

Points = dict[int, str]


def chart_items(chart: Element, page: int, budget: limits.Budget) -> list[Item] | None:
    """Return the chart's titles and its table, or None where it has no categories, as a scatter chart has none.

    Periods head the columns, whether they are the categories or the series.
    """
    series = [one for one in chart.iter(f"{C}ser") if one.find(f"{C}val") is not None and not _is_spacer(one)]
    categories = max((_labels(one.find(f"{C}cat")) for one in series), key=len, default={})
    if not any(categories.values()):
        return None
    titles = [
        _words(title) for title in (*chart.iterfind(f"{C}chart/{C}title"), *chart.iterfind(f".//{C}valAx/{C}title"))
    ]
    names = [_name(one, titles[0] if titles and len(series) == 1 else "") for one in series]
    for row in range(len(categories)):
        budget.spend(row, 0, 1, len(series) + 1)
    values = [_values(one, chart) for one in series]
    rows = [
        ["", *names],
        *([name, *(found.get(at, "") for found in values)] for at, name in sorted(categories.items())),
    ]
    if all(map(_is_period, categories.values())) and len(rows) <= limits.COLUMNS:
        rows = [list(column) for column in zip(*rows, strict=True)]
    filled = ((r, c, string) for r, row in enumerate(rows) for c, string in enumerate(row) if string)
    table = RawTable(tuple(RawCell((Line(on_slide(string, page)),), r, c) for r, c, string in filled))
    return [*(Line(on_slide(title, page)) for title in titles if title), table]


def named(table: RawTable, caption: Line) -> RawTable:
    """Return a chart's table with the caption typed over it as the name of its series, if it has one and no name."""
    slots = {(cell.row, cell.column) for cell in table.cells}
    rows, columns = (max(slot[axis] for slot in slots) for axis in (0, 1))
    nameless = [slot for slot, count in (((1, 0), rows), ((0, 1), columns)) if count == 1 and slot not in slots]
    cells = (*table.cells, *(RawCell((Line(caption.text),), *slot) for slot in nameless))
    return RawTable(tuple(sorted(cells, key=lambda cell: (cell.row, cell.column))))


def _is_spacer(series: Element) -> bool:
    """A bar with no fill only holds up the next, in a waterfall chart, unless it shows its value as a total does."""
    is_bar = next(series.iterancestors(f"{C}barChart"), None) is not None
    is_labelled = series.find(f"{C}dLbls/{C}showVal[@val='1']") is not None
    return is_bar and series.find(f"{C}spPr/{A}noFill") is not None and not is_labelled


def _words(element: Element) -> str:
    paragraphs = ("".join(text.text or "" for text in line.iter(f"{A}t")) for line in element.iter(f"{A}p"))
    return clean(" ".join([*paragraphs, *(value.text or "" for value in element.iter(f"{C}v"))]))


def _name(series: Element, title: str) -> str:
    name = next(map(_words, series.iterchildren(f"{C}tx")), "")
    return title if says("panels.unnamed_series", fold(name)) else name


def _points(parent: Element) -> Points:
    return {number(point.get("idx")): clean(point.findtext(f"{C}v") or "") for point in parent.iter(f"{C}pt")}


def _labels(categories: Element | None) -> Points:
    """Return the name of each category. A name on an outer level, such as a year, holds until the next."""
    if categories is None:
        return {}
    levels = [_points(level) for level in categories.iter(f"{C}lvl")] or [_points(categories)]
    code = categories.findtext(f".//{C}formatCode") or "General"
    labels, outer = {}, [""] * (len(levels) - 1)
    for at, label in sorted(levels[0].items()):
        outer = [level.get(at, last) for level, last in zip(levels[1:], outer, strict=True)]
        labels[at] = " ".join([_dated(label, code), *outer]).strip()
    return labels


def _dated(label: str, code: str) -> str:
    with suppress(ValueError, OverflowError):
        return shown(_DAY_ZERO + timedelta(float(label)), code) if "yy" in code.lower() else label
    return label


def _is_period(label: str) -> bool:
    return len(without_times(fold(label)).strip()) < 2


def _shows_shares(labels: Element) -> bool:
    return any(said.get("val", "1") in ("1", "true") for said in labels.iterchildren(f"{C}showPercent"))


def _values(series: Element, chart: Element) -> Points:
    """Return each value as its label shows it, or else as its cell does, since that is its precision."""
    labels = (found for owner in (series, *series.iterancestors()) for found in owner.iterchildren(f"{C}dLbls"))
    # Where a pie's labels give each slice's share, their format is the share's.
    formats = (found.find(f"{C}numFmt") for found in takewhile(lambda found: not _shows_shares(found), labels))
    own = (said.get("formatCode") for said in formats if said is not None and said.get("sourceLinked") != "1")
    code = next(own, None) or series.findtext(f"{C}val//{C}formatCode") or "General"
    unit = chart.find(f".//{C}valAx/{C}dispUnits/{C}builtInUnit")
    divisor = 1 if unit is None or "%" in code else 10 ** _DISPLAY_UNITS.get(unit.get("val", "thousands"), 0)
    values = {}
    for at, written in _points(series.findall(f"{C}val")[0]).items():
        try:
            values[at] = shown(float(written) / divisor, code)
        except ValueError:
            values[at] = "" if written == "#N/A" else written  # that is how a gap in a line is asked for
    return values
