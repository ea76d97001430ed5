"""Nobody else's act puts a player on a second fast clock, or on a first while they are away."""

from datetime import timedelta
from functools import partial

import pytest

from games import play
from games.models import Game, Status
from games.play import timing
from games.seeks.models import Seek
from games.social.models.ratings import RatingChange
from tests.api.programs import Program, refusal
from tests.people import Person, Table, soup
from tests.play.test_presence import cookies, open_stream
from tests.races import at_once

PUSHED = {"HX-Request": "true", "Live-Pushed": "true"}


@pytest.mark.parametrize(("clock", "counts"), [(15, True), (3599, True), (3600, False)])
def test_a_clock_under_an_hour_is_fast(table, clock, counts):
    people = table(clock=clock).game.people
    assert play.on_fast_clock(people) == (people if counts else set())


@pytest.mark.parametrize(("first_to", "is_free"), [(1, True), (2, False)])
def test_resigning_frees_a_player_unless_their_match_goes_on(table, first_to, is_free):
    game = table(players=3, clock=30, first_to=first_to)
    game.people[0].resign()
    assert (game.people[0].player.pk not in play.on_fast_clock(game.game.people)) == is_free


def link(sender, other, **fields):
    return sender.create(clock=30, **fields)


def lobby_game(sender, other):
    return link(sender, other, public="on")


def challenge(sender, other):
    fields = {"name": sender.name, "username": other.name, "rules": "basic", "clock": 30}
    return sender.post("/challenge/", **fields)["Location"]


def rematch(sender, other):
    last = play.start_between([sender.player, other.player], play.Setup(clock=30))
    play.resign(last.public_id, other.player)
    return sender.post(f"{last.url}rematch/")["Location"]


OFFERS = [link, lobby_game, challenge, rematch]


@pytest.fixture
def ann(member):
    return member("Ann")


@pytest.fixture
def bob(member):
    return member("Bob")


def offer(make, sender, other):
    return Table(make(sender, other), [sender, other])


def start_another(person):
    url = person.create(clock=30)
    Person("Zed").join(url)
    assert Table(url, []).game.status == Status.PLAYING
    return url


@pytest.mark.parametrize("make", OFFERS)
def test_an_offer_starts_at_once_while_its_sender_is_there(ann, bob, make):
    game = offer(make, ann, bob)
    bob.join(game.url)
    assert game.game.status == Status.PLAYING
    assert "you have left" not in ann.look(game.url).text


@pytest.mark.parametrize("make", [link, challenge, rematch])
@pytest.mark.parametrize(
    "come_back",
    [
        lambda game, ann: ann.get(game.url),
        lambda game, ann: ann.get(f"{game.url}table/", htmx=True),
        lambda game, ann: ann.get("/invitations/?here=on"),
        lambda game, ann: Program.acting_for(ann).get("games"),
        lambda game, ann: Program.acting_for(ann).get(f"games/{game.id}"),
        lambda game, ann: open_stream(game, cookie=cookies(ann)),
    ],
)
def test_a_seat_is_kept_until_an_absent_sender_is_back(ann, bob, wait, make, come_back):
    game = offer(make, ann, bob)
    wait(seconds=91)
    assert bob.join(game.url).status_code == 302
    assert "Ann is away" in bob.look().text
    assert game.game.status == Status.WAITING
    come_back(game, ann)
    assert game.game.status == Status.PLAYING


def test_it_does_not_start_for_a_joiner_who_has_gone_meanwhile(ann, bob, wait):
    game = offer(link, ann, bob)
    wait(seconds=91)
    bob.join(game.url)
    wait(seconds=91)
    assert ann.look(game.url)["status"] == "waiting"
    assert bob.look()["status"] == "playing"


@pytest.mark.parametrize("make", OFFERS)
def test_a_hidden_page_is_away_at_once_and_a_push_to_it_proves_nothing(ann, bob, make):
    game = offer(make, ann, bob)
    ann.get("/invitations/?here=off")
    ann.client.get(f"{game.url}table/", headers=PUSHED)
    ann.client.get("/invitations/", headers=PUSHED)
    bob.join(game.url)
    assert game.game.status == Status.WAITING


@pytest.mark.parametrize("make", OFFERS)
def test_a_start_withdraws_the_other_offers_and_both_sides_are_told(ann, bob, make):
    game = offer(make, ann, bob)
    slow = Table(ann.create(clock=3600), [ann])
    begun = start_another(ann)
    assert (game.game.cancellation, slow.game.status) == ("busy", Status.WAITING)
    assert "you have left Play now" in ann.look(begun).text
    assert "Ann began another fast game" in bob.look(game.url).text
    if make is rematch:
        assert "Ann began another fast game" in bob.look(game.game.rematch_of.url).text
    assert bob.join(game.url).status_code == 409


def test_a_start_frees_a_seat_in_an_open_game_and_leaves_invitations_to_be_answered(ann, bob):
    three = Table(bob.create(clock=30, players=3), [bob])
    ann.join(three.url)
    received = offer(challenge, bob, ann)
    start_another(ann)
    assert [seat.name for seat in three.game.seats] == ["Bob"]
    assert (three.game.status, received.game.status) == (Status.WAITING, Status.WAITING)


def test_the_queue_and_the_offers_end_each_other(ann, bob):
    ann.post("/play/")
    begun = start_another(ann)
    assert not Seek.objects.exists()
    assert "you have left" in ann.look(begun).text
    game = offer(link, bob, ann)
    bob.post("/play/")
    cat = Person("Cat")
    url = cat.post("/play/", name="Cat")["Location"]
    assert game.game.cancellation == "busy"
    assert "you have left" in bob.look(url).text
    assert "you have left" not in cat.look(url).text


@pytest.mark.parametrize("make", [link, challenge])
def test_an_offer_made_during_a_fast_game_waits_for_its_end(ann, bob, wait, make):
    first = start_another(ann)
    game = offer(make, ann, bob)
    bob.join(game.url)
    assert ann.look(game.url)["status"] == "waiting"
    ann.post(f"{first}resign/")
    wait(seconds=14)  # Ann reads her result.
    assert bob.look()["status"] == "waiting"
    wait(seconds=2)
    assert bob.look()["status"] == "playing"


def test_the_lobby_hides_and_refuses_a_game_whose_creator_is_playing(ann, bob):
    start_another(ann)
    game = offer(lobby_game, ann, bob)
    assert game.url not in bob.get("/lobby/").text
    assert refusal(Program.acting_for(bob).post(f"games/{game.id}/join")) == (409, "player-away")


@pytest.mark.parametrize("make", OFFERS)
def test_a_players_own_join_works_during_another_fast_game(ann, bob, make):
    game = offer(make, ann, bob)
    start_another(bob)
    bob.join(game.url)
    assert game.game.status == Status.PLAYING


@pytest.mark.django_db(transaction=True)
def test_of_offers_that_are_all_taken_at_once_one_starts():
    sender, others = Program.guest("Ann"), [Program.guest(f"P{n}") for n in range(4)]
    ids = [sender.post("games", players=2, rules="basic", clock=30).json()["id"] for _ in others]
    joins = (partial(each.post, f"games/{id}/join") for each, id in zip(others, ids, strict=True))
    assert {answer.status_code for answer in at_once(*joins)} <= {200, 409}
    assert Game.objects.filter(status=Status.PLAYING).count() == 1


def test_any_page_leads_to_a_table_that_has_just_begun_even_with_no_script(table):
    game = table(clock=30)
    mover = game.mover
    assert soup(mover.get("/invitations/")).select_one("[data-begun]")["href"] == game.url
    assert game.url in soup(mover.get("/rules/")).select_one("noscript meta")["content"]
    game.step(2)
    assert not soup(mover.get("/invitations/")).select("[data-begun]")
    assert not soup(mover.get("/rules/")).select("noscript meta")


def test_a_slow_push_is_given_back_once_and_within_a_bound(table, wait):
    game = table(clock=30)
    deadline = game.game.deadline

    def gain_after(turn, seconds):
        timing.give_back_delay(game.id, turn, timedelta(seconds=seconds))
        return (game.game.deadline - deadline).total_seconds()

    assert [gain_after(0, delay) for delay in (0.1, 3, 3, 2)] == [0, 3, 3, 3]
    assert gain_after(1, 8) == 3
    assert gain_after(0, 600) == 10


@pytest.mark.parametrize(
    ("ask", "is_rated"),
    [
        (lambda game, winner: None, False),
        (lambda game, winner: Person().get(game.url), False),
        (lambda game, winner: winner.client.get(f"{game.url}table/", headers=PUSHED), False),
        (lambda game, winner: winner.get(f"{game.url}table/", htmx=True), True),
        (lambda game, winner: game.mover.get(game.url), True),
        (lambda game, winner: Program.acting_for(winner).get(f"games/{game.id}"), True),
        (lambda game, winner: Program.acting_for(winner).get("games"), True),
        (lambda game, winner: open_stream(game, cookie=cookies(winner)), True),
    ],
)
def test_a_time_out_is_rated_only_if_a_player_reached_the_site(
    table, ann, bob, wait, ask, is_rated
):
    game = table(people=[ann, bob], rated="on", clock=30)
    game.step(2)
    wait(seconds=20)
    bob.get(game.url)
    wait(seconds=5)
    ask(game, bob)
    wait(seconds=5)
    assert play.time_out(game.id).winners == "2"
    assert RatingChange.objects.exists() == is_rated
    assert ("no player was connected" in bob.look().text) != is_rated
    assert Table(ann.post(f"{game.url}rematch/")["Location"], []).game.rated


def test_a_slow_clock_is_rated_with_nobody_there(table, ann, bob, wait):
    game = table(people=[ann, bob], rated="on", clock=3600)
    game.step(2)
    wait(hours=1)
    play.time_out(game.id)
    assert RatingChange.objects.count() == 2
