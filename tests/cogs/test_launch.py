"""Launch night: the line for `/link`, and an install with no bot user."""

import asyncio
from datetime import timedelta

import pytest

from bot.services import accounts
from storage import schema
from tests.support import case, csv_file, dms, games, joined, labels, press, rows_of, say, text_of


async def test_links_are_served_whole_and_in_order(stage):
    names = [f"member{number}" for number in range(8)]
    for name in names:
        stage.bgg.add(name, games(1))
    stage.app.wake = lambda: None
    links = []
    for member_id, name in enumerate(names, 1):
        links.append(asyncio.create_task(accounts.link(stage.app, member_id, name)))
        while member_id not in stage.app.bgg.line and not links[-1].done():  # noqa: ASYNC110
            await asyncio.sleep(0)
    await asyncio.gather(*links)
    asked = [int(request.split("=member")[1][0]) for request in stage.bgg.requests]
    for place in range(len(asked)):
        assert len(set(asked[: place + 1]) & set(asked[place:])) <= 2
    assert list(dict.fromkeys(asked))[-1] == 7


async def slow_link(stage, member, name):
    """Five requests, four minutes apart."""
    stage.bgg.add("ann", games(4, 4)).queued = 2
    result = await member.slash(stage.channel, "link", username=name)
    for _ in range(14):
        await stage.env.advance_time(60)
    return result.response


async def line_moves_on(stage):
    stage.app.wake = lambda: None  # the plays would wait for their turn too
    for _ in range(8):
        await stage.env.advance_time(60)


@pytest.mark.settings(bgg_interval_seconds=240)
async def test_a_link_that_outlasts_its_message_is_answered_at_the_next_command(stage):
    ann = stage.member("ann")
    waiting = await slow_link(stage, ann, "ann")
    assert "at your next command" in text_of(waiting)
    await line_moves_on(stage)
    assert not dms(ann)
    [news] = (await ann.slash(stage.channel, "help")).followups
    report = await ann.click(news, label="Show my shelf")
    assert labels(report.followups[0])[0] == "Join the leaderboards"
    assert "Game" in text_of(report) or "Friendless" in text_of(report)
    assert not (await ann.slash(stage.channel, "help")).followups


@pytest.mark.settings(bgg_interval_seconds=240)
async def test_a_stop_that_ends_a_link_which_has_outlasted_its_message_is_told_at_the_next_command(stage):
    ann = stage.member("ann")
    await slow_link(stage, ann, "ann")
    await stage.client.finish_answers(0)
    await stage.restart()
    [news] = (await ann.slash(stage.channel, "help")).followups
    assert "Please `/link` again" in text_of(news)


@pytest.mark.settings(bgg_interval_seconds=240)
async def test_a_dm_comes_if_asked_for_and_a_question_waits(stage):
    ann = stage.member("ann")
    await say(stage, ann, "import", file=csv_file(games(1, 1, 1, first_id=50)))
    assert "one DM" in text_of(await press(ann, await slow_link(stage, ann, "ann"), "Tell me by DM"))
    await line_moves_on(stage)
    [dm] = dms(ann)
    question = await press(ann.user, dm, "See the question")
    assert any(label.startswith("Replace") for label in labels(question))
    assert not (await ann.slash(stage.channel, "help")).followups


async def test_commands_without_the_bot_user_offer_the_invite_and_keep_the_boards(stage):
    state = stage.client._connection
    state._remove_guild(stage.client.get_guild(stage.guild.id))
    ann, organiser = await joined(stage, "ann"), stage.member("organiser", organiser=True)
    for member, command in ((organiser, "setup"), (ann, "leaderboard")):
        assert "](https://discord.com/oauth2/authorize?client_id=" in text_of(await say(stage, member, command))
    await stage.client.get_cog("Events").on_ready()
    await stage.wait(days=60)
    assert len(await rows_of(stage, schema.memberships)) == 1
    await stage.go_to(stage.env.now() + timedelta(days=310))
    assert not await rows_of(stage, schema.memberships)


async def test_a_dropped_download_says_so(stage, monkeypatch):
    async def drop(url):
        raise ConnectionResetError

    monkeypatch.setattr(stage.client.http, "get_from_cdn", drop)
    reply = await say(stage, stage.member("ann"), "import", file=("c.xml", case("duplicates.xml")))
    assert "send it again" in text_of(reply)
