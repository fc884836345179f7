"""Helpers for going to a club night as a member would."""

import re
from datetime import UTC, datetime

from bot.demo.seeding import seed_shelf
from bot.demo.transcript import components
from friendless.plays.evidence import Source
from friendless.shelf.games import Shelf
from storage import guilds
from tests.support import button_ids, posts, press, sections, set_up

FOUR = {"min_players": 3, "max_players": 4, "minutes": 45}


def january(day, hour, minute=0):
    return datetime(2026, 1, day, hour, minute, tzinfo=UTC)


async def owner(stage, name, shelf=()):
    member = stage.member(name)
    async with stage.app.db.write() as db:
        await seed_shelf(db, member.id, Shelf(tuple(shelf)), Source.COUNTS, stage.env.now())
        await guilds.join(db, stage.guild.id, member.id, name, stage.env.now())
    return member


async def club_night(stage, *coming):
    """Its organiser, and the message of a night on Saturday 3 January at 19:00."""
    organiser = await set_up(stage, night="Saturday 19:00", place="The Old Mill")
    [night] = posts(stage, "Club night")
    for member in coming:
        await press(member, night, "Join")
    return organiser, fresh(stage, night)


def fresh(stage, message):
    """As it is now, after whatever a job has done to it."""
    return next(each for each in stage.channel.history() if each.id == message.id)


def tables(message):
    """Who is at each game."""
    text = "\n".join(f"**{name}**\n{body}" for name, body in sections(message).items())
    found = re.findall(r"\*\*Table \d+: (.*)\*\*\n(?:✅ Played by: )?(.*?)\.?$", text, re.MULTILINE)
    return {game: set(re.split(", | and ", people)) for game, people in found}


def control(message, placeholder):
    return next(part for part in components(message) if part.get("placeholder") == placeholder)


async def choose(member, message, placeholder, *values):
    """Use a menu, and return the new or changed message."""
    result = await member.select(message, list(values), custom_id=control(message, placeholder)["custom_id"])
    assert result.acknowledged
    return result.followups[0] if result.followups else result.response or message


async def press_nth(member, message, label, place):
    result = await member.click(message, custom_id=button_ids(message, label)[place])
    assert result.acknowledged
    return result.followups[0] if result.followups else result.response or message


async def offer(member, night, game_id):
    return await choose(member, await press(member, night, "Offer a table"), "Pick a game…", str(game_id))


async def organise(organiser, night):
    return await press(organiser, await press(organiser, night, "More…"), "Organise…")


def mentioned(stage):
    """For each message that could notify anyone, whom."""
    allowed = [each.json.get("allowed_mentions") for each in stage.env.http_requests if isinstance(each.json, dict)]
    return [set(map(int, each["users"])) for each in allowed if each and each.get("users")]


async def say_privately(stage, member, **options):
    [question] = (await member.slash(stage.channel, "tonight", **options)).followups
    assert question.ephemeral
    return question


async def we_played(member, message, place=0):
    """At the table, or of the listed game, in this place: by its own button, or by the menu that they share."""
    for placeholder in ("We played…", "Log or look at a table…"):
        for part in components(message):
            if part.get("placeholder") == placeholder:
                return await choose(member, message, placeholder, part["options"][place]["value"])
    return await press_nth(member, message, "We played this", place)


async def allow_events(stage, allowed):
    """simcord asks for Manage Events too."""
    role = stage.client.get_guild(stage.guild.id).me.top_role
    permissions = role.permissions
    permissions.update(create_events=allowed, manage_events=allowed)
    stage.env.backend.edit_role(stage.guild.id, role.id, {"permissions": permissions.value})
    await stage.env.settle()
