"""Members log, change, decline, strike, undo and import in any order. What the bot says must match each `/export`.

For a longer run, set RANDOM_TABLES_EXAMPLES, which also lifts the fixed seed.
"""

import asyncio
import os
import re
from collections import Counter
from datetime import date
from functools import wraps
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from bot.services.settings import change_settings
from bot.ui.played import change_button
from bot.ui.render import render
from bot.ui.reply import Reply
from storage import schema
from tests.support import button_ids, labels, posts, press, rows_of, say, text_of
from tests.tables import exported, pick, type_in

NAMES = ["ann", "bo", "cy"]  # the last has not joined the boards
DAYS = {"Thu, 1 Jan 2026": "2026-01-01", "Mon, 29 Dec 2025": "2025-12-29", "Mon, 1 Dec 2025": "2025-12-01"}
DAYS["Thu 1 Jan"] = "2026-01-01"
someone, some = st.sampled_from(NAMES), st.lists(st.sampled_from(NAMES), unique=True)
a_game, a_day = st.sampled_from(["Go", "Go", "Chess"]), st.sampled_from(list(DAYS.values()))
how_often, which = st.sampled_from([1, 1, 2, 6]), st.integers(0, 3)
SUMMARY = re.compile(r"(?P<people>[\w ,]+) played \*\*(?P<game>\w+)\*\*( (?P<times>\d+) times)? on (?P<day>[^.]+)\.")


def on_the_bots_loop(step):
    """Hypothesis is not async, so it runs in a thread."""

    @wraps(step)
    def run(self, **drawn):
        asyncio.run_coroutine_threadsafe(step(self, **drawn), self.loop).result()

    return run


def row_told(text, name):
    """What a card says of a play, as that person's row of plays.csv."""
    said, own_day = SUMMARY.search(text), re.search(r"Your own plays have it on (.+)\.", text)
    day = DAYS[own_day[1] if own_day else said["day"]]
    guests = re.search(r"(\d+) guests? played too", text)
    size = sum(each in said["people"] for each in NAMES) + int(guests[1] if guests else 0)
    result, winners = "", re.search(r"🏆 (.+) won[.,]", text)
    if winners:
        result = "won" if name in winners[1] else "lost"
    elif "The game won" in text:
        result = "lost together"
    score = re.search(rf"Scores: .*{name} (\d+)", text)
    return day, said["game"], "", said["times"] or "1", str(size), result, score[1] if score else ""


class Tables(RuleBasedStateMachine):
    """Each run has a server of its own. The model knows only what was uploaded: the rest it reads off the screen."""

    def __init__(self, stage, loop, seen):
        super().__init__()
        self.stage, self.loop, self.seen = stage, loop, seen
        self.filed = {name: set() for name in NAMES}
        self.handles = {}  # by play: a message with its Change button

    @initialize(game=a_game, others=some)
    @on_the_bots_loop
    async def open_a_server(self, game, others):
        stage = self.stage
        stage.guild = stage.env.create_guild("Sample Club")
        stage.channel = stage.guild.create_text_channel("games")
        await stage.work()
        self.people = {name: stage.member(name) for name in NAMES}
        self.organiser = stage.member("organiser", organiser=True)
        for name in NAMES[:2]:
            await change_settings(stage.app, self.people[name].id, stage.guild.id, name, boards=True)
        await self._log("ann", others, game, "2026-01-01", 1, None)

    async def _log(self, who, others, game, day, times, answer):
        member = self.people[who]
        named = {f"player{place}": self.people[name] for place, name in enumerate(others, 2)}
        reply = await say(self.stage, member, "played", game=game, day=day, times=times, **named)
        promised = "It counts for you once" in text_of(reply) or "🎲" in text_of(reply)
        if answer in labels(reply) and "logged already" in text_of(reply):
            promised |= "🎲" in text_of(await press(member, reply, answer))
        assert not promised or (day, game) in {row[:2] for row in await exported(self.stage, member)}

    @rule(
        who=someone,
        others=some,
        game=a_game,
        day=a_day,
        times=how_often,
        answer=st.sampled_from(["The same play", "It was another play", "Cancel", None]),
    )
    @on_the_bots_loop
    async def log(self, who, others, game, day, times, answer):
        await self._log(who, others, game, day, times, answer)

    @rule(who=someone, post=which, label=st.sampled_from(["Not me", "That's me", "I was there too", "Undo"]))
    @on_the_bots_loop
    async def press_on_a_post(self, who, post, label):
        if offering := [each for each in self._posts() if label in labels(each)]:
            await press(self.people[who], offering[post % len(offering)], label)
            self.seen[label] += 1

    def _posts(self):
        return [each for each in posts(self.stage) if text_of(each)]

    async def _card(self, who, play, label):
        """None unless the card offers that person the button."""
        handles = list(self.handles.values())
        card = handles and await press(self.people[who], handles[play % len(handles)], "Change")
        if card and label in labels(card):
            self.seen[label] += 1
            return card
        return None

    async def _settle(self, who, reply, same):
        if "The same play" in labels(reply):
            await press(self.people[who], reply, "The same play" if same else "It was another play")

    @rule(who=someone, play=which, game=a_game, times=how_often, guests=st.integers(0, 2), same=st.booleans())
    @on_the_bots_loop
    async def change_details(self, who, play, game, times, guests, same):
        if card := await self._card(who, play, label := "Game, times or guests"):
            await self._settle(who, await type_in(self.people[who], card, label, game, str(times), str(guests)), same)

    @rule(who=someone, play=which, day=a_day, same=st.booleans())
    @on_the_bots_loop
    async def change_day(self, who, play, day, same):
        if card := await self._card(who, play, label := "Change the day"):
            await self._settle(who, await type_in(self.people[who], card, label, day), same)

    @rule(who=someone, play=which, people=some.filter(bool), same=st.booleans())
    @on_the_bots_loop
    async def change_people(self, who, play, people, same):
        if card := await self._card(who, play, "Game, times or guests"):
            await self._settle(who, await pick(self.people[who], card, [self.people[each] for each in people]), same)

    @rule(who=someone, play=which, winners=some, score=st.integers(0, 99))
    @on_the_bots_loop
    async def add_result(self, who, play, winners, score):
        if card := await self._card(who, play, "Add result"):
            member, there = self.people[who], SUMMARY.search(text_of(card))["people"]
            card = await press(member, card, "Add result")
            if "We lost together" in labels(card):
                won = [str(self.people[name].id) for name in winners if name in there]
                card = await (pick(member, card, won) if won else press(member, card, "We lost together"))
            if any(name in there for name in NAMES):
                await type_in(member, card, "Scores", str(score))

    @rule(who=someone, play=which, label=st.sampled_from(["Delete", "That's me"]))
    @on_the_bots_loop
    async def press_on_a_card(self, who, play, label):
        if card := await self._card(who, play, label):
            await press(self.people[who], card, label)

    @rule(whose=someone, play=which, label=st.sampled_from(["Strike", "Restore"]))
    @on_the_bots_loop
    async def strike(self, whose, play, label):
        listing = await say(self.stage, self.organiser, "plays", member=self.people[whose])
        if ids := button_ids(listing, label):
            await self.organiser.click(listing, custom_id=ids[play % len(ids)])
            self.seen[label] += 1

    @rule(who=someone, game=a_game, day=a_day)
    @on_the_bots_loop
    async def send_a_file(self, who, game, day):
        await say(self.stage, self.people[who], "import", file=("plays.csv", f"date,game\n{day},{game}\n".encode()))
        self.filed[who].add((day, game))

    async def _find_plays(self):
        stored = await rows_of(self.stage, schema.logged_plays, guild_id=self.stage.guild.id, draft=False)
        channel = self.stage.client.get_partial_messageable(self.stage.channel.id)
        self.handles = {
            play_id: self.handles.get(play_id)
            or await channel.send(**render(Reply(None, controls=[change_button(play_id)]), None))
            for play_id in sorted(row.play_id for row in stored)
        }

    @invariant()
    @on_the_bots_loop
    async def what_is_said_is_what_is_exported(self):
        await self.stage.work()
        await self._find_plays()
        posted = {button_ids(each, "Change")[0]: text_of(each) for each in self._posts() if "🎲" in text_of(each)}
        assert posted.keys() <= {change_button(play_id).id for play_id in self.handles}
        for name, member in self.people.items():
            told = []
            for play_id, handle in self.handles.items():
                card = text_of(await press(member, handle, "Change"))
                if "It counts as yours." in card:
                    told.append(row_told(card, name))
                if post := posted.get(change_button(play_id).id):
                    waiting = re.search(r"(.+): press \*\*That's me", post)
                    shown_as_counted = name in SUMMARY.search(post)["people"] and not (waiting and name in waiting[1])
                    assert shown_as_counted == ("It counts as yours." in card or "it counts once" in card), (post, card)
                    assert not shown_as_counted or SUMMARY.search(card)[0] in post
            rows = await exported(self.stage, member)
            assert sorted(row for row in rows if row[4]) == sorted(told)
            from_files = [row for row in rows if not row[4]]
            assert all(row[:2] in self.filed[name] and row[3] == "1" for row in from_files)
            assert self.filed[name] <= {row[:2] for row in rows}
            self.seen["rows"] += len(rows)


@pytest.mark.parametrize(("examples", "steps"), [(3, 8), pytest.param(5, 14, marks=pytest.mark.long)])
async def test_what_each_reply_says_matches_each_players_export(stage, examples, steps):
    assert stage.today == date(2026, 1, 1)
    asked, seen, loop = int(os.environ.get("RANDOM_TABLES_EXAMPLES", 0)), Counter(), asyncio.get_running_loop()
    chosen = settings(
        max_examples=asked or examples,
        stateful_step_count=steps,
        derandomize=not asked,
        phases=[Phase.generate],  # shrinking would take many minutes
        suppress_health_check=list(HealthCheck),
    )
    with patch.object(type(stage.app.limits.files), "spend"):
        await asyncio.to_thread(run_state_machine_as_test, lambda: Tables(stage, loop, seen), settings=chosen)
    print(dict(seen))
    assert seen["rows"]
