"""Who is spoken to in which language. The catalogues here only put their language's code before a few sentences."""

import asyncio
import json
from datetime import date

import pytest

from bot.services import settings
from friendless import wording
from storage import notices, schema
from storage.notices import Code, Notice
from tests.nights import allow_events
from tests.support import (
    chosen_options,
    dms,
    games,
    joined,
    labels,
    linked,
    posts,
    press,
    rows_of,
    say,
    set_up,
    text_of,
    title_of,
)
from tests.tables import add_result

SENTENCES = (
    "Your settings",
    "I help you play the games you own",
    "What Friendless does, on one screen",
    "Join this server's leaderboards?",
    "Well done: you got {game} to the table! 🎉",
    "How about {game}?",
    "My week",
    "Club night",
    "Sign up and pick a table here: {address}",
    "See the night's message",
    "First Dime",
)


def write_catalogues(folder, monkeypatch, mark="{}"):
    folder.mkdir()
    for language in ("de", "fr", "es"):
        entries = [f'msgid "{each}"\nmsgstr "{mark.format(language)}: {each}"\n' for each in SENTENCES]
        (folder / f"{language}.po").write_text("\n".join(entries), encoding="utf-8")
    monkeypatch.setattr(wording, "CATALOGUES", folder)


@pytest.fixture(autouse=True)
def catalogues(tmp_path, monkeypatch):
    write_catalogues(tmp_path / "locales", monkeypatch)


def language_of(message):
    """By its title, or else by its buttons."""
    found = {text.partition(": ")[0] for text in (title_of(message), *labels(message))} & {"de", "fr", "es"}
    [language] = found or ["en"]
    return language


@pytest.mark.parametrize(("in_discord", "spoken"), [("de", "de"), ("es-419", "es"), ("ja", "en"), ("en-GB", "en")])
async def test_a_private_reply_follows_the_members_discord_and_not_the_servers(stage, in_discord, spoken):
    ann = stage.member("ann")
    stage.discord_languages = {ann.id: in_discord, stage.guild.id: "fr"}
    assert language_of(await say(stage, ann, "help")) == spoken
    assert await rows_of(stage, schema.members) == []
    assert language_of(await press(ann, await say(stage, ann, "settings"), "Join")) == spoken


async def test_the_weekly_post_follows_the_server_whoever_set_it_up(stage):
    stage.language, stage.discord_languages = "de", {stage.guild.id: "fr"}
    await set_up(stage)
    await say(stage, await joined(stage, "ann", games(0, 0)), "played", game="Game 1")
    await stage.next_post()
    assert [language_of(post) for post in posts(stage) if "My week" in " ".join(labels(post))] == ["fr"]


async def test_a_nights_event_follows_the_server_but_keeps_a_name_that_an_organiser_gave_it(stage):
    stage.language, stage.discord_languages = "de", {stage.guild.id: "fr"}
    await allow_events(stage, allowed=True)
    organiser = await set_up(stage, night="Saturday 19:00")
    server = stage.client.get_guild(stage.guild.id)

    async def beginnings():
        [event] = await server.fetch_scheduled_events()
        return [text.partition(": ")[0] for text in (event.name, event.description, event.location)]

    assert await beginnings() == ["fr", "fr", "fr"]
    await say(stage, organiser, "setup", language="es")
    assert await beginnings() == ["es", "es", "es"]
    await (await server.fetch_scheduled_events())[0].edit(name="Meeples")
    await say(stage, organiser, "setup", language="fr")
    assert await beginnings() == ["Meeples", "fr", "fr"]


async def test_a_score_is_read_as_the_member_writes_it_whatever_the_server_speaks(stage):
    ann, bo = await joined(stage, "ann"), await joined(stage, "bo")
    stage.discord_languages = {ann.id: "de", stage.guild.id: "en-GB"}
    post = await say(stage, ann, "played", game="Go", player2=bo)
    await add_result(ann, post, scores=["1.200", "1,125"])
    await stage.work()
    assert "Scores: ann 1,200 · bo 1.125" in text_of(posts(stage)[0])


async def test_a_dm_follows_the_language_last_seen_unless_one_is_chosen(stage):
    ann = await joined(stage, "ann", games(0, 0, 0, 0))
    stage.discord_languages = {ann.id: "de", stage.guild.id: "fr"}
    await say(stage, ann, "settings", nudges=1, nudge_day=4)
    stage.discord_languages[ann.id] = "es-ES"
    await say(stage, ann, "help")
    await stage.wait(days=2)
    await say(stage, ann, "settings", language="fr")
    await stage.wait(days=7)
    assert [language_of(dm) for dm in dms(ann)] == ["es", "fr"]


async def test_settings_override_discord_from_that_very_answer(stage):
    ann = stage.member("ann")
    stage.discord_languages[ann.id] = "de"
    reply = await say(stage, ann, "settings", language="fr")
    assert language_of(reply) == "fr"
    assert "🌐 Français" in chosen_options(reply)
    assert language_of(await say(stage, ann, "settings", ask_first=True)) == "fr"
    for choice, spoken in (("en", "en"), ("es", "es"), ("discord", "de")):
        reply = (await ann.select(reply, [choice], custom_id="friendless|set_language")).response
        assert language_of(reply) == language_of(await say(stage, ann, "help")) == spoken
    assert [row.language for row in await rows_of(stage, schema.members)] == [None]


async def test_two_members_are_answered_in_two_languages_at_once(stage, monkeypatch):
    ann, bo = stage.member("ann"), stage.member("bo")
    stage.discord_languages = {ann.id: "de", bo.id: "fr"}
    change_settings, bo_has_begun = settings.change_settings, asyncio.Event()

    async def hold_ann_until_bo_begins(app, member_id, *others, **changes):
        if member_id == ann.id:
            await stage.env.external_wait(bo_has_begun.wait(), reason="the other member")
        bo_has_begun.set()
        return await change_settings(app, member_id, *others, **changes)

    monkeypatch.setattr(settings, "change_settings", hold_ann_until_bo_begins)
    anns = await ann.slash(stage.channel, "settings")
    assert not bo_has_begun.is_set()
    bos = await bo.slash(stage.channel, "settings")
    assert (language_of(anns.response), language_of(bos.response)) == ("de", "fr")


async def test_a_notice_is_worded_in_the_language_in_which_it_is_read(stage):
    ann = await joined(stage, "ann")
    async with stage.app.db.write() as db:
        await notices.leave(db, ann.id, Notice(Code.NUDGE_WORKED, "Go {0}"))
    [told] = (await ann.slash(stage.channel, "settings", language="es")).followups
    assert text_of(told) == "es: Well done: you got Go {0} to the table! 🎉"


async def test_a_members_languages_are_exported_and_deleted(stage):
    ann = stage.member("ann")
    stage.discord_languages[ann.id] = "de"
    await say(stage, ann, "settings", language="fr")
    privacy = await say(stage, ann, "privacy")
    assert "your Discord language" in text_of(privacy)
    [file] = (await press(ann, privacy, "Export my data")).attachments
    [member] = json.loads(await file.read())["members"]
    assert (member["language"], member["seen_language"], member["points_explained"]) == ("fr", "de", False)

    await press(ann, await say(stage, ann, "unlink"), "Delete everything")
    assert language_of(await say(stage, ann, "help")) == "de"
    assert await rows_of(stage, schema.members) == []


async def test_a_changed_translation_is_synced_once(stage, tmp_path, monkeypatch):
    def syncs():
        return [each.json for each in stage.env.http_requests if each.method == "PUT" and "commands" in each.path]

    await stage.client.sync_commands()
    before = len(syncs())
    write_catalogues(tmp_path / "mended", monkeypatch, mark="{} mended")
    await stage.client.sync_commands()
    await stage.client.sync_commands()
    [sent] = syncs()[before:]
    [command] = [each for each in sent if each["name"] == "help"]
    assert command["description_localizations"]["de"] == "de mended: What Friendless does, on one screen"
    assert not command.get("name_localizations")


async def test_the_badges_that_a_file_would_take_away_are_named_in_the_members_language(stage):
    ann, _ = await linked(stage, "ann", games(10), history=[(1, date(2025, 12, day)) for day in range(1, 11)])
    stage.discord_languages[ann.id] = "de"
    stage.bgg.add("other", games(0, first_id=50))
    assert "de: First Dime" in text_of(await say(stage, ann, "link", username="other"))
