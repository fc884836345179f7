"""`/plays` and `/export`."""

from collections.abc import Sequence
from datetime import date

from bot.services.club_export import ClubExportReason
from bot.services.plays import Entry, PlayList
from bot.ui.club_history.files import list_button, thats_me_button
from bot.ui.controls import Button, button, pager
from bot.ui.played import change_button, result_lines, summary
from bot.ui.played.words import described, names
from bot.ui.refusals import add_words
from bot.ui.reply import Reply
from bot.ui.text import bold_title
from friendless.plays.evidence import Source
from friendless.text import count
from friendless.wording import N_, and_list, day_name, gettext, ngettext, number

_SOURCES: dict[str, str] = {
    Source.DISCORD: "logged here",
    Source.BGG: "from BGG",
    Source.LOG: "from BG Stats",
    Source.COUNTS: "from a collection file",
    Source.EARLIER: "from an earlier source",
    Source.SHEET: "from a sheet",
    Source.BGG_XML: "from a file of BGG plays",
    Source.BGSPLAY: "from a BG Stats share",
    Source.BG_CATALOG: "from BG Catalog",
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


def _line(entry: Entry) -> str:
    times = f" ×{entry.quantity:,}" if entry.quantity > 1 else ""
    day = day_name(entry.day, with_year=True) if entry.day else "No date"
    is_history = entry.logged and all(play.table.batch for play in entry.logged)
    words = {**_SOURCES, Source.DISCORD: gettext("from the club's history")} if is_history else _SOURCES
    sources = ", ".join(words.get(source, source) for source in entry.sources)
    return f"{bold_title(entry.name or 'A game with no name')}{times}\n-# {day} · {sources}"


def _ordinal(day: date | None) -> int:
    return day.toordinal() if day else 0


def _tables(entry: Entry) -> list[str]:
    """Who played, and how it ended."""
    lines = []
    for play in entry.logged[:_TABLES_LISTED]:
        table = play.table
        people = [names(table.present, table.guests)] if len(table.present) + table.guests > 1 else []
        if parts := [*people, *result_lines(table)]:
            lines.append(f"-# {' · '.join(parts)}")
    return lines


def _change(entry: Entry) -> Button | None:
    if len(entry.logged) == 1 and entry.sources == [Source.DISCORD]:
        return change_button(entry.logged[0].play_id)
    if entry.logged or entry.from_files:
        return button(gettext("Change"), "play_entry", entry.game_id, _ordinal(entry.day))
    return None


def plays_message(found: PlayList, has_history: bool = False) -> Reply:
    size, page = found.size, found.page
    if size.plays:
        reply = Reply(f"You have {count(size.plays, 'play')} of {count(size.games, 'game')}")
    elif found.game_id:
        reply = Reply.of(None, gettext("You have no play of that game. Played it? Tell me with `/played`."))
    else:
        reply = Reply.of(None, "No plays have reached me yet. Played something? Tell me with `/played`.")
    for file in found.files_asking:
        sentence = ngettext(
            "A file of a club's past plays names you at {count} table. It would count as history, with no points.",
            "A file of a club's past plays names you at {count} tables. They would count as history, with no points.",
            file.tables,
        )
        reply.item(sentence.format(count=number(file.tables)), thats_me_button(file.file_id))
    for play in found.asking:
        thats_me = button(gettext("That's me"), "thats_me_listed", play.play_id, style="primary")
        reply.item(gettext("Were you there? {play}").format(play=summary(play.table)), thats_me)
    for entry in page.items:
        reply.item("\n".join([_line(entry), *_tables(entry)]), _change(entry))
    reply.controls = pager(page, "plays_page", found.game_id or 0)
    if size.plays:
        reply.controls.append(button("Statistics", "statistics", style="primary"))
    if has_history:
        reply.controls.append(list_button())
    if page.pages > 1:
        reply.footer(f"Page {page.number:,} of {page.pages:,}")
    return reply.credit_bgg() if any(entry.game_id > 0 for entry in page.items) else reply


def entry_message(entry: Entry) -> Reply:
    reply = Reply.of(None, _line(entry), [button("Back", "plays_page", 0, 1)])
    for play in entry.logged[:_EDITABLE_AT_ONCE]:
        reply.item(described(play.table), change_button(play.play_id))
    if entry.from_files:
        delete = button("Delete from files", "delete_filed", entry.game_id, _ordinal(entry.day), style="danger")
        reply.item("From a file of plays. To give it another day, delete it and use `/played`.", delete)
    elsewhere = set(entry.sources) - {Source.DISCORD, *(report.source for report in entry.from_files)}
    if elsewhere:
        reply.footer(
            f"It is also {and_list([_SOURCES[source] for source in sorted(elsewhere)])}, so it stays until you "
            "change it there."
        )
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
