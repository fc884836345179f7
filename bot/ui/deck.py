"""`/deck`."""

from bot.services.deck import DeckReport
from bot.ui.reply import Reply
from bot.ui.text import escape, fit

SECTIONS_ROOM = 3_000  # of a message's 4,000 characters
SECTION_ROOM = 900
SECTION_LINES = 8
MAX_TABLE_BYTES = 8 * 2**20
SAMPLE_NOTE = "Real books with invented prices. To value your own deck, edit the attached table and send it with /deck."


def deck_message(report: DeckReport) -> Reply:
    lines = [SAMPLE_NOTE, *report.summary] if report.of_sample else report.summary
    reply = Reply.of("Sample deck" if report.of_sample else "Deck values", escape("\n".join(lines)))
    room = min(SECTIONS_ROOM // len(report.findings), SECTION_ROOM)
    for heading, found in report.findings:
        # Only the lines that can be shown are escaped; the rest are there to be counted.
        shown = [escape(line) for line in found[:SECTION_LINES]]
        reply.section(heading, fit(shown + found[SECTION_LINES:], room, SECTION_LINES))

    for picture in report.pictures:
        reply.picture(*picture)
    if len(report.table) > MAX_TABLE_BYTES:
        return reply.footer("The table of cards is too large for Discord. “friendless deck --csv” can write it.")
    reply.attach("deck-values.csv", report.table)
    return reply.footer("Value is store price − auction price + expected bonus. The attached table has every card.")
