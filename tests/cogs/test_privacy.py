import json

import pytest

from bot.services.personalise.picks import POPULATION_MODEL
from storage import schema
from tests.fill import fill
from tests.support import press, rows_of, say, text_of

# Any other table must have a row about the filled member, so a new table fails here until it is thought about.
IMPERSONAL = {"guilds", "posts", "bgg_games", "game_names", "nights", "state", "catalogue", "logged_plays"}
IMPERSONAL |= {
    "cupboard_games",
    "cupboard_uploads",
    "cupboard_undos",
    "history_files",
    "play_posts",
    "night_schedules",
    "night_records",
    "set_aside",
    "suggestions",
    "challenge_games",
}


async def tables_naming(stage, member):
    """By value, in every column, so that an id under another name is found too."""
    return {
        table.name
        for table in schema.metadata.sorted_tables
        for row in await rows_of(stage, table)
        if str(member.id) in repr(row) or member.name.lower() in repr(row).lower()
    }


@pytest.mark.both_databases
async def test_export_and_unlink_reach_every_table_and_the_model(stage):
    ann, bo = await fill(stage)
    personal = set(schema.metadata.tables) - IMPERSONAL
    assert await tables_naming(stage, ann) == personal
    notices, others = await rows_of(stage, schema.notices), await tables_naming(stage, bo)
    model = await rows_of(stage, schema.state, name=POPULATION_MODEL)

    exported = await press(ann, await say(stage, ann, "privacy"), "Export my data")
    text = (await exported.attachments[0].read()).decode()
    assert exported.ephemeral
    # The notice came with that command.
    also = {"logged_plays", "challenge_games", "sittings"}  # the last is night_tables, by its released name
    assert set(json.loads(text)) == personal - {"notices", "night_tables"} | also
    assert str(bo.id) not in text

    assert "Nothing was changed" in text_of(await press(ann, await say(stage, ann, "unlink"), "Keep it"))
    question = await say(stage, ann, "unlink")
    async with stage.app.db.write() as db:
        await db.execute(schema.notices.insert().values(notices[0]._asdict()))
    await press(ann, question, "Delete everything")
    await say(stage, ann, "help")
    assert await tables_naming(stage, ann) == set()
    assert await tables_naming(stage, bo) == others - {"player_names"}  # that was her word on who he is
    assert await rows_of(stage, schema.state, name=POPULATION_MODEL) not in (model, [])
