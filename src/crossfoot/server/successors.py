"""Tell which figure of a later draft each figure of an earlier one has become."""

from collections import defaultdict
from collections.abc import Hashable

from crossfoot.drafts.locating import Locator
from crossfoot.server.sightings import Sightings, wording


def successors(earlier: Sightings, later: Sightings) -> dict[str, str]:
    """Return the later id by the earlier one, one to one. A figure that cannot be told is left out."""
    names = {figure.place: figure.id for figure in later.figures.values() if figure.place.text}
    locator = Locator(earlier.remembered.outline, later.remembered.outline)
    moved = locator.follow((figure.place for figure in earlier.figures.values()), names)
    found = {figure.id: names[moved[figure.place]] for figure in earlier.figures.values() if figure.place in moved}
    # An outline has no pictures, unreadable cells or sentences without a figure, so those are known by their words.
    rest: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, draft in enumerate((earlier, later)):
        for figure in sorted(draft.figures.values(), key=lambda figure: figure.place.position):
            if not figure.place.text or not draft.remembered.outline.holding(figure.place.position):
                rest[wording(figure.place), figure.place.column_label][side].append(figure.id)
    for old, new in rest.values():
        found |= zip(old, new, strict=True) if len(old) == len(new) else ()
    return found
