"""`/settings`, and joining a server's leaderboards."""

from bot.services.nudges import rhythm_of
from bot.services.settings import Membership, Settings
from bot.ui.controls import Control, Field, Form, Menu, Option, button, control_id, menu
from bot.ui.imports import undo_button
from bot.ui.languages import AS_MEMBERS_DISCORD, language_options
from bot.ui.reply import Reply
from bot.ui.shelf_wording import rate_words
from bot.ui.text import escape, when
from bot.ui.zones import zone_advice
from friendless.metrics import DEFAULT_RATE, EXTSTATS_RATE
from friendless.wording import N_, gettext, pgettext, weekday_name
from friendless.zones import zone_label
from storage.members import Member

RHYTHMS = {
    0: N_("No suggestions by DM"),
    1: N_("A suggestion every week"),
    2: N_("A suggestion every two weeks"),
    4: N_("A suggestion every four weeks"),
}
_SWITCHES = {  # by the field of `Member`: the words for off, and for on
    "visible": (N_("Clubmates can see my numbers: **no**"), N_("Clubmates can see my numbers: **yes**")),
    "ask_first": (
        N_("Ask me first when someone logs a play for me: **no**"),
        N_("Ask me first when someone logs a play for me: **yes**"),
    ),
    "expansions": (N_("Expansions count as games: **no**"), N_("Expansions count as games: **yes**")),
}


def zone_form() -> Form:
    # Translators: a form's label, of at most 45 characters
    label = gettext("A big city in your time zone")
    # Translators: an example of a city, for a time zone. Choose one where your language is spoken
    example = gettext("London")
    return Form(gettext("Your time zone"), control_id("set_zone"), [Field(label, example)])


def invitation(offer_picks: bool) -> Reply:
    reply = Reply.of(
        gettext("Join this server's leaderboards?"),
        gettext(
            "Your name, good scores, first plays and new badges would appear in them, and in the weekly post. "
            "Clubmates could find your games, and log a play for you. Your plays, old and new, would count in "
            "the club's totals. Nobody is listed for doing badly, and you can leave in `/settings`."
        ),
        [button(gettext("Join the leaderboards"), "join", 0, style="primary")],
    )
    if offer_picks:
        picks = gettext(
            "I learn from your reactions and clicks which leaderboards and badges you like, and show you more of "
            "those. Only you can see what I learn, and `/tastes` erases it."
        )
        reply.section(gettext("Personal picks (optional)"), picks)
        reply.controls.append(button(gettext("Join, with personal picks"), "join", 1, style="primary"))
    reply.controls.append(button(gettext("Not now"), "dismiss"))
    return reply


def joined_message(settings: Settings) -> Reply:
    heading = gettext("You're in")
    lines = [
        gettext("Log any game with `/played`. One that you own earns shelf points, and its first play earns the most.")
    ]
    if settings.membership and settings.membership.proof_needed:
        heading = gettext("You're nearly in")
        lines.insert(0, proof_advice(settings.membership))
    if settings.member.personal_since:
        lines.append(gettext("Personal picks are on: see `/tastes`."))
    return Reply.of(heading, "\n\n".join(lines), [button(gettext("My settings"), "settings")])


def settings_message(settings: Settings) -> Reply:
    member, reply = settings.member, Reply(gettext("Your settings"))
    if settings.membership:
        _add_membership(reply, settings.membership)
    for setting in _SWITCHES:
        _add_switch(reply, setting, getattr(member, setting))
    reply.item(_zone(member.timezone), button(gettext("Set time zone"), "ask_zone"))
    languages = menu(gettext("My language"), language_options(AS_MEMBERS_DISCORD, member.language), "set_language")
    reply.item(gettext("My language, for private replies and DMs:")).row([languages])
    reply.item(_nudges(settings)).row(_nudge_menus(member))
    reply.item(gettext("How much one play counts towards CFM, the average in `/friendless`:"))
    reply.row([_rate_menu(member.rate)])
    if member.bgg_name:
        reply.item(gettext("Linked to the BGG account “{account}”.").format(account=escape(member.bgg_name)))
    if settings.undo_ticket:
        label = gettext("Bring back the import that I undid") if settings.is_redo else gettext("Undo my last import")
        reply.controls = [undo_button(settings.undo_ticket, label)]
    return reply


def _add_membership(reply: Reply, membership: Membership) -> None:
    if membership.proof_needed:
        text = gettext("On this server's leaderboards: **not yet**") + f"\n⚠️ {proof_advice(membership)}"
    elif membership.joined:
        text = gettext("On this server's leaderboards: **yes**")
    else:
        text = gettext("On this server's leaderboards: **no**")
    if membership.joined:
        reply.item(text, button(pgettext("the leaderboards", "Leave"), "ask_leave"))
    else:
        reply.item(text, button(pgettext("the leaderboards", "Join"), "ask_join"))


def _add_switch(reply: Reply, setting: str, on: bool) -> None:
    """The button holds the state that it sets, so pressing it twice does no harm."""
    text = gettext(_SWITCHES[setting][on])
    if setting == "visible":
        text += "\n-# " + gettext("Only where you have joined the leaderboards.")
    reply.item(text, button(gettext("Turn off") if on else gettext("Turn on"), "set_switch", setting, int(not on)))


def _zone(zone: str | None) -> str:
    if not zone:
        return gettext("My time zone: **not set**")
    text = gettext("My time zone: **{zone}**").format(zone=escape(zone_label(zone)))
    return f"{text}\n{zone_advice(zone)}".strip()


def _nudges(settings: Settings) -> str:
    member = settings.member
    if not settings.next_nudge:
        if member.nudge_weeks and member.nudges_paused:
            return gettext(
                "Suggest a game by DM: **paused**, after three went unanswered. Choose how often, to start them again."
            )
        return gettext("Suggest a game by DM: **off**")
    if settings.has_games_to_suggest:
        outlook = gettext("The next comes on {time}.").format(time=when(settings.next_nudge))
    else:
        outlook = gettext("They start once you add your games, or join a server's leaderboards to hear of its games.")
    return gettext("Suggest a game by DM: **on**") + f" · {escape(str(rhythm_of(member)))}\n{outlook}"


def _nudge_menus(member: Member) -> list[Control]:
    """While they are paused nothing is chosen, since Discord does not report a choice that is no change."""
    paused = member.nudge_weeks > 0 and member.nudges_paused
    rhythms = [
        Option(gettext(words), str(weeks), weeks == member.nudge_weeks and not paused)
        for weeks, words in RHYTHMS.items()
    ]
    menus: list[Control] = [menu(gettext("How often?"), rhythms, "set_nudges")]
    if member.nudged:
        days = [Option(weekday_name(day), str(day), day == member.nudge_weekday) for day in range(7)]
        menus.append(menu(gettext("Which day?"), days, "set_nudge_day"))
    return menus


def _rate_menu(chosen: float) -> Menu:
    rates = dict.fromkeys([DEFAULT_RATE, EXTSTATS_RATE, chosen])
    options = [Option(rate_words(rate), repr(rate), rate == chosen) for rate in rates]
    return menu(gettext("How CFM is measured"), options, "set_rate")


def leave_question() -> Reply:
    text = gettext(
        "Your places in its past weeks would go for good. Your plays, points and badges stay, and you can join again."
    )
    controls = [button(gettext("Leave the leaderboards"), "leave", style="danger"), button(gettext("Stay"), "settings")]
    return Reply.of(gettext("Leave this server's leaderboards?"), text, controls)


def proof_advice(membership: Membership) -> str:
    advice = gettext("This server asks for proof that your games are yours. Ask an organiser to approve you.")
    if not membership.proof_code:
        return advice
    by_code = gettext(
        "Or put {code} into a field of your BGG profile (such as the Steam or Battle.net account), save it, and use "
        "`/link` again. The code can be removed afterwards."
    )
    return f"{advice} {by_code.format(code=membership.proof_code)}"


def already_joined_message(membership: Membership) -> Reply:
    if membership.proof_needed:
        return Reply.of(None, proof_advice(membership))
    return Reply.of(None, gettext("You are on this server's leaderboards already."))


def unchanged_message() -> Reply:
    return Reply.of(None, gettext("Nothing was changed."))
