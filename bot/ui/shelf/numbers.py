"""A shelf's further numbers, two shelves side by side, and what the numbers mean."""

from collections.abc import Sequence

from bot.services.shelf import Comparison, ShelfRequest
from bot.ui.controls import Button, button
from bot.ui.culling import cull_button
from bot.ui.next_steps import my_statistics_button
from bot.ui.reply import Reply
from bot.ui.shelf_wording import NAME_NOTE, advice, coin_names, h_meaning, most_played, rate_words, share_played
from bot.ui.text import bold_title, person, title
from friendless.metrics import DEFAULT_RATE, utilisation
from friendless.shelf.games import Game
from friendless.shelf.report import MetricsReport
from friendless.wording import first_few, gettext, ngettext, number, percent
from storage.members import Member

_LESSONS_NAMED = 3


def meanings_button(rate: float) -> Button:
    return button(gettext("What do these mean?"), "meanings", repr(rate))


def numbers_message(request: ShelfRequest, member: Member, report: MetricsReport) -> Reply:
    now = report.numbers
    plays = ngettext(
        "**{count} play** · That is {average} for each game, on average.",
        "**{count} plays** · That is {average} for each game, on average.",
        now.plays,
    )
    use = gettext("**Utilisation {share}** · How much use the shelf has had. First plays add the most.")
    lines = [
        plays.format(count=number(now.plays), average=number(now.mean_plays, 2)),
        use.format(share=percent(now.utilisation)),
        " · ".join([gettext("**h-index {index}**").format(index=number(now.h_index)), h_meaning(now.h_index)]),
        # Translators: players name a game with 5 plays a nickel, one with 10 a dime, and so on
        " · ".join([gettext("**Coins**"), coin_names(now)]),
    ]
    heading = gettext("Your shelf in numbers") if request.own else gettext("{name}'s shelf in numbers")
    reply = Reply.of(heading.format(name=person(request.owner_name)), " · ".join(_contents(member, report)))
    reply.item("\n".join(lines)).section(gettext("The shortest way up"), advice(report, bold_title))
    if request.own:
        reply.controls = [cull_button(), my_statistics_button()]
    reply.controls.append(meanings_button(report.rate))
    if report.rate != DEFAULT_RATE:
        reply.footer(rate_words(report.rate))
    return reply.credit_bgg_for(game.id for game in report.ranked)


def _contents(member: Member, report: MetricsReport) -> list[str]:
    games, expansions, unplayed = report.base_games, report.expansions, report.numbers.unplayed
    counts = [(ngettext("{count} game", "{count} games", games), games)]
    if report.counts_some_expansions:
        counts.append((ngettext("{count} expansion (counted)", "{count} expansions (counted)", expansions), expansions))
    elif expansions:
        words = ngettext("{count} expansion (left out)", "{count} expansions (left out)", expansions)
        counts.append((words, expansions))
    elif member.expansions_known:
        counts.append((gettext("no expansions"), 0))
    # Translators: of games
    counts.append((ngettext("**{count}** unplayed", "**{count}** unplayed", unplayed), unplayed))
    if left_out := report.not_counted:
        # Translators: of games
        counts.append((ngettext("{count} marked as not counted", "{count} marked as not counted", left_out), left_out))
    return [words.format(count=number(count)) for words, count in counts]


def comparison_message(found: Comparison) -> Reply:
    name = person(found.name)
    common = ngettext("You have {count} game in common.", "You have {count} games in common.", found.both_own)
    reply = Reply.of(
        gettext("You and {name}").format(name=name),
        common.format(count=number(found.both_own)) if found.both_own else gettext("You have no game in common."),
    )
    reply.section(gettext("You"), _side(found.mine)).section(name, _side(found.theirs))
    for sentence, games in (
        (gettext("🎓 {name} could teach you {games}."), found.they_could_teach),
        (gettext("🎓 You could teach {games}."), found.i_could_teach),
    ):
        if games:
            reply.item(sentence.format(name=name, games=_lessons(games)))
    reply.controls = [meanings_button(found.mine.rate)]
    reply.footer(gettext("Both shelves are measured by your settings."))
    return reply.credit_bgg_for(game.id for game in (*found.mine.ranked, *found.theirs.ranked))


def _lessons(games: Sequence[Game]) -> str:
    return first_few([bold_title(game.name) for game in games], _LESSONS_NAMED)


def _side(report: MetricsReport) -> str:
    now = report.numbers
    played = ngettext(
        "{played} of {count} game played ({share}).", "{played} of {count} games played ({share}).", now.games
    )
    scores = gettext("Friendless score {score} · CFM {cfm} · h-index {index}")
    lines = [
        played.format(played=number(now.games - now.unplayed), count=number(now.games), share=share_played(now)),
        scores.format(score=number(now.friendless), cfm=number(now.cfm, 2), index=number(now.h_index)),
    ]
    if now.plays:
        lines.append(most_played(report, title))
    return "\n".join(lines)


def own_report_message() -> Reply:
    text = gettext("Those are your own numbers. To set someone else's beside them, name them in `/friendless`.")
    return Reply.of(None, text)


def how_message(rate: float) -> Reply:
    one, two, three, ten = (percent(utilisation([plays], rate)) for plays in (1, 2, 3, 10))
    reply = Reply.of(
        gettext("What do these mean?"), gettext("Each asks the same thing: do the games on a shelf get played?")
    )
    reply.section(
        gettext("Friendless score"),
        gettext(
            "The plays of your least played game, with some mercy: each game with 10 or more plays has earned its "
            "keep, and lets you leave out one game at the bottom. If an unplayed game is still left, the score is "
            "negative: −7 means that seven first plays would take it to 1. Once every game has 10 plays, none is "
            "left out."
        ),
    )
    reply.section(
        gettext("Utilisation"),
        # Translators: the placeholders are percentages
        gettext(
            "The first plays get the most out of a game. One play uses it {one}, two {two}, three {three} and "
            "ten {ten}. Utilisation is the average over your shelf."
        ).format(one=one, two=two, three=three, ten=ten),
    )
    reply.section(
        gettext("CFM, the Continuous Friendless Metric"),
        gettext(
            "The plays that every game would need, for the shelf to be as well used as it is. "
            "It rises with every play, but unlike the plain average, one favourite cannot carry it."
        ),
    )
    reply.section(
        gettext("h-index and coins"),
        gettext(
            "An h-index of 8 is eight games with eight plays or more. A game is a nickel at 5 plays, a dime at 10, "
            "a quarter at 25, a half-dollar at 50 and a dollar at 100."
        ),
    )
    if rate != DEFAULT_RATE:
        reply.footer(rate_words(rate)).footer(gettext("The leaderboards always use the usual pace."))
    return reply.footer(gettext(NAME_NOTE))
