"""Titles and facts from the catalogue and from BGG, as members meet them."""

from random import Random

import pytest

from bot.demo.fake_bgg import Canned
from bot.services import club_titles, housekeeping, listed_titles
from friendless.errors import Unavailable
from friendless.shelf.catalogue import BggGame, WikidataGame
from friendless.shelf.games import Game, Title
from storage import catalogue, schema
from storage.database import put
from tests.support import games, joined, labels, rows_of, say, text_of

HARBOUR = WikidataGame(911, ("Harbour Lights", "Hafenlichter"))


async def offered(stage, member, typed, command="played"):
    return [choice["value"] for choice in await member.autocomplete(stage.channel, command, "game", typed)]


async def shelf_of(stage, member):
    return {row.game_id: row.plays for row in await rows_of(stage, schema.games, member_id=member.id)}


async def fetch_facts(stage):
    await housekeeping.start(stage.app)
    await stage.wait(minutes=16)


def asked_about(stage):
    things = [request for request in stage.bgg.requests if request.startswith("thing")]
    return [[int(each) for each in request.split("id=")[1].split("&")[0].split(",")] for request in things]


@pytest.mark.parametrize("typed", ["hafenlichter", "https://boardgamegeek.com/boardgame/911/harbour-lights"])
async def test_another_name_or_an_address_logs_the_game_itself(stage, typed):
    await catalogue.load(stage.app.db, wikidata=[HARBOUR])
    ann = await joined(stage, "ann", [Game(911, "My harbour game", 0)])
    assert (await offered(stage, ann, typed))[0] == "id:911"
    assert (await offered(stage, ann, typed, "whatif"))[0] == "id:911"
    await say(stage, ann, "played", game=typed)
    assert await shelf_of(stage, ann) == {911: 1}


async def test_a_list_of_titles_in_another_language_gives_the_catalogues_games(stage):
    await catalogue.load(stage.app.db, wikidata=[HARBOUR])
    ann = stage.member("ann")
    await say(stage, ann, "import", file=("games.csv", b"name,plays\nHafenlichter,2\n"))
    assert await shelf_of(stage, ann) == {911: 2}


async def test_an_address_that_nobody_knows_gives_its_id_and_name(stage):
    ann = stage.member("ann")
    await say(stage, ann, "shelf add", game="https://boardgamegeek.com/boardgame/77/reef-walk")
    assert [(row.game_id, row.name) for row in await rows_of(stage, schema.games, member_id=ann.id)] == [
        (77, "Reef Walk")
    ]


async def test_a_title_written_otherwise_is_asked_about(stage):
    written = {
        "Harbour Lights": ["Harbour Lights (English second edition)", "Harbour Lights (New Ed.)", "Harbour Lights XL"],
        "7 Towers": ["Seven Towers", "Seven Towers (New Ed.)"],
        "Empire: Fourth Edition": ["Empire 4th Edition"],
        "Łódź Główna": ["Lodz Glowna"],
        "カタカナ": ["かたかな"],
    }
    ann = await joined(stage, "ann", [Game(number, title, 0) for number, title in enumerate(written, 1)])
    for title, spellings in written.items():
        for typed in spellings:
            assert title in labels(await say(stage, ann, "played", game=typed))
    assert await shelf_of(stage, ann) == dict.fromkeys(range(1, 6), 0)


async def test_search_goes_on_without_a_catalogue_that_cannot_be_indexed_and_tries_again_later(stage, monkeypatch):
    ann, tries = await joined(stage, "ann", games(0)), []

    async def killed(*job):
        tries.append(job)
        raise Unavailable("That was interrupted.")

    await catalogue.load(stage.app.db, [Title(911, "Harbour Lights")])
    monkeypatch.setattr(listed_titles, "_QUICK", 0)
    with monkeypatch.context() as patch:
        patch.setattr(stage.app.trainer, "run", killed)
        for typed in ("G", "Ga", "Gam"):
            assert (await offered(stage, ann, typed))[0] == "id:1"
        assert "Game 1" in text_of(await say(stage, ann, "played", game="Game 1"))
    assert len(tries) == 1
    await stage.wait(minutes=61)
    await say(stage, ann, "shelf add", game="harbour lights")
    assert 911 in await shelf_of(stage, ann)


@pytest.mark.both_databases
async def test_bgg_gives_the_facts_and_names_of_imported_games(stage):
    facts = {"min_players": 2, "max_players": 6, "minutes": 45, "year": 2019, "weight": 2.5, "best_players": (3,)}
    stage.bgg.things[912] = BggGame(Game(912, "Tides", 0, expansion=True, **facts), ("Gezeiten", "TIDES"), (911, 5))
    ann = await joined(stage, "ann", [Game(912, "Tides", 0), Game(913, "Unknown to BGG", 0)])
    await fetch_facts(stage)
    [row] = await rows_of(stage, schema.bgg_games, game_id=912)
    assert (row.name, row.year, row.min_players, row.max_players, row.minutes) == ("Tides", 2019, 2, 6, 45)
    assert (row.expansion, set(row.expands.split()), row.best_players) == (True, {"5", "911"}, "3")
    assert {row.name for row in await rows_of(stage, schema.game_names, source="bgg")} == {"Tides", "Gezeiten"}
    assert (await offered(stage, ann, "gezeit"))[0] == "id:912"

    stage.bgg.requests.clear()
    stage.bgg.things[912] = BggGame(Game(912, "Tides", 0, weight=3.25), ("Marées",))
    await stage.wait(days=179)
    assert not asked_about(stage)
    await stage.wait(days=2)
    assert [row.weight for row in await rows_of(stage, schema.bgg_games, game_id=912)] == [3.25]
    assert {row.name for row in await rows_of(stage, schema.game_names, source="bgg")} == {"Tides", "Marées"}


async def test_bggs_names_do_not_tell_of_a_shelf_that_is_not_shared(stage):
    stage.bgg.things[912] = BggGame(Game(912, "Tides", 0), ("Gezeiten",))
    ann = stage.member("ann")
    await say(stage, ann, "shelf add", game="boardgamegeek.com/boardgame/912/tides")
    await fetch_facts(stage)
    assert "id:912" in await offered(stage, ann, "gezeiten")
    assert "id:912" not in await offered(stage, stage.member("bo"), "gezeiten")


async def test_facts_are_fetched_in_twenties_and_what_was_played_goes_first(stage):
    ann = await joined(stage, "ann", games(*[0] * 130, first_id=1000))
    await say(stage, ann, "played", game="id:1129")
    await say(stage, ann, "played", game="A typed title")
    await fetch_facts(stage)
    asked = [game_id for batch in asked_about(stage) for game_id in batch]
    assert max(map(len, asked_about(stage))) == 20 and min(asked) > 0
    assert sorted(each for each in asked if each >= 1000) == list(range(1000, 1130))
    assert asked.index(1129) < asked.index(1000)


async def test_after_a_failure_facts_wait_and_are_then_fetched(stage):
    stage.bgg.things[912] = BggGame(Game(912, "Tides", 0))
    await joined(stage, "ann", [Game(912, "Tides", 0)])
    stage.bgg.canned.append(Canned(body="<items><item", path="thing"))
    await fetch_facts(stage)
    assert len(asked_about(stage)) == 1 and not await rows_of(stage, schema.bgg_games)
    await stage.wait(minutes=16)
    assert [row.name for row in await rows_of(stage, schema.bgg_games, game_id=912)] == ["Tides"]


async def test_a_game_of_which_an_older_format_kept_only_the_votes_is_due(stage):
    stage.bgg.things[912] = BggGame(Game(912, "Tides", 0))
    await joined(stage, "ann", [Game(912, "Tides", 0)])
    old = {"game_id": 912, "recommended_players": "2", "best_players": "", "fetched_at": stage.env.now()}
    async with stage.app.db.write() as db:
        await put(db, schema.bgg_games, [old])
    await fetch_facts(stage)
    assert [row.name for row in await rows_of(stage, schema.bgg_games, game_id=912)] == ["Tides"]


async def test_search_follows_the_clubs_shelves_without_indexing_them_all_again(stage, monkeypatch):
    random, titles = Random(1), ["Harbour Lights", "Kites", "Patience", "Salt Road"]
    shelves = {await joined(stage, name, [Game(1, "Anchor", 0)]): {"Anchor"} for name in ("ann", "bo")}
    asker = await joined(stage, "cy")
    for member, shelf in shelves.items():
        await say(stage, member, "shelf add", game=titles[0])
        shelf.add(titles[0])

    async def known():
        return sorted(choice["name"] for choice in await asker.autocomplete(stage.channel, "played", "game", ""))

    assert await known() == ["Anchor", "Harbour Lights"]
    monkeypatch.setattr(club_titles, "_whole", lambda *_: pytest.fail("the whole club was indexed again"))
    seen = set()
    for _ in range(12):
        (member, shelf), title = random.choice(list(shelves.items())), random.choice(titles[:1] * 2 + titles)
        await say(stage, member, "shelf remove" if title in shelf else "shelf add", game=title)
        shelf ^= {title}
        assert await known() == sorted(set().union(*shelves.values()))
        seen.add(any(titles[0] in each for each in shelves.values()))
    assert seen == {True, False}, "a title of the first index must both stay and go"
