from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game
from games.table.api import routes
from games.web import limits
from tests.api.programs import Program, refusal
from tests.people import eager_move

pytestmark = pytest.mark.django_db

TIP = "TIP own L> M> S>"
TWO = {"players": 2, "rules": "basic"}


def test_what_is_empty_on_the_page_is_null_or_an_empty_list():
    game = Program.guest().post("games", **TWO, nonce="a1").json()
    expected = {
        "status": "waiting",
        "turn": 0,
        "roll": None,
        "to_move": None,
        "you": 1,
        "house": "<L S M>",
        "trios": ["LMS", "LMS"],
        "legal_moves": [],
        "winners": [],
    }
    assert {name: game[name] for name in expected} == expected
    assert game["url"] == f"http://testserver/games/{game['id']}/"
    assert game["seats"][0]["nonce"] == "a1"


def test_a_program_and_a_person_share_a_game_and_see_the_same(person):
    red, robot = person(), Program.guest()
    path = red.create().strip("/")
    game = robot.post(f"{path}/join").json()
    while game["status"] == "playing":
        shown = red.look()
        assert (shown["roll"], shown["to-move"]) == (game["roll"], str(game["to_move"]))
        assert [shown.rows[row] for row in ("house", "1", "2")] == [game["house"], *game["trios"]]
        assert bool(shown.moves) != bool(game["legal_moves"])
        move = eager_move(shown.moves or game["legal_moves"], game["house"], game["trios"])
        if shown.moves:
            red.move(move, shown["turn"])
            game = robot.get(path).json()
        else:
            game = robot.post(f"{path}/moves", move=move, turn=game["turn"]).json()
    assert red.look()["winners"].split() == [str(seat) for seat in game["winners"]] != []
    assert game["secret"] == Game.objects.get().secret


def test_a_bot_has_moved_by_the_time_of_the_answer():
    game = Program.guest().post("games", **TWO, bots=["easy"]).json()
    assert game["seats"][1]["bot"] == "easy"
    assert game["to_move"] == 1 or game["winners"] == [2]


@pytest.mark.parametrize(
    "bad", [{}, {"move": 7, "turn": "x"}, {"move": "\ud800\0", "turn": None}, {"turn": [0]}]
)
def test_a_403_or_409_wins_over_a_bad_move_or_turn(table, bad):
    game = table("TIP")
    red, blue = map(Program.acting_for, game.people)
    moves = f"games/{game.id}/moves"
    assert refusal(Program().post(moves, **bad)) == (401, "unauthorized")
    assert refusal(red.post(f"games/{'x' * 16}/moves", **bad)) == (404, "no-such-game")
    assert refusal(Program.guest().post(moves, **bad | {"turn": 9})) == (403, "no-seat")
    assert refusal(blue.post(moves, **bad | {"turn": 10**30})) == (409, "stale-turn")
    assert refusal(blue.post(moves, **bad)) == (403, "not-your-turn")
    assert refusal(blue.send("POST", moves)) == (403, "not-your-turn")
    assert refusal(red.post(moves, **bad)) == (422, "bad-field")
    assert refusal(red.post(moves, **bad | {"turn": 0})) == (422, "unreadable-move")
    assert refusal(red.post(moves, move="PASS", turn=0)) == (422, "illegal-move")
    assert refusal(red.post(moves, move=TIP, turn=False)) == (422, "bad-field")
    assert game.history() == []
    blue.post(f"games/{game.id}/resign")
    assert refusal(red.post(moves, **bad)) == (409, "not-in-play")


def test_a_retry_does_not_move_twice(table):
    game = table("TIP")
    red = Program.acting_for(game.mover)
    answers = [red.post(f"games/{game.id}/moves", move=TIP, turn=0) for _ in range(2)]
    assert [each.status_code for each in answers] == [200, 409]
    assert game.history() == [TIP]


def test_joining_twice_changes_nothing_and_a_full_game_is_a_409():
    red, blue = Program.guest(), Program.guest()
    join = f"games/{red.post('games', **TWO).json()['id']}/join"
    for nonce in ("A", 7, "a" * 65, "a\n"):
        assert refusal(blue.post(join, nonce=nonce)) == (422, "bad-field")
    joined = blue.send("POST", join).json()
    assert (joined["status"], joined["you"]) == ("playing", 2)
    assert blue.post(join, nonce="b2").json() == joined
    assert refusal(Program.guest().post(join, nonce=7)) == (409, "game-full")


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"players": 5}, "players"),
        ({"players": True}, "players"),
        ({"players": 10**40}, "players"),
        ({"rules": "\ud800"}, "rules"),
        ({"bots": ["hard"]}, "bots"),
        ({"bots": ["easy", "easy"]}, "seats"),
        ({"nonce": "!"}, "nonce"),
        ({"clock": 1}, "clock"),
    ],
)
def test_a_bad_set_up_is_a_422_that_names_the_cause(fields, named):
    response = Program.guest().post("games", **TWO | fields)
    assert refusal(response) == (422, "bad-field")
    assert named in response.json()["detail"]
    assert not Game.objects.exists()


def test_only_its_creator_cancels_a_game():
    red = Program.guest()
    cancel = f"games/{red.post('games', **TWO).json()['id']}/cancel"
    assert refusal(Program.guest().post(cancel)) == (403, "forbidden")
    assert red.post(cancel).json()["ended"] == "cancelled"


def test_a_watcher_gets_no_moves_and_nobody_gets_the_secret_or_chances_in_play(table, solved):
    game = table()
    game.step(2)
    watched = Program().get(f"games/{game.id}").json()
    assert (watched["you"], watched["legal_moves"], watched["secret"]) == (None, [], None)
    mover = Program.acting_for(game.mover)
    for path in ("games", *(f"games/{game.id}{end}" for end in ("", "/moves", "/review"))):
        text = mover.get(path).text
        assert game.game.secret not in text
        assert "chance" not in text
    assert refusal(mover.get(f"games/{game.id}/review")) == (409, "no-review")


def test_your_games_come_in_pages_with_those_waiting_for_you_first(table, person, monkeypatch):
    red, blue = person(), person("Blue")
    yours, theirs, over = (table(people=each) for each in ([red, blue], [blue, red], [red, blue]))
    over.play_out()
    table()
    program = Program.acting_for(red)

    def listed(**query):
        page = program.get("games", **query).json()
        return [game["id"] for game in page["games"]], page["next_page"]

    with CaptureQueriesContext(connection) as queries:
        assert listed() == ([yours.id, theirs.id, over.id], None)
    assert len(queries) == 3
    assert listed(waiting_for_you=True) == ([yours.id], None)
    assert listed(status="finished") == ([over.id], None)
    monkeypatch.setattr(routes, "GAMES_A_PAGE", 2)
    assert [listed(page=n) for n in (1, 2, 3)] == [
        ([yours.id, theirs.id], 2),
        ([over.id], None),
        ([], None),
    ]


def test_the_history_lists_moves_and_resignations(table):
    game = table("TIP SWAP")
    red = Program.acting_for(game.mover)
    red.post(f"games/{game.id}/moves", move=TIP, turn=0)
    assert red.post(f"games/{game.id}/resign").json()["winners"] == [2]
    entries = Program().get(f"games/{game.id}/moves").json()["moves"]
    assert [(e["number"], e["seat"], e["rolls"], e["move"]) for e in entries] == [
        (1, 1, ["TIP"], TIP),
        (2, 1, [], "RESIGN"),
    ]
    assert entries[1]["trios_before"] == ["L> M> S>", "LMS"]


def test_a_rate_limit_is_a_429_with_retry_after(monkeypatch):
    for name in ("NEW_GUESTS", "NEW_GAMES"):
        monkeypatch.setattr(limits, name, replace(getattr(limits, name), times=1))
    program = Program.guest()
    assert program.post("games", **TWO).status_code == 200
    for response in (program.post("games", **TWO), program.post("guests", name="More")):
        assert refusal(response) == (429, "rate-limited")
        assert 0 < int(response["Retry-After"]) <= 600
