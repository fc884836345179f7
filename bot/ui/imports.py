"""An import or a link: its questions, and what it did."""

from bot.services.imports import DateQuestion
from bot.services.shelf_updates import Done, ShelfQuestion, Undone
from bot.ui.controls import Button, button
from bot.ui.reply import ControlRow, Item, Reply
from bot.ui.text import bold_title, escape
from friendless.club.badges import BADGES
from friendless.errors import BadFile
from friendless.text import count, listed
from storage.questions import UNDO_KEPT

_NAMED = 8  # titles in one sentence
ADD_MY_GAMES = button("Add my games", "add_games", style="primary")
MY_SHELF, MY_PLAYS = button("My shelf", "shelf"), button("My plays", "plays")
MY_STATISTICS = button("Statistics of my plays", "statistics")
HOW_TO_EXPORT = button("How do I export?", "how_to_export")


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
        lines.append(f"{count(len(lost.badges), 'badge')}: {listed([BADGES[key].name for key in lost.badges])}")
    cause = f"Linking “{escape(question.account)}”" if question.account else "This file"
    controls = [
        button("Replace my link" if lost.link else "Replace my shelf", "replace", question.ticket, style="danger"),
        button("Keep what I have", "keep", question.ticket),
    ]
    reply = Reply.of(
        "Is this the right one?", "\n".join([f"{cause} would take away:", *(f"- {line}" for line in lines)]), controls
    )
    return reply.footer(f"Nothing has changed yet. If you go ahead, you can undo it for {UNDO_KEPT.days} days.")


def undo_button(ticket: int, label: str = "Undo") -> Button:
    return button(label, "undo", ticket)


def with_outcome(reply: Reply, done: Done, rated_but_unplayed: int) -> Reply:
    """Add what an import or link did to the report that follows it."""
    if done.jumped:
        reply.section(
            f"Your counts rose by {count(done.jumped, 'play')}",
            "That is a lot since your last import. Are they new plays, or old ones that you filled in? "
            "Until you say, they are old, and earn no points.",
        ).row([button("Old ones", "jump", done.revision, 0), button("New plays", "jump", done.revision, 1)])
    elif done.points > 0.05:
        reply.item(f"🎉 Your recent plays earn **{done.points:,.1f}** shelf points.")
    if done.unmatched and done.ticket:
        names = [bold_title(name) for name in done.unmatched[:_NAMED]]
        reply.item(
            f"Saved as written, since I know no BGG match for {listed(names, len(done.unmatched) - len(names))}. "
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


def _what_changed(done: Done) -> str:
    account = done.request.account
    source = f"Linked to “{escape(account.name)}”" if account else "Your file is in"
    if not done.ticket:
        return f"{source}, and nothing has changed."
    changes = [
        f"{count(abs(number), noun)} {'added' if number > 0 else 'removed'}"
        for number, noun in ((done.games, "game"), (done.plays, "play"))
        if number
    ]
    return f"✅ {source}: {listed(changes)}." if changes else f"✅ {source}."


def jump_message(new_plays: bool, points: float) -> Reply:
    if new_plays:
        return Reply.of(None, f"Counted as new plays. They earn **{points:,.1f}** shelf points.")
    return Reply.of(None, "Kept as old plays. They count in your numbers, and earn no points.")


def undone_message(undone: Undone) -> Reply:
    linked = f", linked to the BGG account “{escape(undone.account)}”" if undone.account else ""
    text = f"Undone. Your shelf has {count(undone.games, 'game')}{linked}. Plays that you logged here are untouched."
    return Reply.of(None, text, [undo_button(undone.ticket, "Take that back")])


def date_question(question: DateQuestion) -> Reply:
    text = (
        f"In “{escape(question.example, 40)}”, which comes first: the day or the month? No date in the file settles it."
    )
    return Reply.of(
        None,
        text,
        [
            button("Day first", "dates", question.ticket, 0),
            button("Month first", "dates", question.ticket, 1),
            button("Cancel", "keep", question.ticket),
        ],
    )


def added_message(done: Done) -> Reply:
    """For a file of plays, or a list of games."""
    update, lines = done.request.update, []
    if file := update.file:
        stated = sum(play.quantity for play in file.plays)
        lines.append(f"**Added {count(done.plays, 'play')}.**" if done.plays > 0 else "**No new plays.**")
        if stated > max(done.plays, 0):
            lines.append(f"I already had {count(stated - max(done.plays, 0), 'play')} in this file.")
        if file.unreadable_dates:
            lines.append(f"I could not read {count(file.unreadable_dates, 'date')}, and kept the plays without.")
        if ahead := sum(play.quantity for play in file.plays if play.day and play.day > update.today):
            lines.append(f"⚠️ {count(ahead, 'play is', 'plays are')} dated in the future. If that is wrong, press Undo.")
        if done.plays > 0 and done.points < 0.05:
            lines.append("Points are for recent plays of games that you own.")
    if done.games > 0:
        lines.append(f"**Added {count(done.games, 'game')}** to your shelf.")
    if len(update.added) > done.games:
        lines.append(
            f"{count(len(update.added) - max(done.games, 0), 'game was', 'games were')} on your shelf already."
        )
    controls = [MY_PLAYS if update.file else MY_SHELF]
    return Reply.of(None, "\n".join(lines), controls)


def bad_file_message(error: BadFile) -> Reply:
    return Reply.of(None, f"{escape(str(error))} Nothing was changed.", [HOW_TO_EXPORT])
