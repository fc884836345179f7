"""Wrong clocks, lost sessions, and Discord's and BGG's quirks."""

from datetime import timedelta

import discord
import pytest

from bot.jobs.roster import check_roster
from bot.services import housekeeping
from storage import guilds, jobs, members, schema, state
from storage.jobs import JobKind
from tests.support import dms, games, joined, linked, posts, rows_of, say, set_up, text_of


async def club_with_a_post(stage):
    organiser = await set_up(stage)
    _, account = await linked(stage, "ann", games(0, 0, 0))
    account.play(1, stage.today)
    await stage.next_post()
    return organiser, account


@pytest.mark.both_databases
@pytest.mark.long
@pytest.mark.no_bystander
async def test_a_clock_that_was_a_year_ahead_is_recovered_from_and_reported(stage):
    organiser, account = await club_with_a_post(stage)
    true_clock = stage.app.now
    for hours in (0, 2):  # a post waits for its syncs
        stage.app.now = lambda hours=hours: true_clock() + timedelta(days=365, hours=hours)
        await stage.work()
    async with stage.app.db.write() as db:
        await state.set_value(db, "bgg_free_at", str(stage.app.now().timestamp()).encode())
    assert (await rows_of(stage, schema.guilds))[0].posted_through > stage.today + timedelta(days=300)
    stage.app.now = true_clock

    before = len(posts(stage))
    await housekeeping.mend_clock(stage.app)
    await stage.work()
    assert len(posts(stage)) == before
    assert any("clock" in problem for problem in await stage.client.problems())
    assert "clock was ahead" in text_of(await say(stage, organiser, "status"))
    account.play(2, stage.today)
    await stage.next_post()
    assert "Game 2" in text_of(posts(stage)[before])
    assert not any("clock" in problem for problem in await stage.client.problems())


@pytest.mark.long
async def test_a_paused_club_loses_its_history_on_time(stage):
    organiser, _ = await club_with_a_post(stage)
    await say(stage, organiser, "setup", paused=True)
    await stage.wait(weeks=7)
    assert await rows_of(stage, schema.standings)
    await stage.wait(weeks=1, days=1)
    assert not await rows_of(stage, schema.standings)
    assert await rows_of(stage, schema.posts)
    await stage.wait(days=730)
    assert not await rows_of(stage, schema.posts)


@pytest.mark.no_bystander
async def test_a_kick_during_a_lost_session_is_noticed(stage):
    await set_up(stage)
    kept = stage.env.create_guild("Still here")
    await stage.env.settle()
    async with stage.app.db.write() as db:
        await guilds.ensure(db, kept.id)
    await stage.client.before_identify_hook(0, initial=True)
    stage.client._connection._add_guild_from_data({"id": kept.id, "unavailable": True})  # as READY does
    await stage.client.get_cog("Events").on_shard_ready(0)
    removed = {row.guild_id: bool(row.removed_at) for row in await rows_of(stage, schema.guilds)}
    assert removed == {stage.guild.id: True, kept.id: False}


async def test_commands_are_synced_when_only_discords_copy_differs(stage):
    client = stage.client
    await client.http.bulk_upsert_global_commands(client.application_id, [])
    await client.sync_commands()
    assert "help" in [command.name for command in await client.tree.fetch_commands()]


async def test_the_roster_is_checked_a_hundred_at_a_time(stage):
    present = [stage.member(f"member{number}").id for number in range(120)]
    async with stage.app.db.write() as db:
        for member_id in [*present, 1]:
            await members.ensure(db, member_id, stage.env.now())
            await guilds.join(db, stage.guild.id, member_id, "old name", stage.env.now())
    await stage.env.settle()
    assert await check_roster(stage.app, stage.client.get_guild(stage.guild.id), [*present, 1])
    assert sum("/members/" in request.path for request in stage.env.http_requests) == 1  # the one who has left
    assert {row.name for row in await rows_of(stage, schema.memberships)} == {f"member{n}" for n in range(120)}


async def test_a_post_of_unknown_fate_waits_while_history_is_hidden(stage):
    organiser = await set_up(stage)
    stage.env.inject_error("POST", f"/channels/{stage.channel.id}/messages", status=503, times=1)
    await stage.next_post()
    channel = stage.client.get_channel(stage.channel.id)
    await channel.set_permissions(channel.guild.me, read_message_history=False)
    await stage.env.settle()
    await stage.wait(hours=1)
    assert not posts(stage)
    assert "Read Message History" in text_of(dms(organiser)[0])
    await channel.set_permissions(channel.guild.me, overwrite=discord.PermissionOverwrite())
    await stage.env.settle()
    await stage.wait(hours=1)
    assert len(posts(stage)) == 1


async def test_all_dms_wait_once_discord_says_too_fast(stage):
    people = [await joined(stage, name, games(0)) for name in ("ann", "bo", "cy")]
    for member in people:
        await say(stage, member, "settings", nudges=1)
    stage.env.inject_error("POST", "/users/@me/channels", status=400, code=40003, times=1)
    await stage.wait(days=7)
    await stage.wait(minutes=9)
    assert sum(request.path.endswith("@me/channels") for request in stage.env.http_requests) == 1
    await stage.wait(minutes=2)
    assert [len(dms(member)) for member in people] == [1, 1, 1]


async def test_dms_are_paced(stage):
    async with stage.app.db.write() as db:
        await jobs.request(db, [jobs.order(JobKind.CHEER, number, stage.env.now()) for number in range(30)])
    await stage.work()
    assert len(await rows_of(stage, schema.jobs, kind="cheer")) == 10
    await stage.wait(seconds=15)
    assert not await rows_of(stage, schema.jobs, kind="cheer")


async def test_a_sync_asks_for_games_that_are_not_owned_too(stage):
    await linked(stage, "ann", games(0))
    assert "own=" not in next(request for request in stage.bgg.requests if "excludesubtype" in request)


async def test_a_clock_that_is_briefly_behind_deletes_and_repeats_nothing(stage):
    await club_with_a_post(stage)
    standings, before, true_clock = await rows_of(stage, schema.standings), len(posts(stage)), stage.app.now
    stage.app.now = lambda: true_clock() - timedelta(days=3)
    await housekeeping.mend_clock(stage.app)
    await stage.work()
    stage.app.now = true_clock
    await stage.wait(hours=3)
    assert standings
    assert (await rows_of(stage, schema.standings), len(posts(stage))) == (standings, before)
