"""Who is still in a server. Being told of leavers needs a privileged intent, so we ask before we rank."""

from collections.abc import Iterable

import discord

from bot.app import App
from friendless.shelf.games import clean_title
from storage import guilds

_UNKNOWN_MEMBER = (10007, 10013)


async def check_roster(app: App, guild: discord.Guild, member_ids: Iterable[int]) -> bool:
    """Drop those who have left, and refresh the others' names. Returns whether anyone had left."""
    names, gone = {}, []
    for member_id in member_ids:
        try:
            names[member_id] = clean_title((await guild.fetch_member(member_id)).display_name)
        except discord.HTTPException as error:
            if error.code in _UNKNOWN_MEMBER:
                gone.append(member_id)
            elif error.status < 500:  # in an outage, whoever cannot be asked about stays
                raise
    if names or gone:
        async with app.db.write() as db:
            await guilds.rename(db, guild.id, names)
            await guilds.leave(db, guild.id, gone)
    return bool(gone)


async def check_lately_unseen(app: App, guild: discord.Guild, member_ids: Iterable[int]) -> bool:
    """For commands: nobody is asked about more than once in a few minutes."""
    unseen = [member_id for member_id in member_ids if (guild.id, member_id) not in app.cache.present]
    app.cache.present.update({(guild.id, member_id): True for member_id in unseen})
    return await check_roster(app, guild, unseen)
