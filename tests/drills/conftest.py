import sys

import pytest

from tests.drills.clubs import Club
from tests.drills.fake_discord import FakeDiscord
from tests.drills.processes import launcher, open_host


@pytest.fixture(scope="session")
def launch():
    if sys.platform != "linux":
        pytest.skip("the drills fork, and read /proc")
    with launcher() as start:
        yield start


@pytest.fixture
async def host(launch, tmp_path):
    async with open_host(launch, tmp_path, FakeDiscord([Club(0), Club(1)])) as opened:
        yield opened
