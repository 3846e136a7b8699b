"""The one exception that a user's input can cause."""


class CrossfootError(Exception):
    """The job cannot be done. The message is one line that names the cause and what to do about it."""
