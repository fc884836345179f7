"""The badges. Each rule says how far a member has come toward its goal.

A name is a short, playful title: a translation needs its spirit, and not its words.
"""

from itertools import groupby, pairwise

from friendless import metrics
from friendless.club import challenges
from friendless.club.badges.awards import History, badge
from friendless.shelf.games import MIN_SHELF
from friendless.shelf.timeline import DUSTY
from friendless.wording import N_


@badge(
    # Translators: a badge's name. A dime (10 cents) is players' slang for a game played 10 times.
    N_("First Dime"),
    N_("Play one game 10 times."),
    "achievement",
    goal=10,
)
def dime(history: History) -> int:
    return max(history.plays, default=0)


@badge(
    # Translators: a badge's name. A pun: a quarter (25 cents) is players' slang for a game played 25 times.
    N_("Quarter Master"),
    N_("Play one game 25 times."),
    "achievement",
    goal=25,
)
def quarter(history: History) -> int:
    return dime(history)


@badge(
    # Translators: a badge's name. A pun on "the highest price": a dollar is players' slang for a game played 100 times.
    N_("Top Dollar"),
    N_("Play one game 100 times."),
    "achievement",
    goal=100,
)
def dollar(history: History) -> int:
    return dime(history)


@badge(
    # Translators: a badge's name. Ten games played ten times each, which players write as 10×10.
    N_("Ten by Ten"),
    N_("Play ten games ten times each."),
    "achievement",
    goal=100,
)
def ten_by_ten(history: History) -> int:
    return sum(min(plays, 10) for plays in sorted(history.plays)[-10:])


@badge(
    # Translators: a badge's name. As in "keep your head above water": the score has risen above zero.
    N_("Above Water"),
    N_("Reach a Friendless score of 1, with ten games or more."),
    "achievement",
    goal=100,
    percent=True,
)
def above_water(history: History) -> int:
    return _percent_of_shelf(history, missing=max(-metrics.friendless(history.plays), 0))


@badge(
    # Translators: a badge's name. Like "a clean slate": no unplayed game is left.
    N_("Clean Shelf"),
    N_("Leave no game unplayed, on a shelf of ten or more."),
    "achievement",
    goal=100,
    percent=True,
)
def clean_shelf(history: History) -> int:
    return _percent_of_shelf(history, missing=history.plays.count(0))


def _percent_of_shelf(history: History, missing: int) -> int:
    return 100 * (len(history.games) - missing) // max(len(history.games), MIN_SHELF)


@badge(
    # Translators: a badge's name. Someone who has finished a challenge, as a runner finishes a race.
    N_("Finisher"),
    N_("Finish a challenge, or help your club to finish one."),
    "achievement",
)
def finisher(history: History) -> int:
    return history.honours[challenges.HONOUR]


@badge(
    # Translators: a badge's name. Someone who tears the shrink wrap off a new box.
    N_("Shrink Ripper"),
    N_("Play a game that was waiting unplayed on your shelf."),
    "exploration",
)
def shrink_ripper(history: History) -> int:
    return len({credit.game_id for credit in history.credits if credit.is_first_play})


@badge(
    # Translators: a badge's name. Someone who gets the dust off games that were never played.
    N_("Dust Buster"),
    N_("Play five games that were waiting unplayed on your shelf."),
    "exploration",
    goal=5,
)
def dust_buster(history: History) -> int:
    return shrink_ripper(history)


@badge(
    # Translators: a badge's name. A pioneer, who has played many games for the first time.
    N_("Trailblazer"),
    N_("Play 25 games that were waiting unplayed on your shelf."),
    "exploration",
    goal=25,
)
def trailblazer(history: History) -> int:
    return shrink_ripper(history)


@badge(
    # Translators: a badge's name. A former love, met again.
    N_("Old Flame"),
    N_("Return to a game after a year or more away."),
    "exploration",
)
def old_flame(history: History) -> int:
    return sum(one[0] == two[0] and two[1] - one[1] >= DUSTY for one, two in pairwise(history.dated_plays))


@badge(
    # Translators: a badge's name. An invitation to sit down and join the table.
    N_("Pull Up a Chair"),
    N_("Play a game that is new to you, whoever owns it."),
    "exploration",
)
def pull_up_a_chair(history: History) -> int:
    return len({credit.game_id for credit in history.credits if credit.prior == 0})


@badge(
    # Translators: a badge's name. Someone who is willing to try anything.
    N_("Open Mind"),
    N_("Play ten games that are new to you, whoever owns them."),
    "exploration",
    goal=10,
)
def open_mind(history: History) -> int:
    return pull_up_a_chair(history)


@badge(
    # Translators: a badge's name. Someone who is pleasant to have at the table.
    N_("Good Company"),
    N_("Join in on a clubmate's first play of their game."),
    "company",
)
def good_company(history: History) -> int:
    return history.honours["table_mate"]


@badge(
    # Translators: a badge's name. A welcoming committee, which greets other people's new games.
    N_("Welcome Party"),
    N_("Join in on ten of your clubmates' first plays."),
    "company",
    goal=10,
)
def welcome_party(history: History) -> int:
    return good_company(history)


@badge(
    # Translators: a badge's name. Someone who helps the whole club.
    N_("Team Player"),
    N_("Add a first play to a monthly goal that the club reaches."),
    "company",
)
def team_player(history: History) -> int:
    return history.honours["goal"]


@badge(
    # Translators: a badge's name. A pun: a run of success, and a roll of the dice.
    N_("On a Roll"),
    N_("Play a game from your shelf four weeks in a row."),
    "competition",
    goal=4,
    streak=True,
)
def on_a_roll(history: History) -> int:
    runs = groupby(week - position for position, week in enumerate(sorted(history.weeks)))
    return max((len(list(run)) for _, run in runs), default=0)


@badge(
    # Translators: a badge's name. A regular's pass to every match. 13 weeks are one season.
    N_("Season Ticket"),
    N_("Play a game from your shelf 13 weeks in a row."),
    "competition",
    goal=13,
    streak=True,
)
def season_ticket(history: History) -> int:
    return on_a_roll(history)


@badge(
    # Translators: a badge's name. The winner of a week's leaderboard.
    N_("Week Winner"),
    N_("Earn the most points in a week, with someone to beat."),
    "competition",
)
def week_winner(history: History) -> int:
    return history.honours["won"]


@badge(
    # Translators: a badge's name. Someone who is often among the first three.
    N_("Podium Regular"),
    N_("Finish in a week's top three five times."),
    "competition",
    goal=5,
)
def podium_regular(history: History) -> int:
    return history.honours["podium"]
