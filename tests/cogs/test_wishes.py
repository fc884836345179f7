import pytest

from bot.ui.render import render
from bot.ui.reply import Reply
from bot.ui.wishes import id_play_that
from friendless.shelf.games import Title
from storage import wishes
from storage.guilds import board_members
from tests.support import games, linked, press, text_of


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
            found = await wishes.of_people(db, board_members(stage.guild.id))
        return {wish.game_id: {each.member_id for each in found if each.game_id == wish.game_id} for wish in found}

    await press(bo, post, "I'd play that")
    answer = await press(bo, post, "I'd play that")
    assert answer.ephemeral
    assert "only once you are on its boards" in text_of(await press(outsider, post, "I'd play that"))
    assert [text_of(each) for each in stage.channel.history() if each.id == post.id] == ["The post"]
    assert await wanted_after_a_sync(Title(9, "Nine"), Title(9, "Nine")) == {1: {bo.id}, 2: {ann.id}, 9: {bo.id}}
    assert await wanted_after_a_sync() == {1: {bo.id}, 2: {ann.id}}
    assert "Taken back" in text_of(await press(bo, answer, "Take it back"))
    assert await wanted_after_a_sync() == {2: {ann.id}}
