"""What a night's buttons answer in private: one's own seat, an offer, and a table's play."""

from collections.abc import Sequence
from datetime import date

from bot.services.night import OWN_GUESTS, Presser
from bot.services.night_logging import Ticks
from bot.services.night_organising import is_in_charge
from bot.services.night_seating import SeatedNight
from bot.services.night_steps import reminds
from bot.services.night_tables import MOST_CHAIRS, Offer, fewest_chairs, may_turn_down, own_offers
from bot.services.search import labels
from bot.ui.controls import Control, Field, Form, Option, PeopleMenu, as_menu, button, control_id, menu
from bot.ui.night import wording
from bot.ui.night.message import offer_button, table_options
from bot.ui.reply import Reply
from bot.ui.text import bold_title, box_facts, person, title
from friendless.club.night_state import Answer, Night, NightTable
from friendless.club.night_times import coming_day, coming_days
from friendless.club.pool import CUPBOARD, PooledGame
from friendless.played.table import MAX_PEOPLE
from friendless.shelf.games import MAX_TITLE, Title
from friendless.text import shorten
from friendless.wording import and_list, day_name, gettext, ngettext, number

AS_SEATED = -1  # in place of a number of guests


def day_choices(typed: str, today: date) -> dict[str, str]:
    """Each choice's name, by its value. A time that has been typed stays in it."""
    meant = coming_day(typed, today)
    if meant and meant.time_of_day is not None:
        return {f"{meant.day} {meant.time_of_day:%H:%M}": f"{day_name(meant.day)} {meant.time_of_day:%H:%M}"}
    days = [
        day
        for day in coming_days(today)
        if (meant and typed.strip() and day == meant.day) or typed.strip().casefold() in day_name(day).casefold()
    ]
    return {day.isoformat(): day_name(day) for day in days}


def _about(night: Night) -> str:
    return "\n".join(filter(None, [f"**{wording.night_name(night)}**", wording.when_and_where(night)]))


def same_day_question(existing: Night, new_night_id: int, *, is_open: bool) -> Reply:
    """Of a night that may be private it gives only the link, which Discord opens for those who may see it."""
    lines = [
        gettext("There is a night on that day already."),
        _about(existing) if is_open else "",
        wording.link_to(existing),
    ]
    join = button(gettext("Join that night"), "join_night", existing.night_id, style="primary")
    another = button(gettext("Mine is another"), "another_night", new_night_id)
    return Reply.of(None, "\n".join(filter(None, lines)), [join, another] if is_open else [another])


def posted_message(night: Night) -> Reply:
    return Reply.of(None, "\n".join([_about(night), wording.link_to(night)]))


def leaving_question(night_id: int, offers: Sequence[NightTable], *, maybe: bool) -> Reply:
    text = gettext("You are bringing {games}, and others have sat down to play. If you go, they lose that table.")
    label = gettext("Maybe, anyway") if maybe else gettext("Leave anyway")
    controls = [
        button(gettext("I'm still coming"), "my_table", night_id, style="primary"),
        button(label, "leave_night", night_id, int(maybe), 1, style="danger"),
    ]
    return Reply.of(None, text.format(games=and_list([bold_title(each.title) for each in offers[:5]])), controls)


def own_seat_panel(seated: SeatedNight, presser: Presser) -> Reply:
    """Behind More…"""
    night, night_id = seated.night, seated.night.night_id
    seat, table = night.seat_of(presser.member_id), night.table_of(presser.member_id)
    reply = Reply.of(None, "\n".join([_about(night), _own_place(seated, presser.member_id)]))
    if not (night.cancelled or night.is_over(seated.now)):
        own = seat.guests if seat else 0
        guests = [Option(_guests_label(count), str(count), count == own) for count in range(OWN_GUESTS + 1)]
        reply.row([menu(gettext("Guests"), guests, "night_guests", night_id)])
        reply.row(_turning_down(seated, presser))
        if reminds(night) and not night.has_begun(seated.now):
            wanted = bool(seat and seat.remind)
            label = gettext("Don't remind me") if wanted else gettext("Remind me")
            reply.controls.append(button(label, "night_remind", night_id, int(not wanted)))
            if wanted:
                reply.footer(gettext("I'll mention you in the reminder, and if the time or place changes."))
        reply.controls += _offering(night, presser.member_id)
        if seat and seat.chose and table and not table.is_over:
            reply.controls.append(button(gettext("Seat me anywhere"), "seat_anywhere", night_id))
        if night.set_aside and (presser.member_id in night.names or presser.is_organiser):
            reply.footer(gettext("A game that was turned down or played gets no new table, until it is brought back."))
            label = ngettext("Bring back {count} game", "Bring back {count} games", len(night.set_aside))
            reply.controls.append(button(label.format(count=number(len(night.set_aside))), "bring_back", night_id))
    if is_in_charge(night, presser):
        reply.controls.append(button(gettext("Organise…"), "organise_night", night_id))
    return reply


def _offering(night: Night, member_id: int) -> list[Control]:
    """The night's message may have no room for Offer a table."""
    offers = own_offers(night, member_id)
    controls: list[Control] = [] if night.plan.one_table else [offer_button(night)]
    if len(offers) > 1:
        games = [button(each.title, "my_offer", night.night_id, each.table_id) for each in offers]
        controls.append(as_menu(gettext("Change a table that I offered…"), games))
    elif offers:
        label = gettext("Change {game}").format(game=shorten(offers[0].title, 30))
        controls.append(button(label, "my_offer", night.night_id, offers[0].table_id))
    return controls


def _own_place(seated: SeatedNight, member_id: int) -> str:
    night = seated.night
    seat, table = night.seat_of(member_id), night.table_of(member_id)
    if night.cancelled:
        return gettext("This night has been cancelled.")
    if table:
        # Translators: the names of everyone at that table follow
        lead = gettext("You are at table {number}, playing {game}:")
        lead = lead.format(number=night.tables.index(table) + 1, game=bold_title(wording.title_at(table)))
        return wording.listing(lead, wording.company(night, table.table.people, table.table.guests))
    if seat and seat.answer == Answer.MAYBE:
        return gettext("You are down as a maybe. Press **Join** once you know.")
    if not (seat and seat.is_coming):
        return gettext("You have not signed up. Press **Join** to come.")
    if night.is_seating(seated.now) or seated.options:
        return gettext("You are coming.")
    return gettext("You are coming. Pick a table, or I'll find you one on the day.")


def _guests_label(guests: int) -> str:
    if not guests:
        return gettext("No guests")
    return ngettext("With {count} guest", "With {count} guests", guests).format(count=number(guests))


def _turning_down(seated: SeatedNight, presser: Presser) -> list[Control]:
    night = seated.night
    games = {each.table.game_id: each.title for each in night.unlogged if may_turn_down(night, each, presser)}
    if seated.options:
        games |= {option.game.id: option.game.name for option in seated.options.items}
    options = [Option(name, str(game_id)) for game_id, name in games.items()]
    return [menu(gettext("Not this game…"), options, "not_this_game", night.night_id)] if options else []


def games_to_offer_panel(night_id: int, member_id: int, offers: Sequence[PooledGame]) -> Reply:
    def label(offer: PooledGame) -> str:
        owner = member_id if member_id in offer.plays else CUPBOARD
        # Translators: after a game's title: it is the club's own
        notes = [gettext("cupboard")] if owner == CUPBOARD else []
        # Translators: after a game's title
        notes += [] if offer.plays[owner] else [gettext("never played")]
        return " · ".join([shorten(offer.game.name, 50), *notes, *box_facts(offer.game)])

    type_it = button(gettext("Type its name"), "type_offer", night_id)
    if not offers:
        return Reply.of(None, gettext("Which game will you bring? It can be any game."), [type_it])
    games = [Option(label(offer), str(offer.game.id)) for offer in offers]
    text = gettext("Which game would you like to put on a table? Others can then sit with you.")
    return Reply.of(None, text, [menu(gettext("Pick a game…"), games, "offer_chosen", night_id), type_it])


def game_form(action: str, *arguments: int) -> Form:
    # Translators: "Harbour Lights" is a made-up game, as an example
    field = Field(gettext("The game's name"), gettext("Harbour Lights"), longest=MAX_TITLE)
    return Form(gettext("Which game?"), control_id(action, *arguments), [field])


def _add_near_titles(reply: Reply, near: Sequence[Title], action: str, *arguments: int) -> None:
    if near:
        named = zip(labels(near), near, strict=True)
        options = [Option(label, str(each.id)) for label, each in named]
        reply.item(gettext("I know no game of exactly that name. Did you mean one of these?"))
        reply.row([menu(gettext("I meant…"), options, action, *arguments)])


def offer_panel(offer: Offer, member_id: int, near: Sequence[Title] = ()) -> Reply:
    night, table, game, is_on_own_shelf = offer
    ids, seat = (night.night_id, table.table_id), night.seat_of(member_id)
    if table.table.bringer == member_id and not is_on_own_shelf:
        text = gettext(
            "You have offered {game}, and will bring it. **It is not on your shelf.** If you have no copy, withdraw "
            "it, and press **I'd play that** on its `/game` page."
        )
    elif table.table.bringer == member_id:
        text = gettext("You have offered {game}, and will bring it.")
    else:
        text = gettext("You have offered {game}, from the cupboard.")
    lines = [text.format(game=bold_title(table.title)), _about(night), wording.link_to(night)]
    reply = Reply.of(None, "\n".join(lines))
    _add_near_titles(reply, near, "offer_chosen", night.night_id)

    fewest = min(max(fewest_chairs(night, table), game.min_players or 0, 2), table.chairs)
    most = min(max((game.max_players or 10) + 2, table.chairs), MOST_CHAIRS)  # two more, for an expansion
    # Translators: {count} is 2 or more
    label, beyond = gettext("{count} seats, yours included"), gettext("{count} seats, more than the box says")
    chairs = [
        Option((beyond if n > (game.max_players or n) else label).format(count=n), str(n), n == table.chairs)
        for n in range(fewest, most + 1)
    ]
    # Translators: a menu for how many people can sit at a table
    reply.row([menu(gettext("Seats"), chairs, "offer_chairs", *ids)])
    if seat and seat.table_id == table.table_id:
        label = gettext("I won't teach it") if seat.teaches else gettext("I'll teach it")
        reply.controls.append(button(label, "offer_teach", *ids, int(not seat.teaches)))
    reply.controls.append(button(gettext("Withdraw it"), "withdraw_offer", *ids, style="danger"))
    return reply


def withdrawn_message() -> Reply:
    return Reply.of(None, gettext("That table is withdrawn. You and anyone who sat there are still signed up."))


def which_table_question(night: Night) -> Reply:
    options = table_options(night, night.tables)
    return Reply.of(
        None, gettext("Which table was it?"), [menu(gettext("Pick a table…"), options, "log_chosen", night.night_id)]
    )


def ticks_panel(ticks: Ticks, guests: int = AS_SEATED, near: Sequence[Title] = (), *, changed: bool = False) -> Reply:
    ids = (ticks.night.night_id, ticks.table.table_id)
    shown_guests = ticks.guests if guests == AS_SEATED else guests
    lines = [gettext("The table has just changed, so nothing is logged yet.")] if changed else []
    lines.append(gettext("**Who played {game}?**").format(game=title(ticks.table.title)))
    lines.append(and_list([person(name) for name in ticks.people.values()]) or gettext("Nobody is ticked."))
    reply = Reply.of(None, "\n".join(lines))
    _add_near_titles(reply, near, "table_game", *ids)
    everyone = list(ticks.people)[:MAX_PEOPLE]
    reply.row([PeopleMenu(gettext("Who played?"), control_id("tick_table", *ids, guests), everyone)])
    counts = range(max(shown_guests - 20, 0), shown_guests + 5)
    options = [Option(_guests_label(count), str(count), count == shown_guests) for count in counts]
    reply.row([menu(gettext("Guests"), options, "table_guests", *ids)])
    reply.controls += [
        button(gettext("Log it"), "log_table", *ids, ticks.fingerprint, guests, style="success"),
        # Translators: a button: the table played another game than the one planned
        button(gettext("Something else"), "other_game", *ids),
    ]
    if ticks.table in ticks.night.unlogged:
        reply.controls.append(button(gettext("We didn't play"), "not_played", *ids))
    return reply.footer(gettext("Untick anyone who didn't play, and add anyone who did."))


def not_played_message() -> Reply:
    return Reply.of(None, gettext("Noted: that table didn't play, and nothing is logged for it."))
