"""I'd play that."""

from typing import NamedTuple

from bot.app import App
from bot.services.members import today_for
from bot.services.reasons import Reason, Refused
from friendless.days import DAY
from friendless.shelf.games import Title
from storage import guilds, members, plays, search, wishes
from storage import shelf as shelves
from storage.database import Connection


class OwnWish(NamedTuple):
    game: Title
    wanted: bool  # by the button, or by the member's own collection
    by_hand: bool
    seen_by_club: bool


async def known_title(db: Connection, game_id: int, member_id: int, guild_id: int | None) -> Title:
    """A game that is only wished for is known too."""
    title = await search.title(db, game_id, member_id, guild_id, owned_only=False)
    title = title or await wishes.title(db, game_id, member_id, guild_id)
    if not title:
        raise Refused(Reason.GAME_GONE)
    return title


async def wish_of(db: Connection, member_id: int, guild_id: int | None, game: Title) -> OwnWish:
    return OwnWish(
        game,
        bool(await wishes.of_people(db, [member_id], [game.id])),
        await wishes.made_by_hand(db, member_id, game.id),
        (await guilds.joined_by(db, member_id)).get(guild_id or 0, False),
    )


async def set_wish(app: App, member_id: int, guild_id: int | None, game_id: int, wanted: bool) -> OwnWish:
    today = await today_for(app, member_id, guild_id)
    async with app.db.write() as db:
        game = await known_title(db, game_id, member_id, guild_id)
        if wanted:
            await members.ensure(db, member_id, app.now())
            own_id = (await shelves.aliases(db, member_id)).get(game.id, game.id)
            just_played = await plays.times_played(db, member_id, own_id, today)  # so the wish is for another time
            await wishes.add_by_hand(db, member_id, game, today + DAY if just_played else today)
        else:
            await wishes.take_back(db, member_id, game_id)
        return await wish_of(db, member_id, guild_id, game)
