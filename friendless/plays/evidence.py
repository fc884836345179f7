"""What each source has said about a member's plays. Nothing here is derived."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from friendless.plays.details import PlayDetail
from friendless.shelf.games import Game

# How late a play may be reported and still score, and for how long its points follow edits.
GRACE = timedelta(days=14)


class Source(StrEnum):
    """These are stored, so none may change."""

    DISCORD = "discord"
    BGG = "bgg"  # a linked account
    LOG = "log"  # a BG Stats export
    COUNTS = "counts"  # a file with a play count for each game
    EARLIER = "earlier"  # kept from a source that the member no longer has
    SHEET = "sheet"  # this and the rest are files of plays: see `FileKind`
    BGG_XML = "bgg_xml"
    BGSPLAY = "bgsplay"
    BG_CATALOG = "bg_catalog"


# These describe one person's whole collection and history, so linking another account clears them.
SHELF_SOURCES = frozenset({Source.BGG, Source.LOG, Source.COUNTS, Source.EARLIER})
FILES_OF_PLAYS = frozenset({Source.SHEET, Source.BGG_XML, Source.BGSPLAY, Source.BG_CATALOG})


class ReportKind(StrEnum):
    DATED = "dated"  # played on `day`
    UNDATED = "undated"  # played by `day`
    RISE = "rise"  # a count rose, so played between `since` and `day`
    JUMP = "jump"  # an unlikely rise: undated, until the member says otherwise


class PlayReport(NamedTuple):
    """One source's word that a game was played."""

    source: str
    game_id: int
    day: date
    quantity: int
    earns_points: bool  # False for history
    revision: int  # of the member's ledger, when this was reported
    kind: str = ReportKind.DATED
    since: date | None = None  # the day of the import before
    withdrawn: int = 0  # plays that the source has since taken back; if they return, they are not new
    play_id: int = 0  # where the source has lasting ids
    unlikely: bool = False  # a dated play among too many: history, until the member says otherwise
    another: bool = False  # the member says that this is not a play that was reported before it

    @property
    def is_jump(self) -> bool:
        """Whether it waits for the member's word."""
        return self.unlikely or self.kind == ReportKind.JUMP


class SourceState(NamedTuple):
    history_until: date  # on the first read, plays up to this day are history
    first_seen: date
    last_read: date | None = None  # of its plays, which for a link come after the shelf
    account: int | None = None


@dataclass(frozen=True)
class Evidence:
    games: Sequence[Game] = ()  # owned; their play counts are not read
    reports: Sequence[PlayReport] = ()
    sources: Mapping[str, SourceState] = field(default_factory=dict)
    shelf_source: str | None = None  # where `games` came from, but for those added by hand
    revision: int = 0  # rises with each change
    details: Sequence[PlayDetail] = ()


def combined(reports: Iterable[PlayReport]) -> list[PlayReport]:
    """Reports that an edit has made alike become one, since only one of them could be stored."""
    found: dict[tuple[object, ...], PlayReport] = {}
    for report in reports:
        key = (report.source, report.game_id, report.day, report.kind, report.revision, report.play_id)
        if twin := found.get(key):
            report = twin._replace(
                quantity=twin.quantity + report.quantity, withdrawn=twin.withdrawn + report.withdrawn
            )
        found[key] = report
    return list(found.values())
