"""Presses that arrive together. The simulator takes one at a time, so these go to the services."""

import asyncio
from collections import Counter

import pytest

from bot.services import played, privacy
from bot.services.reasons import Refused
from friendless.played.changes import (
    Details,
    NotMe,
    Objection,
    SetDetails,
    SetEnding,
    SetPeople,
    SetScores,
    Strike,
    ThatsMe,
    ThereToo,
    Undo,
)
from friendless.played.table import Actor, Ending
from friendless.shelf.games import Title
from storage import schema
from tests.support import joined, rows_of

pytestmark = pytest.mark.both_databases
GO, CHESS = Title(7, "Go"), Title(8, "Chess")


class Room:
    """Four members of the boards, and two strangers."""

    def __init__(self, stage, members):
        self.stage, self.names = stage, {each.id: each.name for each in members}
        self.people = [Actor(each.id, stage.guild.id) for each in members]
        self.organiser = Actor(stage.member("organiser").id, stage.guild.id, organiser=True)

    def log(self, origin, *people, game=GO):
        named, today = {each.member_id: self.names[each.member_id] for each in people}, self.stage.today
        new = played.NewPlay(origin, self.stage.guild.id, people[0].member_id, named, game, today, today)
        return played.log_play(self.stage.app, new)

    async def table(self, *people):
        return (await self.log("first", *people)).play

    def press(self, actor, play, change):
        return played.change(self.stage.app, actor, play.play_id, change)

    async def at_once(self, *presses):
        """The reasons for which any were refused. Each ledger must then hold just what the tables say."""

        async def reason(press):
            try:
                await press
            except Refused as refusal:
                return refusal.reason

        refused = [each for each in await asyncio.gather(*map(reason, presses)) if each]
        tables = {row.play_id: row for row in await rows_of(self.stage, schema.logged_plays)}
        said = Counter()
        for seat in await rows_of(self.stage, schema.players):
            table = tables[seat.play_id]
            if seat.answer == "yes" and not table.struck and not table.draft:
                said[seat.member_id, table.game_id] += table.times
        assert await self.ledgers() == said
        return refused

    async def ledgers(self):
        return {(row.member_id, row.game_id): row.quantity for row in await rows_of(self.stage, schema.plays)}

    async def now(self, play):
        return (await played.look(self.stage.app, play.play_id)).table


@pytest.fixture
async def room(stage):
    members = [await joined(stage, name) for name in ("ann", "bo", "cy", "di")]
    return Room(stage, [*members, stage.member("ed"), stage.member("flo")])


async def test_everyone_answers_twice(room):
    ann, bo, cy, di, ed, flo = room.people
    play = await room.table(ann, bo, ed)
    presses = [(bo, NotMe()), (ed, ThatsMe()), *((each, ThereToo("late")) for each in (cy, di, flo))] * 2
    refused = await room.at_once(*(room.press(who, play, change) for who, change in presses))
    assert refused == [Objection.COUNTS_ALREADY] * 4
    assert await room.ledgers() == {(each.member_id, GO.id): 1 for each in (ann, cy, di, ed, flo)}
    assert (await room.now(play)).size == 5


@pytest.mark.parametrize("ending", [Undo(), Strike(struck=True)], ids=["undone", "struck"])
async def test_a_table_that_goes_while_others_press_counts_for_nobody(room, ending):
    ann, bo, cy, _, ed, _ = room.people
    play = await room.table(ann, bo, ed)
    await room.at_once(
        room.press(ed, play, ThatsMe()),
        room.press(ann if isinstance(ending, Undo) else room.organiser, play, ending),
        room.press(cy, play, ThereToo("cy")),
        room.press(bo, play, SetDetails(game=CHESS)),
    )
    assert await room.ledgers() == {}


async def test_of_two_changes_to_one_part_the_first_stands_and_other_parts_are_all_kept(room):
    ann, bo, cy, *_ = room.people
    play = await room.table(ann, bo, cy)
    seen = SetEnding.fingerprint(play.table)
    refused = await room.at_once(
        *(room.press(who, play, SetEnding(Ending.WINNERS, frozenset([who.member_id]), seen=seen)) for who in (ann, bo)),
        room.press(cy, play, SetScores({cy.member_id: 3}, seen=SetScores.fingerprint(play.table))),
        room.press(bo, play, SetDetails(game=CHESS, times=2, shown=Details.of(play.table))),
    )
    table = await room.now(play)
    assert refused == [Objection.CHANGED_MEANWHILE]
    assert (len(table.winners), table.result.scores, table.game, table.times) == (1, {cy.member_id: 3}, CHESS, 2)


async def test_both_answers_to_one_question_make_one_outcome(room):
    ann, bo, cy, *_ = room.people
    await room.table(ann, bo)
    draft, app = (await room.log("second", bo, ann, cy)).draft.play_id, room.stage.app
    answers = [played.add_to_earlier, played.log_as_another, played.log_as_another, played.add_to_earlier]
    assert len(await room.at_once(*(answer(app, bo, draft) for answer in answers))) == 3
    assert (await room.ledgers())[cy.member_id, GO.id] == 1


async def test_tables_that_share_people_are_logged_and_changed_together(room):
    ann, bo, cy, di, *_ = room.people
    play = await room.table(ann, bo)
    everyone = {each.member_id: "someone" for each in (ann, bo, cy, di)}
    assert not await room.at_once(
        room.press(ann, play, SetPeople(everyone)),
        *(room.log(f"game {number}", *room.people[3::-1], game=Title(number, f"Game {number}")) for number in (1, 2)),
        room.log("chess", bo, di, game=CHESS),
    )
    assert len(await room.ledgers()) == 4 + 8 + 2


async def test_a_change_does_not_bring_back_someone_who_is_deleting_everything(room):
    ann, bo, *_ = room.people
    play = await room.table(ann, bo)
    await room.at_once(room.press(ann, play, SetDetails(times=2)), privacy.forget(room.stage.app, bo.member_id))
    assert await room.ledgers() == {(ann.member_id, GO.id): 2}
    assert not await rows_of(room.stage, schema.members, member_id=bo.member_id)
