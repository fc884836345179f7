from storage import schema
from tests.support import chosen_options, fill_in, games, joined, labels, linked, menu_ids, press, rows_of, say, text_of


async def test_switches_and_menus_show_and_change_the_state(stage):
    ann = stage.member("ann")
    reply = await say(stage, ann, "settings")
    assert "Clubmates can see my numbers: **no**" in text_of(reply)
    for setting in ("visible", "ask_first", "expansions"):
        reply = (await ann.click(reply, custom_id=f"friendless|set_switch|{setting}|1")).response
    assert "Clubmates can see my numbers: **yes**" in text_of(reply)
    for action, value in (("set_nudges", "2"), ("set_nudge_day", "4"), ("set_rate", "0.23025850929940458")):
        reply = (await ann.select(reply, [value], custom_id=f"friendless|{action}")).response
    reply = await fill_in(ann, await ann.click(reply, label="Set time zone"), "new york")
    assert "**on** · Fridays at 18:00 (America/New" in text_of(reply)
    assert "A suggestion every two weeks" in chosen_options(reply)
    [row] = await rows_of(stage, schema.members)
    assert (row.visible, row.ask_first, row.expansions, round(row.rate, 4)) == (True, True, True, 0.2303)


async def test_joining_and_leaving_the_boards_both_ask_first(stage):
    ann = stage.member("ann")
    asked = await press(ann, await say(stage, ann, "settings"), "Join")
    assert await rows_of(stage, schema.memberships) == []
    settings = await press(ann, await press(ann, asked, "Join the leaderboards"), "My settings")
    settings = await press(ann, await press(ann, settings, "Leave"), "Stay")
    assert "boards: **yes**" in text_of(settings)
    assert "boards: **no**" in text_of(await press(ann, await press(ann, settings, "Leave"), "Leave the leaderboards"))


async def test_an_answered_nudge_changes_and_can_still_be_logged(stage):
    ann = await joined(stage, "ann", games(0, 0))
    nudge = await say(stage, ann, "nudge")
    assert "Stop nudges" not in labels(nudge)
    result = await ann.click(nudge, label="I'm in")
    assert not result.followups
    assert "**+25.9**" in text_of(await press(ann, result.response, "We played this"))
    assert "🏅 **Shrink Ripper**" in text_of(await press(ann, await say(stage, ann, "badges"), "All badges"))


async def test_the_fullest_settings_fit_in_a_message_with_six_buttons(stage):
    ann, _ = await linked(stage, "ann", games(0, 1))
    reply = await say(stage, ann, "settings", nudges=1, timezone="UTC+2", **{"lambda": "0.5"})
    assert labels(reply) == ["Leave", "Turn on", "Turn on", "Turn on", "Set time zone", "Undo my last import"]
    assert len(menu_ids(reply)) == 4
    assert "Linked to the BGG account “ann”" in text_of(reply)
