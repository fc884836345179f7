"""The two drills at a small size, and proof that each can fail."""

import asyncio
import os

import pytest

from tests.drills import fleet
from tests.drills.crashes import SABOTAGED, Drill, Safeguards
from tests.drills.restores import Restores
from tests.drills.scenarios import SCENARIOS

needs_postgres = pytest.mark.skipif(not os.environ.get("TEST_POSTGRES_URL"), reason="run under scripts/with-postgres")


async def test_kills_leave_nothing_torn_or_doubled_unless_the_safeguards_are_gone(launch, tmp_path):
    drill = Drill(launch, tmp_path)
    await drill.rehearse([name for name in SCENARIOS if name != "nights"])
    doubled, torn, *crashes = await asyncio.gather(
        drill.crash("posts", "after a send", SABOTAGED),
        drill.crash("syncs", "before a write to plays", SABOTAGED),
        drill.crash("posts", "after a send"),
        drill.crash("posts", "after a send", Safeguards(history=False, nonces=True)),
        drill.crash("plays", "before a write to credits"),
        *(drill.crash_by_seed(seed) for seed in (0, 1, 3)),
    )
    assert [crash.faults for crash in crashes] == [[]] * 6
    assert "the channel ended up different" in doubled.faults
    assert "neither old nor new" in torn.faults[0]


async def test_a_kill_doubles_none_of_a_nights_messages_unless_the_channel_is_hidden(launch, tmp_path):
    drill = Drill(launch, tmp_path)
    await drill.rehearse(["nights"])
    assert len(drill.references["nights"].after["channel"]) == 5
    doubled, *crashes = await asyncio.gather(
        drill.crash("nights", "after a send", Safeguards(history=False)),
        drill.crash("nights", "after a send"),
        drill.crash("nights", "before a write to night_tables"),
    )
    assert [crash.faults for crash in crashes] == [[], []]
    assert "the channel ended up different" in doubled.faults


async def test_a_killed_restore_loses_neither_database(launch, tmp_path):
    restores = Restores(launch, tmp_path)
    await restores.rehearse()
    moves = [step for step, moment in enumerate(restores.steps, 1) if moment in ("before os.rename", "before os.link")]
    for step in (restores.steps.index("before a commit") + 1, *moves[-2:], moves[-1] + 1):
        assert await restores.faults_after_a_kill_at(min(step, len(restores.steps))) == []


@needs_postgres
async def test_every_server_gets_one_post_from_a_fleet_in_trouble(launch, tmp_path):
    outcome = await fleet.drill(launch, tmp_path, servers=40, lease=4, outage=1)
    assert outcome.faults == []


@needs_postgres
async def test_the_fleet_doubles_posts_if_it_cannot_look_in_the_channel(launch, tmp_path):
    outcome = await fleet.drill(launch, tmp_path, servers=40, show_history=False, lease=4, outage=1)
    assert any("got twice" in fault for fault in outcome.faults)
