"""Histories in which a member changes source or makes a slip. A first play is worth 25.9, a second 19.2."""

import asyncio
from datetime import timedelta

import pytest

from bot.demo.fake_bgg import Canned
from bot.services import accounts, guilds, imports, privacy, shelf_updates
from bot.services.reasons import Reason, Refused
from storage import schema
from tests.support import (
    agree,
    bgstats_file,
    case,
    csv_file,
    games,
    joined,
    labels,
    linked,
    points_of,
    posts,
    press,
    refresh,
    rows_of,
    say,
    set_up,
    text_of,
    upload,
)


async def importer(stage, file, name="ann"):
    member = stage.member(name)
    await upload(stage, member, file)
    await say(stage, member, "settings", boards=True)
    return member


async def with_first_play(stage, shelf=None):
    ann, account = await linked(stage, "ann", shelf or games(0, 0))
    account.play(1, stage.today)
    await refresh(stage, ann)
    return ann, account


async def earned(stage, member):
    return {row.badge for row in await rows_of(stage, schema.badges, member_id=member.id) if row.earned_at}


async def ledger_of(stage, member):
    tables = (schema.games, schema.plays, schema.credits, schema.badges)
    return [set(await rows_of(stage, table, member_id=member.id)) for table in tables]


async def test_an_old_file_and_then_the_new_one_pay_once_and_in_the_old_week(stage):
    ann = await importer(stage, csv_file(games(0)))
    await upload(stage, ann, csv_file(games(1)))
    played_on = stage.today
    await stage.wait(days=20)
    question = await say(stage, ann, "import", file=csv_file(games(0)))
    assert "25.9 shelf points" in text_of(question)
    assert await points_of(stage, ann) == 25.9
    await agree(ann, question)
    await upload(stage, ann, csv_file(games(1)))
    assert await points_of(stage, ann) == 25.9
    assert [row.day for row in await rows_of(stage, schema.credits)] == [played_on]


@pytest.mark.parametrize("days", [0, 40])
async def test_a_stale_and_a_fresh_file_after_a_link_pay_once(stage, days):
    ann, _ = await with_first_play(stage)
    await stage.wait(days=days)
    question = await say(stage, ann, "import", file=csv_file(games(0, 0)))
    assert "your link to the BGG account “ann”" in text_of(question)
    await agree(ann, question)
    await upload(stage, ann, csv_file(games(1, 0)))
    assert await points_of(stage, ann) == 25.9


@pytest.mark.parametrize("days", [0, 3, 40])
async def test_changing_the_kind_of_source_loses_no_play(stage, days):
    ann = await importer(stage, csv_file(games(0, 0)))
    first_day = stage.today
    await stage.wait(days=days)
    await upload(stage, ann, bgstats_file(games(0, 0), [(1, first_day)]))
    await stage.wait(days=days)
    await upload(stage, ann, csv_file(games(1, 1)))
    assert await points_of(stage, ann) == 51.8


@pytest.mark.parametrize("first_id", [1, 8], ids=["same games", "other games"])
@pytest.mark.parametrize("way_back", ["the right file", "Undo"])
async def test_someone_elses_file_leaves_no_trace(stage, first_id, way_back):
    ann = await importer(stage, csv_file(games(*[0] * 12)))
    own = csv_file(games(1, *[0] * 11))
    await upload(stage, ann, own)
    await stage.wait(days=2)
    before = await ledger_of(stage, ann)
    mistake = await upload(stage, ann, csv_file(games(*[30] * 40, first_id=first_id)))
    assert await points_of(stage, ann) <= 25.9
    await (press(ann, mistake, "Undo") if way_back == "Undo" else upload(stage, ann, own))
    assert await ledger_of(stage, ann) == before
    await upload(stage, ann, csv_file(games(1, *[0] * 10, 1)))
    assert await points_of(stage, ann) == 51.8


@pytest.mark.parametrize(("answer", "points"), [("Old plays", 0), ("New plays", 311.0)])
async def test_filling_in_blank_counts_is_a_question(stage, answer, points):
    ann = await importer(stage, ("c.csv", case("shelves/counts-blank.csv")))
    await stage.wait(minutes=5)
    reply = await say(stage, ann, "import", file=("c.csv", case("shelves/counts-filled.csv")))
    assert "That is 114 more plays" in text_of(reply)
    assert await points_of(stage, ann) == 0
    await press(ann, reply, answer)
    assert await points_of(stage, ann) == points


async def test_a_mistyped_count_can_be_corrected(stage):
    ann = await importer(stage, csv_file(games(0)))
    for count in (11, 1, 2):
        await stage.wait(days=1)
        await upload(stage, ann, csv_file(games(count)))
    assert await points_of(stage, ann) == 45.1


@pytest.mark.parametrize("way_back", ["Keep what I have", "Undo", "the right name"])
async def test_a_mistyped_name_is_asked_about_and_costs_nothing(stage, way_back):
    ann, _ = await with_first_play(stage, games(0, 12))
    before = await ledger_of(stage, ann)
    stage.bgg.add("anne", games(100, first_id=2))
    question = await say(stage, ann, "link", username="anne")
    for words in ("Linking “anne”", "account “ann”", "25.9 shelf points", "Shrink Ripper"):
        assert words in text_of(question)
    if way_back == "Keep what I have":
        await press(ann, question, way_back)
    else:
        wrong = await agree(ann, question)
        assert await points_of(stage, ann) == 0
        await (
            press(ann, wrong, "Undo")
            if way_back == "Undo"
            else agree(ann, await say(stage, ann, "link", username="ann"))
        )
    assert "BGG account “ann”" in text_of(await refresh(stage, ann))
    assert await ledger_of(stage, ann) == before


async def test_freeing_an_account_says_who_asks_first_and_keeps_their_record(stage):
    organiser, owner = await set_up(stage), stage.member("owner")
    ann, _ = await with_first_play(stage)
    before = await ledger_of(stage, ann)
    question = await say(stage, organiser, "approve", member=owner, account="ann")
    assert "**ann** has linked" in text_of(question)
    assert "Someone else has linked" in text_of(await say(stage, owner, "link", username="ann"))
    await agree(organiser, question)
    assert "BGG account “ann”" in text_of(await say(stage, owner, "link", username="ann"))
    assert "An organiser says" in text_of((await ann.slash(stage.channel, "friendless")).followups[0])
    assert await ledger_of(stage, ann) == before


@pytest.mark.parametrize("by_way_of_a_file", [False, True])
async def test_another_accounts_badges_go_whatever_came_between(stage, by_way_of_a_file):
    ann, _ = await with_first_play(stage, games(0, 100))
    if by_way_of_a_file:
        await upload(stage, ann, csv_file(games(1, 100)))
    stage.bgg.add("other", games(0, 0))
    await agree(ann, await say(stage, ann, "link", username="other"))
    assert (await earned(stage, ann), await points_of(stage, ann)) == (set(), 0)


async def test_a_stranger_who_takes_the_old_name_is_noticed(stage):
    ann, account = await with_first_play(stage)
    before = await ledger_of(stage, ann)
    account.name, stage.bgg.accounts["ann b"] = "ann b", account
    stranger = stage.bgg.add("ann", games(0, 0))
    for game in (1, 2):
        stranger.play(game, stage.today)
    assert "belongs to someone else" in text_of(await refresh(stage, ann))
    assert await ledger_of(stage, ann) == before
    assert "BGG account “ann b”" in text_of(await say(stage, ann, "link", username="ann b"))
    assert await ledger_of(stage, ann) == before


async def test_an_empty_first_reply_does_not_make_history_new(stage):
    stage.bgg.canned.append(Canned(body=case("plays-empty-first-reply.xml"), path="plays"))
    history = [(1, stage.today), (2, stage.today - timedelta(days=3))]
    ann, account = await linked(stage, "ann", games(0, 0, 0), history=history)
    await stage.wait(days=1)
    assert len([row for row in await rows_of(stage, schema.plays) if row.day.year > 1000]) == 2
    assert await rows_of(stage, schema.credits) == []
    account.play(3, stage.today)
    await refresh(stage, ann)
    assert await points_of(stage, ann) == 25.9


async def test_the_only_recent_play_can_be_deleted_on_bgg(stage):
    await set_up(stage)
    ann, account = await with_first_play(stage)
    stage.bgg.canned.append(Canned(body=case("plays-empty-first-reply.xml"), path="plays"))
    await refresh(stage, ann)
    assert await points_of(stage, ann) == 25.9  # the count has not fallen, so that was a hiccup
    account.plays.clear()
    await stage.next_post()
    assert (await earned(stage, ann), await points_of(stage, ann)) == (set(), 0)
    assert not any("ann" in text_of(post) for post in posts(stage))


async def test_an_export_without_its_only_recent_play_is_asked_about_and_taken(stage):
    old = [(1, "2025-06-01")]
    ann = await importer(stage, bgstats_file(games(0), old))
    await stage.wait(days=60)
    corrected, full = bgstats_file(games(0), old), bgstats_file(games(0), [*old, (1, "2026-01-10")])
    await upload(stage, ann, full)
    question = await say(stage, ann, "import", file=corrected)
    assert "- 1 play\n- 19.2 shelf points" in text_of(question)
    await agree(ann, question)
    assert await points_of(stage, ann) == 0
    await stage.wait(days=60)
    await upload(stage, ann, full)
    assert await points_of(stage, ann) == 19.2


async def test_a_file_of_expansions_only_keeps_the_shelf(stage):
    ann = await importer(stage, csv_file(games(4)))
    assert "only expansions" in text_of(await upload(stage, ann, csv_file(games(1, first_id=2, expansion=True))))
    assert "Friendless score 4" in text_of(await say(stage, ann, "friendless"))


@pytest.mark.parametrize(("unlinks", "uploads"), [(True, False), (False, True), (True, True)])
async def test_a_later_command_overtakes_a_link_that_waits_on_bgg(stage, unlinks, uploads):
    """Below the cogs, since the simulator takes one command at a time."""
    app, waiting, go_on = stage.app, asyncio.Event(), asyncio.Event()
    stage.bgg.add("ann", games(9)).queued = 1

    async def hold():
        waiting.set()
        await go_on.wait()

    link = asyncio.create_task(accounts.link(app, 7, "ann", hold))
    await waiting.wait()
    if unlinks:
        await privacy.forget(app, 7)
    if uploads:
        await imports.import_file(app, 7, None, await shelf_updates.take_ticket(app, 7), csv_file(games(2))[1])
    go_on.set()
    with pytest.raises(Refused) as refusal:
        await link
    assert refusal.value.reason == Reason.OVERTAKEN
    assert [(row.source, row.bgg_id) for row in await rows_of(stage, schema.members)] == [("counts", None)] * uploads


@pytest.mark.both_databases
@pytest.mark.long
async def test_one_shared_play_and_one_goal_count_once(stage):
    organiser = await set_up(stage, goal=1)
    other = stage.env.create_guild("Other")
    channel = other.create_text_channel("games")
    people = [await linked(stage, name, games(plays)) for name, plays in (("ann", 0), ("bo", 3))]
    there = [other.add_member(member.user) for member, _ in people]
    await stage.env.settle()
    await guilds.set_up(stage.app, other.id, organiser.id, channel_id=channel.id, goal=1)
    for member, (_, account) in zip(there, people, strict=True):
        await member.slash(channel, "settings", boards=True)
        account.play(1, stage.today)
    for _ in range(5):
        await stage.next_post()
    assert "ann" in text_of(posts(stage, "This week", channel)[0])
    ann, bo = [
        {row.honour: row.times for row in await rows_of(stage, schema.honours, member_id=member.id)}
        for member, _ in people
    ]
    assert (ann, bo) == ({"won": 1, "podium": 1, "goal": 1}, {"podium": 1, "table_mate": 1})


@pytest.mark.both_databases
async def test_undo_lasts_thirty_days_and_can_itself_be_taken_back(stage):
    ann = await importer(stage, csv_file(games(0)))
    first, again = [await upload(stage, ann, csv_file(games(1))) for _ in range(2)]
    assert ("Undo" in labels(first), "Undo" in labels(again)) == (True, False)
    await stage.wait(days=29)
    undone = await press(ann, await say(stage, ann, "settings"), "Undo my last import")
    assert await points_of(stage, ann) == 0
    assert "changed nothing" in text_of(await press(ann, first, "Undo"))
    await press(ann, undone, "Take that back")
    assert await points_of(stage, ann) == 25.9
    await stage.wait(days=31)
    assert await rows_of(stage, schema.undos) == []


async def test_an_older_question_cannot_undo_a_newer_import(stage):
    ann = await importer(stage, csv_file(games(4, 4)))
    question = await say(stage, ann, "import", file=csv_file(games(9, first_id=5)))
    await upload(stage, ann, csv_file(games(5, 5)))
    assert "has lapsed" in text_of(await press(ann, question, "Replace my shelf"))
    assert "Friendless score 5" in text_of(await say(stage, ann, "friendless"))


async def test_a_mistyped_first_count_does_not_swallow_later_plays(stage):
    ann = await importer(stage, csv_file(games(11)))
    await upload(stage, ann, csv_file(games(1)))
    await stage.wait(days=30)
    await upload(stage, ann, csv_file(games(2)))
    assert await points_of(stage, ann) == 19.2


async def test_a_corrected_rise_is_not_brought_back_beside_the_real_play(stage):
    ann = await importer(stage, csv_file(games(0)))
    for count in (1, 0):
        await upload(stage, ann, csv_file(games(count)))
    await stage.wait(days=40)
    await say(stage, ann, "played", game="Game 1")
    await upload(stage, ann, csv_file(games(1)))
    assert await points_of(stage, ann) == 25.9


async def test_old_ones_stay_old_after_a_change_of_source(stage):
    ann = await importer(stage, bgstats_file(games(0, 0), [(1, f"2025-06-0{day}") for day in (1, 4, 7)]))
    await press(ann, await upload(stage, ann, csv_file(games(5, 40))), "Old plays")
    await stage.wait(days=1)
    await upload(stage, ann, csv_file(games(5, 40)))
    assert (await points_of(stage, ann), [row.plays for row in await rows_of(stage, schema.games)]) == (0, [5, 40])


async def test_two_wrong_files_and_then_the_right_one(stage):
    ann = await importer(stage, csv_file(games(0, 0)))
    await upload(stage, ann, csv_file(games(1, 0)))
    before = await ledger_of(stage, ann)
    for file in (games(9, 9, first_id=5), games(7, 7, first_id=8), games(1, 0)):
        await upload(stage, ann, csv_file(file))
    assert await ledger_of(stage, ann) == before


async def test_a_mistyped_first_link_leaves_none_of_its_plays_and_takes_no_honours(stage):
    await set_up(stage)
    ann, bo = await joined(stage, "ann"), await joined(stage, "bo", games(0))
    await say(stage, bo, "played", game="Game 1", player2=ann)
    await stage.next_post()
    stage.bgg.add("anne", games(12, 1, 1, first_id=5))
    await say(stage, ann, "link", username="anne")
    await upload(stage, ann, csv_file(games(0, 0, 0, first_id=7)))
    assert [row.game_id for row in await rows_of(stage, schema.plays, member_id=ann.id)] == [1]
    assert "good_company" in await earned(stage, ann)


async def test_an_old_credit_keeps_its_day_and_worth_when_another_source_dates_its_play(stage):
    ann = await importer(stage, csv_file(games(0, 0)))
    await stage.wait(days=5)
    await upload(stage, ann, csv_file(games(1, 0)))
    await stage.wait(days=30)
    await say(stage, ann, "shelf remove", game="Game 1")
    before = await rows_of(stage, schema.credits)
    assert "No new plays" in text_of(
        await say(stage, ann, "import", file=("p.csv", b"Date,Game,BGG ID\n2026-01-03,Game 1,1\n"))
    )
    await say(stage, ann, "shelf add", game="Another")
    assert await rows_of(stage, schema.credits) == before
