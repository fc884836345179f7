from datetime import date, timedelta

import pytest

from bot.demo.fake_bgg import Canned
from storage import schema
from tests.support import (
    csv_file,
    games,
    give_shelf,
    joined,
    labels,
    linked,
    menu_ids,
    press,
    ranking,
    refresh,
    rows_of,
    say,
    sections,
    set_up,
    text_of,
)


async def board(stage, member, name="points", period="week"):
    return ranking(await say(stage, member, "leaderboard", board=name, period=period))


async def test_old_history_scores_nothing_and_its_badges_are_quiet(stage):
    history = [(1, stage.today - timedelta(days=ago)) for ago in range(0, 3650, 7)]
    ann, account = await linked(stage, "ann", games(0, 0), history=history)
    await refresh(stage, ann)
    assert await board(stage, ann, period="year") == []
    badges = await say(stage, ann, "badges")
    assert "5 of 20 earned" in text_of(badges)  # three coins and two streaks
    assert "Top Dollar" in text_of(badges)
    assert "Shrink Ripper, 0 / 1" in badges.attachments[0].description
    assert all(row.quiet for row in await rows_of(stage, schema.badges) if row.earned_at)

    account.play(2, stage.today, quantity=3)
    account.play(2, stage.today)
    account.play(99, stage.today)
    account.play(1, date(2027, 1, 1))
    await refresh(stage, ann)
    assert await board(stage, ann, period="year") == [(1, "ann", 25.9)]
    assert "**Shrink Ripper**" in text_of(await say(stage, ann, "badges"))


async def test_a_rise_between_two_imports_is_one_play_on_the_clubs_day(stage):
    await set_up(stage, timezone="Honolulu")
    ann = stage.member("ann")
    await say(stage, ann, "import", file=csv_file(games(0, 1, 5)))
    await say(stage, ann, "settings", boards=True)
    await stage.wait(days=2)
    for _ in range(2):
        await say(stage, ann, "import", file=csv_file(games(4, 2, 5, 9)))
    assert await board(stage, ann) == [(1, "ann", 45.1)]
    assert {row.day for row in await rows_of(stage, schema.credits)} == {date(2026, 1, 2)}


async def test_pages_share_ranks_and_always_show_my_row(stage):
    people = []
    for number in range(12):
        member = stage.member(f"m{number:02}")
        for plays in (number // 2, number // 2 + 1):
            await give_shelf(stage, member, games(plays))
        await say(stage, member, "settings", boards=True)
        people.append(member)
    first = await say(stage, people[-1], "leaderboard", board="points")
    assert [rank for rank, _, _ in ranking(first)] == [1, 1, 3, 3, 5, 5, 7, 7, 9, 9, 11]
    assert ranking(first)[-1] == (11, "You", 5.8)
    second = await press(people[-1], first, "Next")
    assert ranking(second) == [(11, "m10", 5.8), (11, "m11", 5.8)]
    switched = await people[-1].select(second, ["first_plays"], custom_id=menu_ids(second)[0])
    assert [name for _, name, _ in ranking(switched.response)] == ["m00", "m01"]
    assert "**You** · 0 games (only you see this)" in text_of(switched)


async def test_only_those_who_joined_and_stayed_are_listed(stage):
    people = {name: await linked(stage, name, games(0), join=name != "shy") for name in ("ann", "shy", "gone", "quit")}
    for _, account in people.values():
        account.play(1, stage.today)
    await stage.wait(days=1)
    stage.guild.remove_member(people["gone"][0])
    await say(stage, people["quit"][0], "settings", boards=False)
    shy = people["shy"][0]
    reply = await say(stage, shy, "leaderboard")
    assert ranking(reply) == [(1, "ann", 25.9)]
    assert "not on this server's leaderboards" in text_of(reply)
    await press(shy, await press(shy, reply, "Join the leaderboards"), "Join the leaderboards")
    assert await board(stage, shy, "table_mate") == [(1, "ann", 1), (1, "shy", 1)]


@pytest.mark.both_databases
async def test_tonight_pools_the_shelves_of_those_who_agreed(stage):
    four = {"min_players": 3, "max_players": 4, "minutes": 45}
    ann, _ = await linked(stage, "ann", games(5, **four) + games(0, first_id=2, **four | {"minutes": 90}))
    bo, _ = await linked(stage, "bo", games(0, first_id=3, best_players=(3,), **four))
    shy, _ = await linked(stage, "shy", games(0, first_id=4, **four), join=False)
    await stage.wait(days=1)
    table = await say(stage, ann, "tonight", minutes=60, player2=bo, player3=shy)
    assert list(sections(table)) == ["1. Game 3", "2. Game 1"]
    assert (
        "Brought by **bo**. A first play for bo. 25.9 shelf points.\n45 min · 3–4 players · voted best with 3"
        in text_of(table)
    )

    await stage.restart()
    assert "Game 4" in text_of(await press(shy, table, "Join"))
    assert "Nothing on these shelves fits" in text_of(await press(bo, table, "Leave"))
    await stage.env.advance_time(3 * 86_400)  # so that the message still has its buttons
    assert "night is over" in text_of(await press(bo, table, "Join"))
    await stage.work()
    assert await rows_of(stage, schema.seats) == []


async def test_a_play_made_while_the_first_pass_was_failing_scores(stage):
    stage.bgg.canned.append(Canned(401, path="plays"))
    ann, account = await linked(stage, "ann", games(0, 0), history=[(1, stage.today)])
    account.play(2, stage.today + timedelta(days=1))
    await stage.wait(days=2)
    assert await board(stage, ann) == [(1, "ann", 25.9)]


async def test_a_crowded_leaderboard_can_still_be_shared(stage):
    for place in range(11):
        await say(stage, await joined(stage, f"m{place}", games(0)), "played", game="Game 1")
    shy = stage.member("shy")
    await press(shy, await say(stage, shy, "tastes"), "Turn on personal picks")
    board = await say(stage, shy, "leaderboard", board="points", period="week")
    assert {"Next", "Join the leaderboards", "Less like this"} <= set(labels(board)) and len(labels(board)) <= 6
    assert labels(await press(shy, board, "Share")) == ["Where am I?"]
