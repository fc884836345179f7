import json
import re
from datetime import date

import pytest

from bot.demo.fake_bgg import Canned
from storage import schema
from tests.support import (
    HOSTILE,
    agree,
    case,
    csv_file,
    games,
    labels,
    linked,
    press,
    refresh,
    rows_of,
    say,
    set_up,
    text_of,
)


async def test_link_shows_progress_answers_with_the_collection_and_fetches_plays_after(stage):
    ann, account = stage.member("ann"), stage.bgg.add("Ann B", games(12, 10, 3, 0, 0, 0))
    account.queued = 2
    account.play(4, date(2025, 6, 1))
    result = await ann.slash(stage.channel, "link", username="ann b")
    sent = [
        request.json
        for request in stage.env.http_requests
        if "/interactions/" in request.path or request.method == "PATCH"
    ]
    assert sent[0]["type"] == 5
    assert "queued your collection" in str(sent[1]["components"])
    assert result.response.ephemeral
    assert "**Friendless score 1**" in text_of(result)
    assert "still on their way" in text_of(result)
    assert labels(result.followups[0]) == ["Join the leaderboards", "Join, with personal picks", "Not now"]
    assert [request.partition("?")[0] for request in stage.bgg.requests] == ["user", *["collection"] * 4, "plays"]
    assert "Since 31 May 2025" in text_of(await press(ann, result.response, "History"))


@pytest.mark.settings(bgg_token=None)
async def test_with_no_token_link_points_to_files_which_work(stage):
    ann = stage.member("ann")
    assert "/import" in text_of(await say(stage, ann, "link", username="ann"))
    assert "/link" not in text_of(await say(stage, ann, "help"))
    report = await say(stage, ann, "import", file=csv_file(games(173, 0, 0)))
    assert "Friendless score −1" in text_of(report)
    assert "Refresh" not in labels(report)
    assert "Game" in text_of(await say(stage, ann, "nudge"))


async def test_a_bad_link_or_file_loses_nothing(stage):
    ann, _ = await linked(stage, "ann", games(4, 4))
    stage.bgg.add("empty")
    assert r"everyone \*\*$x$" in text_of(await say(stage, ann, "link", username=HOSTILE))
    assert "no games marked as owned" in text_of(await say(stage, ann, "link", username="empty"))
    assert "no play counts" in text_of(await say(stage, ann, "import", file=("c.xml", case("brief.xml"))))
    assert "Friendless score 4" in text_of(await refresh(stage, ann))


@pytest.mark.parametrize(
    ("faults", "cause"),
    [
        ([Canned(503)] * 10, "busy or down"),
        ([Canned(401, case("unauthorized.txt"))], "rejects this bot's token"),
        ([Canned(body="<items/>")] * 2, "suddenly lists no owned games"),
        ([Canned(body="<items/>"), Canned(body=case("expansions-second-call.xml"))], "suddenly lists no owned games"),
        ([Canned(body=case("duplicates.xml")[:-30])], "cut off"),
        ([Canned(body=case("web-page.html"), path="plays")], "garbled"),
    ],
)
async def test_a_failed_sync_keeps_the_last_good_numbers_and_their_age(stage, faults, cause):
    ann, account = await linked(stage, "ann", games(4, 4), join=False)
    synced = int(stage.env.now().timestamp())
    await stage.wait(hours=2)
    account.games = games(7, 7)
    stage.bgg.canned += faults
    text = text_of(await refresh(stage, ann))
    assert "Friendless score 4" in text
    assert f"<t:{synced}:R>" in text
    assert cause in text
    text = text_of(await refresh(stage, ann))
    assert "Friendless score 7" in text
    assert "last good" not in text


async def test_syncs_are_incremental_with_a_monthly_full_pass(stage):
    history = [(1, date(2020, 1, 1)), (1, date(2020, 1, 2))]
    _, account = await linked(stage, "ann", games(0, 0), history=history)
    account.plays[0] = account.plays[0]._replace(day=date(2019, 5, 5))
    account.play(2, stage.today)
    await stage.wait(days=1)
    assert any("mindate=2025-12-18" in request for request in stage.bgg.requests)
    assert {str(row.day) for row in await rows_of(stage, schema.plays)} == {"2020-01-01", "2020-01-02", "2026-01-01"}
    await stage.wait(days=30)
    assert {str(row.day) for row in await rows_of(stage, schema.plays)} == {"2019-05-05", "2020-01-02", "2026-01-01"}

    stage.bgg.canned.append(Canned(body='<plays total="0"/>', path="plays"))
    await stage.wait(days=31)
    assert len(await rows_of(stage, schema.plays)) == 3


async def test_refresh_notices_that_an_old_play_was_deleted(stage):
    ann, account = await linked(stage, "ann", games(0), history=[(1, date(2020, 1, 1)), (1, date(2020, 1, 2))])
    await stage.wait(days=2)
    account.plays.pop()
    await refresh(stage, ann)
    assert "Friendless score 1" in text_of(await say(stage, ann, "friendless"))


async def test_active_members_are_synced_first_and_more_often(stage):
    def synced():
        names = [re.search(r"username=(\w+)", each)[1] for each in stage.bgg.requests if each.startswith("plays")]
        stage.bgg.requests.clear()
        return names

    await linked(stage, "idle", games(1), join=False)
    await stage.wait(days=20)
    await linked(stage, "keen", games(1), join=False)
    synced()
    await stage.wait(days=6)
    assert synced() == ["keen"]
    # With one slot, the order of the requests is the order of the claims. The idle member has been due for longer.
    [lane] = [lane for lane in stage.client.runner._lanes if "sync" in lane.handlers]
    lane.slots = 1
    await stage.wait(hours=12)
    await linked(stage, "new", games(1), join=False)
    synced()
    await stage.wait(days=2)
    assert synced() == ["keen", "new", "idle"]


async def test_one_person_cannot_spend_the_budget(stage):
    ann = stage.member("ann")
    for _ in range(5):
        await say(stage, ann, "link", username="nobody")
    assert "try again in 5 minutes" in text_of(await say(stage, ann, "link", username="nobody"))
    assert len(stage.bgg.requests) == 5
    for _ in range(34):
        await say(stage, ann, "help")
    assert "a little fast" in text_of(await say(stage, ann, "help"))
    await stage.wait(minutes=5)
    assert "no user called" in text_of(await say(stage, ann, "link", username="nobody"))


async def test_nothing_private_in_an_export_is_stored(stage):
    ann = stage.member("ann")
    sheet = b"objectname,objectid,numplays,own,pricepaid,privatecomment,comment\nGo,1,2,1,987654,SECRET,SECRET\n"
    await say(stage, ann, "import", file=("c.csv", sheet))
    export = json.loads(case("bgstats-expansion-plays.json"))
    export["players"][0]["name"] = export["plays"][0]["comments"] = "SECRET"
    await say(stage, stage.member("bo"), "import", file=("b.json", json.dumps(export).encode()))
    stored = repr([await rows_of(stage, table) for table in schema.metadata.sorted_tables])
    assert "Homemade" in stored
    assert "SECRET" not in stored
    assert "987654" not in stored


async def test_a_file_replaces_a_link_after_asking(stage):
    ann, _ = await linked(stage, "ann", games(1))
    question = await say(stage, ann, "import", file=csv_file(games(5)))
    assert "your link to the BGG account “ann”" in text_of(question)
    await agree(ann, question)
    await stage.wait(days=9)
    assert "Friendless score 5" in text_of(await say(stage, ann, "friendless"))


@pytest.mark.both_databases
async def test_a_code_in_the_profile_takes_an_account_back(stage):
    impostor, account = await linked(stage, "ann", games(3))
    owner = stage.member("the real ann")
    refusal = text_of(await say(stage, owner, "link", username="ANN"))
    assert "Someone else has linked" in refusal
    account.profile_text = f"my code: {re.search('shelf-[0-9a-f]+', refusal)[0].upper()}"
    assert "Friendless score 3" in text_of(await say(stage, owner, "link", username="ann"))

    result = await impostor.slash(stage.channel, "friendless")
    assert "don't need to own any games" in text_of(result)
    assert "no longer linked to you" in text_of(result.followups[0])
    assert "Someone else has linked" in text_of(await say(stage, impostor, "link", username="ann"))


@pytest.mark.both_databases
async def test_a_server_that_requires_proof_lists_only_the_proven(stage):
    organiser = await set_up(stage, require_proof=True)
    people = {name: await linked(stage, name, games(0)) for name in ("coded", "vouched", "unproven")}
    coded, account = people["coded"]
    account.profile_text = re.search("shelf-[0-9a-f]+", text_of(await say(stage, coded, "settings")))[0]
    await say(stage, coded, "link", username="coded")
    await say(stage, organiser, "approve", member=people["vouched"][0])
    for _, account in people.values():
        account.play(1, stage.today)
    await stage.wait(days=1)
    board = text_of(await say(stage, organiser, "leaderboard"))
    assert ("coded" in board, "vouched" in board, "unproven" in board) == (True, True, False)
    assert "`/approve`**\nunproven" in text_of(await say(stage, organiser, "status"))

    stage.bgg.add("other", games(0))
    await agree(people["vouched"][0], await say(stage, people["vouched"][0], "link", username="other"))
    assert "vouched" not in text_of(await say(stage, organiser, "leaderboard"))


async def test_an_organiser_can_free_an_account_only_within_their_own_server(stage):
    organiser, owner = await set_up(stage), stage.member("owner")
    await linked(stage, "inside", games(1))
    await linked(stage, "outside", games(1), join=False)
    assert "must put shelf-" in text_of(await say(stage, organiser, "approve", member=owner, account="outside"))
    await agree(organiser, await say(stage, organiser, "approve", member=owner, account="inside"))
    assert "Linked to the BGG account “inside”" in text_of(await say(stage, owner, "link", username="inside"))


async def test_commands_are_synced_only_when_they_change(stage):
    def syncs():
        return sum(request.method == "PUT" and "commands" in request.path for request in stage.env.http_requests)

    before = syncs()
    await stage.client.sync_commands()
    assert syncs() == before
    stage.client.tree.remove_command("help")
    await stage.client.sync_commands()
    assert syncs() == before + 1


async def test_approve_tells_nothing_about_those_who_have_not_joined(stage):
    organiser = await set_up(stage)
    shy, _ = await linked(stage, "shy", games(1), join=False)
    answers = {text_of(await say(stage, organiser, "approve", member=each)) for each in (shy, stage.member("unknown"))}
    assert len(answers) == 1
    assert "not joined" in answers.pop()
