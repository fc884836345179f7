"""`friendless init`, as a real process, with options and at a terminal."""

import asyncio
import os
import signal
import tomllib
from contextlib import contextmanager, suppress

import pytest
from PIL import Image

from bot.demo import fake_bgg
from tests.drills import payloads
from tests.drills.fake_discord import TOKEN
from tests.drills.processes import ROOT, connected, until
from tests.drills.scenarios import rows

NO_TOKENS = {"DISCORD_TOKEN": "", "BGG_TOKEN": ""}
INVITE = f"https://discord.com/oauth2/authorize?client_id={payloads.APPLICATION_ID}"


def written(host):
    names = ("config.toml", ".env", "friendless.service")
    return {name: (host.folder / name).read_text() for name in names if (host.folder / name).exists()}


@contextmanager
def terminal():
    """Its name, and a function that waits for words on the screen, types an answer, and returns all that was shown."""
    ours, theirs = os.openpty()
    os.set_blocking(ours, False)
    shown = bytearray()

    async def answer(words, typed=""):
        start = len(shown)

        def has_appeared():
            with suppress(BlockingIOError):
                shown.extend(os.read(ours, 65536))
            return words.encode() in shown[start:]

        await until(has_appeared, words, patience=30)
        await asyncio.sleep(0.1)  # a hidden prompt throws away what is typed before it is ready
        os.write(ours, f"{typed}\n".encode())
        return shown.decode()

    try:
        yield os.ttyname(theirs), answer
    finally:
        os.close(ours)
        os.close(theirs)


async def test_from_options_to_a_running_bot(host):
    Image.new("RGB", (4, 4)).save(host.folder / "logo.png")
    (host.folder / "ranks.csv").write_text("id,name,yearpublished,rank,usersrated,is_expansion\n13,Isle,1995,1,9,0\n")
    contact = 'Zoë "the host" \\ #1'
    options = ["--token", f" {TOKEN}\n", "--contact", contact, "--bgg-token", fake_bgg.TOKEN, "--bgg-logo", "logo.png"]
    init = await host.run("init", *options, "--catalogue", "ranks.csv", "--systemd", **NO_TOKENS)
    assert init.exit_code == 0, init.output
    assert INVITE in init.output.partition("Next:")[2]
    assert TOKEN not in init.output and fake_bgg.TOKEN not in init.output

    files = written(host)
    assert tomllib.loads(files["config.toml"]) == {"contact": contact, "bgg_logo": str(host.folder / "logo.png")}
    assert f"WorkingDirectory={host.folder}\n" in files["friendless.service"]
    assert TOKEN not in files["friendless.service"]
    assert [(host.folder / name).stat().st_mode & 0o777 for name in (".env", "config.toml")] == [0o600, 0o600]
    assert rows(host.database_file, "SELECT name FROM catalogue") == [("Isle",)]
    assert "BGG_TOKEN is not set" not in (await connected(host, **NO_TOKENS)).output

    assert (await host.run("init", *options, "--systemd", **NO_TOKENS)).exit_code == 0
    assert written(host) == files


async def test_a_second_run_replaces_only_what_it_is_told_to(host):
    (host.folder / "config.toml").write_text('# mine\ncontact = "Ann"  # for now\nworkers = 2\n')
    (host.folder / ".env").write_text("POSTGRES_PASSWORD=kept")
    (host.folder / "friendless.service").write_text("mine")
    before = written(host)
    for options in (["--contact", "Bo"], ["--systemd"]):
        refused = await host.run("init", *options, BGG_TOKEN="")
        assert refused.exit_code == 1 and "--replace" in refused.output
        assert written(host) == before

    assert (await host.run("init", "--contact", "Bo", "--replace", BGG_TOKEN="")).exit_code == 0
    after = written(host)
    assert after["config.toml"] == before["config.toml"].replace("Ann", "Bo")
    assert after[".env"].splitlines() == ["POSTGRES_PASSWORD=kept", f"DISCORD_TOKEN='{TOKEN}'"]
    assert after["friendless.service"] == "mine"
    assert (host.folder / ".env").stat().st_mode & 0o777 == 0o600


async def test_an_empty_option_removes_an_answer_and_an_empty_variable_does_not(host):
    (host.folder / "config.toml").write_text('contact = "Ann"\n')
    (host.folder / ".env").write_text(f"BGG_TOKEN={fake_bgg.TOKEN}\nFRIENDLESS_BACKUP_DAYS=0\n")
    init = await host.run("init", "--contact", "", "--replace", BGG_TOKEN="")
    files = written(host)
    assert not tomllib.loads(files["config.toml"]) and fake_bgg.TOKEN in files[".env"]
    assert "not FRIENDLESS_BACKUP_DAYS from .env" in init.output


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ([], "Give --token"),
        (["--token", "hunter2"], "Discord rejected"),
        (["--token", "Bot hunter2"], "holds a space"),
        (["--token", TOKEN, "--bgg-logo", "gone.png"], "cannot read"),
        (["--token", TOKEN, "--contact", "x" * 201], "200 characters"),
        (["--token", TOKEN, "--bgg-token", TOKEN], "must stay secret"),
        (["--token", TOKEN, "--bgg-token", "hunter2"], "did not accept"),
    ],
)
async def test_a_slip_gets_one_line_and_writes_nothing(host, options, advice):
    init = await host.run("init", *options, **NO_TOKENS)
    [line] = init.output.splitlines()
    assert init.exit_code == 1 and advice in line and "hunter2" not in line
    assert not written(host)


async def test_the_token_is_saved_though_discord_and_the_catalogue_fail(host):
    host.discord.refusals["GET", "/users/@me"] = 503
    (host.folder / "holiday.csv").write_text("a,b\n1,2\n")
    init = await host.run("init", "--catalogue", "holiday.csv", BGG_TOKEN="")
    assert init.exit_code == 1 and TOKEN in written(host)[".env"]
    assert "works without a catalogue" in init.output and "FIX   DISCORD_TOKEN" in init.output


async def test_at_a_terminal_it_asks_again_after_a_slip_and_hides_the_token(host):
    with terminal() as (name, answer):
        init = host.start("init", "--no-systemd", terminal=name, **NO_TOKENS)
        await answer("The Discord token", "hunter2")
        await answer("Discord rejected", TOKEN)
        await answer("The contact", "Ann")
        await answer("The BGG token")
        await answer("Fetch it now?", "n")
        shown = await answer("type /setup")
        assert (await init.ended()).exit_code == 0
    assert INVITE in shown and TOKEN not in shown and "hunter2" not in shown
    before = written(host)

    with terminal() as (name, answer):
        init = host.start("init", "--no-systemd", terminal=name, **NO_TOKENS)
        await answer("Keep the saved Discord token?")
        await answer("Keep the saved contact (Ann)?", "n")
        await answer("The contact", "Bo")
        await answer("The BGG token")
        await init.signal(signal.SIGINT)
    assert written(host) == before


async def test_a_token_pasted_again_is_not_published_and_what_is_not_kept_is_removed(host):
    Image.new("RGB", (4, 4)).save(host.folder / "the logo.png")
    with terminal() as (name, answer):
        init = host.start("init", "--no-systemd", "--no-wikidata", terminal=name, **NO_TOKENS)
        await answer("The Discord token", f'"{TOKEN}"')
        await answer("The contact", TOKEN)
        await answer("must stay secret", "Ann")
        await answer("The BGG token", "no")
        await answer("did not accept that token", fake_bgg.TOKEN)
        await answer("The path of BGG's logo", "the\\ logo.png")
        await answer("type /setup")
        assert (await init.ended()).exit_code == 0
    assert tomllib.loads(written(host)["config.toml"])["contact"] == "Ann"

    with terminal() as (name, answer):
        init = host.start("init", "--no-systemd", "--no-wikidata", terminal=name, **NO_TOKENS)
        await answer("Keep the saved Discord token?")
        await answer("Keep the saved contact", "n")
        await answer("Enter removes the saved one")
        await answer("Keep the saved BGG token?", "n")
        await answer("Enter removes the saved one")
        await answer("type /setup")
        assert (await init.ended()).exit_code == 0
    files = written(host)
    assert "contact" not in tomllib.loads(files["config.toml"])
    assert TOKEN in files[".env"] and "BGG_TOKEN" not in files[".env"]


async def test_the_version_is_the_projects(host):
    stated = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert (await host.run("--version")).output == f"Friendless {stated}\n"
