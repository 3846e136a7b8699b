"""Reading order: a page is cut into bands, and a band that is set in columns into those."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from crossfoot.readers.pdf.draft import Draft
from crossfoot.readers.pdf.figures import is_value
from crossfoot.readers.pdf.page import Rule, Span, lines_of
from crossfoot.readers.pdf.text import has_wide

Item = Span | Draft


class Flow(NamedTuple):
    """What is read from top to bottom between two margins."""

    items: list[Item]
    left: float
    right: float


def find_flows(items: list[Item], rules: list[Rule], known: float | None) -> tuple[list[Flow], float | None]:
    """The flows in order, and the gutter between them. `known` is the gutter of the page before."""
    left, right = min(item.left for item in items), max(item.right for item in items)
    prose = [item for item in items if isinstance(item, Span) and _is_prose(item)]
    best: tuple[int, float | None, list[tuple[bool, list[Item]]]] = (0, None, [])
    for gutter in _gutters(prose, left, right, known):
        central = abs(gutter - (left + right) / 2) < 0.08 * (right - left)
        bands = _bands(items, rules, gutter, central, gutter == known)
        if (count := sum(len(band) for split, band in bands if split)) > best[0]:
            best = count, gutter, bands
    _, gutter_found, bands = best
    if gutter_found is None:
        return [Flow(items, left, right)], None
    flows = []
    for split, band in bands:
        if split:
            for side in _sides(band, gutter_found):
                flows += find_flows(side, rules, None)[0]
        else:
            flows.append(Flow(band, left, right))
    return flows, gutter_found


def _is_prose(span: Span) -> bool:
    long = span.right - span.left > 11 * span.size
    return long and (span.text.count(" ") >= 3 or has_wide(span.text))


def _gutters(prose: list[Span], left: float, right: float, known: float | None) -> Iterator[float]:
    """Just left of where several lines of prose start, or just right of where they end."""
    low, high = left + 0.22 * (right - left), left + 0.75 * (right - left)
    if known and low < known < high:
        yield known
    starts = Counter(round(span.left / 3) * 3 - 5 for span in prose if low < span.left < high)
    yield from (float(x) for x, count in starts.most_common(3) if count > 1)
    ends = sorted(span.right for span in prose if low < span.right < high - 0.1 * (right - left))
    if len(ends) > max(3, 0.5 * len(prose)):
        yield ends[int(0.9 * (len(ends) - 1))] + 6


def _extent(item: Item) -> tuple[float, float]:
    return (item.top, item.bottom) if isinstance(item, Draft) else (item.baseline - 0.8 * item.size, item.baseline)


def _sides(band: list[Item], gutter: float) -> tuple[list[Item], list[Item]]:
    return [i for i in band if i.left + i.right < 2 * gutter], [i for i in band if i.left + i.right >= 2 * gutter]


def _bands(
    items: list[Item], rules: list[Rule], gutter: float, central: bool, known: bool
) -> list[tuple[bool, list[Item]]]:
    """Runs of the page from the top, and whether each is in two columns."""
    barriers = [_extent(item) for item in items if item.left < gutter - 2 and item.right > gutter + 2]
    barriers += [(rule.at, rule.at) for rule in rules if rule.start < gutter - 20 and rule.end > gutter + 20]
    barriers.sort()
    runs: list[tuple[bool, list[Item]]] = []
    passed, floor = 0, -1e9
    for item in sorted(items, key=lambda item: item.middle):
        before = passed
        while passed < len(barriers) and barriers[passed][0] <= item.middle:
            floor, passed = max(floor, barriers[passed][1]), passed + 1
        free = item.middle > floor
        if not runs or passed > before or free != runs[-1][0]:
            runs.append((free, []))
        runs[-1][1].append(item)
    scores = [_evidence(run, gutter, central) if free else 0 for free, run in runs]
    needed = 1 if known or max(scores) > 2 else 2
    bands: list[tuple[bool, list[Item]]] = []
    for (_, run), score in zip(runs, scores, strict=True):
        split = score >= needed
        kept, caption = _without_caption(run, gutter) if split and run is not runs[-1][1] else (run, [])
        if bands and not split and not bands[-1][0]:
            bands[-1][1].extend(kept)
        else:
            bands.append((split, kept))
        if caption:
            bands.append((False, caption))
    return bands


def _evidence(run: list[Item], gutter: float, central: bool) -> int:
    """3 for prose on both sides, 2 for prose beside something else, 1 if it could be columns, 0 if it is not."""
    one, other = ([item for item in side if isinstance(item, Span)] for side in _sides(run, gutter))
    if not all(_sides(run, gutter)):
        return 0
    ending = [span for span in one if span.right > gutter - 8 * span.size and _is_prose(span)]
    starting = [span for span in other if span.left < gutter + 5 * span.size and _is_prose(span)]
    if len(ending) > 2 and len(starting) > 2:
        return 3
    drafts = len(one) + len(other) < len(run)
    if not drafts and _figures_level(one, other):
        return 0
    figures = sum(is_value(span.text) for span in one)
    through = not drafts and _rows_run_through(one, other, figures)
    only_labels = through and not ending and not figures
    if len(starting) > 3 and (central or drafts or figures > 5) and not only_labels:
        return 2
    if through:
        return 0
    if len(ending) > 3 and (drafts or len(other) > 3):
        return 2
    return int(bool(drafts or starting or (figures > 3 and len(other) > 3)))


def _figures_level(one: list[Span], other: list[Span]) -> bool:
    """A wide table may have a column of remarks that reads like prose, with more of each row's figures beyond it."""
    left, right = ({round(span.baseline) for span in side if is_value(span.text)} for side in (one, other))
    return len(left & right) > max(2, 0.75 * max(len(left), len(right)))


def _rows_run_through(one: list[Span], other: list[Span], figures: int) -> bool:
    """The rows of one wide table also leave the gutter free, but right of it they have no labels of their own."""
    lines = lines_of(other)
    if sum(is_value(line.spans[0].text) for line in lines) > 0.3 * len(lines):
        return True
    rows = [line for line in lines if any(is_value(span.text) for span in line.spans)]
    level = sum(any(abs(span.baseline - row.baseline) < 1.2 for span in one) for row in rows)
    return level > 0.7 * len(rows) and figures < 0.5 * len(rows)


def _without_caption(run: list[Item], gutter: float) -> tuple[list[Item], list[Item]]:
    """The last lines under both columns, set off by a gap, belong to the wide table that follows them."""
    best = len(run)
    for cut in range(len(run) - 1, max(0, len(run) - 24), -1):
        item = run[cut]
        if isinstance(item, Draft) or is_value(item.text) or run[-1].middle - item.middle > 8 * item.size:
            break
        if _is_prose(item) and (gutter - 3 * item.size < item.right < gutter or item.left > gutter):
            break
        gap = _extent(item)[0] - max(_extent(above)[1] for above in run[:cut])
        if gap > 1.3 * item.size and all(_sides(run[:cut], gutter)):
            best = cut
    return run[:best], run[best:]
