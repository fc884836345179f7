"""`/shelf`, and marking rated games as played."""

from collections.abc import Sequence
from functools import partial

from bot.services.search import TitleMatch, labels
from bot.services.shelf_edits import Added, CommaQuestion, ShelfList
from bot.ui.controls import Button, Field, Form, Menu, Option, button, control_id, menu, pager
from bot.ui.games import game_menu
from bot.ui.next_steps import add_my_games_button, my_shelf_button
from bot.ui.reply import Reply
from bot.ui.text import bold_title, box_facts, fit
from friendless.paging import page_of
from friendless.shelf.games import Game, Title
from friendless.shelf.listing import Listing, marks_of
from friendless.text import count, shorten
from friendless.wording import gettext, ngettext, number

SORTS = {
    "name": "By name",
    "most_played": "Most played first",
    "least_played": "Least played first",
    "last_played": "Last played first",
    "rating": "Best rated first",
    "shortest": "Shortest first",
}
MARKS = {
    "want_to_play": "want to play",
    "for_trade": "for trade",
    "preordered": "pre-ordered",
    "expansion": "expansion",
    "not_counted": "not counted",
    "played_before": "played before logging",
    "never_nudge": "never suggested",
    "added": "added by hand",
}
GAMES_FORM = Form(
    "Add my games", control_id("add_list"), [Field("One title on each line", "Type or paste your games", longest=4000)]
)
_TICKED_AT_ONCE = 25


def _add(label: str, game_id: int) -> Button:
    return button(shorten(label, 70), "shelf_add", game_id, style="primary")


def which_game_question(match: TitleMatch) -> Reply:
    typed = match.game.name
    controls = [_add(label, title.id) for label, title in zip(labels(match.candidates), match.candidates, strict=True)]
    text = f"You typed {bold_title(typed)}. Did you mean one of these?"
    as_typed = button(f"No, “{shorten(typed, 50)}”", "shelf_add_typed", f"={typed}")
    if len(as_typed.id.encode("utf-16-le")) > 200 or "|" in typed:  # it does not fit in a button
        return Reply.of(None, f"{text} If not, add it with **Add my games**.", [*controls, add_my_games_button()])
    return Reply.of(None, text, [*controls, as_typed])


def added_message(added: Added) -> Reply:
    game = added.game
    if added.was_there:
        return Reply.of(None, f"{bold_title(game.name)} is on your shelf already.", [my_shelf_button()])
    lines = [
        f"Added {bold_title(game.name)}. Your shelf has {count(added.shelf_size, 'game')}.",
        *filter(None, [" · ".join(box_facts(game))]),
    ]
    if added.points > 0.05:
        lines.append(f"Your recent plays of it earn **{added.points:.1f}** shelf points.")
    controls = [button("Undo", "shelf_remove" if added.put_back else "shelf_take_back", game.id), my_shelf_button()]
    if not game.plays and not game.expansion:
        controls.insert(0, button("I've played it before", "played_before", game.id))
    reply = Reply(None, controls=list(controls)).item("\n".join(lines), image=game.image)
    return reply.credit_bgg() if game.id > 0 else reply


def removed_message(title: Title, has_source: bool) -> Reply:
    if has_source:
        text = gettext("{game} is off your shelf, and no sync or import will bring it back. Its plays and points stay.")
    else:
        text = gettext("{game} is off your shelf. Its plays and points stay.")
    return Reply.of(None, text.format(game=bold_title(title.name)), [_add("Put it back", title.id)])


def taken_back_message(title: Title) -> Reply:
    text = gettext("Undone. {game} is not on your shelf.").format(game=bold_title(title.name))
    return Reply.of(None, text, [add_my_games_button()])


def comma_question(question: CommaQuestion) -> Reply:
    games, lines = len(question.parts), question.lines
    asked = ngettext("Is that {count} game?", "Are those {count} games?", games).format(count=number(games))
    agreed = ngettext("Yes, {count} game", "Yes, {count} games", games).format(count=number(games))
    whole = ngettext("No, it is one title", "No, each line is one title", lines)
    controls = [
        button(agreed, "list_reading", question.ticket, 0, style="primary"),
        button(whole, "list_reading", question.ticket, 1),
        button(gettext("Cancel"), "keep", question.ticket),
    ]
    return Reply.of(asked, fit([f"- {bold_title(name)}" for name in question.parts], most=10), controls)


def match_question(typed: Title, real: Title) -> Reply:
    text = (
        f"Make your {bold_title(typed.name)} into {bold_title(real.name)}? "
        "Their plays become one game's, and cannot be parted again."
    )
    return Reply.of(
        None,
        text,
        [button("Yes, the same game", "shelf_match", typed.id, real.id, style="danger"), button("No", "dismiss")],
    )


def matched_message(typed: Title, real: Title) -> Reply:
    return Reply.of(None, f"Your {bold_title(typed.name)} is now {bold_title(real.name)}, with all its plays.")


def sort_menu(listing: Listing, action: str) -> Menu:
    return menu("Order", [Option(label, key, key == listing.sort) for key, label in SORTS.items()], action, *listing)


def list_message(found: ShelfList, in_server: bool = False) -> Reply:
    page, listing = found.page, found.listing
    widen = button(gettext("The whole club's"), "club_shelf_page", *listing._replace(mark="any"), 1)
    others = [widen] if in_server else []
    if not found.matching:
        everything = button("Show all", "shelf_page", *Listing(), 1)
        return Reply.of(None, f"None of your {count(found.owned, 'game')} fits that.", [everything, *others])
    heading = (
        count(found.owned, "game")
        if found.matching == found.owned
        else f"{found.matching:,} of {count(found.owned, 'game')}"
    )
    names = labels([Title(game.id, game.name, game.year) for game in page.items])
    controls = [sort_menu(listing, "shelf_sort"), *pager(page, "shelf_page", *listing), *others]
    reply = Reply.of(f"Your shelf: {heading}", "\n".join(map(partial(_line, found), page.items, names)), controls)
    reply.row(game_menu(page.items))
    if page.pages > 1:
        reply.footer(f"Page {page.number:,} of {page.pages:,}")
    return reply.credit_bgg()


def _line(found: ShelfList, game: Game, name: str) -> str:
    marks = [mark for mark in marks_of(game, found.marks) if mark != "added"]
    facts = [count(game.plays, "play")] if game.plays else []
    if not game.plays and "played_before" not in marks:
        facts.append("unplayed")
    if found.listing.sort == "last_played" and game.id in found.last_played:
        facts.append(f"last in {found.last_played[game.id]:%b %Y}")
    if found.listing.sort == "rating" and (rating := game.rating or game.bgg_rating):
        facts.append(f"rated {rating:.1f}")
    if found.listing.players or found.listing.minutes or found.listing.sort == "shortest":
        facts += box_facts(game) or ["players and length unknown"]
    return " · ".join([bold_title(name), *facts, *(MARKS[mark] for mark in marks)])


def marked_message(games: int) -> Reply:
    text = (
        f"Marked {count(games, 'game')} as played before you began logging. "
        "That counts as one play, and earns no points."
    )
    return Reply.of(None, text, [my_shelf_button()]).footer("/game takes the mark off a game.")


def ticking_message(games: Sequence[Game], page_number: int, marked: int = 0) -> Reply:
    if not games:
        return marked_message(marked)
    page = page_of(games, page_number, _TICKED_AT_ONCE)
    options = [Option(shorten(game.name, 90), str(game.id)) for game in page.items]
    controls = [
        menu("Tick those you have played", options, "rated_ticked", page.number, many=True),
        *pager(page, "rated_page"),
    ]
    done = f"Marked {count(marked, 'game')} as played. " if marked else ""
    text = f"{done}{count(len(games), 'game has', 'games have')} your rating but no plays."
    return Reply.of(None, text, [*controls, button("Done", "rated_none")])


def left_unplayed_message() -> Reply:
    return Reply.of(None, "The rest stay unplayed. `/nudge` picks one to play.", [my_shelf_button()])
