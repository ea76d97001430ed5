"""A fast lobby game starts only while its players are there."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game, Player, Status
from games.play import live
from tests.api.programs import Program, refusal
from tests.people import Person, Table, soup
from tests.servers import Server
from tests.site.browsers import Browser


@pytest.fixture
def abandoned(member, wait):
    red = member("Red")
    game = Table(red.create(public="on", clock=60), [red])
    wait(days=1)
    return game


def is_listed(game):
    return game.url in Person().get("/lobby/").text


def open_stream(game, **headers):
    pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
    live.stream_is_open.send(Game, game=game.game, headers=pairs)


def cookies(person):
    return "; ".join(f"{name}={each.value}" for name, each in person.client.cookies.items())


def test_an_abandoned_game_is_not_listed_and_a_joiner_is_told_why(abandoned, person):
    assert not is_listed(abandoned)
    answer = person("Blue").join(abandoned.url)
    assert answer.status_code == 409
    assert "is not here just now" in soup(answer).get_text()
    assert Player.objects.count() == 1
    assert refusal(Program.guest().post(f"games/{abandoned.id}/join")) == (409, "player-away")


@pytest.mark.parametrize(
    "come_back",
    [
        lambda game, red: red.get(game.url),
        lambda game, red: red.get(f"{game.url}table/?version={game.game.version}", htmx=True),
        lambda game, red: red.get("/lobby/"),
        lambda game, red: Program.acting_for(red).get(f"games/{game.id}"),
        lambda game, red: Program.acting_for(red).get("games"),
        lambda game, red: Program.acting_for(red).get("games", waiting_for_you=True),
        lambda game, red: open_stream(game, cookie=cookies(red)),
        lambda game, red: open_stream(
            game, authorization=f"Bearer {Program.acting_for(red).token}"
        ),
        lambda game, red: (Program.acting_for(red), open_stream(game)),
    ],
)
def test_a_request_or_a_stream_brings_it_back(abandoned, person, come_back):
    come_back(abandoned, abandoned.people[0])
    assert is_listed(abandoned)
    person("Blue").join(abandoned.url)
    assert abandoned.game.status == Status.PLAYING


def test_nobody_elses_request_or_stream_counts(abandoned, person):
    open_stream(abandoned)
    Program.acting_for(abandoned.people[0])
    visitor = person("Blue")
    visitor.get(abandoned.url)
    open_stream(abandoned, cookie=cookies(visitor))
    open_stream(abandoned, authorization=f"Bearer {Program.guest().token}")
    Program().get(f"games/{abandoned.id}")
    assert not is_listed(abandoned)


@pytest.mark.parametrize(
    ("fields", "seconds", "is_open"),
    [
        ({"clock": 10}, 90, True),
        ({"clock": 10}, 91, False),
        ({"clock": 1800}, 900, True),
        ({"clock": 1800}, 901, False),
        ({"clock": 3600}, 10**6, True),
    ],
)
def test_the_list_and_the_join_agree_on_how_long_one_may_be_away(
    person, wait, fields, seconds, is_open
):
    red = person()
    game = Table(red.create(public="on", **fields), [red])
    red.get("/lobby/")
    wait(seconds=seconds)
    assert is_listed(game) == is_open
    assert person("Blue").join(game.url).status_code == (302 if is_open else 409)


def test_a_joiner_who_has_gone_loses_the_seat_and_holds_nobody_up(person, wait):
    red = person()
    game = Table(red.create(public="on", clock=60, players=3), [red])
    person("Blue").join(game.url)
    wait(minutes=5)
    red.get("/lobby/")
    person("Green").join(game.url)
    assert [seat.name for seat in game.game.seats] == ["Red", "Green"]
    person("Violet").join(game.url)
    assert game.game.status == Status.PLAYING


def test_a_game_in_play_pays_nothing_for_it(table):
    game = table(public="on", clock=60)
    red = game.people[0]
    with CaptureQueriesContext(connection) as queries:
        red.move(red.look().moves[0], 0, htmx=True)
    assert game.game.turn == 1
    assert not [query for query in queries if "presence" in query["sql"]]


def test_a_real_stream_counts_in_every_web_process(tmp_path):
    age = (
        "from games.models import Game; from games.models.presence import Presence;"
        "Presence.objects.all().delete(); Game.objects.update(created_at='2020-01-01T00:00Z')"
    )
    with Server(tmp_path / "data", {"TREEHOUSE_WORKERS": "2"}) as server:
        red, blue = Person("Red", server.url), Browser(server.url, "Blue")
        url = red.create(public="on", clock=60)
        server.run("shell", "--command", age).check_returncode()
        assert url not in blue.get("/lobby/").text
        with red.client.stream("GET", f"{url}events") as stream:
            next(stream.iter_lines())
            assert all(url in Person(site=server.url).get("/lobby/").text for _ in range(6))
