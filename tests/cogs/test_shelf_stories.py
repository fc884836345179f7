"""Close titles, ways back and unlikely files, as a member meets them."""

import pytest

from friendless.shelf.games import Game
from friendless.shelf.titles import typed_id
from storage import schema
from tests.support import (
    HOSTILE,
    bgstats_file,
    csv_file,
    fill_in,
    games,
    joined,
    labels,
    linked,
    log_of,
    menu_ids,
    points_of,
    press,
    rows_of,
    say,
    text_of,
    upload,
)

FOX = Game(77, "The Fox in the Forest", 1)


async def shelf_of(stage, member):
    return {row.name: row.plays for row in await rows_of(stage, schema.games, member_id=member.id)}


async def ids_of(stage, member):
    return {row.game_id: row.plays for row in await rows_of(stage, schema.games, member_id=member.id)}


async def paste(stage, member, text):
    return await fill_in(member, await member.slash(stage.channel, "shelf add"), text)


async def typed_and_logged(stage, title):
    ann = await joined(stage, "ann")
    await say(stage, ann, "shelf add", game=title)
    await say(stage, ann, "played", game=title)
    return ann


@pytest.mark.parametrize("source", ["a file with ids", "a file of titles", "a link"])
async def test_a_title_close_to_a_typed_one_is_a_question_and_then_one_game(stage, source):
    ann = await typed_and_logged(stage, "Fox in the Forest")
    file = csv_file([FOX]) if source == "a file with ids" else ("s.csv", b"Game,Plays\nThe Fox in the Forest,1\n")
    if source == "a link":
        stage.bgg.add("ann", [FOX._replace(plays=0)]).play(FOX.id, stage.today)
        question = await say(stage, ann, "link", username="ann")
    else:
        question = await say(stage, ann, "import", file=file)
    assert "Your **Fox in the Forest**, and the new **The Fox in the Forest**" in text_of(question)
    assert await shelf_of(stage, ann) == {"Fox in the Forest": 1}
    await press(ann, question, "Yes, the same game")
    await stage.work()
    assert (await shelf_of(stage, ann), await points_of(stage, ann)) == ({"The Fox in the Forest": 1}, 25.9)
    if source != "a link":
        assert "Nothing has changed" in text_of(await say(stage, ann, "import", file=file))


async def test_two_games_that_were_kept_apart_are_not_asked_about_again(stage):
    ann = await typed_and_logged(stage, "Fox in the Forest")
    await press(ann, await say(stage, ann, "import", file=csv_file([FOX])), "Cancel")
    assert await shelf_of(stage, ann) == {"Fox in the Forest": 1}
    await press(ann, await say(stage, ann, "import", file=csv_file([FOX])), "No, two games")
    assert "1 game added" in text_of(await say(stage, ann, "import", file=csv_file([FOX, Game(5, "Kites", 0)])))
    assert await shelf_of(stage, ann) == {"Fox in the Forest": 1, "The Fox in the Forest": 1, "Kites": 0}


async def test_many_close_titles_are_one_screen(stage):
    ann = await joined(stage, "ann")
    places = ("Harbour", "Meadow", "Citadel", "Orchard", "Voyage", "Lantern", "Quarry", "Bazaar", "Summit")
    words = [f"{colour} {place} {HOSTILE}" for colour in ("Amber", "Copper", "Velvet") for place in places]
    await say(stage, ann, "import", file=("t.csv", "\n".join(["Game,Notes", *(f"{name}," for name in words)]).encode()))
    file = csv_file([Game(number, f"The {name}", 0) for number, name in enumerate(words, 1)])
    question = await say(stage, ann, "import", file=file)
    assert "2 more close titles" in text_of(question)
    await ann.select(question, ["0", "1"], custom_id=menu_ids(question)[0])
    shelf = await shelf_of(stage, ann)
    assert len(shelf) == 2 * 27 - 2
    assert [name.split()[1] for name in words if name not in shelf] == ["Citadel", "Bazaar"]


async def test_a_pasted_title_close_to_an_owned_game_is_a_question_and_undo_forgets_the_answer(stage):
    ann = await joined(stage, "ann", [FOX])
    added = await press(ann, await paste(stage, ann, "Fox in the Forest\nKites"), "Yes, the same game")
    assert await shelf_of(stage, ann) == {"The Fox in the Forest": 1, "Kites": 0}
    assert "on your shelf already" in text_of(await paste(stage, ann, "Fox in the Forest"))
    await press(ann, added, "Undo")
    assert "No, two games" in labels(await paste(stage, ann, "Fox in the Forest"))


async def test_an_answer_outlives_the_replace_question_and_a_later_id(stage):
    ann = await typed_and_logged(stage, "Fox in the Forest")
    await upload(stage, ann, csv_file(games(0, 0, 0, 0)))
    sheet = ("s.csv", b"Game,Plays\nThe Fox in the Forest,1\n")
    await press(
        ann, await press(ann, await say(stage, ann, "import", file=sheet), "Yes, the same game"), "Replace my shelf"
    )
    await upload(stage, ann, csv_file([FOX._replace(name="Fox in the Forest")]))
    await upload(stage, ann, sheet)
    assert await ids_of(stage, ann) == {FOX.id: 1}


@pytest.mark.parametrize(
    ("line", "answer", "expected"),
    [
        ("Dixit, Splendor, Pandemic", "Yes, 3 games", {"Dixit", "Splendor", "Pandemic"}),
        ("Dixit; 10,000 Steps, and 1830", "Yes, 3 games", {"Dixit", "10,000 Steps", "1830"}),
        ("Dice, Dice & Dumplings", "No, it is one title", {"Dice, Dice & Dumplings"}),
        ("Dixit, Splendor", "Cancel", set()),
        ("Game 1, Game 2", None, {"Game 1", "Game 2"}),
        ("Sheep, Sheep, Wolf", None, {"Sheep, Sheep, Wolf"}),
        ("Dixit, Splendor\nPandemic, Azul", None, {"Dixit", "Splendor", "Pandemic", "Azul"}),
        ("Dixit, 3\nPandemic, 12", None, set()),
    ],
)
async def test_commas_in_a_pasted_list_are_a_question_unless_it_is_plain(stage, line, answer, expected):
    await joined(stage, "bo", [*games(0, 0), Game(9, "Sheep, Sheep, Wolf", 0)])
    ann = await joined(stage, "ann")
    reply = await paste(stage, ann, line)
    if answer:
        assert await shelf_of(stage, ann) == {}
        await press(ann, reply, answer)
    assert set(await shelf_of(stage, ann)) == expected


@pytest.mark.parametrize("way", ["the button", "the command", "a list"])
async def test_a_game_that_is_put_back_is_as_it_was(stage, way):
    kites = Game(5, "Kites", 3, rating=8.5, min_players=2, max_players=6, minutes=10, want_to_play=True, year=2022)
    ann, _ = await linked(stage, "ann", [kites, *games(0)])
    before = await rows_of(stage, schema.games, member_id=ann.id, game_id=5)
    removed = await say(stage, ann, "shelf remove", game="Kites")
    if way == "the button":
        await press(ann, removed, "Put it back")
    elif way == "the command":
        await say(stage, ann, "shelf add", game="kites")
    else:
        await paste(stage, ann, "kites")
    assert await rows_of(stage, schema.games, member_id=ann.id, game_id=5) == before
    assert (before[0].rating, before[0].max_players, before[0].minutes) == (8.5, 6, 10)


async def test_a_game_whose_adding_was_undone_comes_with_the_next_file(stage):
    ann = await joined(stage, "ann", games(0))
    await say(stage, ann, "played", game="Kites")
    await press(ann, await say(stage, ann, "shelf add", game="Kites"), "Undo")
    assert (await shelf_of(stage, ann), await points_of(stage, ann)) == ({"Game 1": 0}, 0)
    await upload(stage, ann, csv_file([*games(0), Game(5, "Kites", 1)]))
    assert await shelf_of(stage, ann) == {"Game 1": 0, "Kites": 1}

    await press(ann, await press(ann, await say(stage, ann, "shelf remove", game="Kites"), "Put it back"), "Undo")
    await upload(stage, ann, csv_file([*games(0), Game(5, "Kites", 1)]))
    assert await shelf_of(stage, ann) == {"Game 1": 0}


async def test_a_wrong_list_can_be_undone_after_the_right_one(stage):
    ann = await joined(stage, "ann")
    wrong, right = await paste(stage, ann, "Milk\nEggs\nAzul"), await paste(stage, ann, "Azul\nKites")
    undone = await press(ann, wrong, "Undo")
    assert set(await shelf_of(stage, ann)) == {"Azul", "Kites"}
    undone = await press(ann, undone, "Take that back")
    assert set(await shelf_of(stage, ann)) == {"Milk", "Eggs", "Azul", "Kites"}
    await press(ann, right, "Undo")
    assert set(await shelf_of(stage, ann)) == {"Milk", "Eggs", "Azul"}
    await press(ann, undone, "Take that back")
    assert await shelf_of(stage, ann) == {}


async def test_undoing_an_earlier_list_leaves_the_last_files_undo(stage):
    ann = await joined(stage, "ann")
    wrong = await paste(stage, ann, "Milk\nKites")
    file = await upload(stage, ann, csv_file([Game(5, "Kites", 2), *games(1)]))
    await press(ann, wrong, "Undo")
    assert await shelf_of(stage, ann) == {"Kites": 2, "Game 1": 1}
    await press(ann, file, "Undo")
    assert await shelf_of(stage, ann) == {"Kites": 0}


async def test_a_file_that_shows_earlier_plays_is_taken_with_the_reason_for_fewer_points(stage):
    ann = await typed_and_logged(stage, "Kites")
    reply = await say(stage, ann, "import", file=csv_file([Game(5, "Kites", 5)]))
    assert "played **Kites** more often than I knew, so your recent plays of it earn 18.1" in text_of(reply)
    assert (await shelf_of(stage, ann), await points_of(stage, ann)) == ({"Kites": 5}, 7.8)


def sheet_of(names, day):
    return "plays.csv", "\n".join(["Date,Game", *(f"{day},{name}" for name in names)]).encode()


@pytest.mark.parametrize(("answer", "first_plays"), [(None, 0), ("Old plays", 0), ("New plays", 30)])
@pytest.mark.parametrize("kind", ["a sheet", "an export"])
async def test_a_heap_of_plays_dated_today_is_a_question(stage, kind, answer, first_plays):
    shelf = games(*[0] * 30)
    ann = await joined(stage, "ann", shelf)
    file = sheet_of([game.name for game in shelf], stage.today)
    if kind == "an export":
        file = bgstats_file(shelf, [(game.id, stage.today) for game in shelf])
    reply = await say(stage, ann, "import", file=file)
    assert "That is 30 more plays" in text_of(reply)
    if answer:
        await press(ann, reply, answer)
    await say(stage, ann, "import", file=file)
    assert await points_of(stage, ann) == round(first_plays * 25.918, 1)
    assert await log_of(stage, ann) == {(game.name, 1): 1 for game in shelf}


async def test_invented_titles_earn_nothing_unasked_in_one_file_or_in_several(stage):
    ann, names = await joined(stage, "ann"), [f"Invented {number}" for number in range(20)]
    await paste(stage, ann, "\n".join(names))
    await stage.wait(days=1)
    await say(stage, ann, "played", game=names[0])
    assert "New plays" not in labels(await say(stage, ann, "import", file=sheet_of(names[1:10], stage.today)))
    assert "New plays" in labels(await say(stage, ann, "import", file=sheet_of(names[10:], stage.today)))
    assert await points_of(stage, ann) == 259.2


@pytest.mark.both_databases
async def test_undoing_a_file_takes_back_the_ids_that_it_matched(stage):
    ann = await typed_and_logged(stage, "Kites")
    await say(stage, ann, "played", game="A borrowed game")
    wrong = csv_file([Game(999, "Kites", 1), Game(998, "A borrowed game", 1)])
    reply = await upload(stage, ann, wrong)
    await stage.wait(days=2)
    await say(stage, ann, "played", game="Kites")
    undone = await press(ann, reply, "Undo")
    assert (await ids_of(stage, ann), await points_of(stage, ann)) == ({typed_id("Kites"): 2}, 45.1)
    assert await log_of(stage, ann) == {("Kites", 1): 1, ("Kites", 3): 1, ("A borrowed game", 1): 1}
    assert await rows_of(stage, schema.game_aliases, member_id=ann.id) == []

    undone = await press(ann, undone, "Take that back")
    assert await ids_of(stage, ann) == {999: 2, 998: 1}
    await press(ann, undone, "Take that back")
    await upload(stage, ann, csv_file([Game(5, "Kites", 2)]))
    assert (await ids_of(stage, ann), await points_of(stage, ann)) == ({5: 2}, 45.1)


async def test_the_right_file_after_a_wrong_one_takes_over_its_matches(stage):
    ann = await typed_and_logged(stage, "Kites")
    await upload(stage, ann, csv_file([Game(999, "Kites", 1), *games(0, 0, 0, first_id=50)]))
    await upload(stage, ann, csv_file([Game(5, "Kites", 1), *games(0, 0, 0)]))
    await say(stage, ann, "played", game="Kites", day="2025-12-25")
    assert await ids_of(stage, ann) == {5: 2, 1: 0, 2: 0, 3: 0}


async def test_an_import_asks_one_question_at_a_time(stage):
    ann = await joined(stage, "ann", games(1, 0))
    sheet = b"objectname,objectid,numplays,own,rating\nGame 1,1,60,1,8\nGame 2,2,0,1,6\n"
    await stage.wait(days=1)
    reply = await say(stage, ann, "import", file=("c.csv", sheet))
    assert "New plays" in labels(reply)
    assert "You have rated" not in text_of(reply)
    assert len(labels(reply)) <= 6
