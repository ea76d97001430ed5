from random import Random

import pytest

from games import bots, play
from games.bots import Level
from games.play import progress
from tests.people import play_out, soup

pytestmark = pytest.mark.usefixtures("solved")


@pytest.fixture(autouse=True)
def _seeded_bots(monkeypatch):
    monkeypatch.setattr(progress, "_bot_randomness", Random(0))


def quiet_move(game):
    now = game.game
    position = now.position
    return next(str(m) for m in position.moves(now.roll) if not position.after(m).winners)


@pytest.mark.parametrize("level", Level)
def test_the_computer_is_played_at_any_level_with_no_name(person, level):
    red = person("")
    red.create(against="computer", level=level)
    assert red.look().moves
    assert play_out(red)["winners"] in ("1", "2")


@pytest.mark.parametrize("rules", ["basic", "publisher"])
def test_every_bot_moves_within_the_request_that_gave_it_the_turn(table, rules):
    game = table(players=4, bots=list(Level), rules=rules)
    [red] = game.people
    answer = soup(red.move(quiet_move(game), turn=0, htmx=True))
    assert [move.seat for move in game.game.moves.all()] == [1, 2, 3, 4]
    assert answer.select("button[name=move]")
    assert [entry["data-number"] for entry in answer.select(".log .new")] == ["4", "3", "2"]


def test_bots_play_between_people(table):
    game = table(players=4, bots=["perfect", "medium"])
    assert play_out(*game.people)["winners"]
    seats = [move.seat for move in game.game.moves.all()]
    assert seats == [turn % 4 + 1 for turn in range(len(seats))]


def test_a_level_has_one_name_on_pages_while_records_keep_theirs(table):
    game = table(players=4, bots=["easy", "perfect", "easy"])
    assert "Perfect computer" in table(bots=["perfect"]).people[0].look().text
    assert "Perfect computer" in game.people[0].look().text
    recorded = [seat.recorded_name for seat in game.game.seats[1:]]
    assert recorded == ["Easy bot 1", "Strong computer", "Easy bot 2"]


def test_a_crash_in_a_bots_turn_undoes_the_move_that_gave_it_the_turn(table, monkeypatch):
    game = table(bots=["medium"])
    [red] = game.people
    with monkeypatch.context() as broken:
        broken.setattr(bots, "choose", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            red.move(quiet_move(game), turn=0)
    assert (game.history(), game.game.to_move) == ([], 1)
    red.move(quiet_move(game), turn=0)
    assert len(game.history()) == 2


def test_a_bot_waits_for_its_table_and_the_page_says_so(table, tmp_path, monkeypatch):
    game = table(bots=["perfect"])
    [red] = game.people
    with monkeypatch.context() as missing:
        missing.setenv("TREEHOUSE_DATA_DIR", str(tmp_path))
        red.move(quiet_move(game), turn=0)
        assert play.move_bots(game.id).bot_due_at
        assert "still working the game out" in red.look().text
    assert play.move_bots(game.id).bot_due_at is None
    assert red.look()["turn"] == "2"


@pytest.mark.parametrize(
    ("levels", "winners", "ended"), [(["easy"], "2", ""), (["easy", "perfect"], "", "deserted")]
)
def test_the_game_ends_when_the_last_person_leaves(table, levels, winners, ended):
    game = table(players=len(levels) + 1, bots=levels)
    game.people[0].resign()
    assert (game.game.status, game.game.winners, game.game.ended) == ("finished", winners, ended)


def test_bots_of_one_level_are_told_apart_by_number(table):
    game = table(players=4, bots=["easy", "perfect", "easy"])
    names = ["Red", "Easy 1", "Perfect computer", "Easy 2"]
    assert [str(seat) for seat in game.game.seats] == names
    assert all(name in game.people[0].look().text for name in names)
