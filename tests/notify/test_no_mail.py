"""A site with no EMAIL_URL says that it sends no mail, and offers nothing that needs it."""

import re

import pytest
from django.contrib.auth.models import User
from django.core.mail import send_mail

from games.notify.models import Delivery
from games.web import site
from tests.accounts.steps import sign_up, text
from tests.people import Person, soup
from tests.servers import Server, wait_for


@pytest.fixture
def stop_mail(settings, post_office):
    def run():
        settings.OUTBOX_BACKEND = site.NO_MAIL_BACKEND

    return run


@pytest.fixture
def owner(member):
    olive = member("Olive")
    User.objects.update(is_staff=True, is_superuser=True)
    return olive


def test_no_page_asks_for_an_address(stop_mail, person, owner):
    stop_mail()
    pages = ["/me/", "/me/notices/", "/me/email/", "/accounts/password/reset/"]
    for who, paths in [
        (person(), [*pages, "/accounts/signup/"]),
        (owner, [*pages, "/desk/", "/desk/health/"]),
    ]:
        for path in paths:
            response = who.get(path)
            assert response.status_code == 200
            assert not soup(response).select("input[type=email], a[href='/me/email/']"), path
    assert "This site sends no mail" in text(owner.get("/me/notices/"))


@pytest.mark.parametrize(
    "path",
    [
        "/me/email/",
        "/me/notices/",
        "/accounts/password/reset/",
        "/desk/health/test-mail/",
        "/desk/health/mail/1/retry/",
    ],
)
def test_what_needs_mail_is_refused(stop_mail, owner, path):
    stop_mail()
    response = owner.post(path, email="olive@example.org", mail="on")
    assert (response.status_code, "This site sends no mail" in response.text) == (409, True)
    assert not Delivery.objects.exists()


@pytest.mark.parametrize("path", ["/accounts/password/reset/", "/accounts/password/reset/done/"])
def test_someone_who_forgot_their_password_is_told_whom_to_ask(
    stop_mail, person, settings, tmp_path, path
):
    stop_mail()
    settings.DATA_DIR = tmp_path
    site.store(site.Site("Oak Club", contact="o@example.org"))
    page = person().get(path)
    assert "the person who runs the site" in text(page)
    assert soup(page).select("main a[href='mailto:o@example.org']")


def test_an_address_posted_at_sign_up_is_kept_but_no_link_is_promised(stop_mail, person):
    stop_mail()
    ada = sign_up(person(), "Ada", email="ada@example.org")
    page = ada.get("/me/email/")
    assert "link" not in text(page)
    assert "Forget the unconfirmed ada@example.org" in text(page)
    assert not Delivery.objects.exists()


def test_a_table_offers_notices_only_if_mail_or_push_can_come(stop_mail, table, settings):
    game = table()
    waiting = game.mover
    game.step()
    game.mover.post(f"{game.url}here/", here="off")

    def offered():
        return "Tell me when it is my turn" in waiting.get(waiting.game_url).text

    assert offered()
    stop_mail()
    assert not offered()
    settings.SITE_URL = "https://club.example.org"
    assert offered()


def test_an_address_from_before_gets_nothing_and_can_be_removed(
    stop_mail, table, person, subscribe, mail_after
):
    game = table()
    red = game.mover
    subscribe(red)
    [notice] = mail_after(minutes=2)
    phone = person()
    phone.post(notice.path("/seat/"))
    stop_mail()
    Delivery.objects.all().delete()
    game.step(2)
    assert (mail_after(minutes=2), Delivery.objects.count()) == ([], 0)
    assert "Get a link by mail" not in text(phone.get("/me/"))
    assert phone.post("/mail/all-games/").status_code == 409
    assert "Game mail" not in text(red.get("/me/")) + text(red.get("/me/notices/"))
    assert soup(red.get("/me/notices/")).select("button[formaction='/me/email/remove/']")


def test_queued_mail_is_not_marked_sent_but_waits_for_a_server(stop_mail, mail_after, settings):
    backend = settings.OUTBOX_BACKEND
    send_mail("Before", "Text", None, ["ada@example.org"])
    stop_mail()
    assert send_mail("After", "Text", None, ["ada@example.org"]) == 0
    mail_after()
    assert Delivery.objects.get().state == "waiting"
    settings.OUTBOX_BACKEND = backend
    assert [letter.subject for letter in mail_after(seconds=5)] == ["Before"]


def test_a_real_site_prints_mail_only_if_asked_to(tmp_path):
    server = Server(tmp_path / "data", {"TREEHOUSE_WORKERS": "1", "EMAIL_URL": "consolemail://"})
    with server:
        ada = sign_up(Person(site=server.url), "Ada")
        ada.post("/me/email/", email="ada@example.org")
        ada.post(wait_for(lambda: re.search(r"/mail/confirm/t/\w+/", server.log))[0])
        assert "Password resets go there" in text(ada.get("/me/email/"))
        server.stop()
        del server.env["EMAIL_URL"]
        server.start()
        reset = Person(site=server.url).post("/accounts/password/reset/", email="ada@example.org")
        assert reset.status_code == 409
    assert "/reset/key/" not in server.log
