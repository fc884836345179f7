"""The boards. All use λ 0.3 and leave expansions out, so that members' own settings give no edge."""

from friendless.club.boards import units
from friendless.club.boards.ranking import Club, Entrant, board
from friendless.days import WEEK
from friendless.plays import ledger
from friendless.shelf.games import MIN_SHELF
from friendless.wording import N_


@board(
    N_("Shelf points"),
    N_("A first play of your own game, or the club cupboard's, earns 25.9 points. Each later play earns less."),
    units.points,
    1,
)
def points(member: Entrant, club: Club) -> float:
    return sum(ledger.points(credit.prior) for credit in member.owned_plays)


@board(N_("First plays"), N_("Unplayed games from your shelf or the cupboard, played at last."), units.games)
def first_plays(member: Entrant, club: Club) -> int:
    return sum(credit.is_first_play for credit in member.owned_plays)


@board(N_("Different games"), N_("How many different games you played from your shelf or the cupboard."), units.games)
def variety(member: Entrant, club: Club) -> int:
    return len({credit.game_id for credit in member.owned_plays})


@board(N_("Games played"), N_("Any game, whoever owns it. Each counts once a day."), units.plays)
def games_played(member: Entrant, club: Club) -> int:
    return len(member.credits)


@board(N_("New to me"), N_("Games that you played for the first time, whoever owns them."), units.games)
def new_to_me(member: Entrant, club: Club) -> int:
    return sum(credit.prior == 0 for credit in member.credits)


@board(N_("Weeks in a row"), N_("How many weeks running you have played one of your own games."), units.weeks)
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


# Translators: a leaderboard's title: how often someone took part in a clubmate's first play of a game
@board(
    N_("First plays joined"), N_("You were there when a clubmate played their game for the first time."), units.plays
)
def table_mate(member: Entrant, club: Club) -> int:
    return len(club.first_plays_joined(member))


@board(
    N_("Best-used shelves (CFM)"),
    N_("CFM is like average plays per game, but rarely played games pull it down. For shelves of 10 games or more."),
    decimals=2,
    whole_shelf=True,
)
def cfm(member: Entrant, club: Club) -> float | None:
    return member.cfm if member.shelf_size >= MIN_SHELF else None


@board(
    N_("Friendless score"),
    N_("It rises as your least-played games get played. For shelves of 10 games or more."),
    whole_shelf=True,
)
def friendless(member: Entrant, club: Club) -> int | None:
    return member.friendless if member.shelf_size >= MIN_SHELF and member.cfm > 0 else None
