from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.models import Game, Move, Seat
from games.play import archive
from tests.record.examples import CLEAN, played


def report():
    out = StringIO()
    try:
        call_command("audit", stdout=out)
    except CommandError as error:
        return error.returncode, f"{out.getvalue()}{error}"
    return 0, out.getvalue().strip()


def test_games_of_every_kind_pass(person, table):
    red = person()
    red.create()
    red.post(f"{red.create(players=3)}cancel/")
    red.post("/games/import/", record=CLEAN + str(played(1, "ABCD", leaving=0.2)))
    table().play_out()
    table("DIG DIG DIG").step(4)
    table(players=3).seated(2).resign()
    table().seated(2).resign()
    table(players=3, bots=["easy", "easy"]).people[0].resign()
    assert report() == (0, "Games replayed: 9. Games with a fault: 0.")


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize(
    ("model", "where", "change", "fault"),
    [
        (Game, {}, {"house": "SML"}, "house is stored as 'SML'"),
        (Game, {}, {"trios": "LMS,nonsense"}, "cannot be read"),
        (Game, {}, {"departed": "1 2"}, "departed is stored"),
        (Game, {}, {"to_move": 3}, "to_move is stored"),
        (Game, {}, {"rolls": "AIM AIM AIM"}, "rolls is stored"),
        (Game, {}, {"rolls_made": 99}, "rolls_made is stored"),
        (Game, {}, {"winners": "1 2"}, "winners"),
        (Game, {}, {"turn": 1}, "stands at turn 1"),
        (Game, {}, {"players": 3}, "game for 3"),
        (Game, {}, {"secret": "f" * 64}, "dice"),
        (Game, {}, {"secret": ""}, "no secret"),
        (Seat, {"number": 1}, {"nonce": "other"}, "dice"),
        (Move, {"turn": 1}, {"rolls": "WILD"}, "Turn 2: The dice roll HOP"),
        (Move, {"turn": 1}, {"notation": "PASS"}, "Turn 2: The move “PASS” is illegal"),
        (Move, {"turn": 1}, {"notation": "?"}, "cannot be read"),
        (Move, {"turn": 1}, {"house": "SML"}, "Before turn 2, house"),
    ],
)
def test_it_names_the_game_and_what_disagrees(table, finished, model, where, change, fault):
    game = table("TIP HOP")
    game.step(2)
    if finished:
        game.mover.resign()
    model.objects.filter(**where).update(**change)
    table()
    status, text = report()
    line, summary = text.splitlines()
    assert (status, summary) == (1, "Games replayed: 2. Games with a fault: 1.")
    assert line.startswith(game.url)
    assert fault in line


def test_it_finds_a_lost_move_and_a_lost_seat(table):
    first, second = table(), table()
    first.step(3)
    first.game.moves.filter(turn=1).delete()
    second.game.seat_set.all().delete()
    assert report()[1].endswith("Games with a fault: 2.")


def test_a_move_made_during_the_audit_is_no_fault(table, monkeypatch):
    game = table()
    with_seats = archive.history.with_seats

    def read_then_move(games):
        batch = with_seats(games)
        game.step()
        return batch

    monkeypatch.setattr(archive.history, "with_seats", read_then_move)
    assert report() == (0, "Games replayed: 1. Games with a fault: 0.")
