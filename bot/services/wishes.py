"""I'd play that."""

from typing import NamedTuple

from bot.app import App
from bot.services.members import today_for
from bot.services.search import Scope, known_game
from friendless.club.games import ClubGames
from friendless.days import DAY
from friendless.shelf.games import Title
from storage import guilds, members, plays, wishes
from storage import shelf as shelves
from storage.database import Connection


class OwnWish(NamedTuple):
    game: Title
    wanted: bool  # by the button, or by the member's own collection
    by_hand: bool
    seen_by_club: bool


async def wish_of(db: Connection, scope: Scope, club: ClubGames, game_id: int) -> OwnWish:
    club_id = club.id_of(game_id)
    return OwnWish(
        club.title(game_id),
        wanted=club_id in await wishes.fans(db, [scope.member_id], club),
        by_hand=club_id in await wishes.fans(db, [scope.member_id], club, by_hand=True),
        seen_by_club=bool(scope.guild_id and (await guilds.joined_by(db, scope.member_id)).get(scope.guild_id)),
    )


async def set_wish(app: App, member_id: int, guild_id: int | None, game_id: int, wanted: bool) -> OwnWish:
    today, scope = await today_for(app, member_id, guild_id), Scope(member_id, guild_id)
    async with app.db.write() as db:
        club = await known_game(db, scope, game_id)
        await wishes.take_back(db, member_id, club.ids_of(game_id))
        if wanted:
            await members.ensure(db, member_id, app.now())
            own_id = (await shelves.aliases(db, member_id)).get(game_id) or club.own_copy(member_id, game_id)
            just_played = await plays.times_played(db, member_id, own_id, today)  # so the wish is for another time
            game = Title(own_id, club.given_name(game_id))
            await wishes.add_by_hand(db, member_id, game, today + DAY if just_played else today)
            game_id, club = own_id, await known_game(db, scope, own_id)
        return await wish_of(db, scope, club, game_id)
