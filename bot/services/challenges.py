"""Starting a challenge, seeing how far it has come, and honouring those who finish it."""

import asyncio
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import Enum, auto

from bot.app import App
from bot.services.members import today_for
from bot.services.reasons import Reason, Refused
from friendless.club.badges import BADGES, History, Progress, gains
from friendless.club.challenges import HONOUR, KINDS, Challenge, Standing, Whose
from friendless.club.tables import Shown
from friendless.days import DAY, WEEK
from friendless.paging import Page, page_of
from friendless.plays.evidence import GRACE
from friendless.plays.ledger import totals
from friendless.shelf.games import appeal
from friendless.shelf.suggestions import to_play
from friendless.typed_day import Direction, read_day
from storage import badges, challenges, club_games, club_tables, cupboard, guilds, members
from storage import shelf as shelves
from storage.database import Connection

MOST_OPEN = 5  # for one member, or one server
MOST_GAMES = 25
LONGEST = 731 * DAY
_USUAL_LENGTH = 4 * WEEK
_OFFERED = 500


class ChallengeReason(Enum):
    GONE = auto()
    TOO_MANY = auto()
    TOO_MANY_GAMES = auto()
    BAD_DEADLINE = auto()
    NOTHING_UNPLAYED = auto()
    NOTHING_UNPLAYED_HERE = auto()
    RUNS_FOR_THE_YEAR = auto()


@dataclass(frozen=True)
class Asker:
    member_id: int
    guild_id: int | None
    organiser: bool = False

    def may_change(self, challenge: Challenge) -> bool:
        return challenge.member_id == self.member_id or (self.organiser and challenge.guild_id == self.guild_id)

    def may_see(self, challenge: Challenge) -> bool:
        return challenge.member_id == self.member_id or (bool(self.guild_id) and challenge.guild_id == self.guild_id)


async def standing(db: Connection, challenge: Challenge, today: date) -> Standing:
    last = min(challenge.last, today + DAY)  # on any clock
    if challenge.member_id:
        found = await _own_standing(db, challenge, challenge.member_id, last)
    else:
        found = await _club_standing(db, challenge, last)
    return replace(found, ended=today > challenge.last)


async def _own_standing(db: Connection, challenge: Challenge, member_id: int, last: date) -> Standing:
    plays = await challenges.own_plays(db, member_id, challenge.first, last)
    aliases = await shelves.aliases(db, member_id) if challenge.chosen else {}
    for typed in aliases.keys() & challenge.chosen:
        plays[typed] += plays[aliases[typed]]
    steps = KINDS[challenge.kind].rule(plays, challenge.chosen)
    names = await shelves.names(db, member_id, [step.game_id for step in steps if step.game_id])
    return Standing(challenge, steps, await challenges.chosen_names(db, challenge.challenge_id) | names)


async def _club_standing(db: Connection, challenge: Challenge, last: date) -> Standing:
    guild_id = challenge.server
    read = await club_tables.read(db, guild_id, challenge.first, last, with_games=challenge.chosen)
    club, shown = read.games, read.shown(challenge.first, last)
    if challenge.whose == Whose.CUPBOARD:
        held = {club.id_of(each.game.id) for each in await cupboard.holdings(db, guild_id, club.all_ids)}
        shown = Shown(club, [table for table in read.logged_here if table.game_id in held], withheld=False)
    plays = Counter(dict(sorted(totals(await asyncio.to_thread(lambda: shown.log)).items())))
    for game_id in challenge.chosen:  # under the id that it was chosen by
        plays[game_id] = plays[club.id_of(game_id)]
    steps = KINDS[challenge.kind].rule(plays, challenge.chosen)
    counted_ids = [step.game_id for step in steps if step.game_id]
    names = await challenges.chosen_names(db, challenge.challenge_id)
    names |= {each: club.name(each) for each in counted_ids if club.mentions(each) or club.is_hidden(each)}
    in_steps = club.ids_of(*counted_ids)
    seats = [seat for table in shown.tables if table.game_id in in_steps for seat in table.seats]
    helpers = frozenset(seat.member_id for seat in seats if seat.on_boards)
    return Standing(challenge, steps, names, withheld=shown.withheld, helpers=helpers)


async def _all_for(db: Connection, member_id: int, guild_id: int | None, ending_from: date) -> list[Challenge]:
    own = await challenges.of_member(db, member_id, ending_from)
    return own + (await challenges.of_guild(db, guild_id, ending_from) if guild_id else [])


async def nearest(db: Connection, member_id: int, guild_id: int | None, today: date) -> Standing | None:
    """The member's unfinished challenge that ends soonest or, with none, their server's."""
    for challenge in await _all_for(db, member_id, guild_id, today):
        if not challenge.finished_at and not (found := await standing(db, challenge, today)).complete:
            return found
    return None


async def overview(app: App, asker: Asker) -> list[Standing]:
    today = await today_for(app, asker.member_id, asker.guild_id)
    async with app.db.read() as db:
        return [
            await standing(db, each, today)
            for each in await _all_for(db, asker.member_id, asker.guild_id, today - GRACE)
        ]


async def look_at(app: App, asker: Asker, challenge_id: int) -> Standing:
    today = await today_for(app, asker.member_id, asker.guild_id)
    async with app.db.read() as db:
        challenge = await challenges.get(db, challenge_id)
        if not challenge or not asker.may_see(challenge):
            raise Refused(ChallengeReason.GONE)
        return await standing(db, challenge, today)


async def draft(app: App, asker: Asker, kind: str, whose: str, last: date | str | None) -> Challenge:
    """A challenge as it would be if it started today. `last` may be as it was typed."""
    if whose != Whose.MEMBER and not (asker.guild_id and asker.organiser):
        raise Refused(Reason.FOR_ORGANISERS if asker.guild_id else Reason.ONLY_IN_A_SERVER)
    first = today = await today_for(app, asker.member_id, asker.guild_id)
    if not KINDS[kind].chosen_games:
        if isinstance(last, str):
            raise Refused(ChallengeReason.RUNS_FOR_THE_YEAR)
        first, last = today.replace(month=1, day=1), today.replace(month=12, day=31)
    elif isinstance(last, str):
        try:
            last = read_day(last, today, Direction.DEADLINE).day
        except ValueError:
            raise Refused(ChallengeReason.BAD_DEADLINE) from None
    last = last or today + _USUAL_LENGTH
    if not today <= last <= today + LONGEST:
        raise Refused(ChallengeReason.BAD_DEADLINE)
    own = whose == Whose.MEMBER
    return Challenge(0, kind, whose, asker.member_id if own else None, None if own else asker.guild_id, first, last)


async def _unplayed(db: Connection, challenge: Challenge) -> dict[int, str]:
    if challenge.whose == Whose.CLUB:
        unplayed = await challenges.unplayed_in_club(db, challenge.server, _OFFERED)
        club = await club_games.load(db, challenge.server, unplayed)
        return {club.id_of(game_id): club.name(game_id) for game_id in unplayed if not club.is_hidden(game_id)}
    if challenge.member_id:
        games = to_play(await shelves.games(db, challenge.member_id), await shelves.marks(db, challenge.member_id))
    else:
        games = to_play(await cupboard.games(db, challenge.server))
    return {game.id: game.name for game in sorted(games, key=lambda game: (-appeal(game), game.name)) if not game.plays}


async def candidates(app: App, new: Challenge, number: int) -> Page[tuple[int, str]]:
    """The unplayed games that it could be about, likeliest first."""
    async with app.db.read() as db:
        unplayed = await _unplayed(db, new)
    if not unplayed:
        raise Refused(ChallengeReason.NOTHING_UNPLAYED if new.member_id else ChallengeReason.NOTHING_UNPLAYED_HERE)
    return page_of(list(unplayed.items()), number, MOST_GAMES)


async def start(app: App, new: Challenge, game_ids: Collection[int] = ()) -> Standing:
    """Starting the same one again starts nothing, but adds any further games to it."""
    now, today = app.now(), min(app.now().date(), new.last)  # the day may not be over on the member's clock
    async with app.db.write() as db:
        if new.member_id:
            await members.ensure(db, new.member_id, now)
            present = await challenges.of_member(db, new.member_id, now.date() - DAY)
        else:
            await guilds.locked(db, new.server)
            present = await challenges.of_guild(db, new.server, now.date() - DAY)
        alike = [each for each in present if (each.kind, each.whose, each.last) == (new.kind, new.whose, new.last)]
        challenge = next((each for each in alike if not (each.finished_at and game_ids)), None)
        if not challenge and sum(not each.finished_at for each in present) >= MOST_OPEN:
            raise Refused(ChallengeReason.TOO_MANY, limit=MOST_OPEN)
        challenge = challenge or replace(new, challenge_id=await challenges.add(db, new))
        if KINDS[new.kind].chosen_games:
            chosen = {game_id: name for game_id, name in (await _unplayed(db, new)).items() if game_id in game_ids}
            if not chosen:
                raise Refused(ChallengeReason.NOTHING_UNPLAYED)
            if len(chosen.keys() | challenge.chosen) > MOST_GAMES:
                raise Refused(ChallengeReason.TOO_MANY_GAMES, limit=MOST_GAMES)
            await challenges.choose(db, challenge.challenge_id, chosen)
        await _settle(db, await challenges.get(db, challenge.challenge_id) or challenge, now)
        return await standing(db, await challenges.get(db, challenge.challenge_id) or challenge, today)


async def take_out(app: App, asker: Asker, challenge_id: int, game_id: int) -> Standing:
    """For a game that was ticked by mistake, or has been sold. The last one stays."""
    async with app.db.write() as db:
        challenge = await challenges.get(db, challenge_id)
        if not challenge or challenge.finished_at or not asker.may_change(challenge):
            raise Refused(ChallengeReason.GONE)
        if len(challenge.chosen) > 1 and challenge.last >= app.now().date() - DAY:
            await challenges.unchoose(db, challenge_id, game_id)
            await _settle(db, await challenges.get(db, challenge_id) or challenge, app.now())
    return await look_at(app, asker, challenge_id)


async def give_up(app: App, asker: Asker, challenge_id: int) -> None:
    async with app.db.write() as db:
        challenge = await challenges.get(db, challenge_id)
        if not challenge or challenge.finished_at or not asker.may_change(challenge):
            raise Refused(ChallengeReason.GONE)
        await challenges.drop(db, challenge_id)


async def follow_plays(db: Connection, member_id: int, now: datetime) -> list[str]:
    """After the member's plays have changed. Returns the badges that finishing a challenge has just earned."""
    earned = []
    for challenge in await challenges.of_member(db, member_id, now.date() - GRACE):
        earned += await _settle(db, challenge, now)
    return earned


async def close_week(db: Connection, guild_id: int, now: datetime) -> None:
    """A server's challenge is declared finished with its post, like its other honours."""
    for challenge in await challenges.of_guild(db, guild_id, now.date() - GRACE):
        if not challenge.finished_at:
            await _settle(db, challenge, now)


async def settle_unposted(app: App) -> None:
    """A server with no weekly post finishes its challenges too."""
    now = app.now()
    async with app.db.read() as db:
        guild_ids = await challenges.guilds_with_open(db, now.date() - GRACE)
    for guild_id in guild_ids:
        async with app.db.write() as db:
            if not (await guilds.get(db, guild_id, lock=True)).posting:
                await close_week(db, guild_id, now)


async def for_post(db: Connection, guild_id: int, week_start: date, made_at: datetime) -> list[Standing]:
    """The server's challenges that are running, or that were finished for this very post."""
    found = await challenges.of_guild(db, guild_id, week_start)
    news = [each for each in found if not each.finished_at or each.finished_at > made_at - WEEK + DAY]
    return [await standing(db, each, made_at.date()) for each in news]


async def _settle(db: Connection, challenge: Challenge, now: datetime) -> list[str]:
    """Mark it as finished or, if the play that did so has just been taken back, as open again."""
    if challenge.finished_at and challenge.finished_at < now - GRACE:
        return []
    found = await standing(db, challenge, now.date())
    if found.complete == bool(challenge.finished_at):
        return []
    await challenges.set_finished(db, challenge.challenge_id, now if found.complete else None)
    if challenge.member_id:
        return await _honour(db, [challenge.member_id], 1 if found.complete else -1, now)
    helpers = sorted(found.helpers) if found.complete else []
    await members.lock_all(db, helpers)
    return await _honour(db, helpers, 1, now)


async def _honour(db: Connection, member_ids: Sequence[int], change: int, now: datetime) -> list[str]:
    honours, progress = await badges.honours_of(db, member_ids), await badges.progress(db, member_ids)
    changes: dict[int, dict[str, Progress]] = {}
    for member_id in member_ids:
        before = History(honours=honours[member_id].copy())
        honours[member_id][HONOUR] = max(honours[member_id][HONOUR] + change, 0)
        after = History(honours=honours[member_id])
        lost = {key: Progress() for key, each in BADGES.items() if each.rule(after) < each.goal <= each.rule(before)}
        changes[member_id] = lost | gains(
            after, dict.fromkeys(BADGES, Progress()) | progress[member_id], now, quiet=False
        )
    await badges.save_honours(db, honours)
    await badges.save_progress(db, changes)
    return [key for changed in changes.values() for key, state in changed.items() if state.earned_at]
