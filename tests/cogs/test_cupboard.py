"""The club's own games. The stage starts on Thursday 1 January 2026; plays earn 25.9, 19.2, 14.2, 10.5."""

import pytest

from friendless.shelf.games import Game
from storage import cupboard, schema
from tests.support import (
    HOSTILE,
    case,
    csv_file,
    games,
    joined,
    labels,
    points_of,
    posts,
    press,
    rows_of,
    say,
    text_of,
)

SHEET = ("cupboard.csv", case("shelves/cupboard.csv"))
FOUR = {"Granny's quiz": (0, 1), "Harbour Lights": (0, 1), "Isle Traders": (0, 2), "Patience": (0, 1)}


async def stocked(stage, file=SHEET):
    organiser = stage.member("organiser", organiser=True)
    await say(stage, organiser, "cupboard import", file=file)
    return organiser


async def held(stage):
    """Each title's plays and copies."""
    async with stage.app.db.read() as db:
        held = await cupboard.load(db, stage.guild.id)
        return {game.name: (game.plays, held.copies[game.id]) for game in held.games}


@pytest.mark.both_databases
async def test_a_clubs_sheet_fills_the_cupboard_and_not_the_organisers_shelf(stage):
    organiser, ann = await stocked(stage), stage.member("ann")
    assert "in it already" in text_of(await say(stage, organiser, "cupboard import", file=SHEET))
    assert (await held(stage), await rows_of(stage, schema.games)) == (FOUR, [])
    assert [each["name"] for each in await ann.autocomplete(stage.channel, "played", "game", "gran")] == [
        "Granny's quiz"
    ]
    await say(stage, ann, "played", game="isle traders", times=2)
    listing = await say(stage, ann, "cupboard list")
    assert "played 1 of its 4 games (25%)" in text_of(listing)
    assert "**Isle Traders** · 2 plays · 120 min · 3–4 players · 2 copies" in text_of(listing)
    assert "Friendless score −3" in text_of(listing)
    assert "CFM 0.40" in text_of(listing)  # −ln((3 + e^−0.6) / 4) / 0.3
    unplayed = await press(ann, listing, "Unplayed")
    assert "Isle Traders" not in text_of(unplayed)
    assert (await (await press(ann, unplayed, "Chart")).attachments[0].read()).startswith(b"\x89PNG")


async def test_only_organisers_change_it(stage):
    organiser, ann = await stocked(stage), stage.member("ann")
    for command, options in {"import": {"file": SHEET}, "add": {"game": "Go"}, "remove": {"game": "Patience"}}.items():
        assert "for organisers" in text_of(await say(stage, ann, f"cupboard {command}", **options))
    question = await say(stage, organiser, "cupboard import", file=csv_file(games(3)))
    stage.env.backend.get_member(stage.guild.id, organiser.id).role_ids.clear()
    assert "for organisers" in text_of(await press(organiser, question, "Replace the cupboard"))
    assert await held(stage) == FOUR


@pytest.mark.both_databases
async def test_each_player_earns_the_cupboards_play_or_their_own_if_that_is_more(stage):
    await stocked(stage)
    ann, bo = await joined(stage, "ann", [Game(11, "Harbour Lights", 0)]), await joined(stage, "bo")
    cy = await joined(stage, "cy", [Game(11, "Harbour Lights", 9)])
    await say(stage, bo, "played", game="Harbour Lights", player2=cy)
    assert text_of(posts(stage)[-1]).count("**+25.9**") == 2
    await stage.wait(days=1)
    await say(stage, ann, "played", game="Harbour Lights", player2=bo, player3=cy)
    reply = text_of(posts(stage)[-1])
    assert "Play no. 2 for the cupboard" in reply
    assert "**ann**: Off the unplayed pile at last! 🎉 **+25.9**" in reply
    assert reply.count("**+19.2**") == 2
    assert [await points_of(stage, each) for each in (ann, bo, cy)] == [25.9, 45.1, 45.1]
    assert (await held(stage))["Harbour Lights"] == (2, 1)

    await press(ann, posts(stage)[-1], "Undo")
    assert ((await held(stage))["Harbour Lights"], await points_of(stage, bo)) == ((1, 1), 25.9)


async def test_insights_count_the_cupboard_in_the_unplayed_pile_as_the_weekly_post_does(stage):
    organiser, ann = await stocked(stage), await joined(stage, "ann", [Game(12, "Go", 0)])
    await say(stage, ann, "played", game="Patience", player2=await joined(stage, "bo"))
    insights = await say(stage, organiser, "insights")
    assert "1 game came off the unplayed pile, which now holds 4." in text_of(insights)  # Go, and three of the four


async def test_a_play_in_another_server_is_not_the_cupboards(stage):
    await stocked(stage)
    ann, other = await joined(stage, "ann"), stage.env.create_guild("Other")
    channel, there = other.create_text_channel("games"), other.add_member(ann.user)
    await stage.env.settle()
    await there.slash(channel, "played", game="Patience")
    assert (await held(stage), await points_of(stage, ann)) == (FOUR, 0)


async def test_a_typed_title_and_the_same_title_with_an_id_meet(stage):
    organiser = await stocked(stage, ("list.txt", b"harbour lights\nPatience\n"))
    ann, bo = await joined(stage, "ann", [Game(11, "Harbour Lights", 5)]), await joined(stage, "bo")
    await say(stage, ann, "played", game="id:11", player2=bo)
    assert await points_of(stage, bo) == 25.9
    sheet = b"Game,BGG ID,Copies\nHarbour Lights,11,2\nHarbour lights!,,\nPatience,,1\n"
    await say(stage, organiser, "cupboard import", file=("sheet.csv", sheet))
    assert (await held(stage), await points_of(stage, bo)) == ({"Harbour Lights": (1, 3), "Patience": (0, 1)}, 25.9)


async def test_a_files_counts_are_earlier_plays_and_a_risen_count_is_not_counted_twice(stage):
    organiser, ann = await stocked(stage, csv_file(games(2))), await joined(stage, "ann")
    await say(stage, ann, "played", game="Game 1")
    for plays in (2, 3, 3):
        await say(stage, organiser, "cupboard import", file=csv_file(games(plays)))
        assert (await held(stage), await points_of(stage, ann)) == ({"Game 1": (3, 1)}, 14.2)
    assert "Replace the cupboard" in labels(await say(stage, organiser, "cupboard import", file=csv_file(games(40))))


@pytest.mark.both_databases
async def test_a_wrong_file_is_a_question_and_no_points_go_with_a_game(stage):
    organiser, ann = await stocked(stage), await joined(stage, "ann")
    await say(stage, ann, "played", game="Patience")
    await stage.wait(days=1)
    plays = ("plays.csv", b"Date,Game\n01/02/2025,Go\n")
    assert "file of plays" in text_of(await say(stage, organiser, "cupboard import", file=plays))
    first, second = [await say(stage, organiser, "cupboard import", file=csv_file(games(3))) for _ in range(2)]
    assert "take 4 games out" in text_of(second)
    assert "changed nothing" in text_of(await press(organiser, first, "Replace the cupboard"))
    assert len(await held(stage)) == 4
    await stage.restart()
    await press(organiser, second, "Replace the cupboard")
    assert (await held(stage), await points_of(stage, ann)) == ({"Game 1": (3, 1)}, 25.9)
    await press(organiser, await say(stage, organiser, "cupboard import", file=SHEET), "Only add the new games")
    assert await held(stage) == FOUR | {"Patience": (1, 1), "Game 1": (3, 1)}


async def test_adding_and_removing_with_slips(stage):
    organiser = await stocked(stage)
    question = await say(stage, organiser, "cupboard add", game="Harbor Lights", copies=3)
    assert "already, and now has 3 copies" in text_of(await press(organiser, question, "Harbour Lights"))
    await say(stage, organiser, "cupboard add", game="Isle Traders", copies=1)
    await press(organiser, await say(stage, organiser, "cupboard add", game="Isle Trader"), "No, “Isle Trader”")
    await say(stage, organiser, "cupboard add", game=HOSTILE)
    assert "Which game" in text_of(await say(stage, organiser, "cupboard remove", game="Patiense"))
    [choice] = await organiser.autocomplete(stage.channel, "cupboard remove", "game", "gran")
    await say(stage, organiser, "cupboard remove", game=choice["value"])
    assert await organiser.autocomplete(stage.channel, "played", "game", "gran") == []
    await press(organiser, await say(stage, organiser, "cupboard remove", game="patience"), "Put it back")
    one = (0, 1)
    assert await held(stage) == {"Harbour Lights": (0, 3)} | dict.fromkeys(
        ("Isle Traders", "Isle Trader", "Patience", HOSTILE), one
    )


async def test_a_game_scores_only_from_a_fortnight_before_it_was_entered(stage):
    ann = await joined(stage, "ann")
    assert "empty so far" in text_of(await say(stage, ann, "cupboard list"))
    await say(stage, ann, "played", game="Patience")
    await stage.wait(days=15)
    await say(stage, ann, "played", game="Patience", day="yesterday")
    await stocked(stage)
    assert await points_of(stage, ann) == 19.2


@pytest.mark.both_databases
async def test_four_people_who_each_log_the_cupboards_game_shared_one_table(stage):
    await stocked(stage)
    people = [await joined(stage, name) for name in "abcd"]
    for member in people:
        await press(member, await say(stage, member, "game", game="Harbour Lights"), "We played this")
    assert (await held(stage))["Harbour Lights"] == (1, 1)
    assert [await points_of(stage, member) for member in people] == [25.9] * 4
    assert "1 play · 1 game" in text_of(await say(stage, people[0], "plays", period="2026", club=True))


async def test_a_column_of_copies_is_read_as_people_write_it(stage):
    organiser = await stocked(stage, ("c.csv", b"Game,Qty\nKites,x2\nLanterns,\nLost one,0\n"))
    assert await held(stage) == {"Kites": (0, 2), "Lanterns": (0, 1)}
    refused = await say(stage, organiser, "cupboard import", file=("c.csv", b"Game,Qty\nKites,lots\n"))
    assert "Row 2, column “Qty”" in text_of(refused)


async def test_a_strangers_file_says_nothing_about_the_clubs_games(stage):
    sheet = b"objectname,objectid,numplays,own,minplayers,maxplayers,playingtime\nWhatever,13,0,1,30,40,900\n"
    await say(stage, stage.member("stranger"), "import", file=("c.csv", sheet))
    organiser = await stocked(stage, ("c.csv", b"name,objectid\nKites,13\n"))
    assert "900" not in text_of(await say(stage, organiser, "game", game="Kites"))


@pytest.mark.both_databases
async def test_entries_made_alone_count_as_the_longest_and_tables_count_apart(stage):
    await stocked(stage)
    ann, bo = await joined(stage, "ann"), await joined(stage, "bo")
    for member, times in ((ann, 1), (bo, 3)):
        await say(stage, member, "played", game="Patience", times=times)
        await say(stage, member, "played", game="Harbour Lights", player2=stage.member(f"friend {times}"))
    found = await held(stage)
    assert (found["Patience"], found["Harbour Lights"]) == ((3, 1), (2, 1))


@pytest.mark.parametrize(
    ("file", "credited"), [(("games.txt", b"Game 1\nGame 2"), False), (csv_file(games(0, 0)), True)]
)
async def test_bgg_is_credited_only_for_its_own_games(stage, file, credited):
    organiser = await stocked(stage, file)
    await say(stage, organiser, "played", game="Game 1")
    listing = await say(stage, organiser, "cupboard list")
    assert ("Powered by BGG" in text_of(listing)) == credited
    assert ("Powered by BGG" in text_of(await press(organiser, listing, "Chart"))) == credited
