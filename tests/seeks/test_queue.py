"""The queue, through the API."""

import pytest
from django.contrib.auth.models import User
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from games import play
from games.models import Game, Player
from games.play import players, suspension
from games.seeks import jobs, pairing
from games.seeks.models import Seek, Walkout
from games.seeks.pairing import Seeker
from games.social import blocks
from games.social.models.ratings import Rating
from games.web.models.tokens import ApiToken
from tests.api.programs import Program, refusal
from tests.people import Table

pytestmark = pytest.mark.usefixtures("db", "wait")


class Client(Program):
    """A guest, or with a rating an account."""

    def __init__(self, name, rating=None):
        if rating:
            user = User.objects.create_user(name)
            self.player = Player.objects.get_or_create(user=user, defaults={"name": name})[0]
            Rating.objects.create(player=self.player, mu=rating)
        else:
            self.player = Player.objects.create(name=name)
        super().__init__(ApiToken.objects.issue(self.player))

    def seek(self, **body):
        answer = self.post("seeks", **body)
        assert answer.status_code == 200, answer.json()
        return answer.json()["game"]

    def leave_match(self):
        assert play.leave_contest(self.seek()["id"], self.player).finished


def names(game):
    return [seat["name"] for seat in game["seats"]]


def paired(first, second):
    assert first.seek() is None
    return second.seek()


@pytest.mark.parametrize(("ratings", "rated"), [((1500, 1500), True), ((1500, None), False)])
def test_two_people_get_one_first_to_three_that_is_rated_if_both_are_accounts(ratings, rated):
    red, blue = Client("Red", ratings[0]), Client("Blue", ratings[1])
    assert red.post("seeks", nonce="mine").json() == {"game": None}
    assert red.seek() is None
    game = blue.seek()
    assert (game["status"], game["clock"], game["rated"]) == ("playing", 30, rated)
    assert (game["you"], game["seats"][0]["nonce"], game["public"]) == (2, "mine", False)
    assert (red.seek()["id"], Game.objects.get().first_to) == (game["id"], 3)


def test_it_gives_the_game_in_play_until_the_match_is_over_and_then_waits_again():
    red, blue, green = map(Client, ("Red", "Blue", "Green"))
    ids = [paired(red, blue)["id"]]
    assert green.seek() is None
    green.post("seeks/cancel")
    for _ in range(2):
        play.resign(ids[-1], blue.player)
        ids.append(red.seek()["id"])
    assert ids == list(Game.objects.order_by("pk").values_list("public_id", flat=True))
    play.resign(ids[-1], blue.player)
    assert red.seek() is None
    assert names(green.seek()) == ["Red", "Green"]


@pytest.mark.parametrize(("seconds", "is_there"), [(15, True), (16, False)])
def test_a_place_is_kept_for_fifteen_seconds_from_the_last_call(wait, seconds, is_there):
    red, blue = Client("Red"), Client("Blue")
    for pause in (14, 1, seconds):
        red.seek()
        wait(seconds=pause)
    assert bool(blue.seek()) == is_there


def test_cancelling_leaves_the_queue_but_not_a_match():
    red, blue = Client("Red"), Client("Blue")
    red.seek()
    for _ in range(2):
        assert red.post("seeks/cancel").json() == {"game": None}
    game = paired(blue, red)
    assert blue.post("seeks/cancel").json()["game"]["id"] == game["id"]
    assert blue.seek()["id"] == game["id"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_blocked_pair_never_meets(wait, order):
    red, blue = Client("Red"), Client("Blue")
    blocks.block(*[red.player, blue.player][::order])
    for _ in range(4):
        assert (red.seek(), blue.seek()) == (None, None)
        wait(seconds=10)
    assert Client("Green").seek()


def test_the_nearest_rating_is_chosen_and_the_gap_widens_with_the_wait(wait):
    low, high, top = Client("low", 1300), Client("high", 1560), Client("top", 2400)
    assert (low.seek(), high.seek(), top.seek()) == (None, None, None)
    wait(seconds=4)
    assert names(Client("new", 1500).seek()) == ["high", "new"]
    for _ in range(3):
        assert (low.seek(), top.seek()) == (None, None)
        wait(seconds=6)
    assert names(low.seek()) == ["top", "low"]


seekers = st.builds(Seeker, st.integers(), st.floats(0, 3000), st.floats(0, 40))


@given(seekers, st.lists(seekers, min_size=1, max_size=5))
def test_waiting_longer_never_loses_an_opponent_and_ends_with_the_nearest(seeker, others):
    if pairing.opponent_for(seeker, others):
        later = seeker._replace(seconds_waited=seeker.seconds_waited + 1)
        assert pairing.opponent_for(later, others)
    at_last = pairing.opponent_for(seeker._replace(seconds_waited=20), others)
    assert abs(at_last.rating - seeker.rating) == min(abs(o.rating - seeker.rating) for o in others)


def test_playing_the_computer_keeps_the_place_but_a_fast_game_does_not():
    red, blue, green = map(Client, ("Red", "Blue", "Green"))
    red.seek()
    fast = play.start_between([red.player, green.player], play.Setup(clock=15))
    assert blue.seek() is None
    assert refusal(red.post("seeks")) == (409, "already-playing")
    play.resign(fast.public_id, red.player)
    red.post("games", players=2, rules="basic", bots=["easy"])
    assert names(red.seek()) == ["Blue", "Red"]


def test_a_nonce_that_comes_after_the_first_is_listed_as_unused():
    red, blue = Client("Red"), Client("Blue")
    for nonce in ("first", "first", "second"):
        red.post("seeks", nonce=nonce)
    game_id = blue.post("seeks", nonce="blue").json()["game"]["id"]
    for nonce in ("first", "third"):
        red.post("seeks", nonce=nonce)
    game = Game.objects.find(game_id)
    assert [seat.nonce for seat in game.seats] == ["first", "blue"]
    assert game.unused_nonces == "second third"


@pytest.mark.parametrize(
    "remove", [players.erase, lambda player: suspension.impose(player, "Rude")]
)
def test_a_deleted_or_suspended_player_leaves_the_queue(remove):
    red = Client("Red", 1500)
    red.seek()
    remove(red.player)
    assert not Seek.objects.exists()
    assert Client("Blue").seek() is None


def test_an_account_that_was_suspended_with_no_signal_is_not_paired():
    Client("Red", 1500).seek()
    User.objects.update(is_active=False)
    assert Client("Blue").seek() is None


def test_a_guest_who_signs_up_keeps_their_place_and_then_their_match():
    guest, account, blue = Client("Sam"), Client("sam", 1500), Client("blue", 1500)
    guest.seek()
    players.merge(guest.player, account.player)
    assert blue.seek()["rated"]

    guest, account = Client("Ann"), Client("ann", 2400)
    account.seek()
    game = paired(guest, Client("Bob"))
    players.merge(guest.player, account.player)
    assert account.seek()["id"] == game["id"]


def test_someone_who_keeps_leaving_before_their_first_move_waits_longer_each_time(wait):
    red, blue = Client("Red"), Client("Blue")
    for minutes in (0, 0, 2, 4, 8, 16, 32, 60, 60):
        paired(blue, red)
        red.leave_match()
        if minutes:
            answer = red.post("seeks")
            assert refusal(answer) == (429, "left-too-often")
            assert answer["Retry-After"] == str(minutes * 60)
            wait(minutes=minutes)
    wait(days=1)
    paired(blue, red)
    red.leave_match()
    assert red.seek() is None


def test_running_out_of_time_is_a_walkout_but_not_after_a_move_or_outside_the_queue(wait):
    red, blue = Client("Red"), Client("Blue")
    Table(f"/games/{paired(red, blue)['id']}/", []).step(2)
    red.leave_match()
    friendly = play.start_between([red.player, blue.player], play.Setup(first_to=3, clock=30))
    play.leave_contest(friendly.public_id, red.player)
    assert not Walkout.objects.exists()
    game = paired(red, blue)
    wait(seconds=61)
    play.time_out(game["id"])
    assert Walkout.objects.get().seat.number == game["to_move"]


def test_tidying_keeps_only_the_seeks_of_a_match_in_play(wait):
    red, blue = Client("Red"), Client("Blue")
    paired(red, blue)
    red.leave_match()
    paired(red, Client("Green"))
    Client("Violet").seek()
    wait(days=2)
    jobs.delete_old_seeks_and_walkouts(timezone.now())
    assert {seek.player.name for seek in Seek.objects.all()} == {"Red", "Green"}
    assert not Walkout.objects.exists()
