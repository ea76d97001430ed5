import pytest

from games.rules import Trio, legal_moves
from games.solver import win_chance
from games.study import api
from tests.api.programs import Program, refusal

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("solved")]

OPENING = {"house": "<L S M>", "trios": ["LMS", "LMS"]}


@pytest.mark.parametrize("players", [2, 3])
def test_a_review_adds_up_to_the_result(table, players):
    game = table(players=players).play_out()
    review = Program().get(f"games/{game.public_id}/review").json()
    assert review["exact"] == (players == 2)
    assert [turn["move"] for turn in review["turns"]] == [m.notation for m in game.moves.all()]
    for terms in review["seats"]:
        share = (terms.pop("seat") in game.winning_seats) / len(game.winning_seats)
        del terms["accuracy"]
        assert sum(terms.values()) == pytest.approx(share, abs=1e-6)


def test_a_long_review_comes_in_pages(table, monkeypatch):
    game = table()
    game.step(2)
    game.mover.resign()
    monkeypatch.setattr(api, "TURNS_A_PAGE", 2)
    pages = [Program().get(f"games/{game.id}/review", page=n).json() for n in (1, 2, 3)]
    assert [([t["number"] for t in p["turns"]], p["next_page"]) for p in pages] == [
        ([1, 2], 2),
        ([3], None),
        ([], None),
    ]


def test_an_analysis_ranks_every_legal_move():
    tree, house = Trio.parse("LMS"), Trio.parse("<L S M>")
    analysis = Program.guest().get("analysis", **OPENING, to_move=2).json()
    assert analysis["chances"][1] == pytest.approx(win_chance("basic", tree, tree, house))
    assert len(analysis["moves"]) == 6
    for face, ranked in analysis["moves"].items():
        legal = legal_moves("basic", face, tree, house)
        assert sorted(each["move"] for each in ranked) == sorted(map(str, legal))
        chances = [each["chances"][1] for each in ranked]
        assert chances == sorted(chances, reverse=True)


def test_a_position_that_is_already_won_has_no_moves():
    won = Program.guest().get("analysis", house="LMS", trios=["SML", "LMS"], roll="TIP").json()
    assert (won["winners"], won["chances"], won["moves"]) == ([2], [0, 1], {"TIP": []})


@pytest.mark.parametrize(
    "bad", [{"house": "LL\0"}, {"trios": ["LMS"]}, {"trios": ["LMS"] * 5}, {"to_move": 3}]
)
def test_an_impossible_position_is_a_422(bad):
    assert refusal(Program.guest().get("analysis", **OPENING | bad)) == (422, "bad-field")
