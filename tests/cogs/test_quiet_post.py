"""How much the weekly post says, and whom it crowns. The stage starts on Thursday 1 January 2026."""

from datetime import date, timedelta

import pytest

from friendless.club.boards import BOARDS, BoardRow
from friendless.pseudo import START
from friendless.shelf.games import MIN_SHELF
from storage import boards, guilds, schema
from storage import posts as stored_posts
from tests.nights import club_night, fresh, january
from tests.support import (
    chosen_options,
    games,
    joined,
    labels,
    linked,
    posts,
    press,
    ranking,
    rows_of,
    say,
    sections,
    set_up,
    text_of,
    title_of,
)

LEAD = "This week at the club"


async def pick(member, message, action, value):
    result = await member.select(message, [value], custom_id=f"friendless|{action}")
    return result.followups[0] if result.followups else result.response


async def busy_week(stage, level=False):
    """Only ann plays a game of her own, so most leaderboards would name her alone."""
    (await linked(stage, "ann", games(0, 0)))[1].play(1, stage.today)
    for name, game_id in (("bo", 9), ("cy", 9), ("di", 10), ("ed", 10)):
        _, account = await linked(stage, name, games(5, first_id=7))
        account.play(game_id, stage.today)
    if not level:
        account.play(9, stage.today)


@pytest.mark.both_databases
@pytest.mark.parametrize("liked", ["board:new_to_me", "badges:exploration"])
async def test_a_busy_week_has_one_more_message_of_the_kind_that_the_club_likes(stage, liked):
    await set_up(stage)
    await busy_week(stage)
    async with stage.app.db.write() as db:
        where = {"guild_id": stage.guild.id, "channel_id": stage.channel.id, "made_at": stage.env.now()}
        await stored_posts.add(db, element=liked, message_id=1, likes=30, **where)
        await stored_posts.add(db, element="board:variety", message_id=2, likes=90, **where)  # ann alone, again
    await stage.next_post()
    lead, more = posts(stage)
    assert title_of(more).startswith("New to me" if liked == "board:new_to_me" else "Exploration badges")
    assert [str(each.emoji) for each in more.reactions] == ["👍", "👎"]
    assert (text_of(lead) + text_of(more)).count("Shrink Ripper") == 1


async def test_a_leaderboard_on_which_everyone_ties_gets_no_message(stage):
    await set_up(stage, long_post=True)
    await busy_week(stage, level=True)
    await stage.next_post()
    assert [title_of(each).partition(",")[0] for each in posts(stage)] == [LEAD, "Exploration badges"]


async def test_the_panel_asks_for_the_longer_post(stage):
    organiser = await set_up(stage)
    panel = await say(stage, organiser, "setup")
    assert "Short post: one or two messages" in chosen_options(panel)
    panel = await pick(organiser, panel, "post_length", "long")
    assert "Long post: up to five messages" in chosen_options(panel)
    await busy_week(stage)
    await stage.next_post()
    assert len(posts(stage)) == 3
    assert "Short post: one or two messages" in chosen_options(await say(stage, organiser, "setup", long_post=False))


@pytest.mark.both_databases
async def test_a_quiet_club_is_told_so_once_until_it_plays_again(stage):
    await set_up(stage)
    ann = await joined(stage, "ann", games(3))
    for _ in range(3):
        await stage.next_post()
    [quiet] = posts(stage)
    assert "No plays reached me" in text_of(quiet) and "goal" not in text_of(quiet)
    await say(stage, ann, "played", game="Game 1")
    for _ in range(4):
        await stage.next_post()
    weeks = [title_of(each).removeprefix(f"{LEAD}, ") for each in posts(stage, LEAD)]
    assert weeks == ["29 Dec 2025–4 Jan 2026", "19–25 Jan 2026", "26 Jan–1 Feb 2026"]


async def test_a_quiet_club_still_hears_who_won_the_month(stage):
    await set_up(stage)
    await say(stage, await joined(stage, "ann", games(3)), "played", game="Game 1")
    for _ in range(6):
        await stage.next_post()
    _, quiet, crowning = posts(stage, LEAD)
    assert ("Most shelf points" in text_of(quiet), "**Most shelf points in January** · ann" in text_of(crowning)) == (
        False,
        True,
    )


@pytest.mark.parametrize(("tied", "is_crowned"), [(3, True), (4, False)])
async def test_a_tie_of_more_than_three_crowns_nobody(stage, tied, is_crowned):
    await stage.wait(days=27)
    await set_up(stage)
    ann, *others = [await joined(stage, name, games(0)) for name in "abcd"[:tied]]
    await say(stage, ann, "played", game="Game 1", **{f"player{n}": each for n, each in enumerate(others, 2)})
    await stage.next_post()
    [lead] = posts(stage, LEAD)
    board = await say(stage, ann, "leaderboard", board="points", period="last week")
    assert [rank for rank, _, _ in ranking(lead)] == [rank for rank, _, _ in ranking(board)] == [1] * tied
    crowns = [
        *(mark in text_of(lead) for mark in ("🥇", "Most shelf points", "Week Winner")),
        "🥇" in text_of(board),
        "January 2026" in text_of(await press(ann, board, "Past winners")),
    ]
    assert crowns == [is_crowned] * 5


async def test_a_big_tie_that_was_kept_earlier_is_no_longer_shown(stage):
    people = [await joined(stage, name) for name in "abcd"]
    async with stage.app.db.write() as db:
        for month, winners in ((11, people[:3]), (12, people)):
            rows = [BoardRow(1, each.id, each.name, 25.9) for each in winners]
            await boards.keep_winners(db, stage.guild.id, date(2025, month, 1), rows)
    text = text_of(await press(people[0], await say(stage, people[0], "leaderboard"), "Past winners"))
    assert "**November 2025** · a, b and c" in text and "December" not in text


@pytest.mark.parametrize(("weekday", "days"), [(2, "5–13 Jan 2026"), (4, "5–15 Jan 2026"), (1, "5–12 Jan 2026")])
async def test_after_a_change_of_weekday_the_leaderboards_weeks_are_the_posts(stage, weekday, days):
    organiser, ann = await set_up(stage), await joined(stage, "ann", games(0))
    await stage.next_post()
    await say(stage, ann, "played", game="Game 1")
    await stage.wait(days=5)  # Saturday 10 January
    panel = text_of(await say(stage, organiser, "setup", weekday=weekday))
    assert f"covering {days}." in panel and "seven" not in panel

    async def board(period):
        return await say(stage, ann, "leaderboard", board="points", period=period)

    assert "29 Dec 2025–4 Jan 2026" in text_of(await board("last week"))
    assert "5–10 Jan 2026" in text_of(await board("week"))
    await stage.next_post()
    await stage.wait(days=2)
    post, last_week = posts(stage, LEAD)[-1], await board("last week")
    assert days in title_of(post) and days in text_of(last_week)
    assert ranking(post) == ranking(last_week) == [(1, "ann", 25.9)]


@pytest.mark.settings(bgg_token=None)
async def test_with_no_token_no_shelf_is_called_out_of_date(stage):
    organiser, ann = await set_up(stage), await joined(stage, "ann", games(0))
    await stage.go_to(stage.env.now() + timedelta(days=9))
    await say(stage, ann, "played", game="Game 1")
    await stage.next_post()
    assert ranking(posts(stage, LEAD)[-1]) and "up to date" not in text_of(posts(stage, LEAD)[-1])
    status = text_of(await say(stage, organiser, "status")).lower()
    assert [word for word in ("sync", "updated", "link", "/approve") if word in status] == []


async def test_a_member_who_awaits_proof_is_not_asked_to_join(stage):
    await set_up(stage, require_proof=True)
    waiting = await say(stage, await joined(stage, "ann"), "leaderboard")
    assert "asks for proof" in text_of(waiting) and "Join the leaderboards" not in labels(waiting)
    assert "Join the leaderboards" in labels(await say(stage, stage.member("bo"), "leaderboard"))


async def test_the_language_is_chosen_without_starting_the_posts(stage):
    organiser = stage.member("organiser", organiser=True)
    panel = await say(stage, organiser, "setup", language="de")
    assert "Language of my posts: Deutsch" in text_of(panel) and "🌐 Deutsch" in chosen_options(panel)
    assert [(row.language, row.channel_id) for row in await rows_of(stage, schema.guilds)] == [("de", None)]
    panel = await pick(organiser, panel, "server_language", "discord")
    assert "Language of my posts: English" in text_of(panel)
    assert [(row.language, row.channel_id) for row in await rows_of(stage, schema.guilds)] == [(None, None)]


async def test_an_organiser_who_sets_a_night_is_told_if_it_is_posted_in_another_language(stage):
    organiser = stage.member("organiser", organiser=True)
    assert "Language of my posts" not in text_of(await say(stage, organiser, "setup", night="Saturday 19:00"))
    stage.discord_languages[stage.guild.id] = "fr"
    reply = await say(stage, organiser, "setup", night="Saturday 19:00")
    assert "Language of my posts: Français" in text_of(reply)
    assert chosen_options(reply) == ["🌐 The server's language in Discord"]
    assert "Language of my posts: Deutsch" in text_of(await pick(organiser, reply, "server_language", "de"))
    assert "Language of my posts" not in text_of(await say(stage, organiser, "setup", place="The Old Mill"))


async def test_status_says_which_time_is_the_posts_and_which_the_nights(stage):
    organiser, _ = await club_night(stage)
    shown = sections(await say(stage, organiser, "status"))
    assert "Monday" in shown["The weekly post"] and "Saturday" in shown["Club night"]


async def test_a_night_with_nobody_at_it_does_not_say_where_its_games_come_from(stage):
    organiser, night = await club_night(stage)
    await say(stage, organiser, "cupboard add", game="Go")
    ann = await joined(stage, "ann")
    await stage.go_to(january(3, 16))
    night = await press(ann, fresh(stage, night), "Join")
    assert "From the cupboard. Join" in text_of(night)
    assert "From the cupboard" not in text_of(await press(ann, night, "Leave"))


async def test_a_new_language_rewords_the_preview_and_the_nights_message(stage):
    organiser, night = await club_night(stage)
    panel = await pick(organiser, await say(stage, organiser, "setup"), "server_language", "de")
    assert title_of(panel) == "The weekly post" and "Dez. 2025" in text_of(panel)
    await stage.work()
    assert ("Sat 3 Jan" in text_of(night), "3. Jan" in text_of(fresh(stage, night))) == (True, True)


async def test_what_the_channel_sees_is_in_the_servers_language(stage):
    organiser = await set_up(stage)
    async with stage.app.db.write() as db:
        await guilds.change(db, stage.guild.id, language="pseudo")
    await busy_week(stage)
    await stage.next_post()
    own = await say(stage, organiser, "leaderboard", board="points", period="last week")
    assert START not in text_of(own) + text_of((await organiser.click(own, label="Share")).response)
    await say(stage, organiser, "leaderboard", share=True)
    await press(organiser, await say(stage, organiser, "setup"), "Post a “start here” message")
    assert [title_of(each).startswith(START) for each in posts(stage)] == [True] * 5


def test_the_explanations_name_the_smallest_shelf_that_is_ranked():
    assert [f"{MIN_SHELF} games or more" in each.blurb for each in BOARDS.values() if each.whole_shelf] == [True, True]
