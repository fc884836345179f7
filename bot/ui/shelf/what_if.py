"""`/whatif`."""

from bot.services.shelf import WhatIf
from bot.ui.controls import button
from bot.ui.culling import cull_button
from bot.ui.played import we_played_this
from bot.ui.reply import Reply
from bot.ui.shelf_wording import you_have_played_it
from bot.ui.text import title
from friendless.plays.ledger import points
from friendless.shelf.report import Numbers
from friendless.wording import gettext, ngettext, number


def what_if_message(found: WhatIf) -> Reply:
    game = found.game
    reply = Reply(gettext("What if: {game}").format(game=title(game.name)))
    reply.item(you_have_played_it(game.plays) if game.plays else gettext("It is still unplayed."), None, game.image)
    played = [_changes(found.before, found.played)]
    if not game.expansion:
        earns = gettext("The next play earns {points} shelf points.")
        played.append(earns.format(points=number(points(game.plays), 1)))
    times = ngettext("If you play it {count} time", "If you play it {count} times", found.plays)
    heading = gettext("If you play it once") if found.plays == 1 else times.format(count=number(found.plays))
    reply.section(heading, "\n".join(played))
    culled = _changes(found.before, found.culled) if found.culled.games else gettext("Your shelf would be empty.")
    reply.section(gettext("If you let it go"), culled)
    reply.controls = [
        we_played_this("played_game", game.id),
        cull_button(),
        button(gettext("What do these mean?"), "how"),
    ]
    return reply.credit_bgg_for([game.id])


def _changes(before: Numbers, after: Numbers) -> str:
    def shown(now: Numbers) -> list[str]:
        return [number(now.friendless), number(now.cfm, 3), number(now.unplayed)]

    rows = zip(
        [gettext("Friendless score"), "CFM", gettext("Unplayed games")], shown(before), shown(after), strict=True
    )
    changed = [f"{name} {old} → **{new}**" for name, old, new in rows if old != new]
    return "\n".join(changed) or gettext("Your numbers stay the same.")
