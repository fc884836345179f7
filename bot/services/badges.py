"""A member's badges, and the next ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.app import App
from bot.charts.bars import draw_badges
from bot.services.personalise import picks
from friendless.club.badges import BADGES, Badge, next_badges
from friendless.personalise.elements import BADGE_ELEMENTS, badge_element
from storage import badges

_BADGES_DRAWN = 6


@dataclass(frozen=True)
class BadgeCase:
    earned: Mapping[str, Sequence[Badge]]  # by family, favourite first
    upcoming: Sequence[tuple[Badge, int]]
    picture: bytes | None
    showing_id: int | None


async def earned_keys(app: App, member_id: int) -> set[str]:
    async with app.db.read() as db:
        progress = (await badges.progress(db, [member_id]))[member_id]
    return {key for key, state in progress.items() if state.earned_at}


async def badge_case(app: App, member_id: int, guild_id: int | None) -> BadgeCase:
    async with app.db.read() as db:
        progress = (await badges.progress(db, [member_id]))[member_id]
    order = [BADGE_ELEMENTS[each] for each in await picks.preferred_order(app, member_id, guild_id, BADGE_ELEMENTS)]
    held = [badge for key, badge in BADGES.items() if key in progress and progress[key].earned_at]
    earned = {family: [badge for badge in held if badge.family == family] for family in order}

    # The nearest of each family, then the second nearest of the favourites.
    queues = [[pair for pair in next_badges(progress) if pair[0].family == family] for family in order]
    chosen = [queue[depth] for depth in range(2) for queue in queues if len(queue) > depth][:_BADGES_DRAWN]
    upcoming = sorted(chosen, key=lambda pair: order.index(pair[0].family))
    if not upcoming:
        return BadgeCase(earned, [], None, None)
    bars = [
        (badge.name, badge.blurb, badge.family, badge.progress(done), done / badge.goal) for badge, done in upcoming
    ]
    under_way = any(done for _, done in upcoming)  # a column of empty bars would only discourage
    picture = await app.workers.draw(draw_badges, "Your next badges", bars) if under_way else None
    showing_id = await picks.log_view(app, member_id, badge_element(upcoming[0][0].family))
    return BadgeCase(earned, upcoming, picture, showing_id)
