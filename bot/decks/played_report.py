"""What played games say of a deck, in the sheet's own words."""

from bot.decks.words import EXTREMES, ReportSection, amount, broken_card, figure, group_name, name
from friendless.deck.balance import Balanced
from friendless.deck.changes import Lever, ScoringPart, figures
from friendless.deck.game import WayToPlay
from friendless.deck.results import PlayedCard, PlayedDeck, summarise
from friendless.deck.sheet import Sheet
from friendless.deck.verdicts import SURE
from friendless.text import count
from friendless.wording import first_few, gettext, ngettext

COARSE = 0.5  # points: with less tolerance than this, a step of one can leap right over what is fair
UNSURE = "too close to call"
GAMES = {WayToPlay.DEAL: "random deal", WayToPlay.DRAFT: "draft", WayToPlay.AUCTION: "auction game"}


def summary(results: PlayedDeck) -> list[str]:
    has_costs = any(row.cost for row in results.sheet.rows)
    net = f", less its {results.sheet.cost_heading}," if has_costs else ""
    paid = " after paying" if has_costs or results.setup.play == WayToPlay.AUCTION else ""
    return [
        f"In {count(results.games, GAMES[results.setup.play])}, a player scores "
        f"{estimate(results.mean_score, results.mean_score_error)}{paid}. "
        f"The average card{net} is worth {amount(results.mean)}."
    ]


def advice(results: PlayedDeck, balanced: Balanced | None) -> list[str]:
    if balanced and balanced.changes:
        return [_change(lever, by, results, balanced.after.sheet) for lever, by in balanced.changes.items()]
    cards = [
        broken_card(results.sheet.rows[row].title, results.margins[row], results.gaps.typical) for row in results.broken
    ]
    groups = [_imbalance(number, results) for number in results.unbalanced]
    return cards[:EXTREMES] + groups + cards[EXTREMES:]


def outcome(before: PlayedDeck, balanced: Balanced) -> list[str]:
    after = balanced.after
    if not before.faults:
        return [gettext("The new sheet has the same figures.")]
    if not balanced.changes:
        first = gettext("I found no change that made the deck better, so the new sheet has the same figures.")
        return [first, *_unfinished(before.sheet, after)]
    first = gettext("Checked in {games}: {before} out of balance before, {after} after.").format(
        games=count(after.games, "fresh game"), before=_faults(before), after=_faults(after)
    )
    if unsure := [group_name(group.key) for group in after.groups if group.verdict is None]:
        first += " " + gettext("Too close to call: {groups}.").format(groups=first_few(unsure, EXTREMES))
    return [first, *_unfinished(before.sheet, after), *_when_sent_back(after)]


def _faults(results: PlayedDeck) -> str:
    kinds = (len(results.unbalanced), "group"), (len(results.broken), "card")
    return " and ".join(count(*kind) for kind in kinds if kind[0]) or "none"


def _unfinished(original: Sheet, after: PlayedDeck) -> list[str]:
    """What is still out, and what to try."""
    left, lines = [group_name(after.groups[number].key) for number in after.unbalanced], []
    meant: list[str] = []
    for row in after.broken:
        card = original.rows[row]
        (meant if card.is_penalty and after.gaps.own[row] < 0 else left).append(name(card.title))
    if left:
        remedy = gettext("Try another set size or number of copies, or balance the new sheet again.")
        if after.gaps.tolerance.group < COARSE:
            remedy = gettext("One point is a large step in this deck: try doubling every figure, and balance that.")
        sentence = ngettext(
            "I could not finish: {names} is still out.", "I could not finish: {names} are still out.", len(left)
        )
        lines.append(f"{sentence.format(names=first_few(left, EXTREMES))} {remedy}")
    if meant:
        sentence = gettext("I left {names} too poor, since a penalty or a blank may be meant.")
        lines.append(sentence.format(names=first_few(meant, EXTREMES)))
    return lines


def _when_sent_back(after: PlayedDeck) -> list[str]:
    """Balancing goes by the old sheet's tolerance, but the designer's own check will go by the new one's."""
    known = _named(after)
    if more := [each for each in _named(summarise(after.sheet, after.setup, after.tally)) if each not in known]:
        sentence = gettext(
            "With the worst mended, smaller gaps show: expect a verdict on {names}, and balance once more."
        )
        return [sentence.format(names=first_few(more, EXTREMES))]
    return []


def _named(results: PlayedDeck) -> list[str]:
    groups = [group_name(results.groups[number].key) for number in results.unbalanced]
    return groups + [name(results.sheet.rows[row].title) for row in results.broken]


def findings(results: PlayedDeck) -> list[ReportSection]:
    ranked = [card for card in results.best_first if card.margin is not None]
    unsure = [group_name(group.key) for group in results.groups if group.verdict is None]
    return [
        ReportSection("Best cards", list(map(_card, ranked[:EXTREMES]))),
        ReportSection("Worst cards", list(map(_card, ranked[::-1][:EXTREMES]))),
        ReportSection("Does collecting win?", _collecting(results)),
        ReportSection("Too close to call: play more games", [first_few(unsure, 10)] if unsure else []),
    ]


def estimate(value: float | None, error: float | None) -> str:
    if value is None:
        return "–"
    return f"{amount(value)} ± {amount(error)}" if error else amount(value)


def _imbalance(number: int, results: PlayedDeck) -> str:
    group, gap, typical = results.groups[number], results.gaps.groups[number], results.gaps.peers[number]
    return (
        f"{group_name(group.key)} is {group.verdict}: {amount(typical + gap)} a card, against {amount(typical)} "
        f"for a typical {group.grouping or 'card'}."
    )


def _collecting(results: PlayedDeck) -> list[str]:
    even = 1 / results.setup.players
    judged = [(group.wins, group.wins_error or 0, group) for group in results.groups if group.wins is not None]
    clear = [(wins, group) for wins, error, group in judged if abs(wins - even) > max(SURE * error, 0.01)]
    clear.sort(key=lambda pair: -pair[0])
    ends = clear if len(clear) <= 2 * EXTREMES else clear[:EXTREMES] + clear[-EXTREMES:]
    lines = [
        f"Whoever holds the most {group_name(group.key)} wins {wins:.0%} of games, against {even:.0%} by chance."
        for wins, group in ends
    ]
    if lines and results.setup.play == WayToPlay.AUCTION:
        lines.append(gettext("Bidders have no budget, so one large hand often holds the most of several groups."))
    return lines if lines or not judged else ["No group's collector clearly wins more or less often than by chance."]


def _change(lever: Lever, by: float, before: PlayedDeck, after: Sheet) -> str:
    sheet, (group, part, row) = before.sheet, lever
    words = {ScoringPart.POINTS: sheet.points_heading, ScoringPart.COST: sheet.cost_heading}
    what = f"{group.grouping} bonus" if part == ScoringPart.BONUS else words.get(part, part)
    old, new = figures(sheet, lever), figures(after, lever)
    if part in (ScoringPart.SET_POINTS, ScoringPart.MAJORITY):
        return f"{name(group.name)}: {what} {' '.join(map(figure, old))} → {' '.join(map(figure, new))}"
    # A card can be changed both by itself and with a group, so each line gives only its own part.
    step = f"{what} {figure(old[0])} → {figure(old[0] + by)}"
    if row is not None:
        return f"The card {name(sheet.rows[row].title)}: {step}"
    if part != ScoringPart.POINTS and len(set(old)) == 1:
        return f"{name(group.name)}: {step}"
    return f"{group_name(group)}: {'raise' if by > 0 else 'lower'} each card's {what} by {figure(abs(by))}."


def _card(card: PlayedCard) -> str:
    return f"{name(card.row.title)}: {estimate(card.margin, card.held_error)}"
