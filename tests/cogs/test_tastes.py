import re
from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from bot.demo.transcript import components
from bot.services.personalise.picks import POPULATION_MODEL
from storage import schema, state
from tests.support import dms, games, labels, linked, menu_ids, posts, press, rows_of, say, set_up, text_of, title_of


def kind_of(message):
    """What rides on a reply."""
    text = text_of(message)
    return "boards" if "🏆" in text else "badges" if "🏅" in text else "nothing"


def highlight_of(message):
    return re.search(r"🏆 [\w ]+|(?<= · )\w+ badges", text_of(message))[0]


async def posted_club(stage, **people):
    """Each keyword is a member, and whether they take personal picks."""
    organiser, members = await set_up(stage), []
    for name, picks in people.items():
        member, account = await linked(stage, name, games(*[0] * 12), picks=picks)
        account.play(1, stage.today)
        members.append(member)
    await stage.next_post()
    return organiser, *members


async def totals(stage, message):
    [post] = await rows_of(stage, schema.posts, message_id=message.id)
    return post.likes, post.dislikes


async def responses(stage):
    return {row.member_id: row.response for row in await rows_of(stage, schema.showings) if row.post_id}


@pytest.mark.both_databases
async def test_reactions_count_once_a_person_and_only_the_willing_are_logged(stage):
    _, ann, shy, _ = await posted_club(stage, ann=True, shy=False, silent=True)
    lead = posts(stage)[0]
    robot = stage.guild.add_member(stage.env.create_user("robot", bot=True))
    for member, emoji in [(ann, "👍"), (ann, "🎉"), (ann, "🔥"), (shy, "👎"), (robot, "👍")]:
        await member.react(lead, emoji)
    assert (await totals(stage, lead), await responses(stage)) == ((1, 1), {ann.id: 1})

    await ann.unreact(lead, "👍")
    stage.env.backend.clear_reaction(stage.channel.id, lead.id, "🎉")
    await stage.env.settle()
    assert await totals(stage, lead) == (1, 1)
    await ann.unreact(lead, "🔥")
    assert (await totals(stage, lead), await responses(stage)) == ((0, 1), {ann.id: 0})
    stage.env.backend.clear_reactions(stage.channel.id, lead.id)
    await stage.env.settle()
    assert await totals(stage, lead) == (0, 0)


async def test_reactions_made_offline_are_caught_up_and_old_posts_still_count(stage):
    _, ann = await posted_club(stage, ann=True)
    lead = posts(stage)[0]
    await stage.client.remove_cog("Events")
    await ann.react(lead, "👎")
    assert await responses(stage) == {}
    await stage.restart(downtime=timedelta(days=2))
    assert await responses(stage) == {ann.id: -1}
    await stage.restart(downtime=timedelta(days=200))
    await ann.unreact(lead, "👎")
    await ann.react(lead, "👍")
    assert await responses(stage) == {ann.id: 1}


async def test_silence_counts_only_where_it_was_seen(stage):
    _, ann = await posted_club(stage, ann=True)
    await say(stage, ann, "settings", nudges=1)
    await stage.wait(days=4)
    assert [row.seen for row in await rows_of(stage, schema.showings)] == [False]
    await press(ann.user, dms(ann)[0], "I'm in")
    assert [row.seen for row in await rows_of(stage, schema.showings)] == [True]
    await press(ann, posts(stage)[0], "My week")
    assert await responses(stage) == {ann.id: 0}


async def test_picks_are_off_until_accepted_and_a_shared_reply_gives_none_away(stage):
    _, ann = await posted_club(stage, ann=False)
    replies = [await say(stage, ann, "friendless") for _ in range(3)]
    assert len(set(map(highlight_of, replies))) > 1
    assert "More like this" not in labels(replies[0])
    await say(stage, ann, "leaderboard")
    assert await rows_of(stage, schema.showings) == []

    await press(ann, await say(stage, ann, "tastes"), "Turn on personal picks")
    assert "More like this" in labels(await say(stage, ann, "friendless"))
    shared = await say(stage, ann, "friendless", share=True)
    assert "More like this" not in labels(shared)
    assert [str(reaction.emoji) for reaction in posts(stage)[-1].reactions] == ["👍", "👎"]


async def test_pin_hide_reset_and_switch_off(stage):
    _, ann = await posted_club(stage, ann=True)
    await ann.react(posts(stage)[0], "👍")
    panel = await say(stage, ann, "tastes")
    assert "**Shelf points** · You liked a post of this kind." in text_of(panel)
    pin, hide = menu_ids(panel)
    await ann.select(panel, ["board:variety", "badges:company", "board:table_mate"], custom_id=pin)
    highlights = [highlight_of(await say(stage, ann, "friendless")) for _ in range(4)]
    assert set(highlights) == {"🏆 Different games", "Company badges"}  # she is not on the table mate board
    old = await say(stage, ann, "badges")
    assert "Company badges" in text_of(old)

    everything = [
        option["value"] for option in next(part for part in components(panel) if "options" in part)["options"]
    ]
    await ann.select(panel, everything, custom_id=hide)
    assert kind_of(await say(stage, ann, "friendless")) == "nothing"

    await stage.wait(hours=1)
    await press(ann, await press(ann, await say(stage, ann, "tastes"), "Start afresh"), "Erase everything")
    await stage.restart()
    assert [await rows_of(stage, table) for table in (schema.showings, schema.preferences, schema.tastes)] == [[]] * 3
    assert "before your tastes were reset" in text_of(await press(ann, old, "More like this"))
    question = await press(ann, await say(stage, ann, "tastes"), "Switch off")
    assert "picks are off" in text_of(await press(ann, question, "Erase and switch off"))


async def test_less_like_this_works_at_once(stage):
    _, ann = await posted_club(stage, ann=True)
    shown = []
    for _ in range(3):
        reply = await say(stage, ann, "friendless")
        shown.append(highlight_of(reply))
        await press(ann, reply, "Less like this")
    assert len(set(shown)) == 3


async def test_a_damaged_model_falls_back_to_popularity(stage):
    _, ann, bo = await posted_club(stage, ann=True, bo=False)
    for message in posts(stage):
        await bo.react(message, "👍" if title_of(message).startswith("This week") else "👎")
    await say(stage, ann, "friendless")
    await stage.wait(hours=1)
    async with stage.app.db.write() as db:
        await state.set_value(db, POPULATION_MODEL, (await state.get(db, POPULATION_MODEL))[:-9])
    assert highlight_of(await say(stage, ann, "friendless")) == "🏆 Shelf points"


@pytest.mark.parametrize(("mode", "counted"), [("server", (1, 0)), ("off", (0, 0))])
async def test_the_host_can_limit_learning(stage, mode, counted):
    organiser, ann = await posted_club(stage, ann=True)
    await say(stage, ann, "friendless")
    await stage.wait(hours=13)
    assert await rows_of(stage, schema.tastes)
    await stage.restart(learning=mode)
    await ann.react(posts(stage)[0], "👍")
    assert (await totals(stage, posts(stage)[0]), await responses(stage)) == (counted, {})
    assert await rows_of(stage, schema.tastes) == []
    assert "More like this" not in labels(await say(stage, ann, "friendless"))
    assert "turned personal picks off" in text_of(await say(stage, ann, "tastes"))
    assert "Map of tastes" not in labels(await say(stage, organiser, "insights"))


@pytest.mark.long
@pytest.mark.parametrize(("options", "refusals"), [({}, 8), ({"long_post": True}, 4)], ids=["default", "long_post"])
async def test_through_real_reactions_each_group_comes_to_see_its_own_kind(stage, options, refusals):
    random, organiser = Random(4), await set_up(stage, **options)
    club = []
    for number, taste in enumerate(["boards"] * 4 + ["badges"] * 4 + ["nothing"] * 2):
        # Open, well-played shelves, so that the two whole-shelf boards can be shown and turned down too.
        member, account = await linked(stage, f"m{number}", games(*[0] * 8, *[10] * 9), picks=True)
        await say(stage, member, "settings", others_may_look=True)
        club.append((taste, member, account))

    for _ in range(5):
        for _, _, account in club:
            for _ in range(random.randint(1, 3)):
                account.play(random.randint(1, 8), stage.today)
        before = len(posts(stage))
        await stage.next_post()
        for message in posts(stage)[before:]:
            kind = "badges" if " badges," in title_of(message) else "boards"
            for taste, member, _ in club:
                await member.react(message, "👍" if kind == taste else "👎")
    await stage.wait(hours=1)
    # What no post has carried is still worth a try in private, and they turn that down too.
    # Five short posts carry at most six of the fourteen kinds.
    for _ in range(refusals):
        for _, member, _ in club[-2:]:
            if kind_of(reply := await say(stage, member, "friendless")) != "nothing":
                await press(member, reply, "Less like this")
        await stage.wait(days=1)

    seen = Counter()
    for taste, member, _ in club:
        seen[taste, kind_of(await say(stage, member, "friendless"))] += 1
    assert seen == {("boards", "boards"): 4, ("badges", "badges"): 4, ("nothing", "nothing"): 2}
    assert "prefer no extras" in text_of(await say(stage, club[-1][1], "tastes"))
    drawn = await press(organiser, await say(stage, organiser, "insights"), "Map of tastes")
    assert (await drawn.attachments[0].read()).startswith(b"\x89PNG")
