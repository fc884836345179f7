"""The cull list: games to let go, and what each would change."""

import asyncio
from dataclasses import dataclass
from datetime import date, timedelta

from bot.app import App
from bot.services.shelf import LoadedShelf, load_shelf, require_shelf
from friendless import metrics
from friendless.paging import Page, page_of
from friendless.plays.ledger import last_played
from friendless.shelf.culling import least_loved, unwanted
from friendless.shelf.games import Game
from friendless.shelf.suggestions import to_let_go
from storage import club_games, culling, guilds, plays, wishes
from storage.database import Connection

ROWS = 4
KEPT_FOR = timedelta(days=365)


@dataclass(frozen=True)
class CullCandidate:
    game: Game
    last_played: date | None
    cfm_without: float


@dataclass(frozen=True)
class CullList:
    page: Page[CullCandidate]
    unplayed: bool  # which of the two lists this is
    on_other_list: int
    cfm: float


async def cull_list(app: App, member_id: int, unplayed: bool = False, number: int = 1) -> CullList:
    """The least loved games, or the unplayed ones. If the list that is asked for is empty, the other."""
    today = app.now().date()
    async with app.db.read() as db:
        shelf, log = await load_shelf(db, member_id), await plays.log(db, member_id)
        kept, wanted = await culling.kept_since(db, member_id, today - KEPT_FOR), await _wanted(db, shelf)
        in_challenges = await culling.in_challenges(db, member_id, today)

    def work_out() -> CullList:
        games, last, rate = shelf.counted, last_played(log), shelf.member.rate
        open_to_question = to_let_go(games, spoken_for=kept | in_challenges)
        lists = {False: least_loved(open_to_question, last, today), True: unwanted(open_to_question, wanted)}
        shown = unplayed if lists[unplayed] else not unplayed
        page = page_of(lists[shown], number, ROWS)
        candidates = [
            CullCandidate(
                game, last.get(game.id), metrics.cfm([each.plays for each in games if each is not game], rate)
            )
            for game in page.items
        ]
        cfm = metrics.cfm([game.plays for game in games], rate)
        return CullList(Page(candidates, page.number, page.pages), shown, len(lists[not shown]), cfm)

    return await asyncio.to_thread(work_out)


async def _wanted(db: Connection, shelf: LoadedShelf) -> set[int]:
    """The member's unplayed games that they, or anyone on the same boards, would like to play."""
    member_id, unplayed = shelf.member.member_id, {game.id for game in shelf.games if not game.plays}
    found: set[int] = set()
    for guild_id in (None, *await guilds.joined_by(db, member_id)):
        club = await club_games.load(db, guild_id, unplayed, also=[member_id])
        found |= club.ids_of(*await wishes.fans(db, guilds.board_members(guild_id) if guild_id else [member_id], club))
    return found


async def set_kept(app: App, member_id: int, game_id: int, kept: bool) -> None:
    async with app.db.write() as db:
        await require_shelf(db, member_id, lock=True)
        if kept:
            await culling.keep(db, member_id, game_id, app.now().date())
        else:
            await culling.unkeep(db, member_id, game_id)
