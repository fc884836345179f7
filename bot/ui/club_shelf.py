"""`/shelf list`, over the whole club's games."""

from bot.services.club_shelf import BY_PLAYS, ClubList, ClubRow, ClubShelfReason
from bot.services.search import labels
from bot.ui import refusals
from bot.ui.controls import button, pager
from bot.ui.games import game_menu
from bot.ui.next_steps import add_my_games_button
from bot.ui.reply import Reply
from bot.ui.shelf_edits import sort_menu
from bot.ui.text import bold_title, box_facts, people
from friendless.shelf.games import Title
from friendless.shelf.listing import Listing
from friendless.wording import N_, day_name, gettext, ngettext, number

refusals.add_words(
    {
        ClubShelfReason.NO_GAMES: N_(
            "I know of no games in this club yet. The list shows the cupboard, and the shelves of those who have "
            "joined this server's leaderboards in `/settings`."
        ),
        ClubShelfReason.PRIVATE_MARK: N_(
            "That mark is for your own shelf. For the club's games, choose “want to play” or “expansion”."
        ),
    },
    {ClubShelfReason.NO_GAMES: [add_my_games_button]},
)


def list_message(found: ClubList) -> Reply:
    page, listing = found.page, found.listing
    if not found.matching:
        everything = button(gettext("Show all"), "club_shelf_page", *Listing(), 1)
        return Reply.of(None, gettext("None of the club's games fits that."), [everything])
    if found.matching == found.games:
        heading = ngettext("The club has {games} game", "The club has {games} games", found.games)
    else:
        heading = ngettext(
            "{matching} of the club's {games} games fits", "{matching} of the club's {games} games fit", found.matching
        )
    games = [row.game for row in page.items]
    names = labels([Title(game.id, game.name, game.year) for game in games])
    reply = Reply.of(
        heading.format(matching=number(found.matching), games=number(found.games)),
        "\n".join(_lines(listing, row, name) for row, name in zip(page.items, names, strict=True)),
        [sort_menu(listing, "club_shelf_sort"), *pager(page, "club_shelf_page", *listing)],
    ).row(game_menu(games))
    reply.page_footer(page)
    return reply.credit_bgg_for(game.id for game in games)


def _lines(listing: Listing, row: ClubRow, name: str) -> str:
    game = row.game
    facts = box_facts(game)
    if listing.is_in_doubt(game):
        facts.append(gettext("I don't know if it fits"))
    if listing.sort == "rating" and game.bgg_rating:
        # Translators: after a game's title; {rating} is out of 10
        facts.append(gettext("rated {rating}").format(rating=number(game.bgg_rating, 1)))
    if listing.sort == "last_played" and row.last_played:
        # Translators: after a game's title: when it was last played
        facts.append(gettext("last on {day}").format(day=day_name(row.last_played, with_year=True)))
    elif listing.sort in BY_PLAYS and game.plays:
        facts.append(ngettext("{count} play here", "{count} plays here", game.plays).format(count=number(game.plays)))
    where = [gettext("In the cupboard")] if row.in_cupboard else []
    if row.owners:
        where.append(people(row.owners, 2))
    if row.has_unplayed_copy:
        copies = row.in_cupboard + len(row.owners)
        where.append(gettext("unplayed") if copies == 1 else gettext("a copy is unplayed"))
    return f"{' · '.join([bold_title(name), *facts])}\n-# {' · '.join(where)}"
