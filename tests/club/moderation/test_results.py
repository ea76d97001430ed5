import pytest

from games import play, record
from games.club.models import StaffAct
from games.models import Game, Move
from games.play.audit import audit
from games.play.contests import Contest
from games.social.models.ratings import Rating, RatingChange
from tests.accounts.steps import text
from tests.people import Table, soup


def standing():
    rows = Rating.objects.order_by("player")
    return [(rating.points, rating.games, rating.wins) for rating in rows]


def stored_changes():
    return list(RatingChange.objects.order_by("pk").values())


def moves():
    return list(Move.objects.order_by("pk").values())


@pytest.fixture
def pair(member):
    return [member("Ada"), member("Bob")]


@pytest.fixture
def rated(table, pair):
    """Plays a rated contest that Bob gives up, and returns its first game."""

    def contest(first_to=1):
        ada, bob = (each.player for each in pair)
        game = play.start_between([ada, bob], play.Setup(rated=True, first_to=first_to))
        Table(game.url, pair).step(2)
        play.resign(game.public_id, ada if first_to > 1 else bob)
        if first_to > 1:
            play.leave_contest(game.public_id, bob)
        return game

    return contest


def decide(staff, game, act, **fields):
    return staff.post(f"/desk/games/{game.public_id}/", act=act, why="Arranged", **fields)


@pytest.mark.parametrize("first_to", [1, 3])
def test_voiding_gives_the_points_back_once_and_can_be_undone(rated, moderator, pair, first_to):
    rated()
    before, game = standing(), rated(first_to)
    after, played, changes = standing(), moves(), stored_changes()
    assert after != before
    assert [decide(moderator, game, "void").status_code for _ in range(2)] == [302, 409]
    assert standing() == before
    assert not any(each.rated for each in Contest(Game.objects.get(pk=game.pk)).games)
    assert all("Arranged" in text(each.get("/me/notes/")) for each in pair)
    assert [decide(moderator, game, "restore").status_code for _ in range(2)] == [302, 409]
    assert (standing(), moves(), stored_changes()) == (after, played, changes)
    assert not Game.objects.filter(rated=False).exists()
    assert {act.act for act in StaffAct.objects.all()} == {"voided", "voiding-undone"}


def test_later_results_keep_their_points(rated, moderator):
    first = rated()
    gained = standing()[0][0] - 1500
    rated()
    points = standing()[0][0]
    decide(moderator, first, "void")
    assert standing()[0] == (points - gained, 1, 1)


@pytest.mark.parametrize("order", [[0], [0, 1], [1, 0]])
def test_voiding_every_result_leaves_no_rating_and_undoing_brings_all_of_it_back(
    rated, moderator, order
):
    games = [rated() for _ in order]
    after = list(Rating.objects.order_by("pk").values())
    for game in games:
        decide(moderator, game, "void")
    assert standing() == []
    for index in order:
        decide(moderator, games[index], "restore")
    assert list(Rating.objects.order_by("pk").values()) == [pytest.approx(each) for each in after]


def test_an_unrated_game_cannot_be_voided_or_made_rated(table, moderator):
    game = table()
    for _stage in ("in play", "over"):
        assert {decide(moderator, game.game, act).status_code for act in ("void", "restore")} == {
            409
        }
        game.people[0].resign()
    assert not game.game.rated


@pytest.mark.parametrize(("first_to", "turns"), [(1, 0), (1, 3), (3, 3)])
def test_ending_a_stuck_game_keeps_its_moves_and_its_record_verifies(
    moderator, pair, solved, first_to, turns
):
    setup = play.Setup(rated=True, first_to=first_to)
    game = play.start_between([each.player for each in pair], setup)
    Table(game.url, pair).step(turns)
    played = moves()
    assert [decide(moderator, game, "end").status_code for _ in range(2)] == [302, 409]
    contest = Contest(Game.objects.get())
    assert (contest.finished, contest.winners, standing(), moves()) == (True, (), [], played)
    assert "run this site ended the game" in text(pair[0].get(game.url))
    written = pair[0].get(f"{game.url}record.txt").text
    record.verify(next(iter(record.read(written))))
    if turns:
        assert pair[0].post("/games/import/", record=written).status_code == 302
        assert pair[0].get(f"{game.url}review/").status_code == 200
    for page in ("dice/", "moves/", f"turns/{turns}/"):
        assert pair[0].client.get(f"{game.url}{page}", follow=True).status_code == 200, page
    assert [fault for _game, fault in audit() if fault] == []


def test_a_game_that_has_moved_on_since_the_page_was_shown_is_not_ended(table, moderator):
    game = table()
    seen = soup(moderator.get(f"/desk/games/{game.id}/")).select_one("[name=seen]")["value"]
    game.step()
    assert decide(moderator, game.game, "end", seen=seen).status_code == 409
    assert not game.game.finished


def test_a_moderator_does_not_judge_their_own_game(table, moderator, owner):
    game = table(people=[moderator, owner]).game
    assert [decide(staff, game, "end").status_code for staff in (moderator, owner)] == [403, 302]


def test_a_game_is_found_by_its_link_and_listed_once_it_is_stuck(table, moderator, wait):
    def find(typed=""):
        return moderator.client.get("/desk/games/", {"q": typed})

    game = table()
    table(clock=14 * 86400), table(bots=["easy"]), table(hotseat="on")
    for typed in (game.id, f"Look: https://example.org{game.url}turns/2/"):
        assert find(typed).url == f"/desk/games/{game.id}/"
    assert find("A" * 16).status_code == 404
    assert soup(find()).select("#games a") == []
    wait(days=4)
    assert [link["href"] for link in soup(find()).select("#games a")] == [f"/desk/games/{game.id}/"]
