import json
from pathlib import Path

import pytest

from tests.surface import surface

# One for each release. Never edit or remove one.
RELEASES = sorted((Path(__file__).parent / "fixtures").glob("surface-*.json"))


def needs(facts):
    return {fact for fact in facts if fact.startswith("needs ")}


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
async def test_released_names_options_commands_and_buttons_still_work(release):
    released, today = json.loads(release.read_text("utf-8")), await surface()
    assert released.keys() - today.keys() == set()
    gone = {(name, fact) for name, facts in released.items() for fact in {*facts} - needs(facts) - {*today[name]}}
    newly_needed = {(name, fact) for name, facts in released.items() for fact in needs(today[name]) - {*facts}}
    assert (gone, newly_needed) == (set(), set())
