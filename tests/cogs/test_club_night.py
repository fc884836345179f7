"""A night that `/setup` has set, from its message to the morning after."""

import asyncio
from datetime import date, timedelta

import discord
import pytest

from bot.client import invite_link
from bot.services import night_logging, night_organising, night_tables
from bot.services.night import Presser
from bot.services.reasons import Refused
from friendless.club.seating.solver import seat
from friendless.shelf.games import Title
from storage import files, restore, schema
from tests.nights import (
    FOUR,
    allow_events,
    choose,
    club_night,
    control,
    fresh,
    january,
    mentioned,
    offer,
    organise,
    owner,
    say_privately,
    tables,
    we_played,
)
from tests.support import (
    HOSTILE,
    button_ids,
    csv_file,
    dms,
    fill_in,
    games,
    labels,
    log_of,
    posts,
    press,
    rows_of,
    say,
    sections,
    set_up,
    text_of,
    title_of,
)


async def eight(stage):
    """ann has the unplayed Game 1, and bo the unplayed Game 7."""
    ann, bo = await owner(stage, "ann", games(0, 3, 4, **FOUR)), await owner(stage, "bo", games(0, first_id=7, **FOUR))
    return {each.name: each for each in [ann, bo, *[await owner(stage, f"p{n}") for n in range(6)]]}


async def played_on_the_night(stage, member):
    return sorted(game for game, day in await log_of(stage, member) if day == 3)


def night_titles(stage):
    return [title_of(each).partition(" <t:")[0] or text_of(each).partition("\n")[0] for each in posts(stage)]


@pytest.mark.both_databases
async def test_a_week_from_one_setup_to_the_morning_after(stage, monkeypatch):
    people, run, solves = await eight(stage), stage.app.workers.run, []
    ann, bo, p0, p1 = (people[name] for name in ("ann", "bo", "p0", "p1"))

    async def counted(work, *arguments):
        solves.extend([stage.env.now()] if work is seat else [])
        return await run(work, *arguments)

    monkeypatch.setattr(stage.app.workers, "run", counted)
    organiser, night = await club_night(stage, *people.values())
    assert title_of(night) == "Club night, Sat 3 Jan"
    assert f"<t:{january(3, 19).timestamp():.0f}:F> · The Old Mill" in text_of(night)
    assert labels(night) == ["Join", "Maybe", "Leave", "Offer a table", "More…"]
    assert "**8 coming**, 1 maybe" in text_of(await press(stage.member("unsure"), night, "Maybe"))
    await press(ann, await offer(ann, night, 2), "I'll teach it")
    night = await press(p0, night, "Sit here")
    assert tables(night) == {"Game 2": {"ann", "p0"}}
    assert "2 seats free. **ann** brings it and will teach it." in text_of(night)
    await press(p1, await press(p1, night, "More…"), "Remind me")

    await stage.go_to(january(3, 14, 59))
    assert (solves, len(posts(stage))) == ([], 1)
    await stage.go_to(january(3, 15))
    seating, reminder = tables(fresh(stage, night)), posts(stage)[-1]
    assert seating["Game 2"] > {"ann", "p0"} and "bo" in seating["Game 7"]
    assert seating["Game 2"] | seating["Game 7"] == set(people)
    assert sections(reminder)["Who brings what"] == "ann brings Game 2.\nbo brings Game 7."
    assert mentioned(stage) == [{p1.id}]

    await stage.go_to(january(3, 19))
    await stage.restart()
    ticks = await press(ann, reminder, "Log my table")
    assert ticks.ephemeral and len(control(ticks, "Who played?")["default_values"]) == 4
    await press(ann, ticks, "Log it")
    night = fresh(stage, night)
    assert labels(night)[:2] == ["We played this", "Seat those who finished"]
    assert "played **Game 2**" in text_of(await we_played(ann, night))
    assert tables(night) == seating

    await stage.go_to(january(4, 9))
    morning = posts(stage)[-1]
    assert labels(morning) == ["We played this", "Something else", "We didn't play"]
    assert "✅ **Game 2**" in text_of(morning) and "**Game 7** · bo" in text_of(morning)
    assert "not at that table" in text_of(await press(ann, morning, "We didn't play"))
    await stage.wait(days=1)
    await press(bo, await press(bo, morning, "We played this"), "Log it")
    assert labels(fresh(stage, morning)) == []
    for name, member in people.items():
        assert await played_on_the_night(stage, member) == [game for game in seating if name in seating[game]]

    insights = sections(await say(stage, organiser, "insights"))["Club nights"]
    assert "8 signed up and 8 were at a logged table" in insights and "2 of 2 (100%)" in insights
    await stage.go_to(january(9, 9))
    assert [row.member_id for row in await rows_of(stage, schema.seats)] == []


async def test_nothing_is_posted_where_no_night_is_set(stage):
    people = await eight(stage)
    night = await say(stage, people["ann"], "tonight", day="Saturday 19:00", player2=people["bo"], guests=6)
    assert "Remind me" not in labels(await press(people["ann"], night, "More…"))
    await stage.go_to(january(3, 15))
    assert set(tables(fresh(stage, night))) == {"Game 1", "Game 7"}
    await stage.go_to(january(4, 9))
    assert len(posts(stage)) == 1


async def test_a_no_show_is_unticked_and_a_walk_in_added(stage):
    people = await eight(stage)
    _, night = await club_night(stage, *people.values())
    await stage.go_to(january(3, 19))
    night, walk_in = fresh(stage, night), stage.member("walk-in")
    place = list(tables(night)).index("Game 1")
    gone, second, third = (people[name] for name in sorted(tables(night)["Game 1"] - {"ann"}))
    stale, ann = await we_played(second, night, place), people["ann"]

    ticks = await we_played(ann, night, place)
    ticks = await choose(ann, ticks, "Who played?", ann, second, third, walk_in)
    stale = await press(second, stale, "Log it")
    assert "just changed" in text_of(stale)
    assert "walk-in" in text_of(stale) and gone.name not in text_of(stale)
    await press(ann, await choose(ann, ticks, "Guests", "1"), "Log it")
    await press(second, stale, "Log it")
    assert [row.guests for row in await rows_of(stage, schema.logged_plays)] == [1]
    assert [await played_on_the_night(stage, each) for each in (ann, gone, walk_in)] == [["Game 1"], [], []]
    assert gone.name not in text_of(await press(ann, fresh(stage, night), "Seat those who finished"))

    await stage.go_to(january(4, 9))
    await press(walk_in, posts(stage)[-1], "That's me")
    assert await played_on_the_night(stage, walk_in) == ["Game 1"]
    assert "That's me" not in labels(posts(stage)[-1])


async def test_the_morning_takes_another_game_or_none(stage):
    people = await eight(stage)
    _, night = await club_night(stage, *people.values())
    await stage.go_to(january(3, 15))
    order, ann, bo = list(tables(fresh(stage, night))), people["ann"], people["bo"]
    await stage.go_to(january(4, 9))
    morning = posts(stage)[-1]
    form = await ann.click(morning, custom_id=button_ids(morning, "Something else")[order.index("Game 1")])
    ticks = await choose(ann, await fill_in(ann, form, "Gamme 3"), "I meant…", "3")
    await press(ann, ticks, "Log it")
    await press(bo, fresh(stage, morning), "We didn't play")
    assert [await played_on_the_night(stage, each) for each in (ann, bo)] == [["Game 3"], []]
    assert "Not played: Game 7" in text_of(fresh(stage, morning))
    await stage.restart(timedelta(hours=3))
    assert night_titles(stage) == [
        "Club night, Sat 3 Jan",
        "Club night is at",
        "Club night, Sat 3 Jan · What was played",
    ]


async def test_offers_are_their_makers_and_nobody_who_chose_is_moved(stage):
    people = await eight(stage)
    ann, bo, p0, p1 = (people[name] for name in ("ann", "bo", "p0", "p1"))
    _, night = await club_night(stage)
    panel = await choose(ann, await offer(ann, night, 3), "Seats", "3")
    await offer(ann, night, 3)  # twice
    await choose(p0, await press(p0, night, "More…"), "Guests", "2")
    assert "too few free seats" in text_of(await press(p0, fresh(stage, night), "Sit here"))
    await press(bo, night, "Sit here")
    night = await press(p1, night, "Sit here")
    assert "Full." in text_of(night)
    assert "Sit here" not in labels(night)

    typed = await fill_in(p0, await p0.click(await press(p0, night, "Offer a table"), label="Type its name"), HOSTILE)
    assert "will bring it. **It is not on your shelf.**" in text_of(typed)
    await stage.go_to(january(3, 15))
    assert list(tables(fresh(stage, night)).values()) == [{"ann", "bo", "p1"}, {"p0", "2 guests"}]
    assert "Not this game" not in str((await press(bo, night, "More…")).components)
    await press(ann, await press(ann, await press(ann, night, "More…"), "Change Game 3"), "Withdraw it")
    assert "Game 3" not in tables(fresh(stage, night))
    assert panel.ephemeral


async def test_a_game_is_offered_from_its_page_even_before_sign_up_opens(stage):
    ann = await owner(stage, "ann", games(0, **FOUR))
    page = await say(stage, ann, "game", game="Game 1")
    assert "No night is planned" in text_of(await press(ann, page, "Offer it at club night"))
    await set_up(stage, night="Wednesday 19:00")
    assert "Its message goes out on" in text_of(await press(ann, page, "Offer it at club night"))
    assert posts(stage) == []
    await stage.go_to(january(2, 19))
    assert tables(posts(stage)[0]) == {"Game 1": {"ann"}}


async def test_an_organiser_adds_removes_moves_logs_and_cancels(stage):
    people = await eight(stage)
    ann, bo, p0, p1 = (people[name] for name in ("ann", "bo", "p0", "p1"))
    organiser, night = await club_night(stage, ann, bo)
    assert "Organise…" not in labels(await press(ann, await press(ann, night, "More…"), "Remind me"))
    panel = await choose(organiser, await organise(organiser, night), "Add people…", p0, p1)
    panel = await choose(organiser, panel, "Remove people…", bo)
    assert "**No table yet:** ann, p0 and p1. I'll find tables on the day." in text_of(fresh(stage, night))

    async def move(time, place):
        form = await organiser.click(panel, label="Change time or place")
        return await organiser.submit_modal(form, {"text": "2026-01-03", "text1": time, "text2": place})

    assert "can't read “late”" in text_of((await move("late", "The Barn")).followups[0])
    await move("8pm", "The Barn")
    assert f"<t:{january(3, 20).timestamp():.0f}:F> · The Barn" in text_of(fresh(stage, night))
    panel = await press(organiser, panel, "Cancel this night")
    assert labels(fresh(stage, night)) == ["More…"]
    await stage.wait(minutes=1)
    panel = await press(organiser, panel, "It's on again")
    assert ["been cancelled" in text_of(post) for post in posts(stage)[1:]] == [False, True, False]
    assert mentioned(stage) == [{ann.id}] * 3

    await stage.go_to(january(3, 20))
    panel = await organise(organiser, night)
    [table] = control(panel, "Log a table…")["options"]
    await press(organiser, await choose(organiser, panel, "Log a table…", table["value"]), "Log it")
    assert [await played_on_the_night(stage, each) for each in (ann, p1, organiser)] == [["Game 1"], ["Game 1"], []]


@pytest.mark.long
async def test_a_night_is_skipped_ahead_and_a_slip_in_setup_is_mended(stage):
    ann = await owner(stage, "ann")
    organiser, night = await club_night(stage, ann)
    for options, words in (
        ({"night": "Thursday"}, "a weekday and a time"),
        ({"night": "Sat 7pm", "timezone": "x"}, "zone"),
    ):
        assert words in text_of(await say(stage, organiser, "setup", **options))
    reply = await say(stage, organiser, "setup", night="Sunday 18:00", timezone="Berlin")
    assert "Every Sunday at 18:00 (Europe/Berlin) · The Old Mill" in text_of(reply)
    night = fresh(stage, night)
    assert f"<t:{january(4, 17).timestamp():.0f}:F>" in text_of(night) and "ann" in text_of(night)

    second = control(reply, "Change or skip a night…")["options"][1]
    assert second["label"] == "Sun 11 Jan"
    await press(
        organiser, await choose(organiser, reply, "Change or skip a night…", second["value"]), "Skip this night"
    )
    for day in (6, 11, 12, 13):
        await stage.go_to(january(day, 17))
    assert [title_of(each) for each in posts(stage, "Club night")] == [
        "Club night, Sun 4 Jan",
        "Club night, Sun 18 Jan",
    ]
    await say(stage, organiser, "setup", night="off")
    await stage.go_to(january(21, 17))
    assert "cancelled" in text_of(posts(stage, "Club night")[-1])
    assert "Give its day and time too" in text_of(await say(stage, organiser, "setup", place="The Barn"))


async def test_every_second_week_keeps_its_weeks_when_the_time_changes(stage):
    organiser = await set_up(stage)
    choices = await organiser.autocomplete(stage.channel, "setup", "night", "every other friday 7pm")
    assert choices[1]["name"] == "Every second Friday at 19:00, from Fri 9 Jan"
    await say(stage, organiser, "setup", night=choices[1]["value"])
    reply = await say(stage, organiser, "setup", night="every second Friday 20:00")
    days = [each["label"] for each in control(reply, "Change or skip a night…")["options"]]
    assert days[:2] == ["Fri 9 Jan", "Fri 23 Jan"]


async def test_two_empty_nights_pause_the_rest_and_the_organiser_is_told_once(stage):
    organiser, _ = await club_night(stage)
    for day in (4, 5, 11, 12, 19):
        await stage.go_to(january(day, 19))
    assert [title_of(each) for each in posts(stage, "Club night")] == [
        "Club night, Sat 3 Jan",
        "Club night, Sat 10 Jan",
    ]
    [told] = dms(organiser)
    assert "I have paused them" in text_of(told)
    assert "resume them in `/status`" in sections(await say(stage, organiser, "insights"))["One thing to do"]
    await press(organiser, await say(stage, organiser, "status"), "Resume the nights")
    assert title_of(posts(stage, "Club night")[-1]) == "Club night, Sat 24 Jan"


async def test_there_is_one_night_a_day_unless_someone_says_otherwise(stage):
    _, night = await club_night(stage)
    ann, bo = stage.member("ann"), stage.member("bo")
    await press(ann, await say_privately(stage, ann, day="Saturday"), "Join that night")
    assert "ann" in text_of(fresh(stage, night)) and len(posts(stage)) == 1
    await press(bo, await say_privately(stage, bo, day="Saturday", time="noon", place="Café"), "Mine is another")
    assert f"<t:{january(3, 12).timestamp():.0f}:F> · Café" in text_of(posts(stage)[1])


async def test_the_event_follows_the_night_where_the_bot_may_make_one(stage):
    assert discord.Permissions(int(invite_link(1).partition("permissions=")[2].partition("&")[0])).create_events
    server = stage.client.get_guild(stage.guild.id)
    await allow_events(stage, allowed=False)
    organiser, night = await club_night(stage)
    assert "I lack Create Events" in text_of(await say(stage, organiser, "status"))
    assert await server.fetch_scheduled_events() == []

    await allow_events(stage, allowed=True)
    await say(stage, organiser, "setup", place="The Barn")
    assert "Create Events" not in text_of(await say(stage, organiser, "status"))
    [event] = await server.fetch_scheduled_events()
    assert (event.start_time, event.end_time, event.location) == (january(3, 19), january(3, 22), "The Barn")
    assert event.description.endswith(f"/{night.id}")
    await say(stage, organiser, "setup", night="Saturday 18:00")
    assert [each.start_time for each in await server.fetch_scheduled_events()] == [january(3, 18)]
    await press(organiser, await organise(organiser, night), "Cancel this night")
    assert await server.fetch_scheduled_events() == []


@pytest.mark.parametrize(
    ("back_at", "expected"),
    [(january(3, 18), ["Club night is at"]), (january(3, 20), []), (january(5, 10), [])],
)
@pytest.mark.long
async def test_what_is_too_late_to_be_of_use_is_dropped(stage, back_at, expected):
    ann = await owner(stage, "ann", games(0, **FOUR))
    _, night = await club_night(stage)
    await offer(ann, night, 1)
    await stage.restart(back_at - stage.env.now())
    assert night_titles(stage)[1:] == expected


@pytest.mark.long
@pytest.mark.no_bystander  # a restore is for every server
@pytest.mark.parametrize(("backup_at", "restored_at"), [((2, 18), (2, 20)), ((7, 14), (7, 16)), ((8, 8), (8, 10))])
async def test_a_restore_repeats_none_of_a_nights_messages(stage, tmp_path, backup_at, restored_at):
    ann, bo = await owner(stage, "ann", games(0, min_players=2, minutes=45)), await owner(stage, "bo")
    await set_up(stage, night="Wednesday 19:00", paused=True)
    for moment in [each for each in ((2, 19), (7, 15)) if each < backup_at]:
        await stage.go_to(january(*moment))
        for member in (ann, bo):
            await press(member, posts(stage)[0], "Join")
    await stage.go_to(january(*backup_at))
    file, before = stage.app.db.file, len(posts(stage))
    files.backup(file, tmp_path / "backup.db")
    await stage.go_to(january(*restored_at))
    sent = [each.id for each in posts(stage)]
    assert len(sent) == before + 1

    await stage.stop()
    await restore.restore(tmp_path / "backup.db", file, stage.env.now())
    await stage.restart()
    assert [each.id for each in posts(stage)] == sent
    assert len(await stage.client.get_guild(stage.guild.id).fetch_scheduled_events()) == 1
    assert "ann" in text_of(await press(ann, posts(stage)[0], "Join" if restored_at < (8, 0) else "We played this"))


async def test_a_night_that_cannot_be_posted_is_reported_and_follows_later(stage):
    organiser = await set_up(stage, night="Wednesday 19:00", paused=True)
    stage.env.inject_error("POST", f"/channels/{stage.channel.id}/messages", status=403, code=50013, times=1)
    await stage.go_to(january(2, 19))
    assert "lack permission" in text_of(dms(organiser)[0]) and posts(stage) == []
    await stage.wait(hours=1)
    assert night_titles(stage) == ["Club night, Wed 7 Jan"]


async def test_unlinking_takes_a_name_off_the_nights_messages(stage):
    people = await eight(stage)
    _, night = await club_night(stage, *people.values())
    await stage.go_to(january(3, 15))
    await stage.go_to(january(4, 9))
    await press(people["p0"], await say(stage, people["p0"], "unlink"), "Delete everything")
    assert "p1" in text_of(fresh(stage, night))
    assert "p0" not in text_of(fresh(stage, night)) + text_of(posts(stage)[-1])


@pytest.mark.long
async def test_a_week_with_five_tables_costs_the_channel_five_messages(stage):
    people = [await owner(stage, f"p{n:02}", games(0, first_id=n + 1, **FOUR)) for n in range(20)]
    _, night = await club_night(stage)
    for host in range(0, 20, 4):
        await offer(people[host], night, host + 1)
    for member in (each for place, each in enumerate(people) if place % 4):
        await press(member, night, "Join")
    await stage.go_to(january(3, 15))
    await stage.go_to(january(3, 21))
    for host in people[:16:4]:  # the fifth table forgets
        await press(host, await press(host, fresh(stage, night), "We played this"), "Log it")
    await stage.go_to(january(4, 9))
    await press(people[16], await press(people[16], posts(stage)[-1], "We played this"), "Log it")
    await stage.next_post()
    assert "5 games, 20 players" in text_of(posts(stage, "This week")[0])
    assert len(stage.channel.history()) == 5


async def test_a_play_that_is_changed_or_undone_is_followed_by_the_nights_message(stage):
    ann, bo, cy = await owner(stage, "ann", games(0, 1, **FOUR)), await owner(stage, "bo"), await owner(stage, "cy")
    _, night = await club_night(stage, ann, bo, cy)
    await stage.go_to(january(3, 19))
    await press(ann, await press(ann, fresh(stage, night), "We played this"), "Log it")
    card = await press(bo, await press(bo, fresh(stage, night), "Played ✓"), "Change")
    await choose(bo, card, "Who played?", ann, bo)
    assert tables(fresh(stage, night)) == {"Game 1": {"ann", "bo"}}
    assert [await played_on_the_night(stage, each) for each in (bo, cy)] == [["Game 1"], []]
    await press(ann, await press(ann, fresh(stage, night), "Played ✓"), "Undo")
    await press(cy, await press(cy, fresh(stage, night), "We played this"), "Log it")
    assert tables(fresh(stage, night)) == {"Game 1": {"ann", "bo", "cy"}}
    assert len(posts(stage)) == 1


async def test_a_title_that_is_hidden_leaves_the_nights_message(stage):
    ann = await owner(stage, "ann", games(0, **FOUR))
    organiser, night = await club_night(stage)
    await offer(ann, night, 1)
    details = await press(organiser, await say(stage, organiser, "game", game="Game 1"), "Edit details")
    await press(organiser, details, "Hide the title")
    assert list(tables(fresh(stage, night))) == ["A hidden title"]


async def test_a_slip_does_not_take_a_table_from_those_who_sit_there(stage):
    ann, bo, cy = (
        await owner(stage, "ann", games(0, min_players=2, max_players=4)),
        stage.member("bo"),
        stage.member("cy"),
    )
    _, night = await club_night(stage)
    panel = await offer(ann, night, 1)
    assert "not on your shelf" not in text_of(panel)
    for member in (bo, cy):
        await press(member, fresh(stage, night), "Sit here")
    assert "3 of its seats are taken" in text_of(await choose(ann, panel, "Seats", "2"))
    await press(ann, await press(ann, night, "Maybe"), "I'm still coming")
    question = await press(ann, night, "Leave")
    assert tables(fresh(stage, night)) == {"Game 1": {"ann", "bo", "cy"}}
    await press(ann, question, "Leave anyway")
    assert "**No table yet:** bo and cy." in text_of(fresh(stage, night))


async def test_someone_who_is_not_on_the_boards_keeps_their_wish_private_and_logs_second(stage):
    ann, bo, cy = await owner(stage, "ann", games(0, **FOUR)), await owner(stage, "bo"), stage.member("cy")
    for member in (bo, cy):
        await press(member, await say(stage, member, "game", game="Game 1"), "I'd play that")
    _, night = await club_night(stage, ann, bo, cy)
    await stage.go_to(january(3, 19))
    night = fresh(stage, night)
    assert "Wished for by bo." in text_of(night)
    second = await press(cy, night, "We played this")
    await press(ann, await press(ann, night, "We played this"), "Log it")
    await press(cy, second, "Log it")
    assert await played_on_the_night(stage, cy) == ["Game 1"]


async def test_a_night_that_is_put_off_is_still_open_and_is_named_by_its_old_day(stage):
    organiser, night = await club_night(stage)
    await press(organiser, await press(organiser, night, "More…"), "Remind me")
    form = await organiser.click(await organise(organiser, night), label="Change time or place")
    await organiser.submit_modal(form, {"text": "2026-01-09", "text1": "19:00", "text2": ""})
    assert "Sat 3 Jan**\nThis night has changed" in text_of(posts(stage)[-1])
    assert "Sign-up is open" in text_of(await say(stage, organiser, "status"))


async def test_a_reminder_that_has_gone_out_follows_a_change(stage):
    organiser, night = await club_night(stage, stage.member("ann"))
    await stage.go_to(january(3, 15))
    reminder, panel = posts(stage)[-1], await organise(organiser, night)

    async def move(day):
        form = await organiser.click(panel, label="Change time or place")
        await organiser.submit_modal(form, {"text": day, "text1": "18:00", "text2": "The Barn"})
        return text_of(fresh(stage, reminder))

    assert f"<t:{january(3, 18).timestamp():.0f}:F> · The Barn" in await move("Saturday")
    assert "has been moved" in await move("Sunday")
    await stage.go_to(january(4, 14))
    second = posts(stage)[-1]
    assert second.id != reminder.id and title_of(second).startswith("Club night is at")
    await press(organiser, await organise(organiser, night), "Cancel this night")
    assert "has been cancelled" in text_of(fresh(stage, second))


async def test_someone_with_no_shelf_and_no_club_is_told_what_nudges_by_dm_need(stage):
    di = stage.member("di")
    assert "once you add your games, or join" in text_of(await say(stage, di, "settings", nudges=1))
    assert "The next comes on <t:" in text_of(await say(stage, await owner(stage, "hal"), "settings", nudges=1))


async def test_an_organiser_takes_down_an_offer_and_its_maker_stays(stage):
    ann = await owner(stage, "ann")
    organiser, night = await club_night(stage)
    await fill_in(ann, await ann.click(await press(ann, night, "Offer a table"), label="Type its name"), "Rude words")
    panel = await press(organiser, night, "More…")
    [option] = control(panel, "Not this game…")["options"]
    await choose(organiser, panel, "Not this game…", option["value"])
    assert "Rude" not in text_of(fresh(stage, night)) and "yet:** ann." in text_of(fresh(stage, night))


async def test_a_game_that_is_offered_once_the_night_has_ended_goes_to_the_next(stage):
    ann = await owner(stage, "ann", games(0, **FOUR))
    await club_night(stage)
    await stage.go_to(january(3, 22, 30))
    page = await say(stage, ann, "game", game="Game 1")
    assert "Sat 10 Jan" in text_of(await press(ann, page, "Offer it at club night"))


async def test_a_night_in_another_channel_keeps_its_place_to_itself(stage):
    ann, bo = await owner(stage, "ann"), await owner(stage, "bo", games(0, **FOUR))
    await ann.slash(stage.guild.create_text_channel("friends"), "tonight", time="20:00", place="12 Elm Street")
    question = await say_privately(stage, bo)
    assert "Elm" not in text_of(question) and labels(question) == ["Mine is another"]
    page = await say(stage, bo, "game", game="Game 1")
    assert "No night is planned" in text_of(await press(bo, page, "Offer it at club night"))


@pytest.mark.parametrize(
    ("options", "elsewhere", "becomes_it"),
    [({}, False, True), ({}, True, False), ({"time": "noon"}, False, False), ({"place": "Café"}, False, False)],
)
async def test_a_night_that_was_opened_before_setup_becomes_the_clubs_if_it_agrees(
    stage, options, elsewhere, becomes_it
):
    channel = stage.guild.create_text_channel("friends") if elsewhere else stage.channel
    await stage.member("ann").slash(channel, "tonight", day="Saturday", **options)
    await set_up(stage, night="Saturday 19:00", place="The Old Mill")
    [night] = posts(stage, "Club night")
    assert ("ann" in text_of(night)) == becomes_it


@pytest.mark.long
async def test_a_game_is_offered_from_a_nudge_in_a_dm(stage):
    ann = await owner(stage, "ann", games(0, **FOUR))
    await say(stage, ann, "settings", nudges=1)
    for _ in range(7):
        await stage.wait(days=1)
    await set_up(stage, night="Saturday 19:00")
    panel = await press(ann.user, dms(ann)[-1], "Offer it at club night")
    await press(ann.user, panel, "I'll teach it")
    assert "**ann** brings it and will teach it" in text_of(posts(stage, "Club night")[0])


@pytest.mark.both_databases
async def test_one_copy_one_chair_and_one_play_go_to_one_of_those_who_press_at_once(stage):
    organiser, _ = await club_night(stage)
    await say(stage, organiser, "cupboard import", file=csv_file(games(0, **FOUR)))
    app, people = stage.app, [Presser(stage.guild.id, n, f"p{n}") for n in range(1, 7)]
    night_id = (await night_organising.night_on(app, stage.guild.id, date(2026, 1, 3))).night_id

    async def at_once(press_it, pressers):
        found = await asyncio.gather(*map(press_it, pressers), return_exceptions=True)
        return [each for each in found if not isinstance(each, Refused)]

    [table_id] = await at_once(lambda who: night_tables.offer_table(app, who, night_id, Title(1, "Game 1")), people)
    await at_once(lambda who: night_tables.sit_at(app, who, night_id, table_id), people)
    await stage.go_to(january(3, 19))
    ticks = await night_logging.ticks_of(app, people[0]._replace(is_organiser=True), night_id, table_id)
    assert len(ticks.people) == 4
    await at_once(lambda who: night_logging.log_table(app, who, night_id, table_id, ticks.fingerprint, None), people)
    assert sorted(row.member_id for row in await rows_of(stage, schema.players)) == sorted(ticks.people)


async def test_someone_who_unticks_themselves_leaves_the_logging_to_the_others(stage):
    ann, bo, cy = await owner(stage, "ann", games(0, **FOUR)), await owner(stage, "bo"), await owner(stage, "cy")
    _, night = await club_night(stage, ann, bo, cy)
    await stage.go_to(january(3, 19))
    ticks = await choose(ann, await press(ann, fresh(stage, night), "We played this"), "Who played?", bo, cy)
    assert "Your ticks are saved" in text_of(await press(ann, ticks, "Log it"))
    assert tables(fresh(stage, night)) == {"Game 1": {"bo", "cy"}}
    await press(bo, await press(bo, night, "We played this"), "Log it")
    assert [await played_on_the_night(stage, each) for each in (ann, cy)] == [[], ["Game 1"]]
