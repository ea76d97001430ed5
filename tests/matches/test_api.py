import pytest

from tests.api.programs import Program, refusal

pytestmark = pytest.mark.django_db


@pytest.fixture
def begun():
    red, blue = Program.guest("Red"), Program.guest("Blue")
    game = red.post("games", players=2, rules="basic", first_to=3).json()
    assert red.get(f"matches/{game['match']['id']}").json()["status"] == "waiting"
    return red, blue, blue.post(f"games/{game['id']}/join").json()


def test_a_single_game_has_no_match():
    game = Program.guest().post("games", players=2, rules="basic").json()
    assert (game["match"], game["next_game"]) == (None, None)


@pytest.mark.parametrize("first_to", [0, 16, "3", 2.5, True])
def test_a_bad_length_is_refused(first_to):
    answer = Program.guest().post("games", players=2, rules="basic", first_to=first_to)
    assert refusal(answer) == (422, "bad-field")


def test_a_game_names_its_match_and_the_next_game(begun):
    red, blue, game = begun
    assert (game["next_game"], game["match"]["scores"]) == (None, [0, 0])
    over = red.post(f"games/{game['id']}/resign").json()
    following = blue.get(f"games/{over['next_game']}").json()
    assert over["match"] == {
        "id": game["match"]["id"],
        "first_to": 3,
        "number": 1,
        "scores": [0, 1],
        "winners": [],
        "next_game": following["id"],
    }
    assert (following["status"], following["you"]) == ("playing", 2)
    assert (following["commitment"], following["secret"]) == (over["secret"], None)
    assert following["match"] == over["match"] | {"number": 2, "next_game": None}

    match = Program().get(f"matches/{game['match']['id']}").json()
    assert match["games"] == [game["id"], following["id"]]
    assert (match["status"], match["scores"], match["skill"]) == ("playing", [0, 1], None)


def test_leaving_loses_the_match(begun, solved):
    red, blue, game = begun
    path = f"matches/{game['match']['id']}"
    red.post(f"games/{game['id']}/resign")
    assert refusal(Program().post(f"{path}/resign")) == (401, "unauthorized")
    assert refusal(Program.guest().post(f"{path}/resign")) == (403, "no-seat")
    assert refusal(blue.post(f"{path}/resign", seat=1)) == (403, "forbidden")

    match = blue.post(f"{path}/resign").json()
    assert match == red.get(path).json()
    assert (match["status"], match["winners"], match["left"]) == ("finished", [1], [2])
    assert match["skill"] is None  # Nobody made a move.
    assert red.get(f"games/{game['id']}").json()["match"]["winners"] == [1]
    assert refusal(red.post(f"{path}/resign")) == (409, "not-in-play")
    assert refusal(red.get("matches/nothing")) == (404, "no-such-match")


def test_a_list_of_games_reads_all_their_matches_at_once(begun, django_assert_max_num_queries):
    red, _blue, game = begun
    for _ in range(2):
        game = {"id": red.post(f"games/{game['id']}/resign").json()["next_game"]}
    with django_assert_max_num_queries(4):
        assert len(red.get("games").json()["games"]) == 3
