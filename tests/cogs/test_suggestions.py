"""Every screen that puts a game forward spares the same ones."""

import pytest

from friendless.shelf.games import Game
from tests.support import linked, menu_ids, press, say, text_of

SPARED = [
    Game(1, "Awaited", 0, rating=10, preordered=True),
    Game(2, "Traded", 0, rating=10, for_trade=True),
    Game(3, "Spared", 0, rating=10),
]


async def owner_of(stage, *others):
    ann, _ = await linked(stage, "ann", [*SPARED, *others])
    await say(stage, ann, "game", game="Spared", never_nudge=True)
    return ann


@pytest.mark.parametrize("plays", [0, 3])
async def test_play_next_is_the_least_played_game_that_may_be_suggested(stage, plays):
    ann = await owner_of(stage, Game(4, "Plain", plays, rating=2), Game(5, "Worn", 30))
    assert "Play next: **Plain**" in text_of(await say(stage, ann, "friendless"))


async def test_with_nothing_to_suggest_the_report_names_no_next_game(stage):
    text = text_of(await say(stage, await owner_of(stage), "friendless"))
    assert "3 games" in text and "Play next" not in text


@pytest.mark.parametrize("whose", ["member", "club"])
async def test_a_challenge_offers_only_what_may_be_suggested(stage, whose):
    ann = await owner_of(stage, Game(4, "Plain", 0))
    await say(stage, ann, "settings", boards=True)
    asker = ann if whose == "member" else stage.member("bo", organiser=True)
    offered = str((await say(stage, asker, "challenge", start="play_these", whose=whose)).components)
    assert [name for name in ("Awaited", "Traded", "Spared", "Plain") if name in offered] == ["Plain"]


async def test_the_cull_list_spares_a_challenges_games_until_it_ends(stage):
    ann = await owner_of(stage, Game(4, "Plain", 0), Game(5, "Worn", 30))

    async def offered():
        more = await press(ann, await say(stage, ann, "friendless"), "More numbers")
        text = text_of(await press(ann, more, "Games to let go"))
        return {name for name in ("Awaited", "Traded", "Spared", "Plain") if name in text}

    choosing = await say(stage, ann, "challenge", start="play_these", by="Friday")
    started = (await ann.select(choosing, ["4"], custom_id=menu_ids(choosing)[0])).response
    assert "2 Jan 2026" in text_of(started)
    assert await offered() == {"Traded", "Spared"}
    await stage.wait(days=2)
    assert await offered() == {"Traded", "Spared", "Plain"}


async def test_a_night_pools_only_what_may_be_suggested(stage):
    ann = await owner_of(stage, Game(4, "Plain", 0))
    text = text_of(await say(stage, ann, "tonight", minutes=60, guests=2))
    assert [name for name in ("Awaited", "Traded", "Spared", "Plain") if name in text] == ["Plain"]
