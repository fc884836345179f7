"""What the post and the boards say. The stage starts on Thursday 1 January 2026, and posts on Mondays at 18:00."""

import re
from datetime import timedelta

import pytest

from bot.services import guilds
from friendless.shelf.games import Game
from storage import posts as stored_posts
from storage import schema
from storage.schema import month_winners
from tests.support import (
    case,
    games,
    joined,
    labels,
    linked,
    posts,
    press,
    ranking,
    rows_of,
    say,
    set_up,
    text_of,
    title_of,
)

LEAD = "This week at the club"


async def with_cupboard(stage):
    organiser = await set_up(stage)
    await say(stage, organiser, "cupboard import", file=("cupboard.csv", case("shelves/cupboard.csv")))
    return organiser


@pytest.mark.both_databases
async def test_a_small_week_is_one_message_with_the_cupboard_and_a_match(stage):
    await with_cupboard(stage)
    ann, bo = await joined(stage, "ann"), await joined(stage, "bo")
    await joined(stage, "cy", [Game(5, "Lanterns", 0), Game(6, "Kites", 2)])
    await press(bo, await say(stage, bo, "game", game="Lanterns"), "I'd play that")
    await say(stage, ann, "played", game="Isle Traders", player2=bo)
    await say(stage, stage.member("shy"), "played", game="A secret")
    before = len(posts(stage))
    await stage.next_post()
    [lead] = posts(stage)[before:]
    text = text_of(lead)
    assert "**1 game, 2 players.** On the table: **Isle Traders**." in text  # shy is not on the boards
    assert "at last: **Isle Traders** (the cupboard)" in text
    assert "1 of 4 games played" in text
    assert "1 of 3 first plays" in text  # one box came off the pile, though two people played it
    assert "cy's **Lanterns** is waiting for its first play. bo wants to try it." in text
    assert "🏅 **Pull Up a Chair** · ann and bo" in text
    assert "🏅 **Week Winner** · ann and bo" in text
    assert ranking(lead) == [(1, "ann", 25.9), (1, "bo", 25.9)]
    assert "You placed **no. 1**, with **25.9**" in text_of(await press(bo, lead, "My week"))
    assert "Lanterns" in text_of(await press(ann, lead, "I'd play that"))

    assert "day:" in text_of(await press(bo, lead, "Add a play we missed"))
    await say(stage, bo, "played", game="Isle Traders", day="Saturday")
    mine = text_of(await press(bo, lead, "My week"))
    assert "You now have **45.1** shelf points for that week. The post had you at no. 1, with 25.9" in mine
    assert "Sat · **Isle Traders** · 19.2" in mine


async def test_a_week_with_plays_but_no_points_is_not_quiet(stage):
    await set_up(stage)
    ann = await joined(stage, "ann")
    await say(stage, ann, "played", game="A friend's game")
    await stage.next_post()
    await stage.next_post()
    busy, quiet = posts(stage)
    assert ("No plays" in text_of(busy), ranking(busy)) == (False, [(1, "ann", 1)])
    assert "No plays reached me this week" in text_of(quiet)


@pytest.mark.both_databases
@pytest.mark.long
async def test_a_tie_is_never_cut_by_the_alphabet(stage):
    await set_up(stage)
    for name, plays in {"top": 0, "al": 1, "bo": 1, "cy": 1, "di": 1, "ed": 1, "zoe": 1, "last": 2}.items():
        await say(stage, await joined(stage, name, games(plays)), "played", game="Game 1")
    await stage.next_post()
    lead = posts(stage)[0]
    assert "🥇 top · 25.9 pts\n`2.` al, bo, cy, di, ed and zoe · 19.2 pts\n…and 1 more" in text_of(lead)
    assert (await lead.attachments[0].read()).startswith(b"\x89PNG")
    told = {name for message in posts(stage) for name in re.findall(r"🏅 \**([\w ]+)", text_of(message))}
    assert told == {"Shrink Ripper", "Pull Up a Chair", "Week Winner"}


async def test_only_a_newcomer_is_new(stage):
    await set_up(stage)
    ann, old = await joined(stage, "ann", games(0)), await joined(stage, "old", games(1))
    await say(stage, ann, "played", game="Game 1")
    await stage.next_post()
    for member in (old, await joined(stage, "fresh", games(2))):
        await say(stage, member, "played", game="Game 1")
    await stage.next_post()
    assert "🥇 old · 19.2 pts\n🥈 fresh · 14.2 pts · new" in text_of(posts(stage)[-1])


@pytest.mark.both_databases
async def test_a_badge_is_told_in_the_one_server_where_it_was_earned(stage):
    organiser, ann = await set_up(stage), await joined(stage, "ann", games(9, 0))
    other = stage.env.create_guild("Other")
    channel, there = other.create_text_channel("games"), other.add_member(ann.user)
    await stage.env.settle()
    await guilds.set_up(stage.app, other.id, organiser.id, channel_id=channel.id)
    await there.slash(channel, "settings", boards=True)
    await say(stage, ann, "played", game="Game 1")
    await stage.wait(hours=1)
    await there.slash(channel, "played", game="Game 2")
    for _ in range(2):
        await stage.next_post()

    def told(where):
        return [re.findall(r"🏅 \*\*(.+?)\*\*", text_of(message)) for message in posts(stage, LEAD, where)]

    assert told(stage.channel) == [["First Dime"], []]
    assert [sorted(each) for each in told(channel)] == [["Pull Up a Chair", "Shrink Ripper"], []]


@pytest.mark.long
async def test_a_streak_that_has_ended_shows_no_progress(stage):
    await set_up(stage)
    long_ago = [(1, stage.today - timedelta(weeks=weeks)) for weeks in range(100, 112)]
    ann, _ = await linked(stage, "ann", games(0), history=long_ago)
    bo = await joined(stage, "bo", games(0))

    async def streak(member):
        return (await rows_of(stage, schema.badges, member_id=member.id, badge="season_ticket"))[0].done

    assert await streak(ann) == 0
    for _ in range(2):
        await say(stage, bo, "played", game="Game 1")
        await stage.next_post()
    assert await streak(bo) == 2
    for _ in range(2):
        await stage.next_post()
    assert await streak(bo) == 0


@pytest.mark.parametrize(
    ("hours", "change", "covers", "at_once"),
    [
        (160, {}, "5–11 Jan", False),  # the morning of post day
        (160, {"hour": 20}, "5–11 Jan", False),
        (160, {"hour": 9}, "5–11 Jan", True),  # waiting would leave a week out
        (160, {"weekday": 1}, "5–12 Jan", False),
        (160, {"weekday": 4}, "5–15 Jan", False),
        (90, {"weekday": 3}, "5–14 Jan", False),  # on a Friday, to Thursdays
    ],
)
async def test_the_preview_is_the_next_post(stage, hours, change, covers, at_once):
    organiser = await set_up(stage)
    await say(stage, await joined(stage, "ann"), "played", game="Kites")  # or the next post would have no news
    await stage.next_post()
    await stage.wait(hours=hours)
    before = len(posts(stage))
    assert f"{LEAD}, {covers} 2026" in text_of(await say(stage, organiser, "setup", **change))
    await stage.work()
    assert (len(posts(stage)) > before) == at_once
    while len(posts(stage)) == before:
        await stage.next_post()
    assert title_of(posts(stage)[before]) == f"{LEAD}, {covers} 2026"


async def test_the_unsent_messages_of_an_earlier_release_still_go_out(stage):
    await set_up(stage)
    await say(stage, await joined(stage, "ann", games(0)), "played", game="Game 1")
    await stage.next_post()
    async with stage.app.db.write() as db:
        [lead] = await stored_posts.weekly(db, stage.guild.id)
        same = {name: getattr(lead, name) for name in ("guild_id", "channel_id", "week_start", "week_end", "made_at")}
        for element in ("board:variety", "badges:exploration"):
            await stored_posts.add(db, element=element, **same)
    await guilds.set_up(stage.app, stage.guild.id, 1)
    await stage.work()
    _, variety, badges = posts(stage)
    assert (ranking(variety), "Shrink Ripper" in text_of(badges)) == ([(1, "ann", 1)], True)


async def test_the_shelf_boards_show_no_bad_score_and_no_private_number(stage):
    shelves = {
        "good": [1] * 10,
        "private": [2] * 10,
        "bad": [1] + [0] * 9,
        "worse": [1] + [0] * 19,
        "worst": [1] + [0] * 29,
    }
    people = {name: await joined(stage, name, games(*plays)) for name, plays in shelves.items()}
    for name in shelves.keys() - {"private"}:
        await say(stage, people[name], "settings", others_may_look=True)
    reply = await say(stage, people["private"], "leaderboard", board="friendless")
    assert ranking(reply) == [(1, "good", 1)]
    assert "**You** · 2 (only you see this)" in text_of(reply)


@pytest.mark.both_databases
async def test_the_leaderboard_opens_on_points_looks_back_and_can_be_shared(stage):
    ann, bo = await joined(stage, "ann", games(0)), await joined(stage, "bo")
    await stage.wait(days=3)
    await say(stage, ann, "played", game="Game 1")
    assert title_of(await say(stage, ann, "leaderboard")) == "Shelf points, this week"
    await stage.wait(days=1)
    monday = await say(stage, ann, "leaderboard")
    assert (title_of(monday), ranking(monday)) == ("Shelf points, last week", [(1, "ann", 25.9)])
    assert "counts 26% less than the one before" in text_of(monday)

    stage.env.backend.get_member(stage.guild.id, ann.id).nick = "Annie"
    await press(ann, monday, "Share")
    await say(stage, bo, "leaderboard", period="last week", share=True)
    for shared in (posts(stage)[0], posts(stage)[1]):
        assert (ranking(shared), labels(shared), "You" in text_of(shared)) == (
            [(1, "Annie", 25.9)],
            ["Where am I?"],
            False,
        )
    assert (await press(bo, shared, "Where am I?")).ephemeral

    await stage.wait(days=45)
    month = await say(stage, bo, "leaderboard", period="last month")
    assert ranking(month) == [(1, "Annie", 25.9)]
    assert "**January 2026** · Annie · 25.9 pts" in text_of(await press(bo, month, "Past winners"))
    assert [row.score for row in await rows_of(stage, month_winners)] == [25.9]


async def test_a_cupboard_title_and_a_members_bgg_copy_are_one_game(stage):
    organiser = await set_up(stage)
    await say(stage, organiser, "cupboard import", file=("c.csv", b"name,players,minutes\nKites,2-4,45\n"))
    ann, bo = await joined(stage, "ann", [Game(230, "Kites", 5)]), await joined(stage, "bo")
    page = await say(stage, bo, "game", game="Kites")
    assert "cupboard" in text_of(page) and "ann" in text_of(page)
    await press(bo, page, "I'd play that")
    night = text_of(await say(stage, ann, "tonight", minutes=60, player2=bo))
    assert (night.count("Kites"), "Wished for by bo" in night) == (1, True)
    await stage.next_post()
    assert "bo wants to try it" in text_of(posts(stage, LEAD)[0])


@pytest.mark.both_databases
async def test_a_game_that_is_not_counted_is_not_named(stage):
    await set_up(stage)
    ann = await joined(stage, "ann", [Game(5, "Embarrassing", 0)])
    await say(stage, ann, "settings", others_may_look=True)  # or one person's plays would be too few to show
    await say(stage, ann, "game", game="Embarrassing", not_counted=True)
    await say(stage, ann, "played", game="Embarrassing")
    await stage.next_post()
    text = text_of(posts(stage, LEAD)[0])
    assert "1 game, 1 player" in text and "Embarrassing" not in text


async def test_one_table_of_six_is_one_message(stage):
    await set_up(stage)
    ann, *others = [await joined(stage, name, games(0)) for name in "abcdef"]
    await say(stage, ann, "played", game="Game 1", **{f"player{n}": each for n, each in enumerate(others, 2)})
    await stage.next_post()
    assert len(posts(stage)) == 2  # the play, and the week


async def test_a_play_in_january_is_no_streak_in_december(stage):
    ann = await joined(stage, "ann", games(0))
    await say(stage, ann, "played", game="Game 1")
    assert ranking(await say(stage, ann, "leaderboard", board="streak", period="week")) == [(1, "ann", 1)]
    assert not ranking(await say(stage, ann, "leaderboard", board="streak", period="last month"))
