"""Helpers for driving the bot as a member would."""

import json
import re
from pathlib import Path

from sqlalchemy import select

from bot.demo import transcript
from bot.demo.transcript import components
from bot.services import accounts, imports, settings, shelf_updates
from bot.services.personalise import tastes
from friendless.shelf.games import Game
from storage import schema
from tests import bystander

HOSTILE = "@everyone **$x$** [a](http://a.b) <@1> & 囲碁 `_|"


def games(*plays, first_id=1, **fields):
    """Game 1, Game 2, ... with these play counts."""
    return [Game(number, f"Game {number}", count, **fields) for number, count in enumerate(plays, first_id)]


def csv_file(shelf):
    rows = [
        f'"{game.name.replace(chr(34), 2 * chr(34))}",{game.id},{game.plays},1,'
        f"{'expansion' if game.expansion else 'standalone'}"
        for game in shelf
    ]
    return "collection.csv", "\n".join(["objectname,objectid,numplays,own,itemtype", *rows, ""]).encode()


def texts_of(message):
    """Each block of text, with the invisible guards against mentions taken out."""
    parts = components(getattr(message, "response", message))
    return [part["content"].replace("\u200b", "") for part in parts if "content" in part]


def text_of(message):
    return "\n".join(texts_of(message))


def title_of(message):
    first = text_of(message).partition("\n")[0]
    return first.removeprefix("### ") if first.startswith("### ") else ""


def sections(message):
    """The text under each bold heading."""
    return dict(found.groups() for text in texts_of(message) if (found := re.match(r"\*\*(.+?)\*\*\n((?s:.*))", text)))


def labels(message):
    return transcript.labels(getattr(message, "response", message))


def button_ids(message, label):
    return [part["custom_id"] for part in components(message) if part.get("label") == label]


def chosen_options(message):
    return [option["label"] for part in components(message) for option in part.get("options", []) if option["default"]]


def menu_ids(message):
    return [part["custom_id"] for part in components(message) if "options" in part]


async def say(stage, member, command, /, **options):
    """Type a command, and return the reply."""
    result = await member.slash(stage.channel, command, **options)
    assert result.acknowledged
    return result.response or result.followups[0]


async def press(member, message, label):
    """Press a button, in view or folded into a menu, and return the new or changed message."""
    if label not in labels(message) and any(each["label"] == label for each in transcript.buttons_in_menus(message)):
        return await choose(member, message, label)
    result = await member.click(message, label=label)
    assert result.acknowledged
    return result.followups[0] if result.followups else result.response or message


async def choose(member, message, label, action=""):
    """From a menu that stands in for buttons. `action` tells apart options with the same label."""
    options = transcript.buttons_in_menus(message)
    [option] = [each for each in options if each["label"] == label and f"|{action}" in each["value"]]
    result = await member.select(message, [option["value"]], custom_id=option["custom_id"])
    return result.followups[0] if result.followups else result.response


async def linked(stage, name, shelf, join=True, picks=False, history=()):
    """A member with a BGG account. `history` is (game id, day) pairs that were logged before linking."""
    member, account = stage.member(name), stage.bgg.add(name, shelf)
    for game_id, day in history:
        account.play(game_id, day)
    await accounts.link(stage.app, member.id, name)
    await stage.work()
    if join and picks:
        await tastes.switch_on(stage.app, member.id)
    if join:
        await _join_boards(stage, member)
    return member, account


async def _join_boards(stage, member):
    await settings.change_settings(stage.app, member.id, stage.guild.id, member.name, boards=True)


async def refresh(stage, member):
    return await press(member, await say(stage, member, "friendless"), "Refresh")


async def set_up(stage, **options):
    organiser = stage.member("organiser", organiser=True)
    await say(stage, organiser, "setup", **options)
    return organiser


def posts(stage, starting="", channel=None):
    """The public messages whose title starts so, oldest first."""
    public = [m for m in (channel or stage.channel).history() if m.components and not m.flags.ephemeral]
    return [message for message in public if title_of(message).startswith(starting)]


def ranking(message):
    """A board's rows as (rank, name, score)."""
    medals = {"🥇": 1, "🥈": 2, "🥉": 3}
    rows = re.findall(r"^(?:(🥇|🥈|🥉)|`(\d+)\.`) \**(.+?) · ([−\d,.]+)", text_of(message), re.MULTILINE)
    return [
        (medals.get(medal) or int(rank), name, float(score.replace(",", "").replace("−", "-")))
        for medal, rank, name, score in rows
    ]


def check_discord_limits(requests):
    """What Discord enforces and simcord does not."""
    for request in requests:
        body = request.json if isinstance(request.json, dict) else {}
        body = body.get("data") or body
        choices = body.get("choices", [])
        assert len(choices) <= 25
        assert all(len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100 for choice in choices)
        assert len(str(body.get("nonce", ""))) <= 25
        attached = {f"attachment://{each['filename']}" for each in body.get("attachments", [])}
        named = set(re.findall(r'"url": "(attachment://[^"]+)"', json.dumps(body.get("components"))))
        assert named == attached  # an upload shows only if a component names it
        assert all(len(each.get("description") or "") <= 1024 for each in body.get("attachments", []))
        if body.get("embeds") or body.get("content") or (body.get("components") and "title" not in body):
            allowed = dict(body.get("allowed_mentions") or {})
            named = allowed.pop("users", [])
            assert allowed == {"parse": []}, "this message could ping people"
            assert all(f"<@{member_id}>" in json.dumps(body) for member_id in named)


def case(name):
    return (Path(__file__).parent / "fixtures" / "cases" / name).read_bytes()


async def rows_of(stage_or_database, table, **where):
    """All but the bystander's."""
    database = stage_or_database.app.db if hasattr(stage_or_database, "app") else stage_or_database
    async with database.read() as db:
        query = select(table).filter_by(**where).where(bystander.is_theirs(table).is_not(True))
        return (await db.execute(query)).all()


def dms(member):
    return member.user.dm_channel.history()


def bgstats_file(shelf, played=()):
    """`played` is (game id, day) pairs."""
    owned = [{"id": game.id, "bggId": game.id, "name": game.name, "copies": [{"statusOwned": 1}]} for game in shelf]
    plays = [{"gameRefId": game_id, "playDate": f"{day} 20:00:00"} for game_id, day in played]
    return "export.json", json.dumps({"games": owned, "plays": plays}).encode()


async def agree(member, reply):
    """Press Replace, if it is asked for."""
    asked = [label for label in labels(reply) if label.startswith("Replace")]
    return (await member.click(reply, label=asked[0])).response if asked else reply


async def upload(stage, member, file):
    return await agree(member, await say(stage, member, "import", file=file))


async def points_of(stage, member):
    """This year's, as the leaderboard tells them."""
    rows = ranking(await say(stage, member, "leaderboard", board="points", period="year"))
    return next((score for _, name, score in rows if name in (member.name, "You")), 0)


async def give_shelf(stage, member, shelf):
    """As `/import` would, without its reply and chart."""
    ticket = await shelf_updates.take_ticket(stage.app, member.id)
    outcome = await imports.import_file(stage.app, member.id, stage.guild.id, ticket, csv_file(shelf)[1])
    assert isinstance(outcome, shelf_updates.Done)
    await stage.work()


async def joined(stage, name, shelf=()):
    """A member of the boards with no account anywhere."""
    member = stage.member(name)
    if shelf:
        await give_shelf(stage, member, shelf)
    await _join_boards(stage, member)
    return member


async def fill_in(member, opened, text):
    """Type into the form that a command or button has opened."""
    return (await member.submit_modal(opened, {"text": text})).response


async def log_of(stage, member):
    """The member's plays by title and day of the month; 0 stands for no date."""
    tables = [await rows_of(stage, table, member_id=member.id) for table in (schema.titles, schema.games)]
    names = {row.game_id: row.name for rows in tables for row in rows}
    plays = await rows_of(stage, schema.plays, member_id=member.id)
    return {(names[row.game_id], row.day.day if row.day.year > 1000 else 0): row.quantity for row in plays}
