"""A file of plays, as its reader gives it."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from friendless.shelf.games import Game, Play, Title, clean_title
from friendless.shelf.titles import title_key

MAX_TABLES = 25_000  # in a file whose players are read
MAX_ALL_SEATS = 150_000  # at all of them together
MAX_SEATS = 60  # names that are read at one table
_MAX_NAME = 60
_MAX_SCORE = 10**9


class FileKind(StrEnum):
    SHEET = "sheet"
    BGG_XML = "bgg_xml"
    BGSPLAY = "bgsplay"
    BG_CATALOG = "bg_catalog"

    @property
    def has_play_ids(self) -> bool:
        """Whether a play has the same positive id in every file, so that two files can be told to hold two plays."""
        return self in (FileKind.BGG_XML, FileKind.BGSPLAY)


@dataclass(frozen=True)
class PlayFile:
    kind: FileKind
    plays: tuple[Play, ...]
    titles: tuple[Title, ...]  # one for each game played; a game with no BGG id has its `typed_id`
    owned: tuple[Game, ...] = ()  # BG Catalog's backup holds a shelf too
    unreadable_dates: int = 0  # rows whose plays were left undated


class NamedSeat(NamedTuple):
    """Someone as a file names them. Such a name is never stored."""

    name: str
    won: bool = False
    score: float | None = None


class NamedTable(NamedTuple):
    """A play in a file that says who was there."""

    game_id: int
    day: date | None
    times: int
    seats: tuple[NamedSeat, ...]
    size: int = 0  # where the file counts people whom it does not name
    won_together: bool | None = None
    minutes: int | None = None
    play_id: int = 0  # where the file has lasting ids


@lru_cache(maxsize=4096)
def person_name(text: str) -> str:
    return clean_title(text)[:_MAX_NAME] if text.strip() else ""


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """`Zoë` and `zoe` are one person."""
    return title_key(name)


def usable_score(value: float) -> float | None:
    return value if abs(value) < _MAX_SCORE else None
