"""Files whose senders may yet say how to read them. They name people, so they wait in memory and are never stored."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import TypeVar

from cachetools import TTLCache

from bot.sources.files.reading import Choices, Reading
from friendless.club_history.names import FileName, Person
from friendless.club_history.rows import WhoWins

HELD_FOR = timedelta(minutes=30)  # after the last press
MAX_BYTES = 32 * 2**20  # of all of them, packed
_LARGEST_BYTES = 25 * 2**20  # which no sheet passes
_LEAST_BYTES = 2**14  # what a small one is charged, for all that goes with it
ALL_THEIRS = 0  # in place of a name's id
Found = TypeVar("Found")


class LogKind(Enum):
    GROUP = auto()  # a sheet, which may be anyone's
    PERSONAL = auto()  # someone's whole log, from an app or BGG
    SHARED = auto()  # a few plays, from BG Stats


@dataclass
class Naming:
    """The people in a file, and which members its sender says they are."""

    kind: LogKind
    names: Sequence[FileName]  # those that can be matched
    in_all: int  # names
    tables: int
    own_id: int  # of the name of whoever keeps the log, as far as the file says
    has_shelf: bool
    reading: Reading
    who_wins: WhoWins | None = None  # None unless some table has scores and no winners
    matches: dict[int, Person] = field(default_factory=dict)
    begun: bool = False


@dataclass
class HeldFile:
    ticket: int  # in its buttons
    member_id: int
    guild_id: int | None
    packed: bytes
    choices: Choices
    for_cupboard: bool = False
    reading: Reading | None = None  # the latest that was imported
    update_ticket: int | None = None  # of that import, which another reading first takes back
    stands: bool = False  # that import changed something, and has not been undone
    earlier_stays: bool = False  # an earlier reading could no longer be taken back
    naming: Naming | None = None
    own_name_id: int | None = None  # if the sender wants only their own plays from it


def pack(data: bytes) -> bytes:
    return zlib.compress(data, 1)


def on_unpacked(read: Callable[[bytes, Choices], Found], packed: bytes, choices: Choices) -> Found:
    """A worker's job. In a service's module, it would make the worker import the whole bot."""
    return read(zlib.decompress(packed), choices)


def _size(file: HeldFile) -> int:
    return max(len(file.packed), _LEAST_BYTES)


class _LargestOutFirst(TTLCache[int, HeldFile]):
    """So that one member's large file does not cost a whole club their small ones."""

    def popitem(self) -> tuple[int, HeldFile]:
        member_id, _ = max(self.items(), key=lambda entry: _size(entry[1]))
        return member_id, self.pop(member_id)


class HeldFiles:
    """Each member's latest."""

    def __init__(self, now: Callable[[], datetime]) -> None:
        self._files = _LargestOutFirst(MAX_BYTES, HELD_FOR.total_seconds(), lambda: now().timestamp(), _size)

    def hold(self, file: HeldFile) -> None:
        self.drop(file.member_id)
        if _size(file) <= _LARGEST_BYTES:
            self._files[file.member_id] = file

    def latest(self, member_id: int) -> HeldFile | None:
        return self._files.get(member_id)

    def drop(self, member_id: int) -> None:
        self._files.pop(member_id, None)

    def drop_old(self) -> None:
        self._files.expire()
