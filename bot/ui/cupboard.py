"""`/cupboard`."""

from collections.abc import Sequence

from bot.services.cupboard import CupboardChart, CupboardList, CupboardQuestion, CupboardReason, CupboardUpdate, Removal
from bot.services.search import TitleMatch, labels
from bot.ui import refusals
from bot.ui.controls import Control, button, pager
from bot.ui.games import game_menu
from bot.ui.never_played import with_question
from bot.ui.next_steps import see_cupboard_button
from bot.ui.reply import Reply
from bot.ui.shelf_wording import cfm_meaning, share_played
from bot.ui.text import bold_title, box_facts
from friendless.club.cupboard import Holding
from friendless.counts import plays_count
from friendless.shelf.games import Game
from friendless.shelf.report import Numbers
from friendless.text import shorten
from friendless.wording import N_, first_few, gettext, ngettext, number

_HOW_IT_SCORES = N_("Log a play here with `/played`, and everyone at the table earns its shelf points.")


refusals.add_words(
    {
        CupboardReason.EMPTY: N_(
            "The cupboard holds the club's own games, and it is empty so far. "
            "An organiser can fill it with `/cupboard import` or `/cupboard add`."
        ),
        CupboardReason.NOT_IN_IT: N_("That game is not in the cupboard. Start typing, and pick one from the list."),
        CupboardReason.NOTHING_TO_UNDO: N_(
            "Only the cupboard's latest import can be undone, for 30 days. This press changed nothing."
        ),
        CupboardReason.QUESTION_GONE: N_(
            "That question was answered or has lapsed, or the cupboard has changed since. This press changed nothing. "
            "To be asked afresh, send the file or the game again."
        ),
        CupboardReason.FULL: N_("The cupboard would pass the limit of {limit} games. Nothing was changed."),
    },
    {CupboardReason.NOT_IN_IT: [see_cupboard_button]},
)


def _some(games: Sequence[Game]) -> str:
    return first_few([bold_title(game.name) for game in games], 4)


def changed_message(update: CupboardUpdate) -> Reply:
    change = update.change
    size = ngettext("**The cupboard has {count} game**", "**The cupboard has {count} games**", change.size)
    lines = [size.format(count=number(change.size))]
    if change.added:
        lines.append(gettext("New: {games}.").format(games=_some(change.added)))
    if change.removed:
        lines.append(gettext("Taken out: {games}.").format(games=_some(change.removed)))
    if change.recounted:
        lines.append(gettext("Plays counted afresh: {games}.").format(games=_some(change.recounted)))
    if len(lines) == 1:
        lines.append(gettext("All of these were in it already. Their details are now as in this file."))
    undo = [button(gettext("Undo"), "cupboard_undo", update.ticket)] if update.ticket else []
    reply = Reply.of(None, "\n".join([*lines, gettext(_HOW_IT_SCORES)]), [see_cupboard_button(), *undo])
    return with_question(reply, update.never_played) if update.never_played else reply


def undone_message(games: int, ticket: int) -> Reply:
    text = ngettext(
        "That is taken back. The cupboard has {count} game.",
        "That is taken back. The cupboard has {count} games.",
        games,
    )
    controls = [see_cupboard_button(), button(gettext("Undo this too"), "cupboard_undo", ticket)]
    return Reply.of(None, text.format(count=number(games)), controls)


def question_message(question: CupboardQuestion) -> Reply:
    change, ticket = question.change, question.ticket
    lines = [gettext("**Is this the right file?** Nothing has changed yet.")]
    if change.removed:
        sentence = ngettext(
            "It would take {count} game out of the cupboard: {games}.",
            "It would take {count} games out of the cupboard: {games}.",
            len(change.removed),
        )
        lines.append(sentence.format(count=number(len(change.removed)), games=_some(change.removed)))
    if change.recounted:
        sentence = gettext("It would change the play counts of {games}, and so their points.")
        lines.append(sentence.format(games=_some(change.recounted)))
    controls: list[Control] = [button(gettext("Replace the cupboard"), "cupboard_file", ticket, 1, style="danger")]
    if change.added:
        lines.append(gettext("It would add {games}.").format(games=_some(change.added)))
        controls.append(button(gettext("Only add the new games"), "cupboard_file", ticket, 0))
    return Reply.of(None, "\n".join(lines), [*controls, button(gettext("Cancel"), "cupboard_keep", ticket)])


def unchanged_message() -> Reply:
    return Reply.of(None, gettext("The cupboard is as it was."))


def which_game_question(match: TitleMatch, ticket: int, copies: int) -> Reply:
    choices = zip(labels(match.candidates), match.candidates, strict=True)
    controls = [
        button(shorten(label, 70), "cupboard_add", title.id, copies, style="primary") for label, title in choices
    ]
    controls += [
        button(gettext("No, “{title}”").format(title=shorten(match.game.name, 50)), "cupboard_file", ticket, 0),
        button(gettext("Cancel"), "cupboard_keep", ticket),
    ]
    text = gettext("You typed {typed}. Did you mean one of these? Nothing is added yet.")
    return Reply.of(None, text.format(typed=bold_title(match.game.name)), controls)


def added_message(held: Holding, is_new: bool) -> Reply:
    if not is_new:
        text = ngettext(
            "{game} was in the cupboard already, and now has {count} copy.",
            "{game} was in the cupboard already, and now has {count} copies.",
            held.copies,
        )
        text += "" if held.copies_by_hand else " " + gettext("The `copies` option changes that.")
    elif held.copies > 1:
        text = ngettext(
            "{game} is in the cupboard, with {count} copy.",
            "{game} is in the cupboard, with {count} copies.",
            held.copies,
        )
    else:
        text = gettext("{game} is in the cupboard.")
    text = text.format(game=bold_title(held.game.name), count=number(held.copies))
    return Reply.of(None, text, [see_cupboard_button()])


def removed_message(removal: Removal) -> Reply:
    game, plays = removal.game, removal.plays_losing_points
    text = gettext("{game} is out of the cupboard.").format(game=bold_title(game.name))
    if plays:
        text += "\n" + ngettext(
            "It went in only today, so its {count} play no longer earns the cupboard's points, unless you put it back.",
            "It went in only today, so its {count} plays no longer earn the cupboard's points, unless you put it back.",
            plays,
        ).format(count=number(plays))
    return Reply.of(None, text, [button(gettext("Put it back"), "cupboard_back", game.id)])


def _figures(now: Numbers) -> str:
    played = now.games - now.unplayed
    if not played:
        return gettext("**No play of these games has reached me yet**") + "\n" + gettext(_HOW_IT_SCORES)
    share = ngettext(
        "**The club has played {played} of its {count} game ({share})**",
        "**The club has played {played} of its {count} games ({share})**",
        now.games,
    ).format(played=number(played), count=number(now.games), share=share_played(now))
    cfm = f"**CFM {number(now.cfm, 2)}** · {cfm_meaning(now)}"
    return "\n".join([share, _score(now.friendless), cfm])


def _score(score: int) -> str:
    if score > 0:
        meaning = ngettext(
            "Apart from one for each favourite, every game has {count} play or more.",
            "Apart from one for each favourite, every game has {count} plays or more.",
            score,
        )
    elif score:
        # Translators: "it" is the Friendless score
        meaning = ngettext("{count} first play would take it to 1.", "{count} first plays would take it to 1.", -score)
    else:
        # Translators: "It" is the Friendless score
        meaning = gettext("It rises with plays of the least played games.")
    heading = gettext("Friendless score {score}").format(score=number(score))
    return f"**{heading}** · {meaning.format(count=number(abs(score)))}"


def _line(game: Game, copies: int) -> str:
    plays = plays_count(game.plays)
    facts = [plays if game.plays else gettext("unplayed"), *box_facts(game)]
    if copies > 1:
        facts.append(ngettext("{count} copy", "{count} copies", copies).format(count=number(copies)))
    if game.expansion:
        # Translators: after a game's title
        facts.append(gettext("expansion"))
    return " · ".join([bold_title(game.name), *facts])


def list_message(found: CupboardList) -> Reply:
    now, page = found.numbers, found.page
    reply = Reply.of(gettext("The cupboard"), _figures(now))
    reply.item("\n".join(_line(*row) for row in page.items) or gettext("No game is waiting for a first play. 🎉"))
    reply.row(game_menu([game for game, _ in page.items]))
    reply.controls = pager(page, "cupboard_page", int(found.unplayed_only))
    if found.unplayed_only:
        reply.controls.append(button(gettext("All games"), "cupboard_page", 0, 1))
    elif now.plays and now.unplayed:
        reply.controls.append(button(gettext("Unplayed"), "cupboard_page", 1, 1))
    if now.plays:
        reply.controls.append(button(gettext("Chart"), "cupboard_chart"))
    reply.page_footer(page)
    return reply.credit_bgg_for(game.id for game, _ in page.items)


def chart_message(chart: CupboardChart) -> Reply:
    reply = Reply.of(gettext("The cupboard"), _figures(chart.numbers), [see_cupboard_button()])
    return reply.picture("cupboard.png", chart.png, chart.alt).credit_bgg_for(chart.game_ids)
