"""One game's page, and its marks."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.app import App
from bot.services import search, wishes
from bot.services.ledger import recompute
from bot.services.reasons import Reason, Refused
from bot.services.search import Scope
from bot.services.shelf import require_shelf
from bot.services.wishes import OwnWish
from friendless.club.champion import (
    AgainstTheGame,
    BestScore,
    Champion,
    against_the_game,
    best_score,
    champion,
    lowest_wins,
)
from friendless.club.cupboard import Cupboard
from friendless.club.games import ClubGames
from friendless.club.tables import ClubTables
from friendless.plays.ledger import Log
from friendless.shelf.games import Game, Marks, Title
from friendless.shelf.titles import title_key
from storage import club_games, club_tables, cupboard, games, guilds, members, played_results, plays
from storage import shelf as shelves
from storage.database import Connection
from storage.wishes import fans

_GUESSES = 5  # of titles that are only like what was typed


class ClubmateCopy(NamedTuple):
    """A clubmate's."""

    member_id: int
    unplayed: bool
    plays: int | None  # None unless they let others look


@dataclass(frozen=True)
class InClub:
    copies: Sequence[ClubmateCopy]
    cupboard_plays: int | None  # None unless the cupboard has it
    wanted_by: Sequence[int]  # clubmates
    champion: Champion | None
    lowest_wins: bool
    best_score: BestScore | None
    against_the_game: AgainstTheGame
    names: Mapping[int, str]


@dataclass(frozen=True)
class GamePage:
    game: Game
    own: Game | None  # the member's copy
    marks: Marks
    counts_expansions: bool
    plays: int  # the member's own
    days: Sequence[date]  # of those plays, where known, in order
    wins: int  # their own too
    best_score: float | None
    wish: OwnWish
    club: InClub | None  # None outside a server
    is_hidden: bool


class Matches(NamedTuple):
    meant: Title | None  # None if the member has to choose
    others: Sequence[Title] = ()


async def find(app: App, scope: Scope, typed: str, organiser: bool = False) -> Matches:
    """A part of one title is enough. A whole title may be a part of others too."""
    match = await search.match(app, scope, typed)
    if match.known and typed.strip() == search.choice_value(match.game):
        return Matches(match.game)
    near = await search.suggest(app, scope, typed)
    containing = [title for title in near if title_key(typed) in title_key(title.name)]
    if match.known or (organiser and await _is_hidden(app, scope, match.game.id)):
        return Matches(match.game, [title for title in containing if title.id != match.game.id])
    found = containing or match.candidates or near[:_GUESSES]
    if not found:
        raise Refused(Reason.UNKNOWN_GAME, typed=typed)
    return Matches(found[0]) if len(found) == 1 else Matches(None, found)


async def _is_hidden(app: App, scope: Scope, game_id: int) -> bool:
    """Search leaves a hidden title out, so typing all of it is the way back to it."""
    async with app.db.read() as db:
        return bool(scope.guild_id) and (await club_games.load(db, scope.guild_id, [game_id])).is_hidden(game_id)


async def page(app: App, scope: Scope, game_id: int, organiser: bool = False) -> GamePage:
    member_id = scope.member_id
    async with app.db.read() as db:
        club = await search.known_game(db, scope, game_id, even_hidden=organiser)
        member, own_id = await members.get(db, member_id), club.own_copy(member_id, game_id)
        own = next(iter(await shelves.games(db, member_id, only=own_id)), None)
        log = await _own_log(db, member_id, own_id, club.ids_of(game_id))
        hidden, record = club.is_hidden(game_id), await played_results.record_at(db, member_id, log)
        elsewhere = sum(times for (logged_id, _), times in log.items() if logged_id != own_id)
        in_club = await _in_club(db, scope.guild_id, member_id, club, club.id_of(game_id)) if scope.guild_id else None
        return GamePage(
            game=club.game(game_id)._replace(name=club.given_name(game_id)) if hidden else club.game(game_id),
            own=own,
            marks=await shelves.marks(db, member_id),
            counts_expansions=bool(member and member.expansions),
            plays=own.plays + elsewhere if own else sum(log.values()),
            days=sorted(day for _, day in log if day),
            wins=record.wins,
            best_score=record.lowest if in_club and in_club.lowest_wins else record.highest,
            wish=await wishes.wish_of(db, scope, club, game_id),
            club=in_club,
            is_hidden=hidden,
        )


async def _own_log(db: Connection, member_id: int, own_id: int, game_ids: Collection[int]) -> Log:
    """With the days that are under the game's other titles. A day that is under two is taken for one play."""
    log = dict(await plays.log(db, member_id, own_id))
    for other_id in sorted(set(game_ids) - {own_id}):
        days, other = {day for _, day in log}, await plays.log(db, member_id, other_id)
        log |= {(other_id, day): times for (_, day), times in other.items() if day not in days}
    return log


async def _in_club(db: Connection, guild_id: int, viewer_id: int, club: ClubGames, game_id: int) -> InClub:
    owners = {each.member_id: each for each in await games.owners(db, guild_id, club.ids_of(game_id))}
    tables = await club_tables.logged_here(db, guild_id, club, [game_id], with_seats=True)
    held = Cupboard(club, await cupboard.holdings(db, guild_id, club.ids_of(game_id)), tables)
    wanted_by = (await fans(db, guilds.board_members(guild_id), club)).get(game_id, set())
    shown, lowest = ClubTables(club, tables, open_logs=[viewer_id]).shown().tables, lowest_wins(tables)
    return InClub(
        copies=[
            ClubmateCopy(
                each.member_id, not each.plays and not each.played_before, each.plays if each.visible else None
            )
            for each in owners.values()
            if each.member_id != viewer_id
        ],
        cupboard_plays=held.games[0].plays if held.games else None,
        wanted_by=sorted(wanted_by - {viewer_id}),
        champion=champion(shown),
        lowest_wins=lowest,
        best_score=best_score(shown, lowest=lowest),
        against_the_game=against_the_game(shown),
        names=await guilds.names(db, guild_id),
    )


async def mark_game(app: App, member_id: int, game_id: int, marks: Mapping[str, bool]) -> None:
    """Each key of `marks` is a field of `Marks`."""
    async with app.db.write() as db:
        member = await require_shelf(db, member_id, lock=True)
        if not await shelves.games(db, member_id, only=game_id):
            raise Refused(Reason.GAME_GONE)
        for mark, on in marks.items():
            await shelves.set_mark(db, member_id, game_id, mark, on)
        await recompute(db, member, app.now())
