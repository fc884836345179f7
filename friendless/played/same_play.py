"""One table is often logged twice. These rules tell when, and which record then counts."""

from collections.abc import Iterable
from typing import NamedTuple

from friendless.played.table import Table


def may_be_same(table: Table, other: Table) -> bool:
    """Whether to ask. Both are of one game and day.

    One person's own entry gives way to a table without a question: see `counting`.
    """
    named, present = table.people.keys(), other.people.keys()
    if other.draft or other.struck or not named & present:
        return False
    return named <= present or (len(other.seats) > 1 and other.guild_id == table.guild_id)


class Claim(NamedTuple):
    """One logged play that stands for a member."""

    play_id: int
    times: int
    solo_entry: bool
    apart: bool  # it is known to be a play of its own


def counting(claims: Iterable[Claim]) -> set[int]:
    """Which of a member's logged plays, of one game on one day, add to their ledger.

    Someone who logged the game by themselves, perhaps with one press, meant the table that names them. Their own entry
    rests for as long as that seat covers it, so that Not me or Undo cannot cost them the play.
    """
    newest_first = sorted(claims, reverse=True)
    covered = sum(claim.times for claim in newest_first if not claim.solo_entry and not claim.apart)
    counted = set()
    for claim in newest_first:
        if claim.solo_entry and not claim.apart and claim.times <= covered:
            covered -= claim.times
        else:
            counted.add(claim.play_id)
    return counted
