import pytest

from games.puzzles import daily, questions, rating, trainer
from games.puzzles.models import Attempt, DailyResult
from games.puzzles.puzzle import Puzzle
from games.reasons import Reason
from games.web.credentials import Purpose, token_for
from tests.people import Person, soup
from tests.puzzles.solvers import BEST_ID, ROUTE_ID, SUNDAY, Sheet, answer, go_to, wrong_moves
from tests.races import at_once

pytestmark = pytest.mark.usefixtures("solved")
BEST, ROUTE = f"/puzzles/{BEST_ID}/", f"/puzzles/{ROUTE_ID}/"


def test_a_run_goes_on_and_the_rating_follows_the_answers(person):
    red, ratings, seen = person(), [1000], set()
    for _ in range(6):
        sheet = Sheet(red, "/puzzles/")
        assert f"Your puzzle rating: {ratings[-1]}" in sheet.text
        seen.add(sheet.id)
        assert sheet.solve().headline == "Solved!"
        ratings.append(rating.rating_of(red.player).value)
        assert f"{ratings[-1]} (+{ratings[-1] - ratings[-2]})" in sheet.text
    assert len(seen) == 6
    Sheet(red, "/puzzles/").give_up()
    assert rating.rating_of(red.player).value < ratings[-1]


def test_a_wrong_answer_gets_the_reason_and_a_second_try_does_not_count(person):
    red = person()
    failed = Sheet(red, BEST).fail()
    assert failed.headline == "Not quite"
    assert [b.text for b in failed.page.select(".reason-label b")] == ["Your move", "Best move"]
    before = rating.rating_of(red.player)
    again = Sheet(red, BEST).solve()
    assert again.headline == "Solved!"
    assert "Only your first try counted." in again.text
    assert rating.rating_of(red.player) == before


@pytest.mark.parametrize("act", [Sheet.solve, Sheet.give_up])
def test_the_same_answer_again_shows_no_change_of_rating(person, act):
    red = person()
    assert "Your puzzle rating" in act(Sheet(red, BEST)).text
    assert "Your puzzle rating" not in act(Sheet(red, BEST)).text


def test_an_old_verdict_does_not_show_the_rating_of_its_day(person):
    red, move = person(), answer(Puzzle.from_id(BEST_ID))[0]
    verdict = red.post(BEST, move=move)["Location"]
    assert "Your puzzle rating" not in red.post(BEST, htmx=True, move=move).text
    Sheet(red, ROUTE).give_up()
    assert "Your puzzle rating" not in Sheet(red, verdict).text


def test_a_route_is_played_a_roll_at_a_time_and_ends_at_a_wrong_move(person):
    red = person()
    sheet = Sheet(red, ROUTE)
    first, second, _third = answer(sheet.puzzle)
    assert "Right! 2 moves to go." in sheet.play(first).text
    assert not Attempt.objects.exists()
    sheet.play(next(move for move in sheet.moves if move != second))
    assert f"you cannot finish with {sheet.puzzle.rolls[2].title()}." in sheet.text
    assert len(sheet.page.select(".route-steps li")) == 3
    assert not Attempt.objects.get().solved


def test_htmx_gets_the_table_alone(person):
    response = person().post(BEST, htmx=True, move=answer(Puzzle.from_id(BEST_ID))[0])
    assert [element["id"] for element in soup(response).find_all(recursive=False)] == ["table"]


@pytest.mark.parametrize("fields", [{}, {"move": "PASS"}, {"move": "\0"}, {"played": "x" * 999}])
def test_a_bad_move_is_refused_and_does_not_count(person, fields):
    assert person().post(BEST, **fields).status_code == 422
    assert not Attempt.objects.exists()


@pytest.mark.parametrize("query", ["face=DIG", *(f"mistake={each}" for each in Reason)])
def test_what_is_trained_carries_on_to_the_next_puzzle(person, query):
    sheet = Sheet(person(), f"/puzzles/?{query}").solve()
    assert sheet.page.select_one(".next a")["href"] == f"/puzzles/?{query}"


def test_an_unknown_thing_to_train_is_refused_with_the_choices(person):
    response = person().get("/puzzles/?face=JUMP")
    assert response.status_code == 422
    assert "TIP, HOP, SWAP, AIM, DIG, WILD" in response.text


def test_answers_from_several_devices_at_once_count_once_each(transactional_db, wait):
    go_to(wait, SUNDAY)
    red = Person()
    red.create()
    puzzle, sunday = Puzzle.from_id(BEST_ID), daily.puzzle_of(SUNDAY).puzzle

    def from_a_device(path, **fields):
        device = Person()
        device.client.cookies["guest"] = token_for(red.player, Purpose.COOKIE)
        return lambda: device.post(path, **fields).status_code

    statuses = at_once(
        from_a_device(BEST, move=answer(puzzle)[0]),
        from_a_device(BEST, move=wrong_moves(puzzle)[0]),
        from_a_device(ROUTE, give_up="on"),
        *(from_a_device(f"/puzzles/daily/{SUNDAY}/", move=wrong_moves(sunday)[0]) for _ in "12"),
    )
    assert statuses == [302] * 5
    first, second = Attempt.objects.exclude(number=None).order_by("number")
    assert (first.number, second.number, second.rating_before) == (1, 2, first.rating_after)
    assert len(DailyResult.objects.get().tries) == 1


def test_while_the_solver_works_a_page_says_so_and_the_overview_still_opens(
    person, wait, monkeypatch, tmp_path
):
    go_to(wait, SUNDAY + daily.DAY)
    monkeypatch.setenv("TREEHOUSE_DATA_DIR", str(tmp_path))
    for cached in daily.puzzle_of, questions.find, trainer._make:
        cached.cache_clear()
    for path in BEST, "/puzzles/daily/", "/puzzles/?kind=best":
        assert person().get(path)["Refresh"] == "3"
    assert person().post(BEST, give_up="on").status_code == 503
    assert soup(person().get("/puzzles/archive/")).select(".daily-card")
    assert Sheet(person(), ROUTE).moves
