import discord
import pytest

from bot.demo.fake_bgg import Canned
from bot.services import housekeeping
from storage import guilds, members, schema, state
from tests.support import games, joined, labels, linked, posts, press, rows_of, say, sections, set_up, text_of

STALE = "Not updated for over a week"


async def test_start_here_is_public_and_its_buttons_answer_in_private(stage):
    organiser, ann = stage.member("organiser", organiser=True), stage.member("ann")
    await press(organiser, await say(stage, organiser, "setup"), "Post a “start here” message")
    [start] = posts(stage, "Start here")
    offer = await press(ann, start, "Join the leaderboards")
    assert offer.ephemeral
    await press(ann, offer, "Join the leaderboards")
    assert "already" in text_of(await press(ann, start, "Join the leaderboards"))
    assert "Send a list or a file" in labels(await press(ann, start, "Add my games"))
    stage.bgg.add("ann", games(4, 4))
    await ann.submit_modal(await ann.click(start, label="Link BoardGameGeek"), {"text": "ann"})
    assert len(await rows_of(stage, schema.games, member_id=ann.id)) == 2
    assert len(posts(stage)) == len(posts(stage, "Start here")) == 1


async def test_the_post_can_go_to_a_thread(stage):
    channel = stage.client.get_channel(stage.channel.id)
    thread = await channel.create_thread(name="weekly", type=discord.ChannelType.public_thread)
    await stage.env.settle()
    handle = type(stage.channel)(stage.env, stage.guild, stage.env.backend.get_channel(thread.id))
    organiser = stage.member("organiser", organiser=True)
    assert f"<#{thread.id}>" in text_of(await say(stage, organiser, "setup", channel=handle))
    await stage.next_post()
    assert posts(stage, channel=handle)
    assert not posts(stage)


async def test_status_names_everyone_who_needs_attention(stage):
    organiser = await set_up(stage, paused=True)
    _, account = await linked(stage, "renamed", games(1))
    del stage.bgg.accounts[account.name]
    async with stage.app.db.write() as db:
        for member in [stage.member(f"member {number:02}") for number in range(1, 21)]:
            await members.ensure(db, member.id, stage.env.now())
            await members.change(db, member.id, source="counts", updated_at=stage.env.now())
            await guilds.join(db, stage.guild.id, member.id, member.name, stage.env.now())
    await stage.wait(days=20)
    first = await say(stage, organiser, "status")
    seen = sections(first)
    assert "20 members" in seen["Trouble"]
    assert seen["Sync failing"].startswith("renamed")
    stale = [*seen[STALE].splitlines(), *sections(await press(organiser, first, "Next"))[STALE].splitlines()]
    assert [line[:9] for line in stale] == [f"member {number:02}" for number in range(1, 21)]


@pytest.mark.both_databases
async def test_proof_is_asked_about_first_explained_and_can_be_withdrawn(stage):
    organiser, ann, bo = (
        stage.member("organiser", organiser=True),
        await joined(stage, "ann"),
        await joined(stage, "bo"),
    )
    await say(stage, organiser, "approve", member=bo)
    [question] = (await organiser.slash(stage.channel, "setup", require_proof=True)).followups
    assert "take 1 member off" in text_of(question)
    assert not (await rows_of(stage, schema.guilds))[0].require_proof
    await press(organiser, question, "Ask for proof")
    [guild] = await rows_of(stage, schema.guilds)
    assert (guild.require_proof, guild.channel_id) == (True, None)
    assert "off its leaderboards" in text_of((await ann.slash(stage.channel, "help")).followups[0])
    assert not (await bo.slash(stage.channel, "help")).followups

    assert "no longer approved" in text_of(await say(stage, organiser, "approve", member=bo, withdraw=True))
    assert "no approval" in text_of(await say(stage, organiser, "approve", member=bo, withdraw=True))
    assert "off its leaderboards" in text_of((await bo.slash(stage.channel, "help")).followups[0])
    assert sections(await say(stage, organiser, "status"))["Waiting for proof or `/approve`"] == "ann\nbo"


async def test_offsets_get_advice_and_reversed_ones_one_warning(stage):
    organiser, ann = stage.member("organiser", organiser=True), await joined(stage, "ann")
    text = text_of(await say(stage, organiser, "setup", timezone="GMT+2"))
    assert "(UTC+2)" in text
    assert "a city is better" in text
    async with stage.app.db.write() as db:
        await guilds.change(db, stage.guild.id, timezone="Etc/GMT+2")
        await members.change(db, ann.id, timezone="Etc/GMT-5")
        await state.forget(db, "zones_warned")
    await housekeeping.start(stage.app)
    status = await organiser.slash(stage.channel, "status")
    assert "UTC-2, which may be the opposite" in text_of(status)
    assert "/setup" in text_of(status.followups[0])
    assert "stored as UTC+5" in text_of((await ann.slash(stage.channel, "help")).followups[0])
    await housekeeping.start(stage.app)
    assert not (await ann.slash(stage.channel, "help")).followups


@pytest.mark.parametrize("status", [401, 403])
async def test_a_rejected_token_pauses_syncs_until_bgg_relents(stage, status):
    organiser = await set_up(stage, paused=True)
    for number in range(5):
        await linked(stage, f"member{number}", games(1))
    stage.bgg.requests.clear()
    stage.bgg.canned += [Canned(status)] * 50
    await stage.wait(days=1)
    await stage.wait(minutes=45)
    assert len(stage.bgg.requests) <= 3  # the syncs that were under way
    assert "syncs are paused" in text_of(await say(stage, organiser, "status"))
    stage.bgg.canned.clear()
    await stage.wait(minutes=16)
    assert sections(await say(stage, organiser, "status"))["Trouble"] == "All is well."


async def test_approve_cannot_be_used_to_guess_whose_account_it_is(stage):
    shy, _ = await linked(stage, "shy", games(1), join=False)
    organiser = stage.member("organiser", organiser=True)
    for guess in (shy, stage.member("other")):
        reply = await say(stage, organiser, "approve", member=guess, account="shy")
        assert text_of(reply).startswith("That account is held by someone")
