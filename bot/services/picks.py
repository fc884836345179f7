"""Choosing the element that a member or a server is shown. Commands only read what training has stored."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from bot.app import App
from friendless.club.badges import Badge, next_badges
from friendless.club.boards import Board, Row
from friendless.days import WEEK
from friendless.personalise import Estimate, Floats, PopulationModel, elements
from friendless.personalise.elements import BOARD_ELEMENTS, TITLES, badge_element, board_element
from friendless.personalise.utilities import features
from friendless.plays.evidence import Source
from storage import badges, boards, guilds, members, posts, state, tastes
from storage.database import Connection
from storage.members import Member
from storage.tastes import Learner

POPULATION_MODEL = "model"
_SAMPLE = 200  # members whose tastes speak for a server
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BoardHighlight:
    board: Board
    week_end: date
    leaders: Sequence[Row]
    own: Row


@dataclass(frozen=True)
class BadgeHighlight:
    badge: Badge
    done: int


@dataclass(frozen=True)
class Highlight:
    """An element that rides on another message."""

    element: str
    content: BoardHighlight | BadgeHighlight
    showing_id: int | None  # only logged showings can be answered


def is_personal(app: App, member: Member | None) -> bool:
    return bool(app.config.learning == "personal" and member and member.personal_since)


def features_of(member: Member | Learner) -> Floats:
    uses_files = member.source != Source.BGG
    return features(uses_files, member.nudge_weeks > 0, member.visible, member.board_views, member.badge_views)


async def popular(app: App, db: Connection, guild_id: int | None) -> Estimate:
    """What this server likes or, until it has said, what everyone does."""
    if app.config.learning == "off":
        return elements.popularity({})
    tallies = await posts.tallies(db, guild_id) if guild_id else {}
    if not any(tally.likes or tally.dislikes for tally in tallies.values()):
        overall = app.cache.tallies.get(None)
        if overall is None:
            overall = app.cache.tallies[None] = await posts.tallies(db, None)
        tallies = overall
    return elements.popularity(tallies)


async def _modelled(app: App, db: Connection, people: Sequence[tuple[bytes | None, Floats]]) -> list[Estimate]:
    """Empty when there is no usable model."""
    stored = await state.get(db, POPULATION_MODEL) if people else None
    if not stored:
        return []
    try:
        population = PopulationModel.from_bytes(stored)
        return [population.estimate(list(TITLES), taste, traits) for taste, traits in people]
    except ValueError as error:
        if "model" not in app.cache.warned:
            app.cache.warned["model"] = True
            log.warning("The stored model is unusable (%s); using popularity until it is retrained", error)
        return []


async def estimate(app: App, db: Connection, member: Member | None, guild_id: int | None) -> Estimate:
    if member and is_personal(app, member):
        own = await _modelled(app, db, [(await tastes.taste(db, member.member_id), features_of(member))])
        if own:
            return own[0]
    return await popular(app, db, guild_id)


async def server_estimate(app: App, db: Connection, guild_id: int) -> Estimate:
    """The server's anonymous totals, together with the mean of what its members are thought to like."""
    overall = await popular(app, db, guild_id)
    if app.config.learning != "personal":
        return overall
    learned = {row.member_id: row.taste for row in await tastes.in_guild(db, guild_id, _SAMPLE)}
    people = [(learned[each.member_id], features_of(each)) for each in await tastes.learners(db, list(learned))]
    modelled = await _modelled(app, db, people)
    return elements.average([overall, elements.average(modelled)]) if modelled else overall


async def _wishes(app: App, db: Connection, member_id: int) -> dict[str, bool]:
    """Pins and hides. Less like this hides an element for a week, so that it works before the model has learned."""
    resting = await tastes.refused_since(db, member_id, app.now() - WEEK)
    return dict.fromkeys(resting, False) | await tastes.pins(db, member_id)


async def preferred_order(app: App, member_id: int, guild_id: int | None, among: Collection[str]) -> list[str]:
    async with app.db.read() as db:
        member = await members.get(db, member_id)
        pins = await _wishes(app, db, member_id) if is_personal(app, member) else {}
        return elements.ranked(await estimate(app, db, member, guild_id), among, pins)


async def log_view(app: App, member_id: int, element: str, opened: bool = False, seen: bool = True) -> int | None:
    """Log a showing, if personal picks are on. `opened` if the member asked for it by a command."""
    async with app.db.write() as db:
        member = await members.get(db, member_id, lock=True)
        if not member or not is_personal(app, member):
            return None
        if opened and element in BOARD_ELEMENTS:
            await members.change(db, member_id, board_views=member.board_views + 1)
        elif opened:
            await members.change(db, member_id, badge_views=member.badge_views + 1)
        return await tastes.log_showing(db, member_id, element, app.now(), seen)


async def highlight(
    app: App, member: Member, guild_id: int | None, *, public: bool = False, seen: bool = True
) -> Highlight | None:
    """A public message would give a member's tastes away, so it carries what the server likes."""
    member_id, personal = member.member_id, is_personal(app, member)
    async with app.db.read() as db:
        joined = [each for each, shown in (await guilds.joined_by(db, member_id)).items() if shown]
        home = guild_id or min(joined, default=None)
        week_end = (await guilds.get(db, home)).posted_through if home in joined else None
        if week_end and app.now().date() - week_end > 2 * WEEK:  # the posts have stopped
            week_end = None
        places = await boards.places(db, home, week_end, member_id) if home and week_end else {}
        upcoming = next_badges((await badges.progress(db, [member_id]))[member_id])
        nearest = {badge_element(badge.family): BadgeHighlight(badge, done) for badge, done in reversed(upcoming)}
        allowed = [element for element in TITLES if element in nearest or element in map(board_element, places)]

        pins = await _wishes(app, db, member_id) if personal else {}
        if personal and not public:
            liked, recent = await estimate(app, db, member, home), await tastes.recent_picks(db, member_id)
            element = elements.personal_pick(liked, allowed, pins, recent)
        else:
            turn = app.cache.turns[member_id] = app.cache.turns.get(member_id, app.random.randrange(60)) + 1
            element = elements.popular_pick(
                await popular(app, db, home), [e for e in allowed if pins.get(e, True)], turn
            )
        if not element:
            return None
        content: BoardHighlight | BadgeHighlight
        if home and week_end and (board := BOARD_ELEMENTS.get(element)):
            content = BoardHighlight(
                board, week_end, await boards.posted(db, home, week_end, board.key, 3), places[board.key]
            )
        else:
            content = nearest[element]

    showing_id = await log_view(app, member_id, element, seen=seen) if personal and not public else None
    return Highlight(element, content, showing_id)
