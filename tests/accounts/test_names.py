"""Who is who: usernames at the table, namesakes, and names that are drawn alike."""

import unicodedata
from importlib import import_module

import pytest
from django.contrib.auth.models import User
from hypothesis import given
from hypothesis import strategies as st

from games.accounts import usernames
from games.accounts.models import UsernameSkeleton
from games.models import Game, Seat
from games.models.lookalikes import skeletons
from games.models.seat_labels import Named, labels
from games.social.models.ratings import Rating
from tests.released import models_before_the_move

PASSWORD = "a tree of three pyramids"
CYRILLIC_PABLO = "P\u0430blo"


def sign_up(browser, username):
    return browser.post(
        "/accounts/signup/", username=username, password1=PASSWORD, password2=PASSWORD
    )


def shown(table):
    return [str(seat) for seat in table.game.seats]


def test_an_account_sits_under_its_username_whatever_it_types(table, member):
    mallow, fern = member("mallow"), member("fern")
    mallow.name, fern.name = "Pablo", "Marta"
    played = table(people=[mallow, fern])
    assert shown(played) == [seat.name for seat in played.game.seats] == ["mallow", "fern"]
    for page in (played.url, f"{played.url}record.txt", "/games/"):
        assert "Pablo" not in fern.get(page).text
    assert played.game.seat(1).profile_url == "/players/mallow/"
    assert not played.game.seat(1).is_guest


def test_those_who_share_an_accounts_device_keep_their_names(table, member):
    played = table(people=[member("mallow")], hotseat="on", names=["Violet"])
    assert shown(played) == ["mallow", "Violet"]
    assert [seat.is_guest for seat in played.game.seats] == [False, True]


def test_a_guests_seats_take_the_username_at_sign_up(table):
    played = table()
    assert played.game.seat(1).is_guest
    sign_up(played.people[0], "mallow")
    assert shown(played) == ["mallow", "Blue"]
    assert '[Player1 "mallow"]' in played.people[1].get(f"{played.url}record.txt").text


def test_deleting_an_account_takes_the_username_off_its_seats(table):
    played = table()
    sign_up(played.people[0], "mallow")
    played.people[0].post("/accounts/delete/", password=PASSWORD)
    seat = played.game.seat(1)
    assert (str(seat), seat.profile_url, seat.is_guest) == ("Anonymous", "", False)


def test_a_name_typed_in_the_first_release_stays_only_in_the_record(table, member):
    played = table(people=[member("mallow"), member("fern")])
    Seat.objects.update(name="Pablo", username="")
    UsernameSkeleton.objects.all().delete()
    import_module("games.migrations.0007_fill_usernames_and_skeletons").fill(
        models_before_the_move(), None
    )
    assert shown(played) == ["mallow", "fern"]
    assert played.game.seat(1).recorded_name == "Pablo"
    assert UsernameSkeleton.objects.filter(text__in=skeletons("rnallow")).exists()


def test_ratings_come_with_the_seats(table, member, django_assert_num_queries):
    played = table(people=[member("mallow"), member("fern")])
    Rating.objects.create(player=played.people[0].player, mu=1612.4)
    assert played.game.seat(1).rating_text == "1612"
    game = Game.objects.get()
    with django_assert_num_queries(1):
        assert [seat.rating_text for seat in game.seat_set.with_ratings()] == ["1612", ""]


@pytest.mark.parametrize(
    ("guests", "accounts", "expected"),
    [
        (["Sam", "Kim"], [], ["Sam", "Kim"]),
        (["Sam", "Kim", "sam"], [], ["Sam 1", "Kim", "sam 2"]),
        (["Pablo"], ["Pablo"], ["Pablo (guest)", "Pablo"]),
        ([CYRILLIC_PABLO], ["Pablo"], [f"{CYRILLIC_PABLO} (guest)", "Pablo"]),
        (["Sam", "Sam"], ["Sam"], ["Sam 1 (guest)", "Sam 2 (guest)", "Sam"]),
        (["Sam", "Sam", "Sam 2"], [], ["Sam (seat 1)", "Sam (seat 2)", "Sam 2 (seat 3)"]),
    ],
)
def test_namesakes_are_told_apart(guests, accounts, expected):
    seats = [Named(name, True) for name in guests] + [Named(name, False) for name in accounts]
    assert list(labels(seats)) == expected


TRICKY = st.sampled_from(["Sam", "sam", "Sam 1", "Sam 2", "Sam (guest)", "Sam (seat 2)"])


@given(st.lists(st.builds(Named, TRICKY, st.booleans()), min_size=2, max_size=4))
def test_no_choice_of_names_makes_two_seats_read_alike(seats):
    assert len({label.casefold() for label in labels(seats)}) == len(seats)


def test_a_guest_cannot_pass_for_the_computer(table, person):
    played = table(people=[person("Easy computer")], bots=["easy"])
    assert shown(played) == ["Easy computer (guest)", "Easy computer"]


@pytest.mark.parametrize(
    ("taken", "wanted"),
    [
        ("Pablo", CYRILLIC_PABLO),
        ("Pablo", "PabIo"),
        ("Pablo", "Pab1o"),
        ("Pablo", "P\u0391BL0"),
        ("mallow", "rnallow"),
        ("Ivan", "\u0456van"),
        ("Zoë", "Zo\u0451"),
        ("\u0441\u043e\u0440\u0435", "cope"),
    ],
)
def test_a_name_drawn_like_a_taken_one_is_refused(member, person, taken, wanted):
    member(taken)
    response = sign_up(person(), wanted)
    assert response.status_code == 422
    assert "looks too much like" in response.text


@pytest.mark.parametrize(
    ("one", "other"), [("Zaneta", "Żaneta"), ("Pablo", "Пабло"), ("李", "季"), ("ann1", "ann2")]
)
def test_names_that_can_be_told_apart_are_not_alike(one, other):
    assert skeletons(one).isdisjoint(skeletons(other))


def test_lookalikes_that_already_have_accounts_each_log_in(person):
    for name in ("Pablo", CYRILLIC_PABLO):
        User.objects.create_user(name, password=PASSWORD)
    for name in ("Pablo", CYRILLIC_PABLO):
        browser = person()
        browser.post("/accounts/login/", login=name, password=PASSWORD)
        assert browser.player.name == name


def test_of_two_lookalikes_checked_at_once_only_one_is_stored(person, monkeypatch):
    monkeypatch.setattr(usernames, "clean_new", str)
    assert sign_up(person(), "Pablo").status_code == 302
    assert sign_up(person(), CYRILLIC_PABLO).status_code == 422
    assert User.objects.get().username == "Pablo"


@pytest.mark.parametrize(
    ("path", "fields", "status"),
    [
        ("/accounts/login/", "login password", 422),
        ("/accounts/signup/", "username email password1 password2", 422),
        ("/accounts/password/reset/", "email", 422),
        ("/admin/login/", "username password", 200),
        ("/challenge/", "username opponent", 422),
        ("/me/email/", "email", 422),
        ("/players/{}/", "", 404),
    ],
)
def test_long_text_is_refused_before_it_is_normalised(person, monkeypatch, path, fields, status):
    text, normalize, lengths = "a" + "\u0301\u0316" * 500, unicodedata.normalize, [0]
    browser = person()

    def measuring(form, given):
        lengths.append(len(given))
        return normalize(form, given)

    monkeypatch.setattr(unicodedata, "normalize", measuring)
    for value in (text, f"a@{text}.org"):
        sent = dict.fromkeys(fields.split(), value) | {"name": "Red"}
        response = browser.post(path, **sent) if fields else browser.get(path.format(value))
        assert response.status_code == status
    assert max(lengths) <= 320
