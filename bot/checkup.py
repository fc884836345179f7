"""The checks of `friendless doctor`. Each returns what it found, or raises with what to do."""

import asyncio
import os
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.client import invite_link
from bot.runtime import health
from bot.runtime.config import Config, Tokens
from bot.runtime.logo import GET_THE_LOGO, load_logo
from bot.serve import NO_TOKEN, discord_explained
from bot.sources.bgg.client import Bgg, TokenRejected
from bot.sources.bgg.throttle import private_budget
from friendless.errors import FriendlessError, Unavailable
from friendless.text import count
from storage import backups
from storage.database import Database
from storage.files import require_sqlite
from storage.upgrade import stored_format

_PATIENCE = 30  # seconds
_BGG_APPLICATIONS = "https://boardgamegeek.com/applications"


async def check_settings(config: Config, unread: Sequence[str]) -> str:
    health.require_writable(config.health_file)
    if unread:
        return f"read, but not {', '.join(unread)} from .env, which is for tokens. Settings go in config.toml"
    return "read" if config.contact else "read. Set contact, so that members can report problems"


async def check_discord(tokens: Tokens) -> str:
    name, application = await _log_in(tokens)
    return f"logged in as {name}. Invite it with {invite_link(application.id)}"


async def invite_for(tokens: Tokens) -> str:
    _, application = await _log_in(tokens)
    return invite_link(application.id)


async def check_installation(tokens: Tokens) -> str:
    """Discord's own Add App button follows the portal's settings, not our invite link."""
    _, application = await _log_in(tokens)
    portal = f"https://discord.com/developers/applications/{application.id}"
    if application.bot_require_code_grant:
        raise FriendlessError(f"No invite can work. Turn Requires OAuth2 Code Grant off at {portal}/bot")
    if not application.bot_public:
        return "Public Bot is off, so only you can add the bot. Use the invite link above"
    in_servers = application.guild_integration_config
    defaults = (in_servers and in_servers.oauth2_install_params) or application.install_params
    if defaults and "bot" not in defaults.scopes and not application.custom_install_url:
        raise FriendlessError(
            "Discord's Add App button installs the commands without the bot, which then cannot post. "
            f"At {portal}/installation, add the scope bot under Guild Install, or set Install Link to None."
        )
    return f"Public Bot is on, so anyone can add the bot. For your own servers only, turn it off at {portal}/bot"


async def _log_in(tokens: Tokens) -> tuple[str, discord.AppInfo]:
    if not tokens.discord_token:
        raise FriendlessError(NO_TOKEN)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with discord_explained():
            await asyncio.wait_for(client.login(tokens.discord_token.get_secret_value()), _PATIENCE)
        return str(client.user), client.application or await client.application_info()


async def check_bgg(config: Config, tokens: Tokens) -> str:
    if not tokens.bgg_token:
        return f"not set, so members use /import. For /link, apply at {_BGG_APPLICATIONS}"
    bgg = Bgg(config, tokens.bgg_token.get_secret_value(), private_budget(), discord.utils.utcnow)
    try:
        await asyncio.wait_for(bgg.things([13]), _PATIENCE)
    except TokenRejected:
        raise FriendlessError(
            "BoardGameGeek rejected BGG_TOKEN (HTTP 401 or 403), so syncs are paused. "
            f"At {_BGG_APPLICATIONS}, check that your application "
            "is still approved, and copy its token again. If both are right, BGG may be blocking this machine."
        ) from None
    except (TimeoutError, Unavailable):
        raise Unavailable(
            "BoardGameGeek gave no usable answer. Check the network and bgg_url, or try again later."
        ) from None
    finally:
        await bgg.close()
    return "accepted"


async def check_logo(config: Config, tokens: Tokens) -> str:
    if config.bgg_logo:
        load_logo(config.bgg_logo)
        return f"{config.bgg_logo} will be shown"
    if tokens.bgg_token:
        raise FriendlessError(f"BoardGameGeek requires its logo of those who use its API. {GET_THE_LOGO}")
    return f"not set, so replies credit BoardGameGeek in words. {GET_THE_LOGO}"


async def check_database(config: Config) -> str:
    async with Database(config.database_url) as database:
        if file := database.file:
            require_sqlite()
            if not all(os.access(path, os.W_OK) for path in (file.parent, file if file.exists() else file.parent)):
                raise FriendlessError(f"Cannot write to {file}. Create its folder, or let this user write there.")
            backups.require_not_lost(file)
            if not file.exists():
                return f"{file} will be made at the first start"
        try:
            found = await stored_format(database)
        except Unavailable as error:
            if file or not isinstance(error.__cause__, OSError):
                raise
            raise FriendlessError(
                f"PostgreSQL does not answer at {database.url.host}. Start it, or check the address in database_url."
            ) from None
        await database.check_integrity()
        return f"format {found}" if found else "empty; its tables will be made at the first start"


async def check_backups(config: Config) -> str:
    async with Database(config.database_url) as database:
        file = database.file
    if not file:
        return "the bot makes none of PostgreSQL. Use pg_dump, or your provider's"
    folder, copies = backups.folder_of(file), backups.daily_copies(file)
    if not config.backup_days:
        return "off" + (f". Earlier ones stay in {folder} until you delete them" if copies else "")
    if folder.exists() and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise FriendlessError(f"Cannot write to {folder}. Make it a folder that this user can write.")
    latest = f"The latest is of {max(copies)}" if copies else "The first is made when the bot starts"
    return f"daily, in {folder}, kept for {count(config.backup_days, 'day')}. {latest}"


async def check_fonts() -> str:
    with suppress(ImportError, OSError, ValueError, RuntimeError):
        from bot.charts import canvas

        if canvas.can_draw("Az−λ■囲碁"):
            return "Latin and CJK text can be drawn"
    raise FriendlessError("A font is missing. Reinstall Friendless, which brings matplotlib's and Noto Sans CJK.")
