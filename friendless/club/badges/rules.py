"""The badges. Each rule says how far a member has come toward its goal."""

from itertools import groupby, pairwise

from friendless import metrics
from friendless.club import challenges
from friendless.club.badges.awards import History, badge
from friendless.shelf.games import MIN_SHELF
from friendless.shelf.timeline import DUSTY


@badge("First Dime", "Play one game 10 times.", "achievement", goal=10)
def dime(history: History) -> int:
    return max(history.plays, default=0)


@badge("Quarter Master", "Play one game 25 times.", "achievement", goal=25)
def quarter(history: History) -> int:
    return dime(history)


@badge("Top Dollar", "Play one game 100 times.", "achievement", goal=100)
def dollar(history: History) -> int:
    return dime(history)


@badge("Ten by Ten", "Play ten games ten times each.", "achievement", goal=100)
def ten_by_ten(history: History) -> int:
    return sum(min(plays, 10) for plays in sorted(history.plays)[-10:])


@badge("Above Water", f"Reach Friendless 1 with {MIN_SHELF} games or more.", "achievement", goal=100, percent=True)
def above_water(history: History) -> int:
    return _percent_of_shelf(history, missing=max(-metrics.friendless(history.plays), 0))


@badge("Clean Shelf", f"Leave no game unplayed, with {MIN_SHELF} games or more.", "achievement", goal=100, percent=True)
def clean_shelf(history: History) -> int:
    return _percent_of_shelf(history, missing=history.plays.count(0))


def _percent_of_shelf(history: History, missing: int) -> int:
    return 100 * (len(history.games) - missing) // max(len(history.games), MIN_SHELF)


@badge("Finisher", "Finish a challenge, or play a part in one that your club finishes.", "achievement")
def finisher(history: History) -> int:
    return history.honours[challenges.HONOUR]


@badge("Shrink Ripper", "Play a game that was waiting unplayed on your shelf.", "exploration")
def shrink_ripper(history: History) -> int:
    return len({credit.game_id for credit in history.credits if credit.is_first_play})


@badge("Dust Buster", "Play five games that were waiting unplayed.", "exploration", goal=5)
def dust_buster(history: History) -> int:
    return shrink_ripper(history)


@badge("Trailblazer", "Play 25 games that were waiting unplayed.", "exploration", goal=25)
def trailblazer(history: History) -> int:
    return shrink_ripper(history)


@badge("Old Flame", "Return to a game after a year or more away.", "exploration")
def old_flame(history: History) -> int:
    return sum(one[0] == two[0] and two[1] - one[1] >= DUSTY for one, two in pairwise(history.dated_plays))


@badge("Pull Up a Chair", "Play a game that is new to you, whoever owns it.", "exploration")
def pull_up_a_chair(history: History) -> int:
    return len({credit.game_id for credit in history.credits if credit.prior == 0})


@badge("Open Mind", "Play ten games that are new to you, whoever owns them.", "exploration", goal=10)
def open_mind(history: History) -> int:
    return pull_up_a_chair(history)


@badge("Good Company", "Join in on a clubmate's first play of their game.", "company")
def good_company(history: History) -> int:
    return history.honours["table_mate"]


@badge("Welcome Party", "Join in on ten of your clubmates' first plays.", "company", goal=10)
def welcome_party(history: History) -> int:
    return good_company(history)


@badge("Team Player", "Add a first play to a club goal that is met.", "company")
def team_player(history: History) -> int:
    return history.honours["goal"]


@badge("On a Roll", "Play from your shelf four weeks in a row.", "competition", goal=4, streak=True)
def on_a_roll(history: History) -> int:
    runs = groupby(week - position for position, week in enumerate(sorted(history.weeks)))
    return max((len(list(run)) for _, run in runs), default=0)


@badge("Season Ticket", "Play from your shelf 13 weeks in a row.", "competition", goal=13, streak=True)
def season_ticket(history: History) -> int:
    return on_a_roll(history)


@badge("Week Winner", "Top a week's shelf points, with someone to beat.", "competition")
def week_winner(history: History) -> int:
    return history.honours["won"]


@badge("Podium Regular", "Finish in a week's top three five times.", "competition", goal=5)
def podium_regular(history: History) -> int:
    return history.honours["podium"]
