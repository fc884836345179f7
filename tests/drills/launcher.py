"""Runs the real `friendless` command with discord.py pointed at the stand-in.

Each line of input orders one run, which is forked from this process so that the imports are paid for once.
"""

import gc
import json
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path


def main():
    for module in ("bot.cli", "bot.serve", "bot.checkup", "tests.drills.tripwire"):
        import_module(module)
    gc.freeze()
    signal.signal(signal.SIGCHLD, _record_exits)
    for line in sys.stdin:
        if not (pid := os.fork()):
            return _run(**json.loads(line))
        print(pid, flush=True)
    return None


def _record_exits(*_):
    with suppress(ChildProcessError):
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            Path(sys.argv[1], str(ended[0])).write_text(str(os.waitstatus_to_exitcode(ended[1])))


def _run(arguments, folder, output, environment, discord_url, tripwire, terminal=None):
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.setsid()  # so that whatever it starts can be found
    os.chdir(folder)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for stream in (1, 2):
        os.dup2(os.open(output, os.O_WRONLY | os.O_APPEND), stream)
    if terminal:
        for stream in (0, 1, 2):
            os.dup2(os.open(terminal, os.O_RDWR), stream)
    os.environ.update(environment)
    sys.addaudithook(_stay_on_this_machine)
    _point_at(discord_url)
    if tripwire:
        import_module("tests.drills.tripwire").lay(**tripwire)
    sys.argv = ["friendless", *arguments]
    import_module("bot.cli").main()


def _stay_on_this_machine(event, details):
    if event in ("socket.getaddrinfo", "socket.connect"):
        host = details[0] if event == "socket.getaddrinfo" else details[1][0]
        if host not in ("127.0.0.1", b"127.0.0.1"):
            raise RuntimeError(f"A drill may not contact {host}")


def _point_at(url):
    import discord
    from yarl import URL

    discord.http.Route.BASE = f"{url}/api/{os.getpid()}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"{url}/gateway").with_scheme("ws")

    # Two pauses that only the real gateway needs: 5 s between shards, and 2 s for further servers.
    async def at_once(*_, **__):
        pass

    discord.Client.before_identify_hook = at_once
    discord.state.ConnectionState.guild_ready_timeout = property(lambda _: 0.05, lambda *_: None)


if __name__ == "__main__":
    main()
