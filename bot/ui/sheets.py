"""What a file was read as, the questions about it, and Change columns."""

from collections.abc import Sequence

from bot.services.sheets import ColumnsQuestion, DateQuestion, DoubtQuestion, FileQuestion, SheetReason
from bot.sources.files.headings import meanings_for
from bot.sources.files.held import HeldFile
from bot.sources.files.reading import DATE_DOWN, LEFT_OUT, Reading, SheetKind, SheetPlan
from bot.ui import refusals
from bot.ui.controls import Button, Control, Option, as_menu, button, menu, pager
from bot.ui.next_steps import send_a_file_button
from bot.ui.reply import ControlRow, Item, Picture, Reply
from bot.ui.text import bold_title, escape, fit
from friendless.paging import page_of
from friendless.plays.files import MAX_ALL_SEATS, MAX_TABLES
from friendless.text import shorten
from friendless.wording import N_, and_list, first_few, gettext, ngettext, number

_LISTED = 8  # sheets in a sentence
_SHEETS_ROOM = 1500  # characters
_PAGE = 25  # columns in a menu
_NOTHING = "-"  # for LEFT_OUT, since a menu's value cannot be empty
# What a column may be said to hold. BGG's export and our own have further columns, which nobody need choose.
_MEANINGS = {
    "title": N_("Titles"),
    "date": N_("Dates of plays"),
    DATE_DOWN: N_("Dates, each written once for the rows under it"),
    "plays": N_("Number of plays"),
    "players": N_("Players, such as 2-4"),
    "min players": N_("Fewest players"),
    # Translators: the largest number of players that a game allows
    "max players": N_("Most players"),
    "minutes": N_("Length in minutes"),
    "hours": N_("Length in hours"),
    "bgg id": N_("BGG ids"),
    "link": N_("Links to BGG"),
    "own": N_("Owned, yes or no"),
    "owners": N_("Owners, blank if not owned"),
    # Translators: how many of a game are owned
    "copies": N_("Copies"),
    "expansion": N_("Expansion, yes or no"),
    "itemtype": N_("Game or expansion"),
    "year": N_("Year published"),
    "rating": N_("My rating"),
    "names": N_("Who played"),
    "winners": N_("Who won"),
    "player": N_("One player in each row"),
    "score": N_("Scores"),
    "place": N_("That player's place"),
    "result": N_("Won or lost"),
    "person's place": N_("Each person's place, where 1 wins"),
    "person's score": N_("Each person's score or tick"),
    "size": N_("Number of players"),
    "play id": N_("Which play the row is of"),
}

refusals.add_words(
    {
        SheetReason.FILE_GONE: N_(
            "I no longer have that file: I keep only your latest, and only for half an hour. "
            "Please send it again. If it came in wrongly, press Undo on it first."
        )
    }
)


def cancel_button(ticket: int) -> Button:
    return button(gettext("Cancel"), "file_cancel", ticket)


def change_columns_button(ticket: int) -> Button:
    return button(gettext("Change columns"), "columns_open", ticket)


def _meaning(meaning: str) -> str:
    if meaning == LEFT_OUT:
        # Translators: a column of a sheet that is not read
        return gettext("Left out")
    # Translators: columns with further facts about a game
    return gettext(_MEANINGS[meaning]) if meaning in _MEANINGS else gettext("Details")


def _heading(plan: SheetPlan, place: int) -> str:
    """Not escaped."""
    return shorten(plan.columns[place].heading, 30) or gettext("Column {number}").format(number=place + 1)


def _quoted(text: str) -> str:
    # Translators: your language's quotation marks
    return gettext("“{text}”").format(text=escape(text, 40))


def _columns_line(plan: SheetPlan) -> str:
    if plan.is_bgg_export:
        return gettext("It is BoardGameGeek's export. I took its games, plays and ratings, and no prices or notes.")
    by_meaning: dict[str, list[str]] = {}
    for place, column in plan.columns.items():
        by_meaning.setdefault(_meaning(column.meaning), []).append(_quoted(_heading(plan, place)))
    last = [gettext("Details"), gettext("Left out")]
    return " · ".join(
        # Translators: what some columns hold, and their headings: Titles: “Name”
        gettext("{meaning}: {columns}").format(meaning=meaning, columns=first_few(by_meaning[meaning], 6))
        for meaning in sorted(by_meaning, key=lambda meaning: last.index(meaning) if meaning in last else -1)
    )


def _read_as(kind: SheetKind, names: Sequence[str]) -> str:
    if not any(names):
        return gettext("I read this as plays.") if kind == SheetKind.LOG else gettext("I read this as games.")
    if kind == SheetKind.LOG:
        sentence = ngettext("I read the sheet {sheets} as plays.", "I read the sheets {sheets} as plays.", len(names))
    else:
        sentence = ngettext("I read the sheet {sheets} as games.", "I read the sheets {sheets} as games.", len(names))
    return sentence.format(sheets=first_few([_quoted(name) for name in names], _LISTED))


def _sheets_text(plans: Sequence[SheetPlan]) -> str:
    """Sheets that were read alike are told of together."""
    alike: dict[tuple[SheetKind, str], list[str]] = {}
    for plan in plans:
        alike.setdefault((plan.kind, _columns_line(plan)), []).append(plan.name)
    lines = [line for (kind, columns), names in alike.items() for line in (_read_as(kind, names), f"-# {columns}")]
    return fit(lines, _SHEETS_ROOM)


def reading_text(reading: Reading) -> str:
    used = [plan for plan in reading.sheets if plan.used]
    lines = [_sheets_text(used)] if used else []
    if reading.is_list:
        lines.append(gettext("I read this as a list of titles."))
    if unread := [_quoted(plan.name) for plan in reading.sheets if not plan.used]:
        sentence = ngettext("I left out the sheet {sheets}.", "I left out the sheets {sheets}.", len(unread))
        lines.append(sentence.format(sheets=first_few(unread, 4)))
    if reading.unopened_sheets:
        sentence = ngettext(
            "⚠️ I did not open {count} sheet at the end, as there are too many. Send that in a file of its own.",
            "⚠️ I did not open {count} sheets at the end, as there are too many. Send those in a file of their own.",
            reading.unopened_sheets,
        )
        lines.append(sentence.format(count=number(reading.unopened_sheets)))
    if reading.undated:
        sentence = ngettext(
            "{count} play has no date with a day, a month and a year.",
            "{count} plays have no date with a day, a month and a year.",
            reading.undated,
        )
        lines.append(sentence.format(count=number(reading.undated)))
    if reading.not_owned:
        sentence = ngettext(
            "I left out {count} game that is not marked as owned.",
            "I left out {count} games that are not marked as owned.",
            reading.not_owned,
        )
        lines.append(sentence.format(count=number(reading.not_owned)))
    if reading.first_titles and (reading.sheets or reading.is_list):
        titles = and_list([bold_title(name) for name in reading.first_titles])
        lines.append(gettext("Its titles include {titles}.").format(titles=titles))
    if reading.may_be_garbled:
        lines.append("-# " + gettext("If letters look wrong, undo or cancel, and save it as CSV (UTF-8) or xlsx."))
    if reading.pages:
        held, total = map(number, reading.pages)
        sentence = gettext(
            "⚠️ This file has {held} of your {total} plays on BGG, which gives them 100 to a page. "
            "Send any other page that you have not sent yet."
        )
        lines.append(sentence.format(held=held, total=total))
    if reading.too_many_tables:
        sentence = gettext("I did not read who played, since the file has over {plays} plays or {seats} seats at them.")
        lines.append(sentence.format(plays=number(MAX_TABLES), seats=number(MAX_ALL_SEATS)))
    return "\n".join(lines)


def with_reading(reply: Reply, file: HeldFile) -> Reply:
    """Under the reply's text, and above any chart or closing question."""
    if not file.reading or not (text := reading_text(file.reading)):
        return reply
    if file.earlier_stays:
        text += "\n" + gettext(
            "⚠️ What I first read from this file is still in, since a later change has taken the place of its Undo."
        )
    places = [place for place, block in enumerate(reply.blocks) if isinstance(block, Picture)]
    ends_in_question = len(reply.blocks) > 2 and isinstance(reply.blocks[-1], ControlRow)
    places.append(len(reply.blocks) - (2 if ends_in_question else 0))
    item = Item(text, change_columns_button(file.ticket) if file.reading.sheets else None)
    reply.blocks.insert(min(places), item)
    return reply


def question_message(question: FileQuestion) -> Reply:
    if isinstance(question, DateQuestion):
        return _date_question(question)
    if isinstance(question, DoubtQuestion):
        return _doubt_question(question)
    if question.cause:
        text = escape(question.cause) + " " + gettext("Nothing was changed.")
        return Reply.of(None, text, [change_columns_button(question.ticket), send_a_file_button()])
    return columns_message(question)


def _date_question(question: DateQuestion) -> Reply:
    text = gettext("In {date}, which comes first: the day or the month? No date in the file settles it.")
    answers = [
        button(gettext("Day first"), "dates", question.ticket, 0),
        button(gettext("Month first"), "dates", question.ticket, 1),
    ]
    return Reply.of(None, text.format(date=_quoted(question.example)), [*answers, cancel_button(question.ticket)])


def _doubt_question(question: DoubtQuestion) -> Reply:
    doubt = question.doubt
    game, cell = doubt.examples[-1]
    if doubt.meaning == "minutes":
        text = gettext("**Is {column} in hours or in minutes?** It gives {game} a length of {value}.")
        answers = {gettext("Hours"): "hours", gettext("Minutes"): "minutes", gettext("Leave it out"): _NOTHING}
    elif doubt.meaning == "date":
        text = gettext("**Does a date count for the rows under it?** {game} has none, and comes after {value}.")
        answers = {gettext("Yes, the same day"): DATE_DOWN, gettext("No, the day is unknown"): "date"}
    else:
        text = gettext("**Does {column} hold BoardGameGeek's ids?** It gives {game} the id {value}, which looks wrong.")
        if doubt.other_game:
            text = gettext(
                "**Does {column} hold BoardGameGeek's ids?** It gives {game} the id {value}, which is that of {other}."
            )
        answers = {gettext("No, go by the titles"): _NOTHING, gettext("Yes, they are BGG's"): "bgg id"}
    other = bold_title(doubt.other_game or "")
    text = text.format(column=_quoted(question.heading), game=bold_title(game), value=escape(cell, 20), other=other)
    controls = [
        button(label, "column_answer", question.ticket, doubt.sheet, doubt.place, meaning)
        for label, meaning in answers.items()
    ]
    reply = Reply.of(None, text, [*controls, cancel_button(question.ticket)])
    return reply.footer(gettext("Nothing has changed yet. I will remember your answer for these headings."))


def meaning_of(value: str) -> str:
    """Of a menu's or a button's value."""
    return LEFT_OUT if value == _NOTHING else value


def _label(plan: SheetPlan, place: int) -> str:
    example = shorten(plan.columns[place].example, 30)
    if not example:
        return _heading(plan, place)
    return gettext("{column} ({example})").format(column=_heading(plan, place), example=example)


def columns_message(question: ColumnsQuestion, page_number: int = 1) -> Reply:
    plan, ticket = question.shown, question.ticket
    page = page_of(list(plan.columns), page_number, _PAGE)
    options = [Option(_label(plan, place), str(place)) for place in page.items]
    if "title" in plan.meanings:
        reply = Reply.of(gettext("What does each column hold?"), "")
        chooser = menu(gettext("Change a column"), options, "column_pick", ticket, plan.place)
    else:
        reply = Reply.of(gettext("Which column holds the games' titles?"), "")
        chooser = menu(gettext("Choose the titles"), options, "column_titles", ticket, plan.place)
    if len(question.sheets) > 1:
        _add_sheets(reply, question)
    lines = [
        gettext("{column} → **{meaning}**").format(
            column=escape(_label(plan, place)), meaning=_meaning(plan.columns[place].meaning)
        )
        for place in page.items
    ]
    reply.item(fit(lines, 2500)).row([chooser, *pager(page, "columns", ticket, plan.place)])

    controls: list[Control] = []
    corrections = []
    used = [each for each in question.sheets if each.used]
    if used and all("title" in each.meanings for each in used):
        controls.append(button(gettext("Read it this way"), "columns_read", ticket, style="primary"))
    if plan.header:
        corrections.append(button(gettext("It has no headings"), "columns_header", ticket, plan.place, 0))
    else:
        corrections.append(button(gettext("The first row is headings"), "columns_header", ticket, plan.place, 1))
    if "title" in plan.meanings:
        is_log = plan.kind == SheetKind.LOG
        label = gettext("These are games, not plays") if is_log else gettext("These are plays, not games")
        corrections.append(button(label, "columns_kind", ticket, plan.place, int(not is_log)))
    if page.pages > 1 and len(question.sheets) > 1:  # their buttons leave no room
        reply.row([as_menu(gettext("Something else is wrong"), corrections)])
    else:
        controls += corrections
    reply.controls = [*controls, cancel_button(ticket)]
    return reply.footer(gettext("Nothing has changed yet. I will remember your choice for these headings."))


def _add_sheets(reply: Reply, question: ColumnsQuestion) -> None:
    plan, ticket = question.shown, question.ticket
    if plan.used:
        text, label = gettext("This is the sheet {sheet}, which I will read."), gettext("Leave it out")
    else:
        text, label = gettext("This is the sheet {sheet}, which I will leave out."), gettext("Read it")
    switch = button(label, "columns_use", ticket, plan.place, int(not plan.used))
    options = [Option(f"{'✅' if each.used else '➖'} {each.name}", str(each.place)) for each in question.sheets]
    reply.item(text.format(sheet=_quoted(plan.name)), switch)
    reply.row([menu(gettext("Look at another sheet"), options, "columns_sheet", ticket)])


def column_message(question: ColumnsQuestion, place: int, with_copies: bool) -> Reply:
    plan = question.shown
    if place not in plan.columns:
        return columns_message(question)
    possible = {"date", *meanings_for(plan.kind)} - (set() if with_copies else {"copies"})
    now = plan.choice.columns.get(place) or plan.columns[place].meaning
    options = [Option(gettext("Leave it out"), _NOTHING)]
    options += [Option(gettext(label), each, each == now) for each, label in _MEANINGS.items() if each in possible]
    text = gettext("**What does {column} hold?**").format(column=escape(_label(plan, place)))
    chooser = menu(gettext("Choose what it holds"), options, "column_set", question.ticket, plan.place, place)
    return Reply.of(None, text, [chooser, button(gettext("Back"), "columns", question.ticket, plan.place, 1)])
