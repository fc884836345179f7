"""`/cupboard`."""

from collections.abc import Sequence

from bot.services.cupboard import CupboardList, CupboardQuestion, CupboardReason, CupboardUpdate, Removal
from bot.services.search import TitleMatch, labels
from bot.ui import refusals
from bot.ui.controls import Control, button, pager
from bot.ui.games import game_menu
from bot.ui.never_played import with_question
from bot.ui.reply import Reply
from bot.ui.text import bold_title, box_facts
from friendless.club.cupboard import Holding
from friendless.shelf.games import Game
from friendless.shelf.report import Numbers
from friendless.text import count, shorten
from friendless.wording import N_, and_list, gettext, ngettext, number

SEE_CUPBOARD = button("See the cupboard", "cupboard_page", 0, 1)
_HOW_IT_SCORES = "Log a play here with `/played`, and everyone at the table earns its shelf points."

refusals.add_words(
    {
        CupboardReason.EMPTY: (
            "The cupboard holds the club's own games, and it is empty so far. "
            "An organiser can fill it with `/cupboard import` or `/cupboard add`."
        ),
        CupboardReason.NOT_IN_IT: "That game is not in the cupboard. Start typing, and pick one from the list.",
        CupboardReason.NOTHING_TO_UNDO: N_(
            "Only the cupboard's latest import can be undone, for 30 days. This press changed nothing."
        ),
        CupboardReason.QUESTION_GONE: N_(
            "That question was answered or has lapsed, or the cupboard has changed since. This press changed nothing. "
            "To be asked afresh, send the file or the game again."
        ),
        CupboardReason.FULL: "The cupboard would pass the limit of {limit} games. Nothing was changed.",
    },
    {CupboardReason.NOT_IN_IT: [lambda: SEE_CUPBOARD]},
)


def _some(games: Sequence[Game]) -> str:
    return and_list([bold_title(game.name) for game in games[:4]], max(len(games) - 4, 0))


def changed_message(update: CupboardUpdate) -> Reply:
    change = update.change
    lines = [f"**The cupboard has {count(change.size, 'game')}**"]
    if change.added:
        lines.append(f"New: {_some(change.added)}.")
    if change.removed:
        lines.append(f"Taken out: {_some(change.removed)}.")
    if change.recounted:
        lines.append(f"Plays counted afresh: {_some(change.recounted)}.")
    if len(lines) == 1:
        lines.append("All of these were in it already. Their details are now as in this file.")
    undo = [button(gettext("Undo"), "cupboard_undo", update.ticket)] if update.ticket else []
    reply = Reply.of(None, "\n".join([*lines, _HOW_IT_SCORES]), [SEE_CUPBOARD, *undo])
    return with_question(reply, update.never_played) if update.never_played else reply


def undone_message(games: int, ticket: int) -> Reply:
    text = ngettext(
        "That is taken back. The cupboard has {count} game.",
        "That is taken back. The cupboard has {count} games.",
        games,
    )
    controls = [SEE_CUPBOARD, button(gettext("Undo this too"), "cupboard_undo", ticket)]
    return Reply.of(None, text.format(count=number(games)), controls)


def question_message(question: CupboardQuestion) -> Reply:
    change, lines = question.change, ["**Is this the right file?** Nothing has changed yet."]
    if change.removed:
        lines.append(
            f"It would take {count(len(change.removed), 'game')} out of the cupboard: {_some(change.removed)}."
        )
    if change.recounted:
        lines.append(f"It would change the play counts of {_some(change.recounted)}, and so their points.")
    controls: list[Control] = [button("Replace the cupboard", "cupboard_file", question.ticket, 1, style="danger")]
    if change.added:
        lines.append(f"It would add {_some(change.added)}.")
        controls.append(button("Only add the new games", "cupboard_file", question.ticket, 0))
    return Reply.of(None, "\n".join(lines), [*controls, button("Cancel", "cupboard_keep", question.ticket)])


def unchanged_message() -> Reply:
    return Reply.of(None, "The cupboard is as it was.")


def which_game_question(match: TitleMatch, ticket: int, copies: int) -> Reply:
    choices = zip(labels(match.candidates), match.candidates, strict=True)
    controls = [
        button(shorten(label, 70), "cupboard_add", title.id, copies, style="primary") for label, title in choices
    ]
    controls += [
        button(f"No, “{shorten(match.game.name, 50)}”", "cupboard_file", ticket, 0),
        button("Cancel", "cupboard_keep", ticket),
    ]
    text = f"You typed {bold_title(match.game.name)}. Did you mean one of these? Nothing is added yet."
    return Reply.of(None, text, controls)


def added_message(held: Holding, is_new: bool) -> Reply:
    name, copies = bold_title(held.game.name), count(held.copies, "copy", "copies")
    if is_new:
        text = f"{name} is in the cupboard" + (f", with {copies}." if held.copies > 1 else ".")
    else:
        text = ngettext(
            "{game} was in the cupboard already, and now has {count} copy.",
            "{game} was in the cupboard already, and now has {count} copies.",
            held.copies,
        ).format(game=name, count=number(held.copies))
        text += "" if held.copies_by_hand else " " + gettext("The `copies` option changes that.")
    return Reply.of(None, text, [SEE_CUPBOARD])


def removed_message(removal: Removal) -> Reply:
    game, plays = removal.game, removal.plays_losing_points
    text = f"{bold_title(game.name)} is out of the cupboard."
    if plays:
        text += "\n" + ngettext(
            "It went in only today, so its {count} play no longer earns the cupboard's points, unless you put it back.",
            "It went in only today, so its {count} plays no longer earn the cupboard's points, unless you put it back.",
            plays,
        ).format(count=number(plays))
    return Reply.of(None, text, [button("Put it back", "cupboard_back", game.id)])


def _figures(now: Numbers) -> str:
    played = now.games - now.unplayed
    if not played:
        return f"**No play of these games has reached me yet**\n{_HOW_IT_SCORES}"
    if now.friendless > 0:
        meaning = f"apart from one for each favourite, every game has {count(now.friendless, 'play')} or more"
    elif now.friendless:
        meaning = f"{count(-now.friendless, 'first play')} would take it to 1"
    else:
        meaning = "it rises with plays of the least played games"
    return (
        f"**The club has played {played:,} of its {count(now.games, 'game')} ({played / now.games:.0%})**\n"
        f"**Friendless score {number(now.friendless)}** · {meaning}\n"
        f"**CFM {now.cfm:,.2f}** · as if every game had {now.cfm:,.2f} plays"
    )


def _line(game: Game, copies: int) -> str:
    facts = [count(game.plays, "play") if game.plays else "unplayed", *box_facts(game)]
    if copies > 1:
        facts.append(f"{copies} copies")
    if game.expansion:
        facts.append("expansion")
    return " · ".join([bold_title(game.name), *facts])


def list_message(found: CupboardList) -> Reply:
    now, page = found.numbers, found.page
    reply = Reply.of("The cupboard", _figures(now))
    reply.item("\n".join(_line(*row) for row in page.items) or "No game is waiting for a first play. 🎉")
    reply.row(game_menu([game for game, _ in page.items]))
    reply.controls = pager(page, "cupboard_page", int(found.unplayed_only))
    if found.unplayed_only:
        reply.controls.append(button("All games", "cupboard_page", 0, 1))
    elif now.plays and now.unplayed:
        reply.controls.append(button("Unplayed", "cupboard_page", 1, 1))
    if now.plays:
        reply.controls.append(button("Chart", "cupboard_chart"))
    return (reply.footer(f"Page {page.number:,} of {page.pages:,}") if page.pages > 1 else reply).credit_bgg()


def chart_message(now: Numbers, png: bytes, alt: str) -> Reply:
    return Reply.of("The cupboard", _figures(now), [SEE_CUPBOARD]).picture("cupboard.png", png, alt).credit_bgg()
