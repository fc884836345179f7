"""An import or a link: its questions, and what it did."""

from collections.abc import Iterator

from bot.services.shelf_updates import CloseTitles, Done, ShelfQuestion, Undone
from bot.ui.controls import Button, Option, button, menu
from bot.ui.next_steps import add_my_games_button, my_plays_button, my_shelf_button, rated_answers, send_a_file_button
from bot.ui.reply import ControlRow, Item, Reply
from bot.ui.text import bold_title, escape, fit
from friendless.club.badges import badge_name
from friendless.counts import plays_count
from friendless.errors import BadFile
from friendless.text import shorten
from friendless.wording import and_list, first_few, gettext, ngettext, number
from storage.questions import UNDO_KEPT

_NAMED = 8  # titles in one sentence


def export_help_message() -> Reply:
    return (
        Reply.of(
            gettext("Send a list or a file"),
            gettext("Type `/import`, and attach one of these. For a few games, typing their names is quicker."),
            [add_my_games_button()],
        )
        .section(
            gettext("Your own list"),
            gettext(
                "A sheet with a column of titles, or a text file with one on each line, adds those games. "
                "A sheet with dates and titles adds plays."
            ),
        )
        .section(
            "BoardGameGeek",
            # Translators: the website is in English, so keep the link's name
            gettext("On the website, open your collection and choose **Download board games**."),
        )
        .section("BG Stats", gettext("In the app, open Settings, then Import & export, and export a backup."))
    )


def replace_question(question: ShelfQuestion) -> Reply:
    if question.account:
        lead = gettext("Linking “{account}” would take away:").format(account=escape(question.account))
    else:
        lead = gettext("This file would take away:")
    replace = gettext("Replace my link") if question.losses.link else gettext("Replace my shelf")
    controls = [
        button(replace, "replace", question.ticket, style="danger"),
        button(gettext("Keep what I have"), "keep", question.ticket),
    ]
    lines = [lead, *(f"- {loss}" for loss in _losses(question))]
    undo = ngettext(
        "Nothing has changed yet. If you go ahead, you can undo it for {count} day.",
        "Nothing has changed yet. If you go ahead, you can undo it for {count} days.",
        UNDO_KEPT.days,
    )
    reply = Reply.of(gettext("Is this the right one?"), "\n".join(lines), controls)
    return reply.footer(undo.format(count=number(UNDO_KEPT.days)))


def _losses(question: ShelfQuestion) -> Iterator[str]:
    lost = question.losses
    if lost.link:
        # Translators: an item in the list under "This file would take away:"
        yield gettext("your link to the BGG account “{account}”").format(account=escape(lost.link))
    if lost.games:
        # Translators: an item in the list under "This file would take away:"
        games = ngettext("{count} game from your shelf", "{count} games from your shelf", lost.games)
        yield games.format(count=number(lost.games))
    if lost.plays:
        yield plays_count(lost.plays)
    if lost.points:
        yield gettext("{points} shelf points").format(points=number(lost.points, 1))
    if lost.badges:
        badges = ngettext("{count} badge: {names}", "{count} badges: {names}", len(lost.badges))
        yield badges.format(count=number(len(lost.badges)), names=and_list([badge_name(key) for key in lost.badges]))


def close_titles_question(question: CloseTitles) -> Reply:
    ticket, pairs = question.ticket, question.pairs
    lines = [
        gettext("Your {own}, and the new {incoming}").format(own=bold_title(own.name), incoming=bold_title(new.name))
        for own, new in pairs
    ]
    heading = ngettext("Is this the same game?", "Are these the same games?", len(pairs))
    reply = Reply.of(heading, fit([f"- {line}" for line in lines], limit=3000))
    if len(pairs) == 1:
        same, different = gettext("Yes, the same game"), gettext("No, two games")
    else:
        same, different = gettext("All the same"), gettext("All different")
        options = [
            Option(f"{shorten(own.name, 45)} = {shorten(new.name, 45)}", str(place))
            for place, (own, new) in enumerate(pairs)
        ]
        reply.row([menu(gettext("Tick those that are the same game"), options, "close_ticked", ticket, many=True)])
    reply.controls += [
        button(same, "close_titles", ticket, len(pairs), style="primary"),
        button(different, "close_titles", ticket, 0),
        button(gettext("Cancel"), "keep", ticket),
    ]
    if question.more:
        sentence = ngettext(
            "{count} more close title will stay a game of its own. `/shelf match` can join it later.",
            "{count} more close titles will stay games of their own. `/shelf match` can join them later.",
            question.more,
        )
        reply.item(sentence.format(count=number(question.more)))
    return reply.footer(gettext("Nothing has changed yet. A game's plays count once, under whichever title."))


def undo_button(ticket: int, label: str = "") -> Button:
    return button(label or gettext("Undo"), "undo", ticket)


def with_outcome(reply: Reply, done: Done, rated_but_unplayed: int) -> Reply:
    """Add what an import or link did to the report that follows it."""
    if done.jumped:
        heading = ngettext("That is {count} more play", "That is {count} more plays", done.jumped)
        question = gettext(
            "It is a lot for so few days. Are they new plays, or old ones that you filled in? "
            "Until you say, they are old, and earn no points."
        )
        reply.section(heading.format(count=number(done.jumped)), question)
        old, new = gettext("Old plays"), gettext("New plays")
        reply.row([button(old, "jump", done.revision, 0), button(new, "jump", done.revision, 1)])
    elif done.points + done.fewer_points > 0.05:
        earned = gettext("🎉 Your recent plays earn **{points}** shelf points, for playing games that you own.")
        reply.item(earned.format(points=number(done.points + done.fewer_points, 1)))
    if done.played_before:
        reply.item(_why_fewer_points(done))
    if done.unmatched and done.ticket:
        saved = ngettext(
            "Saved as you typed it: {games}. If it is misspelt, `/shelf match` mends it.",
            "Saved as you typed them: {games}. If a title is misspelt, `/shelf match` mends it.",
            len(done.unmatched),
        )
        reply.item(saved.format(games=first_few([bold_title(name) for name in done.unmatched], _NAMED)))
    if rated_but_unplayed and done.ticket and not done.request.update.file:
        reply.blocks[:0] = _rated_question(rated_but_unplayed)
    if done.request.update.snapshot:
        reply.blocks.insert(0, Item(_what_changed(done), undo_button(done.ticket) if done.ticket else None))
    elif done.ticket:
        reply.controls.append(undo_button(done.ticket))
    return reply


def _rated_question(games: int) -> list[Item | ControlRow]:
    question = ngettext(
        "You have rated {count} game that has no plays. Have you played it before?",
        "You have rated {count} games that have no plays. Have you played them before?",
        games,
    )
    return [Item(question.format(count=number(games))), ControlRow(rated_answers(games))]


def _why_fewer_points(done: Done) -> str:
    games = len(done.played_before)
    if games > _NAMED:
        sentence = ngettext(
            "You had played {count} game more often than I knew, so your recent plays of it earn {points} "
            "shelf points fewer. A game's first plays earn the most.",
            "You had played {count} games more often than I knew, so your recent plays of them earn {points} "
            "shelf points fewer. A game's first plays earn the most.",
            games,
        )
    else:
        sentence = ngettext(
            "You had played {games} more often than I knew, so your recent plays of it earn {points} "
            "shelf points fewer. A game's first plays earn the most.",
            "You had played {games} more often than I knew, so your recent plays of them earn {points} "
            "shelf points fewer. A game's first plays earn the most.",
            games,
        )
    names = and_list([bold_title(name) for name in done.played_before[:_NAMED]])
    return sentence.format(games=names, count=number(games), points=number(done.fewer_points, 1))


def _what_changed(done: Done) -> str:
    account = done.request.account
    if account:
        source = gettext("Linked to the BGG account “{account}”.").format(account=escape(account.name))
    else:
        source = gettext("Your file is in.")
    if not done.ticket:
        return f"{source} " + gettext("Nothing has changed.")
    sentences, games, plays = ["✅", source], abs(done.games), abs(done.plays)
    if games:
        added = ngettext("{count} game added.", "{count} games added.", games)
        removed = ngettext("{count} game removed.", "{count} games removed.", games)
        sentences.append((added if done.games > 0 else removed).format(count=number(games)))
    if plays:
        added = ngettext("{count} play added.", "{count} plays added.", plays)
        removed = ngettext("{count} play removed.", "{count} plays removed.", plays)
        sentences.append((added if done.plays > 0 else removed).format(count=number(plays)))
    return " ".join(sentences)


def jump_message(new_plays: bool, points: float) -> Reply:
    if new_plays:
        text = gettext("Counted as new plays. They earn **{points}** shelf points.")
        return Reply.of(None, text.format(points=number(points, 1)))
    return Reply.of(None, gettext("Kept as old plays. They count in your numbers, and earn no points."))


def undone_message(undone: Undone) -> Reply:
    size = ngettext("Undone. Your shelf has {count} game.", "Undone. Your shelf has {count} games.", undone.games)
    sentences = [size.format(count=number(undone.games))]
    if undone.account:
        sentences.append(gettext("Linked to the BGG account “{account}”.").format(account=escape(undone.account)))
    sentences.append(gettext("Plays that you logged here are untouched."))
    # Translators: a button that undoes an Undo
    return Reply.of(None, " ".join(sentences), [undo_button(undone.ticket, gettext("Take that back"))])


def added_message(done: Done) -> Reply:
    """For a file of plays, or a list of games."""
    update = done.request.update
    lines = list(_plays_added(done, update.file.unreadable_dates)) if update.file else []
    if done.games > 0:
        added = ngettext("**Added {count} game** to your shelf.", "**Added {count} games** to your shelf.", done.games)
        lines.append(added.format(count=number(done.games)))
    if (had := len(update.added) - max(done.games, 0)) > 0:
        already = ngettext("{count} game was on your shelf already.", "{count} games were on your shelf already.", had)
        lines.append(already.format(count=number(had)))
    return Reply.of(None, "\n".join(lines), [my_plays_button() if update.file else my_shelf_button()])


def _plays_added(done: Done, unreadable_dates: int) -> Iterator[str]:
    if new := max(done.plays, 0):
        yield ngettext("**Added {count} play.**", "**Added {count} plays.**", new).format(count=number(new))
    else:
        yield gettext("**No new plays.**")
    if (had := done.stated_plays - new) > 0:
        yield ngettext(
            "I already had {count} play in this file.", "I already had {count} plays in this file.", had
        ).format(count=number(had))
    if unreadable_dates:
        yield ngettext(
            "I could not read {count} date, and kept its play without one.",
            "I could not read {count} dates, and kept their plays without one.",
            unreadable_dates,
        ).format(count=number(unreadable_dates))
    if done.future_plays:
        yield ngettext(
            "⚠️ {count} play is dated in the future. If that is wrong, press Undo.",
            "⚠️ {count} plays are dated in the future. If that is wrong, press Undo.",
            done.future_plays,
        ).format(count=number(done.future_plays))
    if new and done.points < 0.05 and not done.jumped:
        yield gettext("Points are for recent plays of games that you own.")


def bad_file_message(error: BadFile) -> Reply:
    return Reply.of(None, escape(str(error)) + " " + gettext("Nothing was changed."), [send_a_file_button()])
