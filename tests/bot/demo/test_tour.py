import logging
import re

import pytest

from bot.demo.club import open_club
from bot.demo.controls import Demo
from bot.demo.night import PLACE
from bot.demo.tour import mistyped, play_chapters
from bot.demo.transcript import Transcript
from friendless.pseudo import PSEUDO
from friendless.wording import LANGUAGES, language_name
from tests.languages.proofreader import Proofreader
from tests.languages.wandering import WanderingTour
from tests.support import check_discord_limits

NAMES = "Friendless BGG BoardGameGeek Visitor Designer Europe/London UTC"
TYPED_TITLES = "Granny's Quiz quiz Lantern Market Ferry Crossing Paper Kites Patience Crisps Lemonade"
COLUMNS = [f"“{each}”" for each in ("Game", "Plays", "Players", "Time", "Copies", "Date", "Host", "Snacks")]
PHRASES = ("Powered by BGG", "BG Stats", "Sample Club", "New Horizons", "nobody at all", PLACE, *COLUMNS)


class ProofreadTranscript(Transcript):
    def __init__(self, folder, now, proofreader):
        super().__init__(folder, now, PSEUDO)
        self._proofreader = proofreader

    def step(self, what):
        super().step(what)
        self._proofreader.begin(what, unread=any(sign in what for sign in ("`/deck", "`/demo", "🌐")))


@pytest.mark.long
async def test_the_tour_plays_every_command_and_every_screen_is_fit_to_translate(tmp_path, caplog, with_shortcuts):
    """One test, since the tour is slow. Other tests see these screens in English."""
    with Proofreader().watching() as proofreader:
        async with open_club(PSEUDO) as club:
            commands = {command.name for command in club.stage.client.tree.get_commands()}
            proofreader.follow(club.stage)
            proofreader.allow_whole(*PHRASES)
            proofreader.allow(NAMES, TYPED_TITLES, *map(language_name, LANGUAGES))
            proofreader.allow(*(name for game in club.catalogue for name in (game.name, mistyped(game.name))))
            proofreader.allow(*(name for each in club.samples for name in (each.actor.name, each.account.name)))
            proofreader.english |= {each.description for each in Demo(club).commands}  # never translated
            tour = WanderingTour(club, ProofreadTranscript(tmp_path, club.stage.env.now, proofreader))
            await play_chapters(tour)
            text = tour.transcript.write().read_text(encoding="utf-8")
            pressed = await tour.wander()
            tour.transcript.write()
            faults = proofreader.report()
            check_discord_limits(club.stage.env.http_requests)

    if faults:
        pytest.fail("\n".join(faults), pytrace=False)
    assert pressed > 50
    assert proofreader.charts_read > 10
    assert set(re.findall(r"→ `/(\w+)", text)) == commands | {"demo"}
    pictures = re.findall(r"!\[.+\]\((.+)\)", text)
    assert len(pictures) > 10
    assert all((tmp_path / name).read_bytes().startswith(b"\x89PNG") for name in pictures)
    alder, birch = (
        re.search(rf"### {name} \(sample\) → `/friendless`(.*?)###", text, re.DOTALL)[1] for name in ("Alder", "Birch")
    )
    assert ("🏆" in alder, "🏅" in birch) == (True, True)
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
