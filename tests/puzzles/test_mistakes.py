from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.puzzles import mistakes
from games.puzzles.models import Attempt, Repetition, UnreadSeat
from games.review import MISTAKE, TIE
from games.rules import Face
from games.solver import ranked
from games.study.stored import review_of, table_for
from tests.accounts.steps import PASSWORD, sign_up
from tests.background import work
from tests.puzzles.solvers import Sheet, game_with_a_mistake, player_with_a_mistake

pytestmark = pytest.mark.usefixtures("solved", "db")
NEXT = "/puzzles/mistakes/"


def is_due(person):
    return bool(Sheet(person, NEXT).moves)


def test_the_mistakes_are_the_worst_of_the_review(table):
    game = table("HOP SWAP")
    game.step(30)
    game.mover.resign()
    review = review_of(table_for("basic"), game.game, list(game.game.moves.all()))
    assert review.mistakes(1) or review.mistakes(2)
    for seat in 1, 2:
        errors = {turn.number: turn.error for turn in review.mistakes(seat)}
        due = mistakes.Deck(game.seated(seat).player).due(10)
        # A position that came up twice is one puzzle, so compare the errors and not the turns.
        found = {round(errors[each.turn], 6) for each in due}
        assert found == {round(error, 6) for error in list(errors.values())[:5]}


def test_a_mistake_comes_back_at_growing_intervals_until_it_is_learnt(wait):
    red = player_with_a_mistake()
    failed = Sheet(red, NEXT).fail()
    assert failed.page.select_one(".reason")["data-reason"] == "missed-win"
    assert "It comes back in 10 minutes." in failed.text
    for minutes, words in (10, "10 minutes"), (1440, "1 day"), (4320, "3 days"), (10080, "7 days"):
        assert f"The next comes back in {words}." in Sheet(red, NEXT).text
        wait(minutes=minutes - 1)
        assert not is_due(red)
        wait(minutes=1)
        sheet = Sheet(red, NEXT).solve()
    assert "You have learnt this one" in sheet.text
    wait(days=100)
    assert "Learnt so far: 1" in Sheet(red, NEXT).text
    assert not Attempt.objects.exists()


def test_a_wrong_answer_starts_the_intervals_again_and_an_early_one_changes_nothing(wait):
    red = player_with_a_mistake()
    first_device, second_device = Sheet(red, NEXT), Sheet(red, NEXT)
    first_device.solve()
    second_device.solve()
    assert Repetition.objects.get().right_in_a_row == 1
    wait(days=1)
    Sheet(red, NEXT).fail()
    assert Repetition.objects.get().right_in_a_row == 0


def test_making_it_again_in_a_game_brings_it_back(wait, person):
    red = player_with_a_mistake()
    Sheet(red, NEXT).solve()
    wait(minutes=1)
    game_with_a_mistake(people=[red, person("Blue")]).people[1].resign()
    assert is_due(red)


@pytest.mark.parametrize("worker", [[], ["mistakes"]])
def test_a_waiting_mistake_stays_however_many_games_follow(
    wait, table, person, monkeypatch, worker
):
    if worker:
        monkeypatch.setattr(mistakes, "GAMES_AT_ONCE", 2)
    red = player_with_a_mistake()
    waiting = mistakes.Deck(red.player).due(10)
    for _ in range(11):
        work(worker)
        wait(minutes=1)
        table("TIP", people=[person("Blue"), red]).step()
        red.resign()
    assert Repetition.objects.filter(player=red.player).count() == len(worker)
    assert mistakes.Deck(red.player).due(10) == waiting
    assert Sheet(red, NEXT).solve().headline == "Solved!"
    assert not is_due(red)


def test_the_worker_neither_undoes_an_answer_nor_misses_a_mistake_made_again(wait, person):
    red = player_with_a_mistake()
    wait(minutes=1)
    Sheet(red, NEXT).solve()
    work(["mistakes"])
    assert not is_due(red)
    wait(minutes=1)
    game_with_a_mistake(people=[red, person("Blue")]).people[1].resign()
    work(["mistakes"])
    assert not UnreadSeat.objects.exists()
    assert [each.right_in_a_row for each in mistakes.Deck(red.player).due(10)] == [0]


@pytest.mark.parametrize("worker", [[], ["mistakes"]])
def test_waiting_mistakes_follow_a_guest_into_an_account_and_go_with_it(worker):
    red = player_with_a_mistake()
    work(worker)
    assert is_due(sign_up(red, "ada"))
    red.post("/accounts/delete/", password=PASSWORD)
    work(["mistakes"])
    assert not Repetition.objects.exists()


def test_an_upgrade_queues_each_players_ten_latest_games(wait, table, person):
    red, games = person(), []
    for _ in range(11):
        wait(minutes=1)
        games.append(table("TIP", people=[red, person("Blue")]))
        red.resign()
    UnreadSeat.objects.all().delete()
    migration = import_module("games.puzzles.migrations.0003_queue_latest_games")
    migration.queue_latest_games(apps, SimpleNamespace(connection=connection))
    queued = UnreadSeat.objects.filter(player=red.player)
    assert {each.seat.game for each in queued} == {each.game for each in games[1:]}
    assert UnreadSeat.objects.count() == 10 + 11


def test_a_move_that_is_nearly_the_best_counts_and_is_shown_beside_the_best(table):
    game = table("WILD")
    red = game.people[0]
    best, *_, worst = options = ranked(table_for("basic"), game.game.position, Face.WILD)
    close = next(o for o in options if TIE < best.chances[0] - o.chances[0] < MISTAKE)
    red.move(str(worst.move), 0)
    red.resign()
    sheet = Sheet(red, NEXT).play(close.move)
    assert sheet.headline == "Good enough"
    assert "It counts, but another move is slightly better." in sheet.text
    assert [b.text for b in sheet.page.select(".reason-label b")] == ["Your move", "Best move"]
    assert Repetition.objects.get().right_in_a_row == 1


def test_nothing_is_told_of_a_game_in_play_or_to_another_player():
    game = game_with_a_mistake()
    red, blue = game.people
    assert not is_due(red)
    blue.resign()
    action = Sheet(red, NEXT).action
    assert (blue.get(action).status_code, blue.post(action, give_up="on").status_code) == (404, 404)


@pytest.mark.parametrize("fields", [{"players": 3}, {"hotseat": "on"}])
def test_estimates_and_games_on_one_device_give_no_mistakes(fields):
    game = game_with_a_mistake(**fields)
    for person in game.people[::-1]:
        person.resign()
    assert game.game.finished
    assert not is_due(game.people[0])
