import logging
import re

import pytest

from bot.demo.tour import run_tour


@pytest.mark.long
async def test_the_tour_plays_every_command(tmp_path, caplog, stage):
    commands = {command.name for command in stage.client.tree.get_commands()}
    await stage.env.shutdown()
    await run_tour(tmp_path / "tour")
    text = (tmp_path / "tour" / "tour.md").read_text(encoding="utf-8")
    assert set(re.findall(r"→ `/(\w+)", text)) == commands | {"demo"}
    pictures = re.findall(r"!\[.+\]\((.+)\)", text)
    assert len(pictures) > 10
    assert all((tmp_path / "tour" / name).read_bytes().startswith(b"\x89PNG") for name in pictures)
    alder, birch = (
        re.search(rf"### {name} \(sample\) → `/friendless`(.*?)###", text, re.DOTALL)[1] for name in ("Alder", "Birch")
    )
    assert ("🏆" in alder, "🏅" in birch) == (True, True)
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
