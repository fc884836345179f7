"""Which language each reader gets: the one that was chosen, or else Discord's, or else English."""

from typing import NamedTuple

from bot.app import App
from friendless.wording import ENGLISH, known_language
from storage import guilds, languages, members
from storage.languages import Stored


class Languages(NamedTuple):
    member: str
    server: str  # the member's, where there is no server


class Seen(NamedTuple):
    """Who has just done something, and the languages that Discord gives for them."""

    member_id: int
    guild_id: int | None
    in_discord: Languages


def _language(stored: Stored | None, seen_now: str | None = None) -> str:
    chosen, seen = stored or (None, None)
    return known_language(chosen) or seen_now or known_language(seen) or ENGLISH


async def of_member(app: App, member_id: int) -> str:
    """For a DM, which comes with no word from Discord."""
    async with app.db.read() as db:
        return _language(await languages.of_member(db, member_id))


async def of_server(app: App, guild_id: int) -> str:
    async with app.db.read() as db:
        return _language(await languages.of_server(db, guild_id))


async def _stored(app: App, seen: Seen) -> tuple[Stored | None, Stored | None]:
    async with app.db.read() as db:
        own = await languages.of_member(db, seen.member_id)
        return own, await languages.of_server(db, seen.guild_id) if seen.guild_id else None


async def for_answer(app: App, seen: Seen) -> Languages:
    own, servers = await _stored(app, seen)
    member = _language(own, seen.in_discord.member)
    return Languages(member, _language(servers, seen.in_discord.server) if seen.guild_id else member)


async def note_seen(app: App, seen: Seen) -> None:
    """Only for those whom we already hold something on: asking for `/help` stores nothing."""
    own, servers = await _stored(app, seen)
    if own and (own.seen or ENGLISH) != seen.in_discord.member:
        async with app.db.write() as db:
            await members.change(db, seen.member_id, seen_language=seen.in_discord.member)
    if seen.guild_id and servers and (servers.seen or ENGLISH) != seen.in_discord.server:
        async with app.db.write() as db:
            await guilds.change(db, seen.guild_id, seen_language=seen.in_discord.server)
