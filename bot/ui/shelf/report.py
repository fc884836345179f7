"""The first screen of `/friendless`."""

from bot.services.personalise.picks import Highlight
from bot.services.shelf import ShelfReport
from bot.sources.bgg.client import Fault
from bot.ui.controls import Control, button
from bot.ui.culling import cull_button
from bot.ui.highlights import with_highlight
from bot.ui.next_steps import rated_answers
from bot.ui.played import we_played_this
from bot.ui.reply import Reply
from bot.ui.shelf.numbers import meanings_button
from bot.ui.shelf_wording import (
    EXPANSIONS_NOTE,
    NAME_NOTE,
    cfm_meaning,
    goal_words,
    most_played,
    score_meaning,
    share_played,
)
from bot.ui.text import ago, bold_title, box_facts, escape, person
from friendless.plays.evidence import Source
from friendless.shelf.report import MetricsReport
from friendless.wording import N_, gettext, ngettext, number
from storage.members import Member

_SYNC_FAULTS: dict[str, str] = {
    Fault.TOKEN: N_("BoardGameGeek rejects this bot's token, which its host has to mend."),
    Fault.BUSY: N_("BoardGameGeek is busy or down."),
    Fault.QUEUED: N_("BoardGameGeek is still preparing your collection."),
    Fault.UNREACHABLE: N_("BoardGameGeek could not be reached."),
    Fault.GARBLED: N_("BoardGameGeek's reply was cut off or garbled."),
    Fault.NO_SUCH_USER: N_("BoardGameGeek no longer knows that name. If you changed it, `/link` the new one."),
    Fault.OTHER_PERSON: N_("That name now belongs to someone else, so I have stopped. `/link` your new name to go on."),
    Fault.EMPTY_SHELF: N_("BoardGameGeek suddenly lists no owned games."),
    Fault.OTHER: N_("The latest sync failed."),
}


def report_message(
    found: ShelfReport, highlight: Highlight | None = None, shared: bool = False, ask_about_rated: bool = False
) -> Reply:
    """Fold its buttons last, since an import adds some of its own."""
    request, report = found.request, found.report
    to_owner = request.own and not shared
    reply = _with_plays(found, to_owner) if report.numbers.plays else _without_plays(found, to_owner)
    if to_owner and (game := found.play_next):
        facts = [gettext("Play next: {game}").format(game=bold_title(game.name)), *box_facts(game)]
        reply.item(" · ".join(facts), we_played_this("played_game", game.id), game.image)
    if found.chart:
        reply.picture("shelf.png", found.chart, found.alt)
    reply.item(_provenance(found.member, to_owner, found.can_sync))
    reply.controls = _report_buttons(found, shared)
    with_highlight(reply, highlight, request.owner_name if shared else None)
    if to_owner and ask_about_rated:
        _ask_about_rated(reply, report)
    if report.numbers.plays:
        reply.footer(gettext(NAME_NOTE))
    return reply.credit_bgg_for(game.id for game in report.ranked)


def _with_plays(found: ShelfReport, to_owner: bool) -> Reply:
    report, now = found.report, found.report.numbers
    lead = (_you_have_played if to_owner else _they_have_played)(report).format(
        name=person(found.request.owner_name),
        played=number(now.games - now.unplayed),
        count=number(now.games),
        share=share_played(now),
    )
    # Translators: Friendless is the name of the score, and is never translated
    score = gettext("Friendless score {score}").format(score=number(now.friendless))
    lines = [f"**{score}** · {score_meaning(report)}", f"**CFM {number(now.cfm, 2)}** · {cfm_meaning(now)}"]
    if found.goal:
        lines.append(f"🎯 {goal_words(found.goal)}")
    return Reply.of(lead, most_played(report, bold_title)).item("\n".join(lines))


def _you_have_played(report: MetricsReport) -> str:
    games = report.numbers.games
    if report.counts_some_expansions and games > 1:
        return ngettext(
            "You have played {played} of your {count} game or expansion ({share})",
            "You have played {played} of your {count} games and expansions ({share})",
            games,
        )
    if report.numbers.unplayed:
        return ngettext(
            "You have played {played} of your {count} game ({share})",
            "You have played {played} of your {count} games ({share})",
            games,
        )
    if games == 1:
        return gettext("You have played your one game")
    return ngettext("You have played your {count} game", "You have played all your {count} games", games)


def _they_have_played(report: MetricsReport) -> str:
    games = report.numbers.games
    if report.counts_some_expansions and games > 1:
        return ngettext(
            "{name} has played {played} of their {count} game or expansion ({share})",
            "{name} has played {played} of their {count} games and expansions ({share})",
            games,
        )
    if report.numbers.unplayed:
        return ngettext(
            "{name} has played {played} of their {count} game ({share})",
            "{name} has played {played} of their {count} games ({share})",
            games,
        )
    if games == 1:
        return gettext("{name} has played their one game")
    return ngettext("{name} has played their {count} game", "{name} has played all their {count} games", games)


def _without_plays(found: ShelfReport, to_owner: bool) -> Reply:
    games, mixed = found.report.numbers.games, found.report.counts_some_expansions
    if to_owner and mixed:
        lead = ngettext("{count} expansion on your shelf", "{count} games and expansions on your shelf", games)
    elif to_owner:
        lead = ngettext("{count} game on your shelf", "{count} games on your shelf", games)
    elif mixed:
        lead = ngettext("{name} has {count} expansion", "{name} has {count} games and expansions", games)
    else:
        lead = ngettext("{name} has {count} game", "{name} has {count} games", games)
    sentences = [ngettext("No plays of it have reached me yet.", "No plays of them have reached me yet.", games)]
    if to_owner:
        sentences.append(gettext("Tell me of one with `/played`."))
    return Reply.of(lead.format(name=person(found.request.owner_name), count=number(games)), " ".join(sentences))


def _report_buttons(found: ShelfReport, shared: bool) -> list[Control]:
    """A shared report has only those that will answer its readers. The last are the first to be folded away."""
    owner, own, now = found.request.owner_id, found.request.own, found.report.numbers
    buttons: list[Control] = []
    if found.open_to_others or not shared:
        # Translators: a button that lists the games that were never played
        buttons.append(button(gettext("Unplayed"), "unplayed", owner))
        if now.plays or not shared:
            # Translators: a button that shows how a shelf's numbers changed over time
            buttons.append(button(gettext("History"), "history", owner))
        if now.plays and own and not shared:
            buttons.append(cull_button())
        buttons.append(button(gettext("More numbers"), "more_numbers", owner))
        if shared or not own:
            # Translators: a button that compares someone's shelf with the reader's
            buttons.append(button(gettext("Beside mine"), "compare", owner))
    buttons.append(meanings_button(found.report.rate))
    if shared:
        buttons.append(button(gettext("My own numbers"), "my_report"))
    elif own and found.can_sync and found.member.source == Source.BGG:
        # Translators: a button that fetches the shelf from BoardGameGeek again
        buttons.append(button(gettext("Refresh"), "refresh"))
    return buttons


def _ask_about_rated(reply: Reply, report: MetricsReport) -> None:
    """People rate what they have played, so on a shelf with no plays their ratings are the way in."""
    rated = sum(bool(game.rating) and not game.expansion for game in report.ranked)
    if not rated or report.numbers.plays:
        return
    question = ngettext(
        "You have rated {count} of them. Have you played it?",
        "You have rated {count} of them. Have you played those?",
        rated,
    )
    reply.item(question.format(count=number(rated))).row(rated_answers(rated))


def _provenance(member: Member, to_owner: bool, can_sync: bool) -> str:
    if not member.updated_at:
        return gettext("These games were added by hand.")
    age = ago(member.updated_at)
    if member.source == Source.EARLIER:
        # Translators: {ago} is like "3 days ago"
        return gettext("From a BGG account that is no longer linked, last synced {ago}.").format(ago=age)
    if member.source != Source.BGG:
        # Translators: {ago} is like "3 days ago"
        imported = gettext("Imported from a file {ago}.").format(ago=age)
        return imported if member.expansions_known else f"{imported} {gettext(EXPANSIONS_NOTE)}"
    # Translators: {ago} is like "3 days ago"
    synced = (
        gettext("Synced with the BGG account “{account}” {ago}.") if to_owner else gettext("Synced with BGG {ago}.")
    )
    sentences = [synced.format(account=escape(member.bgg_name or ""), ago=age)]
    if can_sync and member.sync_error:
        fault = member.sync_error if to_owner else Fault.OTHER
        cause = gettext(_SYNC_FAULTS[fault]) if fault in _SYNC_FAULTS else escape(fault, 300)
        sentences += [f"⚠️ {cause}", gettext("These are the last good numbers.")]
    elif can_sync and not member.log_at:
        sentences.append(gettext("The dates of plays are still on their way."))
    return " ".join(sentences)


def refreshing_message() -> Reply:
    return Reply.of(None, gettext("⏳ Asking BoardGameGeek…"))
