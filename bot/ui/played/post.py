"""A logged play, as the channel sees it. One that names nobody else is shown only to whoever logged it."""

from collections.abc import Sequence

from bot.services.played import Logged
from bot.services.played.outcomes import LEAST_POINTS
from bot.ui.controls import Button, PeopleMenu, button, control_id
from bot.ui.played.words import lost_points, names, result_lines, summary
from bot.ui.reply import MOST_BUTTONS, Reply
from bot.ui.text import fit, person
from friendless.club.badges import badge_name
from friendless.days import DAY
from friendless.played.changes import SetPeople
from friendless.played.table import Table
from friendless.plays.evidence import GRACE
from friendless.wording import and_list, gettext, ngettext, number
from storage.played import LoggedPlay


def we_played_this(action: str, *arguments: int) -> Button:
    return button(gettext("We played this"), action, *arguments, style="success")


def change_button(play_id: int) -> Button:
    """It opens a private card, so it can stand on any message."""
    # Translators: a button, to put a logged play right
    return button(gettext("Change"), "change_play", play_id)


def people_menu(play: LoggedPlay, placeholder: str, action: str, *, ticked: bool) -> PeopleMenu:
    menu_id = control_id(action, play.play_id, SetPeople.fingerprint(play.table))
    return PeopleMenu(placeholder, menu_id, list(play.table.people) if ticked else (), fewest=1)


def played_message(logged: Logged, *, offer_yesterday: bool = False) -> Reply:
    play_id, table = logged.play.play_id, logged.table
    thats_me = button(gettext("That's me"), "thats_me", play_id, style="primary")
    undo = button(gettext("Undo"), "undo_play", play_id)
    if not table.seats:
        return undone_message()
    if table.struck:
        return Reply.of(None, gettext("An organiser has struck this play out, so it counts for nobody."))
    if not table.present:
        return Reply.of(None, gettext("Nobody is left at this play."), [thats_me, undo])

    reply = Reply.of(None, "\n".join([f"🎲 {summary(table)}", *result_lines(table), *_what_it_earned(logged)]))
    if table.waiting:
        sentence = ngettext(
            "{people}: press **That's me** within {days} days to count it as yours.",
            "{people}: press **That's me** within {days} days to count it as yours.",
            len(table.waiting),
        )
        reply.item(sentence.format(people=names(table.waiting), days=GRACE.days), thats_me)
    if table.is_solo_entry:
        _offer_the_others(reply, logged.play)
        if offer_yesterday:
            reply.controls.append(_yesterday(logged.play))
    if not table.result:
        reply.controls.append(_add_result(logged.play))
    if table.size > 1:
        reply.controls.append(another_game_button(logged.play))
    if not table.is_solo_entry:
        reply.controls += [
            button(gettext("I was there too"), "there_too", play_id),
            button(gettext("Not me"), "not_me", play_id),
        ]
    if _known_already(logged):
        reply.controls.append(button(gettext("It was another play"), "separate_play", play_id))
    reply.controls += [change_button(play_id), undo]
    for spare in (another_game_button(logged.play), _add_result(logged.play)):  # both are behind Change too
        if reply.buttons_in_view > MOST_BUTTONS and spare in reply.controls:
            reply.controls.remove(spare)
    return reply


def _yesterday(play: LoggedPlay) -> Button:
    return button(gettext("It was yesterday"), "play_was_on", play.play_id, (play.table.day - DAY).toordinal())


def _add_result(play: LoggedPlay) -> Button:
    return button(gettext("Add result"), "play_result", play.play_id)


def another_game_button(play: LoggedPlay) -> Button:
    return button(gettext("Another game, same people"), "next_game", play.play_id)


def _offer_the_others(reply: Reply, play: LoggedPlay) -> None:
    if play.table.guild_id:
        reply.row([people_menu(play, gettext("Who else played?"), "add_people", ticked=False)])
    else:
        reply.controls.append(button(gettext("Add the others"), "add_others", play.play_id))


def _rests(play: LoggedPlay) -> bool:
    """Whether a table that names them counts in its place."""
    table = play.table
    return any(table.stands_for(seat) and not play.counts_for(seat.member_id) for seat in table.seats)


def _known_already(logged: Logged) -> bool:
    return _rests(logged.play) or any(not booking.added for booking in logged.bookings.values())


def _what_it_earned(logged: Logged) -> list[str]:
    table, prior, lines = logged.table, logged.cupboard_prior, []
    if prior:
        # Translators: how often the club's copy has now been played
        lines.append(gettext("Play no. {number} for the cupboard.").format(number=number(prior + 1)))
    elif prior == 0:
        lines.append(gettext("The cupboard's first play of it! 🎉"))
    each_player = []
    for seat in table.present:
        news = " ".join(_news(logged, seat.member_id))
        if news and table.is_solo_entry:
            each_player.append(news)
        elif news:
            # Translators: what a play earned this person follows
            label = gettext("**{name}**:").format(name=person(seat.name))
            each_player.append(f"- {label} {news}")
    if each_player:
        lines.append(fit(each_player, 1800))
    if _rests(logged.play):
        lines.append(gettext("A table that names you has this play already, so it counts once."))
    elif _is_history(table):
        sentence = gettext("That was more than {days} days ago, so it counts in your numbers but earns no points.")
        lines.append(sentence.format(days=GRACE.days))
    return lines


def _is_history(table: Table) -> bool:
    return not table.when.earns_points and not table.batch and any(map(table.stands_for, table.seats))


def _news(logged: Logged, member_id: int) -> list[str]:
    """Nobody's play count is given, since that is theirs to show."""
    credit, booking = logged.credits.get(member_id), logged.bookings.get(member_id)
    points = logged.points_for(member_id)
    if booking and not booking.added:
        news = [gettext("This play was known already, so it counts once.")]
        if logged.is_cupboards_gain(member_id):
            sentence = gettext("As the cupboard's, it is worth **{points}** shelf points.")
            news.append(sentence.format(points=number(points, 1)))
        return news
    news = []
    if credit and not credit.prior and not logged.is_out_of_turn(member_id):  # or else a later play had the cheer
        news.append(gettext("Off the unplayed pile at last! 🎉") if credit.owned else gettext("A new game! ✨"))
    if lost := lost_points(booking):
        news += lost
    elif points >= LEAST_POINTS:
        news.append(gettext("**+{points}** shelf points.").format(points=number(points, 1)))
    return news + [f"🏅 {badge_name(key)}" for key in logged.badges_for(member_id)]


def mention_message(play_id: int, member_ids: Sequence[int]) -> Reply:
    """It leaves out the title, since this message does not follow the play."""
    sentence = ngettext(
        "{people}, you are named in a play. It counts as yours only if you say so.",
        "{people}, you are named in a play. It counts as yours only if you say so.",
        len(member_ids),
    )
    reply = Reply(None, mentions=member_ids)
    people = and_list([f"<@{member_id}>" for member_id in member_ids])
    return reply.item(
        sentence.format(people=people), button(gettext("Show me"), "change_play", play_id, style="primary")
    )


def posted_message(play: LoggedPlay, *, offer_yesterday: bool = False) -> Reply:
    controls = [_yesterday(play)] if offer_yesterday else []
    if not play.table.result:
        controls.append(_add_result(play))
    text = "\n".join([gettext("Logged, and posted in the channel."), summary(play.table)])
    return Reply.of(None, text, [*controls, another_game_button(play)])


def unposted_message(logged: Logged) -> Reply:
    text = "\n".join([gettext("Your play is logged, but Discord would not let me post it."), summary(logged.table)])
    return Reply.of(None, text, [button(gettext("Post it"), "post_play", logged.play.play_id, style="primary")])


def winner_added_message(play_id: int, name: str) -> Reply:
    text = gettext("You named {name} as the winner but not as a player, so I added them to the table.")
    return Reply.of(None, text.format(name=person(name)), [change_button(play_id)])


def joined_message() -> Reply:
    return Reply.of(None, gettext("This play was logged twice. Its two entries are now one, and it counts once."))


def undone_message() -> Reply:
    return Reply.of(None, gettext("That entry was taken back, and counts for nobody."))
