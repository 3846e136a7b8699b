"""How a long step tells its caller how far it has come."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with the step (`reading`, `recognising`, `extracting` or `checking`), the units done, and the units in all."""


def silent(step: str, done: int, total: int) -> None:
    """For callers that show no progress."""
