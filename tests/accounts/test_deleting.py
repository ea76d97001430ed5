from django.contrib.auth.models import User

from games import play
from games.models import Ended, Game, Status
from games.play import players
from games.web.models.tokens import ApiToken
from tests.accounts.steps import PASSWORD, log_in, sign_up, text


def delete(person, password=PASSWORD):
    return person.post("/accounts/delete/", password=password)


def test_it_takes_the_password(person):
    ada = sign_up(person(), "Ada")
    ada.create()
    assert "You have 1 game that is not over" in text(ada.get("/accounts/delete/"))
    assert delete(ada, "wrong").status_code == 422
    assert delete(person()).url.startswith("/accounts/login/")
    assert User.objects.exists()


def test_its_games_stay_under_an_anonymous_name(table, person):
    ada = sign_up(person("Lovelace"), "Lovelace", email="lovelace@example.org")
    token = ApiToken.objects.issue(ada.player)
    game = table(people=[ada, person("Blue")])
    winners = game.play_out().winners
    assert delete(ada).status_code == 302
    blue = game.people[1]
    assert blue.look()["winners"] == winners
    for path in (game.url, "/games/", f"{game.url}record.txt", f"/api/v1/games/{game.id}"):
        page = blue.get(path).getvalue().decode()
        assert "Anonymous" in page
        assert "lovelace" not in page.lower()
    assert ada.look()["you"] == ""
    assert ApiToken.objects.holder(token) is None
    assert log_in(ada, "Lovelace").status_code == 422
    assert not sign_up(person(), "Lovelace", email="lovelace@example.org").player.seats.exists()


def test_no_opponent_is_left_waiting(table, person):
    ada, blue = sign_up(person(), "Ada"), person("Blue")
    duel = table(people=[ada, blue])
    trio = table(players=3, people=[ada, blue, person("Green")])
    table(players=4, hotseat="on", people=[ada])
    ada.create()
    joined = blue.create(players=3)
    ada.join(joined)
    play.create(blue.player, "Blue", play.Setup(invited=[ada.player]))
    erased = ada.player
    delete(ada)
    assert (duel.game.winners, duel.history()) == ("2", ["RESIGN"])
    waiting = Game.objects.get(status=Status.WAITING)
    assert (waiting.get_absolute_url(), waiting.people) == (joined, {blue.player.pk})
    assert list(Game.objects.filter(status=Status.PLAYING)) == [trio.game]
    assert Game.objects.filter(ended=Ended.CANCELLED).count() == 2
    assert not erased.awaiting.exists()
    assert trio.play_out().winners in ("2", "3", "2 3")


def test_a_request_that_read_the_player_before_the_deletion_can_repeat_it(person):
    ada = sign_up(person(), "Ada")
    read_earlier = ada.player
    ada.post("/accounts/delete/", password=PASSWORD)
    players.erase(read_earlier)
    assert (read_earlier.name, read_earlier.user) == ("", None)


def test_the_last_owner_must_hand_over_first(person):
    ada, bob = sign_up(person(), "Ada"), sign_up(person(), "Bob")
    User.objects.update(is_staff=True, is_superuser=True)
    assert delete(ada).status_code == 302
    assert "The site needs an owner" in text(bob.get("/accounts/delete/"))
    assert (delete(bob).status_code, bob.player.name) == (409, "Bob")
