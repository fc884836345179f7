"""A member's say over what is learned."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from bot.app import App
from bot.services.personalise import picks
from bot.services.personalise.learning import SOON, ask_for_training
from bot.services.reasons import Reason, Refused
from friendless.personalise import Estimate
from friendless.personalise.elements import TITLES, Opinion, Tally
from storage import members, personalise


class TasteReason(Enum):
    PICKS_ARE_OFF = auto()


@dataclass(frozen=True)
class Tastes:
    estimate: Estimate
    responses: Mapping[str, Tally]
    pins: Mapping[str, bool]
    opinions: Mapping[str, Opinion]  # the latest on each element
    appealing: Collection[str]  # their answer to "which appeal?"
    available: Collection[str]  # what could be added to a reply just now


@dataclass(frozen=True)
class PicksOff:
    pins: Mapping[str, bool]  # what is hidden stays so, and what is pinned waits


def _require_personal_mode(app: App) -> None:
    if app.config.learning != "personal":
        raise Refused(Reason.PICKS_TURNED_OFF)


async def tastes_of(app: App, member_id: int, guild_id: int | None) -> Tastes | PicksOff:
    _require_personal_mode(app)
    async with app.db.read() as db:
        member = await members.get(db, member_id)
        if not member or not member.personal_since:
            return PicksOff(await personalise.pins(db, member_id))
        return Tastes(
            estimate=await picks.estimate(app, db, member, guild_id),
            responses=await personalise.responses(db, member_id),
            pins=await personalise.pins(db, member_id),
            opinions=await personalise.latest_opinions(db, member_id),
            appealing=await personalise.appealing(db, member_id),
            available=(await picks.on_offer(app, db, member_id, guild_id)).elements,
        )


async def switch_on(app: App, member_id: int) -> bool:
    """False if they were on already."""
    _require_personal_mode(app)
    async with app.db.write() as db:
        member = await members.ensure(db, member_id, app.now())
        await members.change(db, member_id, personal_since=member.personal_since or app.now())
    return not member.personal_since


async def answer(app: App, member_id: int, appealing: Collection[str]) -> None:
    """Which elements appeal, and so which do not. A new answer replaces all that they said before."""
    _require_personal_mode(app)
    async with app.db.write() as db:
        if not picks.is_personal(app, await members.get(db, member_id, lock=True)):
            raise Refused(TasteReason.PICKS_ARE_OFF)
        await personalise.set_answers(db, member_id, {element: element in appealing for element in TITLES}, app.now())
        for element, pinned in (await personalise.pins(db, member_id)).items():
            if element in appealing and not pinned:
                await personalise.set_pin(db, member_id, element, None)
        await ask_for_training(db, app.now() + SOON)


async def erase(app: App, member_id: int, switch_off: bool, keep_pins: bool = False) -> None:
    now = app.now()
    async with app.db.write() as db:
        member = await members.get(db, member_id, lock=True)
        if member and member.personal_since:
            since = None if switch_off else now
            await members.change(db, member_id, personal_since=since, tastes_reset_at=now, board_views=0, badge_views=0)
            await personalise.erase(db, member_id, keep_pins)
            await ask_for_training(db, now + SOON)


async def set_pins(app: App, member_id: int, chosen: Collection[str], pinned: bool) -> None:
    """Make `chosen` the whole set of pinned elements, or of hidden ones. With picks off too, as nothing is learned."""
    _require_personal_mode(app)
    async with app.db.write() as db:
        await members.ensure(db, member_id, app.now())
        before = await personalise.pins(db, member_id)
        for element in TITLES:
            if element in chosen or before.get(element) is pinned:
                await personalise.set_pin(db, member_id, element, pinned if element in chosen else None)
