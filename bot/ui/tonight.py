"""`/tonight`."""

from collections.abc import Mapping
from dataclasses import replace

from bot.services.tonight import Evening
from bot.ui.controls import button
from bot.ui.imports import ADD_MY_GAMES
from bot.ui.played import we_played_this
from bot.ui.reply import Reply
from bot.ui.text import box_facts, person, title
from friendless.club.tonight import Option, advised_against
from friendless.text import count, listed


def evening_message(evening: Evening) -> Reply:
    table = evening.table
    names = {seat.member_id: person(seat.name) for seat in table.seats}
    company = [*names.values(), *([count(table.guests, "guest")] if table.guests else [])]
    text = f"At the table: {listed(company) or 'nobody yet'}."
    if not evening.shelves:
        text += "\n\nNo shelf is at the table yet. Add your games, then press Join. "
        text += "If you have picked a game already, `/played` logs it."
    elif not evening.options:
        text += "\n\nNothing on these shelves fits. Try more minutes, or another player."
    controls = [
        button("Join", "seat", table.table_id, 1, style="primary"),
        button("Leave", "seat", table.table_id, 0),
    ]
    if not evening.shelves:
        controls.append(ADD_MY_GAMES)
    reply = Reply.of(f"Tonight: {count(evening.players, 'player')}, {table.minutes:,} minutes", text, list(controls))
    for place, option in enumerate(evening.options, 1):
        details = _details(option, evening.players, names)
        log_it = we_played_this("table_played", table.table_id, option.game.id)
        if option.game.id in evening.played:
            log_it = replace(log_it, label="Played ✓", disabled=True)
        reply.item(f"**{place}. {title(option.game.name)}**\n{details}", log_it, option.game.image)
    return reply.footer(f"From {count(len(evening.shelves), 'shelf', 'shelves')}. Join to add yours.").credit_bgg()


def _details(option: Option, players: int, names: Mapping[int, str]) -> str:
    game, owners = option.game, [names[owner] for owner in option.first_play_for]
    facts = box_facts(game)
    if players in game.best_players:
        facts.append(f"voted best with {players}")
    elif game.recommended_players:
        facts.append(f"voters {'advise against' if advised_against(game, players) else 'recommend'} it with {players}")
    if not option.certain:
        facts.append("check the box: I don't know if it fits")
    gain = f"A first play for {listed(owners[:3], max(len(owners) - 3, 0))}. " if owners else ""
    return f"Brought by **{names[option.bringer]}**. {gain}{option.points:.1f} shelf points.\n{' · '.join(facts)}"
