"""A file of plays, as its reader gives it."""

from dataclasses import dataclass
from enum import StrEnum

from friendless.shelf.games import Game, Play, Title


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
