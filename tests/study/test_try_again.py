import pytest

from tests.people import Shown, soup
from tests.study.reading import said, text


def attempt(game, **query):
    return game.people[0].client.get(f"{game.url}review/1/", query)


def test_it_offers_every_move_and_gives_nothing_away(missed_win):
    response = attempt(missed_win)
    offered = [button["value"] for button in soup(response).select("button[name=move]")]
    assert offered == ["TIP own <S <M <L", "TIP own L> M> S>"]
    assert "%" not in Shown(response).text
    assert "falls to the right" not in said(response)


@pytest.mark.parametrize(
    ("move", "verdict"),
    [
        ("TIP own L> M> S>", "That is the best move."),
        ("TIP own <S <M <L", "That is what was played."),
    ],
)
def test_it_judges_a_guess_and_leaves_the_game_as_it_was(missed_win, move, verdict):
    before = missed_win.history()
    response = attempt(missed_win, move=move)
    assert text(soup(response).select_one("#verdict h2")).startswith(verdict)
    assert Shown(response).rows["1"] == move.removeprefix("TIP own ")
    assert bool(soup(response).select(".reason")) == (verdict == "That is the best move.")
    assert missed_win.history() == before


def test_the_mistake_is_not_called_your_move_once_you_have_found_the_best(missed_win):
    page = soup(attempt(missed_win, move="TIP own L> M> S>"))
    assert [label.text for label in page.select(".reason-label b")] == ["In the game", "Best move"]


@pytest.mark.parametrize("move", ["", "PASS", "\0", "TIP own LMS"])
def test_a_move_that_was_not_on_offer_is_refused(missed_win, move):
    response = attempt(missed_win, move=move)
    assert response.status_code == 422
    assert soup(response).select("button[name=move]")


@pytest.mark.parametrize("number", [0, 2, 3, 999_999_999])
def test_only_a_turn_with_a_move_can_be_tried_again(missed_win, number):
    assert missed_win.people[0].get(f"{missed_win.url}review/{number}/").status_code == 404
