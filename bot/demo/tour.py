"""The demo, playing through every command by itself."""

from pathlib import Path
from typing import Any

from simcord import InteractionResult, MemberActor, ResponseMessage

from bot.demo import tour_cupboard, tour_night, tour_picks, tour_stats
from bot.demo.club import SPARE_ACCOUNT, SampleClub, open_club
from bot.demo.controls import add_controls
from bot.demo.transcript import Transcript, labels
from bot.sources.files.deck import sample_deck
from friendless.personalise.elements import LIKE


async def run_tour(folder: Path) -> None:
    transcript = Transcript(folder)
    async with open_club() as club:
        await add_controls(club)
        tour = Tour(club, transcript)
        for chapter in CHAPTERS:
            transcript.chapter(chapter.__doc__ or "")
            await chapter(tour)
    print(f"Wrote {transcript.write()}")


class Tour:
    def __init__(self, club: SampleClub, transcript: Transcript) -> None:
        self.club, self.stage, self.you, self.transcript = club, club.stage, club.you, transcript

    async def type(self, member: MemberActor, command: str, /, **options: Any) -> list[ResponseMessage]:
        shown = [f"{key}:{v[0] if isinstance(v, tuple) else getattr(v, 'name', v)}" for key, v in options.items()]
        self.transcript.step(f"{member.name} → `{' '.join([f'/{command}', *shown])}`")
        return await self._note(await member.slash(self.stage.channel, command, **options))

    async def press(self, member: MemberActor, message: Any, label: str) -> list[ResponseMessage]:
        self.transcript.step(f"{member.name} → {label}")
        return await self._note(await member.click(message, label=label))

    async def _note(self, result: InteractionResult) -> list[ResponseMessage]:
        messages = [message for message in (result.response, *result.followups) if message]
        for message in messages:
            await self.transcript.add(message)
        return messages

    async def first_play(self) -> None:
        """A member who has nothing"""
        you, (alder, birch) = self.you, (sample.actor for sample in self.club.samples[:2])
        await self.type(you, "help")
        await self.type(you, "friendless")
        unplayed = next(
            game for game in self.club.samples[0].account.shelf() if not game.plays and game.name[:2].isalpha()
        )
        _, invitation = await self.type(you, "played", game=unplayed.name, player2=alder, player3=birch, winner=you)
        await self.press(you, invitation, "Join, with personal picks")
        question, *_ = await self.type(you, "played", game=unplayed.name[:-1] + "z", day="yesterday")
        await self.press(you, question, "Cancel")
        await self.type(you, "played", game="Granny's quiz", day="yesterday", guests=3)
        await self.type(you, "shelf add", game="Granny's quiz")
        await self.type(you, "plays")
        await self.type(you, "leaderboard", board="games_played")

    async def own_shelf(self) -> None:
        """Bringing a shelf"""
        you = self.you
        await self.type(you, "link", username="nobody at all")
        await self.type(you, "link", username=SPARE_ACCOUNT)
        report, *_ = await self.type(you, "friendless")
        await self.press(you, report, "History")
        await self.press(you, report, "Unplayed")
        first, second, *_ = [game.name for game in self.club.spare.shelf() if not game.plays and not game.expansion]
        await self.type(you, "whatif", game=first)
        await self.type(you, "game", game=second, played_before=True)
        await self.type(you, "shelf list", unplayed=True, players=2, minutes=45)
        await self.type(you, "settings", others_may_look=True, nudges=1, nudge_day=4, timezone="London")
        await self.press(you, report, "We played this")
        question, *_ = await self.type(you, "import", file=("wrong.csv", b"Game,Plays\nPatience,40\n"))
        await self.press(you, question, "Keep what I have")
        await self.type(you, "export")
        await self.type(you, "friendless", member=self.club.samples[2].actor)

    async def club_life(self) -> None:
        """Club life"""
        you, (alder, birch, cedar) = self.you, (sample.actor for sample in self.club.samples[:3])
        nudge, *_ = await self.type(you, "nudge")
        nudge, *_ = await self.press(you, nudge, "Another")
        await self.press(you, nudge, "I'm in")
        await self.press(you, nudge, "We played this")
        table, *_ = await self.type(you, "tonight", minutes=90, player2=alder, player3=birch)
        await self.press(cedar, table, "Join")

        before = len(self.stage.channel.history())
        await self.club.next_week()
        lead = self.stage.channel.history()[before]
        await you.react(lead, LIKE)
        self.transcript.step("The weekly post")
        for message in self.stage.channel.history()[before:]:
            await self.transcript.add(message)
        await self.press(you, lead, "My week")
        await self.type(you, "demo dms")
        await self.type(you, "leaderboard", board="points", period="month")
        await self.type(you, "leaderboard", board="cfm")
        await self.type(you, "badges")
        await self.type(you, "challenge", start="ten_by_ten")

    async def tastes(self) -> None:
        """Personal picks: one member likes boards, one badges, and one neither"""
        for place in (0, 1, 4):
            member = self.club.samples[place].actor
            report, *_ = await self.type(member, "friendless")
            await self.type(member, "tastes")
            if place == 0 and "More like this" in labels(report):
                await self.press(member, report, "More like this")
        await self.type(self.you, "friendless", share=True)

    async def organiser(self) -> None:
        """The organiser"""
        await self.type(self.you, "setup", goal=20)
        await self.type(self.you, "approve", member=self.club.samples[0].actor)
        await self.type(self.you, "status")
        await self.type(self.you, "insights")

    async def files(self) -> None:
        """Files, decks and leaving"""
        designer = self.stage.member("Designer (sample)")
        rows = [f"{game.name};{game.id};{game.plays};1;standalone\n" for game in self.club.spare.shelf()[10:24]]
        export = "".join(["objectname;objectid;numplays;own;itemtype\n", *rows]).encode()
        await self.type(designer, "import", file=("photo.png", b"\x89PNG"))
        await self.type(designer, "import", file=("collection.csv", export))
        await self.type(designer, "deck", file=("sample-deck.csv", sample_deck()))
        await self.type(designer, "deck", sample="tidepool", play="draft", games=500)
        privacy, *_ = await self.type(designer, "privacy")
        await self.press(designer, privacy, "Export my data")
        question, *_ = await self.type(designer, "unlink")
        await self.press(designer, question, "Delete everything")


CHAPTERS = (
    Tour.first_play,
    Tour.own_shelf,
    Tour.club_life,
    tour_stats.chapter,
    tour_cupboard.chapter,
    tour_night.chapter,
    Tour.tastes,
    tour_picks.chapter,
    Tour.organiser,
    Tour.files,
)
