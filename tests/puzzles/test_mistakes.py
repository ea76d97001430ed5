import pytest

from games.puzzles import mistakes
from games.puzzles.models import Attempt, Repetition
from games.study.stored import review_of, table_for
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
        due = mistakes.deck_of(game.seated(seat).player).due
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


def test_a_mistake_that_was_retried_outlasts_its_game_among_the_latest(wait, table, person):
    red = player_with_a_mistake()
    Sheet(red, NEXT).fail()
    for _ in range(mistakes.RECENT_GAMES):
        wait(minutes=1)
        game = table("TIP", people=[person("Blue"), red])
        game.step()
        red.resign()
    assert Sheet(red, NEXT).solve().headline == "Solved!"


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
