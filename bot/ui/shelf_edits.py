"""`/shelf`, and marking rated games as played."""

from collections.abc import Sequence
from functools import partial

from bot.services.search import TitleMatch, labels
from bot.services.shelf_edits import Added, CommaQuestion, ShelfList
from bot.ui.controls import Button, Control, Field, Form, Menu, Option, button, control_id, menu, pager
from bot.ui.culling import cull_button
from bot.ui.games import game_menu
from bot.ui.next_steps import add_my_games_button, my_shelf_button
from bot.ui.reply import Reply
from bot.ui.shelf_wording import MARKS, last_played_in
from bot.ui.text import bold_title, box_facts, fit
from friendless.counts import plays_count
from friendless.paging import page_of
from friendless.shelf.games import Game, Title
from friendless.shelf.listing import Listing, marks_of
from friendless.text import shorten
from friendless.wording import N_, gettext, ngettext, number

SORTS = {
    "name": N_("By name"),
    "most_played": N_("Most played first"),
    "least_played": N_("Least played first"),
    "last_played": N_("Last played first"),
    "rating": N_("Best rated first"),
    "shortest": N_("Shortest first"),
}
_TICKED_AT_ONCE = 25


def games_form() -> Form:
    # Translators: a form's label, of at most 45 characters
    label = gettext("One title on each line")
    field = Field(label, gettext("Type or paste your games"), longest=4000)
    return Form(gettext("Add my games"), control_id("add_list"), [field])


def _add(label: str, game_id: int) -> Button:
    return button(shorten(label, 70), "shelf_add", game_id, style="primary")


def which_game_question(match: TitleMatch) -> Reply:
    typed = match.game.name
    controls = [_add(label, title.id) for label, title in zip(labels(match.candidates), match.candidates, strict=True)]
    text = gettext("You typed {title}. Did you mean one of these?").format(title=bold_title(typed))
    as_typed = button(gettext("No, “{title}”").format(title=shorten(typed, 50)), "shelf_add_typed", f"={typed}")
    if len(as_typed.id.encode("utf-16-le")) > 200 or "|" in typed:  # it does not fit in a button
        otherwise = gettext("If not, add it with **Add my games**.")
        return Reply.of(None, f"{text} {otherwise}", [*controls, add_my_games_button()])
    return Reply.of(None, text, [*controls, as_typed])


def added_message(added: Added) -> Reply:
    game, name = added.game, bold_title(added.game.name)
    if added.was_there:
        return Reply.of(None, gettext("{game} is on your shelf already.").format(game=name), [my_shelf_button()])
    sentence = ngettext(
        "Added {game}. Your shelf has {count} game.", "Added {game}. Your shelf has {count} games.", added.shelf_size
    )
    lines = [sentence.format(game=name, count=number(added.shelf_size)), *filter(None, [" · ".join(box_facts(game))])]
    if added.points > 0.05:
        earned = gettext("Your recent plays of it earn **{points}** shelf points, for playing a game of your own.")
        lines.append(earned.format(points=number(added.points, 1)))
    undo = button(gettext("Undo"), "shelf_remove" if added.put_back else "shelf_take_back", game.id)
    controls: list[Control] = [undo, my_shelf_button()]
    if not game.plays and not game.expansion:
        controls.insert(0, button(gettext("I've played it before"), "played_before", game.id))
    return Reply(None, controls=controls).item("\n".join(lines), image=game.image).credit_bgg_for([game.id])


def removed_message(title: Title, has_source: bool) -> Reply:
    text = gettext("{game} is off your shelf. Its plays and points stay.").format(game=bold_title(title.name))
    reply = Reply.of(None, text, [_add(gettext("Put it back"), title.id)])
    return reply.footer(gettext("It stays off even if your collection lists it again.")) if has_source else reply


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
    question = gettext("Make your {title} into {game}? Their plays become one game's, and cannot be parted again.")
    controls = [
        button(gettext("Yes, the same game"), "shelf_match", typed.id, real.id, style="danger"),
        button(gettext("No"), "dismiss"),
    ]
    return Reply.of(None, question.format(title=bold_title(typed.name), game=bold_title(real.name)), controls)


def matched_message(typed: Title, real: Title) -> Reply:
    text = gettext("Your {title} is now {game}, with all its plays.")
    return Reply.of(None, text.format(title=bold_title(typed.name), game=bold_title(real.name)))


def sort_menu(listing: Listing, action: str) -> Menu:
    options = [Option(gettext(label), key, key == listing.sort) for key, label in SORTS.items()]
    return menu(gettext("Sort by…"), options, action, *listing)


def list_message(found: ShelfList, in_server: bool = False) -> Reply:
    page, listing, owned = found.page, found.listing, found.owned
    # Translators: a button that lists the whole club's games
    widen = button(gettext("The whole club's"), "club_shelf_page", *listing._replace(mark="any"), 1)
    others = [widen] if in_server else []
    if not found.matching:
        text = ngettext("Your {count} game does not fit that.", "None of your {count} games fits that.", owned)
        everything = button(gettext("Show all"), "shelf_page", *Listing(), 1)
        return Reply.of(None, text.format(count=number(owned)), [everything, *others])
    if found.matching == owned:
        heading = ngettext("Your shelf: {count} game", "Your shelf: {count} games", owned)
    else:
        heading = ngettext("Your shelf: {shown} of {count} game", "Your shelf: {shown} of {count} games", owned)
    names = labels([Title(game.id, game.name, game.year) for game in page.items])
    reply = Reply.of(
        heading.format(shown=number(found.matching), count=number(owned)),
        "\n".join(map(partial(_line, found), page.items, names)),
        [sort_menu(listing, "shelf_sort"), *pager(page, "shelf_page", *listing), *others, cull_button()],
    )
    return reply.row(game_menu(page.items)).page_footer(page).credit_bgg_for(game.id for game in page.items)


def _line(found: ShelfList, game: Game, name: str) -> str:
    marks = [mark for mark in marks_of(game, found.marks) if mark != "added"]
    facts = []
    if game.plays:
        facts.append(plays_count(game.plays))
    elif "played_before" not in marks:
        # Translators: a tag beside a game in a list
        facts.append(gettext("unplayed"))
    if found.listing.sort == "last_played" and game.id in found.last_played:
        facts.append(last_played_in(found.last_played[game.id]))
    if found.listing.sort == "rating" and (rating := game.rating or game.bgg_rating):
        facts.append(gettext("rated {rating}").format(rating=number(rating, 1)))
    if found.listing.players or found.listing.minutes or found.listing.sort == "shortest":
        facts += box_facts(game) or [gettext("players and length unknown")]
    return " · ".join([bold_title(name), *facts, *(gettext(MARKS[mark]) for mark in marks)])


def marked_message(games: int) -> Reply:
    text = ngettext(
        "Marked {count} game as played before you began logging. That counts as one play, and earns no points.",
        "Marked {count} games as played before you began logging. That counts as one play each, and earns no points.",
        games,
    )
    reply = Reply.of(None, text.format(count=number(games)), [my_shelf_button()])
    return reply.footer(gettext("`/game` takes the mark off a game."))


def ticking_message(games: Sequence[Game], page_number: int, marked: int = 0) -> Reply:
    if not games:
        return marked_message(marked)
    page = page_of(games, page_number, _TICKED_AT_ONCE)
    options = [Option(shorten(game.name, 90), str(game.id)) for game in page.items]
    controls = [
        menu(gettext("Tick those you have played"), options, "rated_ticked", page.number, many=True),
        *pager(page, "rated_page"),
        button(gettext("Done"), "rated_none"),
    ]
    left = ngettext(
        "{count} game has your rating but no plays.", "{count} games have your rating but no plays.", len(games)
    )
    sentences = [left.format(count=number(len(games)))]
    if marked:
        done = ngettext("Marked {count} game as played.", "Marked {count} games as played.", marked)
        sentences.insert(0, done.format(count=number(marked)))
    return Reply.of(None, " ".join(sentences), controls)


def left_unplayed_message() -> Reply:
    return Reply.of(None, gettext("The rest stay unplayed. `/nudge` picks one to play."), [my_shelf_button()])
