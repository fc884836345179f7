import asyncio
import re
from datetime import date

import pytest

from bot.runtime.latest import Latest
from bot.services import night as nights
from bot.services import played
from bot.services.night import Presser
from bot.services.night_seating import seated_night
from bot.ui.controls import button
from bot.ui.night.message import night_message
from bot.ui.render import render
from bot.ui.reply import Reply
from friendless.club.night import ranked
from friendless.club.night_state import NightPlan
from friendless.club.seating.solver import seat
from friendless.shelf.games import Title
from storage import privacy, schema
from tests.nights import FOUR, choose, fresh, organise, owner, say_privately, tables, we_played
from tests.support import (
    case,
    games,
    joined,
    labels,
    log_of,
    press,
    rows_of,
    say,
    sections,
    text_of,
    title_of,
)


def presser(stage, member):
    return Presser(stage.guild.id, member.id, member.name)


async def next_night(stage, member, **options):
    """A day later, since there is one night a day."""
    await stage.wait(days=1)
    return await say(stage, member, "tonight", **options)


@pytest.mark.both_databases
async def test_a_room_from_sign_up_to_a_second_round(stage):
    ann = await owner(stage, "ann", games(0, 3, 4, **FOUR))
    bo = await owner(stage, "bo", games(0, first_id=7, **FOUR))
    people = {each.name: each for each in [ann, bo, *[await owner(stage, f"p{n}") for n in range(6)]]}
    night = await say(stage, ann, "tonight", minutes=60, day="Saturday")
    for member in people.values():
        await press(member, night, "Join")
    assert title_of(night) == "Sat 3 Jan: 8 players, 60 minutes"
    assert tables(night) == {}
    await stage.wait(days=2)
    seating = tables(night := fresh(stage, night))
    assert ("ann" in seating["Game 1"], "bo" in seating["Game 7"]) == (True, True)
    assert seating["Game 1"] | seating["Game 7"] == set(people)

    await stage.restart()
    anns = list(seating).index("Game 1")
    assert "not at that table" in text_of(await we_played(bo, night, anns))
    await press(ann, await we_played(ann, night, anns), "Log it")
    logs = {name: [play for play in await log_of(stage, member) if play[1]] for name, member in people.items()}
    assert logs == {name: [("Game 1", 3)] if name in seating["Game 1"] else [] for name in people}

    night = await press(stage.member("late"), night, "Join")
    assert "**No table yet:** late" in text_of(night)
    assert tables(night) == seating
    night = await press(ann, night, "Seat those who finished")
    assert {game: tables(night)[game] for game in seating} == seating and len(tables(night)) == 3
    await choose(bo, await press(bo, night, "More…"), "Not this game…", "7")
    assert set(tables(await press(bo, night, "Leave"))) == {"Game 1", "Game 2", "Game 3"}
    await stage.wait(days=3)
    assert await rows_of(stage, schema.seats) == []


async def test_the_buttons_of_an_older_nights_message_still_work(stage):
    ann, bo = await owner(stage, "ann", games(0, 0, 1, 1, 1, 1, **FOUR)), await owner(stage, "bo")
    night_id, _ = await nights.open_night(stage.app, presser(stage, ann), {}, NightPlan(stage.today, 60, guests=2))

    async def old_button(member, action, *arguments):
        return await press(member, await old_message(stage, night_id, action, *arguments), "Old")

    assert "At the table: ann, bo and 2 guests" in text_of(await old_button(bo, "seat", 1))
    assert "1. Game 2" in text_of(await old_button(bo, "not_this", 1))
    assert "1. Game 1" in text_of(await old_button(bo, "bring_back"))
    assert "5. Game" in text_of(await old_button(bo, "night_page", 2))
    assert "Who played Game 2?" in text_of(await old_button(bo, "table_played", 2))
    for late in "cy", "di", "ed":
        await old_button(stage.member(late), "seat", 1)
    assert "Keep these tables" not in labels(await old_button(bo, "keep_tables"))
    assert "You are at table" in text_of(await old_button(bo, "my_table"))
    assert "only an organiser" in text_of(await old_button(bo, "seat_again", 0))
    [own] = await rows_of(stage, schema.seats, member_id=bo.id)
    assert "Log it" in labels(await old_button(bo, "sitting_played", own.table_id))


async def old_message(stage, night_id, action, *arguments):
    """As an earlier release posted it, which kept no record of the message."""
    parts = render(Reply.of(None, "An old night", [button("Old", action, night_id, *arguments)]), None)
    await stage.client.get_partial_messageable(stage.channel.id).send(**parts)
    return stage.channel.history()[-1]


async def test_an_older_nights_message_follows_a_table_that_is_logged_from_it(stage):
    ann = await owner(stage, "ann", games(0, **FOUR))
    night_id, _ = await nights.open_night(stage.app, presser(stage, ann), {}, NightPlan(stage.today, 60, guests=2))
    assert "goes out" not in text_of(await say_privately(stage, stage.member("bo")))
    old = await old_message(stage, night_id, "table_played", 1)
    await press(ann, await press(ann, old, "Old"), "Log it")
    assert "Played ✓" in labels(fresh(stage, old))


async def test_a_game_that_an_earlier_release_logged_from_the_list_is_not_logged_again(stage):
    ann = await owner(stage, "ann", games(0, **FOUR))
    night_id, _ = await nights.open_night(stage.app, presser(stage, ann), {}, NightPlan(stage.today, 60, guests=2))
    people, game = {ann.id: "ann"}, Title(1, "Game 1")
    play = played.NewPlay(
        f"table:{night_id}:1", stage.guild.id, ann.id, people, game, stage.today, stage.today, guests=2
    )
    await played.log_play(stage.app, play)
    shown = labels(await press(ann, await old_message(stage, night_id, "table_played", 1), "Old"))
    assert "Undo" in shown and "Log it" not in shown


async def test_a_table_is_not_finished_by_a_play_of_another_nights(stage):
    ann, bo = await owner(stage, "ann", games(0, 0, **FOUR)), await owner(stage, "bo")
    evening = await say(stage, ann, "tonight", player2=bo, guests=5)
    await press(ann, await say_privately(stage, ann, player2=bo, guests=1), "Mine is another")
    await press(ann, await we_played(ann, stage.channel.history()[-1], 0), "Log it")
    assert "Played ✓" in labels(stage.channel.history()[-1])
    assert "Played ✓" not in labels(fresh(stage, evening))


async def test_a_single_table_has_moods_more_and_a_memory(stage):
    shelf = games(*range(9), weight=1.5, **FOUR) + games(0, first_id=20, weight=3.5, **FOUR | {"minutes": 100})
    ann, shy = await owner(stage, "ann", shelf), stage.member("shy")

    def offered(message):
        return [int(name.rpartition(" ")[2]) for name in sections(message)]

    night = await say(stage, ann, "tonight", minutes=120, weight="light", player2=shy, guests=1)
    assert offered(night) == [1, 2, 3, 4]
    assert "19.2 shelf points for ann" in text_of(night)
    assert "Left out until they press Join: any games of shy" in text_of(night)
    assert offered(await press(ann, night, "Other games")) == [5, 6, 7, 8]
    await press(ann, night, "Back")
    cy = stage.member("cy")
    assert "Press **Join**" in text_of(await choose(cy, await press(cy, night, "More…"), "Not this game…", "1"))
    panel = await choose(ann, await press(ann, night, "More…"), "Not this game…", "1")
    assert offered(fresh(stage, night)) == [2, 3, 4, 5]
    await press(ann, panel, "Bring back 1 game")
    assert offered(fresh(stage, night)) == [1, 2, 3, 4]
    await stage.wait(days=7)
    assert offered(await say(stage, ann, "tonight", minutes=60, guests=2)) == [5, 6, 7, 8]
    assert offered(await next_night(stage, ann, minutes=120, guests=2, min_minutes=90)) == [20]

    for options, words in (({"day": "1 March"}, "next two weeks"), ({"min_minutes": 90}, "at least 90")):
        result = await ann.slash(stage.channel, "tonight", minutes=60, **options)
        assert words in text_of(result.followups[0])
    assert [each["value"] for each in await ann.autocomplete(stage.channel, "tonight", "day", "tomorrow")] == [
        "2026-01-10"
    ]


async def test_an_expansion_raises_the_player_count(stage):
    ann = await joined(stage, "ann")
    await say(stage, ann, "import", file=("games.csv", case("shelves/more-players.csv")))
    assert "Needs **Isle Traders: 5-6 Player Extension**, from ann" in text_of(
        await say(stage, ann, "tonight", minutes=120, guests=5)
    )
    assert "Extension" not in text_of(await next_night(stage, ann, minutes=120, guests=3))
    assert "Extension" not in text_of(await next_night(stage, ann, minutes=90, guests=5))
    page = text_of(await say(stage, ann, "game", game="extension"))
    assert "left out of your numbers" in page
    assert "Counted" not in page


async def test_the_cupboard_is_pooled_and_takes_no_seat(stage):
    organiser = stage.member("org", organiser=True)
    await say(stage, organiser, "cupboard import", file=("cupboard.csv", case("shelves/cupboard.csv")))
    night = await say(stage, organiser, "tonight", minutes=120, min_minutes=40, guests=11)
    assert title_of(night) == "Tonight: 12 players, 40–120 minutes"
    assert sorted(re.findall(r"Table \d: (.+)\*\*", text_of(night))) == ["Harbour Lights", *["Isle Traders"] * 2]
    night = await next_night(stage, organiser, minutes=45, guests=1)
    assert "From **the cupboard**, and never played. 25.9 shelf points for each member" in text_of(night)
    await press(organiser, await press(organiser, night, "We played this"), "Log it")
    assert await log_of(stage, organiser) == {("Harbour Lights", 2): 1}
    assert "It is in the club's cupboard" in text_of(await say(stage, organiser, "game", game="patience"))


async def test_sixty_long_names_fit_and_the_next_is_turned_away(stage):
    shelf = [game._replace(name=f"{game.id} " + "_*" * 90) for game in games(*[0] * 20, **FOUR)]
    ann, app, guild_id = await owner(stage, "ann", shelf), stage.app, stage.guild.id
    people = {ann.id: "ann"} | {n: f"P{n}P" + "_" * 28 for n in range(1, 60)}
    night_id, _ = await nights.open_night(app, presser(stage, ann), people, NightPlan(date(2026, 1, 1), 60))
    parts = render(night_message(await seated_night(app, guild_id, night_id)), ("logo.png", b"x"))
    await stage.client.get_partial_messageable(stage.channel.id).send(**parts)
    night = stage.channel.history()[-1]
    assert set(map(int, re.findall(r"P(\d+)P", text_of(night)))) == set(range(1, 60))
    assert "You are at table" in text_of(await press(ann, night, "More…"))
    assert "Log it" in labels(await press(ann, night, "We played this"))
    assert "full at 60" in text_of(await press(stage.member("late"), night, "Join"))


async def test_a_rush_is_drawn_first_and_last_only():
    latest, drawn = Latest(), []

    def drawing(number):
        async def draw():
            await asyncio.sleep(0)
            drawn.append(number)

        return draw

    await asyncio.gather(*(latest.run("night", drawing(number)) for number in range(20)))
    assert drawn == [0, 19]


async def test_someone_who_joins_during_a_solve_is_seated(stage, monkeypatch):
    ann, app, guild_id = await owner(stage, "ann", games(0, 0, **FOUR)), stage.app, stage.guild.id
    night_id, _ = await nights.open_night(app, presser(stage, ann), {}, NightPlan(stage.today, 60, guests=6))
    run, sizes = app.workers.run, []

    async def interrupted(solve, room):
        if not sizes:
            await nights.join(app, Presser(guild_id, 5, "late"), night_id)
        sizes.append(room.size)
        return await run(solve, room)

    monkeypatch.setattr(app.workers, "run", interrupted)
    for _ in range(2):
        assert [each.table.size for each in (await seated_night(app, guild_id, night_id)).night.tables] == [4, 4]
    assert sizes == [7, 8]


@pytest.mark.both_databases
async def test_a_games_page_tells_only_what_the_club_may_know(stage):
    ann = await owner(stage, "ann", games(7, weight=2.4, image="https://cf.geekdo-images.com/a.png", **FOUR))
    bo, cy, shy = await owner(stage, "bo", games(0, 0)), await owner(stage, "cy"), stage.member("shy")
    await say(stage, shy, "shelf add", game="id:1")
    await say(stage, shy, "played", game="Game 1", times=3, winner=shy)
    await say(stage, cy, "played", game="Game 1", day="30 December", player2=ann, winner=cy)
    await say(stage, cy, "played", game="Game 1")

    page = await press(cy, await say(stage, cy, "game", game="game"), "Game 1")
    assert "2 times. First dated play: Tue, 30 Dec 2025. Last: Thu, 1 Jan 2026." in text_of(page)
    assert (
        "45 min · 3–4 players · medium (weight 2.4 of 5) · [On BGG](https://boardgamegeek.com/boardgame/1)"
        in text_of(page)
    )
    assert "a.png" in str(page.components)
    club = "Who has it: ann and bo.\nWaiting for a first play: bo.\n🏆 Champion: **cy**, with 1 win."
    assert sections(page) == {"In the club": club}
    assert labels(await press(cy, page, "I'd play that")) == ["Take it back", "We played this", "Edit details"]

    await say(stage, ann, "settings", others_may_look=True)
    page = await say(stage, bo, "game", game="Game 1")
    assert re.search(r"Who else has it: ann \(\d plays\)\.\nWould play it: cy", text_of(page))
    assert "**Not counted**" in text_of(await press(bo, page, "Don't count it"))
    assert "Counted in" in text_of(await press(bo, page, "Count it again"))
    assert "**+25.9**" in text_of(await press(bo, page, "We played this"))
    assert "I know no game" in text_of(await say(stage, bo, "game", game="zzzz"))


async def kept_room(stage, **box):
    """Two tables of four: ann's Game 1, and bo's Game 2."""
    ann, bo = await owner(stage, "ann", games(0, **box)), await owner(stage, "bo", games(0, first_id=2, **box))
    night = await say(stage, ann, "tonight", minutes=60, player2=bo, guests=6)
    return ann, bo, await press(ann, night, "Keep these tables")


async def test_a_kept_table_stays_when_bggs_copy_of_its_typed_game_arrives(stage):
    sheet = b"name,players,minutes\nGame 1,3-4,45\nGame 2,3-4,45\n"
    ann = stage.member("ann", organiser=True)
    await say(stage, ann, "cupboard import", file=("c.csv", sheet))
    night = await say(stage, ann, "tonight", minutes=60, guests=6, player2=stage.member("bo"))
    before = tables(await press(ann, night, "Keep these tables"))
    assert tables(await press(await owner(stage, "late", games(0, 0, **FOUR)), night, "Join")) == before


async def test_nobody_breaks_up_a_game_that_is_under_way_by_a_slip(stage):
    ann, bo, night = await kept_room(stage, **FOUR)
    assert "Game 2" not in str((await press(ann, night, "More…")).components)
    assert "only an organiser" in text_of(await press(ann, await organise(ann, night), "Seat everyone again"))
    assert "Log the play first" in text_of(await press(bo, night, "Leave"))
    assert set(tables(await press(ann, night, "Join"))) == {"Game 1", "Game 2"}


async def test_a_game_for_four_or_more_seats_more_than_four(stage):
    ann = await owner(stage, "ann", [*games(0, min_players=4, minutes=30), *games(0, first_id=2, **FOUR)])
    night = text_of(await say(stage, ann, "tonight", minutes=60, guests=10))
    assert "Everyone has a seat" in night and "4+ players" in night


@pytest.mark.parametrize("guests", [2, 6])
async def test_someone_whose_deletion_began_before_the_night_is_left_out_of_it(stage, monkeypatch, guests):
    ann, bo = await owner(stage, "ann", games(0, **FOUR)), await owner(stage, "bo", games(0, 1, 1, **FOUR))
    to_thread, deleted = asyncio.to_thread, []

    async def interrupted(work, *arguments):
        if work is ranked or (work is seat and not deleted):
            deleted.append(ann.id)
            async with stage.app.db.write() as db:
                await privacy.forget(db, ann.id)  # as on PostgreSQL, where it found no night to mark as changed
        return await to_thread(work, *arguments)

    monkeypatch.setattr(asyncio, "to_thread", interrupted)
    monkeypatch.setattr(stage.app.workers, "run", interrupted)
    night = await say(stage, bo, "tonight", minutes=60, player2=ann, guests=guests)
    assert deleted and title_of(night) == f"Tonight: {guests + 1} players, 60 minutes"
    assert "ann" not in text_of(night) and "Brought by **bo**" in text_of(night)
    assert str(ann.id) not in repr([await rows_of(stage, table) for table in schema.metadata.sorted_tables])
