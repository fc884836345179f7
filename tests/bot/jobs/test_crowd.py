import pytest

from bot.services import boards, week, week_contents
from bot.ui.boards import leaderboard_message
from bot.ui.render import render
from bot.ui.week import post_message
from friendless.club.badges import BADGES
from friendless.shelf.games import Game
from storage import posts, schema
from storage.database import put
from tests.support import set_up, text_of

MEMBERS = range(1, 5001)


@pytest.mark.long
async def test_five_thousand_members_with_the_longest_names_fit(stage):
    await set_up(stage, long_post=True)
    now, guild_id, title = stage.env.now(), stage.guild.id, "*@" * 100
    game = Game(1, title, 1)._asdict() | {"game_id": 1, "recommended_players": "", "best_players": ""}
    game = {name: value for name, value in game.items() if name in schema.games.c}
    rows = {
        schema.members: [{"active_at": now, "source": "counts", "updated_at": now, "shelf_size": 50, "cfm": 1e6}],
        schema.memberships: [{"guild_id": guild_id, "name": "_@" * 16, "joined_at": now}],
        schema.games: [game],
        schema.credits: [{"game_id": 1, "day": stage.today, "prior": 0, "owned": True}],
        schema.badges: [{"badge": key, "done": 1, "earned_at": now, "quiet": False} for key in list(BADGES)[:7]],
    }
    async with stage.app.db.write() as db:
        for table, templates in rows.items():
            await put(db, table, ({"member_id": member, **row} for member in MEMBERS for row in templates))

    await week.close_week(stage.app, guild_id, now.replace(day=5, hour=18))
    async with stage.app.db.read() as db:
        planned = await posts.weekly(db, guild_id)
    replies = [post_message(await week_contents.contents(stage.app, post), post.post_id) for post in planned]
    replies.append(leaderboard_message(await boards.leaderboard(stage.app, guild_id, 5000, "points", "year", 7), None))
    channel = stage.client.get_channel(stage.channel.id)
    sent = [await channel.send(**render(reply, None)) for reply in replies]  # the simulator enforces Discord's limits
    assert len(sent) == 4  # the lead, two families of badges and the board: every other board has the same names
    assert "`1.` 5,000 members · 25.9 pts" in text_of(sent[-2])
    assert "Page 7 of 500" in text_of(sent[-1])
