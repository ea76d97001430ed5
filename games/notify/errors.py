class NotSent(Exception):
    """The other side did not take a delivery, but may later."""


class Undeliverable(NotSent):
    """It never will."""
