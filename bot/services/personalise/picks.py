"""Choosing the element that a member or a server is shown. Commands only read what training has stored."""

import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from bot.app import App
from bot.services import challenges
from friendless.club.badges import Badge, next_badges
from friendless.club.boards import LEAD, Board, BoardRow
from friendless.club.challenges import Standing
from friendless.days import WEEK
from friendless.personalise import Estimate, Floats, PopulationModel, elements
from friendless.personalise.choice import Pick, heed
from friendless.personalise.elements import BOARD_ELEMENTS, CHALLENGES, NOTHING, TITLES, badge_element, board_element
from friendless.personalise.utilities import features
from friendless.plays.evidence import Source
from storage import badges, boards, guilds, members, personalise, posts, state
from storage.database import Connection
from storage.members import Member
from storage.personalise import Learner

POPULATION_MODEL = "model"
_SAMPLE = 200  # members whose tastes speak for a server
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BoardHighlight:
    board: Board
    week_end: date
    leaders: Sequence[BoardRow]
    own: BoardRow


@dataclass(frozen=True)
class BadgeHighlight:
    badge: Badge
    done: int


@dataclass(frozen=True)
class Highlight:
    """An element that rides on another message."""

    element: str
    content: BoardHighlight | BadgeHighlight | Standing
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
    """For a week, what a member has said stands above the model, so that it counts before any training."""
    if not member or not is_personal(app, member):
        return await popular(app, db, guild_id)
    own = await _modelled(app, db, [(await personalise.taste(db, member.member_id), features_of(member))])
    return heed(own[0] if own else await popular(app, db, guild_id), await _said_lately(app, db, member.member_id))


async def _said_lately(app: App, db: Connection, member_id: int) -> dict[str, bool]:
    return await personalise.last_words(db, member_id, since=app.now() - WEEK)


async def server_estimate(app: App, db: Connection, guild_id: int) -> Estimate:
    """The server's anonymous totals, together with the mean of what its members are thought to like."""
    overall = await popular(app, db, guild_id)
    if app.config.learning != "personal":
        return overall
    learned = {row.member_id: row.taste for row in await personalise.in_guild(db, guild_id, _SAMPLE)}
    people = [(learned[each.member_id], features_of(each)) for each in await personalise.learners(db, list(learned))]
    modelled = await _modelled(app, db, people)
    return elements.average([overall, elements.average(modelled)]) if modelled else overall


async def preferred(app: App, member_id: int, guild_id: int | None, among: Collection[str]) -> dict[str, bool | None]:
    """Those that are not hidden, best liked first: True if pinned, and False if just turned down."""
    async with app.db.read() as db:
        member = await members.get(db, member_id)
        pins, wishes = await _pins(app, db, member), await _wishes(app, db, member)
        order = elements.ranked(await estimate(app, db, member, guild_id), among, wishes)
    return {element: wishes.get(element) for element in order if pins.get(element, True)}


async def opening_board(app: App, member_id: int, guild_id: int, listed_on: Collection[str]) -> Board:
    """A pinned board, else shelf points, else the favourite of those that list them. Never one that is turned down."""
    async with app.db.read() as db:
        member = await members.get(db, member_id)
        wishes = await _wishes(app, db, member)
        order = elements.ranked(await estimate(app, db, member, guild_id), BOARD_ELEMENTS, wishes)

    def drawbacks(element: str) -> tuple[bool, ...]:
        wish, key = wishes.get(element), BOARD_ELEMENTS[element].key
        return wish is False, not wish, key not in listed_on, key != LEAD

    return BOARD_ELEMENTS[min(order, key=drawbacks)]


async def _pins(app: App, db: Connection, member: Member | None) -> dict[str, bool]:
    """Those that act. With picks off, what is hidden stays hidden, and what is pinned waits."""
    if not member or app.config.learning != "personal":
        return {}
    kept = await personalise.pins(db, member.member_id)
    return {element: pinned for element, pinned in kept.items() if not pinned or is_personal(app, member)}


async def _wishes(app: App, db: Connection, member: Member | None) -> dict[str, bool]:
    """Pins and hides, with what they have just turned down as good as hidden."""
    said = await _said_lately(app, db, member.member_id) if member and is_personal(app, member) else {}
    return {element: False for element, liked in said.items() if not liked} | await _pins(app, db, member)


async def log_view(app: App, member_id: int, element: str) -> int | None:
    """Log what a member opened for themselves. Their silence about it says nothing, so only a press makes it seen."""
    async with app.db.write() as db:
        member = await members.get(db, member_id, lock=True)
        if not member or not is_personal(app, member):
            return None
        if element in BOARD_ELEMENTS:
            await members.change(db, member_id, board_views=member.board_views + 1)
        else:
            await members.change(db, member_id, badge_views=member.badge_views + 1)
        return await personalise.log_showing(db, member_id, element, app.now(), seen=False)


async def _log_pick(app: App, member_id: int, pick: Pick, seen: bool) -> int | None:
    async with app.db.write() as db:
        if not is_personal(app, await members.get(db, member_id, lock=True)):
            return None
        return await personalise.log_showing(db, member_id, pick.element or NOTHING, app.now(), seen, pick.chance)


@dataclass(frozen=True)
class OnOffer:
    """What there is to show one member just now."""

    home: int | None
    week_end: date | None
    places: Mapping[str, BoardRow]  # by board
    others: Mapping[str, BadgeHighlight | Standing]  # by element

    @property
    def elements(self) -> list[str]:
        return [each for each in TITLES if each in self.others or each in map(board_element, self.places)]


async def _home(db: Connection, member_id: int, guild_id: int | None) -> tuple[int | None, bool]:
    """This server or, in a DM, the member's oldest; and whether they appear on its boards."""
    joined = [each for each, shown in (await guilds.joined_by(db, member_id)).items() if shown]
    home = guild_id or min(joined, default=None)
    return home, home in joined


async def on_offer(app: App, db: Connection, member_id: int, guild_id: int | None) -> OnOffer:
    home, on_boards = await _home(db, member_id, guild_id)
    week_end = (await guilds.get(db, home)).posted_through if home and on_boards else None
    if week_end and app.now().date() - week_end > 2 * WEEK:  # the posts have stopped
        week_end = None
    places = await boards.places(db, home, week_end, member_id) if home and week_end else {}
    upcoming = next_badges((await badges.progress(db, [member_id]))[member_id])
    others: dict[str, BadgeHighlight | Standing] = {
        badge_element(badge.family): BadgeHighlight(badge, done) for badge, done in reversed(upcoming)
    }
    if standing := await challenges.nearest(db, member_id, home, app.now().date()):
        others[CHALLENGES] = standing
    return OnOffer(home, week_end, places, others)


async def challenge_to_show(app: App, db: Connection, member_id: int, guild_id: int | None) -> Standing | None:
    if not (await _wishes(app, db, await members.get(db, member_id))).get(CHALLENGES, True):
        return None
    home, _ = await _home(db, member_id, guild_id)
    return await challenges.nearest(db, member_id, home, app.now().date())


async def _content(db: Connection, offer: OnOffer, element: str) -> BoardHighlight | BadgeHighlight | Standing:
    if offer.home and offer.week_end and (board := BOARD_ELEMENTS.get(element)):
        leaders = await boards.posted_podium(db, offer.home, offer.week_end, board.key)
        return BoardHighlight(board, offer.week_end, leaders, offer.places[board.key])
    return offer.others[element]


async def highlight(
    app: App, member: Member, guild_id: int | None, *, public: bool = False, seen: bool = True
) -> Highlight | None:
    """A public message would give a member's tastes away, so it carries what the server likes, and no challenge."""
    member_id, personal, pick = member.member_id, is_personal(app, member), None
    async with app.db.read() as db:
        offer = await on_offer(app, db, member_id, guild_id)
        wishes = await _wishes(app, db, member)
        if personal and not public:
            liked, recent = await estimate(app, db, member, offer.home), await personalise.recent_picks(db, member_id)
            pick = elements.personal_pick(liked, offer.elements, wishes, recent, app.random)
            element = pick.element
        else:
            turn = app.cache.turns[member_id] = app.cache.turns.get(member_id, app.random.randrange(60)) + 1
            allowed = [
                each for each in offer.elements if wishes.get(each, True) and not (public and each == CHALLENGES)
            ]
            element = elements.popular_pick(await popular(app, db, offer.home), allowed, turn)
        content = await _content(db, offer, element) if element else None

    showing_id = await _log_pick(app, member_id, pick, seen) if pick and (element or pick.chance < 1) else None
    return Highlight(element, content, showing_id) if element and content else None
