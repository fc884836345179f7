"""How fast DMs go out. Discord names no safe pace, so this one is a guess."""

from collections.abc import Callable
from datetime import datetime, timedelta

BURST = 20
INTERVAL = timedelta(seconds=1)
PENALTY = timedelta(minutes=10)  # once Discord has said that we open DMs too fast


class DmPace:
    def __init__(self, now: Callable[[], datetime]) -> None:
        self._now = now
        self._paid_until: datetime | None = None

    def ready(self) -> bool:
        return self._debt() < BURST * INTERVAL

    def spend(self) -> None:
        self._paid_until = self._now() + self._debt() + INTERVAL

    def back_off(self) -> None:
        self._paid_until = self._now() + BURST * INTERVAL + PENALTY

    def _debt(self) -> timedelta:
        debt = self._paid_until - self._now() if self._paid_until else timedelta(0)
        return debt if timedelta(0) < debt < 2 * PENALTY else timedelta(0)  # more, and the clock has been set back
