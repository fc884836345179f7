"""One game's page, and its marks."""

from bot.app import App
from bot.services import search
from bot.services.ledger import recompute
from bot.services.reasons import Reason, Refused
from bot.services.shelf import require_shelf
from friendless.shelf.games import Game, Marks
from storage import shelf as shelves


async def mark_game(app: App, member_id: int, typed: str, **marks: bool | None) -> tuple[Game, Marks]:
    """Each keyword is a field of `Marks`; None leaves it as it is."""
    chosen = await search.own_game(app, member_id, typed)
    async with app.db.write() as db:
        member = await require_shelf(db, member_id, lock=True)
        game = next(iter(await shelves.games(db, member_id, only=chosen.id)), None)
        if not game:
            raise Refused(Reason.GAME_GONE)
        for mark, on in marks.items():
            if on is not None:
                await shelves.set_mark(db, member_id, game.id, mark, on)
        await recompute(db, member, app.now())
        return game, await shelves.marks(db, member_id)
