"""`/setup`."""

from collections.abc import Collection

from bot.services.guilds import NextPost
from bot.services.night_organising import Calendar
from bot.ui.controls import Menu, Option, button, menu
from bot.ui.languages import AS_SERVERS_DISCORD, language_options
from bot.ui.next_steps import add_my_games_button, send_a_file_button
from bot.ui.night.organising import schedule_controls, schedule_text
from bot.ui.reply import Reply
from bot.ui.text import escape, when
from bot.ui.zones import zone_advice
from friendless.wording import N_, and_list, gettext, language_name, ngettext, number
from storage.guilds import Guild

# All that posting needs. The invite link asks for Create Events too.
PERMISSIONS = {
    # Translators: this and the next six are permissions: name them as Discord does
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
    "add_reactions": N_("Add Reactions"),
    "read_message_history": N_("Read Message History"),
}
SHORT_POST, LONG_POST = "short", "long"  # menus carry these


def missing_permissions(granted: Collection[str], in_thread: bool) -> str:
    needless = "send_messages" if in_thread else "send_messages_in_threads"
    return and_list([gettext(name) for flag, name in PERMISSIONS.items() if flag not in granted and flag != needless])


def post_schedule(guild: Guild, next_post: NextPost | None) -> str:
    if not guild.channel_id:
        return gettext("There is no weekly post yet: `/setup` starts it.")
    where = f"{escape(str(guild.weekly))} · <#{guild.channel_id}>"
    if next_post:
        # Translators: {time} is a date with its time of day, and {days} is such as "23–29 Mar 2026"
        coming = gettext("Next: {time}, covering {days}.").format(time=when(next_post.at), days=next_post.covers)
        coming += "\n" + gettext("After a week with no plays, I post again only when there is news.")
    else:
        coming = gettext("**Paused**: `/setup paused:False` resumes it.")
    return "\n".join(filter(None, [where, zone_advice(guild.timezone), coming]))


def _goal(guild: Guild) -> str:
    if not guild.goal:
        return gettext("Club goal: one first play a month for each member.")
    goal = ngettext("Club goal: {count} first play a month.", "Club goal: {count} first plays a month.", guild.goal)
    return goal.format(count=number(guild.goal))


def _who_appears(guild: Guild, has_bgg: bool) -> str:
    if not guild.require_proof:
        return gettext("Anyone who joins appears on the leaderboards.")
    if has_bgg:
        return gettext("To appear, members must prove that their BGG account is theirs, or have your `/approve`.")
    return gettext("To appear, members need your `/approve`.")


def _length_menu(guild: Guild) -> Menu:
    options = [
        Option(gettext("Short post: one or two messages"), SHORT_POST, not guild.long_post),
        Option(gettext("Long post: up to five messages"), LONG_POST, guild.long_post),
    ]
    return menu(gettext("Length of the weekly post"), options, "post_length")


def add_language_of_posts(reply: Reply, guild: Guild, language: str) -> None:
    # Translators: {language} is a language's name in that language, such as "Deutsch"
    heading = gettext("Language of my posts: {language}").format(language=language_name(language))
    reply.section(heading, gettext("Private replies are in each member's own language."))
    options = language_options(AS_SERVERS_DISCORD, guild.language)
    reply.row([menu(gettext("Language of my posts"), options, "server_language")])


def setup_message(
    guild: Guild, next_post: NextPost | None, preview: Reply, calendar: Calendar | None, *, has_bgg: bool
) -> Reply:
    """`preview` is the next post's first message, in the server's language."""
    rules = [
        gettext("A busy week adds up to two more leaderboards, and up to two messages of new badges.")
        if guild.long_post
        else gettext("A busy week adds one more message, chosen by the club's reactions."),
        _goal(guild),
        _who_appears(guild, has_bgg),
        gettext("The first post of a year shows the year before, in a picture.")
        if guild.year_review
        else gettext("`/setup year_review:True` adds a picture of the club's year to the first post of the next."),
        gettext("If I ever cannot post, I'll send you one DM."),
    ]
    reply = Reply.of(gettext("The weekly post"), "\n".join([post_schedule(guild, next_post), "", *rules]))
    reply.row([_length_menu(guild), button(gettext("Post a “start here” message"), "start_here")])
    add_language_of_posts(reply, guild, preview.language)
    reply.section(gettext("Club night"), schedule_text(calendar)).row(schedule_controls(calendar))
    if guild.channel_id:
        reply.item(gettext("A preview of the next post so far, which only you can see:") + f"\n### {preview.title}")
        reply.blocks += preview.blocks
        reply.shows_bgg_data = preview.shows_bgg_data
    return reply


def proof_question(dropping: int, has_bgg: bool) -> Reply:
    warning = ngettext(
        "**Asking for proof would take {count} member off the leaderboards.**",
        "**Asking for proof would take {count} members off the leaderboards.**",
        dropping,
    )
    sentences = [
        warning.format(count=number(dropping)),
        gettext("To return, each needs a code in their BGG profile, or your `/approve`.")
        if has_bgg
        else gettext("To return, each needs your `/approve`."),
        gettext("They keep their points, and are told why at their next command."),
    ]
    controls = [
        button(gettext("Ask for proof"), "require_proof", style="danger"),
        # Translators: a button that changes nothing
        button(gettext("Leave it"), "dismiss"),
    ]
    return Reply.of(None, " ".join(sentences), controls)


def proof_message(dropped: int) -> Reply:
    text = ngettext(
        "Proof is now asked for, which took {count} member off the leaderboards. `/status` lists who waits.",
        "Proof is now asked for, which took {count} members off the leaderboards. `/status` lists who waits.",
        dropped,
    )
    return Reply.of(None, text.format(count=number(dropped)))


def start_here_posted_message() -> Reply:
    return Reply.of(
        None, gettext("Posted in this channel. Pin it, so that newcomers find it. `/setup` shows the settings again.")
    )


def start_here_message(has_bgg: bool) -> Reply:
    """It is public, so each of its buttons answers in a private message of its own."""
    text = gettext(
        "**I help this club get its unplayed games to the table.** You don't need to own any.\n"
        "1. Join the leaderboards, to appear in the weekly post.\n"
        "2. Add your games, if you have some.\n"
        "3. After a game, one of you types `/played`."
    )
    controls = [
        button(gettext("Join the leaderboards"), "start_join", style="primary"),
        button(gettext("Add my games"), "start_games"),
    ]
    controls += [button(gettext("Link BoardGameGeek"), "link_form")] if has_bgg else []
    reply = Reply.of(gettext("Start here"), text, controls)
    return reply.footer(gettext("Only you see what these buttons answer. `/help` has the rest."))


def add_games_message() -> Reply:
    text = gettext("Type your games' names, or send a list or a file.")
    return Reply.of(None, text, [add_my_games_button(), send_a_file_button()])
