"""What programs and old messages can use, as lines of text. At a release: `python -m tests.surface OUT.json`."""

import asyncio
import inspect
import json
import pkgutil
import sys
from collections import defaultdict
from enum import Enum
from importlib import import_module
from pathlib import Path

import discord
import typer

import friendless
from bot import cli
from bot.app import App
from bot.client import Friendless
from bot.runtime.config import Config


async def surface():
    """For each name: what a caller may give, and ("needs ...") what they must."""
    app = App(Config(), discord.utils.utcnow, "a-token")
    client = Friendless(app, polling=False)
    for module in pkgutil.iter_modules(import_module("cogs").__path__):
        await import_module(f"cogs.{module.name}").setup(client)
    await app.close()

    entries = [("config.toml", Config.model_fields), *_python(), *_terminal(typer.main.get_command(cli.app))]
    for command in client.tree.get_commands():
        entries += _slash(command.to_dict(client.tree))
    entries += [(f"action {name}", _action(handler)) for name, handler in client.actions.items()]
    found = defaultdict(list)
    for name, facts in entries:
        found[name] += facts
    return dict(sorted(found.items()))


def _python():
    for package in pkgutil.walk_packages(friendless.__path__, "friendless."):
        module = import_module(package.name)
        for name in getattr(module, "__all__", []):
            value = getattr(module, name)
            inside = vars(value) if inspect.isclass(value) else {}
            members = {key: each for key, each in inside.items() if not key.startswith("_")}
            yield f"{package.name}.{name}", [f".{key}" for key in members]
            if inspect.isfunction(value) or (inspect.isclass(value) and not issubclass(value, Enum)):
                yield f"{package.name}.{name}", _parameters(value)
            for key, method in members.items():
                if inspect.isfunction(method):
                    yield f"{package.name}.{name}.{key}", _parameters(method)


def _parameters(function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        yield each.name if each.kind is each.KEYWORD_ONLY else f"{place}: {each.name}"
        if each.default is each.empty:
            yield f"needs {each.name}"


def _terminal(command, path="friendless"):
    for each in command.params:
        yield path, [*each.opts, *each.secondary_opts, *[f"needs {each.opts[0]}"] * each.required]
    for name, below in getattr(command, "commands", {}).items():
        yield from _terminal(below, f"{path} {name}")


def _slash(command, path="/"):
    path += command["name"]
    yield path, []
    for option in command.get("options", []):
        name, kind = option["name"], discord.AppCommandOptionType(option["type"]).name
        if kind.startswith("subcommand"):
            yield from _slash(option, f"{path} ")
            continue
        choices = [f"{name}={choice['value']}" for choice in option.get("choices", [])]
        yield path, [f"{name}: {kind}", *choices, *[f"needs {name}"] * option["required"]]


def _action(handler):
    """A button's id holds its arguments by place, so their names are free."""
    for place, each in enumerate(list(inspect.signature(handler).parameters.values())[1:]):
        yield f"{place}: {inspect.formatannotation(each.annotation)}"
        if each.default is each.empty:
            yield f"needs {place}"


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in asyncio.run(surface()).items()]
    Path(sys.argv[1]).write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
