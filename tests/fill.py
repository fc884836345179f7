"""Using the bot until every table has rows. `python -m tests.fill FILE` makes a format's fixture this way."""

import asyncio
import sys
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo.stage import open_stage
from bot.demo.transcript import buttons_in_menus
from bot.runtime.processes import Workers
from friendless.club.games import Edit
from friendless.days import DAY
from friendless.shelf.games import Title
from storage import backlog, catalogue, game_edits, guilds, members, night_schedule, notices, schema
from storage.files import backup
from storage.night_schedule import NightRecord
from storage.notices import Code, Notice
from tests.nights import choose, control, fresh, say_privately, we_played
from tests.support import button_ids, csv_file, games, linked, menu_ids, posts, press, say, set_up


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
    await press(ann, await press(ann, await say(stage, ann, "tastes"), "Turn on personal picks"), "None of them")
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
    await stage.wait(days=27)
    await stage.next_post()  # the first after the month's end
    numbers = await press(ann, await say(stage, ann, "friendless"), "More numbers")
    to_let_go = await press(ann, numbers, "Games to let go")
    keep = buttons_in_menus(to_let_go)[0]
    await ann.select(to_let_go, [keep["value"]], custom_id=keep["custom_id"])
    panel = await say(stage, ann, "tastes")
    await ann.select(panel, ["board:variety"], custom_id=menu_ids(panel)[0])
    await fill_club_night(stage, ann, bo)
    await stage.wait(hours=1)
    listing = await say(stage, ann, "plays", member=ann)
    await ann.click(listing, custom_id=button_ids(listing, "Strike")[0])
    await catalogue.load(stage.app.db, [Title(900, "Sample Title", 2020)])
    log = "log.csv", b"date,game,players\n2025-02-01,An old game,Sample Ann & Sample Bo\n"
    matching = await press(ann, await say(stage, ann, "import", file=log), "Match the names")
    await press(ann, matching, "Add to the club's history")
    await say(stage, ann, "played", game="A typed title", player2=bo)
    await ann.click(
        await say(stage, ann, "shelf match", game="A typed title", really="Sample Title"), label="Yes, the same game"
    )
    await say(stage, ann, "shelf add", game="Given away")
    await say(stage, ann, "shelf remove", game="Given away")
    in_hours = await say(stage, ann, "import", file=("plays.csv", b"date,game,length\n2025-03-01,A borrowed game,2\n"))
    await press(ann, in_hours, "Hours")  # it can be undone
    await say(stage, ann, "import", file=csv_file(games(1, first_id=9)))  # a question that is left open
    async with stage.app.db.write() as db:
        await members.change(db, ann.id, language="en", seen_language="de", points_explained=True)
        await guilds.change(db, stage.guild.id, language="en", seen_language="fr", long_post=True)
        await notices.leave(db, ann.id, Notice(Code.NUDGES_PAUSED))
        restated = [{"game_id": 3, "day": date(2024, 2, 29), "quantity": 1}]
        await backlog.keep(db, ann.id, backlog.packed(schema.plays.name, "written", restated))
    return ann, bo


async def fill_club_night(stage, ann, bo):
    await press(ann, await say(stage, ann, "game", game="Game 1"), "I'd play that")
    await say(stage, ann, "cupboard import", file=csv_file(games(0, 0, first_id=20)))
    async with stage.app.db.write() as db:  # Ann is an organiser, whose own edits are the club's
        await game_edits.replace(db, stage.guild.id, "minutes", [], [Edit(2, "minutes", 45, ann.id, stage.env.now())])
    await say(stage, ann, "cupboard import", file=csv_file(games(0, first_id=30)))  # a question that is left open
    await say(stage, ann, "tonight", minutes=60, player2=bo, guests=6)
    question = await say_privately(stage, ann, minutes=60, player2=bo)
    await press(ann, question, "Mine is another")
    table = posts(stage)[-1]
    panel = await press(ann, table, "More…")
    await choose(ann, panel, "Not this game…", control(panel, "Not this game…")["options"][0]["value"])
    await choose(ann, await we_played(ann, fresh(stage, table), 0), "Who played?", bo)
    await say(stage, ann, "setup", night="Saturday 19:00", place="The Old Mill")
    async with stage.app.db.write() as db:
        await night_schedule.save_record(db, stage.guild.id, NightRecord(stage.today - 7 * DAY, 8, 7, 2, 2))
    choosing = await say(stage, ann, "challenge", start="play_these")
    await ann.select(choosing, ["5"], custom_id=menu_ids(choosing)[0])


async def main(out):
    workers = Workers(1)
    with TemporaryDirectory() as folder:
        async with open_stage(workers, database_url=f"sqlite:///{folder}/full.db") as stage:
            await fill(stage)
            backup(stage.app.db.file, out)
    await workers.close()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
