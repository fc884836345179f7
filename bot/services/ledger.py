"""Storing a member's rebuilt record, with all that follows from it."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.services import challenges
from bot.services.nudge_outcomes import follow_credits
from friendless import metrics
from friendless.club.badges import BADGES, History, Progress, assess, gains
from friendless.days import WEEK, DaySet
from friendless.plays.aliases import Aliases, rename_record
from friendless.plays.ledger import Credit, rebuild
from friendless.plays.record import Record, no_longer_earned, recent_badges, settle
from friendless.shelf.games import counted
from storage import badges, differences, members, plays
from storage import shelf as shelves
from storage.database import Connection
from storage.history import remember_figures
from storage.members import Member

_LONGEST_STREAK = 16 * WEEK  # that a badge asks for, and the time in which a play may be logged late


@dataclass(frozen=True)
class Change:
    """What storing a record in place of another comes to. Working it out is slow, and needs no database."""

    rows: Sequence[differences.Difference]
    old_credits: Sequence[Credit]
    new_credits: Sequence[Credit]
    counts: Sequence[int]
    play_days: DaySet
    revision: int
    leaving: Mapping[int, str]  # the names of played games that are no longer owned
    retitled: Sequence[int] | None  # games that are new or renamed; None if the shelf's titles are as they were

    @classmethod
    def between(cls, old: Record, new: Record) -> "Change":
        before, owned = ({game.id: game.name for game in record.ledger.games} for record in (old, new))
        return cls(
            rows=plays.changes(old, new),
            old_credits=old.ledger.credits,
            new_credits=new.ledger.credits,
            counts=new.history.plays,
            play_days=DaySet.of(credit.day for credit in new.ledger.credits if credit.owned),
            revision=new.evidence.revision,
            leaving={game.id: game.name for game in old.ledger.games if game.plays and game.id not in owned},
            retitled=None if owned == before else [game_id for game_id, _ in owned.items() - before.items()],
        )

    async def write(self, db: Connection, member: Member, now: datetime) -> None:
        """Call with the member locked."""
        for difference in self.rows:
            await differences.write(db, member.member_id, difference)
        await follow_credits(db, member, self.old_credits, self.new_credits, now)
        await _save_figures(db, member.member_id, self.counts, self.play_days, now)
        await members.change(db, member.member_id, revision=self.revision)
        if self.retitled is not None:
            await shelves.note_titles(db, member.member_id, self.retitled, now)
        await shelves.remember_names(db, member.member_id, self.leaving)
        await challenges.follow_plays(db, member.member_id, now)


async def save(db: Connection, member: Member, old: Record, new: Record, now: datetime) -> None:
    """Call with the member locked."""
    await (await asyncio.to_thread(Change.between, old, new)).write(db, member, now)


async def _save_rows(db: Connection, member: Member, old: Record, new: Record, now: datetime) -> None:
    for difference in await asyncio.to_thread(plays.changes, old, new):
        await differences.write(db, member.member_id, difference)
    await follow_credits(db, member, old.ledger.credits, new.ledger.credits, now)


async def change(db: Connection, member: Member, now: datetime, edit: Callable[[Record], Record]) -> Record:
    """Edit the member's evidence or marks, and bring everything else in line. Call with the member locked."""
    old = await plays.record_to_change(db, member)

    def rebuilt() -> Record:
        edited = edit(old)
        evidence = replace(edited.evidence, revision=edited.evidence.revision + 1)
        return settle(edited, evidence, edited.marks, now)

    new = await asyncio.to_thread(rebuilt)
    await save(db, member, old, new, now)
    return new


async def recompute(db: Connection, member: Member, now: datetime) -> Record:
    """After a change to the stored marks, or to plays that were logged here."""
    return await change(db, member, now, lambda record: record)


async def rebuild_game(db: Connection, member: Member, game_id: int, now: datetime) -> tuple[Record, Record]:
    """After a play is logged, changed or taken back: rebuild that game alone, so that a long history costs nothing.

    Returns that game's part of the record, before and after. Call with the member locked.
    """
    member_id = member.member_id
    old = await plays.record_to_change(db, member, game_id)
    new = replace(old, ledger=await asyncio.to_thread(rebuild, old.evidence, old.marks, old.ledger.credits, now.date()))
    await _save_rows(db, member, old, new, now)

    # As much of the history as one play can bear on.
    log = {**await plays.days_with_own_games(db, member_id, now.date() - _LONGEST_STREAK), **new.ledger.log}
    credits = {*await plays.first_credits(db, member_id), *new.ledger.credits}
    history = History(counted(await shelves.games(db, member_id), old.marks), log, list(credits), old.honours)
    quiet = set(new.ledger.credits) <= set(old.ledger.credits)
    if Counter(old.ledger.log) - Counter(new.ledger.log):
        progress = dict.fromkeys(await _withdrawn(db, member_id, old, history, now), Progress())
        progress |= assess(history, {**old.badges, **progress}, now, quiet)
    else:
        progress = gains(history, old.badges, now, quiet)
    await badges.save_progress(db, {member_id: progress})

    days_before, days_now = ({each.day for each in part.ledger.credits if each.owned} for part in (old, new))
    days = DaySet.from_bytes(member.play_days).bits | DaySet.of(days_now).bits
    for day in days_before - days_now:
        if not any(each.owned for each in await plays.credits(db, member_id, day, day)):
            days &= ~DaySet.of([day]).bits
    await _save_figures(db, member_id, history.plays, DaySet(days), now)
    return old, replace(new, badges={**old.badges, **progress})


async def _withdrawn(db: Connection, member_id: int, old: Record, after: History, now: datetime) -> list[str]:
    """The recent badges that rested on plays which one game has just lost. `old` is that game's part of the record."""
    was = {game.id: game for game in old.ledger.games}
    before = History(
        [was.get(game.id, game) for game in after.games],
        {**after.log, **old.ledger.log},
        [*after.credits, *old.ledger.credits],
        after.honours,
    )
    lost = no_longer_earned(recent_badges(old, now), before, after)
    if any(BADGES[key].rule(replace(before, log={})) < BADGES[key].goal for key in lost):
        # It is earned by dates, and older ones than were read may earn it still.
        lost = no_longer_earned(lost, before, replace(after, log=await plays.log(db, member_id)))
    return lost


async def _save_figures(
    db: Connection, member_id: int, counts: Sequence[int], play_days: DaySet, now: datetime
) -> None:
    """What the boards read, so that they never read a shelf."""
    cfm, friendless = metrics.cfm(counts), metrics.friendless(counts)
    await members.change(
        db, member_id, shelf_size=len(counts), cfm=cfm, friendless=friendless, play_days=play_days.to_bytes()
    )
    await remember_figures(db, member_id, counts, now)


async def match_games(db: Connection, member: Member, aliases: Aliases, now: datetime) -> Record:
    """Typed games have turned out to be these others."""
    await shelves.save_aliases(db, member.member_id, aliases)
    return await change(db, member, now, lambda record: rename_record(record, aliases))
