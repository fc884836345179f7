import re
from datetime import UTC, date, datetime, timedelta

import discord
import pytest

from bot.demo.fake_bgg import Canned
from bot.services import guilds
from storage import posts as stored_posts
from storage import schema
from tests.support import (
    dms,
    games,
    linked,
    posts,
    press,
    ranking,
    refresh,
    rows_of,
    say,
    set_up,
    text_of,
    title_of,
)

LEAD = "This week at the club"


async def club_with_a_play(stage, **options):
    organiser = await set_up(stage, **options)
    ann, account = await linked(stage, "ann", games(0, 0, 0))
    account.play(1, stage.today)
    return organiser, ann, account


async def four_more_players(stage):
    """Enough for a post of several messages. They play two of a friend's games."""
    for name, game_id in (("bo", 9), ("cy", 9), ("di", 10), ("ed", 10)):
        _, account = await linked(stage, name, games(5, first_id=7))
        account.play(game_id, stage.today)
    account.play(9, stage.today)  # or they would all tie


def titles(stage, channel=None):
    return [title_of(message) for message in posts(stage, channel=channel)]


async def test_setup_checks_permissions_and_previews(stage):
    organiser, member = stage.member("organiser", organiser=True), stage.member("member")
    denied = discord.PermissionOverwrite(attach_files=False, add_reactions=False)
    locked = stage.guild.create_text_channel("locked", overwrites={stage.guild.me: denied})
    await stage.env.settle()
    assert "Attach Files and Add Reactions" in text_of(await say(stage, organiser, "setup", channel=locked))
    assert "time zone" in text_of(await say(stage, organiser, "setup", timezone="Atlantis"))
    assert {"name": "Berlin, Germany", "value": "Europe/Berlin"}.items() <= (
        await organiser.autocomplete(stage.channel, "setup", "timezone", "berl")
    )[0].items()
    reply = await say(stage, organiser, "setup", weekday=6, hour=9, timezone="Europe/Berlin")
    assert f"<t:{int(datetime(2026, 1, 4, 8, tzinfo=UTC).timestamp())}:F>" in text_of(reply)
    assert "No plays reached me this week" in text_of(reply)
    assert not {"setup", "status", "insights", "approve"} & set(member.available_commands(stage.channel))
    stage.guild.set_command_permissions(
        next(c for c in await stage.client.tree.fetch_commands() if c.name == "setup"), {member: True}
    )
    assert "Manage Server" in text_of(await say(stage, member, "setup", paused=True))


@pytest.mark.both_databases
async def test_the_post_syncs_first_and_each_message_carries_one_element(stage):
    _, ann, _ = await club_with_a_play(stage, goal=2, long_post=True)
    await four_more_players(stage)
    await stage.next_post()
    lead, *others = posts(stage)
    assert ranking(lead) == [(1, "ann", 25.9)]
    assert "Off the unplayed pile at last: **Game 1** (ann)" in text_of(lead)
    assert "1 of 2 first plays" in text_of(lead)
    assert "not up to date" not in text_of(lead)
    assert "**3 games, 5 players.**" in text_of(lead)
    assert len(others) == 2  # the other boards repeat the names of one of these
    assert "Shrink Ripper" in text_of(others[-1])
    assert all([str(reaction.emoji) for reaction in message.reactions] == ["👍", "👎"] for message in posts(stage))
    nonces = [r.json["nonce"] for r in stage.env.http_requests if r.method == "POST" and r.path.endswith("/messages")]
    assert len(set(nonces)) == 3
    mine = await press(ann, lead, "My week")
    assert mine.ephemeral
    assert "Thu · **Game 1** · 25.9 · first play!" in text_of(mine)


async def test_a_late_play_reaches_the_month_but_no_posted_week(stage):
    _, ann, account = await club_with_a_play(stage)
    late_day = stage.today + timedelta(days=1)
    await stage.next_post()
    account.play(2, late_day)
    await stage.next_post()
    assert ranking(posts(stage, LEAD)[0]) == [(1, "ann", 25.9)]
    assert titles(stage)[-1] == "This week at the club, 5–11 Jan 2026"
    assert "2 of 3 first plays" in text_of(posts(stage)[-1])
    assert ranking(await say(stage, ann, "leaderboard", board="points", period="month")) == [(1, "ann", 51.8)]


@pytest.mark.long
async def test_movement_a_won_week_and_badges_told_once(stage):
    _, _, first = await club_with_a_play(stage)
    _, second = await linked(stage, "bo", games(1, 0))
    second.play(1, stage.today)
    await stage.next_post()
    first.play(1, stage.today)
    second.play(2, stage.today)
    for _ in range(3):
        await stage.next_post()
        first.play(1, stage.today)
    assert "🥇 bo · 25.9 pts · ▲1\n🥈 ann · 19.2 pts\n" in text_of(posts(stage, LEAD)[1])
    announced = [
        (heading, name)
        for message in posts(stage)
        for heading, names in re.findall(r"🏅 \*\*(.+?)\*\* · (.+)", text_of(message))
        for name in names.split(" and ")
    ]
    assert len(announced) == len(set(announced))
    assert {("Week Winner", "ann"), ("Week Winner", "bo"), ("Good Company", "bo")} <= set(announced)


async def test_stale_data_is_admitted_and_leavers_are_dropped(stage):
    _, ann, _ = await club_with_a_play(stage)
    gone, account = await linked(stage, "gone", games(0))
    account.play(1, stage.today)
    await refresh(stage, ann)
    await refresh(stage, gone)
    stage.guild.remove_member(gone)
    stage.bgg.canned += [Canned(401)] * 9
    await stage.next_post()
    assert ranking(posts(stage)[0]) == [(1, "ann", 25.9)]
    assert "1 shelf is not up to date" in text_of(posts(stage)[0])


async def test_weeks_of_downtime_get_one_catch_up(stage):
    _, _, account = await club_with_a_play(stage)
    account.play(2, stage.today + timedelta(days=20))
    await stage.restart(downtime=timedelta(days=27))
    for _ in range(3):
        await stage.wait(minutes=1)
    await stage.restart()
    assert [title for title in titles(stage) if title.startswith(LEAD)] == ["This week at the club, 19–25 Jan 2026"]


@pytest.mark.logs_errors
@pytest.mark.parametrize("dies_at", [0, 2])
@pytest.mark.long
async def test_a_crash_between_sending_and_recording_does_not_post_twice(stage, monkeypatch, dies_at):
    _, ann, _ = await club_with_a_play(stage, long_post=True)
    await four_more_players(stage)
    record, recorded = stored_posts.change, []

    async def crash_once(db, post_id, **values):
        if "message_id" in values:
            recorded.append(post_id)
            if len(recorded) == dies_at + 1:
                raise RuntimeError("power cut")
        await record(db, post_id, **values)

    monkeypatch.setattr(stored_posts, "change", crash_once)
    await stage.next_post()
    assert len(posts(stage)) == dies_at + 1
    for _ in range(20):  # under one page: unlike Discord, simcord pages `after` from the newest message
        await ann.send(stage.channel, "chatter")
    await stage.restart(downtime=timedelta(hours=9))
    assert len(titles(stage)) == len(set(titles(stage))) == 3
    assert {row.message_id for row in await rows_of(stage, schema.posts)} == {message.id for message in posts(stage)}


async def test_an_outage_at_discord_is_retried_with_the_same_nonce(stage):
    await set_up(stage)
    stage.env.inject_error("POST", f"/channels/{stage.channel.id}/messages", status=503, times=2)
    await stage.next_post()
    for _ in range(3):
        await stage.wait(minutes=2)
    nonces = [r.json["nonce"] for r in stage.env.http_requests if r.method == "POST" and r.path.endswith("/messages")]
    assert (len(posts(stage)), len(nonces), len(set(nonces))) == (1, 3, 1)


@pytest.mark.parametrize("cause", ["channel is gone", "lack permission"])
async def test_trouble_is_told_once_and_holds_up_no_other_server(stage, cause):
    doomed = stage.guild.create_text_channel("doomed")
    other = stage.env.create_guild("Other")
    healthy = other.create_text_channel("games")
    await stage.env.settle()
    organiser, _, _ = await club_with_a_play(stage, channel=doomed)
    await guilds.set_up(stage.app, other.id, organiser.id, channel_id=healthy.id)
    if cause == "channel is gone":
        stage.env.backend.delete_channel(doomed.id)
    else:
        stage.env.inject_error("POST", f"/channels/{doomed.id}/messages", status=403, code=50013, times=None)
    await stage.next_post()
    await stage.restart(downtime=timedelta(hours=3))
    assert len(posts(stage, channel=healthy)) == 1
    await stage.next_post()
    assert [cause in text_of(message) for message in dms(organiser)] == [True]
    assert cause in text_of(await say(stage, organiser, "status"))

    await say(stage, organiser, "setup", channel=stage.channel)
    assert titles(stage) == ["This week at the club, 5–11 Jan 2026"]
    assert "Trouble**\nAll is well." in text_of(await say(stage, organiser, "status"))


async def test_pausing_skips_weeks_and_a_new_time_neither_repeats_nor_loses_a_day(stage):
    organiser = await set_up(stage)
    _, account = await linked(stage, "ann", games(9))
    for day in (6, 13, 20, 27):
        account.play(1, date(2026, 1, day))
    assert "Paused" in text_of(await say(stage, organiser, "setup", paused=True))
    await stage.next_post()
    await say(stage, organiser, "setup", paused=False)
    await stage.next_post()
    await say(stage, organiser, "setup", hour=22)
    await stage.next_post()
    await say(stage, organiser, "setup", weekday=3)
    await stage.next_post()
    await stage.wait(days=6, hours=14)
    await say(stage, organiser, "setup", hour=9)  # three hours ago
    await stage.wait(minutes=2)  # for the syncs
    await say(stage, organiser, "setup", weekday=4)
    for _ in range(2):
        await stage.next_post()
    weeks = [title.removeprefix("This week at the club, ").removesuffix(" Jan 2026") for title in titles(stage)]
    assert weeks == ["5–11", "12–14", "15–21", "22–29"]


async def test_a_months_last_days_count_toward_its_goal(stage):
    await stage.wait(days=27)
    _, ann, _ = await club_with_a_play(stage, goal=1)
    await stage.next_post()
    assert "January's goal ▰▰▰▰▰▰▰▰▰▰ 1 of 1 first play · Reached" in text_of(posts(stage)[0])
    assert "February's goal ▱" in text_of(posts(stage)[0])
    assert "**Team Player**" in text_of(await say(stage, ann, "badges"))


@pytest.mark.both_databases
async def test_a_servers_data_goes_a_week_after_the_bot_does(stage):
    await club_with_a_play(stage)
    await stage.next_post()
    stage.env.backend.remove_guild(stage.guild.id)
    await stage.env.settle()
    await stage.wait(days=6)
    assert len(await rows_of(stage, schema.memberships)) == 1
    await stage.wait(days=2)
    of_servers = [table for table in schema.metadata.sorted_tables if "guild_id" in table.c]
    assert [table.name for table in of_servers if await rows_of(stage, table, guild_id=stage.guild.id)] == []
    assert len(await rows_of(stage, schema.games)) == 3


async def test_a_removal_while_offline_is_noticed(stage):
    await guilds.set_up(stage.app, 12345, 1, channel_id=1)
    await stage.restart()
    await stage.wait(days=8)
    assert await rows_of(stage, schema.guilds) == []
