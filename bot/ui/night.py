"""`/tonight`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date

from bot.services.night import NightReason
from bot.services.night_seating import GAMES_A_PAGE, SeatedNight
from bot.ui import controls, refusals
from bot.ui.controls import Button, Control, button, menu, pager
from bot.ui.imports import ADD_MY_GAMES
from bot.ui.played import we_played_this
from bot.ui.reply import Reply
from bot.ui.text import bold_title, box_facts, escape, short_day, title
from friendless.club.night import GameOption, advised_against, coming_day, coming_days, weight_class
from friendless.club.pool import CUPBOARD
from friendless.paging import page_of
from friendless.text import count, first_few, listed
from storage.night import Night, NightTable

_TABLES_A_PAGE = 6
_NAME_WIDTH = 24  # so that sixty fit in a message

Names = Mapping[int, str]

refusals.add_words(
    {
        NightReason.NOT_A_COMING_DAY: (
            "I can't read “{typed}” as a day in the next two weeks. Try “tomorrow” or “Friday”, or pick from the list."
        ),
        NightReason.LEAST_IS_TOO_LONG: "No game takes at least {least} minutes and fits into {minutes}.",
        NightReason.TOO_MANY_PEOPLE: "A night takes up to {seats} people, guests included.",
        NightReason.NOT_YET: "That night has not come yet. Press this again once you have played.",
        NightReason.JOIN_FIRST: "Press **Join** first: only someone who is coming can change the games.",
        NightReason.TABLES_CHANGED: "The tables have just changed. Look again, or log what you played with `/played`.",
        NightReason.THEIR_GAME: "That table is kept, so only its players or an organiser can change its game.",
        NightReason.TABLES_ARE_KEPT: (
            "Games may be under way, so only an organiser can seat everyone again. "
            "To change your own table's game, pick it under **Not this game…**"
        ),
        NightReason.LOG_IT_FIRST: (
            "Your table goes when its game does. Press **We played this** first or, if you have not played it, "
            "pick it under **Not this game…** Then press **Leave**."
        ),
        NightReason.GAME_IS_LENT: (
            "Another table has your game, and goes when you do. Leave once they have logged it or, if you are taking "
            "it home, pick it under **Not this game…** first."
        ),
        NightReason.NOT_YOUR_TABLE: "You are not at that table. If you swapped seats, log the game with `/played`.",
    }
)


def night_message(evening: SeatedNight, today: date) -> Reply:
    night, plan = evening.night, evening.night.plan
    day = "Tonight" if plan.day == today else short_day(plan.day)
    minutes = f"{plan.min_minutes:,}–{plan.minutes:,}" if plan.min_minutes else f"{plan.minutes:,}"
    weight = f", {plan.weight} games" if plan.weight else ""
    reply = Reply(f"{day}: {count(night.players, 'player')}, {minutes} minutes{weight}")
    reply.controls += [
        button("Join", "seat", night.night_id, 1, style="primary"),
        button("Leave", "seat", night.night_id, 0),
    ]
    if night.tables:
        _add_room(reply, evening)
    else:
        _add_single_table(reply, evening)
    if night.set_aside:
        reply.controls.append(button(f"Bring back {count(len(night.set_aside), 'game')}", "bring_back", night.night_id))
    if not evening.shelves - {CUPBOARD}:
        reply.controls.append(ADD_MY_GAMES)
    for line in _whose_shelves(evening):
        reply.footer(line)
    return reply.credit_bgg()


def my_table_message(night: Night, member_id: int) -> Reply:
    for number, sitting in enumerate(night.tables, 1):
        if member_id in sitting.table.people:
            company = _company(_names(night), sitting.table.people, sitting.table.guests)
            return Reply.of(None, f"You are at table {number}, playing {bold_title(sitting.title)}: {company}.")
    return Reply.of(None, "You have no table yet." if member_id in night.names else "Press **Join** to get a seat.")


def day_choices(typed: str, today: date) -> dict[date, str]:
    meant = coming_day(typed, today)
    names = {day: f"{day:%A} {day.day} {day:%B}" for day in coming_days(today)}
    return {day: name for day, name in names.items() if day == meant or typed.strip().casefold() in name.casefold()}


def _names(night: Night) -> Names:
    return {CUPBOARD: "the cupboard"} | {person: escape(name, _NAME_WIDTH) for person, name in night.names.items()}


def _company(names: Names, people: Iterable[int], guests: int) -> str:
    return listed([*(names[person] for person in people), *([count(guests, "guest")] if guests else [])])


def _some(names: Names, people: Sequence[int], most: int = 3) -> str:
    return first_few([names[person] for person in people], most)


def _log_it(played: bool, action: str, *arguments: int) -> Button:
    """It stays live: Undo is on another message, and cannot redraw this one."""
    log_it = we_played_this(action, *arguments)
    return replace(log_it, label="Played ✓", style="secondary") if played else log_it


def _add_single_table(reply: Reply, evening: SeatedNight) -> None:
    night, page, names = evening.night, evening.options, _names(evening.night)
    text = f"At the table: {_company(names, night.names, night.plan.guests) or 'nobody yet'}."
    if not evening.shelves:
        text += "\n\nNo shelf is at the table yet. Add your games, then press Join. "
        text += "If you have picked a game already, `/played` logs it."
    elif not page.items:
        limits = "fewer limits" if night.plan.weight or night.plan.min_minutes else "more minutes"
        text += f"\n\nNothing on these shelves fits. Try {limits}, or another player."
    reply.item(text)
    for place, option in enumerate(page.items, (page.number - 1) * GAMES_A_PAGE + 1):
        game = option.game
        news = " ".join([_bringer(option.bringer, names), *_reasons(option, names), _points(option, names)])
        reply.item(f"**{place}. {title(game.name)}**\n{news}\n{_facts(option, night.players)}", image=game.image)
        log_it = _log_it(game.id in evening.played, "table_played", night.night_id, game.id)
        reply.row([log_it, button("Not this", "not_this", night.night_id, game.id)])
    if page.number > 1:
        reply.controls.append(button("Back", "night_page", night.night_id, page.number - 1))
    if page.number < page.pages:
        reply.controls.append(button("More", "night_page", night.night_id, page.number + 1))
    if any(CUPBOARD not in option.owners for option in page.items):
        reply.footer("Shelf points go to the game's owners at the table.")


def _add_room(reply: Reply, evening: SeatedNight) -> None:
    night, names, night_id = evening.night, _names(evening.night), evening.night.night_id
    page = page_of(list(enumerate(night.tables, 1)), night.page, _TABLES_A_PAGE)
    all_kept = all(sitting.kept for sitting in night.tables)
    reply.item(_room_summary(night, names, all_kept))
    for number, sitting in page.items:
        log_it = _log_it(sitting in evening.finished, "sitting_played", night_id, sitting.table_id)
        reply.item(_sitting_text(number, sitting, evening, names), log_it if sitting.table.people else None)

    if not all_kept:
        reply.controls.append(button("Keep these tables", "keep_tables", night_id))
    if evening.finished:
        reply.controls.append(button("Seat those who finished", "seat_again", night_id, 1))
    elif any(sitting.kept for sitting in night.tables):
        reply.controls.append(button("Seat everyone again", "seat_again", night_id, 0))
    if page.pages > 1:
        first, last = page.items[0][0], page.items[-1][0]
        reply.footer(f"Tables {first}–{last} of {len(night.tables)}.")
        paging: list[Control] = [*pager(page, "night_page", night_id), button("My table", "my_table", night_id)]
        reply.row(paging)
    unplayed = {each.table.game_id: each.title for _, each in page.items if each not in evening.finished}
    if unplayed:
        games = [controls.Option(name, str(game_id)) for game_id, name in unplayed.items()]
        reply.row([menu("Not this game…", games, "not_this_game", night_id)])


def _room_summary(night: Night, names: Names, all_kept: bool) -> str:
    waiting = [person for person in night.names if not any(person in each.table.people for each in night.tables)]
    guests = night.plan.guests - sum(sitting.table.guests for sitting in night.tables)
    tables = count(len(night.tables), "table")
    if waiting or guests:
        return (
            f"{tables} so far. **No seat yet** for {_company(names, waiting, guests)}: "
            "that takes another game that fits, or another player. If you join a table yourself, log it with `/played`."
        )
    if all_kept:
        return f"Everyone has a seat, at {tables}. These are kept: latecomers do not reshuffle them."
    if any(sitting.kept for sitting in night.tables):
        return f"Everyone has a seat, at {tables}. The newest may change as people join, until you keep them too."
    return f"Everyone has a seat, at {tables}. They change as people join, until you keep them."


def _sitting_text(number: int, sitting: NightTable, evening: SeatedNight, names: Names) -> str:
    table, option = sitting.table, evening.at_tables.get(sitting.table_id)
    lines = [f"**Table {number}: {title(sitting.title)}**", _company(names, table.people, table.guests)]
    if option and sitting not in evening.finished:
        lines.append(" ".join([_bringer(table.bringer, names), *_reasons(option, names)]))
        lines.append(f"-# {_facts(option, table.size)}")
    return "\n".join(filter(None, lines))


def _bringer(owner: int, names: Names) -> str:
    return (
        "From **the cupboard**." if owner == CUPBOARD else f"Brought by **{names.get(owner, 'someone who has left')}**."
    )


def _reasons(option: GameOption, names: Names) -> list[str]:
    reasons = []
    if option.expansion:
        reasons.append(f"Needs {bold_title(option.expansion.game.name)}, from {names[option.expansion.owner]}.")
    if option.first_play_for:
        reasons.append(f"A first play for {_some(names, option.first_play_for)}.")
    if option.wanted_by:
        reasons.append(f"Wished for by {_some(names, option.wanted_by)}.")
    return reasons


def _points(option: GameOption, names: Names) -> str:
    if CUPBOARD in option.owners:
        each = f"{option.cupboard_points:.1f} shelf points for each member"
        return f"{each}, or their own copy's if more." if len(option.owners) > 1 else f"{each}."
    if len(option.owners) > 1:
        return f"{option.points:.1f} shelf points between {_some(names, option.owners)}."
    if option.first_play_for:  # which has just said whose
        return f"{option.points:.1f} shelf points."
    return f"{option.points:.1f} shelf points for {names[option.bringer]}."


def _facts(option: GameOption, players: int) -> str:
    game, facts = option.game, box_facts(option.game)
    if game.weight:
        facts.append(weight_class(game.weight))
    if players in game.best_players:
        facts.append(f"voted best with {players}")
    elif game.recommended_players:
        facts.append(f"voters {'advise against' if advised_against(game, players) else 'recommend'} it with {players}")
    if not option.certain:
        facts.append("check the box: I don't know if it fits")
    return " · ".join(facts)


def _whose_shelves(evening: SeatedNight) -> list[str]:
    night, names = evening.night, _names(evening.night)
    cupboard = " and the cupboard" if CUPBOARD in evening.shelves else ""
    lines = [f"From {count(len(evening.shelves - {CUPBOARD}), 'shelf', 'shelves')}{cupboard}. Join to add yours."]
    if unasked := [seat.member_id for seat in night.seats if not seat.shares_shelf]:
        lines.append(f"Left out until they press Join: any games of {_some(names, unasked, 5)}.")
    empty = [seat.member_id for seat in night.seats if seat.shares_shelf and seat.member_id not in evening.shelves]
    if empty and evening.shelves:
        lines.append(f"I know of no games from {_some(names, empty)}.")
    return lines
