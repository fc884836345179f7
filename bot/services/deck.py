"""Valuing a designer's deck. Nothing is stored."""

from dataclasses import dataclass

from bot.app import App
from bot.charts.deck import Picture, deck_pictures
from bot.sources.files.deck import read_deck, sample_deck
from friendless.deck import Rules, appraise, compare
from friendless.deck.export import as_csv
from friendless.deck.wording import Section, findings, summary
from friendless.errors import FriendlessError


@dataclass(frozen=True)
class DeckReport:
    """Already worded and drawn, so that the bot's own process has nothing to do for each card."""

    of_sample: bool
    summary: list[str]
    findings: list[Section]
    pictures: list[Picture]
    table: bytes


async def deck_report(app: App, rules: Rules, deck: bytes | None, old_deck: bytes | None) -> DeckReport:
    """With no deck, the sample is valued."""
    return await app.workers.run(_report, rules, deck, old_deck)


def _report(rules: Rules, deck: bytes | None, old_deck: bytes | None) -> DeckReport:
    appraisal = appraise(read_deck(sample_deck() if deck is None else deck), rules)
    try:
        revision = None if old_deck is None else compare(appraise(read_deck(old_deck), rules), appraisal)
    except FriendlessError as error:
        raise FriendlessError(f"In the old deck: {error}") from None
    sections = findings(appraisal, revision)
    return DeckReport(deck is None, summary(appraisal), sections, deck_pictures(appraisal), as_csv(appraisal))
