import asyncio
from types import SimpleNamespace

import pytest

from bot.demo import box_art
from bot.demo.club import SampleClub, lift_limits
from bot.demo.controls import add_controls
from bot.demo.preview import drive
from bot.sources.bgg.parse import box_art as accepted
from friendless.shelf.games import Game
from storage import schema
from tests.drills.processes import until
from tests.support import games, linked, points_of, refresh, rows_of, say, text_of


async def test_no_viewer_is_locked_out_though_the_clock_stands_still(stage):
    lift_limits(stage)
    ann = stage.member("ann")
    for _ in range(45):
        stage.app.limits.replies.spend(ann.id, stage.env.now())
        stage.app.limits.bgg.spend(ann.id, stage.env.now())
    assert "no user called" in text_of(await say(stage, ann, "link", username="nobody"))


def test_sample_box_art_survives_a_sync():
    game = Game(1, "Amber Canals", 0, image=box_art.address_of(1))
    _, png = box_art.assets([game])[accepted(game.image)]
    assert png.startswith(b"\x89PNG")


async def test_a_play_on_the_stand_in_for_bgg_scores_after_a_refresh(stage):
    await add_controls(SimpleNamespace(stage=stage))
    assert "needs a linked account" in text_of(await say(stage, stage.member("bo"), "demo play", game="Game 1"))
    ann, _ = await linked(stage, "ann", games(0, 3))
    await stage.work()
    await say(stage, ann, "demo play", game="Game 1")
    await refresh(stage, ann)
    assert await points_of(stage, ann) == 25.9


@pytest.mark.long
async def test_every_game_that_a_sample_member_played_has_a_name(stage):
    club = SampleClub(stage)
    await club.found()
    played, owned, titled = [
        {(row.member_id, row.game_id) for row in await rows_of(stage, table)}
        for table in (schema.plays, schema.games, schema.titles)
    ]
    assert played - owned and played <= owned | titled


@pytest.mark.long
async def test_the_page_is_free_while_a_deck_is_played_and_is_redrawn_for_its_report(stage):
    club, ann = SimpleNamespace(stage=stage), stage.member("ann")
    closed, shown = asyncio.Event(), []

    async def redraw():
        shown.append(asked.response.attachments)

    page = SimpleNamespace(wait_closed=closed.wait, refresh=redraw)
    driving = asyncio.create_task(drive(club, await add_controls(club), page))
    asked = await ann.slash(stage.channel, "deck", play="deal", games=400)
    assert not asked.response.attachments
    await stage.in_turn(lambda: say(stage, ann, "help"))
    await until(lambda: any(shown), "the report")
    closed.set()
    await driving
