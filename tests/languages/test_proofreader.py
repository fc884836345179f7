"""Each of the pseudo-language's checks, shown a reply with its fault, on its way to Discord."""

import io

import pytest
from discord import Interaction
from matplotlib.figure import Figure

from bot.ui.controls import Field, Form, Option, button, menu
from bot.ui.readers import for_member
from bot.ui.render import render, render_form
from bot.ui.reply import Reply
from bot.ui.respond import send_private
from friendless.pseudo import PSEUDO, lengthened
from friendless.wording import and_list, gettext, month_name
from tests.languages.proofreader import Proofreader

HELLO = lengthened("Hello")


def chart(text, left=0.1):
    figure = Figure(figsize=(3, 1))
    figure.text(left, 0.5, text)
    figure.savefig(io.BytesIO(), format="png")


def buttons(count):
    return [button(HELLO, "greet", place) for place in range(count)]


@pytest.fixture
def faults_of(stage):
    async def faults(answer):
        """`answer` is given a command's interaction. It answers that, or returns the reply."""

        @stage.client.tree.command(description="Say it")
        async def say(interaction: Interaction):
            with for_member(interaction):
                if isinstance(reply := await answer(interaction), Reply):
                    await send_private(interaction, reply)

        stage.language = PSEUDO
        await stage.client.tree.sync()
        with Proofreader().watching() as proofreader:
            proofreader.follow(stage)
            proofreader.allow("Ann", "Paper Kites")
            proofreader.allow_whole("Powered by BGG")
            proofreader.begin("/say")
            await stage.member("Ann").slash(stage.channel, "say")
            return proofreader.report()

    return faults


def in_slot(phrase):
    return lengthened("We saw {it}.").format(it=phrase)


async def test_a_sound_reply_has_no_faults(stage, faults_of):
    async def answer(_):
        await stage.app.workers.run(chart, HELLO)
        names = and_list(["Ann", "Paper Ki…", lengthened("First Steps")], more=2)
        text = f"{in_slot(names)} {gettext('Next')} · {month_name(3)} `/played` <@1> https://example.org shelf.csv"
        return Reply.of(HELLO, text, buttons(6)).credit_bgg()

    assert await faults_of(answer) == []


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (lambda: Reply.of("Welcome", HELLO), "unmarked 'Welcome'"),
        (lambda: Reply.of(None, in_slot("Ann and Paper Kites")), "unmarked 'and'"),
        (lambda: Reply.of(None, in_slot("by Ann")), "unmarked 'by'"),
        (lambda: Reply.of(None, in_slot("3 March")), "unmarked 'March'"),
        (lambda: Reply.of(None, HELLO, [button("Undo", "greet")]), "unmarked 'Undo'"),
        (lambda: Reply.of(None, HELLO, [menu(HELLO, [Option("Weekly", "weekly")], "greet")]), "unmarked 'Weekly'"),
        (lambda: Reply(HELLO).picture("a.png", b"\x89PNG", "Bars"), "unmarked 'Bars'"),
        (lambda: Reply.of(None, gettext("Never" + " extracted")), "passed to gettext, but in no catalogue"),
        (lambda: Reply.of(None, in_slot(lengthened("last week"))), "glued 'làst wéék"),
        (lambda: Reply.of(None, in_slot(lengthened("{count} games").format(count=3))), "glued '3 gàmés"),
        (lambda: Reply.of(None, HELLO[:-1]), "cut short"),
        (lambda: Reply.of(None, HELLO, [button("ü" * 81, "greet")]), "Cut a reply's label"),
        (lambda: Reply.of(None, f"{HELLO}\n" * 600), "Cut a reply's text"),
        (lambda: Reply(None, [item for _ in range(41) for item in Reply.of(None, HELLO).blocks]), "Cut a reply's comp"),
        (lambda: Reply.of(None, HELLO, buttons(6)).item(HELLO, button(HELLO, "wave")), "7 buttons"),
    ],
)
async def test_a_fault_in_a_reply_is_named(faults_of, reply, fault):
    async def answer(_):
        return reply()

    (found,) = await faults_of(answer)
    assert found.startswith(f"/say: {fault}")


@pytest.mark.parametrize(("label", "fault"), [("Day", "unmarked 'Day'"), ("ü" * 46, "Cut a reply's label")])
async def test_a_fault_in_a_form_is_named(faults_of, label, fault):
    async def answer(interaction):
        await interaction.response.send_modal(render_form(Form(HELLO, "form", [Field(label, HELLO)])))

    (found,) = await faults_of(answer)
    assert found.startswith(f"/say: {fault}")


@pytest.mark.parametrize("where", ["post", "DM"])
async def test_posts_and_dms_are_read_too(faults_of, where):
    async def answer(interaction):
        await (interaction.channel if where == "post" else interaction.user).send(**render(Reply.plain("Hi"), None))
        return Reply.plain(HELLO)

    assert await faults_of(answer) == ["/say: unmarked 'Hi' in 'Hi'"]


@pytest.mark.parametrize(("text", "left", "fault"), [("Plays", 0.1, "unmarked 'Plays'"), (HELLO, 0.95, "runs off")])
async def test_a_fault_in_a_chart_is_named(stage, faults_of, text, left, fault):
    async def answer(_):
        await stage.app.workers.run(chart, text, left)
        return Reply.plain(HELLO)

    (found,) = await faults_of(answer)
    assert found.startswith(f"/say: chart: {fault}")
