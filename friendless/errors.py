"""Errors that a person can act on. The message is plain text, written for that person."""


class FriendlessError(Exception):
    """Shown as it is: a private reply in Discord, a line on standard error in a terminal."""


class BadFile(FriendlessError):
    """A file that cannot be read, with the cause."""


class Unavailable(FriendlessError):
    """Something that we depend on is failing or busy; a later try may work."""
