"""The bystander's checks can fail, and what they cannot see: one person in two servers."""

import pytest
from sqlalchemy import delete, update

from storage import schema
from tests import bystander
from tests.support import games, joined, rows_of, say, text_of


@pytest.mark.both_databases
async def test_the_bystander_is_in_every_table_with_an_owner_and_hidden_from_tests(stage):
    tables = [
        table
        for table in schema.metadata.sorted_tables
        if table.foreign_keys or bystander.OWNERS.keys() & table.c.keys()
    ]
    async with stage.app.db.read() as db:
        for table in tables:
            assert (await db.execute(table.select().where(bystander.is_theirs(table)))).first(), table.name
    assert {table.name for table in tables if await rows_of(stage, table)} <= {"jobs"}


@pytest.mark.no_bystander
@pytest.mark.parametrize(
    "slip", [delete(schema.wishes).filter_by(game_id=1), update(schema.challenge_games).values(name="Renamed")]
)
async def test_a_statement_that_forgets_its_owner_is_caught(stage, slip):
    await bystander.move_in(stage)
    async with stage.app.db.write() as db:
        await db.execute(slip)
    with pytest.raises(AssertionError, match=f"rows in {slip.table.name} were changed"):
        await bystander.check_untouched(stage)


@pytest.mark.no_bystander
async def test_showing_a_bystanders_game_is_caught(stage):
    await bystander.move_in(stage)
    await stage.client.get_partial_messageable(stage.channel.id).send("Bystander's game 1")
    with pytest.raises(AssertionError, match="was shown"):
        await bystander.check_untouched(stage)


async def test_wins_in_another_server_make_nobody_champion_here(stage):
    ann, bo = await joined(stage, "ann", games(0)), await joined(stage, "bo")
    other = stage.env.create_guild("Other")
    channel, there = other.create_text_channel("games"), other.add_member(ann.user)
    rival = other.add_member(stage.env.create_user("di"))
    await stage.env.settle()
    for day in ("yesterday", "30 December"):
        await there.slash(channel, "played", game="Game 1", day=day, player2=rival, winner=there)
    await say(stage, bo, "played", game="Game 1", player2=await joined(stage, "cy"), winner=bo)
    assert len(await rows_of(stage, schema.players, member_id=ann.id, won=True)) == 2
    assert "Champion: **bo**, with 1 win." in text_of(await say(stage, ann, "game", game="Game 1"))
