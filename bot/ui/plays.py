"""`/plays` and `/export`."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from bot.services.club_export import ClubExportReason
from bot.services.plays import Entry, PlayList
from bot.services.statistics import NO_NAME
from bot.ui.club_history.files import list_button, thats_me_button
from bot.ui.controls import Button, as_menu, button, pager
from bot.ui.played import change_button, result_lines, summary
from bot.ui.played.words import described, guests_count, names
from bot.ui.refusals import add_words
from bot.ui.reply import MOST_BUTTONS, Reply
from bot.ui.text import bold_title
from friendless.counts import games_count
from friendless.plays.evidence import Source
from friendless.text import shorten
from friendless.wording import N_, day_name, gettext, ngettext, number, pgettext

_SOURCES: dict[str, str] = {
    # Translators: this and the next eight stand alone under a play, and say where the bot learned of it
    Source.DISCORD: N_("logged here"),
    Source.BGG: N_("from BGG"),
    Source.LOG: N_("from BG Stats"),
    Source.COUNTS: N_("from a collection file"),
    Source.EARLIER: N_("from an earlier file or account"),
    Source.SHEET: N_("from a spreadsheet"),
    Source.BGG_XML: N_("from a file of BGG plays"),
    Source.BGSPLAY: N_("from a BG Stats share"),
    Source.BG_CATALOG: N_("from BG Catalog"),
}
_EDITABLE_AT_ONCE = 10
_TABLES_LISTED = 2

add_words(
    {
        ClubExportReason.NOTHING_YET: N_(
            "The club has nothing to export yet. `/cupboard add` fills its cupboard, and `/played` logs a table."
        )
    }
)


def _name(entry: Entry) -> str:
    return entry.name or gettext(NO_NAME)


def _day(entry: Entry) -> str:
    return day_name(entry.day, with_year=True) if entry.day else gettext("No date")


def _line(entry: Entry) -> str:
    times = f" ×{number(entry.quantity)}" if entry.quantity > 1 else ""
    is_history = entry.logged and all(play.table.batch for play in entry.logged)
    words = {**_SOURCES, Source.DISCORD: N_("from the club's history")} if is_history else _SOURCES
    facts = [_day(entry), *(gettext(words.get(source, source)) for source in entry.sources)]
    return f"{bold_title(_name(entry))}{times}\n-# {' · '.join(facts)}"


def _ordinal(day: date | None) -> int:
    return day.toordinal() if day else 0


def _tables(entry: Entry) -> list[str]:
    """Who played, and how it ended."""
    lines = []
    for play in entry.logged[:_TABLES_LISTED]:
        table = play.table
        people = [names(table.present)] if len(table.present) + table.guests > 1 else []
        people += [guests_count(table.guests)] if table.guests else []
        if parts := [*people, *result_lines(table)]:
            lines.append(f"-# {' · '.join(parts)}")
    return lines


def _change(entry: Entry) -> Button | None:
    if entry.only_play:
        return change_button(entry.only_play.play_id)
    if entry.logged or entry.from_files:
        return button(gettext("Change"), "play_entry", entry.game_id, _ordinal(entry.day))
    return None


def plays_message(found: PlayList, has_history: bool = False) -> Reply:
    size, page = found.size, found.page
    if size.plays:
        heading = ngettext("You have {count} play", "You have {count} plays", size.plays)
        if found.game_id:
            heading = ngettext("You have {count} play of this game", "You have {count} plays of this game", size.plays)
        games = [] if found.game_id else [games_count(size.games)]
        reply = Reply(" · ".join([heading.format(count=number(size.plays)), *games]))
    elif found.game_id:
        reply = Reply.of(None, gettext("You have no play of that game. Played it? Tell me with `/played`."))
    else:
        reply = Reply.of(None, gettext("No plays have reached me yet. Played something? Tell me with `/played`."))
    for file in found.files_asking:
        sentence = ngettext(
            "A file of a club's past plays names you in {count} play. It would count as history, with no points.",
            "A file of a club's past plays names you in {count} plays. They would count as history, with no points.",
            file.tables,
        )
        reply.item(sentence.format(count=number(file.tables)), thats_me_button(file.file_id))
    for play in found.asking:
        thats_me = button(gettext("That's me"), "thats_me_listed", play.play_id, style="primary")
        reply.item(" ".join([gettext("Were you there?"), summary(play.table)]), thats_me)
    reply.controls = pager(page, "plays_page", found.game_id or 0)
    if size.plays:
        reply.controls.append(button(gettext("Statistics"), "statistics", style="primary"))
    elif found.game_id:
        reply.controls.append(button(gettext("My plays"), "plays_page", 0, 1))
    if has_history:
        reply.controls.append(list_button())
    _add_entries(reply, page.items)
    reply.page_footer(page)
    return reply.credit_bgg_for(entry.game_id for entry in page.items)


def _add_entries(reply: Reply, entries: Sequence[Entry]) -> None:
    """Each has its own button, or else they share a menu."""
    changes = [(entry, change) for entry in entries if (change := _change(entry))]
    has_room = reply.buttons_in_view + len(changes) <= MOST_BUTTONS
    for entry in entries:
        reply.item("\n".join([_line(entry), *_tables(entry)]), _change(entry) if has_room else None)
    if not has_room:
        named = [replace(change, label=f"{shorten(_name(entry), 60)} · {_day(entry)}") for entry, change in changes]
        reply.row([as_menu(gettext("Change a play…"), named)])


def entry_message(entry: Entry) -> Reply:
    reply = Reply.of(None, _line(entry), [button(gettext("Back"), "plays_page", 0, 1)])
    plays = entry.logged[:_EDITABLE_AT_ONCE]
    if len(plays) + 2 <= MOST_BUTTONS:  # with Back and Delete
        for play in plays:
            reply.item(described(play.table), change_button(play.play_id))
    else:
        reply.item("\n".join(f"{place}. {described(play.table)}" for place, play in enumerate(plays, 1)))
        label = pgettext("one of several sessions of a game", "Play {number}")
        named = [
            replace(change_button(play.play_id), label=label.format(number=place))
            for place, play in enumerate(plays, 1)
        ]
        reply.row([as_menu(gettext("Change a play…"), named)])
    if entry.from_files:
        label, day = gettext("Delete from files"), _ordinal(entry.day)
        delete = button(label, "delete_filed", entry.game_id, day, style="danger")
        reply.item(gettext("From a file of plays. To give it another day, delete it and use `/played`."), delete)
    elsewhere = set(entry.sources) - {Source.DISCORD, *(report.source for report in entry.from_files)}
    if Source.BGG in elsewhere:
        reply.footer(gettext("BGG has this play too, so it stays until you change it there."))
    if elsewhere - {Source.BGG}:
        reply.footer(gettext("A file or account of yours counts this play too, so it stays until you change it there."))
    return reply


def export_message(files: Sequence[tuple[str, bytes]], *, organiser: bool = False) -> Reply:
    text = gettext("Your shelf and your plays. Both open in a spreadsheet, and `/import` reads them back.")
    reply = _with_files(text, files)
    return reply.footer(gettext("`/export club:True` gives the club's cupboard and tables.")) if organiser else reply


def club_export_message(files: Sequence[tuple[str, bytes]]) -> Reply:
    text = gettext(
        "The club's cupboard, and the tables that were posted here, as far as it has any. They open in a spreadsheet, "
        "and `/cupboard import` reads the cupboard back."
    )
    return _with_files(text, files).footer(gettext("The tables name members, so keep that file within the club."))


def _with_files(text: str, files: Sequence[tuple[str, bytes]]) -> Reply:
    reply = Reply.of(None, text)
    for name, data in files:
        reply.attach(name, data)
    return reply
