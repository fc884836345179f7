from datetime import date

import pytest

from bot.services import shelf
from friendless.shelf.games import Game
from tests.support import HOSTILE, case, csv_file, games, labels, linked, press, say, text_of


async def importer(stage, shelf, name="ann"):
    member = stage.member(name)
    await say(stage, member, "import", file=csv_file(shelf))
    return member


async def test_the_report(stage):
    ann = await importer(stage, games(12, 5, 3, 1, 0, 0, 0) + games(0, first_id=8, expansion=True))
    reply = await say(stage, ann, "friendless")
    for expected in [
        "ann: Friendless −2",
        "CFM **1.55** (plain mean 3.00)",
        "Utilisation **37.2%**",
        "h-index **3**",
        "7 games · **3** unplayed · 1 expansion (left out)",
        "1 nickel, 1 dime",
        "2 plays will reach Friendless 1: **Game 5** and **Game 6**",
        "Imported from a file <t:",
        "handle",
        "Powered by BGG",
    ]:
        assert expected in text_of(reply)
    assert reply.ephemeral
    assert (await reply.attachments[0].read()).startswith(b"\x89PNG")
    assert "3 unplayed. 1 forgiven" in reply.attachments[0].description
    assert "earned its keep" in text_of(await press(ann, reply, "How is this computed"))
    assert "no dated plays" in text_of(await press(ann, reply, "History"))


async def test_settings_change_the_numbers(stage):
    ann = await importer(stage, games(173, 0) + games(0, first_id=3, expansion=True))
    await say(stage, ann, "settings", expansions=True, **{"lambda": "ExtStats"})
    assert "must be a number" in text_of(await say(stage, ann, "settings", expansions=False, **{"lambda": "-1"}))
    text = text_of(await say(stage, ann, "friendless"))
    assert "Friendless −1" in text
    assert "CFM **1.76**" in text
    assert "(extstats)" in text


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
        assert "not open to others" in text_of(await press(bo, shared, "Unplayed"))
    await say(stage, ann, "settings", others_may_look=True)
    assert "ann: Friendless 7" in text_of(await say(stage, bo, "friendless", member=ann))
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
    assert "20 unplayed, likeliest first, then 1 not played for a year" in text_of(first)
    await stage.restart()
    last = text_of(await press(ann, first, "Next"))
    assert "**Game 1** · last played May 2024" in last
    assert "Page 2 of 2" in last


async def test_whatif_and_its_autocomplete(stage):
    ann = await importer(stage, games(100, 50, 9) + [Game(n, f"{n} " + "囲W" * 99, 0, True) for n in range(10, 50)])
    assert len(await ann.autocomplete(stage.channel, "whatif", "game", "")) == 25
    choice, *_ = await ann.autocomplete(stage.channel, "game", "game", "GAME 3")
    text = text_of(await say(stage, ann, "whatif", game=choice["value"]))
    assert "once**\nFriendless 100 → **10**\nCFM 12.662 → **13.662**" in text
    assert "cull it**\nFriendless 100 → **50**" in text
    assert "I know Game 1 · Game 2 · Game 3" in text_of(await say(stage, ann, "whatif", game="game"))
    assert "is an expansion" in text_of(await say(stage, ann, "whatif", game="id:10"))
    assert await stage.member("bo").autocomplete(stage.channel, "whatif", "game", "") == []


async def test_marks_outlive_an_import_and_can_be_undone(stage):
    shelf = games(2, 0, 0)
    ann = await importer(stage, shelf)
    await say(stage, ann, "game", game="game 2", not_counted=True)
    await say(stage, ann, "game", game="Game 3", played_before=True)
    text = text_of(await say(stage, ann, "import", file=csv_file(shelf)))
    assert "Friendless 1" in text
    assert "1 marked as not counted" in text
    await say(stage, ann, "game", game="Game 2", not_counted=False)
    assert "Friendless −1" in text_of(await say(stage, ann, "friendless"))


async def test_hostile_and_very_long_names_stay_text_within_the_limits(stage):
    shelf = [Game(1, HOSTILE, 0, rating=10)] + [Game(n, "*@" * 100, 0) for n in range(2, 40)]
    member, _ = await linked(stage, "a_b_c @everyone", shelf)
    report = await say(stage, member, "friendless", share=True)
    replies = [report, await press(member, report, "Unplayed"), await say(stage, member, "whatif", game="id:1")]
    replies += [await say(stage, member, "tonight", minutes=60), await say(stage, member, "game", game="id:1")]
    for reply in replies:
        raw = str(reply.components)
        assert r"@everyone \*\*$x$\*\* \[a\](http://a.b) \<@1\> & 囲碁" in text_of(reply)
        assert "@everyone" not in raw
        assert "http://a" not in raw
    assert "Refresh" not in labels(report)


async def test_help_names_every_command(stage):
    text = text_of(await say(stage, stage.member("ann"), "help"))
    assert [command.name for command in stage.client.tree.get_commands() if f"/{command.name}" not in text] == ["help"]
