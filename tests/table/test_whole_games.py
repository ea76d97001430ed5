import pytest

from tests.people import play_out


@pytest.mark.parametrize(("players", "rules"), [(2, "basic"), (3, "publisher"), (4, "basic")])
def test_a_game_is_played_to_a_win_through_the_pages(table, players, rules):
    game = table(players=players, rules=rules)
    end = play_out(*game.people)
    assert {end.rows[winner] for winner in end["winners"].split()} == {end.rows["house"]}
    assert (end["roll"], end["to-move"], end.moves) == ("", "", [])
    assert game.url.encode() in game.people[0].get("/games/").content
    assert game.url.encode() in game.people[-1].get("/").content
