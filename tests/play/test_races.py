"""Real connections to a real server, released at the same instant."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.people import Person, play_out
from tests.servers import Server

RACERS = 20


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("races") / "data"
    with Server(folder, {"TREEHOUSE_WORKERS": "2"}) as server:
        yield server


def race(calls):
    line = Barrier(len(calls))

    def run(call):
        line.wait()
        return call().status_code

    with ThreadPoolExecutor(len(calls)) as pool:
        return Counter(pool.map(run, calls))


def begin(site):
    red, blue = Person("Red", site.url), Person("Blue", site.url)
    blue.join(red.create())
    return (red, blue) if red.look().moves else (blue, red)


def test_racing_moves_make_one_move(site):
    mover, _ = begin(site)
    moves = (mover.look().moves * RACERS)[:RACERS]
    assert race([lambda m=move: mover.move(m, 0) for move in moves]) == {302: 1, 409: RACERS - 1}
    assert mover.look()["turn"] == "1"


def test_racing_resignations_end_a_game_once(site):
    people = begin(site)
    assert race([person.resign for person in people] * 5) == {302: 1, 409: 9}
    assert people[0].look()["turn"] == "1"


def test_racing_joins_never_overfill_a_game(site):
    url = Person("Red", site.url).create(players=4)
    people = [Person(f"Guest {number}", site.url) for number in range(RACERS)]
    for person in people:
        person.get(url)
    assert race([lambda p=person: p.join(url) for person in people]) == {302: 3, 409: RACERS - 3}
    assert sorted(filter(None, (person.look()["you"] for person in people))) == ["2", "3", "4"]


def test_a_newcomers_double_click_takes_one_seat(site):
    url = Person("Red", site.url).create(players=4)
    blue = Person("Blue", site.url)
    blue.get(url)
    assert race([lambda: blue.join(url)] * 4) == {302: 4}
    assert (blue.look()["you"], blue.look()["status"]) == ("2", "waiting")
    assert blue.look().text.count("Empty seat") == 2


def test_a_game_goes_on_across_a_restart(site):
    mover, other = begin(site)
    mover.move(mover.look().moves[0], 0)
    before = other.look()
    site.stop()
    site.start()
    assert (other.look().rows, other.look().moves) == (before.rows, before.moves)
    assert play_out(mover, other)["winners"]
