from bot.demo import box_art
from bot.demo.club import lift_limits
from bot.sources.bgg.parse import box_art as accepted
from friendless.shelf.games import Game
from tests.support import say, text_of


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
