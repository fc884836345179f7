"""What every feature needs to know about a member."""

from datetime import date

from bot.app import App
from friendless.schedule import local_day
from storage import guilds, members
from storage.members import Member


async def member_of(app: App, member_id: int) -> Member:
    """Anyone may use the bot, with a shelf or without, so a newcomer gets their row here."""
    async with app.db.read() as db:
        member = await members.get(db, member_id)
    if member:
        return member
    async with app.db.write() as db:
        return await members.ensure(db, member_id, app.now())


async def today_for(app: App, member_id: int, guild_id: int | None) -> date:
    """On the member's own clock or, if they have set none, on their club's."""
    async with app.db.read() as db:
        member = await members.get(db, member_id)
        zone = member and member.timezone
        if not zone:
            home = guild_id or min(await guilds.joined_by(db, member_id), default=0)
            zone = (await guilds.get(db, home)).timezone
    return local_day(app.now(), zone)
