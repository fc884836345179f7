"""The demo, playing through every command by itself."""

from pathlib import Path

from bot.decks.reader import sample_deck
from bot.demo import tour_cupboard, tour_languages, tour_night, tour_picks, tour_stats
from bot.demo.club import SPARE_ACCOUNT, open_club
from bot.demo.controls import add_controls
from bot.demo.tour_steps import Tour
from bot.demo.transcript import Transcript
from friendless.days import WEEK
from friendless.personalise.elements import LIKE
from friendless.wording import ENGLISH


async def run_tour(folder: Path, language: str = ENGLISH) -> None:
    async with open_club(language) as club:
        transcript = Transcript(folder, club.stage.env.now, language)
        await play_chapters(Tour(club, transcript))
    print(f"Wrote {transcript.write()}")


async def play_chapters(tour: Tour) -> None:
    await add_controls(tour.club)
    for chapter in CHAPTERS:
        tour.transcript.chapter(chapter.__doc__ or "")
        await chapter(tour)


def mistyped(title: str) -> str:
    return title[:-1] + "z"


async def first_play(tour: Tour) -> None:
    """A member who has nothing"""
    you, (alder, birch) = tour.you, (sample.actor for sample in tour.club.samples[:2])
    overview, *_ = await tour.type(you, "help")
    await tour.choose(you, overview, "More commands…", ["games"], "More commands… Your own games")
    await tour.type(you, "friendless")
    unplayed = next(game for game in tour.club.samples[0].account.shelf() if not game.plays and game.name[:2].isalpha())
    _, invitation, *_ = await tour.type(you, "played", game=unplayed.name, player2=alder, player3=birch, winner=you)
    await tour.press(you, invitation, "Join, with personal picks")
    question, *_ = await tour.type(you, "played", game=mistyped(unplayed.name), day="yesterday")
    await tour.press(you, question, "Cancel")
    await tour.type(you, "played", game="Granny's quiz", day="yesterday", guests=3)
    await tour.type(you, "shelf add", game="Granny's quiz")
    await tour.type(you, "plays")
    await tour.type(you, "leaderboard", board="games_played")


async def own_shelf(tour: Tour) -> None:
    """Bringing a shelf"""
    you = tour.you
    await tour.type(you, "link", username="nobody at all")
    await tour.type(you, "link", username=SPARE_ACCOUNT)
    report, *_ = await tour.type(you, "friendless")
    await tour.press(you, report, "History")
    await tour.press(you, report, "Unplayed")
    first, second, *_ = [game.name for game in tour.club.spare.shelf() if not game.plays and not game.expansion]
    await tour.type(you, "whatif", game=first)
    await tour.type(you, "game", game=second, played_before=True)
    await tour.type(you, "shelf list", unplayed=True, players=2, minutes=45)
    await tour.type(you, "settings", others_may_look=True, nudges=1, nudge_day=4, timezone="London")
    await tour.press(you, report, "We played this")
    question, *_ = await tour.type(you, "import", file=("wrong.csv", b"Game,Plays\nPatience,40\n"))
    await tour.press(you, question, "Keep what I have")
    await tour.type(you, "export")
    await tour.type(you, "friendless", member=tour.club.samples[2].actor)


async def club_life(tour: Tour) -> None:
    """Club life"""
    you, (alder, birch, cedar) = tour.you, (sample.actor for sample in tour.club.samples[:3])
    nudge, *_ = await tour.type(you, "nudge")
    nudge, *_ = await tour.press(you, nudge, "Another")
    await tour.press(you, nudge, "I'm in")
    await tour.press(you, nudge, "We played this")
    table, *_ = await tour.type(you, "tonight", minutes=90, player2=alder, player3=birch)
    await tour.press(cedar, table, "Join")

    before = len(tour.stage.channel.history())
    await tour.club.next_week()
    lead = tour.stage.channel.history()[before]
    await you.react(lead, LIKE)
    tour.transcript.step("The weekly post")
    for message in tour.stage.channel.history()[before:]:
        await tour.transcript.add(message)
    await tour.press(you, lead, "My week")
    await tour.type(you, "demo dms")
    tour.transcript.step(f"{alder.name}'s latest DM")
    await tour.transcript.add(alder.user.dm_channel.history()[-1])
    await tour.type(you, "leaderboard", board="points", period="month")
    await tour.type(you, "leaderboard", board="cfm")
    await tour.type(you, "badges")
    await tour.type(you, "challenge", start="ten_by_ten")


async def tastes(tour: Tour) -> None:
    """Personal picks: one member likes boards, one badges, and one neither"""
    for place in (0, 1, 4):
        member = tour.club.samples[place].actor
        report, *_ = await tour.type(member, "friendless")
        await tour.type(member, "tastes")
        if place == 0 and tour.offers(report, "More like this"):
            await tour.press(member, report, "More like this")
    await tour.type(tour.you, "friendless", share=True)


async def organiser(tour: Tour) -> None:
    """The organiser"""
    await tour.type(tour.you, "setup", goal=20)
    await tour.type(tour.you, "setup", timezone="Atlantis")
    await tour.type(tour.you, "approve", member=tour.club.samples[0].actor)
    await tour.type(tour.you, "status")
    await tour.type(tour.you, "insights")


async def files(tour: Tour) -> None:
    """Files, decks and leaving"""
    designer = tour.stage.member("Designer (sample)")
    rows = [f"{game.name};{game.id};{game.plays};1;standalone\n" for game in tour.club.spare.shelf()[10:24]]
    export = "".join(["objectname;objectid;numplays;own;itemtype\n", *rows]).encode()
    await tour.type(designer, "import", file=("photo.png", b"\x89PNG"))
    await tour.type(designer, "import", file=("empty.csv", b""))
    await tour.type(designer, "import", file=("cut-short.json", b'{"games": [{"id": 1, "name": '))
    await tour.type(designer, "import", file=("collection.csv", export))
    await tour.type(designer, "import", file=("plays.csv", _plays_file(tour)))
    await tour.type(designer, "deck", file=("sample-deck.csv", sample_deck()))
    await tour.type(designer, "deck", sample="tidepool", play="draft", games=500)
    privacy, *_ = await tour.type(designer, "privacy")
    await tour.press(designer, privacy, "Export my data")
    question, *_ = await tour.type(designer, "unlink")
    await tour.press(designer, question, "Delete everything")


def _plays_file(tour: Tour) -> bytes:
    """With a column that the bot cannot place, and a row that it cannot read."""
    day = tour.stage.today - WEEK
    rows = [f"{day},Paper Kites,Ann,3", f"{day},Ferry Crossing,Bo,1", "2025-13-45,Paper Kites,Ann,2"]
    return "\n".join(["Date,Game,Host,Snacks", *rows]).encode()


CHAPTERS = (
    first_play,
    own_shelf,
    club_life,
    tour_stats.chapter,
    tour_cupboard.chapter,
    tour_night.chapter,
    tastes,
    tour_picks.chapter,
    organiser,
    tour_languages.chapter,
    files,
)
