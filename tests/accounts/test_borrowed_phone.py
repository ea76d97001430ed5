"""Ada logs in on the phone of Red, a guest, in each way that there is."""

from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import User

from games.accounts import recent_login
from games.models import Player
from games.play import suspension
from tests.accounts.second_step import BY_PASSKEY, SECOND_STEP, App, Passkey, is_logged_in
from tests.accounts.steps import PASSWORD, log_in, mailed_path, recovery_path, sign_up, text
from tests.club.steps import invitation_path
from tests.people import Person, soup

QUESTION = "/accounts/guest-games/"
NEW_ACCOUNT = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}


def send(phone, path, answer, **fields):
    """Open a page and send its form, choosing "Yes" or "No" if it asks whose the games are."""
    page = soup(phone.get(path))
    for field in page.select("main [name=guest_games], main [name=next]"):
        if field["type"] == "hidden" or field.parent.get_text().split()[0] == f"{answer},":
            fields[field["name"]] = field["value"]
    return phone.post(path, **fields)


def ada():
    return sign_up(Person(), "Ada", email="ada@example.org")


def by_password(phone, answer):
    ada()
    return send(phone, "/accounts/login/?next=/lobby/", answer, login="Ada", password=PASSWORD)


def by_second_step(phone, answer):
    app = App.added_by(ada())
    send(phone, "/accounts/login/?next=/lobby/", answer, login="Ada", password=PASSWORD)
    return phone.post(SECOND_STEP, code=app.next_code())


def by_passkey(phone, answer):
    passkey = Passkey.added_by(ada())
    return phone.post(BY_PASSKEY, credential=passkey.sign(phone, BY_PASSKEY), next="/lobby/")


def by_reset(phone, answer):
    ada().post(mailed_path())
    phone.post("/accounts/password/reset/", email="ada@example.org")
    form = phone.get(f"{mailed_path()}?next=/lobby/").url
    return send(phone, form, answer, password1=PASSWORD, password2=PASSWORD)


def by_admin(phone, answer):
    ada()
    User.objects.update(is_staff=True)
    return phone.post("/admin/login/", username="Ada", password=PASSWORD, next="/lobby/")


def by_signing_up(phone, answer):
    return send(phone, "/accounts/signup/?next=/lobby/", answer, **NEW_ACCOUNT)


def by_invitation(phone, answer):
    return send(phone, f"{invitation_path()}?next=/lobby/", answer, **NEW_ACCOUNT)


@pytest.fixture
def phone(person):
    red = person("Red")
    red.create()
    return red


def holder():
    return Player.objects.get(seats__isnull=False).name


@pytest.mark.parametrize("answer", ["Yes", "No"])
@pytest.mark.parametrize(
    "way",
    [by_password, by_second_step, by_passkey, by_reset, by_admin, by_signing_up, by_invitation],
)
def test_every_way_in_asks_once_and_only_a_yes_moves_the_games(phone, way, answer):
    response = way(phone, answer)
    if way in (by_passkey, by_reset, by_admin):
        assert (urlsplit(response.url).path, holder()) == (QUESTION, "Red")
        assert "playing here as Red?" in text(phone.get(response.url))
        response = send(phone, response.url, answer)
    assert (response.url, phone.player.name) == ("/lobby/", "Ada")
    assert (holder(), phone.look()["you"]) == (("Ada", "1") if answer == "Yes" else ("Red", ""))
    phone.post("/accounts/logout/")
    assert phone.look()["you"] == ("" if answer == "Yes" else "1")
    assert not soup(phone.get("/me/")).select("#visitor-notice")


def test_the_login_page_chooses_no_answer_and_keeps_the_one_given(phone):
    assert not soup(phone.get("/accounts/login/")).select("[name=guest_games][checked]")
    for path in ("/accounts/login/", "/accounts/signup/"):
        chosen = soup(phone.post(path, guest_games="no")).select("[name=guest_games][checked]")
        assert [each["value"] for each in chosen] == ["no"]


@pytest.mark.parametrize("had_another_guest", [False, True])
def test_a_form_drawn_before_this_guest_came_does_not_answer_for_them(
    phone, person, had_another_guest
):
    ada()
    browser = person("Blue")
    if had_another_guest:
        browser.create()
    stale = soup(browser.get("/accounts/login/")).select_one("[name=guest_games]")["value"]
    browser.post(recovery_path(phone))
    sent = browser.post("/accounts/login/", login="Ada", password=PASSWORD, guest_games=stale)
    assert (sent.url, browser.player.seats.count()) == (QUESTION, 0)
    assert browser.post(QUESTION, guest_games=stale).status_code == 422


def test_one_accounts_yes_is_not_anothers(phone, person):
    App.added_by(sign_up(person(), "Bob"))
    send(phone, "/accounts/login/", "Yes", login="Bob", password=PASSWORD)
    assert (urlsplit(by_passkey(phone, None).url).path, holder()) == (QUESTION, "Red")


def test_an_account_suspended_before_its_second_step_takes_nothing(phone):
    app = App.added_by(laptop := ada())
    send(phone, "/accounts/login/", "Yes", login="Ada", password=PASSWORD)
    suspension.impose(laptop.player, "Rude words")
    assert phone.post(SECOND_STEP, code=app.next_code()).status_code == 403
    assert (holder(), is_logged_in(phone)) == ("Red", False)


def test_a_no_can_be_changed_but_only_with_a_recent_password(phone):
    by_password(phone, "No")
    assert soup(phone.get("/me/")).select(f'a[href="{QUESTION}"]')
    session = phone.client.session
    session[recent_login.SESSION_KEY] = 0
    session.save()
    red = Player.objects.get(name="Red")
    assert phone.post(QUESTION, guest_games=red.pk).url.startswith("/accounts/password/confirm/")
    phone.post("/accounts/password/confirm/", password=PASSWORD)
    assert (send(phone, QUESTION, "Yes").url, holder()) == (phone.game_url, "Ada")


def test_the_guest_is_back_when_the_account_is_deleted_or_logged_out_from_afar(phone, person):
    by_password(phone, "No")
    log_in(laptop := person(), "Ada")
    laptop.post("/accounts/logins/", end="all")
    assert phone.look()["you"] == "1"
    send(phone, "/accounts/login/", "No", login="Ada", password=PASSWORD)
    assert phone.post("/accounts/delete/", password=PASSWORD).status_code == 302
    assert phone.look()["you"] == "1"


def test_a_suspended_guest_is_still_there_once_it_is_lifted(phone):
    red = phone.player
    suspension.impose(red, "Rude words")
    by_password(phone, None)
    phone.post("/accounts/logout/")
    suspension.lift(red)
    assert phone.player == red


def test_a_recovery_link_warns_of_the_guest_who_was_set_aside(phone, person):
    by_password(phone, "No")
    (blue := person("Blue")).create()
    warning = text(phone.get(recovery_path(blue)))
    assert "logged in as Ada" in warning
    assert "already has the games of Red" in warning
