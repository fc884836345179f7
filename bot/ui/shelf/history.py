"""A shelf over time."""

from bot.services.shelf import ShelfHistory, ShelfRequest
from bot.ui.reply import Reply
from bot.ui.shelf.numbers import meanings_button
from bot.ui.text import person
from friendless.wording import date_name, gettext, number


def history_message(request: ShelfRequest, found: ShelfHistory) -> Reply:
    first, last = found.moments[0], found.moments[-1]
    games = gettext(
        "Since {day}: unplayed games {unplayed_then} → **{unplayed_now}**, games owned {owned_then} → **{owned_now}**."
    ).format(
        day=date_name(first.day),
        unplayed_then=number(first.unplayed),
        unplayed_now=number(last.unplayed),
        owned_then=number(first.games),
        owned_now=number(last.games),
    )
    scores = gettext("Friendless score {score_then} → **{score_now}** · CFM {cfm_then} → **{cfm_now}**").format(
        score_then=number(first.friendless),
        score_now=number(last.friendless),
        cfm_then=number(first.cfm, 2),
        cfm_now=number(last.cfm, 2),
    )
    heading = gettext("Your shelf over time") if request.own else gettext("{name}'s shelf over time")
    text = f"{games}\n{scores}"
    reply = Reply.of(heading.format(name=person(request.owner_name)), text, [meanings_button(found.rate)])
    if found.chart:
        reply.picture("history.png", found.chart, " ".join([gettext("Line charts."), text.replace("*", "")]))
    else:
        reply.item(gettext("There is no chart yet. It needs a week of history, and some change to show."))
    if not first.recorded:
        start = next(moment.day for moment in found.moments if moment.recorded)
        estimate = gettext(
            "My record begins on {day}. Earlier numbers are an estimate from the dates of plays, "
            "as if those games had always been owned."
        )
        reply.footer(estimate.format(day=date_name(start)))
    return reply.footer(gettext("Expansions are left out.")).credit_bgg_for(found.game_ids)
