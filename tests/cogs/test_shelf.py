import json
import re
from datetime import date

import pytest

from bot.demo.transcript import components
from bot.services import shelf
from friendless.shelf.games import Game
from storage.schema import shelf_figures
from tests.support import (
    HOSTILE,
    bgstats_file,
    case,
    choose,
    csv_file,
    games,
    labels,
    linked,
    press,
    rows_of,
    say,
    text_of,
)


async def importer(stage, shelf, name="ann"):
    member = stage.member(name)
    await say(stage, member, "import", file=csv_file(shelf))
    return member


async def test_the_report(stage):
    ann = await importer(stage, games(12, 5, 3, 1, 0, 0, 0) + games(0, first_id=8, expansion=True))
    reply = await say(stage, ann, "friendless")
    for expected in [
        "### You have played 4 of your 7 games (57%)\nMost played: **Game 1**, 12 times.",
        "**Friendless score −2** · Every shelf starts below zero. 2 first plays take it to 1.",
        "**CFM 1.55** · As if every game had 1.55 plays. The plain average is 3.0",
        "Play next: **Game 5**",
        "Imported from a file <t:",
        "handle",
        "Powered by BGG",
    ]:
        assert expected in text_of(reply)
    assert reply.ephemeral
    assert (await reply.attachments[0].read()).startswith(b"\x89PNG")
    assert "3 unplayed. The score leaves out 1 game." in reply.attachments[0].description
    more = text_of(await press(ann, reply, "More numbers"))
    for expected in [
        "Utilisation 37%",
        "h-index 3",
        "7 games · 1 expansion (left out) · **3** unplayed",
        "1 nickel (5+ plays) and 1 dime (10+ plays)",
        "2 plays will reach a Friendless score of 1: **Game 5** and **Game 6**",
    ]:
        assert expected in more
    assert "One play uses it 26%" in text_of(await press(ann, reply, "What do these mean?"))
    assert "no dated plays" in text_of(await press(ann, reply, "History"))


async def test_settings_change_the_numbers(stage):
    ann = await importer(stage, games(173, 0) + games(0, first_id=3, expansion=True))
    await say(stage, ann, "settings", expansions=True, **{"lambda": "ExtStats"})
    assert "must be a number" in text_of(await say(stage, ann, "settings", expansions=False, **{"lambda": "-1"}))
    reply = await say(stage, ann, "friendless")
    assert "1 of your 3 games and expansions" in text_of(reply)
    assert "Friendless score −1" in text_of(reply)
    assert "CFM 1.76" in text_of(reply)
    assert "2 games · 1 expansion (counted)" in text_of(await press(ann, reply, "More numbers"))
    shared = await say(stage, ann, "friendless", share=True)
    assert "One play uses it 21%" in text_of(await press(stage.member("bo"), shared, "What do these mean?"))
    assert "ten 90%" in text_of(await press(ann, await say(stage, ann, "whatif", game="id:1"), "What do these mean?"))


async def test_a_far_level_gives_way_to_a_near_goal(stage):
    text = text_of(await say(stage, await importer(stage, games(*[1] * 10, *[0] * 20)), "friendless"))
    assert "**Friendless score −20** · Every shelf starts below zero. Each first play lifts it by one." in text
    # With n of 30 played once, CFM is −ln(1 − 0.2592 n / 30) / 0.3: 0.301 at 10, 0.397 at 13 and 0.430 at 14.
    assert "4 first plays lift the CFM to 0.4." in text


async def test_a_shelf_with_no_plays_shows_no_zeros_and_asks_about_rated_games(stage):
    ann, _ = await linked(stage, "ann", games(0, 0, rating=8) + games(0, first_id=3))
    reply = await say(stage, ann, "friendless")
    assert text_of(reply).startswith("### 3 games on your shelf")
    assert "CFM" not in text_of(reply)
    assert not reply.attachments
    await press(ann, reply, "Yes, all 2")
    assert "played 2 of your 3 games" in text_of(await say(stage, ann, "friendless"))


async def test_every_button_of_a_shared_report_answers_its_reader(stage):
    ann, _ = await linked(stage, "ann", games(0, 0, 0), history=[(1, date(2025, 5, 1))])
    bo = await importer(stage, games(0, 5), "bo")
    closed = await say(stage, ann, "friendless", share=True)
    assert labels(closed) == ["What do these mean?", "My own numbers"]
    assert "played 1 of your 2 games" in text_of(await press(bo, closed, "My own numbers"))
    await say(stage, ann, "settings", others_may_look=True)
    shared = await say(stage, ann, "friendless", share=True)
    answers = {label: text_of(await press(bo, shared, label)) for label in labels(shared)}
    assert len(answers) == 6
    assert all(answer.startswith("### ") for answer in answers.values())  # a refusal has no title
    assert "ann could teach you **Game 1**.\n🎓 You could teach **Game 2**." in answers["Beside mine"]
    assert "your own numbers" in text_of(await press(ann, shared, "Beside mine"))
    await say(stage, ann, "settings", others_may_look=False)
    for label in ("Unplayed", "History", "More numbers", "Beside mine"):
        assert "not open to others" in text_of(await press(bo, shared, label))


async def test_history_shows_buying_and_a_new_game_does_not_rewrite_it(stage):
    played = [(1, date(2025, 5, 1)), (3, date(2024, 1, 1))]  # the third is a friend's
    ann = stage.member("ann")
    _, export = bgstats_file(games(0, 0, 0), played)
    unowned = json.loads(export)
    unowned["games"][2]["copies"] = []
    await say(stage, ann, "import", file=("export.json", json.dumps(unowned).encode()))
    before = text_of(await press(ann, await say(stage, ann, "friendless"), "History"))
    assert "Since 30 Apr 2025: unplayed games 2 → **1**, games owned 2 → **2**" in before
    await stage.wait(days=10)
    for name in ("Game 3", "Alder", "Birch"):
        await say(stage, ann, "shelf add", game=name)
    after = text_of(await press(ann, await say(stage, ann, "friendless"), "History"))
    assert "Since 30 Apr 2025: unplayed games 2 → **3**, games owned 2 → **5**" in after
    assert "My record begins on 1 Jan 2026" in after
    assert [row.counts for row in await rows_of(stage, shelf_figures)] == ["0:1 1:1", "0:3 1:2"]


async def test_the_cull_list_keeps_removes_and_takes_both_back(stage):
    shelf = [Game(1, "Alder", 0, rating=4), Game(2, "Birch", 0, rating=9), Game(3, "Cedar", 0)]
    shelf.append(Game(4, "Damson", 0, want_to_play=True))
    # 100 days / 4² is 6.25, and 400 days / 9² is 4.9.
    ann, _ = await linked(stage, "ann", shelf, history=[(1, date(2025, 9, 23)), (2, date(2024, 11, 27))])
    numbers = await press(ann, await say(stage, ann, "friendless"), "More numbers")

    def listed(message):
        return re.findall(r"^\*\*(\w+)\*\*", text_of(message), re.MULTILINE)

    loved = await press(ann, numbers, "Games to let go")
    assert listed(loved) == ["Alder", "Birch"]
    assert "from 0.463 to 0.301" in text_of(loved)  # −ln(1 − 0.2592 × 2/4) / 0.3, and then × 1/3
    unplayed = await press(ann, loved, "Never played (1)")
    assert listed(unplayed) == ["Cedar"]
    kept = await choose(ann, unplayed, "Cedar", "cull_keep")
    assert listed(kept) == ["Alder", "Birch"]
    removed = await choose(ann, await press(ann, kept, "Undo"), "Cedar", "cull_remove")
    assert "of your 3 games" in text_of(await say(stage, ann, "friendless"))
    await press(ann, removed, "Put it back")
    assert "of your 4 games" in text_of(await say(stage, ann, "friendless"))


async def test_culling_the_last_game_offers_it_back(stage):
    ann = await importer(stage, games(0))
    cull = await press(ann, await say(stage, ann, "whatif", game="id:1"), "Games to let go")
    assert labels(await choose(ann, cull, "Game 1", "cull_remove")) == ["Put it back"]


async def test_xml_without_expansion_labels_gets_a_note(stage):
    reply = await say(stage, stage.member("ann"), "import", file=("c.xml", case("duplicates.xml")))
    assert "does not tell expansions from games" in text_of(reply)


async def test_others_look_only_with_consent_and_only_where_joined(stage):
    ann, bo = await importer(stage, games(7)), stage.member("bo")
    elsewhere = stage.env.create_guild("Elsewhere")
    channel, bo_there, ann_there = (
        elsewhere.create_text_channel("x"),
        *(elsewhere.add_member(m.user) for m in (bo, ann)),
    )
    await stage.env.settle()
    shared = await say(stage, ann, "friendless", share=True)
    assert not shared.ephemeral
    for step in ({"others_may_look": True}, {"others_may_look": False, "boards": True}):
        await say(stage, ann, "settings", **step)
        assert "not open to others" in text_of(await say(stage, bo, "friendless", member=ann))
    await say(stage, ann, "settings", others_may_look=True)
    assert "ann has played their one game" in text_of(await say(stage, bo, "friendless", member=ann))
    assert "only your own" in text_of(await say(stage, bo, "friendless", member=ann, share=True))
    assert "not open to others" in text_of(await bo_there.slash(channel, "friendless", member=ann_there))


async def test_an_error_stays_private_when_sharing(stage):
    result = await stage.member("ann").slash(stage.channel, "friendless", share=True)
    assert result.followups[0].ephemeral
    assert [message for message in stage.channel.history() if not message.flags.ephemeral] == []


@pytest.mark.logs_errors
async def test_a_bug_gets_an_apology_and_a_traceback_in_the_log(stage, monkeypatch, caplog):
    ann = await importer(stage, games(1))
    reply = await say(stage, ann, "friendless")
    monkeypatch.setattr(shelf, "load_shelf", None)
    assert "Sorry" in text_of(await say(stage, ann, "friendless"))
    assert "Sorry" in text_of(await press(ann, reply, "Unplayed"))
    assert caplog.text.count("TypeError") == 2


async def test_unplayed_is_paged_and_ends_with_dusty_games_after_a_restart(stage):
    ann, _ = await linked(stage, "ann", games(*[0] * 22), history=[(1, date(2024, 5, 1)), (2, date(2025, 12, 1))])
    first = await press(ann, await say(stage, ann, "friendless"), "Unplayed")
    assert "20 games are unplayed, the most promising first. 🕸️ 1 game has not been played" in text_of(first)
    await stage.restart()
    last = text_of(await press(ann, first, "Next"))
    assert "**Game 1** · last played May 2024" in last
    assert "Page 2 of 2" in last


async def test_whatif_and_its_autocomplete(stage):
    ann = await importer(stage, games(100, 50, 9) + [Game(n, f"{n} " + "囲W" * 99, 0, True) for n in range(10, 50)])
    assert len(await ann.autocomplete(stage.channel, "whatif", "game", "")) == 25
    choice, *_ = await ann.autocomplete(stage.channel, "game", "game", "GAME 3")
    text = text_of(await say(stage, ann, "whatif", game=choice["value"]))
    assert "once**\nFriendless score 100 → **10**\nCFM 12.662 → **13.662**" in text
    assert "let it go**\nFriendless score 100 → **50**" in text
    assert "I know Game 1 · Game 2 · Game 3" in text_of(await say(stage, ann, "whatif", game="game"))
    assert "is an expansion" in text_of(await say(stage, ann, "whatif", game="id:10"))
    assert await stage.member("bo").autocomplete(stage.channel, "whatif", "game", "") == []


async def test_marks_outlive_an_import_and_can_be_undone(stage):
    shelf = games(2, 0, 0)
    ann = await importer(stage, shelf)
    await say(stage, ann, "game", game="game 2", not_counted=True)
    await say(stage, ann, "game", game="Game 3", played_before=True)
    reply = await say(stage, ann, "import", file=csv_file(shelf))
    assert "Friendless score 1" in text_of(reply)
    assert "1 marked as not counted" in text_of(await press(ann, reply, "More numbers"))
    await say(stage, ann, "game", game="Game 2", not_counted=False)
    assert "Friendless score −1" in text_of(await say(stage, ann, "friendless"))


async def test_hostile_and_very_long_names_stay_text_within_the_limits(stage):
    shelf = [Game(1, HOSTILE, 0, rating=10), Game(99, HOSTILE, 1)] + [Game(n, "*@" * 100, 0) for n in range(2, 40)]
    member, _ = await linked(stage, "a_b_c @everyone", shelf)
    report = await say(stage, member, "friendless", share=True)
    own = await say(stage, member, "friendless")
    cull = await press(member, await press(member, own, "More numbers"), "Games to let go")
    assert "@*" not in text_of(cull)
    replies = [report, own, await press(member, own, "Unplayed"), await say(stage, member, "whatif", game="id:1")]
    replies += [await say(stage, member, "tonight", minutes=60), await say(stage, member, "game", game="id:1")]
    for reply in replies:
        raw = str(reply.components).replace(f"'label': {HOSTILE!r}", "")  # Discord draws a label just as it is
        assert r"@everyone \*\*$x$\*\* \[a\](http://a.b) \<@1\> & 囲碁" in text_of(reply)
        assert "@everyone" not in raw
        assert "http://a" not in raw
    [menu] = [part for part in components(replies[2]) if "options" in part]
    assert HOSTILE in [option["label"] for option in menu["options"]]
    assert "Refresh" not in labels(report)
