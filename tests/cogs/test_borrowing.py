"""Members who own nothing: nudges toward the club's games, and looking through them all."""

import re

import pytest

from bot.demo.transcript import components
from friendless.shelf.games import Game
from storage import schema
from tests.support import (
    HOSTILE,
    choose,
    csv_file,
    dms,
    games,
    joined,
    labels,
    linked,
    menu_ids,
    press,
    rows_of,
    say,
    set_up,
    text_of,
    title_of,
)

DM_BUTTONS = {"Snooze", "Stop nudges"}


async def with_cupboard(stage, *rows):
    organiser = await set_up(stage)
    sheet = "\n".join(["Game,Players,Minutes,Plays", *rows]).encode()
    await say(stage, organiser, "cupboard import", file=("cupboard.csv", sheet))
    return organiser


def suggested(message):
    return re.fullmatch(r"How about (.*)\?", title_of(message))[1]


async def all_suggested(stage, member, presses):
    nudge = await say(stage, member, "nudge")
    found = {suggested(nudge): text_of(nudge)}
    for _ in range(presses):
        nudge = await press(member, nudge, "Another")
        found[suggested(nudge)] = text_of(nudge)
    return found


@pytest.mark.both_databases
async def test_someone_with_no_games_is_nudged_toward_the_clubs_unplayed_ones(stage):
    organiser = await with_cupboard(stage, "Patience,1-2,20,0", "Go,2,60,4", "Rude,2,60,0")
    shelf = [Game(1, "Kites", 0, rating=9.5), Game(2, "Worn", 3), Game(3, "Leaving", 0, for_trade=True)]
    ann, _ = await linked(stage, "ann", [*shelf, Game(4, "Spared", 0), Game(5, "Kites: Winds", 0, expansion=True)])
    await say(stage, ann, "game", game="Spared", never_nudge=True)
    await linked(stage, "shy", [Game(6, "Secret", 0)], join=False)
    await press(
        organiser,
        await press(organiser, await say(stage, organiser, "game", game="Rude"), "Edit details"),
        "Hide the title",
    )
    found = await all_suggested(stage, stage.member("bo"), presses=4)
    assert found.keys() == {"Patience", "Kites"}
    assert "in the club's cupboard, waiting for its first play" in found["Patience"]
    assert "ann has a copy that is waiting" in found["Kites"]
    assert "9.5" not in found["Kites"]


async def test_a_club_nudge_has_a_control_and_is_credited_when_its_game_is_played(stage):
    await with_cupboard(stage, "Patience,2,30,0")
    ann, bo = await joined(stage, "ann", [Game(1, "Kites", 0)]), await joined(stage, "bo")
    game = suggested(await say(stage, bo, "nudge"))
    [nudge], [held] = await rows_of(stage, schema.nudges), await rows_of(stage, schema.cupboard_games)
    assert {nudge.game_id, nudge.control_id} == {1, held.game_id}
    await say(stage, ann, "played", game=game, player2=bo)
    assert f"you got {game} to the table" in text_of((await bo.slash(stage.channel, "help")).followups[0])


async def test_id_play_that_in_a_dm_reaches_the_owners_nudge(stage):
    ann, bo = await joined(stage, "ann"), await joined(stage, "bo")
    await say(stage, ann, "shelf add", game="Homemade")
    assert "would play it" not in text_of(await say(stage, ann, "nudge"))
    await say(stage, bo, "settings", nudges=1, nudge_day=4)
    await stage.wait(days=2)
    noted = await press(bo.user, dms(bo)[0], "I'd play that")
    assert "you'd play **Homemade**" in text_of(noted)
    owners = await say(stage, ann, "nudge")
    assert "bo would play it" in text_of(owners)
    assert "Offer it at club night" in labels(owners)
    assert set(labels(await press(bo.user, noted, "Take it back"))) >= DM_BUTTONS
    assert "would play it" not in text_of(await say(stage, ann, "nudge"))


async def test_never_this_one_spares_only_that_member_and_can_be_taken_back(stage):
    await with_cupboard(stage, "Patience,2,30,0")
    bo, cy = stage.member("bo"), stage.member("cy")
    spared = await press(bo, await say(stage, bo, "nudge"), "Never this one")
    assert "won't suggest **Patience**" in text_of(spared)
    assert "Add my games" in labels(await say(stage, bo, "nudge"))
    assert suggested(await say(stage, cy, "nudge")) == "Patience"
    await press(bo, spared, "Take it back")
    assert suggested(await say(stage, bo, "nudge")) == "Patience"


async def test_a_cupboard_with_nothing_unplayed_offers_its_least_played(stage):
    await with_cupboard(stage, "Patience,2,30,1", "Go,2,60,40")
    nudge = await say(stage, stage.member("bo"), "nudge")
    assert (suggested(nudge), "least played games in the club's cupboard" in text_of(nudge)) == ("Patience", True)


async def test_a_shelf_of_bare_counts_is_nudged_toward_its_least_played(stage):
    ann = await joined(stage, "ann", games(30, 1, 12, 2, 9, 50, 2, 7))
    found = await all_suggested(stage, ann, presses=2)
    assert found.keys() == {"Game 2", "Game 4", "Game 7"}
    assert "among your least played" in found["Game 2"]


@pytest.mark.parametrize("label", ["I'm in", "Another", "Never this one", "We played this", "Snooze"])
async def test_a_dm_keeps_snooze_and_stop(stage, label):
    ann = await joined(stage, "ann", games(0, 0))
    await say(stage, ann, "settings", nudges=1, nudge_day=4)
    await stage.wait(days=2)
    await (press if label in labels(dms(ann)[0]) else choose)(ann.user, dms(ann)[0], label)
    in_menus = [option["label"] for part in components(dms(ann)[0]) for option in part.get("options", [])]
    assert {*labels(dms(ann)[0]), *in_menus} >= DM_BUTTONS
    await press(ann.user, dms(ann)[0], "Stop nudges")
    assert [row.nudge_weeks for row in await rows_of(stage, schema.members, member_id=ann.id)] == [0]


def titles_in(message):
    return re.findall(r"^\*\*(.+?)\*\*", text_of(message), re.MULTILINE)


@pytest.mark.both_databases
async def test_what_do_we_have_for_five_in_an_hour(stage):
    await with_cupboard(stage, "Patience,1-2,20,0", "Party,4-8,30,2", "Kites,,,1")
    box = {"min_players": 2, "max_players": 6}
    shelf = [
        Game(1, "Kites", 0, minutes=10, **box),
        Game(2, "Long War", 0, minutes=240, **box),
        Game(3, "Coming", 0, preordered=True),
        Game(4, "Kites: Winds", 0, expansion=True),
    ]
    ann, _ = await linked(stage, "ann", shelf)
    await say(stage, ann, "shelf add", game="A mystery")
    await linked(stage, "shy", [Game(6, "Secret", 0)], join=False)
    bo = stage.member("bo")
    found = await say(stage, bo, "shelf list", players=5, minutes=60)
    assert (title_of(found), titles_in(found)) == ("3 of the club's 5 games fit", ["Kites", "Party", "A mystery"])
    assert "10 min · 2–6 players\n-# In the cupboard · ann · a copy is unplayed" in text_of(found)
    assert "**A mystery** · I don't know if it fits" in text_of(found)
    resorted = await bo.select(found, ["most_played"], custom_id=menu_ids(found)[-1])
    assert titles_in(resorted) == ["Party", "Kites", "A mystery"]
    assert titles_in(await say(stage, bo, "shelf list", unplayed=True)) == [
        "A mystery",
        "Kites",
        "Long War",
        "Patience",
    ]
    assert titles_in(await say(stage, bo, "shelf list", mark="expansion")) == ["Kites: Winds"]
    assert "for your own shelf" in text_of(await say(stage, bo, "shelf list", mark="for_trade"))

    own = await say(stage, ann, "shelf list", players=1, minutes=20)
    assert "Patience" not in titles_in(own)
    assert "Patience" in titles_in(await press(ann, own, "The whole club's"))


async def test_the_clubs_list_has_pages_and_tells_nothing_of_private_plays(stage):
    shelf = [game._replace(name=f"{HOSTILE} {'x' * 150} {game.id}") for game in games(*[77] * 13)]
    ann = stage.member(HOSTILE[:32])
    await say(stage, ann, "import", file=csv_file(shelf))
    assert "no games in this club" in text_of(await say(stage, ann, "shelf list", club=True))
    await say(stage, ann, "settings", boards=True)
    found = await say(stage, stage.member("bo"), "shelf list", club=True, sort="most_played")
    assert (len(titles_in(found)), "77" in text_of(found), "Next" in labels(found)) == (12, False, True)
