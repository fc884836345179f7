"""The cull list."""

from bot.services.culling import CullCandidate, CullList
from bot.ui.controls import Button, as_menu, button, pager
from bot.ui.games import game_labels
from bot.ui.next_steps import my_shelf_button
from bot.ui.reply import Item, Reply
from bot.ui.shelf_wording import MARKS, last_played_in
from bot.ui.text import bold_title
from friendless.counts import plays_count
from friendless.shelf.games import Title
from friendless.wording import gettext, number, short_number


def cull_button() -> Button:
    # Translators: games that their owner might sell or give away
    return button(gettext("Games to let go"), "cull")


def cull_message(found: CullList, news: Item | None = None) -> Reply:
    """`news` says what the last press did."""
    reply = Reply(gettext("Games you could let go"), [news] if news else [])
    page, unplayed = found.page, int(found.unplayed)
    if not page.items:
        reply.controls = [my_shelf_button()]
        return reply.item(
            gettext(
                "I have none to suggest. I look for rated games that have waited long for a play, and for unplayed "
                "ones that nobody has asked for."
            )
        )
    reply.item(_why(found))
    for each in page.items:
        reply.item(_lines(each, found.cfm), image=each.game.image)
    games = [each.game for each in page.items]
    for placeholder, action in (
        (gettext("Keep a game…"), "cull_keep"),
        (gettext("Take a game off my shelf…"), "cull_remove"),
    ):
        named = zip(game_labels(games), games, strict=True)
        buttons = [button(name, action, game.id, unplayed, page.number) for name, game in named]
        reply.controls.append(as_menu(placeholder, buttons))
    reply.controls += pager(page, "cull_page", unplayed)
    if found.on_other_list:
        # Translators: buttons that switch between two lists of games
        other = gettext("Least loved ({count})") if unplayed else gettext("Never played ({count})")
        reply.controls.append(button(other.format(count=number(found.on_other_list)), "cull_switch", 1 - unplayed))
    reply.page_footer(page).footer(gettext("A game leaves your shelf here, and nowhere else. Its plays stay."))
    return reply.credit_bgg_for(game.id for game in games)


def _why(found: CullList) -> str:
    if found.unplayed:
        return gettext("These are unplayed, and nobody has asked to play them.")
    dated = [bool(each.last_played) for each in found.page.items]
    if all(dated):
        return gettext("For how you rate them, these have waited longest for a play.")
    if any(dated):
        return gettext("Those with a date have waited long for a play. The others are here because you rated them low.")
    return gettext("You rated these low. I don't know when you last played them.")


def _lines(candidate: CullCandidate, cfm: float) -> str:
    game = candidate.game
    facts = [bold_title(game.name)]
    if game.rating:
        facts.append(gettext("you rated it {rating}").format(rating=short_number(game.rating)))
    if game.plays:
        facts.append(plays_count(game.plays))
    if candidate.last_played:
        facts.append(last_played_in(candidate.last_played))
    if game.for_trade:
        facts.append(gettext(MARKS["for_trade"]))
    before, after = number(cfm, 3), number(candidate.cfm_without, 3)
    if before == after:
        change = gettext("Without it, your CFM barely changes.")
    else:
        change = gettext("Without it, your CFM goes from {before} to {after}.").format(before=before, after=after)
    return f"{' · '.join(facts)}\n{change}"


def kept_news(game: Title, unplayed: int, page: int) -> Item:
    text = gettext("✅ Keeping {game}. I won't ask about it for a year.").format(game=bold_title(game.name))
    return Item(text, button(gettext("Undo"), "cull_unkeep", game.id, unplayed, page))


def removed_news(game: Title) -> Item:
    text = gettext("👋 {game} is off your shelf.").format(game=bold_title(game.name))
    return Item(text, button(gettext("Put it back"), "shelf_add", game.id))
