import pytest

from bot.ui.render import render
from bot.ui.reply import Reply
from bot.ui.wishes import id_play_that
from friendless.shelf.games import Title
from storage import club_games, wishes
from storage.guilds import board_members
from tests.support import games, joined, linked, posts, press, say, set_up, text_of


@pytest.mark.both_databases
async def test_a_wish_on_a_public_post_is_private_outlives_a_sync_and_can_be_taken_back(stage):
    ann, _ = await linked(stage, "ann", games(0) + games(0, first_id=2, want_to_play=True))
    bo, _ = await linked(stage, "bo", games(0, first_id=3))
    outsider = stage.member("outsider")
    parts = render(Reply.of(None, "The post", [id_play_that(1)]), None)
    await stage.client.get_partial_messageable(stage.channel.id).send(**parts)
    post = stage.channel.history()[-1]

    async def wanted_after_a_sync(*titles):
        async with stage.app.db.write() as db:
            await wishes.replace_from_source(db, bo.id, titles)
            return await wishes.fans(db, board_members(stage.guild.id), await club_games.load(db, stage.guild.id))

    await press(bo, post, "I'd play that")
    answer = await press(bo, post, "I'd play that")
    assert answer.ephemeral
    assert "only once you have joined the leaderboards" in text_of(await press(outsider, post, "I'd play that"))
    assert [text_of(each) for each in stage.channel.history() if each.id == post.id] == ["The post"]
    assert await wanted_after_a_sync(Title(9, "Nine"), Title(9, "Nine")) == {1: {bo.id}, 2: {ann.id}, 9: {bo.id}}
    assert await wanted_after_a_sync() == {1: {bo.id}, 2: {ann.id}}
    assert "Taken back" in text_of(await press(bo, answer, "Take it back"))
    assert await wanted_after_a_sync() == {2: {ann.id}}


@pytest.mark.both_databases
async def test_playing_a_game_fulfils_the_wish_and_undo_brings_it_back(stage):
    ann, bo = await joined(stage, "ann", games(0)), await joined(stage, "bo")

    async def bo_would_play_it():
        return "Would play it: bo" in text_of(await say(stage, ann, "game", game="Game 1"))

    await press(bo, await say(stage, bo, "game", game="Game 1"), "I'd play that")
    await say(stage, bo, "played", game="Game 1", day="yesterday")  # from before the wish
    assert await bo_would_play_it()
    play = await say(stage, ann, "played", game="Game 1", player2=bo)
    assert not await bo_would_play_it()
    await press(bo, play, "Not me")
    assert await bo_would_play_it()
    await press(bo, play, "I was there too")

    await press(bo, await say(stage, bo, "game", game="Game 1"), "I'd play that")  # once more, another day
    assert await bo_would_play_it()
    await stage.wait(days=1)
    await say(stage, bo, "played", game="Game 1")
    assert not await bo_would_play_it()


async def test_the_post_offers_no_match_for_a_wish_that_was_fulfilled_with_another_copy(stage):
    await set_up(stage)
    await joined(stage, "ann", games(0))
    bo = await joined(stage, "bo")
    await press(bo, await say(stage, bo, "game", game="Game 1"), "I'd play that")
    await say(stage, bo, "played", game="Something else")
    await stage.next_post()
    await say(stage, bo, "played", game="Game 1")
    await stage.next_post()
    assert ["Next time?" in text_of(post) for post in posts(stage, "This week")] == [True, False]
