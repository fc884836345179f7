from datetime import UTC, datetime, timedelta

from bot.runtime.logins import count_login, seconds_to_wait

START = datetime(2026, 6, 1, tzinfo=UTC)


async def test_a_day_of_crashes_stays_under_discords_limit(database, with_shortcuts):
    now, logins, shards = START, 0, 4
    while now < START + timedelta(days=1) and logins < 1000:
        for _ in range(shards):
            await count_login(database, now)
        logins += shards
        now += timedelta(seconds=1 + await seconds_to_wait(database, now))
    assert 500 < logins < 1000
    assert await seconds_to_wait(database, now + timedelta(hours=1)) == 0


async def test_a_clock_that_was_a_year_ahead_costs_no_wait(database):
    await count_login(database, START + timedelta(days=365))
    assert await seconds_to_wait(database, START) == 0
