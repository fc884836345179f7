"""A study of a deck in plain sentences, which the terminal and Discord share."""

from collections import Counter
from difflib import SequenceMatcher
from itertools import combinations

from bot.decks import formula_report, played_report
from bot.decks.words import EXTREMES, ReportSection, amount, group_name, name, one_of
from friendless.deck import name_key
from friendless.deck.cautions import IdleScoring
from friendless.deck.game import WayToPlay
from friendless.deck.revision import Revision, ValueChange
from friendless.deck.study import Study
from friendless.deck.verdicts import SURE, Verdict
from friendless.text import count
from friendless.wording import first_few, gettext, ngettext

WILD = {"wild", "any", "all", "joker", "*"}
SELDOM_SOLD = 0.5
_GROUPS_COMPARED = 60


def advice(study: Study) -> list[str]:
    """What to change. Played games overrule the formula."""
    if study.results:
        lines = played_report.advice(study.results, study.balanced)
        unsure = any(group.verdict is None for group in study.results.groups)
        return lines or ["Nothing is clearly out of balance." if unsure else "Nothing is out of balance."]
    return (study.appraisal and formula_report.advice(study.appraisal, study.sheet)) or ["Nothing is out of balance."]


def outcome(study: Study) -> list[str]:
    return played_report.outcome(study.results, study.balanced) if study.results and study.balanced else []


def summary(study: Study) -> list[str]:
    rules, results = study.rules, study.results
    rule = f"{count(study.sheet.size, 'card')}, {count(rules.draws, 'draw')}"
    if results and results.setup.play == WayToPlay.AUCTION:
        rule += f", {count(rules.players, 'bidder')}"
    elif rules.players > 1:
        rule += f" ({rules.share:,} for each of {rules.players:,} players)"
    else:
        rule += " (all for one player)"
    sets = [f"{size} of {one_of(word)}" for word, size in zip(study.sheet.groupings, study.set_sizes, strict=True)]
    rule += f". A set is {' or '.join(sets)}." if sets else "."
    if rules.overbid:
        rule += f" Cards cost {rules.overbid:g}% above the listed price."
    if results:
        return [rule, *played_report.summary(results)]
    return [rule, *(formula_report.summary(study.appraisal) if study.appraisal else [])]


def warnings(study: Study) -> list[str]:
    """The most important first."""
    return [
        *_of_costs(study),
        *_of_request(study),
        *_of_bidders(study),
        *_of_sheet(study),
        *_disputes(study),
        *_of_sets(study),
        *map(_idle, study.idle),
        *_flips(study),
    ]


def findings(study: Study) -> list[ReportSection]:
    sections = []
    if study.results:
        sections = played_report.findings(study.results)
    elif study.appraisal:
        sections = formula_report.findings(study.appraisal)
    return [section for section in (*sections, *revision(study)) if section.lines]


def revision(study: Study) -> list[ReportSection]:
    changes = study.revision
    new = study.results if changes and changes.played else study.appraisal
    if not changes or not new:
        return []
    overall = [
        f"Cards: {changes.old_size:,} → {study.sheet.size:,}",
        _change(ValueChange("Mean value", changes.old_mean, new.mean)),
        _change(ValueChange("Standard deviation", changes.old_std, new.std)),
    ]
    if not changes.cards:
        overall.append(f"No card's value changed{' by more than the error' if changes.played else ''}.")
    return [ReportSection("Since the old deck", overall), *_changed(changes)]


def _changed(changes: Revision) -> list[ReportSection]:
    came_or_went = [change for change in changes.cards if change.before is None or change.after is None]
    moved = [change for change in changes.cards if change.before is not None and change.after is not None]
    return [
        ReportSection("Groups that changed", list(map(_change, changes.genres + changes.eras))),
        ReportSection("Cards added or removed", list(map(_change, came_or_went))),
        ReportSection("Cards that changed", list(map(_change, moved))),
    ]


def _change(change: ValueChange) -> str:
    title, before, after = change
    if before is None or after is None:
        return f"{name(title)}: {'added' if before is None else 'removed'}, worth {amount(before or after or 0)}"
    return f"{name(title)}: {amount(before)} → {amount(after)}"


def _of_costs(study: Study) -> list[str]:
    judged = study.results.gaps if study.results else study.appraisal
    if judged and judged.typical < 0 and any(row.cost for row in study.sheet.rows):
        sentence = gettext(
            "A typical card costs more than it scores. I take costs off points: if yours are in coins, "
            "convert them or remove the column."
        )
        return [sentence]
    return []


def _of_request(study: Study) -> list[str]:
    asked, results = study.request.effort.games, study.results
    if results and results.games < asked:
        return [f"I played {results.games:,} of the {asked:,} games: more would take too long."]
    return []


def _of_bidders(study: Study) -> list[str]:
    results = study.results
    if (
        not results
        or results.setup.play != WayToPlay.AUCTION
        or results.mean_score + SURE * results.mean_score_error >= 0
    ):
        return []
    return [
        f"My bidders overpay for this deck, and lose {amount(-results.mean_score)} a game. "
        "Trust the values when held, but take the prices and bids as too high."
    ]


def _of_sheet(study: Study) -> list[str]:
    sheet, lines = study.sheet, []
    if unused := [f"“{name(heading)}”" for heading in sheet.unused_columns]:
        sentence = ngettext("I left out the column {headings}.", "I left out the columns {headings}.", len(unused))
        remedy = gettext("I read only points, cost, copies, set points, majority, and pairs like suit and suit bonus.")
        lines.append(f"{sentence.format(headings=_some(unused))} {remedy}")
    bare = [row for row in sheet.rows if row.copies == 1 and not (row.points or row.cost or row.set or any(row.groups))]
    if bare:
        titles = _some([f"“{name(row.title)}”" for row in bare])
        lines.append(f"I counted {titles} among the cards, scoring nothing. Remove any row that is only a note.")
    if wild := {group for row in sheet.rows for group in row.groups if name_key(group) in WILD}:
        lines.append(f"A sheet cannot express wild cards, so “{min(wild)}” is a group like any other.")
    drawn = [card for card in study.results.cards if card.taken is not None] if study.results else []
    if unwanted := [name(card.row.title) for card in drawn if not card.taken]:
        lines.append(f"Nobody ever bid enough for {_some(unwanted)}.")
    if seldom := [name(card.row.title) for card in drawn if card.taken and card.taken < SELDOM_SOLD]:
        lines.append(gettext("Most of the time, nobody bid enough for {cards}.").format(cards=_some(seldom)))
    return lines


def _of_sets(study: Study) -> list[str]:
    rules, lines = study.rules, []
    most = rules.draws if study.results and study.results.setup.play == WayToPlay.AUCTION else rules.share
    for place, (word, needed) in enumerate(zip(study.sheet.groupings, study.set_sizes, strict=True)):
        if most < needed:
            lines.append(f"No {word} set of {needed} can be made from {count(most, 'draw')}.")
        sizes: Counter[str] = Counter()
        paying: Counter[str] = Counter()
        for row in study.sheet.rows:
            sizes[row.groups[place]] += row.copies
            paying[row.groups[place]] += row.copies * bool(row.bonuses[place])
        named = [group for group in sizes if group.isalpha()] if len(sizes) <= _GROUPS_COMPARED else []
        lines += [
            f"I took {name(one)} and {name(other)} for different groups. If one is a typing slip, mend it."
            for one, other in combinations(named, 2)
            if SequenceMatcher(None, one.casefold(), other.casefold()).ratio() > 0.85
        ]
        lines += [
            f"The {word} {name(group)} has {count(size, 'card')} and can never make a set of {needed}."
            for group, size in sizes.items()
            if group and size < needed
        ]
        unpaid = [
            row
            for row in study.sheet.rows
            if not row.bonuses[place] and 2 * paying[row.groups[place]] > sizes[row.groups[place]]
        ]
        if unpaid:
            sentence = gettext("I found no {grouping} bonus on {cards}, though most of the same {grouping} have one.")
            lines.append(sentence.format(grouping=word, cards=_some([name(row.title) for row in unpaid])))
    for scored in study.sheet.sets:
        icons = sum(row.copies * row.icons for row in study.sheet.rows if row.set == scored.name)
        if icons < len(scored.totals):
            sentence = gettext("The set points of {name} run to holding {steps}, but the deck has only {icons}.")
            lines.append(sentence.format(name=name(scored.name), steps=len(scored.totals), icons=icons))
    return lines


def _disputes(study: Study) -> list[str]:
    if not study.disputes:
        return []
    if study.balanced and study.balanced.changes:
        sentence = gettext("On the new sheet, the formula calls {group} {by_formula}, but played it is {played}.")
    else:
        sentence = gettext("The formula calls {group} {by_formula}, but played it is {played}.")
    believe = gettext("Believe the games: the formula leaves out how players compete for cards.")
    first = max(study.disputes, key=lambda dispute: dispute.by_formula != Verdict.FAIR)  # on which it would advise
    sentence = sentence.format(group=group_name(first.group), by_formula=first.by_formula, played=first.played)
    return [f"{sentence} {believe}"]


def _idle(idle: IdleScoring) -> str:
    what = f"{idle.grouping} bonuses" if idle.grouping else idle.part.replace("majority", "majorities")
    return f"The {what} hardly matter: they move the mean value by {amount(idle.effect)}."


def _flips(study: Study) -> list[str]:
    if not study.flips:
        return []
    first, *others = study.flips
    more = f" {count(len(others), 'other verdict changes', 'other verdicts change')} too." if others else ""
    return [
        f"The player count matters: {group_name(first.group)} is {first.verdict} with "
        f"{count(study.rules.players, 'player')}, but {first.verdict_there} with {first.players}.{more}"
    ]


def _some(names: list[str]) -> str:
    return first_few(names, EXTREMES)
