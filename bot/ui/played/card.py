"""The private card on which a play is put right, and its forms."""

import zlib
from collections.abc import Sequence

from bot.services.played import Card
from bot.ui.controls import Button, Control, Field, Form, Option, button, control_id, menu
from bot.ui.played.post import another_game_button, people_menu
from bot.ui.played.words import described, lost_points, names
from bot.ui.reply import Reply
from bot.ui.text import bold_title, escape, person
from friendless.played import scores
from friendless.played.changes import Details, SetDetails, SetEnding, SetScores
from friendless.played.scores import TypedScores
from friendless.played.table import Answer, Ending, Table
from friendless.plays.evidence import GRACE
from friendless.wording import day_name, gettext, ngettext, pgettext
from storage.played import LoggedPlay

GUEST = "guest"  # among the winners
_FIELDS = 5  # in one form


def card_message(card: Card, notes: Sequence[str] = ()) -> Reply:
    play, play_id, table = card.play, card.play.play_id, card.play.table
    own = table.seat(card.member_id)
    reply = Reply(None).item("\n".join(notes)).item("\n".join([described(table), *_standing(card)]))
    if card.may_change:
        if card.in_a_server:
            reply.row([people_menu(play, gettext("Who played?"), "play_people", ticked=True)])
        reply.controls += [
            button(gettext("Game, times or guests"), "ask_details", play_id),
            button(gettext("Change the day"), "ask_day", play_id),
            button(gettext("Change result") if table.result else gettext("Add result"), "play_result", play_id),
        ]
        if own and own.answer == Answer.YES and table.size > 1:
            reply.controls.append(another_game_button(play))
        if len(table.present) > 1:
            reply.footer(gettext("A change reaches everyone at the table. Delete takes out only your own play."))
    elif own and table.stands_for(own):
        reply.controls.append(button(gettext("Change the day"), "ask_day", play_id))
        reply.footer(_why_not(table, card.member_id))
    elif not own and not table.struck:
        sentence = gettext(
            "It was logged more than {days} days ago, so it can no longer be changed. With `/plays member`, you can "
            "stop it from counting."
        )
        reply.footer(sentence.format(days=GRACE.days))
    if own and own.answer == Answer.YES:
        reply.controls.append(button(gettext("Delete"), "delete_play", play_id, style="danger"))
    elif own and not table.struck:
        reply.controls.append(button(gettext("That's me"), "card_thats_me", play_id, style="primary"))
    if own and own.answer == Answer.WAITING:
        reply.controls.append(button(gettext("Not me"), "card_not_me", play_id))
    reply.controls.append(button(gettext("My plays"), "plays_page", 0, 1))
    return reply


def _why_not(table: Table, member_id: int) -> str:
    seat = table.seat(member_id)
    if table.batch and seat and not seat.has_say:
        return gettext("It is from a file of the club's past plays, so you can change only your own day.")
    if seat and seat.has_say:
        return gettext("It was logged more than {days} days ago, so you can change only your own day.").format(
            days=GRACE.days
        )
    return gettext("You added yourself to this play, so you can change only your own day.")


def _standing(card: Card) -> list[str]:
    table, lines = card.play.table, []
    if table.struck:
        return [gettext("An organiser has struck this play out, so it counts for nobody.")]
    if table.waiting:
        lines.append(gettext("Waiting for **That's me**: {people}.").format(people=names(table.waiting)))
    if declined := [seat for seat in table.seats if seat.answer == Answer.NO]:
        sentence = ngettext(
            "{people} said **Not me**, which only they can take back.",
            "{people} said **Not me**, which only they can take back.",
            len(declined),
        )
        lines.append(sentence.format(people=names(declined)))
    own = table.seat(card.member_id)
    if own and own.own_when and own.own_when.day != table.day:
        lines.append(gettext("Your own plays have it on {day}.").format(day=day_name(own.own_when.day, with_year=True)))
    if own and table.stands_for(own):
        if card.play.counts_for(card.member_id):
            lines.append(gettext("It counts as yours."))
            lines += lost_points(card.play.entries[card.member_id].booking)
        else:
            lines.append(gettext("A table that names you has this play already, so it counts once."))
    return lines


def add_others_note() -> str:
    return gettext(
        "Add guests here. To name people, use `/plays` in your club's server and press **Change**: "
        "Discord lists its members only there."
    )


def title_fingerprint(title: str) -> int:
    """A form's id has no room for the title that it showed."""
    return zlib.crc32(title.strip().encode())


def details_form(play: LoggedPlay) -> Form:
    table = play.table
    fields = [
        Field(gettext("Game"), gettext("Its title"), table.game.name, longest=200),
        Field(gettext("How many times?"), "1", str(table.times), required=False, longest=10),
        Field(gettext("How many guests?"), "0", str(table.guests), required=False, longest=10),
    ]
    form_id = control_id("play_details", play.play_id, title_fingerprint(table.game.name), *Details.of(table))
    return Form(gettext("Change this play"), form_id, fields)


def day_form(play: LoggedPlay) -> Form:
    day = Field(gettext("When did you play it?"), gettext("yesterday, Tuesday, 3 April"))
    return Form(
        gettext("Change the day"), control_id("play_day", play.play_id, SetDetails.fingerprint(play.table)), [day]
    )


def result_message(card: Card, notes: Sequence[str] = ()) -> Reply:
    play_id, table = card.play.play_id, card.play.table
    seen = SetEnding.fingerprint(table)
    reply = Reply(None).item("\n".join(notes)).item(described(table))
    # Translators: against the game itself, in a solo or co-operative game
    won, lost = gettext("I won"), gettext("I lost")
    if len(table.present) + table.guests > 1:
        won, lost = gettext("We won together"), gettext("We lost together")
        options = [Option(seat.name, str(seat.member_id), seat in table.winners) for seat in table.present]
        if table.guests:
            options.append(Option(gettext("A guest"), GUEST, table.result.guest_won))
        reply.row([menu(gettext("Who won? Pick one or more"), options, "play_winners", play_id, seen, many=True)])
    controls: list[Control] = [
        button(won, "play_ending", play_id, seen, Ending.WON_TOGETHER.value),
        button(lost, "play_ending", play_id, seen, Ending.LOST_TOGETHER.value),
        button(pgettext("points scored in a game", "Scores"), "ask_scores", play_id),
    ]
    if table.result.ending:
        controls.append(button(gettext("No winner"), "play_ending", play_id, seen, ""))
    reply.controls = [*controls, button(gettext("Done"), "change_play", play_id, style="primary")]
    return reply


def scores_form(play: LoggedPlay) -> Form:
    table, seen = play.table, SetScores.fingerprint(play.table)
    if len(table.present) > _FIELDS:
        box = Field(gettext("A score after each name"), gettext("Ann: 42"), scores.as_lines(table), longest=4000)
        return Form(
            pgettext("points scored in a game", "Scores"), control_id("play_score_lines", play.play_id, seen), [box]
        )
    fields = [
        Field(seat.name, "42", scores.score_text(table.result.scores.get(seat.member_id)), required=False, longest=20)
        for seat in scores.in_form_order(table)
    ]
    return Form(pgettext("points scored in a game", "Scores"), control_id("play_scores", play.play_id, seen), fields)


def score_notes(typed: TypedScores) -> list[str]:
    sentence = gettext("⚠️ I can't read “{typed}” as {name}'s score. Type just a number, such as 12, -3 or 12.5.")
    notes = [sentence.format(typed=escape(text, 40), name=person(name)) for name, text in typed.unreadable]
    sentence = gettext("⚠️ “{line}” names nobody who was at this table.")
    notes += [sentence.format(line=escape(line, 60)) for line in typed.strangers]
    return [*notes[:_FIELDS], gettext("Everything else is saved.")] if notes else []


def not_a_count_note(typed: str, least: int, most: int) -> str:
    sentence = gettext("⚠️ “{typed}” is not a whole number from {least} to {most}, so I left that as it was.")
    return sentence.format(typed=escape(typed, 20), least=least, most=most)


def meanwhile_notes(typed: Sequence[str]) -> list[str]:
    notes = [
        gettext("⚠️ Someone changed this just before you, so I kept theirs. Here it is now: change it again if need be.")
    ]
    if entered := [escape(text, 600) for text in typed if text.strip()]:
        notes.append(gettext("You had typed: {typed}").format(typed=" · ".join(entered)))
    return notes


def did_you_mean_note() -> str:
    return gettext("Saved as you typed it. Did you mean one of these?")


def keep_title_button(play_id: int) -> Button:
    return button(gettext("No, keep what I typed"), "change_play", play_id)


def deleted_message(play: LoggedPlay) -> Reply:
    controls = [
        button(gettext("Put it back"), "thats_me_listed", play.play_id),
        button(gettext("My plays"), "plays_page", 0, 1),
    ]
    text = gettext("Deleted your play of {game}, with any points that it earned.")
    return Reply.of(None, text.format(game=bold_title(play.table.game.name)), controls)
