"""Which pictures may hold figures."""

# In points. A seal is at most 45 mm across, and a table has a header and two rows.
_LEAST_WIDTH, _LEAST_HEIGHT = 140, 36


def is_large(width: float, height: float) -> bool:
    """Return whether a picture is shown large enough to hold a table or a chart."""
    return width >= _LEAST_WIDTH and height >= _LEAST_HEIGHT
