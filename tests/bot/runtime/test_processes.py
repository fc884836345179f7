import asyncio
import os

import pytest

from bot.runtime import processes as offload
from bot.runtime.processes import Workers
from friendless.errors import Unavailable


async def test_an_unchanged_picture_is_drawn_once(workers):
    together = await asyncio.gather(*(workers.draw(os.urandom, 16) for _ in range(5)))
    assert len({*together, await workers.draw(os.urandom, 16)}) == 1
    assert await workers.draw(os.urandom, 17) != together[0]


async def test_a_dead_worker_is_replaced_and_the_queue_is_bounded(monkeypatch):
    pool = Workers(1)
    with pytest.raises(Unavailable, match="interrupted"):
        await pool.run(os._exit, 1)
    monkeypatch.setattr(offload, "MAX_WAITING", 2)
    first, second, third = await asyncio.gather(*(pool.run(os.getpid) for _ in range(3)), return_exceptions=True)
    assert first == second != os.getpid()
    assert "busy" in str(third)
    await pool.close()
