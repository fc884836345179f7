"""`friendless run` and `friendless health`, as real processes."""

import asyncio
import signal
from datetime import UTC, datetime
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from bot.demo import fake_bgg
from bot.runtime import health, logins
from bot.runtime.version import version
from storage.database import Database
from storage.upgrade import upgrade
from tests.drills import fake_discord, payloads
from tests.drills.clubs import Club, found, make_posts_due
from tests.drills.processes import connected, until
from tests.drills.scenarios import rows
from tests.support import csv_file, games

CLUB = Club(0)


async def test_the_first_start_migrates_and_syncs_commands_and_the_second_does_not(host):
    first = await connected(host)
    assert rows(host.database_file, "SELECT count(*) FROM members") == [(0,)]
    assert (await first.signal(signal.SIGINT)).exit_code == 0
    second = await connected(host)

    [commands] = host.discord.command_syncs
    assert {"friendless", "link", "import", "setup"} <= set(commands)

    link = second.output.partition("Invite the bot with ")[2].split()[0]
    query = parse_qs(urlsplit(link).query)
    assert query["client_id"] == [str(payloads.APPLICATION_ID)]
    assert query["scope"] == ["bot applications.commands"]
    granted = {name for name, on in discord.Permissions(int(query["permissions"][0])) if on}
    reading = {"read_messages", "read_message_history"}
    assert granted == reading | {
        "send_messages",
        "send_messages_in_threads",
        "embed_links",
        "attach_files",
        "add_reactions",
        "create_events",
    }


async def test_a_working_bot_logs_no_token_and_stops_cleanly(host):
    async with Database(f"sqlite:///{host.database_file}") as database:
        await upgrade(database)
        async with database.write() as db:
            await found(db, CLUB, datetime.now(UTC))
            await make_posts_due(db, [CLUB], datetime.now(UTC))
    host.bgg.add("ann", games(0, 1))
    bot = await connected(host, log_level="debug")
    imported = await host.discord.slash(CLUB, 1, "import", file=csv_file(games(0, 3)))
    linked = await host.discord.slash(CLUB, 2, "link", username="ann")
    await until(lambda: imported and linked and "Posted" in bot.output, "two reports and a post")
    assert all(answers[0].body["attachments"] for answers in (imported, linked))
    assert len(bot.family()) > 1  # it has a chart worker

    await bot.signal(signal.SIGTERM)
    assert bot.exit_code == 0
    await until(lambda: not bot.family(), "its workers to end")
    assert bot.output.endswith("Stopped\n")
    for unwanted in ("Traceback", "ERROR", fake_discord.TOKEN, fake_discord.INTERACTION_TOKEN, fake_bgg.TOKEN):
        assert unwanted not in bot.output


async def test_whoever_is_in_line_when_the_bot_stops_is_asked_to_try_again(host):
    host.bgg.add("ann", games(0, 1))
    bot = await connected(host, bgg_interval_seconds=60)
    answers = await host.discord.slash(CLUB, 1, "link", username="ann")
    await until(lambda: host.bgg.requests, "the link's first request")
    await bot.signal(signal.SIGTERM)
    assert "Please try it again" in str(answers[-1].body["components"])
    assert bot.exit_code == 0 and "Traceback" not in bot.output


@pytest.mark.parametrize(
    ("token", "advice"), [("", "Set DISCORD_TOKEN"), ("wrong-token", "Discord rejected DISCORD_TOKEN")]
)
async def test_a_missing_or_rejected_token_gives_one_line(host, token, advice):
    bot = await host.run("run", DISCORD_TOKEN=token)
    [line] = bot.output.splitlines()
    assert bot.exit_code == 1
    assert line.startswith(advice)
    assert "wrong-token" not in line


@pytest.mark.parametrize(("code", "advice"), [(4004, "Discord rejected DISCORD_TOKEN"), (4011, "--shard-count")])
async def test_a_gateway_that_closes_for_good_is_explained(host, code, advice):
    bot = await connected(host)
    await host.discord.gateway.hang_up(code)
    await bot.ended()
    assert bot.exit_code == 1
    assert advice in bot.output.splitlines()[-1]
    assert "Traceback" not in bot.output


async def test_a_second_process_on_the_same_file_is_refused(host):
    await connected(host)
    second = await host.run("run")
    [line] = second.output.splitlines()
    assert second.exit_code == 1
    assert line.startswith("Another Friendless process is using")
    assert host.discord.gateway.identified == [(0, 1)]
    assert (await host.run("health")).exit_code == 0


async def test_health_follows_the_gateway_and_the_process(host):
    async def verdict():
        check = await host.run("health")
        return check.exit_code, check.output

    bot = await connected(host, "--shard-count", "2")
    assert host.discord.gateway.identified == [(0, 2), (1, 2)]
    assert await verdict() == (0, "Healthy\n")

    host.discord.gateway.up.clear()
    await host.discord.gateway.hang_up(4000)
    await until(lambda: health.problems(host.health_file), "the bot to notice")
    assert await verdict() == (1, "Unhealthy: not connected to Discord's gateway\n")

    host.discord.gateway.up.set()
    await until(lambda: not health.problems(host.health_file), "the bot to reconnect")
    await bot.signal(signal.SIGTERM)
    code, output = await verdict()
    assert code == 1
    assert "not running" in output


async def test_a_killed_bot_is_unhealthy_at_once(host):
    bot = await connected(host)
    await bot.signal(signal.SIGKILL)
    check = await host.run("health")
    assert check.exit_code == 1
    assert "not running" in check.output


async def test_a_health_file_that_cannot_be_written_stops_the_start(host):
    bot = await host.run("run", health_file=host.folder / "missing" / "health.json")
    [line] = bot.output.splitlines()
    assert bot.exit_code == 1
    assert "health_file" in line


async def test_a_bot_that_keeps_restarting_waits_before_it_logs_in(host):
    async with Database(host.database_file) as database:
        await upgrade(database)
        for _ in range(logins.BURST):
            await logins.count_login(database, datetime.now(UTC))
    await (await connected(host, "--shard-count", "2")).signal(signal.SIGKILL)
    bot = host.start("run")
    await until(lambda: "keeps restarting" in bot.output, "the pause")
    assert "after many restarts" in (await host.run("health")).output
    assert (await bot.signal(signal.SIGTERM)).exit_code == 0
    assert host.discord.gateway.identified == [(0, 2), (1, 2)]


@pytest.mark.parametrize(("path", "status"), [("/users/@me", 403), ("/users/@me", 429), ("/applications/@me", 404)])
async def test_a_refused_login_gives_one_line(host, path, status):
    host.discord.refusals["GET", path] = status
    bot = await host.run("run")
    assert bot.exit_code == 1 and "Traceback" not in bot.output
    assert bot.output.splitlines()[-1].startswith(f"Discord turned the bot away (HTTP {status}")


@pytest.mark.parametrize("status", [400, 403])
async def test_refused_commands_are_reported_and_sent_again_at_the_next_start(host, status):
    host.discord.refusals["PUT", "/commands"] = status
    bot = host.start("run")
    fault = f"Discord refused the list of commands (HTTP {status}, code 0)"
    await until(lambda: health.problems(host.health_file) == [fault], "the bot to connect all the same")
    await bot.signal(signal.SIGTERM)
    assert fault in bot.output and "Traceback" not in bot.output
    host.discord.refusals.clear()
    await connected(host)
    assert len(host.discord.command_syncs) == 1


async def test_no_job_starts_before_the_gateway_is_ready(host):
    async with Database(host.database_file) as database:
        await upgrade(database)
        async with database.write() as db:
            await found(db, CLUB, datetime.now(UTC))
            await make_posts_due(db, [CLUB], datetime.now(UTC))
    before = rows(host.database_file, "SELECT * FROM jobs")
    host.discord.gateway.up.clear()
    bot = host.start("run")
    await until(lambda: "gateway" in str(health.problems(host.health_file)), "a poll")
    await asyncio.sleep(0.5)
    assert rows(host.database_file, "SELECT * FROM jobs") == before
    host.discord.gateway.up.set()
    await until(lambda: "Posted" in bot.output, "the post")


async def test_a_deleted_database_is_noticed_and_comes_back_from_the_daily_backup(host):
    bot = await connected(host)
    await until(lambda: "Backed up" in bot.output, "the backup")
    assert f"Friendless {version()}" in bot.output
    host.database_file.unlink()
    await until(lambda: "deleted" in str(health.problems(host.health_file)), "the bot to notice")
    answers = await host.discord.slash(CLUB, 1, "played", game="Go")
    await until(answers.copy, "the answer")
    assert "has been deleted" in str(answers[0].body)
    await bot.signal(signal.SIGTERM)
    assert not host.database_file.exists() and "Traceback" not in bot.output

    refused = await host.run("run")
    assert refused.exit_code == 1 and not host.database_file.exists()
    advised = refused.output.partition("run: friendless ")[2].splitlines()[0]
    assert (await host.run(*advised.split())).exit_code == 0
    await connected(host)


async def test_backups_can_be_turned_off_and_one_that_fails_is_reported(host):
    folder = host.folder / "friendless.db.backups"
    await (await connected(host, backup_days=0)).signal(signal.SIGTERM)
    assert not folder.exists()
    folder.write_text("in the way")
    bot = host.start("run")
    await until(lambda: "backup failed" in str(health.problems(host.health_file)), "the report")
    assert "Traceback" not in bot.output
