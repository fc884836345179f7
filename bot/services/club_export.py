"""An organiser takes the club's own record away: its cupboard, and the tables that were posted in it."""

import asyncio
from enum import Enum, auto

from bot.app import App
from bot.services.reasons import Refused
from bot.sources.files.attachments import club_files
from friendless.club.cupboard import Cupboard, Holding
from storage import club_tables, cupboard, played


class ClubExportReason(Enum):
    NOTHING_YET = auto()


async def export(app: App, guild_id: int, organiser_id: int) -> list[tuple[str, bytes]]:
    """Each file's name and content. A play that names one person was never posted, and stays theirs."""
    app.limits.files.spend(organiser_id, app.now())
    async with app.db.read() as db:
        held, club = await cupboard.load(db, guild_id), await club_tables.read(db, guild_id)
        people = await played.names_in(db, guild_id)
    tables = [table for table in club.logged_here if table.posted]
    if not held.games and not tables:
        raise Refused(ClubExportReason.NOTHING_YET)
    titles = await asyncio.to_thread(lambda: {table.game_id: club.games.name(table.game_id) for table in tables})
    return await app.workers.run(club_files, await asyncio.to_thread(_holdings, held), tables, titles, people)


def _holdings(held: Cupboard) -> list[Holding]:
    """Under the titles that they were entered by, so that importing the file finds them again."""
    return [
        each._replace(game=held.club.with_facts(each.game)._replace(plays=game.plays, expansion=game.expansion))
        for game in held.games
        for each in held.present(game.id)
    ]
