"""Using the bot until every table has rows. `python -m tests.fill FILE` makes a format's fixture this way."""

import asyncio
import sys
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo.stage import open_stage
from bot.runtime.processes import Workers
from friendless.shelf.games import Title
from storage import catalogue, notices
from storage.files import backup
from storage.notices import Code, Notice
from tests.support import csv_file, games, linked, menu_ids, posts, say, set_up


async def fill(stage):
    """Returns a member who is in every table that can hold one, and another who is in most."""
    await set_up(stage)
    shelf = games(12, 10, 3, 0, 0, 0, rating=7.5, min_players=2, max_players=4, minutes=30, best_players=(2,))
    ann = stage.member("Sample Ann", organiser=True)
    account = stage.bgg.add("sample ann", shelf)
    account.play(3, None)
    account.play(3, date(2024, 2, 29))
    await say(stage, ann, "link", username="sample ann")
    await say(stage, ann, "settings", boards=True, nudges=1, timezone="Europe/Berlin")
    await ann.click(await say(stage, ann, "tastes"), label="Turn on personal picks")
    bo, other = await linked(stage, "Sample Bo", games(0, 0), picks=True)
    await say(stage, ann, "setup")
    await say(stage, ann, "approve", member=ann)
    await say(stage, ann, "game", game="Game 6", never_nudge=True)
    account.play(4, stage.today)
    other.play(1, stage.today)
    await stage.wait(days=1)
    await stage.next_post()
    for member in (ann, bo):
        await member.react(posts(stage)[0], "👍")
    panel = await say(stage, ann, "tastes")
    await ann.select(panel, ["board:variety"], custom_id=menu_ids(panel)[0])
    await say(stage, ann, "tonight", minutes=60, player2=bo)
    await stage.wait(hours=1)
    async with stage.app.db.write() as db:
        await catalogue.replace(db, [Title(900, "Sample Title", 2020)])
    await say(stage, ann, "played", game="A typed title", player2=bo)
    await ann.click(
        await say(stage, ann, "shelf match", game="A typed title", really="Sample Title"), label="Yes, the same game"
    )
    await say(stage, ann, "import", file=csv_file(games(1, first_id=9)))  # a question that is left open
    async with stage.app.db.write() as db:
        await notices.leave(db, ann.id, Notice(Code.NUDGES_PAUSED))
    return ann, bo


async def main(out):
    workers = Workers(1)
    with TemporaryDirectory() as folder:
        async with open_stage(workers, database_url=f"sqlite:///{folder}/full.db") as stage:
            await fill(stage)
            backup(stage.app.db.file, out)
    await workers.close()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
