"""The owner is shown accounts whose rate of best moves is beyond belief."""

from functools import partial
from importlib import import_module
from random import Random

import pytest
from django.apps import apps
from django.utils import timezone

from benchmarks import best_moves
from games import bots, play
from games.club.models import StaffAct
from games.fairplay import choices, counting
from games.fairplay.models import BestMoveRate, PendingGame
from games.play import players
from games.rules import Face, Move, Position, Trio
from games.solver import solved_table
from tests.background import work
from tests.club.conftest import owner  # noqa: F401 (a fixture)
from tests.people import soup
from tests.races import at_once

pytestmark = pytest.mark.usefixtures("solved")


def play_as(levels, people, rng, **setup):
    """Play one game as these bots would, and give each seat's outcomes."""
    seated, table = [each.player for each in people], solved_table("basic")
    game, outcomes = play.start_between(seated, play.Setup(**setup)), ([], [])
    while not game.finished:
        index = game.to_move - 1
        move = bots.choose(levels[index], game.position, game.roll, rng)
        if (found := choices.found_best(table, game.position, game.roll, move)) is not None:
            outcomes[index].append(found)
        game = play.move(game.public_id, seated[index], str(move), game.turn)
    return outcomes


def listed(person):
    page = soup(person.get("/desk/best-moves/"))
    return [name.get_text() for name in page.select(".entries .player")]


def test_a_win_at_once_does_not_count_but_a_choice_between_equally_near_moves_does():
    def found(house, roll, move):
        position = Position.set_up("basic", Trio.parse(house), (Trio.parse("LMS"),) * 2, 1)
        return choices.found_best(solved_table("basic"), position, roll, Move.parse(move))

    assert found("L> M> S>", Face.TIP, "TIP own <S <M <L") is None
    assert found("<L S M>", Face.AIM, "AIM house L S M>") is not None


@pytest.mark.parametrize(
    ("best", "of", "shown"),
    [(49, 49, False), (50, 50, True), (49, 50, False), (180, 200, False), (181, 200, True)],
)
def test_the_threshold(best, of, shown):
    assert choices.is_beyond_belief(best, of) == shown


def test_of_the_three_bots_only_the_perfect_one_is_shown():
    careers = [best_moves.career(each, 70, seed=0) for each in best_moves.CONTESTANTS[:3]]
    assert all(len(outcomes) >= choices.ENOUGH_CHOICES for outcomes, _ in careers)
    assert [bool(shown_after) for _, shown_after in careers] == [False, False, True]


def test_rated_games_put_a_solver_on_the_desk_and_nothing_else_happens(member, owner):  # noqa: F811
    people, rng, expected = [member("solver"), member("person")], Random(1), ([], [])
    play_as(("perfect", "easy"), people, rng)
    assert not PendingGame.objects.exists()
    BestMoveRate.objects.create(player=people[0].player, outcomes="1" * 49)
    assert listed(owner) == []
    while not (expected[0] and False in expected[1]):
        outcomes = play_as(("perfect", "easy"), people, rng, rated=True)
        expected = [old + new for old, new in zip(expected, outcomes, strict=True)]
    work(["best-moves"])
    solver, person = BestMoveRate.objects.order_by("pk")
    assert (solver.best, solver.choices) == (49 + len(expected[0]),) * 2
    assert person.outcomes == "".join(str(int(each)) for each in expected[1])
    assert listed(owner) == ["solver"]
    assert people[0].get("/desk/best-moves/").status_code == 403
    assert people[0].post("/play/").status_code == 302
    players.erase(people[0].player)
    assert listed(owner) == []


def test_an_account_that_was_seen_is_news_again_only_if_it_drops_off_and_returns(member, owner):  # noqa: F811
    def after(outcomes):
        rate = BestMoveRate.objects.get_or_create(player=player)[0]
        rate.add(outcomes)
        rate.save()
        return listed(owner), "Mark as seen" in owner.get("/desk/best-moves/").text

    player = member("ada").player
    assert after([True] * 60) == (["ada"], True)
    for sent in (player.pk, player.pk, "x", "9" * 30):
        assert owner.post("/desk/best-moves/", player=sent).status_code == 302
    assert StaffAct.objects.get().player == player
    assert after([True]) == (["ada"], False)
    assert after([False] * 40) == ([], False)
    assert after([True] * 200) == (["ada"], True)


def test_the_upgrade_asks_for_the_count_of_earlier_rated_games(member):
    people, rng = [member("red"), member("blue")], Random(1)
    for rated in (False, True):
        play_as(("medium", "medium"), people, rng, rated=rated)
    asked = PendingGame.objects.values_list("game", "due_at").get()
    PendingGame.objects.all().delete()
    import_module("games.fairplay.migrations.0002_count_earlier_games").request_counts(apps, None)
    assert PendingGame.objects.values_list("game", "due_at").get() == asked


@pytest.mark.django_db(transaction=True)
def test_two_workers_count_a_game_once(member):
    people, rng, count = [member("red"), member("blue")], Random(1), 0
    while not count:
        count = sum(map(len, play_as(("easy", "easy"), people, rng, rated=True)))
    at_once(*[partial(counting.count_due, timezone.now())] * 2)
    assert sum(rate.choices for rate in BestMoveRate.objects.all()) == count
