"""A member's say over what is learned, and an organiser's view of it."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass

from bot.app import App
from bot.charts.taste_map import draw_map
from bot.services import picks
from bot.services.learning import MAP, SOON, ask_for_training
from bot.services.reasons import Reason, Refused
from friendless.personalise import Estimate
from friendless.personalise.elements import TITLES, Tally
from storage import members, nudges, posts, state, tastes
from storage.nudges import Outcomes

SMALLEST_GROUP = 5  # for totals of private responses and nudges
SMALLEST_MAP = 10
_LARGEST_MAP = 500


@dataclass(frozen=True)
class Tastes:
    estimate: Estimate
    responses: Mapping[str, Tally]
    pins: Mapping[str, bool]


def _require_personal_mode(app: App) -> None:
    if app.config.learning != "personal":
        raise Refused(Reason.PICKS_TURNED_OFF)


async def tastes_of(app: App, member_id: int, guild_id: int | None) -> Tastes | None:
    """None while personal picks are off."""
    _require_personal_mode(app)
    async with app.db.read() as db:
        member = await members.get(db, member_id)
        if not member or not member.personal_since:
            return None
        liked = await picks.estimate(app, db, member, guild_id)
        return Tastes(liked, await tastes.responses(db, member_id), await tastes.pins(db, member_id))


async def switch_on(app: App, member_id: int) -> None:
    _require_personal_mode(app)
    async with app.db.write() as db:
        member = await members.ensure(db, member_id, app.now())
        await members.change(db, member_id, personal_since=member.personal_since or app.now())


async def erase(app: App, member_id: int, switch_off: bool) -> None:
    now = app.now()
    async with app.db.write() as db:
        member = await members.get(db, member_id, lock=True)
        if member and member.personal_since:
            since = None if switch_off else now
            await members.change(db, member_id, personal_since=since, tastes_reset_at=now, board_views=0, badge_views=0)
            await tastes.erase(db, member_id)
            await ask_for_training(db, now + SOON)


async def set_pins(app: App, member_id: int, chosen: Collection[str], pinned: bool) -> None:
    """Make `chosen` the whole set of pinned elements, or of hidden ones."""
    async with app.db.write() as db:
        if not picks.is_personal(app, await members.get(db, member_id, lock=True)):
            return
        before = await tastes.pins(db, member_id)
        for element in TITLES:
            if element in chosen or before.get(element) is pinned:
                await tastes.set_pin(db, member_id, element, pinned if element in chosen else None)


@dataclass(frozen=True)
class Insights:
    learning: str
    public: Mapping[str, Tally]
    private: Mapping[str, Tally] | None  # None, here and below, where too few people would stand behind it
    nudges: Outcomes | None
    map: bytes | None


async def insights(app: App, guild_id: int) -> Insights:
    async with app.db.read() as db:
        public, outcomes = await posts.tallies(db, guild_id), await nudges.outcomes(db, guild_id)
        learned = await tastes.in_guild(db, guild_id, _LARGEST_MAP) if app.config.learning == "personal" else []
        private = await tastes.private_responses(db, guild_id) if len(learned) >= SMALLEST_GROUP else None
        stored = await state.get(db, MAP)
    picture, places = None, {}
    with suppress(ValueError):  # damaged: the next training replaces it
        places = {TITLES[name]: place for name, place in json.loads(stored or "{}").items() if name in TITLES}
    if places and len(learned) >= SMALLEST_MAP:
        picture = await app.workers.draw(draw_map, places, sorted((row.x, row.y) for row in learned))
    nudged = outcomes if outcomes.members >= SMALLEST_GROUP else None
    return Insights(app.config.learning, public, private, nudged, picture)
