"""Putting a play right, and saying who won. The stage starts on Thursday 1 January 2026."""

import re
from unittest.mock import patch

import pytest

from bot.services import week_contents
from bot.services.guilds import settings_of
from friendless.shelf.games import Game
from storage import plays as stored_plays
from storage import schema
from tests.support import (
    button_ids,
    dms,
    games,
    joined,
    labels,
    log_of,
    points_of,
    posts,
    press,
    rows_of,
    say,
    set_up,
    text_of,
)
from tests.tables import add_result, exported, pick, send_form, type_in

HARBOUR = Game(11, "Harbour Lights", 0)
DETAILS = "Game, times or guests"


async def club(stage, *names):
    return [await joined(stage, name) for name in names]


def mentioned(stage):
    """Whom each new message has notified. An edit notifies nobody."""
    sent = [each.json for each in stage.env.http_requests if each.method == "POST" and isinstance(each.json, dict)]
    return [set(map(int, users)) for body in sent if (users := (body.get("allowed_mentions") or {}).get("users"))]


@pytest.mark.parametrize("left_by", ["Not me", "Delete"])
async def test_a_table_counts_again_for_someone_who_left_it_and_then_logs_it(stage, left_by):
    ann, bo = await club(stage, "ann", "bo")
    post = await say(stage, ann, "played", game="Go", player2=bo)
    await press(bo, post if left_by == "Not me" else await press(bo, post, "Change"), left_by)
    assert await log_of(stage, bo) == {}
    assert "It counts for you once" in text_of(await say(stage, bo, "played", game="Go", player2=ann))
    assert await log_of(stage, bo) == await log_of(stage, ann) == {("Go", 1): 1}


async def test_a_table_that_everyone_left_is_no_larger_when_they_come_back(stage):
    ann = await joined(stage, "ann")
    card = await press(ann, await say(stage, ann, "played", game="Go"), "Change")
    await press(ann, await press(ann, card, "Delete"), "Put it back")
    assert await exported(stage, ann) == [("2026-01-01", "Go", "", "1", "1", "", "")]


async def test_a_table_that_everyone_left_takes_no_result(stage):
    ann, bo = await club(stage, "ann", "bo")
    post = await say(stage, ann, "played", game="Go", player2=bo)
    result, card = await add_result(ann, post), await press(ann, post, "Change")
    for member in (ann, bo):
        await press(member, post, "Not me")
    assert "Nobody is left" in text_of(await press(ann, result, "Scores"))
    assert "Nobody is left" in text_of(await press(ann, card, "Add result"))
    assert labels(await press(ann, result, "Done")) == ["That's me", "My plays"]


async def test_a_corrected_title_reaches_everyone_and_the_post_from_wherever_it_is_changed(stage):
    ann, bo = await joined(stage, "ann"), await joined(stage, "bo", [HARBOUR])
    await say(stage, ann, "played", game="Hrbr", player2=bo)
    card = await press(ann, await say(stage, ann, "plays"), "Change")
    await type_in(ann, card, DETAILS, "Harbour Lights", "2", "1")
    await stage.work()
    assert await log_of(stage, ann) == await log_of(stage, bo) == {("Harbour Lights", 1): 2}
    assert await points_of(stage, bo) == 25.9
    assert "ann and bo played **Harbour Lights** 2 times on Thu 1 Jan. 1 guest played too." in text_of(posts(stage)[0])


async def test_logging_a_table_again_offers_what_differs(stage):
    ann, bo = await club(stage, "ann", "bo")
    await say(stage, ann, "played", game="Go", player2=bo)
    offer = await say(stage, ann, "played", game="Go", winner=bo, times=2)
    assert "change it to: ann and bo played **Go** 2 times on Thu 1 Jan.\n🏆 bo won." in text_of(offer)
    await press(ann, offer, "The same play")
    assert await exported(stage, bo) == [("2026-01-01", "Go", "", "2", "2", "won", "")]


async def test_correcting_the_day_onto_another_record_of_the_table_asks_if_it_is_the_same(stage):
    await stage.wait(days=3)
    ann, bo = await club(stage, "ann", "bo")
    wrong = await say(stage, ann, "played", game="Go", player2=bo, day="Friday")
    await say(stage, bo, "played", game="Go", player2=ann)
    question = await type_in(ann, await press(ann, wrong, "Change"), "Change the day", "today")
    assert "The same play?" in text_of(question)
    await press(ann, question, "The same play")
    assert await log_of(stage, ann) == await log_of(stage, bo) == {("Go", 4): 1}


async def test_one_table_under_two_names_of_one_club_game_is_asked_about(stage):
    organiser, ann, bo = await set_up(stage), await joined(stage, "ann", [HARBOUR]), await joined(stage, "bo")
    await say(stage, bo, "played", game="Hafenlichter", player2=ann)
    card = await press(organiser, await say(stage, organiser, "game", game="Hafenlichter"), "Edit details")
    await type_in(organiser, card, "Same game as…", "Harbour Lights")
    assert "logged already" in text_of(await say(stage, ann, "played", game="Harbour Lights", player2=bo))


async def test_being_named_in_history_of_many_times_costs_nobody_their_first_play(stage):
    ann, bo = await joined(stage, "ann"), await joined(stage, "bo", [HARBOUR])
    await say(stage, ann, "played", game="Harbour Lights", player2=bo, times=50, day="2020-05-05")
    await say(stage, bo, "played", game="Harbour Lights")
    assert await points_of(stage, bo) == 25.9


async def test_a_struck_play_that_waited_for_someone_leaves_them_a_play_of_their_own(stage):
    organiser, ann, bo = await set_up(stage), await joined(stage, "ann"), stage.member("bo")
    await say(stage, ann, "played", game="Go", player2=bo)
    await press(organiser, await say(stage, organiser, "plays", member=ann), "Strike")
    own = await say(stage, bo, "played", game="Go")
    assert (await log_of(stage, ann), await log_of(stage, bo)) == ({}, {("Go", 1): 1})
    await press(bo, own, "Undo")
    assert await log_of(stage, bo) == {}


async def test_a_rude_title_that_is_taken_back_leaves_no_trace(stage):
    ann, bo = await club(stage, "ann", "bo")
    post = await say(stage, ann, "played", game="Something rude", player2=bo)
    assert await bo.autocomplete(stage.channel, "played", "game", "") != []
    await press(bo, post, "Not me")
    await press(ann, post, "Undo")
    assert await bo.autocomplete(stage.channel, "played", "game", "") == []
    assert "rude" not in repr([await rows_of(stage, table) for table in schema.metadata.sorted_tables])


async def test_an_organiser_strikes_what_came_by_file_or_by_dm_from_their_server_alone(stage):
    organiser, outsider = await set_up(stage), stage.member("outsider")
    ann = await joined(stage, "ann", [*games(0, 0, 0, 0), Game(9, "Something rude", 0)])
    await stage.wait(days=1)
    await ann.user.slash("played", game="Something rude")
    await say(stage, outsider, "played", game="Go")
    await outsider.user.slash("played", game="A private game")
    await stage.wait(days=1)
    sheet = "date,game,bgg id\n" + "".join(f"2026-01-03,Game {number},{number}\n" for number in (1, 2, 3, 4))
    await say(stage, ann, "import", file=("plays.csv", sheet.encode()))
    assert await points_of(stage, ann) == 129.6  # five first plays
    assert "private" not in text_of(await say(stage, organiser, "plays", member=outsider))

    listing = await say(stage, organiser, "plays", member=ann)
    assert "**Game 3** and 1 other game on Sat 3 Jan, from elsewhere" in text_of(listing)
    for strike in button_ids(listing, "Strike"):
        listing = (await organiser.click(listing, custom_id=strike)).response
    post = await week_contents.preview(stage.app, await settings_of(stage.app, stage.guild.id))
    assert (await points_of(stage, ann), post.first_plays, len(await log_of(stage, ann))) == (0, [], 5)
    await organiser.click(listing, custom_id=button_ids(listing, "Restore")[1])
    assert await points_of(stage, ann) == 25.9


@pytest.mark.parametrize("failures", [1, 2, 3])
async def test_when_discord_fails_the_play_is_posted_or_its_logger_is_told_that_it_counts(stage, failures):
    ann, bo = await club(stage, "ann", "bo")
    stage.env.inject_error("*", "/webhooks/*", times=failures)
    result = await ann.slash(stage.channel, "played", game="Go", player2=bo)
    told = result.response if text_of(result) else result.followups[0]
    if failures == 2:
        assert "Your play is logged, but" in text_of(told)
        await press(ann, told, "Post it")
    if failures == 3:
        assert "Your play of Go is logged" in text_of(told)
    else:
        assert "🎲 ann and bo played **Go**" in text_of(posts(stage)[-1])
    assert await log_of(stage, bo) == {("Go", 1): 1}


async def test_four_players_yesterday_and_their_next_game(stage):
    await stage.wait(days=1)
    ann, bo, cy, di = await joined(stage, "ann", games(0, 0)), await joined(stage, "bo"), *map(stage.member, "cd")
    days = await ann.autocomplete(stage.channel, "played", "day", "")
    assert [each["name"] for each in days[:3]] == ["Today, Fri 2 Jan", "Yesterday, Thu 1 Jan", "Wednesday 31 Dec"]
    reply = await pick(ann, await say(stage, ann, "played", game="Game 1"), [bo, cy, di])
    reply = await press(ann, reply, "It was yesterday")
    assert mentioned(stage) == [{cy.id, di.id}]
    await pick(ann, await press(ann, reply, "Another game, same people"), ["2"])
    assert await log_of(stage, bo) == {("Game 1", 1): 1, ("Game 2", 1): 1}
    await stage.work()
    assert [text_of(each).partition("\n")[0] for each in posts(stage) if "🎲" in text_of(each)] == [
        f"🎲 ann, bo, c and d played **Game {number}** on Thu 1 Jan." for number in (1, 2)
    ]


async def test_we_played_this_offers_to_add_the_others(stage):
    ann, bo = await joined(stage, "ann", games(0, 0)), await joined(stage, "bo")
    await pick(ann, await press(ann, await say(stage, ann, "game", game="Game 1"), "We played this"), [bo])
    assert await log_of(stage, bo) == {("Game 1", 1): 1}
    await say(stage, ann, "settings", nudges=1)
    await stage.wait(days=1)
    card = await press(ann.user, await press(ann.user, dms(ann)[-1], "We played this"), "Add the others")
    assert "`/plays` in your club's server" in text_of(card)
    listing = await say(stage, ann, "plays")
    card = (await ann.click(listing, custom_id=button_ids(listing, "Change")[0])).response
    await pick(ann, card, [ann, bo])
    assert await log_of(stage, bo) == {("Game 1", 1): 1, ("Game 2", 2): 1}


async def test_who_may_change_a_play_and_for_how_long(stage):
    organiser, (ann, bo, cy) = await set_up(stage), await club(stage, "ann", "bo", "cy")
    post = await say(stage, ann, "played", game="Go", player2=bo)
    assert "Only whoever logged" in text_of(await press(cy, post, "Change"))
    assert "ann, bo and cy played" in text_of(await cy.click(post, label="I was there too"))
    assert await log_of(stage, cy) == {("Go", 1): 1}
    assert "Only whoever logged" in text_of(await press(cy, post, "Add result"))
    for member in (bo, organiser):
        assert DETAILS in labels(await press(member, post, "Change"))
    assert "🏅 Pull Up a Chair" in text_of(await press(bo, post, "Not me"))
    await stage.wait(days=15)
    assert "more than 14 days ago" in text_of(await press(ann, post, "Add result"))


async def test_results_are_on_the_play_and_only_wins_and_the_best_score_are_elsewhere(stage):
    ann, bo, cy = await club(stage, "ann", "bo", "cy")
    post = await say(stage, ann, "played", game="Go", player2=bo, player3=cy, guests=1)
    await add_result(bo, post, [ann, cy], ["1,200", "-3", "12.5"])
    await stage.work()
    result = ["🏆 ann and cy won.", "Scores: ann 1,200 · cy 12.5 · bo −3"]
    assert "\n".join(result) in text_of(posts(stage)[0])
    assert " · ".join(["ann, bo and cy", "1 guest", *result]) in text_of(await say(stage, bo, "plays"))
    assert [await exported(stage, each) for each in (ann, bo)] == [
        [("2026-01-01", "Go", "", "1", "4", "won", "1200")],
        [("2026-01-01", "Go", "", "1", "4", "lost", "-3")],
    ]
    page = text_of(await say(stage, cy, "game", game="Go"))
    assert "You have 1 win. Your best score is 12.5." in page
    assert "Champion: **ann**, with 1 win.\nBest score: **1,200**, by ann." in page
    assert "bo" not in re.findall(r"\w+", page)


async def test_a_champion_has_beaten_someone(stage):
    ann, bo, stranger = *await club(stage, "ann", "bo"), stage.member("stranger")
    await say(stage, ann, "played", game="Go", winner=ann, player2=bo)
    await add_result(ann, await say(stage, ann, "played", game="Chess", player2=stranger), [ann, stranger])
    await say(stage, ann, "played", game="Patience", winner=ann)
    for game, crowned in (("Go", True), ("Chess", False), ("Patience", False)):
        assert ("Champion" in text_of(await say(stage, bo, "game", game=game))) == crowned


async def test_a_game_that_is_won_together_or_by_the_lowest_score(stage):
    ann, bo = await club(stage, "ann", "bo")
    for day, ending in (("Monday", "We lost together"), ("today", "We won together")):
        post = await say(stage, ann, "played", game="Rescue", player2=bo, day=day)
        await press(ann, await add_result(ann, post), ending)
    page = text_of(await say(stage, bo, "game", game="Rescue"))
    assert "beaten it in 1 of 2 tries" in page and "You have 1 win." in page and "Champion" not in page
    assert [row[5] for row in await exported(stage, bo)] == ["lost together", "won together"]
    await add_result(ann, await say(stage, ann, "played", game="Golf", player2=bo), [bo], ["90", "72"])
    assert "Best score: **72**, by bo." in text_of(await say(stage, ann, "game", game="Golf"))


async def test_a_score_that_nobody_else_has_seen_stays_private(stage):
    ann, bo = await club(stage, "ann", "bo")
    await add_result(ann, await say(stage, ann, "played", game="Patience"), scores=["41"])
    assert "41" in text_of(await say(stage, ann, "game", game="Patience"))
    assert "41" not in text_of(await say(stage, bo, "game", game="Patience"))


async def test_bad_input_gets_a_clear_reply_and_loses_nothing(stage):
    ann, bo, cy = await club(stage, "ann", "bo", "cy")
    post = await say(stage, ann, "played", game="Go", player2=bo, player3=cy)
    card = await add_result(ann, post, scores=["12-ish", "7", ""])
    assert "can't read “12-ish” as ann's score" in text_of(card) and "Scores: bo 7" in text_of(card)

    await pick(bo, await press(bo, post, "Change"), [ann, bo])
    assert "must belong to someone who played" in text_of(await pick(ann, card, [str(cy.id)]))

    first, second = [await each.click(await press(each, post, "Change"), label=DETAILS) for each in (ann, bo)]
    assert "“lots” is not a whole number" in text_of(await send_form(ann, first, "Go", "2", "lots"))
    late = text_of(await send_form(bo, second, "Chess", "3", "0"))
    assert "Someone changed this just before you" in late and "You had typed: Chess" in late
    assert await exported(stage, bo) == [("2026-01-01", "Go", "", "2", "2", "", "7")]


async def test_a_table_of_twenty_five_takes_its_scores_in_one_box(stage):
    ann, others = stage.member("ann"), [stage.member(f"m{number:02}") for number in range(24)]
    await pick(ann, await say(stage, ann, "played", game="Werewolf"), others)
    card = await add_result(ann, posts(stage)[0], others[:8], ["ann: 3\nM07 5\nzed: 9"])
    assert "Scores: m07 5 · ann 3" in text_of(card) and "“zed: 9” names nobody" in text_of(card)
    assert "25 people already" in text_of(await press(stage.member("late"), posts(stage)[0], "I was there too"))


async def test_an_organiser_exports_the_cupboard_and_the_posted_tables(stage):
    organiser, (ann, bo) = await set_up(stage), await club(stage, "ann", "=bo")
    assert "nothing to export yet" in text_of(await say(stage, organiser, "export", club=True))
    assert "organiser" in text_of(await say(stage, ann, "export", club=True))
    await say(stage, organiser, "cupboard add", game="Go", copies=3)
    post = await say(stage, ann, "played", game="Go", player2=bo, player3=stage.member("unasked"), guests=1)
    await add_result(ann, post, [bo], ["9", "", ""])
    await say(stage, ann, "played", game="A private game")
    assert await exported(stage, organiser, "tables.csv", club=True) == [
        ("1", "2026-01-01", "Go", "", "1", "4", "ann", "lost", ""),
        ("1", "2026-01-01", "Go", "", "1", "4", "'=bo", "won", "9"),
    ]
    cupboard, _ = (await say(stage, organiser, "export", club=True)).attachments
    before = text_of(await say(stage, ann, "cupboard list"))
    await say(stage, organiser, "cupboard add", game="Go", copies=1)
    await say(stage, organiser, "cupboard import", file=("cupboard.csv", await cupboard.read()))
    assert text_of(await say(stage, ann, "cupboard list")) == before
    assert "**Go** · 1 play · 3 copies" in before


async def test_sending_ones_own_export_back_changes_nothing(stage):
    ann, bo = await club(stage, "ann", "bo")
    await add_result(ann, await say(stage, ann, "played", game="Go", player2=bo), [ann], ["5", "4"])
    await press(ann, await say(stage, ann, "played", game="Go", player2=bo), "It was another play")
    before = await exported(stage, ann)
    _, plays = (await say(stage, ann, "export")).attachments
    await say(stage, ann, "import", file=("plays.csv", await plays.read()))
    assert await exported(stage, ann) == before and len(before) == 2


async def test_undo_reads_only_that_game_of_a_players_record(stage):
    ann, bo = await joined(stage, "ann"), await joined(stage, "bo", games(0, 5, 5))
    post = await say(stage, ann, "played", game="Game 1", player2=bo)
    with patch.object(stored_plays, "reports", wraps=stored_plays.reports) as read:
        await press(ann, post, "Undo")
    assert {call.args[2] for call in read.call_args_list} == {1}
    assert await points_of(stage, bo) == 0
