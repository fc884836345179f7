"""The games that are waiting for a play."""

from collections.abc import Sequence

from bot.services.shelf import ShelfRequest
from bot.ui.controls import pager
from bot.ui.games import game_menu
from bot.ui.reply import Reply
from bot.ui.shelf_wording import MARKS, last_played_in
from bot.ui.text import bold_title, fit, person
from friendless.paging import page_of
from friendless.shelf.games import NO_MARKS
from friendless.shelf.listing import marks_of
from friendless.shelf.timeline import Waiting
from friendless.wording import gettext, ngettext, number

_ROWS = 15


def waiting_message(request: ShelfRequest, games: Sequence[Waiting], page_number: int) -> Reply:
    heading = (
        gettext("Your games that wait for a play") if request.own else gettext("{name}'s games that wait for a play")
    )
    heading = heading.format(name=person(request.owner_name))
    if not games:
        text = gettext("Nothing is unplayed, and nothing is known to have waited for a year. Well played!")
        return Reply.of(heading, text)
    page = page_of(games, page_number, _ROWS)
    lines = fit([_line(each) for each in page.items], 3400)
    reply = Reply.of(heading, f"{_summary(games)}\n\n{lines}", pager(page, "unplayed_page", request.owner_id))
    shown = [each.game for each in page.items]
    return reply.row(game_menu(shown)).page_footer(page).credit_bgg_for(game.id for game in shown)


def _summary(games: Sequence[Waiting]) -> str:
    sentences = []
    if unplayed := sum(not each.last_played for each in games):
        sentence = ngettext(
            "📦 {count} game is unplayed.", "📦 {count} games are unplayed, the most promising first.", unplayed
        )
        sentences.append(sentence.format(count=number(unplayed)))
    if dusty := len(games) - unplayed:
        sentence = ngettext(
            "🕸️ {count} game has not been played for a year.", "🕸️ {count} games have not been played for a year.", dusty
        )
        sentences.append(sentence.format(count=number(dusty)))
    return " ".join(sentences)


def _line(waiting: Waiting) -> str:
    game = waiting.game
    facts = [f"{'🕸️' if waiting.last_played else '📦'} {bold_title(game.name)}"]
    if waiting.last_played:
        facts.append(last_played_in(waiting.last_played))
    if game.minutes:
        facts.append(gettext("{minutes} min").format(minutes=number(game.minutes)))
    return " · ".join([*facts, *(gettext(MARKS[mark]) for mark in marks_of(game, NO_MARKS))])
