from datetime import timedelta


class NotSent(Exception):
    """The mail server or push service did not take a delivery, but may later."""

    def __init__(self, cause: str, retry_after: timedelta = timedelta()) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class Undeliverable(NotSent):
    """Trying again would not help."""
