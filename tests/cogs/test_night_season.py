"""A season of a club of 36, in which the organiser types one `/setup` and cancels one night."""

from collections import Counter
from datetime import date, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from storage import schema
from tests.nights import choose, control, fresh, mentioned, offer, organise, owner, tables, we_played
from tests.support import button_ids, games, posts, press, rows_of, say, sections, set_up, text_of, title_of

LONDON = ZoneInfo("Europe/London")  # whose clocks go forward on 29 March
THURSDAYS = [date(2026, 1, 15) + timedelta(weeks=week) for week in range(13)]
CANCELLED = THURSDAYS[4]


def at(day, hour, minute=0, days=0):
    return datetime.combine(day + timedelta(days=days), time(hour, minute), LONDON)


class Season:
    def __init__(self, stage, members):
        self.stage, self.members, self.random = stage, members, Random(36)
        self.really_played = Counter()  # (member, game, day)
        self.reminded, self.signed_up, self.seated, self.logged = [], [], 0, 0

    async def go_to(self, moment):
        """Now and then, the bot is down as a step falls due."""
        if self.random.random() < 0.15:
            await self.stage.restart(moment - self.stage.env.now() + timedelta(minutes=5))
        else:
            await self.stage.go_to(moment)

    async def week(self, organiser, day):
        stage, random = self.stage, self.random
        await stage.go_to(at(day, 18, 59, days=-5))
        before = len(posts(stage))
        await self.go_to(at(day, 19, days=-5))
        [night] = posts(stage)[before:]
        assert f"<t:{at(day, 19).timestamp():.0f}:F>" in text_of(night)

        coming = random.sample(list(self.members), random.randint(14, 26))
        host, friend, *others = (self.members[name] for name in coming)
        game_id = 6 * int(host.name[1:]) + 1
        await offer(host, night, game_id)
        for member, label in [(friend, "Sit here"), *((member, "Join") for member in others)]:
            await press(member, night, label)
        await press(friend, await press(friend, night, "More…"), "Remind me")
        self.reminded.append({friend.id})
        await stage.next_post()
        if day == CANCELLED:
            await press(organiser, await organise(organiser, night), "Cancel this night")
        weekly = len(posts(stage))

        await self.go_to(at(day, 15))
        seating = tables(fresh(stage, night))
        await self.go_to(at(day, 19))
        assert tables(fresh(stage, night)) == seating
        if day != CANCELLED:
            assert {host.name, friend.name} <= seating[f"Game {game_id}"]
            assert sorted(name for names in seating.values() for name in names) == sorted(coming)
            forgotten = await self.play(night, day, seating, [name for name in self.members if name not in coming])
        await self.go_to(at(day, 9, days=1))
        await stage.restart(timedelta(hours=1))

        assert len(posts(stage)) - before <= 5
        if day == CANCELLED:
            assert len(posts(stage)) == weekly
            return
        reminder, morning = posts(stage)[weekly:]
        assert title_of(reminder).startswith("Club night is at")
        assert [game for game in seating if f"\n**{game}** ·" in text_of(morning)] == list(forgotten)
        await self.answer(morning, day, forgotten)
        self.signed_up.append(len(coming))
        self.seated += len(seating)

    async def play(self, night, day, seating, absent):
        """Returns the tables that nobody logged."""
        forgotten = {}
        for place, (game, names) in enumerate(seating.items()):
            if self.random.random() < 0.3:
                forgotten[game] = names
                continue
            logger, *others = sorted(names)
            players = [logger, *(name for name in others if self.random.random() > 0.15)]
            players += [absent.pop()] if self.random.random() < 0.3 else []
            night, logger = fresh(self.stage, night), self.members[logger]
            ticks = await we_played(logger, night, place)
            assert f"Who played {game}?" in text_of(ticks)
            if set(players) != names:
                ticks = await choose(logger, ticks, "Who played?", *(self.members[name] for name in players))
            await self.log(logger, ticks, players, game, day)
        return forgotten

    async def answer(self, morning, day, forgotten):
        for place, (game, names) in reversed(list(enumerate(forgotten.items()))):
            if self.random.random() < 0.7:
                member, morning = self.members[min(names)], fresh(self.stage, morning)
                if buttons := button_ids(morning, "We played this"):
                    ticks = (await member.click(morning, custom_id=buttons[place])).response
                else:
                    table = control(morning, "Pick your table…")["options"][place]["value"]
                    ticks = await choose(member, morning, "Pick your table…", table)
                await self.log(member, ticks, names, game, day)

    async def log(self, logger, ticks, players, game, day):
        await press(logger, ticks, "Log it")
        self.really_played.update((self.members[name].id, int(game.split()[1]), day) for name in players)
        self.logged += 1


@pytest.mark.long
async def test_a_season_needs_one_setup_and_scores_only_those_who_played(stage):
    box = {"min_players": 2, "max_players": 5, "minutes": 60}
    shelves = {f"m{n:02}": games(0, 0, 1, 2, 5, 9, first_id=6 * n + 1, **box) for n in range(36)}
    season = Season(stage, {name: await owner(stage, name, shelf) for name, shelf in shelves.items()})
    await stage.go_to(at(THURSDAYS[0], 12, days=-6))
    organiser = await set_up(stage, night="Thursday 19:00", place="The Old Mill", timezone="London")
    for day in THURSDAYS:
        await season.week(organiser, day)

    dated = [row for row in await rows_of(stage, schema.plays) if row.day in THURSDAYS]
    assert {(row.member_id, row.game_id, row.day): row.quantity for row in dated} == season.really_played
    credited = {(row.member_id, row.game_id, row.day) for row in await rows_of(stage, schema.credits)}
    assert credited == set(season.really_played)
    assert mentioned(stage) == season.reminded
    records = await rows_of(stage, schema.night_records)
    assert [row.signed_up for row in sorted(records)] == season.signed_up
    assert sum(row.seated_tables for row in records) == season.seated
    assert sum(row.logged_tables for row in records) == season.logged
    assert "Over the last 11 nights" in sections(await say(stage, organiser, "insights"))["Club nights"]
