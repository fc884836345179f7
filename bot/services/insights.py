"""An organiser's view: how the club is doing, whether the bot helps, and what members like."""

import asyncio
import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from bot.app import App
from bot.charts.health import draw_health
from bot.charts.taste_map import draw_map
from bot.services.personalise.learning import MAP
from friendless.club.health import Week, by_week
from friendless.days import DAY, WEEK
from friendless.effects import SMALLEST_GROUP, Effect, nudge_effect, pick_effect
from friendless.personalise.elements import TITLES, Tally
from friendless.shelf.games import counted
from storage import boards, club_tables, cupboard, guilds, night_schedule, personalise, posts, state
from storage import insights as stored
from storage.database import Connection
from storage.insights import People
from storage.night_schedule import NightRecord

WEEKS_SHOWN = 12
MONTH = 4  # weeks
NAMED = 3  # elements in one list
SMALLEST_MAP = 10
_LARGEST_MAP = 500
_FEWEST_PLACES = 3


@dataclass(frozen=True)
class Insights:
    learning: str
    has_posts: bool
    people: People
    weeks: Sequence[Week]  # the last ends today
    withheld: bool  # some plays are left out of them, being those of too few people
    charted: Sequence[Week]  # from the first with a play; none if there is none
    chart: bytes | None
    unplayed: int  # on members' shelves and in the cupboard
    pile_change: int | None  # in the last `MONTH` of weeks, on the shelves that were known before them
    first_plays: int  # in the last `MONTH` of weeks
    nudges: Effect | None  # None, here and below, while there is too little behind it
    picks: Effect | None
    public: Mapping[str, Tally]
    wanted: Sequence[str]  # in private, by most of those who have said; best liked first
    unwanted: Sequence[str]
    has_map: bool
    has_bgg_data: bool
    has_nights: bool
    nights_paused: bool
    nights: Sequence[NightRecord]  # in those weeks, oldest first


async def insights(app: App, guild_id: int) -> Insights:
    now, personal = app.now(), app.config.learning == "personal"
    async with app.db.read() as db:
        guild = await guilds.get(db, guild_id)
        today = guild.weekly.so_far("week", now).last
        first = today + DAY - WEEKS_SHOWN * WEEK
        pairs = await stored.nudge_pairs(db, guild_id)
        offers = await stored.offers(db, guild_id) if personal else []
        earliest = min([today, *(pair.made_at.date() - DAY for pair in pairs), *(offer.day for offer in offers)])
        plays = await stored.plays_since(db, guild_id, earliest)
        tables = await club_tables.read(db, guild_id, first, today)
        people = await stored.people(db, guild_id, now - MONTH * WEEK)
        unplayed = await stored.unplayed(db, guild_id)
        unplayed += sum(not game.plays for game in counted(await cupboard.games(db, guild_id)))
        first_plays = await boards.first_plays(db, guild_id, today + DAY - MONTH * WEEK, date.max)
        pile_change = await stored.pile_change(db, guild_id, today - MONTH * WEEK)
        public = {name: tally for name, tally in (await posts.tallies(db, guild_id)).items() if name in TITLES}
        words = await stored.private_words(db, guild_id) if personal else {}
        has_bgg_data = await boards.has_bgg_data(db, guild_id)
        has_map = bool(await _map_points(app, db, guild_id))
        schedule, nights = (
            await night_schedule.get(db, guild_id),
            await night_schedule.records(db, guild_id, first, today),
        )

    shown = await asyncio.to_thread(tables.shown, first, today)

    def measure() -> tuple[list[Week], Effect | None, Effect | None]:
        play_days = {(member_id, day) for member_id, _, day in plays}
        return (
            by_week(shown, first, WEEKS_SHOWN),
            nudge_effect(pairs, plays, now),
            pick_effect(offers, play_days, today),
        )

    weeks, nudges, picks = await asyncio.to_thread(measure)
    begun = next((place for place, week in enumerate(weeks) if week.plays), WEEKS_SHOWN)
    charted = weeks[min(begun, WEEKS_SHOWN - MONTH) :] if begun < WEEKS_SHOWN else []
    shares = await asyncio.to_thread(_shares_in_favour, words)
    return Insights(
        learning=app.config.learning,
        has_posts=bool(guild.channel_id and not guild.paused),
        people=people,
        weeks=weeks,
        withheld=shown.withheld,
        charted=charted,
        chart=await app.workers.draw(draw_health, charted) if charted else None,
        unplayed=unplayed,
        pile_change=pile_change,
        first_plays=len(first_plays),
        nudges=nudges,
        picks=picks,
        public=public,
        wanted=_clear_leaders({name: share for name, share in shares.items() if share > 0.5}),
        unwanted=_clear_leaders({name: -share for name, share in shares.items() if share < 0.5}),
        has_map=has_map,
        has_bgg_data=has_bgg_data,
        has_nights=bool(schedule and not schedule.paused),
        nights_paused=bool(schedule and schedule.paused),
        nights=nights,
    )


def _clear_leaders(scores: Mapping[str, float]) -> list[str]:
    """The highest few, without a tie that would have to be cut."""
    ranked = sorted(scores, key=lambda name: (-scores[name], name))
    return [name for name in ranked[:NAMED] if len(ranked) <= NAMED or scores[name] > scores[ranked[NAMED]]]


def _shares_in_favour(words: Mapping[tuple[str, int], bool]) -> dict[str, float]:
    votes = defaultdict(list)
    for (element, _), liked in words.items():
        votes[element].append(liked)
    return {
        name: sum(said) / len(said) for name, said in votes.items() if len(said) >= SMALLEST_GROUP and name in TITLES
    }


async def taste_map(app: App, guild_id: int) -> bytes | None:
    async with app.db.read() as db:
        points = await _map_points(app, db, guild_id)
    return await app.workers.draw(draw_map, *points) if points else None


async def _map_points(
    app: App, db: Connection, guild_id: int
) -> tuple[dict[str, list[float]], list[tuple[float, float]]] | None:
    """The elements that enough members have responded to, and the members who have responded to any."""
    if app.config.learning != "personal":
        return None
    responders = await stored.responders(db, guild_id)
    voices, speakers = Counter(element for element, _ in responders), {member_id for _, member_id in responders}
    learned = await personalise.in_guild(db, guild_id, _LARGEST_MAP)
    dots = sorted((row.x, row.y) for row in learned if row.member_id in speakers)
    places = {}
    with suppress(ValueError):  # damaged: the next training replaces it
        everywhere = json.loads(await state.get(db, MAP) or "{}")
        places = {
            TITLES[name]: everywhere[name] for name in TITLES if name in everywhere and voices[name] >= SMALLEST_GROUP
        }
    return (places, dots) if len(places) >= _FEWEST_PLACES and len(dots) >= SMALLEST_MAP else None
