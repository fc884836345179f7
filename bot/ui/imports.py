"""An import or a link: its questions, and what it did."""

from bot.services.shelf_updates import CloseTitles, Done, ShelfQuestion, Undone
from bot.ui.controls import Button, Option, button, menu
from bot.ui.next_steps import my_plays_button, my_shelf_button, send_a_file_button
from bot.ui.reply import ControlRow, Item, Reply
from bot.ui.text import bold_title, escape, fit
from friendless.club.badges import BADGES
from friendless.errors import BadFile
from friendless.text import count, shorten
from friendless.wording import and_list, gettext, ngettext, number
from storage.questions import UNDO_KEPT

_NAMED = 8  # titles in one sentence
_MOST_BUTTONS = 6


def export_help_message() -> Reply:
    return (
        Reply.of("Sending me your games", "Save one of these files, then send it with `/import`.")
        .section("BoardGameGeek", "On the website, open your collection and choose **Download board games**.")
        .section("BG Stats", "In the app, open Settings, then Import & export, and export a backup.")
        .section(
            "Your own list",
            "A sheet with a column of titles, or a text file with one on each line, adds those games. "
            "A sheet with dates and titles adds plays.",
        )
    )


def replace_question(question: ShelfQuestion) -> Reply:
    lost = question.losses
    lines = []
    if lost.link:
        lines.append(f"your link to the BGG account “{escape(lost.link)}”")
    if lost.games:
        lines.append(f"{count(lost.games, 'game')} from your shelf")
    if lost.plays:
        lines.append(count(lost.plays, "play"))
    if lost.points:
        lines.append(f"{lost.points:,.1f} shelf points")
    if lost.badges:
        lines.append(f"{count(len(lost.badges), 'badge')}: {and_list([BADGES[key].name for key in lost.badges])}")
    cause = f"Linking “{escape(question.account)}”" if question.account else "This file"
    controls = [
        button("Replace my link" if lost.link else "Replace my shelf", "replace", question.ticket, style="danger"),
        button("Keep what I have", "keep", question.ticket),
    ]
    reply = Reply.of(
        "Is this the right one?", "\n".join([f"{cause} would take away:", *(f"- {line}" for line in lines)]), controls
    )
    return reply.footer(f"Nothing has changed yet. If you go ahead, you can undo it for {UNDO_KEPT.days} days.")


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


def undo_button(ticket: int, label: str = "Undo") -> Button:
    return button(label, "undo", ticket)


def with_outcome(reply: Reply, done: Done, rated_but_unplayed: int) -> Reply:
    """Add what an import or link did to the report that follows it."""
    if done.jumped:
        heading = ngettext("That is {count} more play", "That is {count} more plays", done.jumped)
        question = gettext(
            "It is a lot for so few days. Are they new plays, or old ones that you filled in? "
            "Until you say, they are old, and earn no points."
        )
        reply.section(heading.format(count=number(done.jumped)), question)
        reply.row([button("Old ones", "jump", done.revision, 0), button("New plays", "jump", done.revision, 1)])
    elif done.points + done.fewer_points > 0.05:
        reply.item(f"🎉 Your recent plays earn **{done.points + done.fewer_points:,.1f}** shelf points.")
    if done.played_before:
        reply.item(_why_fewer_points(done))
    if done.unmatched and done.ticket:
        names = [bold_title(name) for name in done.unmatched[:_NAMED]]
        reply.item(
            f"Saved as written, since I know no BGG match for {and_list(names, len(done.unmatched) - len(names))}. "
            "If a title is misspelt, `/shelf match` mends it."
        )
    if rated_but_unplayed and done.ticket and not done.request.update.file:
        question = (
            f"You have rated {count(rated_but_unplayed, 'game')} that "
            f"{'have' if rated_but_unplayed > 1 else 'has'} no plays. Played before?"
        )
        everything = f"Yes, all {rated_but_unplayed:,}" if rated_but_unplayed > 1 else "Yes"
        answers = [
            button(everything, "rated_all"),
            button("Let me tick them", "rated_page", 1),
            button("No", "rated_none"),
        ]
        reply.blocks[:0] = [Item(question), ControlRow(answers)]
    if done.request.update.snapshot:
        reply.blocks.insert(0, Item(_what_changed(done), undo_button(done.ticket) if done.ticket else None))
    elif done.ticket:
        reply.controls.append(undo_button(done.ticket))
    return reply


def make_room(report: Reply) -> None:
    """An import's own buttons come first. Those of its report are all under `/friendless` too."""
    while report.controls and report.buttons_in_view > _MOST_BUTTONS:
        del report.controls[len(report.controls) // 2]  # the first and the last are what a newcomer needs


def _why_fewer_points(done: Done) -> str:
    games = len(done.played_before)
    if games > _NAMED:
        sentence = gettext(
            "You had played {count} games more often than I knew, so your recent plays of them earn {points} "
            "shelf points fewer. A game's first plays earn the most."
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
    source = f"Linked to “{escape(account.name)}”" if account else "Your file is in"
    if not done.ticket:
        return f"{source}, and nothing has changed."
    changes = [
        f"{count(abs(more), noun)} {'added' if more > 0 else 'removed'}"
        for more, noun in ((done.games, "game"), (done.plays, "play"))
        if more
    ]
    return f"✅ {source}: {and_list(changes)}." if changes else f"✅ {source}."


def jump_message(new_plays: bool, points: float) -> Reply:
    if new_plays:
        return Reply.of(None, f"Counted as new plays. They earn **{points:,.1f}** shelf points.")
    return Reply.of(None, "Kept as old plays. They count in your numbers, and earn no points.")


def undone_message(undone: Undone) -> Reply:
    linked = f", linked to the BGG account “{escape(undone.account)}”" if undone.account else ""
    text = f"Undone. Your shelf has {count(undone.games, 'game')}{linked}. Plays that you logged here are untouched."
    return Reply.of(None, text, [undo_button(undone.ticket, "Take that back")])


def added_message(done: Done) -> Reply:
    """For a file of plays, or a list of games."""
    update, lines = done.request.update, []
    if file := update.file:
        stated = done.stated_plays
        lines.append(f"**Added {count(done.plays, 'play')}.**" if done.plays > 0 else "**No new plays.**")
        if stated > max(done.plays, 0):
            lines.append(f"I already had {count(stated - max(done.plays, 0), 'play')} in this file.")
        if file.unreadable_dates:
            lines.append(f"I could not read {count(file.unreadable_dates, 'date')}, and kept the plays without.")
        if ahead := done.future_plays:
            lines.append(f"⚠️ {count(ahead, 'play is', 'plays are')} dated in the future. If that is wrong, press Undo.")
        if done.plays > 0 and done.points < 0.05 and not done.jumped:
            lines.append("Points are for recent plays of games that you own.")
    if done.games > 0:
        lines.append(f"**Added {count(done.games, 'game')}** to your shelf.")
    if len(update.added) > done.games:
        lines.append(
            f"{count(len(update.added) - max(done.games, 0), 'game was', 'games were')} on your shelf already."
        )
    controls = [my_plays_button() if update.file else my_shelf_button()]
    return Reply.of(None, "\n".join(lines), controls)


def bad_file_message(error: BadFile) -> Reply:
    return Reply.of(None, f"{escape(str(error))} Nothing was changed.", [send_a_file_button()])
