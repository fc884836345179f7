"""Who is still in a server. Being told of leavers needs a privileged intent, so we ask before we rank."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import discord

from bot.app import App
from friendless.shelf.games import clean_title
from storage import guilds
from storage.jobs import Job

_UNKNOWN_MEMBER = (10007, 10013)
_AT_ONCE = 100
_FEW = 3  # not worth one of a shard's 120 gateway commands a minute


async def refresh_roster(client: discord.Client, app: App, job: Job) -> None:
    """Tidying asks for this twice a day, so that no screen names someone who left more than a day ago."""
    with suppress(discord.NotFound, discord.Forbidden):  # the bot has been removed, which its own event records
        await check_whole_roster(client, app, job.subject)


async def check_whole_roster(client: discord.Client, app: App, guild_id: int) -> None:
    async with app.db.read() as db:
        joined = await guilds.names(db, guild_id)
    if joined:
        server = client.get_guild(guild_id) or await client.fetch_guild(guild_id, with_counts=False)
        await check_roster(app, server, joined)


async def check_roster(app: App, guild: discord.Guild, member_ids: Iterable[int]) -> bool:
    """Drop those who have left, and refresh the others' names. Returns whether anyone had left."""
    member_ids, gone = list(member_ids), []
    names = await _names_by_gateway(guild, member_ids)
    # Nobody is dropped on the gateway's silence alone.
    for member_id in [each for each in member_ids if each not in names]:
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


async def _names_by_gateway(guild: discord.Guild, member_ids: Sequence[int]) -> dict[int, str]:
    """Asking by id needs no privileged intent. A server of another process's shard has no `me`, and no gateway here."""
    names: dict[int, str] = {}
    if len(member_ids) > _FEW and guild.me and not guild.unavailable:
        with suppress(OSError, discord.ConnectionClosed):  # a time-out included
            for start in range(0, len(member_ids), _AT_ONCE):
                asked = list(member_ids[start : start + _AT_ONCE])
                found = await guild.query_members(user_ids=asked, limit=_AT_ONCE, cache=False)
                names |= {member.id: clean_title(member.display_name) for member in found}
    return names


async def check_lately_unseen(app: App, guild: discord.Guild, member_ids: Iterable[int]) -> bool:
    """For commands: nobody is asked about more than once in a few minutes."""
    unseen = [member_id for member_id in member_ids if (guild.id, member_id) not in app.cache.present]
    app.cache.present.update({(guild.id, member_id): True for member_id in unseen})
    return await check_roster(app, guild, unseen)
