"""A sample club's year, checked against a calculation that shares no code with the bot's."""

import math
from collections import Counter, defaultdict
from datetime import date, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from friendless.club.boards import BOARDS
from storage import schema
from tests.support import games, linked, posts, press, ranking, rows_of, say, set_up, text_of, title_of

BERLIN = ZoneInfo("Europe/Berlin")
FIRST_SUNDAY = date(2026, 1, 4)
OWNED = range(1, 41)
QUIET_WEEK = 20
WHOLE_SHELF = ("Best-used shelves (CFM)", "Friendless score")


def points_in(days, diary, history):
    points = Counter()
    for name, game, day in set(diary):
        if day in days and game in OWNED:
            before = history[name][game - 1] + sum(n == name and g == game and d < day for n, g, d in diary)
            points[name] += 100 * (math.exp(-0.3 * before) - math.exp(-0.3 * (before + 1)))
    return points


def expected_scores(diary, history, sunday):
    """`diary` is everything that the members had logged by the time of the post."""
    week = [sunday - timedelta(days=ago) for ago in range(1, 8)]
    scores = defaultdict(Counter)
    scores["Shelf points"], firsts = points_in(week, diary, history), set()
    for name, game, day in set(diary):
        if day in week and game in OWNED:
            before = history[name][game - 1] + sum(n == name and g == game and d < day for n, g, d in diary)
            if not before:
                scores["First plays"][name] += 1
                firsts.add((name, game, day))
    for name, game, day in set(diary):
        if day in week:
            scores["Games played"][name] += 1
            played_before = any(n == name and g == game and d < day for n, g, d in diary)
            scores["New to me"][name] += not played_before and not (game in OWNED and history[name][game - 1])
    for name, shelf in history.items():
        mine = {(game, day) for who, game, day in diary if who == name}
        scores["Different games"][name] = len({game for game, day in mine if day in week and game in OWNED})
        scores["First plays joined"][name] = len(mine & {(game, day) for who, game, day in firsts if who != name})
        weeks_ago = {((sunday - day).days - 1) // 7 for game, day in mine if game in OWNED}
        scores["Weeks in a row"][name] = next(ago for ago in range(60) if ago not in weeks_ago)
        counts = sorted(shelf[game - 1] + sum(n == name and g == game for n, g, _ in diary) for game in OWNED)
        scores["Best-used shelves (CFM)"][name] = (
            -math.log(sum(math.exp(-0.3 * count) for count in counts) / len(counts)) / 0.3
        )
        tens = sum(count >= 10 for count in counts)
        scores["Friendless score"][name] = counts[tens] or tens - counts.count(0)
    return scores


def expected_rows(board, scores):
    shown = {name: round(score, 2 if board == "Best-used shelves (CFM)" else 1) for name, score in scores.items()}
    rows = sorted((1 + sum(other > score for other in shown.values()), name, score) for name, score in shown.items())
    return [row for row in rows if row[2] > 0 and (row[0] <= 3 or board not in WHOLE_SHELF)]


@pytest.mark.long
async def test_fifty_two_weeks_with_restarts_and_both_clock_changes(stage):
    random = Random(52)
    # 02:00 on a Sunday is skipped in March and comes twice in October.
    organiser = await set_up(stage, weekday=6, hour=2, timezone="Europe/Berlin")
    history = {name: [random.choice([0, 0, 1, 3, 12]) for _ in OWNED] for name in ("ann", "bo", "cy", "di", "ed")}
    accounts, names = {}, {}
    for name, shelf in history.items():
        member, accounts[name] = await linked(stage, name, games(*shelf))
        await say(stage, member, "settings", others_may_look=True)
        names[member.id] = name
    diary, late, boards_seen = [], [], set()
    months = {}

    for number in range(52):
        sunday = FIRST_SUNDAY + timedelta(weeks=number)
        logged_now, late = late, []
        for _ in range(0 if number == QUIET_WEEK else 6):
            game, day = random.randint(1, 44), sunday - timedelta(days=random.randint(1, 7 if number else 3))
            for name in random.choices(list(history), k=random.randint(1, 3)):
                (late if random.random() < 0.1 else logged_now).append((name, game, day))
        for name, game, day in logged_now:
            accounts[name].play(game, day)
        diary += logged_now

        moment, before = datetime.combine(sunday, time(2), BERLIN).astimezone(ZoneInfo("UTC")), len(posts(stage))
        await stage.go_to(moment - timedelta(minutes=1))
        assert len(posts(stage)) == before
        if number % 6 == 0:
            await stage.restart()
        await stage.go_to(moment)
        if number % 7 == 0:
            await stage.restart(downtime=timedelta(hours=1))

        scores = expected_scores(diary, history, sunday)
        messages = {title_of(message).partition(",")[0]: message for message in posts(stage)[before:]}
        assert len(messages) == len(posts(stage)) - before
        lead = posts(stage)[before]
        saturday = sunday - timedelta(days=1)
        assert title_of(lead).replace("Sept", "Sep").endswith(f"{saturday.day} {saturday:%b %Y}")
        kept = await rows_of(stage, schema.standings, week_end=saturday)
        for key, board in BOARDS.items():
            rows = sorted((row.rank, names[row.member_id], row.score) for row in kept if row.board == key)
            assert rows == expected_rows(board.title, scores[board.title]), (sunday, key)
        if sunday.day <= 7 and number:
            month = sunday.replace(day=1) - timedelta(days=1)
            days = [month.replace(day=day + 1) for day in range(month.day)]
            _, winner, points = expected_rows("Shelf points", points_in(days, diary, history))[0]
            months[f"{month:%B}"] = f"{winner} · {points:.1f} pts"
            assert f"**Most shelf points in {month:%B}** · {months[f'{month:%B}']}" in text_of(lead)
        else:
            assert "Most shelf points" not in text_of(lead)
        if number == QUIET_WEEK:
            assert (len(messages), "No plays reached me" in text_of(lead)) == (1, True)
            continue
        assert ranking(lead) == expected_rows("Shelf points", scores["Shelf points"])
        assert ("Off the unplayed pile" in text_of(lead)) == bool(scores["First plays"])
        assert len(messages) == 1 or (len(messages), len(scores["Games played"])) == (2, 5)
        for board in messages.keys() & scores.keys():
            assert ranking(messages[board]) == expected_rows(board, scores[board]), (sunday, board)
            assert {row[1] for row in ranking(messages[board])} != {row[1] for row in ranking(lead)}
            boards_seen.add(board)

    assert len(boards_seen) >= 5
    year = Counter()
    for number in range(52):
        year.update(expected_scores(diary, history, FIRST_SUNDAY + timedelta(weeks=number))["Shelf points"])
    table = await say(stage, organiser, "leaderboard", board="points", period="year")
    assert ranking(table) == expected_rows("Shelf points", year)
    kept = text_of(await press(organiser, table, "Past winners"))
    assert len(months) == 11
    assert all(f"**{month} 2026** · {winner}" in kept for month, winner in list(months.items())[1:])
