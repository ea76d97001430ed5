import pytest

from games.study import performances, summary
from games.study.figures import percent, points
from games.study.stored import review_of, table_for
from tests.people import soup


def figures(person, table):
    response = person.get(f"{table.url}summary/", htmx=True)
    assert response.status_code == 200
    return [figure.get_text() for figure in soup(response).select(".figure")]


def reviewed(game, seat):
    review = review_of(table_for(game.rules), game, list(game.moves.all()))
    return [percent(review.accuracy(seat)), points(review.balance(seat).luck, 0)]


def test_each_player_gets_the_figures_of_the_review_before_and_after_they_are_stored(
    table, monkeypatch
):
    played = table()
    played.step(6)
    game = played.play_out()
    expected = [reviewed(game, 1), reviewed(game, 2)]
    assert [figures(person, played) for person in played.people] == expected
    monkeypatch.setattr(summary, "MAX_TURNS_REVIEWED", 5)
    assert figures(played.people[0], played) == []
    performances.work_out_due()
    assert [figures(person, played) for person in played.people] == expected


def test_the_worst_move_is_no_accuracy_and_no_move_has_none(missed_win):
    red, blue = missed_win.people
    assert figures(red, missed_win)[0] == "0%"
    assert figures(blue, missed_win)[0] == "–"


@pytest.mark.parametrize("players", [3, 4])
def test_at_one_device_every_seat_is_shown_and_more_than_two_are_estimates(table, players):
    played = table(players=players, hotseat="on")
    played.step(3 * players)
    game = played.play_out()
    expected = [f"≈\xa0{f}" for seat in range(1, players + 1) for f in reviewed(game, seat)]
    assert figures(played.people[0], played) == expected


def test_it_is_empty_for_a_watcher_and_while_the_solver_is_not_ready(
    missed_win, person, tmp_path, monkeypatch
):
    assert figures(person(), missed_win) == []
    monkeypatch.setenv("TREEHOUSE_DATA_DIR", str(tmp_path))
    assert figures(missed_win.people[0], missed_win) == []


def test_a_game_in_play_has_none_and_without_scripts_it_leads_to_the_review(table):
    played = table()
    red = played.people[0]
    assert red.get(f"{played.url}summary/", htmx=True).status_code == 409
    red.resign()
    assert red.get(f"{played.url}summary/")["Location"] == f"{played.url}review/"
