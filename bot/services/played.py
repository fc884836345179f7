"""Logging a play in Discord. Naming someone is not their consent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import NamedTuple

from bot.app import App
from bot.services import challenges, ledger
from bot.services.reasons import Reason, Refused
from friendless import typed_day
from friendless.club.badges import BADGES
from friendless.club.games import ClubGames
from friendless.days import DAY
from friendless.plays.evidence import GRACE
from friendless.plays.ledger import Credit
from friendless.shelf.games import Title
from friendless.shelf.titles import is_bgg
from storage import badges, club_games, cupboard, guilds, members, played, plays
from storage import shelf as shelves
from storage.database import Connection
from storage.played import LoggedPlay, Player, State

MAX_TIMES = 50  # in one command
PLAYS_A_DAY = 200  # on one day, and commands in any 24 hours


@dataclass(frozen=True)
class NewPlay:
    origin: str  # names the command or button, which logs only once
    guild_id: int | None
    logger_id: int
    people: Mapping[int, str]  # everyone's name, the logger's too
    game: Title
    day: date
    today: date
    times: int = 1
    guests: int = 0
    winner_id: int | None = None


class Booking(NamedTuple):
    """What counting a play has just done for one member."""

    added: bool = True  # False if another source had reported it
    badges: Sequence[str] = ()
    plays_before: int = 0  # of this game, on any day
    points: float = 0  # gained in all, which for a play that is logged late is not that day's credit


@dataclass(frozen=True)
class Logged:
    play: LoggedPlay
    credits: Mapping[int, Credit]  # of those whose scores may be shown here, unless the game had scored that day
    effects: Mapping[int, Booking] = field(default_factory=dict)
    repeated: bool = False  # this command or button had logged it before
    cupboard: Mapping[int, int] = field(default_factory=dict)  # by member: the cupboard's earlier plays of the game


@dataclass(frozen=True)
class WhichGame:
    draft: LoggedPlay
    candidates: Sequence[Title]


@dataclass(frozen=True)
class SameTable:
    """The same game has been logged for the same day, with some of the same people."""

    draft: LoggedPlay
    earlier: LoggedPlay

    @property
    def newcomers(self) -> list[Player]:
        return [player for player in self.draft.players if not self.earlier.player(player.member_id)]


Outcome = Logged | WhichGame | SameTable


def day_of(typed: str | None, today: date) -> date:
    try:
        return typed_day.read_day(typed or "", today, typed_day.Direction.PAST).day
    except typed_day.FutureDay:
        raise Refused(Reason.FUTURE_DAY) from None
    except typed_day.AmbiguousDay:
        raise Refused(Reason.AMBIGUOUS_DAY, typed=typed or "") from None
    except typed_day.UnreadableDay:
        raise Refused(Reason.UNREADABLE_DAY, typed=typed or "") from None


async def log_play(app: App, new: NewPlay, candidates: Sequence[Title] = ()) -> Outcome:
    """With `candidates`, the play waits as a draft until the logger says which game they meant."""
    now = app.now()
    async with app.db.write() as db:
        if new.guild_id:  # newcomers have no row to lock, so two of them logging one table take turns by the server's
            await guilds.locked(db, new.guild_id)
        await members.lock_all(db, new.people)
        await members.ensure(db, new.logger_id, now)
        title = await _title_to_store(db, new.guild_id, new.game)
        play_id = await played.add(db, new.origin, new.guild_id, (new.game.id, title), new.guests, now)
        if not play_id:
            [play] = await played.from_origins(db, [new.origin])
            if not play.in_state(State.DRAFT):
                return await view(db, play.play_id, repeated=True)
        else:
            if await played.logged_since(db, new.logger_id, now - DAY) >= PLAYS_A_DAY:
                raise Refused(Reason.TOO_MANY_TODAY, limit=PLAYS_A_DAY)
            earns_points = new.day >= new.today - GRACE
            people = [
                Player(
                    person,
                    name,
                    State.DRAFT,
                    person == new.logger_id,
                    person == new.winner_id,
                    new.game.id,
                    new.day,
                    new.times,
                    earns_points,
                )
                for person, name in new.people.items()
            ]
            await played.seat(db, play_id, people)
            await played.grow(db, play_id, len(people))
            play = await require(db, play_id)
        outcome = WhichGame(play, candidates) if candidates else await _unless_logged_before(db, play, now)
    app.wake()
    return outcome


async def choose_game(app: App, member_id: int, play_id: int, game: Title | None) -> Outcome:
    """None keeps the title as it was typed."""
    async with app.db.write() as db:
        draft = await _own_draft(db, member_id, play_id)
        if game:
            await played.set_game(db, play_id, game.id, await _title_to_store(db, draft.guild_id, game))
        outcome = await _unless_logged_before(db, await require(db, play_id), app.now())
    app.wake()
    return outcome


async def cancel_draft(app: App, member_id: int, play_id: int) -> None:
    async with app.db.write() as db:
        draft = await _own_draft(db, member_id, play_id)
        await played.unseat(db, play_id, [player.member_id for player in draft.players])


async def log_as_another(app: App, member_id: int, play_id: int) -> Logged:
    """It was a further play, and not the one that was logged before."""
    async with app.db.write() as db:
        draft = await _own_draft(db, member_id, play_id)
        logged = await view(db, play_id, await _admit(db, draft, draft.players, app.now(), another=True))
    app.wake()
    return logged


async def add_to_earlier(app: App, member_id: int, play_id: int) -> Logged:
    """It was the same play, with more people than were named the first time."""
    now = app.now()
    async with app.db.write() as db:
        draft = await _own_draft(db, member_id, play_id)
        earlier = await _same_table(db, draft)
        if not earlier:
            return await view(db, play_id, await _admit(db, draft, draft.players, now))
        newcomers = SameTable(draft, earlier).newcomers
        await played.unseat(db, play_id, [player.member_id for player in draft.players])
        await played.seat(db, earlier.play_id, [player._replace(logger=False, won=False) for player in newcomers])
        await played.grow(db, earlier.play_id, len(newcomers))
        await _take_winner(db, draft, earlier)
        joined = await require(db, earlier.play_id)
        newcomers = [player for player in joined.players if not earlier.player(player.member_id)]
        effects = await _admit(db, joined, newcomers, now, logger_id=member_id)
        logged = await view(db, earlier.play_id, effects)
    app.wake()
    return logged


async def require(db: Connection, play_id: int) -> LoggedPlay:
    play = await played.get(db, play_id)
    if not play:
        raise Refused(Reason.PLAY_GONE)
    return play


async def locked(db: Connection, play_id: int) -> LoggedPlay:
    """The play, once nobody else can change it or its players' records."""
    await played.lock(db, play_id)
    play = await require(db, play_id)
    await members.lock_all(db, [player.member_id for player in play.players])
    return await require(db, play_id)


async def _own_draft(db: Connection, member_id: int, play_id: int) -> LoggedPlay:
    draft = await locked(db, play_id)
    if not draft.in_state(State.DRAFT) or draft.players[0].member_id != member_id:
        raise Refused(Reason.QUESTION_GONE)
    return draft


async def _unless_logged_before(db: Connection, draft: LoggedPlay, now: datetime) -> Logged | SameTable:
    """Two people at one table often both log it."""
    earlier, logger_id = await _same_table(db, draft), draft.players[0].member_id
    if not earlier:
        return await view(db, draft.play_id, await _admit(db, draft, draft.players, now))
    if (own := earlier.player(logger_id)) and own.state == State.ASKED:  # logging it is as good as That's me
        await book(db, earlier, own, now)
    if own and not SameTable(draft, earlier).newcomers:  # so that the other's Undo leaves them their play
        await played.change(db, earlier.play_id, logger_id, logger=True)
    if not SameTable(draft, earlier).newcomers:
        await _take_winner(db, draft, earlier)
    return SameTable(draft, await require(db, earlier.play_id))


async def _take_winner(db: Connection, draft: LoggedPlay, earlier: LoggedPlay) -> None:
    """The second person to log a play may know what the first left out."""
    if not any(player.won for player in earlier.players):
        for player in draft.players:
            await played.change(db, earlier.play_id, player.member_id, won=player.won)


async def _same_table(db: Connection, draft: LoggedPlay) -> LoggedPlay | None:
    logger, named = draft.players[0], {player.member_id for player in draft.players}
    for play in await played.of_game_on(db, named, draft.game_id, logger.day):
        present = {player.member_id for player in play.in_state(State.COUNTED, State.ASKED)}
        # One person's own entry gives way to the table without a question: see `settle_solo_entries`.
        if named <= present or (len(play.players) > 1 and play.guild_id == draft.guild_id):
            return play
    return None


async def _admit(
    db: Connection,
    play: LoggedPlay,
    people: Sequence[Player],
    now: datetime,
    logger_id: int | None = None,
    another: bool = False,
) -> dict[int, Booking]:
    """Count the play for the logger and for those who have agreed to that, and ask the others."""
    logger_id, guild_id = logger_id or play.players[0].member_id, play.guild_id or 0
    # Where proof is required, the word of someone who has none does not count for others.
    trusted = not (await guilds.get(db, guild_id)).require_proof or (await guilds.joined_by(db, logger_id)).get(
        guild_id
    )
    club = await club_games.load(db, play.guild_id, [play.game_id], also=[player.member_id for player in people])
    effects = {}
    for player in sorted(people):
        member = await members.get(db, player.member_id)
        agreed = (
            trusted and member and not member.ask_first and guild_id in await guilds.joined_by(db, player.member_id)
        )
        if player.member_id == logger_id or (agreed and not await _over_limit(db, player)):
            effects[player.member_id] = await book(db, play, player._replace(another=another), now, club)
        else:
            await played.change(db, play.play_id, player.member_id, state=State.ASKED.value, another=another)
    return effects


async def _over_limit(db: Connection, player: Player) -> bool:
    return await played.times_on(db, player.member_id, player.day) + player.times > PLAYS_A_DAY


async def book(
    db: Connection, play: LoggedPlay, player: Player, now: datetime, club: ClubGames | None = None
) -> Booking:
    """Put the play into one player's ledger."""
    member_id = player.member_id
    if player.state != State.COUNTED and await _over_limit(db, player):
        raise Refused(Reason.TOO_MANY_TODAY, limit=PLAYS_A_DAY)
    member = await members.ensure(db, member_id, now)
    if BADGES.keys() - (await badges.progress(db, [member_id]))[member_id].keys():
        await ledger.recompute(db, member, now)  # so that what this play earns can be told from old history
    if not club:
        club = await club_games.load(db, play.guild_id, [play.game_id], also=[member_id])
    own_alias = (await shelves.aliases(db, member_id)).get(play.game_id)
    game_id = own_alias or club.own_copy(member_id, play.game_id)

    revision = member.revision + 1
    await played.seat(db, play.play_id, [player._replace(state=State.COUNTED, game_id=game_id, revision=revision)])
    await settle_solo_entries(db, member_id, game_id, player.day)
    await members.change(db, member_id, revision=revision)
    if not await shelves.title(db, member_id, game_id):
        await shelves.remember_names(db, member_id, {game_id: play.title})
    old, new = await ledger.add_logged_play(db, await members.ensure(db, member_id, now), game_id, now)
    earned = [key for key in BADGES if key in new.earned and key not in old.earned and not new.badges[key].quiet]
    earned += await challenges.follow_plays(db, member_id, now)
    before = sum(old.ledger.log.values())
    return Booking(
        sum(new.ledger.log.values()) > before,
        earned,
        before + (game_id in old.marks.played_before),
        new.points - old.points,
    )


async def _title_to_store(db: Connection, guild_id: int | None, game: Title) -> str:
    """What one member calls their copy of a known game is theirs alone."""
    if not is_bgg(game.id):
        return game.name
    club = await club_games.load(db, guild_id, [game.id])
    return club.given_name(game.id) if club.is_known(game.id) else game.name


async def settle_solo_entries(db: Connection, member_id: int, game_id: int, day: date) -> None:
    """Someone who logged a game by themselves, perhaps with one press, meant the table that names them that day.

    Their own entry rests for as long as that seat covers it, so that Not me or Undo cannot cost them the play.
    """
    own = [
        (play, play.player(member_id)) for play in await played.of_game_on(db, [member_id], game_id, day, resting=True)
    ]
    seats = [(play, player) for play, player in own if player and not player.another and player.state != State.ASKED]
    covered = sum(player.times for play, player in seats if len(play.players) > 1 and player.state == State.COUNTED)
    for play, player in seats:
        if len(play.players) == 1:
            state = State.RESTING if player.times <= covered else State.COUNTED
            await played.change(db, play.play_id, member_id, state=state.value)
            covered -= player.times if state == State.RESTING else 0


async def view(
    db: Connection, play_id: int, effects: Mapping[int, Booking] | None = None, repeated: bool = False
) -> Logged:
    play, credits, effects = await require(db, play_id), {}, dict(effects or {})
    for player in play.in_state(State.COUNTED):
        member_id, day = player.member_id, player.day
        if not player.logger and not (await guilds.joined_by(db, member_id)).get(play.guild_id or 0):
            effects.pop(member_id, None)
        elif await plays.times_played(db, member_id, player.game_id, day) <= player.times:
            for credit in await plays.credits(db, member_id, day, day, player.game_id):
                credits[member_id] = credit
    priors = {}
    if guild_id := play.guild_id:
        club = await club_games.load(db, guild_id, [play.game_id])
        if club.is_known(play.game_id):
            play = replace(play, title=club.name(play.game_id))
        priors = (await cupboard.part(db, guild_id, club)).priors if credits else {}
    shared = dict.fromkeys(credits, priors[play_id]) if play_id in priors else {}
    return Logged(play, credits, effects, repeated, shared)


async def is_newcomer(app: App, member_id: int) -> bool:
    """Whether the member has exactly one play logged here."""
    async with app.db.read() as db:
        return await played.counted_for(db, member_id, most=2) == 1
