"""Tell which figure of a later draft each figure of an earlier one has become."""

from collections import defaultdict
from collections.abc import Hashable

from crossfoot.drafts.locating import Locator
from crossfoot.server.sightings import Sighting, Sightings, wording


def successors(earlier: Sightings, later: Sightings) -> dict[str, str]:
    """Return the later id by the earlier one, one to one. A figure that cannot be told is left out."""
    names = {figure.place: figure.id for figure in later.figures.values() if figure.place.text}
    locator = Locator(earlier.remembered.outline, later.remembered.outline)
    moved = locator.follow((figure.place for figure in earlier.figures.values()), names)
    found = {figure.id: names[moved[figure.place]] for figure in earlier.figures.values() if figure.place in moved}
    # The locator pairs whole tables and sentences, so it misses a row of a table that was cut in two, and a picture.
    taken = set(found.values())
    rest: dict[Hashable, tuple[list[Sighting], list[Sighting]]] = defaultdict(lambda: ([], []))
    for side, (draft, placed) in enumerate(((earlier, found.keys()), (later, taken))):
        for figure in draft.figures.values():
            if figure.id not in placed:
                rest[wording(figure.place)][side].append(figure)
    for old, new in rest.values():
        if len(old) == len(new):
            in_order = (sorted(side, key=lambda figure: figure.place.position) for side in (old, new))
            found |= {was.id: now.id for was, now in zip(*in_order, strict=True) if _same_column(was, now)}
    return found


def _same_column(was: Sighting, now: Sighting) -> bool:
    """A row that stayed as it was under a new year's header is no longer the same fact."""
    labels = {"".join(figure.place.column_label.split()) for figure in (was, now)}
    return len(labels - {""}) <= 1
