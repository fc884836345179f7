"""`/help`."""

from bot.ui.reply import Reply


def contact_line(contact: str) -> str:
    return f"Problems or questions? Tell {contact or 'whoever hosts this bot; an organiser will know who'}."


def help_message(has_bgg: bool, contact: str) -> Reply:
    start = (
        "`/link` your BoardGameGeek account, or `/import` a file" if has_bgg else "`/import` a BGG or BG Stats export"
    )
    return (
        Reply.of("Friendless: play the games you own", f"To start, {start}.")
        .section(
            "Your shelf",
            "`/friendless` your numbers and chart\n`/nudge` something to play\n"
            "`/whatif` try a play or a cull · `/game` mark a game",
        )
        .section(
            "The club",
            "`/tonight` what to play together\n`/leaderboard` · `/badges`\n`/deck` card values for designers",
        )
        .section("You", "`/settings` · `/tastes` · `/privacy` · `/unlink`")
        .section("Organisers", f"`/setup` · `/status` · `/insights` · `/approve`\n\n{contact_line(contact)}")
    )
