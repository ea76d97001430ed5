"""Each bar says how near its player is to a win, unless the game is plain."""

import pytest

from games import play
from games.models import Game
from games.rules import ALL_TRIOS, Action, Position, RuleSet, ways
from games.table import nearness
from games.table.scene import Scene
from tests.people import soup

HELP = "[data-away], [data-wins-on], .nearness, [data-needs], [data-needed], .throw"


def bars(shown):
    return {
        row["data-row"]: (row["data-away"], row["data-wins-on"], words_in(row))
        for row in shown.element.select("[data-away]")
    }


def words_in(row):
    return " ".join(word for each in row.select(".nearness") for word in each.text.split())


@pytest.mark.parametrize("rules", RuleSet)
def test_away_is_one_more_than_after_the_best_action(rules):
    def away(own, house):
        return nearness.of(Position(rules, house, (own,), to_move=1), 1).away

    for house in ALL_TRIOS[::41]:
        for own in ALL_TRIOS:
            after = (away(way.result, house) for a in Action for way in ways(rules, a, own))
            assert away(own, house) == (0 if own == house else 1 + min(after))


def test_players_and_watchers_see_the_moves_and_then_the_faces(table, person):
    game = table(players=3)
    game.arrange("HOP", "L> M> S>", "LMS", "L> M S>", "L M S>")
    for reader in (*game.people, person()):
        assert bars(reader.look(game.url)) == {
            "1": ("1", "TIP WILD", "wins on Tip Wild"),
            "2": ("1", "TIP AIM WILD", "wins on Tip Aim Wild"),
            "3": ("2", "", "2 moves away"),
        }


def test_a_roll_that_wins_by_changing_the_house_counts(table):
    game = table()
    game.arrange("SWAP", "LMS", "L> M> S>", "S M L")
    away, faces, words = bars(game.mover.look())["1"]
    assert int(away) > 1
    assert (faces, words) == ("TIP WILD", "wins on Tip Wild")


def test_a_bar_is_silent_before_the_start_and_once_its_player_is_out(table, person):
    host = person()
    host.create()
    assert [words for *_, words in bars(host.look()).values()] == ["", ""]
    game = table(players=3)
    game.people[2].resign()
    assert [seat for seat, (*_, words) in bars(game.mover.look()).items() if not words] == ["3"]


@pytest.mark.parametrize("field", ["plain", "rated", "in_tournament"])
def test_a_plain_game_gives_no_help_on_any_page_until_it_is_over(table, person, field):
    game = table()
    game.step()
    game.arrange("HOP", "L> M> S>", "LMS", "LMS")
    Game.objects.update(**{field: True})
    assert person().get(f"/api/v1/games/{game.id}").json()["plain"]
    for reader in (*game.people, person()):
        for path in ("", "table/", "turns/0/", "turns/1/"):
            assert not soup(reader.get(game.url + path)).select(HELP)
    game.mover.resign()
    assert len(bars(game.people[0].look(f"{game.url}turns/0/"))) == 2


def test_plain_lasts_through_a_match_and_its_rematch(table):
    game = table(plain="on", first_to=2, hotseat="on")
    [red] = game.people
    for _ in range(2):
        latest = Game.objects.latest("pk")
        play.resign(latest.public_id, red.player, 2)
    assert red.post(f"{latest.url}rematch/").status_code == 302
    assert list(Game.objects.values_list("plain", flat=True)) == [True] * 3


def test_a_challenge_can_be_plain_and_is_not_taken_for_one_that_is_not(member):
    red, blue = member("Red"), member("Blue")
    red.post("/challenge/", name="Red", username="Blue", rules="basic", plain="on")
    blue.post("/challenge/", name="Blue", username="Red", rules="basic")
    assert list(Game.objects.values_list("plain", "status")) == [(True, "waiting")]


@pytest.mark.parametrize("asked", [{}, {"plain": False}, {"plain": True}])
def test_the_api_takes_plain(client, db, asked):
    def post(path, body, **headers):
        return client.post(f"/api/v1/{path}", body, "application/json", headers=headers).json()

    token = post("guests", {"name": "Red"})["token"]
    body = {"players": 2, "rules": "basic", **asked}
    assert post("games", body, Authorization=f"Bearer {token}")["plain"] == any(asked.values())


@pytest.mark.parametrize(
    ("fields", "thrown"),
    [({}, True), ({"clock": 61}, True), ({"clock": 60}, False), ({"plain": "on"}, False)],
)
def test_a_roll_that_could_win_waits_for_a_throw_but_no_move_does(table, fields, thrown):
    game = table(**fields)
    assert not game.mover.look().element.select(".throw")
    game.arrange("SWAP", "L> M> S>", "LMS", "S M L")
    red, blue = game.people
    assert bool(red.look().element.select(".throw")) == thrown
    assert blue.look().element.get("data-needs") == ("TIP WILD" if thrown else None)
    assert red.look()["roll"] == "SWAP"
    assert Scene(game.game, red.player).open_roll == (None if thrown else "SWAP")
    red.move(red.look().moves[0], 0)
    assert bool(blue.look().element.select('.log [data-needed="TIP WILD"]')) == thrown
