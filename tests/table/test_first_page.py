"""The first page, and what it carries on to the options."""

import pytest

from games.models import Game
from tests.people import Shown, soup


def press(person, path, label, **typed):
    """Send a page's form by one of its buttons, as a browser with no script does."""
    button = next(b for b in soup(person.get(path)).select("main button") if label in b.text)
    form = button.find_parent("form")
    fields = {i["name"]: i.get("value", "") for i in form.select("[type=hidden], [checked], #name")}
    pressed = {button["name"]: button["value"]} if button.get("name") else {}
    return person.post(form["action"], **fields | pressed | typed)


def seats():
    return [seat.bot or seat.name for seat in Game.objects.latest("pk").seats]


def test_exactly_one_move_on_the_first_page_wins_and_nothing_is_stored(person):
    visitor = person()
    moves = visitor.look("/").moves
    winners = [Shown(visitor.client.get("/", {"move": move}))["winners"] for move in moves]
    assert sorted(winners) == ["", "", "", "1"]
    assert visitor.get("/?move=nonsense").status_code == 422
    assert not Game.objects.exists()


def test_a_returning_players_games_come_first(person):
    red = person()
    url = red.create()
    assert soup(red.get("/")).select_one("main a, main form")["href"] == url


@pytest.mark.parametrize(("typed", "seated"), [("Marta", "Marta"), ("", "Guest"), (" ", "Guest")])
def test_the_computer_is_played_under_the_typed_name(person, typed, seated):
    press(person(), "/", "Play the computer", name=typed)
    assert seats() == [seated, "easy"]


def test_the_computer_takes_every_other_seat(person):
    press(person(), "/", "Medium", name="Marta", players="3")
    assert seats() == ["Marta", "medium", "medium"]


@pytest.mark.parametrize(("label", "hotseat"), [("Options", False), ("Pass and play", True)])
def test_what_was_typed_goes_on_to_the_options(person, label, hotseat):
    marta = person()
    options = press(marta, "/", label, name="Żaneta & co", players="3")["Location"]
    assert not Game.objects.exists()
    press(marta, options, "Start the game")
    game = Game.objects.get()
    assert (game.seat(1).name, game.players, game.hotseat) == ("Żaneta & co", 3, hotseat)


@pytest.mark.parametrize(
    ("path", "label"),
    [("/", "Play with friends"), ("/", "Play the computer"), ("/games/new/", "Start the game")],
)
def test_an_account_is_not_asked_for_a_name(member, path, label):
    red = member("red")
    assert soup(red.get(path)).select("#name") == []
    press(red, path, label)
    assert seats()[0] == "red"


@pytest.mark.parametrize(
    ("players", "bots", "seated"),
    [
        ("2", ["", "", "easy"], []),
        ("2", ["medium", "easy", "easy"], ["medium"]),
        ("4", ["", "", "easy"], ["easy"]),
    ],
)
def test_the_options_seat_no_bot_beyond_the_number_of_players(person, players, bots, seated):
    press(person(), "/games/new/", "Start the game", name="Red", players=players, bots=bots)
    assert seats() == ["Red", *seated]


def test_bots_posted_as_documented_are_all_seated_and_no_more(person):
    person("Red").create(players=3, bots=["easy"])
    assert seats() == ["Red", "easy"]
