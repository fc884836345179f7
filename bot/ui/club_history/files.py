"""A file of the club's history: its post, its page, and the list of them."""

from collections.abc import Mapping, Sequence
from datetime import date

from bot.services.club_history.adding import Sent
from bot.services.club_history.viewing import FileView, OwnPart
from bot.ui.controls import Button, Control, button, pager
from bot.ui.reply import Reply
from bot.ui.text import bold_title
from friendless.club_history.rows import LeftOut
from friendless.paging import page_of
from friendless.played.table import MAX_TIMES
from friendless.plays.evidence import GRACE
from friendless.wording import and_list, day_name, first_few, gettext, ngettext, number
from storage.club_history import Consent, FileState, HistoryFile

_MENTIONED = 80  # a message has room for these
_FILES_ON_A_PAGE = 4  # each has a button, and so have the pages before and after


def _span(first: date, last: date) -> str:
    days = {"first": day_name(first, with_year=True), "last": day_name(last, with_year=True)}
    # Translators: two dates, shown in brackets
    return days["first"] if first == last else gettext("{first} to {last}").format(**days)


def _contents(file: HistoryFile) -> str:
    if not file.tables:
        return gettext("The file only adds players to plays that the club has already.")
    # Translators: {days} is a date, or "{first} to {last}"
    text = ngettext("The file has {count} play ({days}).", "The file has {count} plays ({days}).", file.tables)
    return text.format(count=number(file.tables), days=_span(file.first_day, file.last_day))


def _games(names: Sequence[str]) -> str:
    return gettext("Most played: {games}.").format(games=and_list([bold_title(name) for name in names]))


def open_button(label: str, file_id: int) -> Button:
    return button(label, "history_file", file_id)


def thats_me_button(file_id: int) -> Button:
    return button(gettext("That's me"), "history_thats_me", file_id, style="primary")


def list_button() -> Button:
    return button(gettext("Club history"), "history_files", 1)


def post_message(file: HistoryFile, sent: Sent) -> Reply:
    """It has no title and no name from the file, since it cannot be taken back."""
    sender = f"<@{sent.sender_id}>"
    if file.state == FileState.OFFERED:
        text = gettext("{sender} has a file of the club's past plays. An organiser can add it.").format(sender=sender)
        return Reply.of(None, f"{text} {_contents(file)}", [open_button(gettext("Look at it"), file.file_id)])
    text = gettext("📜 {sender} has brought in some of the club's history.").format(sender=sender)
    reply = Reply.of(None, f"{text} {_contents(file)}")
    if reply_to := sent.asked[:_MENTIONED]:
        # Translators: the plural is for addressing several people. {days} is always 14
        ask = ngettext(
            "{people}, you are named in it. Your plays and wins count once you say so, within {days} days.",
            "{people}, you are named in it. Your plays and wins count once you say so, within {days} days.",
            len(reply_to),
        )
        people = and_list([f"<@{member_id}>" for member_id in reply_to])
        reply.item(ask.format(people=people, days=number(GRACE.days)))
        reply.controls = [thats_me_button(file.file_id), open_button(gettext("Show me first"), file.file_id)]
        reply.mentions = reply_to
    return reply


def left_out_lines(left_out: Mapping[LeftOut, int]) -> list[str]:
    def sentence(reason: LeftOut, count: int) -> str:
        match reason:
            case LeftOut.UNDATED:
                return ngettext(
                    "I left out {count} play with no date.", "I left out {count} plays with no date.", count
                )
            case LeftOut.IN_THE_FUTURE:
                return ngettext(
                    "I left out {count} play dated in the future.",
                    "I left out {count} plays dated in the future.",
                    count,
                )
            case LeftOut.TOO_MANY_TIMES:
                return ngettext(
                    "I left out {count} row of more than {limit} plays.",
                    "I left out {count} rows of more than {limit} plays.",
                    count,
                )
            case LeftOut.EXPANSION:
                return ngettext(
                    "I left out {count} row that is an expansion.",
                    "I left out {count} rows that are expansions.",
                    count,
                )
            case LeftOut.NOT_THE_CLUBS:
                return ngettext(
                    "I left out {count} play with fewer than two members.",
                    "I left out {count} plays with fewer than two members.",
                    count,
                )

    limit = number(MAX_TIMES)
    return [sentence(reason, count).format(count=number(count), limit=limit) for reason, count in left_out.items()]


def sent_notes(sent: Sent, left_out: Mapping[LeftOut, int], has_shelf: bool = False) -> list[str]:
    lines = left_out_lines(left_out)
    if known := sent.known:
        had = ngettext(
            "The club already had {count} of its plays.", "The club already had {count} of its plays.", known
        )
        lines.insert(0, had.format(count=number(known)))
    if sent.in_the_way:
        text = gettext(
            "⚠️ Some of these plays are here already with {people}, whom you have not matched this time, so I added "
            "nobody to them. If that match was wrong, undo the earlier file first, or have them press **Not me**."
        )
        lines.append(text.format(people=first_few([f"<@{member_id}>" for member_id in sorted(sent.in_the_way)], 8)))
    if has_shelf:
        lines.append(
            gettext("Its list of games is not part of this. An organiser can send it with `/cupboard import`.")
        )
    return lines


def nothing_new_message(notes: Sequence[str], ticket: int, has_known: bool = False) -> Reply:
    back = button(gettext("Back to the names"), "history_names", ticket, 1)
    reply = Reply.of(None, "\n".join([gettext("**There is nothing new for the club.**"), *notes]), [back])
    if has_known:
        reply.footer(gettext("To correct old results, first undo their file, under **Club history** in `/plays`."))
    return reply


def file_message(view: FileView, notes: Sequence[str] = ()) -> Reply:
    file = view.file
    if file.state == FileState.ADDED:
        reply = Reply(gettext("In the club's history"))
        reply.item(_own_text(view.own) if view.own else "").row(_answers(file, view.own))
    else:
        is_offer = file.state == FileState.OFFERED
        reply = Reply(gettext("Waiting for an organiser") if is_offer else gettext("Partly undone"))
    reply.item("\n".join([*_about(view), *notes]))
    if view.may_accept:
        reply.controls.append(button(gettext("Add it"), "history_accept", file.file_id, style="success"))
    if file.state == FileState.ADDED:
        reply.controls.append(button(gettext("The club's statistics"), "statistics_of", 1, "all time"))
    if view.may_undo:
        label = gettext("Discard it") if file.state == FileState.OFFERED else gettext("Undo the whole file")
        reply.controls.append(button(label, "history_ask_undo", file.file_id))
    return reply.footer(gettext("Old plays count in statistics and for champions. They earn no points."))


def _about(view: FileView) -> list[str]:
    file = view.file
    lines = [_contents(file)]
    if view.sender_id:
        # Translators: "it" is a file
        lines.append(gettext("{sender} sent it.").format(sender=f"<@{view.sender_id}>"))
    if view.most_played:
        lines.append(_games(view.most_played))
    if file.state == FileState.OFFERED:
        text = gettext("Nothing counts until an organiser adds it, within {days} days. They can undo it at any time.")
        lines.append(text.format(days=number(GRACE.days)))
    elif view.may_undo and view.named:
        answered = ngettext(
            "It counts for {confirmed} of the {count} member whom it names.",
            "It counts for {confirmed} of the {count} members whom it names.",
            view.named,
        )
        lines.append(answered.format(confirmed=number(view.confirmed), count=number(view.named)))
    elif not view.own:
        lines.append(gettext("No name in it is matched to you. If one is yours, ask for it to be sent again."))
    return lines


def _own_text(own: OwnPart) -> str:
    if own.consent == Consent.NO:
        return gettext("**None of it counts as yours.** Its plays have a guest in your place.")
    if own.consent == Consent.YES:
        lead = ngettext(
            "✅ **{count} play counts as yours** ({days}).",
            "✅ **{count} plays count as yours** ({days}).",
            own.tables,
        )
    else:
        lead = ngettext(
            "**It names you in {count} play** ({days}). Is that you?",
            "**It names you in {count} plays** ({days}). Is that you?",
            own.tables,
        )
    lines = [lead.format(count=number(own.tables), days=_span(own.first_day, own.last_day)), _games(own.most_played)]
    if own.wins:
        wins = ngettext("It gives you {count} win.", "It gives you {count} wins.", own.wins)
        lines.append(wins.format(count=number(own.wins)))
    return "\n".join(lines)


def _answers(file: HistoryFile, own: OwnPart | None) -> list[Control]:
    controls: list[Control] = []
    if own and own.consent != Consent.YES:
        controls.append(thats_me_button(file.file_id))
    if own and own.consent != Consent.NO:
        controls.append(button(gettext("Not me"), "history_not_me", file.file_id))
    return controls


def points_question(file_id: int, points: float) -> Reply:
    text = gettext(
        "By this file, you had already played some games that you played lately. Those recent plays would earn "
        "**{points}** fewer shelf points."
    )
    controls = [
        button(gettext("Replace my points"), "history_thats_me", file_id, 1, style="danger"),
        open_button(gettext("Not now"), file_id),
    ]
    reply = Reply.of(None, text.format(points=number(points, 1)), controls)
    return reply.footer(gettext("Nothing has changed yet."))


def undo_question(view: FileView) -> Reply:
    file = view.file
    lines = [_contents(file)]
    if view.confirmed:
        whose = ngettext(
            "{count} member has said that it is theirs, and would lose those plays and wins.",
            "{count} members have said that it is theirs, and would lose those plays and wins.",
            view.confirmed,
        )
        lines.append(whose.format(count=number(view.confirmed)))
    controls = [
        button(gettext("Take it all back"), "history_undo", file.file_id, style="danger"),
        open_button(gettext("Keep it"), file.file_id),
    ]
    reply = Reply.of(gettext("Undo the whole file?"), "\n".join(lines), controls)
    return reply.footer(gettext("What was logged here by hand stays. To bring the rest back, send the file again."))


def undone_message(file: HistoryFile) -> Reply:
    if file.state == FileState.OFFERED:
        return Reply.of(None, gettext("Discarded. Nothing in it was added."))
    return Reply.of(None, gettext("Undone. I took away all that the file had added."))


def list_message(found: Sequence[HistoryFile], page_number: int) -> Reply:
    if not found:
        return Reply.of(None, gettext("No file of past plays concerns you. Send the club's old log with `/import`."))
    page = page_of(found, page_number, _FILES_ON_A_PAGE)
    reply = Reply(gettext("Files of the club's past plays"), controls=pager(page, "history_files"))
    for file in page.items:
        if file.state == FileState.OFFERED:
            line = gettext("Waiting for an organiser since {day}.")
        else:
            line = gettext("Added on {day}.")
        text = line.format(day=day_name(file.made_at.date(), with_year=True))
        # Translators: a button, which shows a file
        reply.item(f"{text} {_contents(file)}", open_button(gettext("Open"), file.file_id))
    return reply
