import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import play
from games.models import Game
from games.social import blocks, lobby, visitors
from games.social.models.ratings import Rating
from tests.matches.playing import Series
from tests.people import soup
from tests.table.test_first_page import press


@pytest.fixture(autouse=True)
def forget_other_tests():
    """The process remembers these for some seconds, which outlasts a test's database."""
    visitors._store_once.cache_clear()
    lobby._shared_games_to_watch.cache_clear()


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


def test_the_lobby_leads_to_a_form_that_opens_a_public_game_with_a_clock(person):
    red = person()
    page = soup(red.get("/lobby/"))
    assert "Nobody is waiting" in page.get_text()
    url = press(red, page.select_one("#open")["href"], "Start the game", name="Red")["Location"]
    assert listed(red) == [url]
    assert "1 day a move" in person("Blue").get(url).text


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
        visitors._store_once.cache_clear()  # Two strangers may share a key, which spares a write.
        with CaptureQueriesContext(connection) as queries:
            person().get("/lobby/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_one_player_with_many_games_hides_nobody_elses(person, monkeypatch):
    quiet, busy = person("Quiet").create(public="on"), person("Busy")
    many = [busy.create(public="on") for _ in range(6)]
    assert listed(person()) == [*many[:2:-1], quiet]
    monkeypatch.setattr(lobby, "MAX_OPEN", 2)
    assert listed(person()) == [many[-1], quiet]


def test_a_refresh_never_moves_a_row_or_gives_it_to_another_game(person):
    def refresh(page):
        page = soup(red.get(page.select_one("#public-games")["hx-get"], htmx=True))
        return page, [row.a and row.a["href"] for row in page.select_one(".list").select("li")]

    red, blue = person(), person("Blue")
    first, second = person().create(public="on"), blue.create(public="on")
    page = soup(red.get("/lobby/"))
    blue.post(f"{second}cancel/")
    third = person().create(public="on")
    page, rows = refresh(page)
    assert rows == [None, first, third]
    fourth = person().create(public="on")
    page, rows = refresh(page)
    assert rows == [None, first, third]
    assert page.select_one("#more-games").get_text(strip=True) == "Show 1 new game"
    assert listed(red) == [fourth, third, first]


def test_a_refresh_cannot_ask_for_a_private_game(person):
    url = person().create()
    rows = f"open={Game.objects.get().pk}&open=x&open={'9' * 30}&watch={Game.objects.get().pk}"
    answer = person().get(f"/lobby/?{rows}", htmx=True)
    assert answer.status_code == 200
    assert url not in answer.text


def test_an_account_is_listed_with_its_rating_and_a_guest_as_a_guest(person, member):
    ada = member("ada")
    Rating.objects.create(player=ada.player, mu=1612)
    person("Sam").join(ada.create(public="on", players=3, name="Pablo"))
    names = soup(person().get("/lobby/")).select("#public-games .player")
    assert [name.get_text() for name in names] == ["ada 1612", "Sam guest"]


def test_a_poll_is_a_cheap_204_while_games_are_played(person, table, monkeypatch):
    monkeypatch.setattr(lobby, "_period", lambda: -1)
    monkeypatch.setattr(visitors, "WRITE_EVERY_SECONDS", 10**12)
    playing, red = table(public="on"), person()
    red.create(public="on")
    refresh = soup(red.get("/lobby/")).select_one("#public-games")["hx-get"]
    red.get(refresh, htmx=True)
    playing.step()
    with CaptureQueriesContext(connection) as queries:
        assert red.get(refresh, htmx=True).status_code == 204
    assert len(queries) == 4  # the guest, their fast games, any change to the list, their blocks


def test_the_lobby_counts_those_in_it_in_the_queue_or_moving_and_each_only_once(
    person, table, wait
):
    def here():
        return soup(reader.get("/lobby/")).select_one("#people-here").get_text(strip=True)

    game, reader, seeker = table(people=[person()], bots=["easy"]), person(), person()
    assert here() == here() == "Only you are here"
    seeker.client.cookies["csrftoken"], reader.client.cookies["csrftoken"] = "a" * 32, "b" * 32
    wait(minutes=1)
    seeker.get("/lobby/")
    refresh = soup(reader.get("/lobby/")).select_one("#public-games")["hx-get"]
    assert here() == "2 people are here"
    seeker.get(seeker.post("/play/")["Location"])
    game.step()
    assert here() == "3 people are here"
    assert "3 people are here" in reader.get(refresh, htmx=True).text
    wait(minutes=3)
    assert here() == "Only you are here"


@pytest.mark.parametrize("path", ["/challenge/", "/games/new/"])
def test_fast_clocks_and_matches_are_offered(person, path):
    page = soup(person().get(path))
    clocks = {each["value"] for each in page.select("input[name=clock], #clock option")}
    assert {"15", "30"} <= clocks
    assert [each["value"] for each in page.select("[name=first_to]")] == ["1", "3", "5"]


@pytest.mark.parametrize("public", ["on", ""])
def test_a_public_game_says_that_it_is_listed_to_all_who_sit_down(person, public):
    red, blue = person(), person("Blue")
    url = red.create(public=public)
    assert ("Listed in the lobby" in blue.look(url).text) == bool(public)
    blue.join(url)
    assert ("Listed in the lobby" in soup(red.get(url)).select_one(".terms").text) == bool(public)


def watched(person, *ids):
    """The rows of games to watch, as a poll from a page that shows these games gets them."""
    query = "&".join(f"watch={pk}" for pk in ids)
    rows = soup(person.get(f"/lobby/?{query}", htmx=True)).select(".list")[-1].select("li")
    return [row.a["href"] if row.a else row.text for row in rows]


def test_a_match_keeps_its_row_until_its_last_game_is_over(person):
    series, watcher = Series(3, public="on"), person()
    first = series.game.pk
    for _ in range(2):
        series.won_by(1)
        assert watched(watcher, first) == [series.table.url]
    series.won_by(1)
    assert watched(watcher, first) == ["This game is over."]


def test_a_game_that_began_since_the_shared_list_was_read_is_not_called_over(
    person, table, monkeypatch
):
    monkeypatch.setattr(lobby, "_period", lambda: 0)
    watched(person(), lobby.BLANK)
    game, private = table(public="on"), Series(2)
    first = private.game.pk
    private.won_by(1)
    assert watched(person(), game.game.pk, first) == [game.url, "This game is over."]
