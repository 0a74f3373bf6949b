from datetime import timedelta


class NotDelivered(Exception):
    """A try that failed, and may work later. The message is for the author."""

    def __init__(self, message: str, wait: timedelta = timedelta()) -> None:
        super().__init__(message)
        self.wait = wait  # the least that the other side asked for


class Undeliverable(NotDelivered):
    """Trying again will not mend it."""


class LockedOut(Undeliverable):
    """Nor would anything behind it get through, and trying each could get an account blocked."""


class NotWanted(Exception):
    """Its reason has gone since it was queued, as with a reminder to someone who has answered."""
