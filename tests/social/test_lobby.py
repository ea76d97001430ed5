from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import play
from games.social import blocks
from tests.people import soup


def listed(person):
    return [link["href"] for link in soup(person.get("/lobby/")).select("#public-games .list a")]


def test_the_lobby_lists_open_public_games_then_those_in_play_and_no_private_one(person, table):
    playing, waiting = table(public="on"), person().create(public="on")
    table()
    person().create()
    table(public="on").people[0].resign()
    assert listed(person()) == [waiting, playing.url]


def test_a_game_whose_seats_are_all_reserved_is_not_open(person, table):
    red, blue = table().people
    play.create(red.player, "Red", play.Setup(public=True, invited=[blue.player]))
    assert listed(person()) == []


def test_a_block_in_either_direction_hides_a_game_whoever_sits_there(person, table):
    red, blue = table().people
    green = person("Green")
    url = green.create(public="on", players=3)
    blue.join(url)
    reds = red.create(public="on")
    blocks.block(red.player, blue.player)
    assert (listed(red), listed(blue), listed(green)) == ([reds], [url], [reds, url])


def test_the_lobbys_own_form_opens_a_public_game_with_a_clock(person):
    red = person()
    page = soup(red.get("/lobby/"))
    assert "Nobody is waiting" in page.get_text()
    inputs = page.select("#open [type=hidden][value], #open [checked]")
    url = red.create(**{field["name"]: field["value"] for field in inputs})
    assert listed(red) == [url]
    assert "1 day a move" in red.look().text


def test_a_refresh_brings_the_lists_only_when_they_have_changed(person):
    red = person()
    refresh = soup(red.get("/lobby/")).select_one("#public-games")["hx-get"]
    assert red.get(refresh, htmx=True).status_code == 204
    url = person("Blue").create(public="on")
    answer = red.get(refresh, htmx=True).text
    assert url in answer
    assert "<form" not in answer


def test_more_games_cost_no_more_queries(person, table):
    counts = []
    for _ in range(2):
        table(public="on", players=3, bots=["easy"])
        person().create(public="on", players=3, bots=["easy"])
        with CaptureQueriesContext(connection) as queries:
            person().get("/lobby/")
        counts.append(len(queries))
    assert counts[0] == counts[1]
