"""The cull list."""

from bot.services.culling import CullCandidate, CullList
from bot.ui.controls import button, pager
from bot.ui.next_steps import my_shelf_button
from bot.ui.reply import Item, Reply
from bot.ui.text import bold_title
from friendless.shelf.games import Title
from friendless.text import count


def cull_message(found: CullList, news: Item | None = None) -> Reply:
    """`news` says what the last press did."""
    reply, page, unplayed = Reply("Games you could let go", [news] if news else []), found.page, int(found.unplayed)
    if not page.items:
        reply.controls = [my_shelf_button()]
        return reply.item(
            "I have none to suggest. I look for rated games that have waited long for a play, and for unplayed ones "
            "that nobody has asked for."
        )
    if unplayed:
        reply.item("These are unplayed, and nobody has asked to play them.")
    else:
        reply.item("For how you rate them, these have waited longest for a play.")
    for each in page.items:
        place = each.game.id, unplayed, page.number
        reply.item(_lines(each, found.cfm), image=each.game.image)
        reply.row([button("Keep", "cull_keep", *place), button("Remove", "cull_remove", *place, style="danger")])
    reply.controls = pager(page, "cull_page", unplayed)
    if found.on_other_list:
        other = "Least loved" if unplayed else "Never played"
        reply.controls.append(button(f"{other} ({found.on_other_list:,})", "cull_switch", 1 - unplayed))
    if page.pages > 1:
        reply.footer(f"Page {page.number:,} of {page.pages:,}")
    return reply.footer("Remove takes a game off your shelf here, and nowhere else. Its plays stay.").credit_bgg()


def _lines(candidate: CullCandidate, cfm: float) -> str:
    game = candidate.game
    facts = [bold_title(game.name)]
    if game.rating:
        facts.append(f"you rated it {game.rating:g}")
    if candidate.last_played:
        facts.append(f"{count(game.plays, 'play')}, the last in {candidate.last_played:%b %Y}")
    if game.for_trade:
        facts.append("for trade")
    before, after = f"{cfm:,.3f}", f"{candidate.cfm_without:,.3f}"
    change = "barely changes" if before == after else f"goes from {before} to {after}"
    return f"{' · '.join(facts)}\nWithout it, your CFM {change}."


def kept_news(game: Title, unplayed: int, page: int) -> Item:
    undo = button("Undo", "cull_unkeep", game.id, unplayed, page)
    return Item(f"✅ Keeping {bold_title(game.name)}. I won't ask about it for a year.", undo)


def removed_news(game: Title) -> Item:
    return Item(f"👋 {bold_title(game.name)} is off your shelf.", button("Put it back", "shelf_add", game.id))
