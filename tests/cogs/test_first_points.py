"""Points and badges are explained to each member once, and never in public."""

import pytest

from storage import members
from tests.nights import FOUR, club_night, fresh, january, owner, we_played
from tests.support import games, joined, posts, press, say, text_of

POINTS = "25.9 for a game's first play, 19.2 for its second"
BADGE = "**Pull Up a Chair** · Play a game that is new to you, whoever owns it."


def explanations(result):
    told = [each for each in (result.response, *result.followups) if each and POINTS in text_of(each)]
    assert all(each.ephemeral for each in told)
    return [text_of(each) for each in told]


@pytest.mark.both_databases
async def test_a_private_play_explains_itself_once(stage):
    ann = await joined(stage, "ann", games(0, 0))
    first = await ann.slash(stage.channel, "played", game="Game 1")
    [told] = explanations(first)
    assert "**+25.9** shelf points" in told and BADGE in told and not first.followups
    await stage.restart()
    assert not explanations(await ann.slash(stage.channel, "played", game="Game 2"))


async def test_everyone_at_a_posted_table_is_told_in_private(stage):
    ann, bo, cy = await joined(stage, "ann", games(0)), await joined(stage, "bo"), stage.member("cy")
    logged = await ann.slash(stage.channel, "played", game="Game 1", player2=bo, player3=cy)
    [told] = explanations(logged)
    assert told.startswith("Your play of **Game 1** earned you **25.9** shelf points.") and BADGE in told

    assert not explanations(await cy.slash(stage.channel, "plays"))
    [told] = explanations(await cy.click(logged.response, label="That's me"))
    assert told.startswith("Your play of **Game 1** earned you a badge.") and BADGE in told
    [told] = explanations(await bo.slash(stage.channel, "plays"))  # it counted without a press
    assert BADGE in told
    for member in (ann, bo, cy):
        assert not explanations(await member.slash(stage.channel, "plays"))
    assert not any(POINTS in text_of(post) for post in posts(stage))


async def test_a_table_at_club_night_explains_itself(stage):
    ann, bo, cy = await owner(stage, "ann", games(0, **FOUR)), await owner(stage, "bo"), await owner(stage, "cy")
    _, night = await club_night(stage, ann, bo, cy)
    await stage.go_to(january(3, 20))
    assert explanations(await ann.click(await we_played(ann, fresh(stage, night)), label="Log it"))
    await stage.work()
    assert BADGE in text_of(await press(bo, fresh(stage, night), "Played ✓"))
    assert BADGE not in text_of(await press(bo, fresh(stage, night), "Played ✓"))


async def test_a_play_that_earns_nothing_keeps_the_explanation_for_later(stage):
    ann = await joined(stage, "ann", games(0, 0))
    assert not explanations(await ann.slash(stage.channel, "played", game="Game 1", day="2025-05-01"))
    assert explanations(await ann.slash(stage.channel, "played", game="Game 2"))


@pytest.mark.parametrize(("plays", "is_told"), [(2, True), (10, False)])
async def test_someone_who_has_long_been_logging_plays_is_not_told(stage, plays, is_told):
    ann = await joined(stage, "ann", games(*[0] * 11))
    for number in range(1, plays + 1):
        await say(stage, ann, "played", game=f"Game {number}")
    async with stage.app.db.write() as db:  # as an upgrade leaves everyone
        await members.change(db, ann.id, points_explained=False)
    await stage.wait(days=100)
    assert bool(explanations(await ann.slash(stage.channel, "played", game="Game 11"))) == is_told


async def test_the_explanation_never_takes_the_place_of_a_post_that_discord_refused(stage):
    ann, bo = await joined(stage, "ann", games(0)), await joined(stage, "bo")
    stage.env.inject_error("*", "/webhooks/*", times=3)
    assert not explanations(await ann.slash(stage.channel, "played", game="Game 1", player2=bo))
    assert explanations(await ann.slash(stage.channel, "plays"))
