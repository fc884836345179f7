"""Asking which of some games were never played."""

from bot.services.never_played import Answers, checksum
from bot.services.search import labels
from bot.ui.controls import Control, Option, button, menu
from bot.ui.next_steps import see_cupboard_button
from bot.ui.reply import Reply
from friendless.shelf.games import Title
from friendless.text import shorten
from friendless.wording import gettext, ngettext, number


def with_question(reply: Reply, asked: Answers) -> Reply:
    games, which = len(asked.games), asked.arrival[1:]
    if games == 1 and asked.arrival.in_cupboard:
        question = gettext("I don't know if the club has played the new game. Is it still waiting for a first play?")
    elif games == 1:
        question = gettext("I don't know if you have played the new game. Is it still waiting for a first play?")
    elif asked.arrival.in_cupboard:
        question = ngettext(
            "I don't know if the club has played the {count} new game. Is it still waiting for a first play?",
            "I don't know which of the {count} new games the club has played. Are any still waiting for a first play?",
            games,
        )
    else:
        question = ngettext(
            "I don't know if you have played this {count} game. Is it still waiting for a first play?",
            "I don't know which of these {count} games you have played. Are any still waiting for a first play?",
            games,
        )
    if games == 1:
        controls = [button(gettext("Yes"), "waiting_all", *which, 1), button(gettext("No"), "waiting_all", *which, 0)]
    else:
        controls = [
            button(gettext("Let me tick them"), "waiting_ticks", *which, style="primary"),
            button(gettext("None of them"), "waiting_all", *which, 0),
            button(gettext("All of them"), "waiting_all", *which, 1),
        ]
    return reply.item(question.format(count=number(games))).row(controls)


def ticking_message(answers: Answers, page_number: int, has_changed: bool = False) -> Reply:
    page, which = answers.page(page_number), answers.arrival[1:]
    arguments = (*which, page.number, checksum(page))
    is_answered = any(game.played_before for game in page.items)
    names = labels([Title(game.game_id, shorten(game.name, 90)) for game in page.items])
    options = [
        Option(name, str(game.game_id), is_answered and not game.played_before)
        for name, game in zip(names, page.items, strict=True)
    ]
    controls: list[Control] = [
        menu(gettext("Tick those that were never played"), options, "waiting_ticked", *arguments, many=True),
        button(gettext("None of these"), "waiting_page", *arguments, 0),
        button(gettext("All of these"), "waiting_page", *arguments, 1),
    ]
    if page.number > 1:
        controls.append(button(gettext("Back"), "waiting_turn", *which, page.number - 1))
    if is_answered and page.number < page.pages:
        controls.append(button(gettext("Next"), "waiting_turn", *which, page.number + 1))
    text = gettext("The games in this menu that you don't tick will count as played before logging began.")
    reply = Reply.of(gettext("Which are still waiting for a first play?"), text, controls)
    if has_changed:
        reply.item(gettext("These games have changed since I asked, so I saved nothing. Please answer again."))
    return reply.page_footer(page)


def answered_message(answers: Answers) -> Reply:
    waiting, played, lines = answers.waiting, len(answers.games) - answers.waiting, []
    if waiting:
        sentence = ngettext(
            "**{count} game is waiting for a first play.**", "**{count} games are waiting for a first play.**", waiting
        )
        lines.append(sentence.format(count=number(waiting)))
    if played:
        sentence = ngettext(
            "{count} game counts as played once, before logging began. That play earns no points.",
            "{count} games count as played once, before logging began. Those plays earn no points.",
            played,
        )
        lines.append(sentence.format(count=number(played)))
    if answers.arrival.in_cupboard:
        onward = see_cupboard_button()
    else:
        onward = button(gettext("Suggest a game"), "new_nudge", style="primary")
    change = button(gettext("Change my answer"), "waiting_turn", *answers.arrival[1:], 1)
    return Reply.of(None, "\n".join(lines), [onward, change])
