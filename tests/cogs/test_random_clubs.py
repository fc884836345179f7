"""Random clubs log, import, merge, leave and unlink. After each step, every club screen must agree with a model."""

import re
from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from bot.services import guilds, week_contents
from friendless.shelf.games import Game, Title
from friendless.shelf.titles import typed_id
from storage import catalogue, schema
from tests.support import bgstats_file, choose, joined, press, rows_of, say, set_up, text_of, upload

ON_BGG = {"Harbour Lights": 11, "Kites": 50}
TITLES = [*ON_BGG, "Hafenlichter", "Patience"]
CUPBOARD = ["Hafenlichter", "Kites"]


class Club:
    """What really happened, in plain lists. It knows no ids."""

    def __init__(self):
        self.tables = []  # logged in the server: title, day, size, who still has a seat, winner
        self.files = {}  # member: the (title, day) pairs in their last export
        self.on_boards = set()
        self.merged = False

    def game(self, title):
        return "Harbour Lights" if self.merged and title == "Hafenlichter" else title

    def logged(self, title):
        return [table for table in self.tables if table["seats"] and self.game(table["title"]) == self.game(title)]

    def shown(self, first):
        """The (game, day) pairs from that day on that anyone may see, and who played."""
        posted, private = set(), set()
        for table in self.tables:
            if table["day"] >= first and (table["size"] > 1 or table["seats"] & self.on_boards):
                seats = {(self.game(table["title"]), table["day"], name) for name in table["seats"]}
                (posted if table["size"] > 1 else private).update(seats)
        for name in self.on_boards:
            private |= {(title, day, name) for title, day in self.files.get(name, ()) if day >= first}
        seen = posted | private if len({name for *_, name in posted | private}) >= 3 else posted
        return {(game, day) for game, day, _ in seen}, {name for *_, name in seen}


class Run:
    def __init__(self, stage, seed):
        self.stage, self.random, self.club, self.people = stage, Random(seed), Club(), {}

    async def start(self):
        await catalogue.load(self.stage.app.db, [Title(11, "Harbour Lights")])
        self.organiser = await set_up(self.stage, paused=True)
        for title in CUPBOARD:
            await say(self.stage, self.organiser, "cupboard add", game=title)
        await say(self.stage, self.organiser, "challenge", start="ten_by_ten", whose="club")
        for _ in range(4):
            await self.join()

    async def join(self):
        name = f"member{len(self.people)}"
        self.people[name] = await joined(self.stage, name)
        self.club.on_boards.add(name)

    def some(self, count):
        return self.random.sample(sorted(self.club.on_boards), count)

    async def log(self):
        title, names = self.random.choice(TITLES), self.some(self.random.choice([1, 2, 2, 3]))
        winner = self.random.choice(names) if len(names) > 1 else None
        options = {f"player{place}": self.people[name] for place, name in enumerate(names[1:], 2)}
        if winner:
            options["winner"] = self.people[winner]
        await say(self.stage, self.people[names[0]], "played", game=title, **options)
        table = {"title": self.club.game(title), "day": self.stage.today, "size": len(names), "winner": winner}
        self.club.tables.append(table | {"seats": set(names)})

    async def send_export(self):
        """It has the plays that were logged here, whatever they were called, and perhaps one at home."""
        [name] = self.some(1)
        sat = [table for table in self.club.tables if name in table["seats"] and table["title"] != "Patience"]
        plays = self.club.files.setdefault(name, set())
        plays |= {("Kites" if table["title"] == "Kites" else "Harbour Lights", table["day"]) for table in sat}
        if self.random.random() < 0.5:
            plays.add((self.random.choice(list(ON_BGG)), self.stage.today))
        shelf = [Game(game_id, title, 0) for title, game_id in ON_BGG.items()]
        await upload(
            self.stage, self.people[name], bgstats_file(shelf, [(ON_BGG[title], day) for title, day in sorted(plays)])
        )

    async def merge_or_part(self):
        organiser = self.organiser
        card = await press(organiser, await say(self.stage, organiser, "game", game="Hafenlichter"), "Edit details")
        if self.club.merged:
            await choose(organiser, card, "Hafenlichter", "game_part")
        else:
            await organiser.submit_modal(await organiser.click(card, label="Same game as…"), {"text": "Harbour Lights"})
        self.club.merged = not self.club.merged

    async def leave(self):
        [name] = self.some(1)
        self.stage.guild.remove_member(self.people[name])
        self.club.on_boards.remove(name)
        await self.join()

    async def unlink(self):
        [name] = self.some(1)
        await press(self.people[name], await say(self.stage, self.people[name], "unlink"), "Delete everything")
        self.club.on_boards.remove(name)
        for table in self.club.tables:
            table["seats"].discard(name)
        await self.join()

    async def step(self):
        steps = [self.log, self.send_export, self.merge_or_part, self.leave, self.unlink]
        await self.random.choices(steps, [10, 4, 2, 1, 1])[0]()
        await self.stage.wait(days=2)  # so that no two plays are near enough to be taken for one
        await self.check()

    async def screen(self, command, **options):
        return text_of(await say(self.stage, self.organiser, command, **options))

    async def check(self):
        club, today = self.club, self.stage.today
        plays, people = club.shown(today.replace(month=1, day=1))
        by_game = Counter(game for game, _ in plays)
        text = await self.screen("plays", club=True, period="this year")
        assert numbers(r"had (\d+) plays? · (\d+) game", text) == ((len(plays), len(by_game)) if plays else None)
        assert not plays or numbers(r"(\d+) player", text) == (len(people),)
        steps = sum(min(times, 10) for times in by_game.values())
        assert numbers(r"(\d+) of 100", await self.screen("challenge")) == (steps,)

        lately = [day for _, day in club.shown(today - timedelta(83))[0] if day > today - timedelta(28)]
        assert numbers(r"(\d+) games? played", await self.screen("insights")) == ((len(lately),) if lately else None)
        post = await week_contents.preview(
            self.stage.app, await guilds.settings_of(self.stage.app, self.stage.guild.id)
        )
        if post.week.last >= today:
            week, players = club.shown(post.week.first)
            assert post.activity[:2] == (len({game for game, _ in week}), len(players))

        listed = await self.screen("cupboard list")
        for title in CUPBOARD:
            tables = club.logged(title)
            assert numbers(rf"{title}\*\* · (\d+) play", listed) == ((len(tables),) if tables else None)
            page = await self.screen("game", game=title)
            wins = Counter(each["winner"] for each in tables if each["winner"] in each["seats"] & club.on_boards)
            champion = re.search(r"Champion: \*\*(\w+)\*\*, with (\d+)", page)
            assert bool(champion) == bool(wins)
            assert not wins or wins[champion[1]] == int(champion[2]) == max(wins.values())
            owners = club.files.keys() & club.on_boards if club.game(title) in ON_BGG else set()
            assert set(re.findall(r"member\d+", "".join(re.findall("Who (?:else )?has it.*", page)))) == owners


def numbers(pattern, text):
    found = re.search(pattern, text)
    return found and tuple(map(int, found.groups()))


@pytest.mark.parametrize(
    ("seed", "steps"), [(0, 4), *(pytest.param(seed, 30, marks=pytest.mark.long) for seed in (1, 2))]
)
async def test_every_club_screen_agrees_with_what_was_played(stage, seed, steps):
    run = Run(stage, seed)
    await run.start()
    for _ in range(steps):
        await run.step()
    for table in schema.metadata.sorted_tables:  # the resolver finds a title by these
        for column in (column for column in table.c if "of" in column.info):
            for row in [row._mapping for row in await rows_of(stage, table)]:
                assert row[column.name] == (row[column.info["of"]] and typed_id(row[column.info["of"]]))
