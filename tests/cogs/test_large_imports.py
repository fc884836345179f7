"""An import that is planned in another process, and whose plays are written a part at a time."""

import asyncio
from collections import Counter
from datetime import date, timedelta

import pytest

from bot.services import imports, shelf_planning, shelf_updates
from bot.services.reasons import Reason, Refused
from friendless.errors import Unavailable
from friendless.shelf.games import Game
from storage import backlog, schema
from tests.support import bgstats_file, games, joined, press, rows_of, say, text_of

pytestmark = pytest.mark.both_databases
SHELF = games(0, 0, 0)


@pytest.fixture(autouse=True)
def every_import_is_large(monkeypatch):
    monkeypatch.setattr(shelf_planning, "MANY_PLAYS", 0)
    monkeypatch.setattr(shelf_updates, "MANY_PLAYS", 0)


def history(days, times=1):
    """Each game on each day, which is more than one part holds."""
    assert days * len(SHELF) > backlog.ROWS
    return [(game.id, date(2020, 1, 1) + timedelta(day)) for game in SHELF for day in range(days)] * times


async def stored(stage, member):
    log = {(row.game_id, row.day): row.quantity for row in await rows_of(stage, schema.plays, member_id=member.id)}
    counts = {row.game_id: row.plays for row in await rows_of(stage, schema.games, member_id=member.id)}
    assert +Counter(counts) == Counter(game_id for game_id, _ in Counter(log).elements())
    assert not await rows_of(stage, schema.backlog, member_id=member.id)
    return log


async def send(stage, member, played):
    ticket = await shelf_updates.take_ticket(stage.app, member.id)
    return await imports.import_file(stage.app, member.id, stage.guild.id, ticket, bgstats_file(SHELF, played)[1])


def fail_at_second_part(patch, error):
    unpack, calls = backlog.unpack, []

    async def failing(*arguments):
        calls.append(await unpack(*arguments))
        if len(calls) > 1:
            raise error

    patch.setattr(backlog, "unpack", failing)


async def test_a_large_file_is_asked_about_replaced_and_undone_like_any_other(stage):
    ann, first, second = await joined(stage, "ann"), history(700, times=2), history(350)
    assert "4,200 plays added" in text_of(await say(stage, ann, "import", file=bgstats_file(SHELF, first)))
    question = await say(stage, ann, "import", file=bgstats_file(SHELF, second))
    assert await stored(stage, ann) == Counter(first)
    done = await press(ann, question, "Replace my shelf")
    assert await stored(stage, ann) == Counter(second)
    await press(ann, done, "Undo")
    assert await stored(stage, ann) == Counter(first)
    with pytest.raises(Refused) as refusal:
        await shelf_updates.go_back(stage.app, ann.id, ticket=1)
    assert refusal.value.reason == Reason.NOTHING_TO_UNDO


async def test_a_long_sheet_goes_from_its_reader_to_the_planner(stage):
    ann, played = await joined(stage, "ann", SHELF), history(340, times=5)
    sheet = "\n".join(["Date,Game", *(f"{day},Game {game_id}" for game_id, day in played)]).encode()
    assert "Added 5,100 plays" in text_of(await say(stage, ann, "import", file=("plays.csv", sheet)))
    assert await stored(stage, ann) == Counter(played)


@pytest.mark.parametrize("error", [asyncio.CancelledError(), Unavailable("The disk is full.")], ids=["stop", "fault"])
async def test_an_import_that_is_cut_off_while_it_is_written_is_finished_later(stage, monkeypatch, error):
    ann, played = await joined(stage, "ann"), history(700)
    with monkeypatch.context() as patch:
        fail_at_second_part(patch, error)
        await asyncio.gather(send(stage, ann, played), return_exceptions=True)
    assert await rows_of(stage, schema.backlog, member_id=ann.id)
    await say(stage, ann, "played", game="Game 3")
    await stage.restart(downtime=timedelta(minutes=1))
    assert await stored(stage, ann) == Counter([*played, (3, date(2026, 1, 1))])


async def test_an_import_that_fails_before_it_is_accepted_changes_nothing(stage, monkeypatch):
    ann, played = await joined(stage, "ann"), history(350)
    await send(stage, ann, played)
    before = [await rows_of(stage, table, member_id=ann.id) for table in (schema.imported_plays, schema.undos)]

    async def full(*_):
        raise Unavailable("The disk is full.")

    monkeypatch.setattr(backlog, "keep", full)
    assert "disk is full" in text_of(await say(stage, ann, "import", file=bgstats_file(SHELF, history(700))))
    assert await stored(stage, ann) == Counter(played)
    assert [await rows_of(stage, table, member_id=ann.id) for table in (schema.imported_plays, schema.undos)] == before


@pytest.mark.parametrize("times", [1, 3])
async def test_what_is_logged_while_the_plan_is_made_is_kept(stage, monkeypatch, times):
    ann, played = await joined(stage, "ann", SHELF), history(350)
    run, meanwhile = stage.app.importer.run, [f"Game {number + 1}" for number in range(times)]

    class Overtaken:
        async def run(self, *job):
            plan = await run(*job)
            if meanwhile:
                await say(stage, ann, "played", game=meanwhile.pop())
            return plan

    monkeypatch.setattr(stage.app, "importer", Overtaken())
    await send(stage, ann, played)
    assert await stored(stage, ann) == Counter([*played, *((number + 1, stage.today) for number in range(times))])


async def test_someone_who_leaves_while_the_plan_is_made_stays_forgotten(stage, monkeypatch):
    ann, run = await joined(stage, "ann", [Game(1, "Game 1", 0)]), stage.app.importer.run

    class Overtaken:
        async def run(self, *job):
            plan = await run(*job)
            await press(ann, await say(stage, ann, "unlink"), "Delete everything")
            return plan

    monkeypatch.setattr(stage.app, "importer", Overtaken())
    with pytest.raises(Refused):
        await send(stage, ann, history(350))
    assert (await stored(stage, ann), await rows_of(stage, schema.members, member_id=ann.id)) == ({}, [])
