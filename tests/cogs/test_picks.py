import re
from datetime import timedelta

import pytest

from bot.services.personalise import learning, picks
from friendless.days import DaySet
from friendless.personalise import choice
from friendless.personalise.fitting import fit
from storage import members, schema, state
from storage.schema import opinions
from tests.support import (
    games,
    joined,
    labels,
    linked,
    menu_ids,
    posts,
    press,
    refresh,
    rows_of,
    say,
    sections,
    set_up,
    text_of,
    title_of,
)


async def picky(stage, name="ann"):
    """A member who has just turned picks on, and the question that they are asked."""
    member = await joined(stage, name, games(*[0] * 6))
    return member, await press(member, await say(stage, member, "tastes"), "Turn on personal picks")


async def tick(member, question, *elements):
    return (await member.select(question, list(elements), custom_id=menu_ids(question)[0])).response


async def wish(stage, member, pinned=(), hidden=()):
    panel = await say(stage, member, "tastes")
    for chosen, menu in zip((pinned, hidden), menu_ids(panel), strict=True):
        if chosen:
            await member.select(panel, list(chosen), custom_id=menu)


async def group_of(stage, member, name):
    return next(heading for heading, text in sections(await say(stage, member, "tastes")).items() if name in text)


def family_in(message):
    found = re.search(r"Next badge: .+ · (\w+) badges", text_of(message))
    return found and found[1].lower()


@pytest.mark.both_databases
async def test_the_answer_counts_at_once_is_learned_and_can_be_changed(stage):
    ann, question = await picky(stage)
    panel = await tick(ann, question, "badges:company")
    assert sections(panel)["👍 You seem to like"] == "**Company badges** · You ticked this."
    assert family_in(await say(stage, ann, "nudge")) == "company"
    await stage.wait(days=8)
    assert family_in(await say(stage, ann, "nudge")) == "company"
    await press(ann, await press(ann, await say(stage, ann, "tastes"), "Say what appeals"), "None of them")
    assert family_in(await say(stage, ann, "nudge")) is None


async def test_joining_with_picks_asks_the_question_and_skipping_it_stores_nothing(stage):
    ann, _ = await linked(stage, "ann", games(0), join=False)
    invitation = await press(ann, await say(stage, ann, "leaderboard"), "Join the leaderboards")
    question = await press(ann, invitation, "Join, with personal picks")
    assert title_of(question) == "Which of these appeal?"
    assert title_of(await press(ann, question, "Skip")) == "What I think you like"
    assert await rows_of(stage, opinions) == []


async def test_the_last_press_decides_at_once_however_old_its_message(stage):
    ann, _ = await picky(stage)
    old = await say(stage, ann, "nudge")
    name = f"{family_in(old).capitalize()} badges"
    await stage.wait(days=20)
    await press(ann, old, "Less like this")
    assert "Not for you" in await group_of(stage, ann, name)
    assert family_in(await say(stage, ann, "nudge")) != family_in(old)
    await press(ann, old, "More like this")
    assert "You seem to like" in await group_of(stage, ann, name)
    assert family_in(await say(stage, ann, "nudge")) == family_in(old)


async def test_pins_are_explained_kept_on_request_and_undone_by_less(stage):
    ann, _ = await picky(stage)
    await wish(stage, ann, pinned=["badges:company", "board:variety"])
    panel = await say(stage, ann, "tastes")
    assert "**Different games** · I can show this once you end a week" in text_of(panel)
    question = await press(ann, panel, "Start afresh")
    assert "Different games and Company badges" in text_of(question)
    await press(ann, question, "Erase, but keep those")
    assert "no longer a favourite" in text_of(await press(ann, await say(stage, ann, "nudge"), "Less like this"))
    assert [row.element for row in await rows_of(stage, schema.preferences)] == ["board:variety"]


async def test_the_leaderboard_obeys_hides_and_pins_and_opening_it_is_not_indifference(stage):
    ann, _ = await picky(stage)
    await wish(stage, ann, hidden=["board:points"])
    assert not title_of(await say(stage, ann, "leaderboard")).startswith("Shelf points")
    await wish(stage, ann, pinned=["board:streak"])
    assert title_of(await say(stage, ann, "leaderboard")).startswith("Weeks in a row")
    async with stage.app.db.read() as db:
        assert await learning.read_lesson(stage.app, db) is None


async def test_a_reaction_from_before_opting_in_stays_anonymous(stage):
    await set_up(stage)
    ann, bo = await joined(stage, "ann", games(0)), stage.member("bo")
    await say(stage, ann, "played", game="Game 1")
    await stage.next_post()
    await ann.react(posts(stage)[-1], "👎")
    await stage.wait(hours=1)
    await press(ann, await say(stage, ann, "tastes"), "Turn on personal picks")
    await bo.react(posts(stage)[-1], "👍")
    assert (1, 1) in [(row.likes, row.dislikes) for row in await rows_of(stage, schema.posts)]
    assert await rows_of(stage, schema.showings) == []


async def test_a_withheld_pick_is_logged_with_its_chance(stage, monkeypatch):
    monkeypatch.setattr(choice, "FIRST_IMPRESSIONS", 0)
    monkeypatch.setattr(choice, "RANDOM_SHARE", 0.4)
    ann, question = await picky(stage)
    await tick(ann, question, "badges:company")
    stage.app.random.seed(0)
    async with stage.app.db.read() as db:
        member = await members.get(db, ann.id)
    shown = [await picks.highlight(stage.app, member, stage.guild.id) for _ in range(10)]
    expected = [("badges:company", 0.6) if each else ("nothing", 0.4) for each in shown]
    assert [(row.element, row.chance) for row in await rows_of(stage, schema.showings)] == expected
    assert len(set(expected)) == 2


@pytest.mark.both_databases
async def test_plays_from_bgg_are_learned_from_only_if_the_host_says_so(stage):
    ann, account = await linked(stage, "ann", games(0, 0), picks=True)
    await say(stage, ann, "nudge")
    await stage.wait(days=2)
    days = [stage.today - timedelta(days=1), stage.today]
    account.play(1, days[1])
    await refresh(stage, ann)
    await say(stage, ann, "played", game="Game 2", day="yesterday")
    for allowed, expected in ((False, days[:1]), (True, days)):
        await stage.restart(learn_from_bgg_plays=allowed)
        async with stage.app.db.read() as db:
            [trainee] = (await learning.read_lesson(stage.app, db)).trainees
        assert DaySet.from_bytes(trainee.play_days) == DaySet.of(expected)


async def test_the_bot_carries_on_from_its_last_training_until_someone_erases(stage):
    async def stored():
        async with stage.app.db.read() as db:
            values = [await state.get(db, name) for name in (picks.POPULATION_MODEL, learning.CHECKPOINT)]
            return await learning.read_lesson(stage.app, db), *values

    (ann, asked), (bo, also_asked) = await picky(stage), await picky(stage, "bo")
    await tick(ann, asked, "badges:company")
    await stage.wait(minutes=11)
    *_, checkpoint = await stored()
    await tick(bo, also_asked, "board:variety")
    await stage.wait(minutes=11)
    lesson, model, _ = await stored()
    assert model == fit(lesson, checkpoint).population != fit(lesson, b"").population

    await press(bo, await press(bo, await say(stage, bo, "tastes"), "Start afresh"), "Erase everything")
    await stage.wait(minutes=11)
    lesson, model, _ = await stored()
    assert set(lesson.answers.members) == {ann.id}
    assert model == fit(lesson, b"").population


async def test_a_private_wish_shows_to_an_organiser_only_from_five_people(stage):
    organiser = await set_up(stage)
    for number in range(5):
        assert "In private" not in text_of(await say(stage, organiser, "insights"))
        member, question = await picky(stage, f"m{number}")
        await tick(member, question, "badges:company" if number else "board:variety")
    insights = await say(stage, organiser, "insights")
    assert "In private, most want: Company badges." in text_of(insights)
    assert "No plays reached me" in text_of(insights)
    assert (insights.attachments, labels(insights)) == ([], [])


@pytest.mark.both_databases
async def test_insights_opens_with_the_clubs_health_and_judges_nudges(stage):
    organiser, today = await set_up(stage), stage.today
    club = [await joined(stage, f"m{number}", games(0, 0, 3)) for number in range(5)]
    await say(stage, club[0], "played", game="Game 1", player2=club[1])
    insights = await say(stage, organiser, "insights")
    assert "**1 game played in the last four weeks.**\n5 members are on the leaderboards. 5 joined" in text_of(insights)
    assert "2 games came off the unplayed pile, which now holds 8." in text_of(insights)
    assert sections(insights)["Do nudges work?"].startswith("Too early to tell.")
    assert len(insights.attachments) == 1

    long_ago = stage.app.now() - timedelta(days=40)
    async with stage.app.db.write() as db:
        for member in club:
            for game in range(10, 14):
                nudge = {"member_id": member.id, "game_id": game, "control_id": 2, "made_at": long_ago, "by_dm": False}
                await db.execute(schema.nudges.insert().values(nudge))
                if game > 10:
                    play = {"member_id": member.id, "game_id": game, "day": today - timedelta(days=35), "quantity": 1}
                    await db.execute(schema.plays.insert().values(play))
    verdict = sections(await say(stage, organiser, "insights"))["Do nudges work?"]
    assert verdict.startswith("Yes, they work. Over 20 nudges, 75% of the suggested games were played within 28 days")
    assert "against 0%" in verdict


async def test_a_challenge_can_ride_on_a_reply(stage):
    ann, _ = await picky(stage)
    await wish(stage, ann, pinned=["challenges"])
    assert "I can show this once you take on a challenge." in text_of(await say(stage, ann, "tastes"))
    choosing = await say(stage, ann, "challenge", start="play_these")
    await ann.select(choosing, ["1", "2"], custom_id=menu_ids(choosing)[0])
    assert "🎯" in text_of(await say(stage, ann, "nudge"))


async def test_what_is_hidden_stays_hidden_with_picks_off(stage):
    ann, question = await picky(stage)
    await press(ann, question, "Skip")
    await say(stage, ann, "played", game="Game 1")
    await say(stage, ann, "challenge", start="ten_by_ten")
    assert "10×10" in text_of(await say(stage, ann, "nudge"))
    await wish(stage, ann, hidden=["board:points", "challenges"])
    asked = await press(ann, await say(stage, ann, "tastes"), "Switch off")
    await press(ann, asked, "Erase, but keep those")
    assert not title_of(await say(stage, ann, "leaderboard")).startswith("Shelf points")
    assert "10×10" not in text_of(await say(stage, ann, "nudge"))


async def test_ticking_only_what_cannot_show_yet_is_not_taken_for_wanting_nothing(stage):
    ann, question = await picky(stage)
    text = text_of(await tick(ann, question, "board:variety"))
    assert "no extras" not in text and "**Different games** · I can show this once you end a week" in text


async def test_another_after_never_does_not_take_the_never_back(stage):
    ann = await joined(stage, "ann", games(0, 0))
    await press(ann, await press(ann, await say(stage, ann, "nudge"), "Never this one"), "Another")
    assert [row.answer for row in await rows_of(stage, schema.nudges)] == ["never", None]


@pytest.mark.both_databases
async def test_insights_say_when_buying_outruns_playing(stage):
    organiser, ann = await set_up(stage), await joined(stage, "ann", games(0, 0))
    await stage.wait(weeks=5)
    await say(stage, ann, "played", game="Game 1")
    for title in ("Kites", "Lanterns", "Orchards"):
        await say(stage, ann, "shelf add", game=title)
    assert "the pile has grown by 2" in text_of(await say(stage, organiser, "insights"))
