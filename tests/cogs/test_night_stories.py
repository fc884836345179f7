"""Nights that once went wrong."""

from functools import partial

from friendless.club.seating.solver import seat
from storage import schema
from tests.nights import FOUR, club_night, control, fresh, january, owner, tables, we_played
from tests.support import button_ids, games, labels, log_of, posts, press, rows_of, say, text_of


async def stock(stage, sheet):
    keeper = stage.member("keeper", organiser=True)
    await say(stage, keeper, "cupboard import", file=("cupboard.csv", b"name,players,minutes,plays\n" + sheet))
    return keeper


async def test_four_who_wish_for_one_cupboard_game_get_one_table(stage):
    await stock(stage, b"Long Voyage,3-4,170,2\n")
    people = [await owner(stage, f"p{n}", games(0, first_id=n + 1, **FOUR)) for n in range(12)]
    for member in people[::3]:
        await press(member, await say(stage, member, "game", game="Long Voyage"), "I'd play that")
    _, night = await club_night(stage, *people)
    await stage.go_to(january(3, 15))
    assert tables(fresh(stage, night))["Long Voyage"] == {"p0", "p3", "p6", "p9"}


async def test_two_who_press_the_top_game_of_a_list_log_one_play(stage):
    ann, bo = await owner(stage, "ann", games(0, 0, 0, **FOUR)), await owner(stage, "bo")
    night = await say(stage, ann, "tonight", minutes=60, player2=bo, guests=1)
    first, second = [await we_played(member, night, 0) for member in (ann, bo)]
    await press(ann, first, "Log it")
    await press(bo, second, "Log it")
    night = fresh(stage, night)
    assert labels(night)[0] == "Played ✓" and not button_ids(night, "We played this")
    assert "Game 1" in text_of(await press(bo, night, "Played ✓"))
    assert [await log_of(stage, member) for member in (ann, bo)] == [{("Game 1", 1): 1}] * 2
    assert len(posts(stage)) == 1
    assert "1. Game 2" in text_of(await press(bo, night, "Seat those who finished"))


async def test_four_members_and_ten_guests_have_a_member_at_each_table(stage):
    shelf = games(0, **FOUR) + games(1, 1, 1, 1, first_id=2, **FOUR)  # each would gain from sitting at Game 1
    ann, bo, cy, di = [await owner(stage, name, shelf) for name in ("ann", "bo", "cy", "di")]
    night = await say(stage, ann, "tonight", minutes=60, player2=bo, player3=cy, player4=di, guests=10)
    assert "Everyone has a seat" in text_of(night)
    assert len({row.table_id for row in await rows_of(stage, schema.seats)}) == 4
    assert len(control(night, "Log or look at a table…")["options"]) == 4


async def test_someone_who_comes_late_can_take_a_free_chair(stage):
    ann = await owner(stage, "ann", games(0, min_players=2, max_players=4, minutes=45))
    _, night = await club_night(stage, ann, await owner(stage, "bo"))
    await stage.go_to(january(3, 15))
    assert tables(await press(stage.member("cy"), night, "Join")) == {"Game 1": {"ann", "bo", "cy"}}
    await stage.go_to(january(3, 19, 30))
    late = stage.member("late")
    assert "**No table yet:** late. Press **Sit here**" in text_of(await press(late, night, "Join"))
    assert tables(await press(late, night, "Sit here")) == {"Game 1": {"ann", "bo", "cy", "late"}}


async def test_a_table_that_logs_another_game_with_played_has_finished(stage):
    ann, bo, cy = await owner(stage, "ann", games(0, 1, 2, **FOUR)), await owner(stage, "bo"), await owner(stage, "cy")
    _, night = await club_night(stage, ann, bo, cy)
    await stage.go_to(january(3, 20))
    await say(stage, bo, "played", game="Game 3", player2=ann, player3=cy)
    night = fresh(stage, night)
    assert "**Table 1: Game 3**\n✅ Played by: ann, bo and cy." in text_of(night)
    night = await press(ann, night, "Seat those who finished")
    assert len(tables(night)) == 2 and labels(night)[:2] == ["Played ✓", "We played this"]


async def test_a_time_typed_with_the_day_is_kept(stage):
    ann = stage.member("ann")
    [choice] = await ann.autocomplete(stage.channel, "tonight", "day", "Saturday 19:00")
    assert choice["value"] == "2026-01-03 19:00"
    night = await say(stage, ann, "tonight", day="Saturday 19:00")
    assert f"<t:{january(3, 19).timestamp():.0f}:F>" in text_of(night)


async def test_a_cupboard_game_for_four_or_more_fits_four(stage):
    night = text_of(await say(stage, await stock(stage, b"Charades,4+,30,1\n"), "tonight", minutes=60, guests=3))
    assert "Charades" in night and "if it fits" not in night


async def test_a_solver_that_runs_out_of_time_still_seats_everyone(stage, monkeypatch):
    async def in_no_time(solve, room):
        assert solve is seat
        return partial(seat, seconds=0)(room)

    ann = await owner(stage, "ann", games(*[0] * 30, **FOUR))
    monkeypatch.setattr(stage.app.workers, "run", in_no_time)
    assert "Everyone has a seat" in text_of(await say(stage, ann, "tonight", minutes=60, guests=10))
