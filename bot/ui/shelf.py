"""`/friendless`, its buttons, and `/whatif`."""

from collections.abc import Sequence
from datetime import date

from bot.services.personalise.picks import Highlight
from bot.services.shelf import Comparison, ShelfReport, ShelfRequest, WhatIf
from bot.sources.bgg.client import Fault
from bot.ui.controls import Control, button, pager
from bot.ui.games import game_menu
from bot.ui.highlights import with_highlight
from bot.ui.next_steps import my_statistics_button
from bot.ui.played import we_played_this
from bot.ui.reply import Reply
from bot.ui.shelf_wording import (
    EXPANSIONS_NOTE,
    NAME_NOTE,
    advice,
    cfm_meaning,
    coin_names,
    goal_words,
    h_meaning,
    rate_name,
    rate_words,
    score_meaning,
    share_played,
)
from bot.ui.text import ago, bold_title, box_facts, escape, fit, person, title
from friendless.metrics import DEFAULT_RATE, utilisation
from friendless.paging import page_of
from friendless.plays.evidence import Source
from friendless.plays.ledger import points
from friendless.shelf.report import MetricsReport, Numbers
from friendless.shelf.timeline import Moment, Waiting
from friendless.text import count
from friendless.wording import and_list, number
from storage.members import Member

_WAITING_ROWS = 15
_SYNC_FAULTS: dict[str, str] = {
    Fault.TOKEN: "BoardGameGeek rejects this bot's token, which its host has to mend.",
    Fault.BUSY: "BoardGameGeek is busy or down.",
    Fault.QUEUED: "BoardGameGeek is still preparing your collection.",
    Fault.UNREACHABLE: "BoardGameGeek could not be reached.",
    Fault.GARBLED: "BoardGameGeek's reply was cut off or garbled.",
    Fault.NO_SUCH_USER: "BoardGameGeek no longer knows that name. If you changed it, `/link` the new one.",
    Fault.OTHER_PERSON: "That name now belongs to someone else, so I have stopped. `/link` your new name to go on.",
    Fault.EMPTY_SHELF: "BoardGameGeek suddenly lists no owned games.",
    Fault.OTHER: "The latest sync failed.",
}


def report_message(found: ShelfReport, highlight: Highlight | None = None, shared: bool = False) -> Reply:
    request, report = found.request, found.report
    to_owner = request.own and not shared
    reply = _with_plays(found, to_owner) if report.numbers.plays else _without_plays(found, to_owner)
    if to_owner and (game := found.play_next):
        facts = " · ".join([bold_title(game.name), *box_facts(game)])
        reply.item(f"Play next: {facts}", we_played_this("played_game", game.id), game.image)
    if found.chart:
        reply.picture("shelf.png", found.chart, found.alt)
    reply.item(_provenance(found.member, to_owner))
    reply.controls = _report_buttons(found, shared)
    with_highlight(reply, highlight, request.owner_name if shared else "You")
    if report.numbers.plays:
        reply.footer(NAME_NOTE)
    return reply.credit_bgg()


def _with_plays(found: ShelfReport, to_owner: bool) -> Reply:
    report, now = found.report, found.report.numbers
    played, favourite = now.games - now.unplayed, report.ranked[0]
    who, whose = ("You have", "your") if to_owner else (f"{person(found.request.owner_name)} has", "their")
    if now.unplayed:
        lead = f"{who} played {played:,} of {whose} {_shelf_size(report)} ({share_played(now)})"
    elif now.games > 1:
        lead = f"{who} played all {whose} {_shelf_size(report)}"
    else:
        lead = f"{who} played {whose} one game"
    times = "once" if favourite.plays == 1 else f"{favourite.plays:,} times"
    lines = [
        f"**Friendless {number(now.friendless)}** · {score_meaning(report)}",
        f"**CFM {now.cfm:,.2f}** · {cfm_meaning(now)}",
    ]
    if found.goal:
        lines.append(f"🎯 {goal_words(found.goal)}")
    return Reply.of(lead, f"Most played: {bold_title(favourite.name)}, {times}.").item("\n".join(lines))


def _without_plays(found: ShelfReport, to_owner: bool) -> Reply:
    size = _shelf_size(found.report)
    if not to_owner:
        return Reply.of(f"{person(found.request.owner_name)} has {size}", "No plays of them have reached me yet.")
    return Reply.of(f"{size} on your shelf", "No plays of them have reached me yet. Tell me of one with `/played`.")


def _shelf_size(report: MetricsReport) -> str:
    if report.expansions_counted and report.expansions:
        return count(report.numbers.games, "expansion", "games and expansions")
    return count(report.numbers.games, "game")


def _report_buttons(found: ShelfReport, shared: bool) -> list[Control]:
    """A shared report has only those that will answer its readers."""
    owner, own, now = found.request.owner_id, found.request.own, found.report.numbers
    buttons: list[Control] = []
    if found.open_to_others or not shared:
        buttons.append(button("Unplayed", "unplayed", owner))
        if now.plays or not shared:
            buttons.append(button("History", "history", owner))
        buttons.append(button("More numbers", "more_numbers", owner))
        if shared or not own:
            buttons.append(button("Beside mine", "compare", owner))
    buttons.append(button("What do these mean?", "meanings", repr(found.report.rate)))
    if shared:
        buttons.append(button("My own numbers", "my_report"))
    elif own and found.member.source == Source.BGG:
        buttons.append(button("Refresh", "refresh"))
    return buttons


def with_rated_question(reply: Reply, report: MetricsReport) -> Reply:
    """People rate what they have played, so on a shelf with no plays their ratings are the way in."""
    rated = sum(bool(game.rating) and not game.expansion for game in report.ranked)
    if rated and not report.numbers.plays:
        reply.item(f"You have rated {rated:,} of them. Have you played those?")
        everything = f"Yes, all {rated:,}" if rated > 1 else "Yes"
        reply.row(
            [button(everything, "rated_all"), button("Let me tick them", "rated_page", 1), button("No", "rated_none")]
        )
    return reply


def numbers_message(request: ShelfRequest, member: Member, report: MetricsReport) -> Reply:
    now = report.numbers
    shelf = [count(report.base_games, "game")]
    if report.expansions and report.expansions_counted:
        shelf = [f"{shelf[0]} and {count(report.expansions, 'expansion')}, {now.games:,} in all"]
    elif report.expansions:
        shelf.append(f"{count(report.expansions, 'expansion')} (left out)")
    elif member.expansions_known:
        shelf.append("no expansions")
    shelf.append(f"**{now.unplayed:,}** unplayed")
    if report.not_counted:
        shelf.append(f"{report.not_counted:,} marked as not counted")
    lines = [
        f"**{count(now.plays, 'play')}** · {now.mean_plays:,.2f} for each game, on average",
        f"**Utilisation {now.utilisation:.1%}** · how much use the shelf has had; first plays add the most",
        f"**h-index {now.h_index}** · {h_meaning(now.h_index)}",
        f"**Coins** · {coin_names(now)}",
    ]
    heading = "Your shelf in numbers" if request.own else f"{person(request.owner_name)}'s shelf in numbers"
    reply = Reply.of(heading, " · ".join(shelf)).item("\n".join(lines))
    reply.section("The shortest way up", advice(report, bold_title))
    if request.own:
        reply.controls = [button("Games to let go", "cull"), my_statistics_button()]
    if report.rate != DEFAULT_RATE:
        reply.footer(f"Measured with {rate_words(report.rate)}.")
    return reply.credit_bgg()


def comparison_message(found: Comparison) -> Reply:
    name = person(found.name)

    def side(report: MetricsReport) -> str:
        now = report.numbers
        lines = [
            f"Played {now.games - now.unplayed:,} of {_shelf_size(report)} ({share_played(now)})",
            f"Friendless {number(now.friendless)} · CFM {now.cfm:,.2f} · h-index {now.h_index}",
        ]
        if now.plays:
            lines.append(f"Most played: {title(report.ranked[0].name)}, {count(report.ranked[0].plays, 'play')}")
        return "\n".join(lines)

    shared = f"You have {count(found.both_own, 'game')} in common." if found.both_own else "You have no game in common."
    reply = Reply.of(f"You and {name}", shared).section("You", side(found.mine)).section(name, side(found.theirs))
    for words, games in ((f"{name} could teach you", found.they_could_teach), ("You could teach", found.i_could_teach)):
        if games:
            named = [bold_title(game.name) for game in games[:3]]
            reply.item(f"🎓 {words} {and_list(named, len(games) - len(named))}.")
    reply.controls = [button("What do these mean?", "meanings", repr(found.mine.rate))]
    return reply.footer("Both shelves are measured by your settings.").credit_bgg()


def _provenance(member: Member, to_owner: bool) -> str:
    if not member.updated_at:
        return "These games were added by hand."
    age = ago(member.updated_at)
    if member.source == Source.EARLIER:
        return f"From a BGG account that is no longer linked, last synced {age}."
    if member.source != Source.BGG:
        return f"Imported from a file {age}." + ("" if member.expansions_known else f" {EXPANSIONS_NOTE}")
    account = f"the BGG account “{escape(member.bgg_name or '')}”" if to_owner else "BGG"
    text = f"Synced with {account} {age}."
    if member.sync_error:
        cause = _SYNC_FAULTS.get(member.sync_error, escape(member.sync_error, 300))
        return f"{text} ⚠️ {cause if to_owner else _SYNC_FAULTS[Fault.OTHER]} These are the last good numbers."
    return text if member.log_at else f"{text} The dates of plays are still on their way."


def history_message(request: ShelfRequest, moments: Sequence[Moment], chart: bytes) -> Reply:
    first, last = moments[0], moments[-1]
    text = (
        f"Since {_long_day(first.day)}: unplayed games {first.unplayed:,} → **{last.unplayed:,}**, "
        f"games owned {first.games:,} → **{last.games:,}**.\n"
        f"Friendless {number(first.friendless)} → **{number(last.friendless)}** · "
        f"CFM {first.cfm:,.2f} → **{last.cfm:,.2f}**"
    )
    heading = "Your shelf over time" if request.own else f"{person(request.owner_name)}'s shelf over time"
    reply = Reply.of(heading, text).picture("history.png", chart, f"Line charts. {text.replace('*', '')}")
    if not first.recorded:
        start = next(moment.day for moment in moments if moment.recorded)
        reply.footer(
            f"My record begins on {_long_day(start)}. The dashed lines before it are an estimate from the dates of "
            "plays, as if those games had always been owned."
        )
    return reply.footer("Expansions are left out.").credit_bgg()


def _long_day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def waiting_message(request: ShelfRequest, games: Sequence[Waiting], number: int) -> Reply:
    heading, unplayed = f"{person(request.owner_name)}: waiting for a play", sum(not each.last_played for each in games)
    if not games:
        return Reply.of(heading, "Nothing is unplayed, and nothing is known to have waited for a year. Well played!")
    page = page_of(games, number, _WAITING_ROWS)
    summary = f"{unplayed:,} unplayed, likeliest first"
    if dusty := len(games) - unplayed:
        summary += f", then {dusty:,} not played for a year"
    lines = fit([_waiting_line(each) for each in page.items], 3400)
    reply = Reply.of(heading, f"{summary}.\n\n{lines}", pager(page, "unplayed_page", request.owner_id))
    reply.row(game_menu([each.game for each in page.items]))
    return reply.footer(f"Page {page.number:,} of {page.pages:,}").credit_bgg()


def _waiting_line(waiting: Waiting) -> str:
    game = waiting.game
    facts = [
        waiting.last_played and f"last played {waiting.last_played:%b %Y}",
        game.minutes and f"{game.minutes:,} min",
        game.want_to_play and "want to play",
        game.for_trade and "for trade",
        game.preordered and "pre-ordered",
    ]
    return " · ".join(
        [f"{'🕸️' if waiting.last_played else '📦'} {bold_title(game.name)}", *map(str, filter(None, facts))]
    )


def how_message(rate: float) -> Reply:
    one, two, three, ten = (f"{utilisation([plays], rate):.0%}" for plays in (1, 2, 3, 10))
    return (
        Reply.of("What do these mean?", "Each asks the same thing: do the games on a shelf get played?")
        .section(
            "Friendless",
            "The plays of your least played game, with some mercy: each game with 10 or more plays has earned its "
            "keep, and lets you leave out one game at the bottom. If an unplayed game is still left, the score is "
            "negative: −7 means that seven first plays would take it to 1. Once every game has 10 plays, none is "
            "left out.",
        )
        .section(
            "Utilisation",
            f"The first plays get the most out of a game. One play uses it {one}, two {two}, three {three} and "
            f"ten {ten}. Utilisation is the average over your shelf.",
        )
        .section(
            "CFM, the Continuous Friendless Metric",
            "The plays that every game would need, for the shelf to be as well used as it is. "
            "It rises with every play, but unlike the plain average, one favourite cannot carry it.",
        )
        .section(
            "h-index and coins",
            "An h-index of 8 is eight games with eight plays or more. A game is a nickel at 5 plays, a dime at 10, "
            "a quarter at 25, a half-dollar at 50 and a dollar at 100.",
        )
        .footer(f"A game's use is 1 − e^(−λ × plays), here with {rate_name(rate)}. The boards always use 0.3.")
        .footer(NAME_NOTE)
    )


def what_if_message(found: WhatIf) -> Reply:
    game = found.game
    lead = f"You have played it {'once' if game.plays == 1 else f'{game.plays:,} times'}."
    reply = Reply(f"What if: {title(game.name)}").item(
        lead if game.plays else "It is still unplayed.", None, game.image
    )
    played = _changes(found.before, found.played)
    if not game.expansion:
        played += f"\nThe next play earns {points(game.plays):.1f} shelf points"
    reply.section(f"If you play it {'once' if found.plays == 1 else f'{found.plays:,} times'}", played)
    culled = _changes(found.before, found.culled) if found.culled.games else "Your shelf would be empty."
    reply.section("If you let it go", culled)
    reply.controls = [
        we_played_this("played_game", game.id),
        button("Games to let go", "cull"),
        button("What do these mean?", "how"),
    ]
    return reply.credit_bgg()


def _changes(before: Numbers, after: Numbers) -> str:
    def shown(now: Numbers) -> list[str]:
        return [number(now.friendless), f"{now.cfm:,.3f}", f"{now.unplayed:,}"]

    rows = zip(["Friendless", "CFM", "Unplayed games"], shown(before), shown(after), strict=True)
    return "\n".join(f"{name} {old} → **{new}**" for name, old, new in rows if old != new) or "Your numbers stay put."


def own_report_message() -> Reply:
    return Reply.of(None, "Those are your own numbers. To set someone else's beside them, name them in `/friendless`.")


def refreshing_message() -> Reply:
    return Reply.of(None, "⏳ Asking BoardGameGeek…")
