"""Asking a file's sender whose plays it holds, and who is who."""

from collections import Counter
from collections.abc import Sequence

from bot.sources.files.held import HeldFile, LogKind, Naming
from bot.ui.controls import Button, Control, Option, PeopleMenu, button, control_id, menu, pager
from bot.ui.reply import Reply
from bot.ui.sheets import cancel_button, change_columns_button, reading_text
from bot.ui.text import person
from friendless.club_history.names import MAX_NAMES, FileName
from friendless.club_history.rows import WhoWins
from friendless.paging import page_of
from friendless.wording import and_list, gettext, ngettext, number

NAMES_ON_A_PAGE = 6
_NAMES_LISTED = 4


def _some(names: Sequence[str], in_all: int) -> str:
    shown = [person(name) for name in names[:_NAMES_LISTED]]
    return and_list(shown, in_all - len(shown))


def _people(naming: Naming) -> str:
    return _some([each.name for each in naming.names], naming.in_all)


def _match_button(file: HeldFile) -> Button:
    return button(gettext("Match the names"), "history_match", file.ticket, style="primary")


def whose_question(file: HeldFile, naming: Naming) -> Reply:
    lead = ngettext(
        "This file has {count} play, by {people}.", "This file has {count} plays, by {people}.", naming.tables
    )
    reply = Reply.of(
        gettext("Whose plays are these?"), lead.format(count=number(naming.tables), people=_people(naming))
    )
    if file.guild_id:
        clubs = gettext("**The club's?** Say who is who, and they become its history, with their results.")
        reply.item(clubs, _match_button(file))
    else:
        reply.footer(gettext("To make it a club's history, send it in that club's server."))
    reply.item(gettext("**Just yours?** Pick your name, and I take only the plays that you were in."))
    options = [Option(each.name, str(each.id)) for each in naming.names]
    reply.row([menu(gettext("I am…"), options, "history_own", file.ticket)])
    reply.item(reading_text(naming.reading), change_columns_button(file.ticket))
    reply.controls = [button(gettext("I played them all"), "history_all_mine", file.ticket), cancel_button(file.ticket)]
    return reply.footer(gettext("Nothing has changed yet."))


def with_offer(reply: Reply, file: HeldFile) -> Reply:
    """For a file that has gone into its sender's own plays."""
    if file.naming and file.guild_id:
        text = gettext("It names {people}. Were these the club's plays? They can become its history, with results.")
        reply.item(text.format(people=_people(file.naming)), _match_button(file))
    return reply


def matching_message(file: HeldFile, naming: Naming, page_number: int, organiser: bool) -> Reply:
    page = page_of(naming.names, page_number, NAMES_ON_A_PAGE)
    reply = Reply.of(gettext("Who is who?"), "\n".join(_progress(naming)))
    for each in page.items:
        matched = naming.matches.get(each.id)
        ticked = [matched.member_id] if matched else []
        choice = control_id("history_name", file.ticket, page.number, each.id)
        reply.item(_name_line(each, naming)).row([PeopleMenu(gettext("A guest"), choice, ticked, most=1)])
    if naming.who_wins and page.number == 1:
        reply.item(gettext("**Who won**, where the file has only scores?")).row([_who_wins_menu(file, naming.who_wins)])
    reply.controls = [*pager(page, "history_names", file.ticket), *_ways_on(file, naming, organiser)]
    reply.page_footer(page)
    return reply.footer(_what_follows(naming, organiser))


def _who_wins_menu(file: HeldFile, chosen: WhoWins) -> Control:
    labels = {
        WhoWins.HIGHEST: gettext("The highest score won"),
        WhoWins.LOWEST: gettext("The lowest score won"),
        WhoWins.UNSAID: gettext("Name no winners"),
    }
    options = [Option(label, rule.value, rule == chosen) for rule, label in labels.items()]
    return menu(labels[chosen], options, "history_who_wins", file.ticket)


def _progress(naming: Naming) -> list[str]:
    sentence = ngettext(
        "{count} of the file's {names} names is matched to a member. The rest are guests, whose names I do not keep.",
        "{count} of the file's {names} names are matched to members. The rest are guests, whose names I do not keep.",
        len(naming.matches),
    )
    if len(naming.matches) == naming.in_all:
        sentence = gettext("Every name is matched to a member. Do they look right?")
    lines = [sentence.format(count=number(len(naming.matches)), names=number(naming.in_all))]
    if naming.in_all > len(naming.names):
        lines.append(gettext("Only the {limit} commonest names can be matched.").format(limit=number(MAX_NAMES)))
    for member, times in Counter(naming.matches.values()).most_common(2):
        if times > 1:
            names = [each.name for each in naming.names if naming.matches.get(each.id) == member]
            text = gettext("{names} are matched to the same member, {member}.")
            lines.append(text.format(names=_some(names, len(names)), member=person(member.name)))
    return lines


def _name_line(name: FileName, naming: Naming) -> str:
    if naming.tables == 1:
        return f"**{person(name.name)}**"
    line = ngettext("**{name}** · {count} play", "**{name}** · {count} plays", name.tables)
    return line.format(name=person(name.name), count=number(name.tables))


def _ways_on(file: HeldFile, naming: Naming, organiser: bool) -> list[Control]:
    if naming.kind == LogKind.SHARED:
        return [
            button(gettext("Log it for the table"), "history_share", file.ticket, style="success"),
            button(gettext("Only for me"), "history_all_mine", file.ticket),
            cancel_button(file.ticket),
        ]
    label = gettext("Add to the club's history") if organiser else gettext("Offer it to the club")
    return [button(label, "history_send", file.ticket, style="success"), cancel_button(file.ticket)]


def _what_follows(naming: Naming, organiser: bool) -> str:
    if naming.kind == LogKind.SHARED:
        return gettext("It will be posted in this channel, as with `/played`.")
    sentences = []
    if naming.kind == LogKind.PERSONAL:
        sentences.append(gettext("Only plays with two or more of these members go to the club."))
    if organiser:
        sentences.append(gettext("I will ask each member, in this channel, whether it is them."))
    else:
        sentences.append(gettext("I will ask in this channel for an organiser to add it, and then ask each member."))
    return " ".join(sentences)
