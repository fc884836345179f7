"""`/help`."""

from bot.ui.reply import Reply


def contact_line(contact: str) -> str:
    return f"Problems or questions? Tell {contact or 'whoever hosts this bot; an organiser will know who'}."


def help_message(has_bgg: bool, contact: str) -> Reply:
    link = " · `/link` your BoardGameGeek account" if has_bgg else ""
    return (
        Reply.of(
            "Friendless: play the games you own",
            "Played something? Tell me with `/played`. You need no account, and no games.",
        )
        .section("Your plays", "`/plays` look through them · `/export` take them with you")
        .section(
            "Your shelf",
            f"`/shelf` add, remove and list games · `/import` a file{link}\n"
            "`/friendless` your numbers and chart · `/nudge` something to play\n"
            "`/whatif` try a play or a cull · `/game` mark a game",
        )
        .section(
            "The club",
            "`/tonight` what to play together\n`/leaderboard` · `/badges`\n`/deck` card values for designers",
        )
        .section("You", "`/settings` · `/tastes` · `/privacy` · `/unlink`")
        .section("Organisers", f"`/setup` · `/status` · `/insights` · `/approve`\n\n{contact_line(contact)}")
    )
