"""What a member owns and has played."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

MAX_GAMES = 50_000
MAX_ADDED = 5_000  # games added by hand, of those
MAX_PLAYS = 250_000
MANY_PLAYS = 5_000  # above which an import is worked out in a process of its own
MAX_COUNT = 1_000_000  # plays of one game
MAX_ID = 2**31 - 1
MAX_TITLE = 200
MIN_SHELF = 10  # games, for honours that a tiny shelf would get for nothing


class Game(NamedTuple):
    """One owned game. A tuple, because shelves are built by the thousand."""

    id: int  # BGG's; negative for a game that BGG does not know
    name: str
    plays: int
    expansion: bool = False
    rating: float | None = None
    bgg_rating: float | None = None
    min_players: int | None = None
    max_players: int | None = None
    minutes: int | None = None
    want_to_play: bool = False
    for_trade: bool = False
    preordered: bool = False
    recommended_players: tuple[int, ...] = ()  # by BGG's voters; includes the best counts
    best_players: tuple[int, ...] = ()
    year: int | None = None
    original_name: str | None = None  # where `name` is a translation
    image: str | None = None  # the address of a small picture of its box
    weight: float | None = None  # how heavy BGG's voters find it, from 1 to 5


class Title(NamedTuple):
    """A game as a name, whoever owns it."""

    id: int
    name: str
    year: int | None = None
    original_name: str | None = None
    expansion: bool = False


class Play(NamedTuple):
    id: int
    game_id: int
    day: date | None
    quantity: int = 1
    minutes: int | None = None  # as logged, for all of them together
    mixed_in: bool = False  # the box was used in a play of another game
    won: bool | None = None  # by the member whose log it is; None where nobody is said to have won or lost
    score: float | None = None


def merge_copies(copies: Iterable[Game]) -> tuple[Game, ...]:
    """One game per id. Every copy repeats the game's whole play count, so counts are never added."""
    games: dict[int, Game] = {}
    for copy in copies:
        first = games.setdefault(copy.id, copy)
        if first is not copy:
            games[copy.id] = first._replace(
                plays=max(first.plays, copy.plays),
                expansion=first.expansion or copy.expansion,
                rating=first.rating or copy.rating,
                image=first.image or copy.image,
                weight=first.weight or copy.weight,
                want_to_play=first.want_to_play or copy.want_to_play,
                # Trading a spare copy, or awaiting a second one, still leaves one to play.
                for_trade=first.for_trade and copy.for_trade,
                preordered=first.preordered and copy.preordered,
            )
    return tuple(games.values())


def clean_title(text: str) -> str:
    """One line of printable text, short enough to store and show."""
    title = " ".join(text.split())
    if not title.isprintable():
        title = "".join(filter(str.isprintable, title))
    return title[:MAX_TITLE] or "Untitled"


@dataclass(frozen=True)
class Marks:
    """What a member has told us about single games, by id. Marks outlive syncs and imports."""

    not_counted: frozenset[int] = frozenset()
    played_before: frozenset[int] = frozenset()
    never_nudge: frozenset[int] = frozenset()
    added: frozenset[int] = frozenset()  # to the shelf, by hand
    removed: frozenset[int] = frozenset()


NO_MARKS = Marks()


@dataclass(frozen=True)
class Shelf:
    """Each owned game once, and the play log where the source has one."""

    games: tuple[Game, ...]
    plays: tuple[Play, ...] | None = None
    expansions_known: bool = True
    counts_known: bool = True  # False for a list of titles, which says nothing of plays
    titles: tuple[Title, ...] = ()  # of the games that were played but are not owned
    wanted: tuple[Title, ...] = ()  # marked as want to play, but not owned
    marks: Marks = NO_MARKS  # only our own export carries any


def counted(games: Iterable[Game], marks: Marks = NO_MARKS, expansions: bool = False) -> list[Game]:
    """The games that the metrics run over. Having been played before logging began is worth one play."""
    return [
        game._replace(plays=game.plays + 1) if game.id in marks.played_before else game
        for game in games
        if game.id not in marks.not_counted and (expansions or not game.expansion)
    ]


def appeal(game: Game) -> float:
    """How gladly its owner would probably play it next, on about the scale of a rating."""
    rating = game.rating or game.bgg_rating or 6.5
    hours = min(game.minutes or 60, 240) / 60
    return rating + 2 * game.want_to_play - hours / 2 - 20 * (game.for_trade or game.preordered)


def play_day(text: str) -> date | None:
    """The date that starts an ISO timestamp. People log 0000-00-00 or 1111-01-01 to mean that they don't know."""
    try:
        day = date.fromisoformat(text[:10])
    except ValueError:
        return None
    return None if is_placeholder(day) else day


def is_placeholder(day: date) -> bool:
    """Programs write 1970-01-01 where they have no date."""
    return day.year < 1900 or day == date(1970, 1, 1)
