"""Errors that a person can act on. The message is plain text, written for that person."""


class FriendlessError(Exception):
    """Shown as it is: a private reply in Discord, a line on standard error in a terminal."""

    def __reduce__(self) -> tuple[object, ...]:
        """It must come back from a worker process whatever arguments its class takes, so it skips `__init__`."""
        return _rebuilt, (type(self), self.args), vars(self)


def _rebuilt(kind: type[FriendlessError], args: tuple[object, ...]) -> FriendlessError:
    return kind.__new__(kind, *args)


class BadFile(FriendlessError):
    """A file that cannot be read, with the cause."""


class Unavailable(FriendlessError):
    """Something that we depend on is failing or busy; a later try may work."""
