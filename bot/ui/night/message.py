"""The night's own message, from sign-up to the last table that is logged."""

from collections.abc import Sequence
from enum import IntEnum, auto

from bot.services.night_seating import GAMES_A_PAGE, SeatedNight
from bot.services.night_steps import reminds
from bot.ui.controls import Button, Control, Option, as_menu, button, menu
from bot.ui.next_steps import add_my_games_button
from bot.ui.night import wording
from bot.ui.night.wording import company, listing, some
from bot.ui.reply import MOST_BUTTONS, Reply
from bot.ui.text import title
from friendless.club.night import GameOption
from friendless.club.night_state import Night, NightTable
from friendless.club.pool import CUPBOARD
from friendless.paging import Page
from friendless.schedule import local_day
from friendless.wording import day_name, gettext, ngettext, number, pgettext

_FEW_TABLES = 5  # with more, they share one block of text
_TABLES_IN_FULL = 9  # with more, each has only its game and its people
_BRIEF_TITLE = 40


class _Fold(IntEnum):
    """What gives way, in turn, until the message has few enough buttons."""

    NOTHING = auto()
    CHOICES = auto()  # of a seat, or of a game in the list: they share a menu
    LOGGING = auto()  # the tables share one button
    OFFER = auto()  # it is behind More… too
    MAYBE = auto()


def night_message(seated: SeatedNight) -> Reply:
    is_many = len(seated.night.tables) > (1 if seated.options else _FEW_TABLES)
    for fold in _Fold:
        if is_many and fold < _Fold.LOGGING:
            continue
        if (reply := _message(seated, fold)).buttons_in_view <= MOST_BUTTONS:
            break
    return reply


def _message(seated: SeatedNight, fold: _Fold) -> Reply:
    night = seated.night
    reply = Reply(_title(seated), marker=wording.marker_of(night, "night"))
    if night.cancelled:
        cancelled = gettext("This night has been cancelled.")
        reply.item(f"**{cancelled}**")
        reply.controls.append(_more(night))
        return reply

    reply.item("\n".join(filter(None, [wording.when_and_where(night), _who_is_coming(seated)])))
    _add_tables(reply, seated, fold)
    if seated.options:
        _add_list(reply, seated, seated.options, fold)
    elif not night.is_over(seated.now):
        reply.item(_those_with_no_table(seated))
    if not night.is_over(seated.now):
        _add_controls(reply, seated, fold)
    shown = [*seated.at_tables.values(), *(seated.options.items if seated.options else ())]
    return reply.credit_bgg_for(option.game.id for option in shown)


def _title(seated: SeatedNight) -> str:
    night, plan = seated.night, seated.night.plan
    if night.scheduled_for:
        return wording.night_name(night)
    minutes = f"{number(plan.min_minutes)}–{number(plan.minutes)}" if plan.min_minutes else number(plan.minutes)
    # Translators: {day} is a date; {minutes} is a number or a range, 5 or more
    text = ngettext(
        "{day}: {count} player, {minutes} minutes", "{day}: {count} players, {minutes} minutes", night.players
    )
    if plan.day == local_day(seated.now, night.timezone):
        text = ngettext(
            "Tonight: {count} player, {minutes} minutes", "Tonight: {count} players, {minutes} minutes", night.players
        )
    moods = {"light": gettext("light games"), "medium": gettext("medium games"), "heavy": gettext("heavy games")}
    heading = text.format(day=day_name(plan.day), count=number(night.players), minutes=minutes)
    parts = [heading, moods.get(plan.weight or "")]
    return " · ".join(filter(None, parts))


def _who_is_coming(seated: SeatedNight) -> str:
    night = seated.night
    if night.is_over(seated.now):
        return gettext("This night is over.")
    lines = []
    if seated.options:
        everyone = company(night, night.names, night.guests)
        # Translators: names follow
        lead = gettext("At the table:")
        lines.append(listing(lead, everyone) if everyone else gettext("Nobody is at the table yet."))
    elif night.players:
        coming = ngettext("**{count} coming**", "**{count} coming**", night.players)
        counts = [coming.format(count=number(night.players))]
        if maybes := len(night.maybes):
            counts.append(ngettext("{count} maybe", "{count} maybe", maybes).format(count=number(maybes)))
        lines.append(", ".join(counts))
    else:
        lines.append(gettext("Nobody has signed up yet. You don't need to own any games."))
    if night.maybes:
        lines.append(gettext("Maybe: {names}.").format(names=some(night, [s.member_id for s in night.maybes], 6)))
    return "\n".join(lines)


def _add_tables(reply: Reply, seated: SeatedNight, fold: _Fold) -> None:
    night, now = seated.night, seated.now
    may_log, may_sit = night.has_begun(now), not night.is_over(now)
    texts = [_table_text(seated, place, table) for place, table in enumerate(night.tables, 1)]
    if fold >= _Fold.LOGGING:
        reply.item("\n\n".join(texts))
    else:
        for table, text in zip(night.tables, texts, strict=True):
            buttons = _buttons_of(night, table, may_log=may_log, may_sit=may_sit and fold < _Fold.CHOICES)
            if len(buttons) == 1:
                reply.item(text, buttons[0])
            else:
                reply.item(text).row(buttons)
    if fold >= _Fold.CHOICES and may_sit and (roomy := [each for each in night.tables if each.free_chairs]):
        reply.row([menu(gettext("Sit here…"), table_options(night, roomy), "sit_at_chosen", night.night_id)])
    if fold >= _Fold.LOGGING and (tables := [each for each in night.tables if may_log or each.play]):
        if may_log and night.unlogged:
            reply.row([button(gettext("We played this"), "log_my_table", night.night_id, style="success")])
        placeholder = gettext("Log or look at a table…")
        reply.row([menu(placeholder, table_options(night, tables), "log_chosen", night.night_id)])


def table_options(night: Night, tables: Sequence[NightTable]) -> list[Option]:
    label = gettext("Table {number}: {game}")
    return [
        Option(label.format(number=place, game=wording.title_at(each)), str(each.table_id))
        for place, each in enumerate(night.tables, 1)
        if each in tables
    ]


def log_button(label: str, night: Night, table: NightTable) -> Button:
    return button(
        label, "sitting_played", night.night_id, table.table_id, style="secondary" if table.is_over else "success"
    )


def _buttons_of(night: Night, table: NightTable, *, may_log: bool, may_sit: bool) -> list[Button]:
    if table.play:
        return [log_button(gettext("Played ✓"), night, table)]
    buttons = [log_button(gettext("We played this"), night, table)] if may_log else []
    if may_sit and table.free_chairs:
        buttons.append(button(gettext("Sit here"), "sit_at", night.night_id, table.table_id))
    return buttons


def _table_text(seated: SeatedNight, place: int, each: NightTable) -> str:
    night, table, option = seated.night, each.table, seated.at_tables.get(each.table_id)
    is_brief, name = len(night.tables) > _TABLES_IN_FULL, wording.title_at(each)
    game = wording.within(name, _BRIEF_TITLE) if is_brief else title(name)
    heading = gettext("**Table {number}: {game}**").format(number=place, game=game)
    if each.play:
        # Translators: the names of those who played follow
        return "\n".join([heading, listing(gettext("✅ Played by:"), wording.players_of(night, each.play))])
    if each.not_played:
        return "\n".join([heading, gettext("Not played.")])
    lines = [heading, company(night, table.people, table.guests)]
    if night.is_over(seated.now):
        return "\n".join(lines)

    news = wording.brought_and_taught(night, each, option)
    if each.free_chairs:
        text = ngettext("{count} seat free.", "{count} seats free.", each.free_chairs)
        news.insert(0, text.format(count=number(each.free_chairs)))
    elif each.is_offer:
        news.insert(0, gettext("Full."))
    if option and not is_brief:
        news += wording.reasons(night, option)
    lines.append(" ".join(news))
    if option and not is_brief and (facts := wording.facts(option, None if seated.shelves is None else table.size)):
        lines.append(f"-# {facts}")
    return "\n".join(lines)


def _those_with_no_table(seated: SeatedNight) -> str:
    night = seated.night
    waiting = [seat for seat in night.seats if not seat.table_id]
    guests = night.guests - sum(each.table.guests for each in night.tables)
    names = company(night, [seat.member_id for seat in waiting], max(guests, 0))
    if names:
        # Translators: names follow
        return " ".join([listing(gettext("**No table yet:**"), names), _way_to_a_table(seated)])
    if not (night.is_seating(seated.now) and night.unlogged):
        return ""
    if all(each.kept for each in night.unlogged):
        return gettext("Everyone has a seat.")
    return gettext("Everyone has a seat. Tables that nobody chose change as people join, until you keep them.")


def _way_to_a_table(seated: SeatedNight) -> str:
    night = seated.night
    if not night.is_seating(seated.now):
        return gettext("I'll find tables on the day.")
    if any(each.free_chairs for each in night.tables):
        return gettext("Press **Sit here** where there is room, or offer a table.")
    if not night.tables and night.players > 1:
        return gettext("I know no game here that fits. Offer one, or add your games.")
    return gettext("A table needs another player, or another game that fits.")


def _add_list(reply: Reply, seated: SeatedNight, page: Page[GameOption], fold: _Fold) -> None:
    night, plan = seated.night, seated.night.plan
    if not seated.shelves:
        text = gettext("No shelf is at the table yet. Add your games, then press Join, or offer a table of any game.")
        reply.item(text)
    elif not page.items and (plan.weight or plan.min_minutes):
        reply.item(gettext("Nothing on these shelves fits. Try fewer limits, or another player."))
    elif not page.items:
        reply.item(gettext("Nothing on these shelves fits. Try more minutes, or another player."))
    for place, option in enumerate(page.items, (page.number - 1) * GAMES_A_PAGE + 1):
        game = option.game
        news = [wording.brought_by(night, option.bringer, option), *wording.reasons(night, option)]
        lines = [f"**{place}. {title(game.name)}**", " ".join([*news, _points(night, option)])]
        log_it = button(gettext("We played this"), "table_played", night.night_id, game.id, style="success")
        text = "\n".join([*lines, wording.facts(option, night.players)])
        reply.item(text, log_it if fold < _Fold.CHOICES else None, image=game.image)
    if fold >= _Fold.CHOICES and page.items:
        games = [button(option.game.name, "table_played", night.night_id, option.game.id) for option in page.items]
        # Translators: a menu of games
        reply.row([as_menu(gettext("We played…"), games)])
    paging: list[Control] = []
    if page.number > 1:
        paging.append(button(gettext("Back"), "night_page", night.night_id, page.number - 1))
    if page.number < page.pages:
        paging.append(button(gettext("Other games"), "night_page", night.night_id, page.number + 1))
    reply.row(paging)
    if any(CUPBOARD not in option.owners for option in page.items):
        reply.footer(gettext("Shelf points go to the game's owners at the table."))


def _points(night: Night, option: GameOption) -> str:
    points = option.cupboard_points if CUPBOARD in option.owners else option.points
    if CUPBOARD in option.owners and len(option.owners) > 1:
        text = gettext("{points} shelf points for each member, or their own copy's if more.")
    elif CUPBOARD in option.owners:
        text = gettext("{points} shelf points for each member.")
    elif len(option.owners) > 1:
        text = gettext("{points} shelf points between {names}.")
    elif option.first_play_for:  # which has just said whose
        text = gettext("{points} shelf points.")
    else:
        text = gettext("{points} shelf points for {names}.")
    return text.format(points=number(points, 1), names=some(night, option.owners))


def _more(night: Night) -> Button:
    return button(gettext("More…"), "my_table", night.night_id)


def offer_button(night: Night) -> Button:
    return button(gettext("Offer a table"), "offer_table", night.night_id)


def _add_controls(reply: Reply, seated: SeatedNight, fold: _Fold) -> None:
    night, night_id = seated.night, seated.night.night_id
    next_steps: list[Control] = []
    if night.is_seating(seated.now) and not all(each.kept or each.is_offer for each in night.unlogged):
        next_steps.append(button(gettext("Keep these tables"), "keep_tables", night_id))
    if night.finished:
        next_steps.append(button(gettext("Seat those who finished"), "seat_again", night_id, 1))
    if seated.shelves is not None and not seated.shelves - {CUPBOARD} and not night.tables:
        next_steps.append(add_my_games_button())
    reply.row(next_steps)

    reply.controls.append(button(pgettext("a night", "Join"), "seat", night_id, 1, style="primary"))
    if not night.has_begun(seated.now) and fold < _Fold.MAYBE:
        reply.controls.append(button(gettext("Maybe"), "night_maybe", night_id))
    reply.controls.append(button(pgettext("a night", "Leave"), "seat", night_id, 0))
    if not night.plan.one_table and fold < _Fold.OFFER:
        reply.controls.append(offer_button(night))
    elif not night.plan.one_table:
        reply.footer(gettext("To offer a table, press More…"))
    reply.controls.append(_more(night))
    if reminds(night) and seated.now < night.times.seats_at:
        reply.footer(gettext("Bringing guests, or want a reminder? Press More…"))
    if seated.shelves is not None and (night.players or seated.options) and not night.settled:
        reply.small_print += _whose_shelves(night, seated.shelves)


def _whose_shelves(night: Night, shelves: frozenset[int]) -> list[str]:
    members = len(shelves - {CUPBOARD})
    text = ngettext("From {count} shelf. Join to add yours.", "From {count} shelves. Join to add yours.", members)
    if CUPBOARD in shelves and members:
        text = ngettext(
            "From {count} shelf and the cupboard. Join to add yours.",
            "From {count} shelves and the cupboard. Join to add yours.",
            members,
        )
    elif CUPBOARD in shelves:
        text = gettext("From the cupboard. Join to add your shelf.")
    lines = [text.format(count=number(members))] if shelves else []
    if unasked := [seat.member_id for seat in night.seats if not seat.shares_shelf]:
        text = gettext("Left out until they press Join: any games of {names}.")
        lines.append(text.format(names=some(night, unasked, 5)))
    return lines
