"""`friendless catalogue`, against a stand-in for Wikidata: a real SPARQL engine over a made-up graph."""

import sqlite3
import threading
from collections import deque
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs

import pytest
from pyoxigraph import QueryResultsFormat, RdfFormat, Store
from typer.testing import CliRunner

from bot.cli import app as command_line

PREFIXES = """
@prefix wd: <http://www.wikidata.org/entity/> . @prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix p: <http://www.wikidata.org/prop/> . @prefix psv: <http://www.wikidata.org/prop/statement/value/> .
@prefix wikibase: <http://wikiba.se/ontology#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
GRAPH = """
wd:Q1 wdt:P2339 "11", "9011"; wikibase:sitelinks 3; wdt:P1872 +2.0; wdt:P1873 4, 6;
  rdfs:label "Harbour Lights"@en, "Hafenlichter (Brettspiel)"@de, "Luci del porto"@it; skos:altLabel "Le Port"@fr;
  p:P2047 [ a wikibase:BestRank; psv:P2047 [ wikibase:quantityAmount 1.5; wikibase:quantityUnit wd:Q25235 ] ],
    [ a wikibase:BestRank; psv:P2047 [ wikibase:quantityAmount 45; wikibase:quantityUnit wd:Q7727 ] ],
    [ psv:P2047 [ wikibase:quantityAmount 600; wikibase:quantityUnit wd:Q7727 ] ].
wd:Q2 wdt:P2339 "12"; wikibase:sitelinks 20; rdfs:label "Cometas"@es, "Kites"@mul; wdt:P1873 wd:Q999;
  wdt:P577 "2015-01-01T00:00:00Z"^^xsd:dateTime, "2009-10-01T00:00:00Z"^^xsd:dateTime;
  p:P2047 [ a wikibase:BestRank; psv:P2047 [ wikibase:quantityAmount 600; wikibase:quantityUnit wd:Q11574 ] ].
wd:Q3 wdt:P2339 "13"; wdt:P31 wd:Q60474521; rdfs:label "Kites: Gales (2nd wind)"@en;
  wdt:P577 "-0500-01-01T00:00:00Z"^^xsd:dateTime;
  p:P2047 [ a wikibase:BestRank; psv:P2047 [ wikibase:quantityAmount 3; wikibase:quantityUnit wd:Q199 ] ].
wd:Q4 wdt:P2339 "14"; rdfs:label "囲碁"@ja; wdt:P1872 2; wdt:P1873 2.
wd:Q5 wdt:P2339 "harbour-lights"; rdfs:label "A slip"@en.
wd:Q6 rdfs:label "No game"@en.
"""
DUMP = "id,name,yearpublished,usersrated\n11,The Harbour Lights,2018,5\n14,Igo,,9\n15,Patience,1780,1\n"


class Wikidata(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Endpoint)
        self.graph, self.canned, self.agents = GRAPH, deque(), []


class Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        [query] = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["query"]
        self.server.agents.append(self.headers["User-Agent"])
        store = Store()
        store.load(PREFIXES + self.server.graph, RdfFormat.TURTLE)
        canned = self.server.canned.popleft() if self.server.canned else None
        status, headers, body = canned or (200, {}, store.query(query).serialize(format=QueryResultsFormat.JSON))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def wikidata():
    with Wikidata() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr("httpx_retries.retry.time.sleep", waited.append)
    return waited


@pytest.fixture
def load(wikidata, database_url, tmp_path):
    def run(*options, dump=None):
        if dump:
            (tmp_path / "ranks.csv").write_text(dump)
            options = (str(tmp_path / "ranks.csv"), *options)
        settings = {
            "FRIENDLESS_DATABASE_URL": database_url,
            "FRIENDLESS_WIKIDATA_URL": f"http://127.0.0.1:{wikidata.server_port}/sparql",
            "FRIENDLESS_CONTACT": "Zoë,\nzoe@example.org",
        }
        result = CliRunner().invoke(command_line, ["catalogue", *options], env=settings)
        return str(result.exception or result.output)

    return run


@pytest.fixture
def stored(database_url):
    def read():
        with closing(sqlite3.connect(database_url.removeprefix("sqlite:///"))) as db:
            names = db.execute("SELECT game_id, name FROM game_names WHERE source = 'catalogue'").fetchall()
            query = "SELECT game_id, name, year, expansion, min_players, max_players, minutes FROM catalogue"
            return db.execute(f"{query} ORDER BY place").fetchall(), sorted(names)

    return read


def test_wikidata_gives_names_players_and_minutes(load, stored, wikidata):
    assert "2 with players and 2 with minutes" in load("--wikidata")
    games, names = stored()
    assert games == [
        (12, "Kites", 2009, False, None, None, 10),
        (11, "Harbour Lights", None, False, 2, 4, 90),
        (13, "Kites: Gales (2nd wind)", None, True, None, None, None),
    ]
    assert names[:5] == [(11, "Hafenlichter"), (11, "Harbour Lights"), (11, "Le Port"), (12, "Cometas"), (12, "Kites")]
    assert wikidata.agents[0].startswith("Friendless/") and "Zoe, zoe@example.org" in wikidata.agents[0]


@pytest.mark.parametrize("order", ["dump first", "wikidata first", "at once"])
def test_the_two_sources_combine_in_any_order(load, stored, order):
    if order == "dump first":
        load(dump=DUMP)
    load("--wikidata", dump=DUMP if order == "at once" else None)
    if order == "wikidata first":
        load(dump=DUMP)
    games, names = stored()
    assert games[:2] == [(14, "Igo", None, False, 2, 2, None), (11, "The Harbour Lights", 2018, False, 2, 4, 90)]
    assert [game[0] for game in games[2:]] == [15, 12, 13]
    assert {(11, "The Harbour Lights"), (11, "Harbour Lights"), (15, "Patience")} <= set(names)


def test_each_source_replaces_only_what_it_gave(load, stored, wikidata):
    load("--wikidata", dump=DUMP)
    load(dump="id,name,usersrated\n12,Kites!,1\n")
    games, names = stored()
    assert [game[:2] for game in games] == [(12, "Kites!"), (11, "Harbour Lights"), (13, "Kites: Gales (2nd wind)")]
    assert (12, "Cometas") in names and (11, "The Harbour Lights") not in names
    wikidata.graph = 'wd:Q9 wdt:P2339 "9"; rdfs:label "Reef"@fr.'
    load("--wikidata")
    games, names = stored()
    assert [(game[0], game[-1]) for game in games] == [(12, None), (9, None)]
    assert names == [(9, "Reef"), (12, "Kites!")]


def test_many_games_are_fetched_and_stored_in_parts(load, stored, wikidata):
    wikidata.graph = "".join(f'wd:Q{n} wdt:P2339 "{n * 9}"; rdfs:label "Jeu {n * 9}"@fr.\n' for n in range(1, 451))
    load("--wikidata", dump="id,name,usersrated\n" + "".join(f"{n},Game {n},1\n" for n in range(1, 4101)))
    games, names = stored()
    assert (len(wikidata.agents), len(games), len(names)) == (4, 4100, 4550)


def test_retry_after_is_honoured(load, wikidata, waits):
    wikidata.canned.append((429, {"Retry-After": "150"}, b""))
    assert "Loaded 4 games" in load("--wikidata")
    assert waits == [150]


FAILURES = {
    "stay away for 60 minutes": [None, (429, {"Retry-After": "3600"}, b"")],
    "busy or down (HTTP 503)": [None, *[(503, {}, b"")] * 4],
    "cut off": [None, (200, {}, b'{"results": {"bindings": [{"item": java.util.concurrent.TimeoutException')],
    "not a query's result": [(200, {}, b"<html>Sign in to this network</html>")],
    "set contact": [(403, {}, b"")],
    "named no games": [(200, {}, b'{"results": {"bindings": []}}')],
    "could not be reached": [(200, {"Content-Length": "99"}, b"{")] * 4,
}


@pytest.mark.parametrize("cause", FAILURES)
def test_a_failed_fetch_leaves_the_old_catalogue_and_says_why(load, stored, wikidata, waits, cause):
    load("--wikidata")
    before, asked = stored(), len(wikidata.agents)
    wikidata.canned.extend(FAILURES[cause])
    message = load("--wikidata", dump=DUMP)
    assert cause in message and "as it was" in message
    assert stored() == before and len(wikidata.agents) - asked == len(FAILURES[cause])


def test_with_no_source_it_says_what_to_give(load):
    assert "or --wikidata" in load()
