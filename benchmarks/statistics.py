"""All the statistics of 100,000 plays, against the same in pandas. Run as `python -m benchmarks.statistics`.

The plays are of 2,000 games over ten years, and the two sides' answers must agree. They take turns, and reading the
database is not timed.
"""

from datetime import date, timedelta
from functools import partial
from random import Random
from typing import Any

import pandas as pd

from benchmarks.harness import best_cpu_seconds, verdict
from friendless.plays.ledger import Log
from friendless.plays.review import review
from friendless.plays.span import ALL_TIME, Span

TODAY, DAYS, GAMES = date(2026, 3, 30), 3_650, 2_000
ROUNDS = 9
RATINGS = {game: 5 + game % 11 / 2 for game in range(600)}
LENGTHS = {game: 15 * (1 + game % 9) for game in range(1_500)}
COINS = {"nearly": 3, "nickel": 5, "dime": 10, "quarter": 25, "half_dollar": 50, "dollar": 100}


def ten_years(plays: int) -> Log:
    """No two plays share a game and a day, which is the most work. In the order that the database gives them."""
    random, keys = Random(1), set[tuple[int, date | None]]()
    while len(keys) < plays:
        ago = random.randrange(DAYS + 10)
        keys.add((int(GAMES * random.random() ** 2), TODAY - timedelta(ago) if ago < DAYS else None))
    return dict.fromkeys(sorted(keys, key=lambda key: (key[0], key[1] or date.min)), 1)


def ours(log: Log, span: Span) -> dict[str, Any]:
    found = review(log, span, TODAY)
    return {
        "plays": found.plays,
        "ranked": [game for game, _ in found.ranked],
        "new": len(found.new),
        "calendar": found.by_day,
        "minutes": found.minutes(LENGTHS),
        "h": found.h_index,
        "next_h": found.next_h,
        "ten_by_ten": found.ten_by_ten,
        "coins": {coin: len(games) for coin, games in found.coins.items()},
        "dropped": [game for game, _ in found.dropped],
        "should_play": found.should_play(RATINGS, TODAY),
    }


def frame_of(log: Log) -> pd.DataFrame:
    games, days = [game for game, _ in log], [day for _, day in log]
    return pd.DataFrame({"game": games, "day": pd.to_datetime(days), "plays": list(log.values())})


def with_pandas(frame: pd.DataFrame, span: Span) -> dict[str, Any]:
    def between(first: date, last: date) -> pd.DataFrame:
        return frame[frame.day.between(pd.Timestamp(first), pd.Timestamp(last))]

    def ranked(rows: pd.DataFrame) -> pd.Series:
        return rows.groupby("game").plays.sum().sort_values(ascending=False, kind="stable")

    period = between(span.first, span.last) if span.year else frame
    counts, year = ranked(period), span.year or TODAY.year
    this_year, year_before = (ranked(between(Span(each).first, Span(each).last)) for each in (year, year - 1))
    earlier = frame.game[~(frame.day >= pd.Timestamp(span.first))].unique() if span.year else []
    h = int((counts.to_numpy() >= range(1, len(counts) + 1)).sum())
    short = h + 1 - counts.head(h + 1)
    coins = pd.cut(this_year, [*COINS.values(), float("inf")], right=False, labels=list(COINS)).value_counts()
    ratings, calendar = pd.Series(RATINGS), period.groupby("day").plays.sum()
    waited = (pd.Timestamp(TODAY) - frame.groupby("game").day.max()).dt.days
    longing = ratings[ratings >= 7] ** 4 * waited[waited >= 30]
    return {
        "plays": counts.sum(),
        "ranked": counts.index.tolist(),
        "new": (~counts.index.isin(earlier)).sum(),
        "calendar": dict(zip(calendar.index.date, calendar.tolist(), strict=True)),
        "minutes": (counts * pd.Series(LENGTHS)).sum(),
        "h": h,
        "next_h": list(short[short > 0].items()),
        "ten_by_ten": counts.head(10).clip(upper=10).sum(),
        "coins": coins[coins > 0].to_dict(),
        "dropped": year_before[(year_before >= 2) & ~year_before.index.isin(this_year.index)].index.tolist(),
        "should_play": longing[longing > 0].sort_values(ascending=False, kind="stable").index.tolist(),
    }


def pandas_from_log(log: Log, span: Span) -> dict[str, Any]:
    return with_pandas(frame_of(log), span)


def main() -> None:
    large, small = ten_years(100_000), ten_years(10_000)
    frame = frame_of(large)
    for span in (ALL_TIME, Span(2025)):
        assert ours(large, span) == with_pandas(frame, span), "the two disagree"
        rivals = [(ours, large), (pandas_from_log, large), (with_pandas, frame), (ours, small)]
        seconds = best_cpu_seconds(*(partial(work, plays, span) for work, plays in rivals), rounds=ROUNDS)
        own, peer, ready, tenth = (1000 * each for each in seconds)
        print(f"{len(large):,} plays, {span}: {own:.0f} ms; pandas {peer:.0f} ms, or {ready:.0f} ms on a ready frame")
        verdict(f"{peer / own:.2f}× as fast as pandas, from the same log", "at least 1×", own <= peer)
        verdict(f"{ready / own:.2f}× as fast as pandas on a ready frame", "at least 1×", own <= ready)
        verdict(f"{own / tenth:.1f}× the time of {len(small):,} plays", "at most 12×", own <= 12 * tenth)


if __name__ == "__main__":
    main()
