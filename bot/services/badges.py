"""A member's badges, and the next ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.app import App
from bot.charts.bars import draw_badges
from bot.services.personalise import picks
from friendless.club.badges import BADGES, FAMILIES, Badge, Progress, badge_name, badge_purpose, next_badges
from friendless.personalise.elements import BADGE_ELEMENTS, badge_element
from friendless.wording import gettext
from storage import badges

_BADGES_DRAWN = 6


@dataclass(frozen=True)
class BadgeCase:
    earned: Sequence[Badge]  # the favourite families first
    upcoming: Sequence[tuple[Badge, int]]  # none is hidden; the first is the headline, which More and Less are about
    picture: bytes | None
    showing_id: int | None


async def earned_keys(app: App, member_id: int) -> set[str]:
    async with app.db.read() as db:
        progress = (await badges.progress(db, [member_id]))[member_id]
    return {key for key, state in progress.items() if state.earned_at}


async def badge_case(app: App, member_id: int, guild_id: int | None) -> BadgeCase:
    async with app.db.read() as db:
        progress = (await badges.progress(db, [member_id]))[member_id]
    preferred = await picks.preferred(app, member_id, guild_id, BADGE_ELEMENTS)
    wishes = {BADGE_ELEMENTS[element]: wish for element, wish in preferred.items()}
    held = [badge for key, badge in BADGES.items() if key in progress and progress[key].earned_at]
    earned = [badge for family in dict.fromkeys([*wishes, *FAMILIES]) for badge in held if badge.family == family]
    upcoming = _upcoming(progress, wishes)
    if not upcoming:
        return BadgeCase(earned, [], None, None)
    bars = [
        (badge_name(badge.key), badge_purpose(badge.key), badge.family, badge.progress(done), done / badge.goal)
        for badge, done in upcoming
    ]
    under_way = any(done for _, done in upcoming)  # a column of empty bars would only discourage
    picture = await app.workers.draw(draw_badges, gettext("Your next badges"), bars) if under_way else None
    showing_id = await picks.log_view(app, member_id, badge_element(upcoming[0][0].family))
    return BadgeCase(earned, upcoming, picture, showing_id)


def _upcoming(progress: Mapping[str, Progress], wishes: Mapping[str, bool | None]) -> list[tuple[Badge, int]]:
    """The nearest badge leads: a pinned family's if there is one, and last of all one that was just turned down."""
    nearest = [pair for pair in next_badges(progress) if pair[0].family in wishes]
    if not nearest:
        return []
    headline, _ = min(nearest, key=lambda pair: (True, None, False).index(wishes[pair[0].family]))
    order = list(dict.fromkeys([headline.family, *wishes]))
    # The nearest of each family, then the second nearest of the favourites.
    queues = [[pair for pair in nearest if pair[0].family == family] for family in order]
    chosen = [queue[depth] for depth in range(2) for queue in queues if len(queue) > depth][:_BADGES_DRAWN]
    return sorted(chosen, key=lambda pair: order.index(pair[0].family))
