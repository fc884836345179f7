"""One game's page, and its marks."""

import asyncio
from collections.abc import Mapping, Sequence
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
from friendless.club.champion import Champion, champion
from friendless.club.cupboard import Finder
from friendless.shelf.games import Game, Marks, Title
from friendless.shelf.titles import title_key, typed_id
from storage import cupboard, games, guilds, members, plays
from storage import shelf as shelves
from storage.database import Connection
from storage.wishes import of_people

_ASKED = 5  # games offered in a question
_BOX_FACTS = ("min_players", "max_players", "minutes", "image", "weight", "year")


class ClubmateCopy(NamedTuple):
    """A clubmate's."""

    member_id: int
    unplayed: bool
    plays: int | None  # None unless they let others look


@dataclass(frozen=True)
class GamePage:
    game: Game
    own: Game | None  # the member's copy
    marks: Marks
    counts_expansions: bool
    plays: int  # the member's own
    days: Sequence[date]  # of those plays, where known, in order
    wish: OwnWish
    in_a_server: bool
    copies: Sequence[ClubmateCopy]
    in_cupboard: Game | None
    wanted_by: Sequence[int]  # clubmates
    champion: Champion | None
    names: Mapping[int, str]


async def find(app: App, scope: Scope, typed: str) -> Sequence[Title]:
    """The one game that is meant, or several to choose from. A part of one title is enough."""
    match = await search.match(app, scope, typed)
    if match.known:
        return [match.game]
    near = await search.suggest(app, scope, typed)
    containing = [title for title in near if title_key(typed) in title_key(title.name)]
    if found := containing or match.candidates or near:
        return found[:_ASKED]
    raise Refused(Reason.UNKNOWN_GAME, typed=typed)


async def page(app: App, member_id: int, guild_id: int | None, game_id: int) -> GamePage:
    club = guild_id or 0
    async with app.db.read() as db:
        title = await wishes.known_title(db, game_id, member_id, guild_id)
        game_ids = {game_id, typed_id(title.name)}  # a clubmate may know it only by its title
        member = await members.get(db, member_id)
        own = next(iter(await shelves.games(db, member_id, True, game_id)), None)
        owners = [owner for owner in await games.owners(db, club, game_ids) if owner.member_id != member_id]
        held = {game.id: game for game in await cupboard.games(db, club)}
        finder = await asyncio.to_thread(Finder, held.values())
        in_cupboard = held.get(finder.find(game_id, title.name) or 0)
        known = [game for game in (own, in_cupboard) if game]
        for owner in owners[:_ASKED]:
            known += await shelves.games(db, owner.member_id, True, game_id)
        log = await plays.log(db, member_id, game_id)
        wanting = {wish.member_id for wish in await of_people(db, guilds.board_members(club), game_ids)}
        return GamePage(
            game=await _with_facts(db, title, known, guild_id),
            own=own,
            marks=await shelves.marks(db, member_id),
            counts_expansions=bool(member and member.expansions),
            plays=own.plays if own else sum(log.values()),
            days=sorted(day for _, day in log if day),
            wish=await wishes.wish_of(db, member_id, guild_id, title),
            in_a_server=bool(guild_id),
            copies=[
                ClubmateCopy(
                    each.member_id, not each.plays and not each.played_before, each.plays if each.visible else None
                )
                for each in owners
            ],
            in_cupboard=in_cupboard,
            wanted_by=sorted(wanting - {member_id}),
            champion=champion(await games.results(db, club, game_id)),
            names=await guilds.names(db, club),
        )


async def _with_facts(db: Connection, title: Title, copies: Sequence[Game], guild_id: int | None) -> Game:
    """One owner's file may hold the facts that another's lacks."""
    anywhere = (await shelves.box_facts(db, [title.id], guild_id)).get(title.id, {})
    sources = [*copies, Game(title.id, title.name, 0, title.expansion, year=title.year, **anywhere)]
    facts = {
        name: next(filter(None, (getattr(game, name) for game in sources)), getattr(sources[0], name))
        for name in (*_BOX_FACTS, "best_players")
    }
    return sources[0]._replace(name=title.name, **facts)


async def mark_game(app: App, member_id: int, game_id: int, marks: Mapping[str, bool]) -> None:
    """Each key of `marks` is a field of `Marks`."""
    async with app.db.write() as db:
        member = await require_shelf(db, member_id, lock=True)
        if not await shelves.games(db, member_id, only=game_id):
            raise Refused(Reason.GAME_GONE)
        for mark, on in marks.items():
            await shelves.set_mark(db, member_id, game_id, mark, on)
        await recompute(db, member, app.now())
