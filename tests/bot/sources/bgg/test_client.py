import asyncio
from datetime import UTC, date, datetime, timedelta

import httpx
import pytest

from bot.demo.fake_bgg import TOKEN, Canned, FakeBgg
from bot.runtime.config import Config
from bot.sources.bgg import throttle
from bot.sources.bgg.client import Bgg, TokenRejected, UnknownUser
from bot.sources.bgg.names import parse_username
from bot.sources.bgg.throttle import private_budget, shared_budget
from friendless.errors import Unavailable
from friendless.plays.ledger import tally, totals
from friendless.shelf.games import Game
from tests.support import case, games


def now():
    return datetime.now(UTC)


@pytest.fixture
async def site():
    async with FakeBgg().running() as running:
        running.add("ann", games(3, 0) + games(1, first_id=9, expansion=True))
        yield running


@pytest.fixture
async def connect(site):
    clients = []

    def make(token=TOKEN, interval=0, budget=None, clock=now, transport=None):
        config = Config(bgg_url=site.url, bgg_interval_seconds=interval)
        clients.append(Bgg(config, token, budget or private_budget(), clock, transport))
        return clients[-1]

    yield make
    for client in clients:
        await client.close()


async def shelf_of(client, name="ann", **options):
    return [
        (game.id, game.plays, game.expansion) for game in (await client.collection(name, urgent=True, **options)).games
    ]


ANN = [(1, 3, False), (2, 0, False), (9, 1, True)]


async def test_the_second_call_tells_expansions_apart(site, connect):
    site.canned += [Canned(body=case("expansions-default-call.xml")), Canned(body=case("expansions-second-call.xml"))]
    assert await shelf_of(connect()) == [(101, 12, False), (102, 3, False), (103, 0, True), (104, 0, True)]
    assert not any("brief" in request for request in site.requests)


async def test_queueing_is_waited_out_and_reported(site, connect):
    site.canned += [Canned(202, case("queued.xml"))] * 3
    told = []

    async def on_queued():
        told.append(True)

    assert await shelf_of(connect(), on_queued=on_queued) == ANN
    assert len(told) == 3


@pytest.mark.parametrize(
    "fault",
    [Canned(429, case("rate-limited.xml")), Canned(500), Canned(503), Canned(body="<items>", hang_up=True)],
)
async def test_a_passing_fault_is_retried(site, connect, fault):
    site.canned += [fault] * 2
    assert await shelf_of(connect()) == ANN


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        ([Canned(202, case("queued.xml"))] * 10, "still preparing"),
        ([Canned(429, case("rate-limited.xml"))] * 10, "busy or down"),
        ([Canned(502)] * 10, "busy or down"),
        ([Canned(400, case("too-many-ids.txt"))], "HTTP 400"),
        ([Canned(body=case("queued.xml"))], "no data"),
        ([Canned(body=case("web-page.html"))], "web page"),
        ([Canned(body=case("duplicates.xml")[:-30])], "cut off"),
        ([Canned(body="<items><item><error message='Invalid Item'/></item></items>")], "Invalid Item"),
        ([Canned(body="<div class='messagebox error'>error reading chunk</div>")], "error reading chunk"),
        ([Canned(body=case("duplicates.xml")), Canned(body="")], "cut off"),
    ],
)
async def test_a_lasting_fault_is_named_and_gives_no_shelf(site, connect, faults, message):
    site.canned += faults
    with pytest.raises(Unavailable, match=message):
        await shelf_of(connect())
    assert len(site.requests) == len(faults)


async def test_a_rejected_token_is_not_retried_or_quoted(site, connect, caplog):
    with pytest.raises(TokenRejected, match="BGG_TOKEN") as raised:
        await shelf_of(connect("wrong-secret"))
    assert len(site.requests) == 1
    assert "wrong-secret" not in f"{raised.value} {caplog.text}"


async def test_a_timeout(connect):
    def hang(request):
        raise httpx.ReadTimeout("slow")

    with pytest.raises(Unavailable, match="could not be reached"):
        await shelf_of(connect(transport=httpx.MockTransport(hang)))


async def test_an_unknown_user_in_each_of_its_forms(site, connect):
    client = connect()
    site.canned.append(Canned(404))
    for call in (client.profile("x"), client.profile("x"), shelf_of(client, "x"), client.plays("x", urgent=True)):
        with pytest.raises(UnknownUser, match="“x”"):
            await call


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("example user", "example%20user"),
        ("example_user.2-b", "example_user.2-b"),
        ("exämple", "ex%C3%A4mple"),
        ("a+b&own=0", "a%2Bb%26own%3D0"),
    ],
)
async def test_a_username_is_encoded_exactly_once(site, connect, name, sent):
    site.add(name, games(1))
    assert await shelf_of(connect(), parse_username(f" {name} ")) == [(1, 1, False)]
    assert site.requests[0].startswith(f"collection?username={sent}&")


def test_a_pasted_profile_address():
    assert parse_username("https://boardgamegeek.com/user/example%20user?tab=1") == "example user"


async def test_plays_are_paged_to_the_end(site, connect):
    site.canned += [Canned(body=case(f"plays-page{page}.xml")) for page in (1, 2, 3)]
    plays, _ = await connect().plays("ann", urgent=True)
    assert len(plays) == 102
    assert totals(tally(plays)) == {101: 100, 102: 5}
    assert tally(plays)[102, None] == 2


async def test_a_total_may_be_a_little_high_but_not_a_page(site, connect):
    empty = Canned(body=case("plays-page3.xml").replace(b"102", b"300"))
    site.canned += [Canned(body=case("plays-text-score.xml").replace(b'total="1"', b'total="2"'))]
    assert [play.game_id for play in (await connect().plays("ann", urgent=True)).plays] == [101]
    site.canned += [Canned(body=case("plays-page1.xml").replace(b'total="102"', b'total="300"')), empty]
    with pytest.raises(Unavailable, match="only part"):
        await connect().plays("ann", urgent=True)


async def test_recent_plays_take_one_request(site, connect):
    for day in range(250):
        site.accounts["ann"].play(1, date(2025, 1, 1) + timedelta(days=day))
    assert len((await connect().plays("ann", date(2025, 9, 1), urgent=True)).plays) == 7
    assert len(site.requests) == 1


async def test_a_profile_with_few_fields(site, connect):
    site.canned.append(Canned(body=case("user-no-marketrating.xml")))
    profile = await connect().profile("example user")
    assert (profile.bgg_id, "code-1234" in profile.text) == (1, True)


async def test_things_are_read_past_an_id_that_is_no_game(site, connect):
    invalid = b"<item><error message='Invalid Item'/></item><item type='videogame' id='7'><name value='V'/></item>"
    site.canned.append(Canned(body=case("thing-poll.xml").replace(b"<items>", b"<items>" + invalid)))
    alder = Game(101, "Alder", 0, min_players=1, max_players=3, recommended_players=(2, 3), best_players=(3,))
    assert await connect().things([5, 7, 101]) == [(alder, (), ())]


async def test_simultaneous_requests_share_one_fetch(site, connect):
    client = connect()
    assert await asyncio.gather(shelf_of(client), shelf_of(client, "ANN"), shelf_of(client)) == [ANN] * 3
    assert len(site.requests) == 2
    await shelf_of(client)
    assert len(site.requests) == 4


class StillClock:
    """Time passes only when every request is asleep, so the order of turns does not depend on the machine."""

    def __init__(self, monkeypatch):
        self.seconds, self._sleepers = 0, []
        monkeypatch.setattr(throttle, "asyncio", self)

    def now(self):
        return datetime.fromtimestamp(1e9 + self.seconds, UTC)

    async def sleep(self, seconds):
        if seconds:
            self._sleepers.append((self.seconds + seconds, woken := asyncio.Event()))
            await woken.wait()

    async def run(self, tasks, until=float("inf")):
        while active := sum(not task.done() for task in tasks):
            if len(self._sleepers) == active:
                if self.seconds >= until:
                    return
                self._sleepers.sort(key=lambda sleeper: sleeper[0])
                self.seconds, woken = self._sleepers.pop(0)
                woken.set()
            await asyncio.sleep(0.001)


def recorder(clock, starts, first_reply=None):
    def answer(request):
        starts.append((request.url.params["username"], clock.seconds))
        return first_reply if first_reply and len(starts) == 1 else httpx.Response(200, text='<plays total="0"/>')

    return httpx.MockTransport(answer)


@pytest.mark.both_databases
async def test_two_processes_share_one_budget_and_a_person_goes_first(connect, database, monkeypatch):
    clock, starts = StillClock(monkeypatch), []
    one, two = (
        connect(interval=5, budget=shared_budget(database), clock=clock.now, transport=recorder(clock, starts))
        for _ in range(2)
    )
    tasks = [asyncio.create_task(client.plays(f"sync{n}", urgent=False)) for n, client in enumerate([one, two] * 2)]
    await clock.run(tasks, until=0)
    await clock.run([*tasks, asyncio.create_task(two.plays("person", urgent=True))])
    assert [seconds for _, seconds in starts] == [0, 5, 10, 15, 20]
    assert starts[1][0] == "person"


async def test_retry_after_holds_back_the_whole_bot(connect, monkeypatch):
    clock, starts = StillClock(monkeypatch), []
    client = connect(
        clock=clock.now, transport=recorder(clock, starts, httpx.Response(429, headers={"Retry-After": "90"}))
    )
    first = asyncio.create_task(client.plays("first", urgent=True))
    await clock.run([first], until=0)
    await clock.run([first, asyncio.create_task(client.plays("second", urgent=True))])
    assert sorted(starts) == [("first", 0), ("first", 90), ("second", 90)]
