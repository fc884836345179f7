"""The boards. All use λ 0.3 and leave expansions out, so that members' own settings give no edge."""

from friendless.club.boards.ranking import Club, Entrant, board
from friendless.days import WEEK
from friendless.plays import ledger
from friendless.shelf.games import MIN_SHELF


@board(
    "Shelf points",
    "A first play of your own game, or the cupboard's, earns 25.9, the next 19.2, and so on down.",
    "pts",
    1,
)
def points(member: Entrant, club: Club) -> float:
    return sum(ledger.points(credit.prior) for credit in member.owned_plays)


@board("First plays", "Games taken off the unplayed pile.", "game")
def first_plays(member: Entrant, club: Club) -> int:
    return sum(credit.is_first_play for credit in member.owned_plays)


@board("Variety", "Different games played from your own shelf or the cupboard.", "game")
def variety(member: Entrant, club: Club) -> int:
    return len({credit.game_id for credit in member.owned_plays})


@board("Games played", "Any game, whoever owns it. Each counts once a day.", "play")
def games_played(member: Entrant, club: Club) -> int:
    return len(member.credits)


@board("New to me", "Games played for the first time, whoever owns them.", "game")
def new_to_me(member: Entrant, club: Club) -> int:
    return sum(credit.prior == 0 for credit in member.credits)


@board("Weekly streak", "Weeks in a row with a game from your own shelf.", "week")
def streak(member: Entrant, club: Club) -> int:
    period = club.period
    # A week that is still running has broken nobody's streak yet.
    week = period.week_start
    oldest = min(period.first, week - WEEK) if period.running else period.first
    longest, days = 0, member.play_days.until(period.last)
    while week + WEEK > oldest:
        run = days.streak(week)
        longest = max(longest, run)
        week -= max(run, 1) * WEEK
    return longest


@board("Table mate", "Being at the table when a clubmate plays their game for the first time.", "time")
def table_mate(member: Entrant, club: Club) -> int:
    return len(club.first_plays_joined(member))


@board("CFM table", f"The best-used shelves of {MIN_SHELF} games or more.", decimals=2, whole_shelf=True)
def cfm(member: Entrant, club: Club) -> float | None:
    return member.cfm if member.shelf_size >= MIN_SHELF else None


@board("Friendless table", f"The highest Friendless metric on shelves of {MIN_SHELF} games or more.", whole_shelf=True)
def friendless(member: Entrant, club: Club) -> int | None:
    return member.friendless if member.shelf_size >= MIN_SHELF and member.cfm > 0 else None
