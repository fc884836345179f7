"""What whoever logs or changes a play may be asked."""

from collections.abc import Sequence

from bot.services.played import Logged, Outcome, SameTable, WhichGame
from bot.services.played.next_game import NextGame
from bot.services.played.outcomes import Twin
from bot.services.search import labels
from bot.ui.controls import Button, Control, Field, Form, Option, button, control_id, menu
from bot.ui.played.post import change_button, played_message
from bot.ui.played.words import described, names
from bot.ui.reply import Reply
from bot.ui.text import bold_title
from friendless.played.table import Table
from friendless.shelf.games import Title
from friendless.text import shorten
from friendless.wording import day_name, gettext, ngettext
from storage.played import LoggedPlay


def outcome_message(outcome: Outcome) -> Reply:
    if isinstance(outcome, WhichGame):
        return _which_game_question(outcome)
    if isinstance(outcome, SameTable):
        return _same_table_question(outcome)
    if outcome.repeated and not outcome.table.struck:
        return Reply.of(None, _logged_already(outcome.play), [change_button(outcome.play.play_id)])
    return played_message(outcome)


def title_buttons(titles: Sequence[Title], action: str, play_id: int) -> list[Button]:
    return [
        button(shorten(label, 70), action, play_id, title.id, style="primary")
        for label, title in zip(labels(titles), titles, strict=True)
    ]


def _which_game_question(question: WhichGame) -> Reply:
    draft, typed = question.draft, question.draft.table.game.name
    as_typed = button(gettext("No, “{title}”").format(title=shorten(typed, 50)), "play_of", draft.play_id, 0)
    text = gettext("You typed {title}. Did you mean one of these? Nothing is logged yet.")
    controls = [*title_buttons(question.candidates, "play_of", draft.play_id), as_typed, _cancel(draft)]
    return Reply.of(None, text.format(title=bold_title(typed)), controls)


def _leading_to(lead: str, table: Table) -> str:
    return f"{lead} {described(table)}"


def _logged_already(play: LoggedPlay) -> str:
    # Translators: a sentence about the play follows this, and the next four that end in a colon
    return _leading_to(gettext("That is logged already:"), play.table)


def _same_table_question(question: SameTable) -> Reply:
    draft, earlier = question.draft, question.earlier
    left = [earlier.play_id] if question.had_left else []
    another = button(gettext("It was another play"), "another_play", draft.play_id, *left)
    lines = [_logged_already(earlier)]
    if question.counts:
        lines.append(gettext("It counts for you once."))
    if not question.offered:
        return Reply.of(None, "\n".join(lines), [another, change_button(earlier.play_id)])
    lines.append(_leading_to(gettext("**The same play?** Then I will change it to:"), question.offered))
    same = button(gettext("The same play"), "same_play", draft.play_id, style="primary")
    return Reply.of(None, "\n".join(lines), [same, another, _cancel(draft)])


def _cancel(draft: LoggedPlay) -> Button:
    return button(gettext("Cancel"), "cancel_play", draft.play_id)


def twin_question(logged: Logged, twin: Twin) -> Reply:
    play_id = logged.play.play_id
    lines = [
        _leading_to(gettext("It now says:"), logged.table),
        _leading_to(gettext("This is logged too:"), twin.play.table),
        _leading_to(gettext("**The same play?** Then I will make them one:"), twin.joined),
    ]
    controls = [
        button(gettext("The same play"), "join_plays", play_id, twin.play.play_id, style="primary"),
        button(gettext("It was another play"), "keep_apart", play_id),
    ]
    return Reply.of(None, "\n".join(lines), controls)


def next_game_question(question: NextGame) -> Reply:
    play_id, table = question.play.play_id, question.play.table
    people = table.present
    text = ngettext("What else did {people} play on {day}?", "What else did {people} play on {day}?", len(people))
    options = [
        Option(shorten(label, 90), str(title.id))
        for label, title in zip(labels(question.games), question.games, strict=True)
    ]
    controls: list[Control] = [menu(gettext("Pick the game"), options, "next_game_picked", play_id)] if options else []
    controls.append(button(gettext("Type another title"), "ask_next_game", play_id))
    return Reply.of(None, text.format(people=names(people), day=day_name(question.day)), controls)


def next_game_form(play_id: int) -> Form:
    title = Field(gettext("Which game?"), gettext("Its title"), longest=200)
    return Form(gettext("Another game, same people"), control_id("next_game_typed", play_id), [title])
