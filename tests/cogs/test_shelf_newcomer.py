"""A shelf's screens as a newcomer meets them: plain, short, and in the right language."""

from datetime import date, timedelta

import pytest

from bot.demo.transcript import buttons_in_menus, components
from bot.runtime.cooldown import Cooldown
from friendless.shelf.games import Game
from storage import guilds
from tests.support import choose, csv_file, games, joined, labels, linked, menu_ids, press, say, set_up, text_of

TITLES = ["Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse", "Hazel", "Ivy", "Juniper"]


async def with_typed_shelf(stage):
    ann = stage.member("ann")
    await ann.submit_modal(await ann.slash(stage.channel, "shelf add"), {"text": "\n".join(TITLES)})
    await say(stage, ann, "played", game="Alder")
    return ann


def options_of(message, placeholder):
    menus = [part for part in components(message) if part.get("placeholder") == placeholder]
    return {option["label"]: option["value"] for menu in menus for option in menu["options"]}


async def test_a_typed_shelf_has_scores_with_a_scale_and_owes_bgg_nothing(stage):
    ann = await with_typed_shelf(stage)
    report = await say(stage, ann, "friendless")
    text = text_of(report)
    assert text.startswith("### You have played 1 of your 10 games (10%)")
    assert "**Friendless score −9** · Every shelf starts below zero. 9 first plays take it to 1." in text
    assert (
        "**CFM 0.09** · As if every game had 0.09 plays. It starts at 0, and one play of each game is worth 1." in text
    )
    views = ["Unplayed", "History", "Games to let go", "More numbers", "What do these mean?"]
    assert labels(report) == ["We played this", *views]
    screens = [report, *[await press(ann, report, view) for view in views]]
    screens += [await say(stage, ann, "shelf list"), await say(stage, ann, "whatif", game="Elm")]
    assert [text_of(each) for each in screens if "BGG" in text_of(each)] == []
    gone = await say(stage, ann, "shelf remove", game="Elm")
    assert text_of(gone) == "**Elm** is off your shelf. Its plays and points stay."


async def test_history_is_drawn_once_there_is_a_week_of_it(stage):
    ann = await with_typed_shelf(stage)
    first_day = await press(ann, await say(stage, ann, "friendless"), "History")
    assert "unplayed games 10 → **9**" in text_of(first_day)
    assert "no chart yet" in text_of(first_day) and not first_day.attachments
    await stage.wait(days=7)
    assert (await press(ann, await say(stage, ann, "friendless"), "History")).attachments


async def test_a_history_in_which_nothing_changed_is_not_drawn(stage):
    ann = await joined(stage, "ann", games(3, 0))
    await stage.wait(days=30)
    history = await press(ann, await say(stage, ann, "friendless"), "History")
    assert "no chart yet" in text_of(history)
    assert "history.png" not in [each.filename for each in history.attachments]


@pytest.mark.parametrize(
    ("history", "reason"),
    [
        ([], "You rated these low. I don't know when you last played them."),
        ([(1, date(2024, 1, 1))], "The others are here because you rated them low."),
        ([(1, date(2024, 1, 1)), (2, date(2024, 1, 1))], "these have waited longest"),
    ],
)
async def test_the_cull_list_claims_only_the_dates_that_it_has(stage, history, reason):
    ann, _ = await linked(stage, "ann", games(2, 2, rating=4), history=history)
    text = text_of(await press(ann, await say(stage, ann, "shelf list"), "Games to let go"))
    assert reason in text
    assert ("waited longest" in text) == (len(history) == 2)


async def test_crowded_screens_keep_to_six_buttons_and_lose_nothing(stage):
    organiser = await set_up(stage)
    history = [(1, date(2025, 12, day)) for day in range(20, 30)]
    ann, _ = await linked(stage, "ann", games(*[2] * 9, 0, 0, rating=3), picks=True, history=history)
    report = await say(stage, ann, "friendless")
    assert "Games to let go" in labels(report)
    assert "Refresh" in [each["label"] for each in buttons_in_menus(report)]
    cull = await choose(ann, await press(ann, report, "Games to let go"), "Game 2", "cull_keep")
    assert labels(cull) == ["Undo", "Previous", "Next", "Never played (2)"]
    page = await say(stage, ann, "game", game="Game 2")
    assert "**Never suggested**" in text_of(await choose(ann, page, "Never suggest it"))
    screens = [report, page, await say(stage, organiser, "plays", member=ann)]
    assert max(len(labels(each)) for each in screens) <= 6


async def test_a_part_of_a_title_offers_every_match(stage):
    names = ["Harbour", *(f"Harbour {tree}" for tree in TITLES)]
    ann = await joined(stage, "ann", [Game(number, name, 0) for number, name in enumerate([*names, "Quay"], 1)])
    question = await say(stage, ann, "game", game="harb")
    assert sorted(options_of(question, "Pick a game…")) == names
    assert text_of(await choose(ann, question, "Harbour Juniper")).startswith("### Harbour Juniper")

    page = await say(stage, ann, "game", game="harbour")
    others = options_of(page, "Other games that match…")
    assert text_of(page).startswith("### Harbour\n") and sorted(others) == names[1:]
    opened = await ann.select(page, [others["Harbour Elm"]], custom_id=menu_ids(page)[-1])
    assert text_of(opened.response).startswith("### Harbour Elm")
    for exact in ("id:1", "Quay"):
        assert not options_of(await say(stage, ann, "game", game=exact), "Other games that match…")


async def test_a_shared_report_is_in_the_servers_language_and_its_error_in_the_members(stage):
    await set_up(stage)
    async with stage.app.db.write() as db:
        await guilds.change(db, stage.guild.id, language="pseudo")
    ann = await joined(stage, "ann", games(2, 0))
    own, shared = await say(stage, ann, "friendless"), await say(stage, ann, "friendless", share=True)
    assert "⟦" not in text_of(own) and text_of(shared).startswith("### ⟦")
    assert shared.attachments[0].description.startswith("⟦")
    assert await own.attachments[0].read() != await shared.attachments[0].read()
    bo = await joined(stage, "bo", games(0))
    await say(stage, bo, "game", game="Game 1", not_counted=True)
    assert text_of(await say(stage, bo, "friendless", share=True)).startswith("There is nothing to measure")


async def test_someone_who_awaits_proof_is_not_asked_to_join_again(stage):
    await set_up(stage)
    ann, bo = await joined(stage, "ann", games(1)), stage.member("bo")
    page = await say(stage, bo, "game", game="Game 1")
    assert labels(await press(bo, page, "Edit details")) == ["Join the leaderboards"]
    async with stage.app.db.write() as db:
        await guilds.change(db, stage.guild.id, require_proof=True)
    refusal = await press(ann, await say(stage, ann, "game", game="Game 1"), "Edit details")
    assert "proof" in text_of(refusal) and not labels(refusal)


async def test_an_old_link_offers_no_refresh_on_a_bot_without_a_token(stage, monkeypatch):
    ann, _ = await linked(stage, "ann", games(1, 0))
    with monkeypatch.context() as patch:
        patch.setattr(stage.app, "bgg", None)
        report = await say(stage, ann, "friendless")
    assert "More numbers" in labels(report) and "Refresh" not in str(report.components)


async def test_the_reply_to_an_import_folds_its_spare_buttons_into_one_menu(stage):
    reply = await say(stage, stage.member("ann"), "import", file=csv_file(games(2, 2, 0)))
    folded = [each["label"] for each in buttons_in_menus(reply)]
    assert labels(reply) == ["Undo", "We played this", "Change columns", "Unplayed", "History", "Games to let go"]
    assert folded == ["More numbers", "What do these mean?"]


async def test_a_choice_from_a_menu_counts_as_one_press_towards_the_limit(stage):
    ann = await with_typed_shelf(stage)
    page = await say(stage, ann, "game", game="Birch")
    stage.app.limits.replies = Cooldown(1, timedelta(days=1), "Too fast.")
    assert "**Never suggested**" in text_of(await choose(ann, page, "Never suggest it"))
    assert "Too fast." in text_of(await choose(ann, page, "Don't count it"))
