"""Errors about files and services reach each reader in their own language, and typed days and cities are read."""

import asyncio
import io
from datetime import UTC, datetime
from functools import partial

import httpx
import openpyxl
import pytest

from bot.runtime.config import Config
from bot.runtime.processes import Workers
from bot.runtime.worker import Allowance
from bot.sources.bgg.client import Bgg
from bot.sources.bgg.throttle import private_budget
from bot.sources.files.upload import read_upload
from friendless.errors import BadFile, Unavailable
from friendless.pseudo import PSEUDO
from friendless.wording import speaking
from storage import schema
from tests.cogs.test_club_history import club, send
from tests.support import choose, joined, labels, log_of, posts, press, rows_of, say, set_up, text_of

MARKED = "⟦"


async def test_the_language_reaches_the_process_that_reads_a_file():
    workers = Workers(1)
    try:
        for data in (b"%PDF", b"{", b"<html>", b"Game,Plays\nGo,-1\n"):
            with speaking(PSEUDO), pytest.raises(BadFile, match=f"^{MARKED}"):
                await workers.run(read_upload, data)
        with pytest.raises(BadFile, match=r"^This is a PDF\. Save"):
            await workers.run(read_upload, b"%PDF")
    finally:
        await workers.close()


async def test_a_stopped_job_is_explained_in_the_readers_language():
    workers = Workers(1, Allowance(seconds=30, megabytes=1, kept_up_to_megabytes=0))
    try:
        with speaking(PSEUDO), pytest.raises(Unavailable, match=f"^{MARKED}"):
            await workers.run(partial(sum, range(10**12)))
    finally:
        await workers.close()


async def test_one_failed_request_is_explained_to_each_in_their_own_language():
    requests = []

    async def answer(request):
        requests.append(request)
        await asyncio.sleep(0)
        return httpx.Response(200, text="<html>")

    async def failure(language):
        with speaking(language), pytest.raises(Unavailable) as caught:
            await bgg.profile("ann")
        with speaking(language):
            return str(caught.value)

    config = Config(bgg_interval_seconds=0)
    bgg = Bgg(config, "token", private_budget(), lambda: datetime.now(UTC), httpx.MockTransport(answer))
    first, second = await asyncio.gather(failure(PSEUDO), failure("en"))
    await bgg.close()
    assert len(requests) == 1 and first.count(MARKED) == 2
    assert second == "BoardGameGeek's reply could not be used. This is a web page, not BGG's XML."


@pytest.mark.parametrize(
    "headings", ["Datum,Spiel", "Datum,Titel", "Date,Jeu", "Date,Titre", "Fecha,Juego", "Fecha,Título"]
)
def test_the_headings_that_advice_names_work_in_translation(headings):
    assert len(read_upload(f"{headings}\n2025-03-14,Go\n2025-03-15,Go\n".encode()).plays) == 2


async def test_the_post_about_a_file_is_in_the_servers_language(stage):
    ann, bo = await club(stage)
    stage.discord_languages[stage.guild.id] = "de"
    page = await send(stage, ann, Robert=bo)
    assert "14 Mar 2025" in text_of(page) and "14. März 2025" in text_of(posts(stage)[-1])


async def test_a_wide_workbook_of_several_sheets_keeps_to_six_buttons(stage):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("Sold")):
        sheet.append(["Game", *(f"Note {place}" for place in range(30))])
        sheet.append(["Alder", *["x"] * 30])
    book.save(data)
    ann = stage.member("ann")
    screen = await press(ann, await say(stage, ann, "import", file=("wide.xlsx", data.getvalue())), "Change columns")
    assert "Next" in labels(screen) and len(labels(screen)) <= 6
    assert "Column 1" in text_of(await choose(ann, screen, "It has no headings"))


async def test_a_day_a_city_and_a_club_night_typed_in_other_languages(stage):
    ann = await joined(stage, "ann")
    await say(stage, ann, "settings", timezone="Köln")
    assert "Do you mean" in text_of(await say(stage, ann, "settings", timezone="Valencia"))
    [row] = await rows_of(stage, schema.members, member_id=ann.id)
    assert row.timezone == "Europe/Berlin"

    await say(stage, ann, "played", game="Go", day="gestern")
    await say(stage, ann, "played", game="Chess", day="yesterday")
    assert len({day for _, day in await log_of(stage, ann)}) == 1 and len(await log_of(stage, ann)) == 2

    organiser = await set_up(stage)
    english = text_of(await say(stage, organiser, "setup", night="every second Friday 19:00"))
    for typed in ("jeden zweiten Freitag um 19 Uhr", "un vendredi sur deux à 19h", "un viernes sí y otro no a las 7"):
        assert text_of(await say(stage, organiser, "setup", night="aus")) != english
        assert text_of(await say(stage, organiser, "setup", night=typed)) == english
