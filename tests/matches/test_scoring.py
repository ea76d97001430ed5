import pytest

from games.scoring import after_game


@pytest.mark.parametrize(
    ("wins", "game_winners", "departed", "expected"),
    [
        ((0, 0), [2], [], ((0, 1), None)),
        ((2, 2), [1], [], ((3, 2), (1,))),
        ((1, 1, 0), [1, 3], [], ((2, 1, 1), None)),
        ((2, 2, 1), [1, 2, 3], [], ((3, 3, 2), (1, 2))),
        ((2, 0), [2], [1], ((2, 1), (2,))),
        ((2, 2, 0), [3], [1], ((2, 2, 1), (2,))),
        ((2, 1, 0), [3], [1], ((2, 1, 1), (2, 3))),
        ((2, 1), [], [], ((2, 1), ())),
        ((0, 2, 1), [], [1], ((0, 2, 1), ())),
    ],
)
def test_the_score_of_a_first_to_three(wins, game_winners, departed, expected):
    assert after_game(wins, 3, game_winners, departed) == expected
