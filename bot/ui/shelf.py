"""`/friendless`, its buttons, and `/whatif`."""

from collections.abc import Sequence

from bot.services.picks import Highlight
from bot.services.shelf import ShelfReport, ShelfRequest, WhatIf
from bot.sources.bgg.client import Fault
from bot.ui.controls import button, pager
from bot.ui.highlights import with_highlight
from bot.ui.played import we_played_this
from bot.ui.reply import Reply
from bot.ui.shelf_wording import EXPANSIONS_NOTE, NAME_NOTE, advice, coin_names, meaning, rate_name
from bot.ui.text import ago, bold_title, box_facts, escape, fit, person, title
from friendless.paging import page_of
from friendless.plays.evidence import Source
from friendless.plays.ledger import points
from friendless.shelf.report import Numbers
from friendless.shelf.timeline import Moment, Waiting
from friendless.text import count, signed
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
    request, report, now = found.request, found.report, found.report.numbers
    reply = Reply.of(f"{person(request.owner_name)}: Friendless {signed(now.friendless)}", meaning(report))
    hint = "" if now.plays else "\nPlayed some already? `/game` marks one as played before logging began."
    reply.section("🎲 Play next", advice(report, bold_title) + hint)
    if request.own and not shared:
        game = report.ranked[next(iter(report.plan.steps))]
        reply.item(
            " · ".join([bold_title(game.name), *box_facts(game)]), we_played_this("played_game", game.id), game.image
        )
    expansions = count(report.expansions, "expansion") + (" (counted)" if report.expansions_counted else " (left out)")
    shelf = [count(report.base_games, "game"), f"**{now.unplayed:,}** unplayed"]
    if found.member.expansions_known:
        shelf.append(expansions if report.expansions else "no expansions")
    if report.not_counted:
        shelf.append(f"{report.not_counted:,} marked as not counted")
    use = f"CFM **{now.cfm:,.2f}** (plain mean {now.mean_plays:,.2f}) · Utilisation **{now.utilisation:.1%}**"
    coins = f"h-index **{now.h_index}** · Coins, from {count(now.plays, 'play')}: {coin_names(now)}"
    reply.item("\n".join([" · ".join(shelf), use, coins]))
    reply.picture("shelf.png", found.chart, found.alt).item(_provenance(found.member, request.own and not shared))

    owner = request.owner_id
    reply.controls = [
        button("History", "history", owner),
        button("Unplayed", "unplayed", owner),
        button("How is this computed", "how"),
    ]
    if request.own and not shared and found.member.source == Source.BGG:
        reply.controls.append(button("Refresh", "refresh"))
    with_highlight(reply, highlight, request.owner_name if shared else "You")
    return reply.footer(f"{rate_name(report.rate)} · {NAME_NOTE}").credit_bgg()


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
        f"Since {first.day.day} {first.day:%B %Y}: CFM {first.cfm:,.2f} → {last.cfm:,.2f}, "
        f"Friendless {signed(first.friendless)} → {signed(last.friendless)}, "
        f"unplayed games {first.unplayed:,} → {last.unplayed:,}."
    )
    reply = Reply.of(f"{person(request.owner_name)}: history", text).picture(
        "history.png", chart, f"Line charts. {text}"
    )
    return reply.footer(
        "Today's shelf with its plays taken back by date. Undated plays count from the start."
    ).credit_bgg()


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


def how_message() -> Reply:
    return (
        Reply.of("How is this computed?", "Everything runs over the games you own, each with its number of plays.")
        .section(
            "Friendless",
            "Rank your games by plays. Each with 10 or more has earned its keep, and forgives one game at the bottom. "
            "The metric is the plays of the lowest game left: the deciding game. If that one is unplayed, the metric "
            "is negative: −7 means that seven first plays would bring it to 1. Once every game has 10 plays, "
            "nothing needs forgiving, and it is simply the lowest count.",
        )
        .section(
            "Utilisation",
            "The first plays of a game give the most. With λ 0.3, one play uses it 26%, two 45%, three 59%, five 78% "
            "and ten 95%: 1 − e^(−λ × plays). Utilisation is the mean over your shelf.",
        )
        .section(
            "CFM, the Continuous Friendless Metric",
            "Utilisation turned back into plays: what every game would need, to use the shelf this well. "
            "It rises with every play, but unlike the plain mean, one favourite cannot carry it.",
        )
        .section(
            "h-index and coins",
            "An h-index of 8 is eight games with eight plays or more. A game is a nickel at 5 plays, a dime at 10, "
            "a quarter at 25, a half-dollar at 50 and a dollar at 100.",
        )
        .footer(NAME_NOTE)
    )


def what_if_message(found: WhatIf) -> Reply:
    game = found.game
    reply = Reply.of(f"What if: {title(game.name)}", f"It has {count(game.plays, 'play')} so far.")
    played = _changes(found.before, found.played)
    if not game.expansion:
        played += f"\nThe next play earns {points(game.plays):.1f} shelf points"
    reply.section(f"If you play it {'once' if found.plays == 1 else f'{found.plays:,} times'}", played)
    culled = _changes(found.before, found.culled) if found.culled.games else "Your shelf would be empty."
    return reply.section("If you cull it", culled).credit_bgg()


def _changes(before: Numbers, after: Numbers) -> str:
    def shown(now: Numbers) -> list[str]:
        return [signed(now.friendless), f"{now.cfm:,.3f}", f"{now.utilisation:.1%}", f"{now.unplayed:,}"]

    rows = zip(["Friendless", "CFM", "Utilisation", "Unplayed"], shown(before), shown(after), strict=True)
    return "\n".join(f"{name} stays {old}" if old == new else f"{name} {old} → **{new}**" for name, old, new in rows)


def refreshing_message() -> Reply:
    return Reply.of(None, "⏳ Asking BoardGameGeek…")
