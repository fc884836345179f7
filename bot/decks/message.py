"""`/deck`. The reply is made in a worker, since it draws pictures and words every card."""

import io
from itertools import chain, zip_longest

from rich.console import Console

from bot.decks import report
from bot.decks.played_charts import study_pictures
from bot.decks.reader import SampleDeck
from bot.decks.rewriter import rewrite_sheet
from bot.decks.tables import print_report
from bot.decks.words import FORMULA_CAVEAT, doing
from bot.sources.files.attachments import MAX_BYTES
from bot.ui.reply import Reply
from bot.ui.text import escape, fit, meter
from friendless.deck.export import as_csv
from friendless.deck.playing import StudyStep
from friendless.deck.study import Study
from friendless.wording import gettext

ADVICE_LINES = 6
OUTCOME_LINES = 4
REVISION_LINES = 4
WARNING_LINES = 2
SECTION_ROOM = 500
LINE_WIDTH = 200
SAMPLES = {SampleDeck.BOOKS: "real books with invented prices", SampleDeck.TIDEPOOL: "an invented drafting game"}


def deck_message(study: Study, deck: bytes, sample: SampleDeck | None) -> Reply:
    """One screen: what to change, any warning, and one picture. The rest is attached."""
    reply = Reply("What to change in the sample deck" if sample else "What to change")
    reply.item(_some(report.advice(study), ADVICE_LINES)).item(_some(report.outcome(study), OUTCOME_LINES))
    reply.section("Warnings", _some(report.warnings(study), WARNING_LINES))
    if changes := report.revision(study):
        # The largest move of each kind comes first. A set of one card moves as a group and as a card.
        by_size = zip_longest(*(section.lines for section in changes[1:]))
        moved = list(dict.fromkeys(filter(None, chain.from_iterable(by_size))))
        reply.section(
            changes[0].heading, _some(changes[0].lines[1:2] + (moved or changes[0].lines[3:]), REVISION_LINES)
        )

    pictures = study_pictures(study)
    if pictures:
        reply.picture(*pictures[0])
    tables = {"deck-values.csv": as_csv(study)}
    if study.balanced:
        tables = {"deck-balanced.csv": rewrite_sheet(deck, study.balanced.after.sheet), **tables}
    for name, data in tables.items():
        if len(data) <= MAX_BYTES:
            reply.attach(name, data)
        else:
            reply.footer(f"{name} is too large for Discord. “friendless deck” can write it in a terminal.")
    reply.attach("deck-report.txt", _full_report(study))
    for picture in pictures[1:]:
        reply.attach(picture.filename, picture.png)

    reply.footer(escape(" ".join(report.summary(study)[:2])))
    if sample:
        reply.footer(f"This is {SAMPLES[sample]}. Edit deck-values.csv and send it with /deck to try your own.")
    if not study.results:
        reply.footer(f"{gettext(FORMULA_CAVEAT)} Add `play` to deal, draft or auction the cards.")
    elif study.balanced and study.balanced.changes:
        sentence = gettext("To check, send deck-balanced.csv with `play: {way}` and the same options.")
        reply.footer(sentence.format(way=study.results.setup.play))
    elif study.results.faults and not study.balanced:
        reply.footer("Add `balance` to get a corrected sheet.")
    return reply


def progress_message(step: StudyStep) -> Reply:
    return Reply.of(None, f"{doing(step)}…" + (f"\n{meter(step.done, step.total)}" if step.total else ""))


def _some(lines: list[str], most: int) -> str:
    # Only the lines that can be shown are escaped; the rest are there to be counted.
    return fit([escape(line, LINE_WIDTH) for line in lines[:most]] + lines[most:], SECTION_ROOM, most)


def _full_report(study: Study) -> bytes:
    out = io.StringIO()
    print_report(study, Console(file=out, width=100, color_system=None), conclusions_first=True)
    return out.getvalue().encode()
