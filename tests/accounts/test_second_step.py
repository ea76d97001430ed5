import io
import subprocess
import sys

import pytest
from allauth.mfa.models import Authenticator
from django.contrib.auth.models import User
from django.core.cache import cache
from django.core.management import call_command

from games.accounts import recent_login
from games.play import suspension
from tests.accounts.second_step import (
    ADD_APP,
    ADD_PASSKEY,
    BY_PASSKEY,
    CODES,
    SECOND_STEP,
    App,
    Passkey,
    is_logged_in,
    recovery_codes,
)
from tests.accounts.steps import PASSWORD, log_in, mailed_path, sign_up, text
from tests.people import soup


@pytest.fixture
def ada(person):
    return sign_up(person(), "Ada", email="ada@example.org")


@pytest.fixture
def halfway(person):
    """Makes browsers that have given Ada's password, and no more."""

    def give_password(**options):
        browser = person(**options)
        assert log_in(browser, "Ada")["Location"] == SECOND_STEP
        return browser

    return give_password


def test_the_password_alone_opens_nothing_and_moves_no_seat(ada, person):
    app, guest = App.added_by(ada), person()
    guest.create()
    guest.post("/accounts/login/", login="Ada", password=PASSWORD, next="/lobby/")
    assert (is_logged_in(guest), ada.player.seats.count()) == (False, 0)
    assert guest.post("/me/tokens/new/", name="Bot").status_code == 403
    assert guest.client.get("/api/v1/me").status_code == 401
    assert guest.post(SECOND_STEP, code=app.next_code())["Location"] == "/lobby/"
    assert (is_logged_in(guest), ada.player.seats.count()) == (True, 1)


def test_giving_up_at_the_second_step_keeps_the_guest(ada, person):
    App.added_by(ada)
    guest = person("Red")
    guest.create()
    log_in(guest, "Ada")
    guest.post("/accounts/logout/")
    assert guest.get("/accounts/login/").status_code == 200
    assert soup(guest.get("/me/")).h1.get_text() == "Red"


def test_no_code_works_twice_even_in_another_process(ada, halfway):
    app = App.added_by(ada)
    code, recovery = app.next_code(), recovery_codes(ada)[0]
    for fresh in (code, recovery):
        assert halfway().post(SECOND_STEP, code=fresh).status_code == 302
    for used in (app.first_code, code, f"{code[:3]} {code[3:]}", recovery):
        cache.clear()
        assert halfway().post(SECOND_STEP, code=used).status_code == 422
    assert len(recovery_codes(ada)) == 9


@pytest.mark.parametrize("code", ["", "żółć", "\0", "1" * 5000, "١٢٣٤٥٦"])
def test_a_strange_code_is_only_wrong(ada, halfway, code):
    App.added_by(ada)
    assert halfway().post(SECOND_STEP, code=code).status_code == 422


def test_guesses_are_limited_by_account_but_a_passkey_still_works(ada, halfway):
    app, passkey = App.added_by(ada), Passkey.added_by(ada)
    for number in range(10):
        guesser = halfway(REMOTE_ADDR=f"192.0.2.{number}")
        assert guesser.post(SECOND_STEP, code="12345").status_code == 422
    owner = halfway()
    assert owner.post(SECOND_STEP, code=app.next_code()).status_code == 429
    assert owner.post(SECOND_STEP, credential=passkey.sign(owner, SECOND_STEP)).status_code == 302


@pytest.mark.parametrize("logged_in_as_another", [False, True])
def test_the_admin_does_not_get_round_it(ada, person, logged_in_as_another):
    app = App.added_by(ada)
    User.objects.update(is_staff=True, is_superuser=True)
    browser = sign_up(person(), "Bob") if logged_in_as_another else person()
    sent = browser.post("/admin/login/", username="Ada", password=PASSWORD)
    assert (sent["Location"], browser.get("/admin/").status_code) == (SECOND_STEP, 302)
    assert browser.post(SECOND_STEP, code=app.next_code())["Location"] == "/admin/"
    assert browser.get("/admin/").status_code == 200
    for path in ("/admin/mfa/authenticator/", "/admin/usersessions/usersession/"):
        assert browser.get(path).status_code == 404


def test_a_password_reset_does_not_get_round_it(ada, person):
    ada.post(mailed_path())
    App.added_by(ada)
    browser = person()
    browser.post("/accounts/password/reset/", email="ada@example.org")
    new = {"password1": "two large pyramids", "password2": "two large pyramids"}
    assert browser.post(browser.get(mailed_path())["Location"], **new)["Location"] == SECOND_STEP
    assert not is_logged_in(browser)


def test_a_repeated_sign_up_does_not_get_round_it(ada, person):
    App.added_by(ada)
    browser = person()
    browser.client.cookies["guest"] = f"999999-0-{'0' * 40}"
    browser.post("/accounts/signup/", username="Ada", password1=PASSWORD, password2=PASSWORD)
    assert not is_logged_in(browser)


def test_turning_it_on_ends_other_logins_and_shows_the_codes(ada, person):
    other, app = person(), App(ada)
    log_in(other, "Ada")
    assert App(ada).key == app.key  # The page was reloaded.
    assert ada.post(ADD_APP, code=app.code(3000)).status_code == 422
    assert ada.post(ADD_APP, code=app.code())["Location"] == CODES
    assert (is_logged_in(ada), is_logged_in(other)) == (True, False)


def test_new_recovery_codes_replace_the_old(ada, halfway):
    App.added_by(ada)
    old = recovery_codes(ada)
    ada.post(CODES)
    assert halfway().post(SECOND_STEP, code=old[0]).status_code == 422
    assert halfway().post(SECOND_STEP, code=recovery_codes(ada)[0]).status_code == 302


def test_removing_the_last_way_turns_it_off_and_only_its_owner_can(ada, person):
    App.added_by(ada), Passkey.added_by(ada, "<b>Phone</b>")
    overview = ada.get("/accounts/second-step/")
    assert "<b>Phone</b>" in text(overview)
    first, last = (link["href"] for link in soup(overview).select("a[href$='/remove/']"))
    sign_up(person(), "Bob").post(last)
    ada.post(first)
    assert "turns the second step off" in text(ada.get(last))
    ada.post(last)
    assert not Authenticator.objects.exists()
    assert log_in(person(), "Ada")["Location"] == "/"


def test_an_old_login_must_give_the_password_again(ada):
    App.added_by(ada)
    session = ada.client.session
    session[recent_login.SESSION_KEY] = 0
    session.save()
    remove = f"/accounts/second-step/{Authenticator.objects.get(type='totp').pk}/remove/"
    confirm = "/accounts/password/confirm/"
    for path in (CODES, ADD_APP, ADD_PASSKEY, remove, "/accounts/username/"):
        assert {ada.get(path).url, ada.post(path).url} == {f"{confirm}?next={path}"}
    assert ada.post(confirm, password="a guess", next=CODES).status_code == 422
    assert ada.post(confirm, password=PASSWORD, next=CODES)["Location"] == CODES
    assert len(recovery_codes(ada)) == 10


def test_a_passkey_logs_in_alone_only_with_its_pin_and_only_once(ada, person):
    passkey, browser = Passkey.added_by(ada), person()
    unchecked = passkey.sign(browser, BY_PASSKEY, checks_pin=False)
    assert browser.post(BY_PASSKEY, credential=unchecked).status_code == 422
    signed = passkey.sign(browser, BY_PASSKEY)
    assert browser.post(BY_PASSKEY, credential=signed, next="/lobby/")["Location"] == "/lobby/"
    eavesdropper = person()
    eavesdropper.get(BY_PASSKEY)
    eavesdropper.post(BY_PASSKEY, credential=signed)
    assert (is_logged_in(browser), is_logged_in(eavesdropper)) == (True, False)


def test_another_accounts_passkey_is_refused(ada, person, halfway):
    Passkey.added_by(ada)
    bobs, browser = Passkey.added_by(sign_up(person(), "Bob")), halfway()
    refusal = browser.post(SECOND_STEP, credential=bobs.sign(browser, SECOND_STEP))
    assert (refusal.status_code, "passkey was not accepted" in text(refusal)) == (422, True)


def test_a_suspended_account_is_told_why_its_passkey_does_not_log_in(ada, person):
    passkey, browser = Passkey.added_by(ada), person()
    suspension.impose(ada.player, "Rude words")
    refusal = browser.post(BY_PASSKEY, credential=passkey.sign(browser, BY_PASSKEY))
    assert (refusal.status_code, "Rude words" in text(refusal)) == (403, True)


def test_what_is_not_a_passkey_is_refused(ada, person, halfway):
    Passkey.added_by(ada)
    shapes = ["", "x", "1", '"a"', "[1]", '{"id": 1}', '{"response": []}', "[" * 20000]
    shapes.append('{"rawId": "AA", "response": {"clientDataJSON": "e30", "attestationObject": ""}}')
    for browser, path in [(ada, ADD_PASSKEY), (person(), BY_PASSKEY), (halfway(), SECOND_STEP)]:
        assert {browser.post(path, credential=shape).status_code for shape in shapes} == {422}


def test_the_server_can_turn_it_off(ada, person):
    App.added_by(ada)
    call_command("remove_second_step", "ada", stdout=io.StringIO())
    assert log_in(person(), "Ada")["Location"] == "/"


def test_a_login_that_waits_for_a_removed_second_step_can_start_again(ada, halfway):
    App.added_by(ada)
    browser = halfway()
    call_command("remove_second_step", "ada", stdout=io.StringIO())
    page = browser.client.get(SECOND_STEP, follow=True)
    assert page.redirect_chain == [("/accounts/login/", 302)]
    log_in(browser, "Ada")
    assert is_logged_in(browser)


def test_an_unfinished_second_step_keeps_nobody_else_out_of_that_browser(ada, halfway):
    App.added_by(ada)
    assert sign_up(halfway(), "Bob").player.name == "Bob"


def test_wrong_codes_from_elsewhere_do_not_lock_out_a_known_browser(ada, halfway):
    app, thief = App.added_by(ada), halfway()
    ada.post("/accounts/logout/")
    assert [thief.post(SECOND_STEP, code="12345").status_code for _ in range(11)][-1] == 429
    log_in(ada, "Ada")
    ada.post(SECOND_STEP, code=app.next_code())
    assert is_logged_in(ada)


@pytest.mark.parametrize(
    ("host", "site_url", "offer"),
    [
        ("localhost:8000", "", "passkeys"),
        ("127.0.0.1:8000", "https://games.example.org", "passkeys"),
        ("127.0.0.1:8000", "", "http://localhost:8000/accounts/second-step/"),
        ("[::1]:8000", "", "http://localhost:8000/accounts/second-step/"),
        ("127.0.0.1:8000", "http://127.0.0.1:8000", "nothing"),
        ("192.168.1.7:8000", "", "nothing"),
        ("192.168.1.7", "https://192.168.1.7", "nothing"),
        ("attic.local:8000", "", "nothing"),
    ],
)
def test_passkeys_are_offered_only_where_browsers_allow_them(
    person, settings, host, site_url, offer
):
    settings.ALLOWED_HOSTS, settings.SITE_URL_IS_SET = ["*"], bool(site_url)
    settings.SITE_URL = site_url or settings.SITE_URL
    browser, works = person(HTTP_HOST=host), offer == "passkeys"
    assert ("passkey" in text(browser.get("/accounts/login/"))) == works
    assert bool(soup(browser.get(BY_PASSKEY)).select("[data-passkey] button")) == works
    overview = soup(sign_up(browser, "Ada").get("/accounts/second-step/"))
    assert bool(overview.select(f"a[href='{ADD_PASSKEY}']")) == works
    links = [each["href"] for each in overview.select("#no-passkeys-here a")]
    assert links == ([offer] if offer.startswith("http") else [])


def test_an_idle_process_does_not_load_fido2():
    script = (
        "import django, sys; django.setup(); import treehouse_site.urls; "
        "print('fido2' in sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert loaded.stdout.strip() == b"False"
