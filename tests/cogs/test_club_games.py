"""Stories of a club's games and tables: one game, one name, one count, on every screen."""

import pytest

from friendless.shelf.games import Game, Title
from friendless.shelf.titles import typed_id
from storage import catalogue, schema
from tests.support import (
    button_ids,
    choose,
    csv_file,
    games,
    joined,
    labels,
    linked,
    log_of,
    posts,
    press,
    rows_of,
    say,
    set_up,
    text_of,
    title_of,
    upload,
)

HARBOUR = Game(11, "Harbour Lights", 0)


def sheet(*rows, header="title,bgg id,players,minutes,plays"):
    return "games.csv", "\n".join([header, *rows, ""]).encode()


async def page(stage, member, title):
    return text_of(await say(stage, member, "game", game=title))


async def club_total(stage, member, period="all time"):
    return title_of(reply := await say(stage, member, "plays", club=True, period=period)) or text_of(reply)


async def offered(stage, member, typed):
    return [each["name"] for each in await member.autocomplete(stage.channel, "game", "game", typed)]


async def details(stage, member, title):
    return await press(member, await say(stage, member, "game", game=title), "Edit details")


async def send_form(member, card, which, *texts):
    [opener] = [each for each in button_ids(card, "Change") + button_ids(card, "Same game as…") if each.endswith(which)]
    opened = await member.click(card, custom_id=opener)
    result = await member.submit_modal(opened, {f"text{place or ''}": text for place, text in enumerate(texts)})
    return result.followups[0] if result.followups else result.response


async def edit(stage, member, title, which, *texts):
    return await send_form(member, await details(stage, member, title), which, *texts)


@pytest.mark.both_databases
async def test_an_import_after_typed_plays_changes_neither_the_count_nor_the_champion(stage):
    ann, bo, cy = [await joined(stage, name) for name in ("ann", "bo", "cy")]
    for winner in (ann, ann, ann, bo):
        await say(stage, ann, "played", game="Kites", player2=bo, player3=cy, winner=winner)
        await stage.wait(days=1)
    await upload(stage, ann, csv_file([Game(50, "Kites", 4)]))
    assert await club_total(stage, bo) == "The club has 4 plays · 1 game · all time"
    for member in (ann, bo):
        assert "Champion: **ann**, with 3 wins" in await page(stage, member, "Kites")
    await say(stage, ann, "played", game="Kites", player2=bo)
    assert await club_total(stage, cy) == "The club has 5 plays · 1 game · all time"
    assert "played it 5 times" in await page(stage, bo, "Kites")
    assert await offered(stage, cy, "kit") == ["Kites"]


async def test_a_members_own_name_for_a_game_is_theirs_alone(stage):
    await set_up(stage)
    ann, cy = await joined(stage, "ann", [HARBOUR]), await joined(stage, "cy", [HARBOUR._replace(name="A rude name")])
    bo = await joined(stage, "bo")
    assert await offered(stage, bo, "harb") == ["Harbour Lights"]
    assert await offered(stage, bo, "rude") == []
    assert "Harbour Lights" in text_of(await say(stage, cy, "played", game="A rude name", player2=bo, player3=ann))
    assert "On your shelf it is called **A rude name**" in await page(stage, cy, "A rude name")
    await stage.next_post()
    assert "Off the unplayed pile at last: **Harbour Lights**" in text_of(posts(stage, "This week")[0])
    assert not any("rude" in text_of(each) for each in posts(stage))
    await press(cy, await say(stage, cy, "unlink"), "Delete everything")
    assert not [
        each for table in schema.metadata.sorted_tables for each in await rows_of(stage, table) if "rude" in repr(each)
    ]


async def test_an_upload_in_another_server_has_no_effect_here(stage):
    elsewhere = stage.env.create_guild("Elsewhere")
    channel, stranger = elsewhere.create_text_channel("games"), elsewhere.add_member(stage.env.create_user("zed"))
    stage.bgg.add("zed", [HARBOUR._replace(min_players=90, max_players=99, minutes=900)])
    await stranger.slash(channel, "link", username="zed")
    await stranger.slash(channel, "settings", boards=True)
    organiser, ann = await set_up(stage), await joined(stage, "ann")
    await say(stage, organiser, "cupboard import", file=csv_file([HARBOUR]))
    assert "99" not in text_of(await say(stage, ann, "cupboard list"))
    assert "99" not in await page(stage, ann, "Harbour Lights")
    assert "Harbour Lights" in text_of(await say(stage, ann, "tonight", minutes=60, guests=2))


async def test_an_odd_name_merges_nothing_on_a_clubmates_shelf(stage):
    bo = await joined(stage, "bo", [HARBOUR])
    await say(stage, bo, "shelf add", game="Zork")
    cy = await joined(stage, "cy", [HARBOUR._replace(name="Zork")])
    await say(stage, cy, "played", game="Zork", player2=bo)
    shelf = {row.name: row.plays for row in await rows_of(stage, schema.games, member_id=bo.id)}
    assert shelf == {"Harbour Lights": 1, "Zork": 0}
    assert not await rows_of(stage, schema.game_aliases, member_id=bo.id)
    assert "with no play logged" in await page(stage, bo, "Zork")


@pytest.mark.both_databases
async def test_an_organiser_joins_two_titles_and_parts_them_again(stage):
    organiser, ann, bo = await set_up(stage), await joined(stage, "ann", [HARBOUR]), await joined(stage, "bo")
    await say(stage, organiser, "cupboard add", game="Hafenlichter")
    await say(stage, bo, "played", game="Hafenlichter", player2=ann, winner=bo)
    await stage.wait(days=1)
    assert "Same game as…" not in labels(await details(stage, ann, "Harbour Lights"))

    card = await edit(stage, organiser, "Hafenlichter", "same", "harbour lights")
    assert "**Hafenlichter** counts as the game **Harbour Lights**" in text_of(card)
    await say(stage, bo, "played", game="Hafenlichter", player2=ann)
    assert await log_of(stage, ann) == {("Hafenlichter", 1): 1, ("Harbour Lights", 2): 1}
    for title in ("Harbour Lights", "Hafenlichter"):
        text = await page(stage, bo, title)
        assert text.startswith("### Hafenlichter")
        assert "It is in the club's cupboard.\nWho else has it: ann" in text and "Champion: **bo**" in text
    assert "You have played it 2 times" in await page(stage, ann, "Hafenlichter")
    assert await club_total(stage, ann) == "The club has 2 plays · 1 game · all time"
    assert "**Hafenlichter** · 2 plays" in text_of(await say(stage, ann, "cupboard list"))

    await choose(organiser, card, "Hafenlichter", "game_part")
    assert "Who has it: ann." in await page(stage, bo, "Harbour Lights")
    assert "In the club**\nIt is in the club's cupboard" in (text := await page(stage, bo, "Hafenlichter"))
    assert "has it" not in text


async def test_two_of_bggs_games_stay_two_and_a_slip_is_asked_about(stage):
    organiser = await set_up(stage)
    await joined(stage, "ann", [HARBOUR, Game(12, "Isle Traders", 0)])
    assert "stay two" in text_of(await edit(stage, organiser, "Harbour Lights", "same", "Isle Traders"))
    assert "this very game" in text_of(await edit(stage, organiser, "Harbour Lights", "same", "Harbour Lights"))
    assert "I know no game" in text_of(await edit(stage, organiser, "Harbour Lights", "same", "Qqqq"))
    question = await edit(stage, organiser, "Harbour Lights", "expands", "Isle Tradres")
    assert "It expands **Isle Traders**" in text_of(await press(organiser, question, "Isle Traders"))


async def test_a_typed_copy_gets_a_clubmates_facts_and_shares_its_page(stage):
    bo = await joined(stage, "bo")
    await say(stage, bo, "shelf add", game="harbour lights")
    ann = await joined(stage, "ann")
    await upload(stage, ann, sheet("Harbour Lights,11,2-4,45,0"))
    assert "Who else has it: ann" in await page(stage, bo, "harbour lights")
    assert "Who else has it: bo" in await page(stage, ann, "Harbour Lights")
    assert "45 min" in text_of(await say(stage, bo, "shelf list", players=3, minutes=45))
    await say(stage, ann, "played", game="Harbour Lights", player2=bo)
    [copy] = await rows_of(stage, schema.games, member_id=bo.id)
    assert (copy.game_id, copy.plays, copy.minutes) == (typed_id("Harbour Lights"), 1, None)


async def test_the_catalogue_names_a_typed_game(stage):
    bo = await joined(stage, "bo")
    await say(stage, bo, "shelf add", game="harbour lights")
    await catalogue.load(stage.app.db, [Title(11, "Harbour Lights", 2019)])
    assert (await page(stage, bo, "harbour lights")).startswith("### Harbour Lights (2019)")


async def test_a_table_keeps_its_size_when_a_seat_is_forgotten(stage):
    organiser = await set_up(stage)
    await say(stage, organiser, "cupboard add", game="Patience")
    for name in ("ann", "bo"):
        await say(stage, await joined(stage, name), "played", game="Patience", player2=stage.member(f"{name}'s friend"))
    await stage.wait(days=15)
    assert "**Patience** · 2 plays" in text_of(await say(stage, organiser, "cupboard list"))


async def test_one_private_log_is_too_few_to_show(stage):
    organiser, ann, bo, cy = await set_up(stage), *[await joined(stage, name) for name in ("ann", "bo", "cy")]
    await upload(stage, ann, ("plays.csv", b"date,game\n2026-01-01,A secret game\n"))
    for member in (bo, cy):
        await upload(stage, member, ("plays.csv", b"date,game\n2025-03-01,Go\n"))
    challenge = text_of(await say(stage, organiser, "challenge", start="ten_by_ten", whose="club"))
    assert "0 of 100" in challenge and "Too few" in challenge
    assert "Too few to show" in await club_total(stage, bo, "January 2026")
    assert await club_total(stage, ann, "January 2026") == "The club had 1 play · 1 game · January 2026"
    assert "Too few" in text_of(await say(stage, organiser, "insights"))
    await say(stage, bo, "played", game="Go", player2=cy)
    assert await club_total(stage, bo, "January 2026") == "The club had 2 plays · 2 games · January 2026"


async def test_a_leaver_is_not_named_though_nothing_is_posted(stage):
    ann, bo = await joined(stage, "ann", [HARBOUR]), await joined(stage, "bo")
    await say(stage, ann, "played", game="Harbour Lights", player2=bo, winner=ann)
    assert "ann" in await page(stage, bo, "Harbour Lights")
    stage.guild.remove_member(ann)
    await stage.wait(days=1)
    assert "ann" not in await page(stage, bo, "Harbour Lights")


async def test_a_fulfilled_wish_no_longer_keeps_a_game_off_the_cull_list(stage):
    ann, bo = await joined(stage, "ann", games(0, 3)), await joined(stage, "bo")

    async def to_let_go():
        numbers = await press(ann, await say(stage, ann, "friendless"), "More numbers")
        return "Game 1" in text_of(await press(ann, numbers, "Games to let go"))

    await press(bo, await say(stage, bo, "game", game="Game 1"), "I'd play that")
    assert not await to_let_go()
    await say(stage, bo, "played", game="Game 1")
    assert await to_let_go()


@pytest.mark.both_databases
async def test_the_cupboard_keeps_its_copies_facts_and_points(stage):
    organiser, ann, bo = await set_up(stage), await joined(stage, "ann"), await joined(stage, "bo")
    the_list = sheet("Patience,,2-4,45,", "Go,,2,60,")
    await say(stage, organiser, "cupboard import", file=the_list)
    await say(stage, organiser, "cupboard add", game="Patience", copies=3)
    await say(stage, organiser, "cupboard import", file=the_list)
    await say(stage, ann, "played", game="Patience", player2=bo)

    async def as_it_stands():
        board = await say(stage, ann, "leaderboard", board="points", period="year")
        return text_of(await say(stage, ann, "cupboard list")), "25.9" in text_of(board)

    listed, has_points = await as_it_stands()
    assert "**Patience** · 1 play · 45 min · 2–4 players · 3 copies" in listed and has_points
    removed = await say(stage, organiser, "cupboard remove", game="Patience")
    assert "its 1 play no longer earns the cupboard's points" in text_of(removed)
    await say(stage, organiser, "cupboard add", game="Patience")
    assert await as_it_stands() == (listed, True)


@pytest.mark.both_databases
async def test_the_cupboards_question_lapses_and_its_import_can_be_undone(stage):
    organiser = await set_up(stage)
    await say(stage, organiser, "cupboard import", file=csv_file(games(2, 0)))
    before = text_of(await say(stage, organiser, "cupboard list"))
    wrong = csv_file(games(5, first_id=30))
    question = await say(stage, organiser, "cupboard import", file=wrong)
    await stage.wait(hours=25)
    assert not await rows_of(stage, schema.cupboard_uploads, guild_id=stage.guild.id)
    assert "lapsed" in text_of(await press(organiser, question, "Replace the cupboard"))

    done = await press(organiser, await say(stage, organiser, "cupboard import", file=wrong), "Replace the cupboard")
    [undo] = button_ids(done, "Undo")
    undone = await press(organiser, done, "Undo")
    assert text_of(await say(stage, organiser, "cupboard list")) == before
    assert undo not in button_ids(undone, "Undo this too")
    assert "has 1 game" in text_of(await press(organiser, undone, "Undo this too"))


async def test_facts_that_a_member_fills_in_steer_the_night(stage):
    ann, bo, cy = [await joined(stage, name) for name in ("ann", "bo", "cy")]
    await say(stage, ann, "shelf add", game="The Long War")

    async def is_offered():
        await stage.wait(days=1)  # there is one night a day
        return "The Long War" in text_of(await say(stage, ann, "tonight", minutes=30, player2=bo))

    assert await is_offered()
    assert "can't read “a while”" in text_of(await edit(stage, bo, "The Long War", "box", "2-4", "a while"))
    assert "Players: **not known**" in text_of(await details(stage, bo, "The Long War"))
    assert "Players: **2–4**\nMinutes: **36**" in text_of(await edit(stage, bo, "The Long War", "box", "2 to 4", "36"))
    assert "Minutes: **360**" in text_of(await edit(stage, bo, "The Long War", "box", "", "6 hours"))
    await stage.wait(days=3)
    assert not await is_offered()
    assert "360 min" in text_of(await say(stage, ann, "nudge"))
    assert not [each for each in button_ids(await details(stage, cy, "The Long War"), "Change") if each.endswith("box")]
    assert "Join this server" in text_of(await details(stage, stage.member("visitor"), "The Long War"))


async def test_an_owner_changes_a_fact_but_not_an_organisers_word(stage):
    organiser, (ann, _) = await set_up(stage), await linked(stage, "ann", [HARBOUR._replace(minutes=600)])
    early = await details(stage, ann, "Harbour Lights")
    assert "Minutes: **60**" in text_of(await edit(stage, ann, "Harbour Lights", "box", "", "60"))
    card = await edit(stage, organiser, "Harbour Lights", "box", "", "75")
    assert "Nothing was changed" in text_of(await send_form(ann, early, "box", "2-5", "30"))
    assert "75 min" in await page(stage, ann, "Harbour Lights")
    assert "Minutes: **600**" in text_of(await press(organiser, card, "Undo the edits"))


async def test_an_organiser_renames_and_hides_a_title(stage):
    organiser, ann, bo, cy = await set_up(stage), *[await joined(stage, name) for name in ("ann", "bo", "cy")]
    await say(stage, ann, "shelf add", game="A rude name")
    await edit(stage, organiser, "A rude name", "name", "The polite one")
    assert await offered(stage, bo, "rude") == await offered(stage, bo, "polite") == ["The polite one"]
    await press(organiser, await details(stage, organiser, "The polite one"), "Hide the title")
    assert await offered(stage, bo, "rude") == await offered(stage, bo, "polite") == []
    await say(stage, ann, "played", game="A rude name", player2=bo, player3=cy)
    await say(stage, ann, "tonight", minutes=60, player2=bo)
    await stage.next_post()
    shared = [*map(text_of, posts(stage)), text_of(await say(stage, cy, "plays", club=True))]
    assert not [text for text in shared if "rude" in text or "polite" in text]
    assert "A rude name" in text_of(await say(stage, ann, "shelf list"))
    await press(organiser, await details(stage, organiser, "a rude name"), "Show the title")
    assert await offered(stage, organiser, "polite") == ["The polite one"]


async def test_two_typed_titles_that_are_joined_are_one_in_search_and_in_the_cupboard(stage):
    organiser, ann, bo = await set_up(stage), await joined(stage, "ann"), await joined(stage, "bo")
    await say(stage, organiser, "cupboard add", game="Hafenlichter", copies=2)
    await say(stage, ann, "shelf add", game="Harbour Lights")
    for title in ("Hafenlichter", "Harbour Lights"):
        await say(stage, bo, "played", game=title, player2=ann, winner=bo)
        await stage.wait(days=3)
    assert "Same game as…" in text_of(await edit(stage, organiser, "Hafenlichter", "name", "harbour lights"))
    await edit(stage, organiser, "Hafenlichter", "same", "Harbour Lights")

    assert await offered(stage, bo, "hafen") == ["Hafenlichter"]
    text = await page(stage, bo, "Hafenlichter")
    assert "You have played it 2 times" in text and "You have 2 wins" in text
    await say(stage, organiser, "cupboard remove", game="Hafenlichter")
    back = await say(stage, organiser, "cupboard add", game="Harbour Lights")
    assert "**Hafenlichter** is in the cupboard, with 2 copies" in text_of(back)


async def test_a_member_cannot_take_the_cupboards_game_for_an_expansion_or_make_a_ring(stage):
    organiser, ann, bo = await set_up(stage), await joined(stage, "ann"), await joined(stage, "bo")
    await say(stage, organiser, "cupboard add", game="Kites")
    for title in ("Patience", "Salt Road"):
        await say(stage, ann, "shelf add", game=title)
    assert not [each for each in button_ids(await details(stage, bo, "Kites"), "Change") if each.endswith("expands")]
    await edit(stage, bo, "Salt Road", "expands", "Patience")
    assert "An expansion" in await page(stage, ann, "Salt Road")
    assert "nothing was changed" in text_of(await edit(stage, bo, "Patience", "expands", "Salt Road"))


async def test_a_win_that_was_never_posted_makes_no_champion_for_others_to_see(stage):
    ann, bo = await joined(stage, "ann", [HARBOUR]), await joined(stage, "bo")
    await say(stage, ann, "played", game="Harbour Lights", guests=1, winner=ann)
    assert "Champion: **ann**" in await page(stage, ann, "Harbour Lights")
    assert "Champion" not in await page(stage, bo, "Harbour Lights")
