"""A player has one address, and at most one that waits. No act on one of them loses the other."""

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import User
from django.core.management import call_command

from games.accounts import addresses
from tests.accounts.steps import log_in, sign_up, text
from tests.people import soup

OLD, NEW = "old@example.org", "new@example.org"


def held(person):
    mailbox = addresses.mailbox_of(person.player)
    return mailbox.address, mailbox.asked_address


def link_to(address, letters):
    return next(letter for letter in letters if letter.to == [address]).path("/confirm/")


@pytest.fixture(params=["guest", "account"])
def ada(request, person, subscribe):
    ada = person("Ada") if request.param == "guest" else sign_up(person(), "Ada")
    subscribe(ada, OLD)
    return ada


@pytest.mark.parametrize("fields", [{}, {"address": NEW}])
def test_removing_a_mistyped_address_keeps_the_confirmed_one(ada, mail_after, fields):
    ada.post("/me/email/", email=NEW)
    link = link_to(NEW, mail_after())
    ada.post("/me/email/remove/", **fields)
    assert held(ada) == (OLD, "")
    assert (ada.post(link).status_code, mail_after()) == (404, [])


def test_each_button_removes_only_the_address_that_it_names(ada, mail_after):
    ada.post("/me/email/", email=NEW)
    link = link_to(NEW, mail_after())
    buttons = soup(ada.get("/me/email/")).select("button[name=address]")
    assert [button["value"] for button in buttons] == [NEW, OLD]
    for _ in range(2):
        ada.post("/me/email/remove/", address=OLD)
        assert held(ada) == ("", NEW)
    ada.post(link)
    assert held(ada) == (NEW, "")


@pytest.mark.parametrize("remove_first", [False, True])
def test_a_new_address_does_not_undo_an_unsubscribe(ada, mail_after, remove_first):
    ada.post("/me/notices/", mail="off")
    if remove_first:
        ada.post("/me/email/remove/")
    ada.post("/me/email/", email=NEW)
    link = link_to(NEW, mail_after())
    ada.post(link)
    assert "Game mail stays off" in text(ada.get(link))
    assert f"Your address is {NEW}. Game mail is off." in text(ada.get("/me/email/"))


def test_giving_the_confirmed_address_again_sends_nothing_and_drops_the_other(ada, mail_after):
    ada.post("/me/email/", email=NEW)
    link = link_to(NEW, mail_after())
    ada.post("/me/email/", email=OLD.upper())
    assert (held(ada), mail_after(), ada.get(link).status_code) == ((OLD, ""), [], 404)
    assert "not confirmed" not in text(ada.get("/me/email/"))


def test_an_address_outlasts_its_link_and_the_page_offers_another(ada, mail_after):
    ada.post("/me/email/", email=NEW)
    assert "Open the link that we sent" in text(ada.get("/me/email/"))
    mail_after(days=3)
    assert f"{NEW} is not confirmed yet. Send it a link" in text(ada.get("/me/email/"))


@pytest.mark.parametrize("sent", [True, False])
@pytest.mark.parametrize("has_account", [True, False])
def test_a_guests_waiting_address_follows_them_and_its_link_gives_only_game_mail(
    person, mail_after, has_account, sent
):
    if has_account:
        sign_up(person(), "Ada")
    red = person()
    red.post("/me/email/", email=NEW)
    letters = mail_after() if sent else []
    (log_in if has_account else sign_up)(red, "Ada")
    assert held(red) == ("", NEW)
    person().post(link_to(NEW, letters + mail_after()))
    assert (held(red), addresses.owner(NEW)) == ((NEW, ""), None)


def test_signing_up_with_the_waiting_address_makes_its_first_link_the_accounts(person, mail_after):
    red = person()
    red.post("/me/email/", email=NEW)
    link = link_to(NEW, mail_after())
    sign_up(red, "Ada", email=soup(red.get("/accounts/signup/")).select_one("#id_email")["value"])
    red.post(link)
    assert addresses.owner(NEW).username == "Ada"


def test_a_guests_confirmed_address_never_reads_not_confirmed(person, subscribe, mail_after):
    red = person()
    subscribe(red, OLD)
    sign_up(red, "Ada", email=OLD)
    assert "not confirmed" not in (text(red.get("/me/email/")) + text(red.get("/me/"))).lower()
    red.post(link_to(OLD, mail_after()))
    assert (held(red), addresses.owner(OLD).username) == ((OLD, ""), "Ada")


def test_a_guests_unsubscribe_outlives_signing_up(person, subscribe, mail_after):
    red = person()
    subscribe(red, OLD)
    red.post("/me/notices/", mail="off")
    sign_up(red, "Ada", email=OLD)
    red.post(link_to(OLD, mail_after()))
    assert "Game mail is off" in text(red.get("/me/email/"))


def test_a_guests_link_cannot_replace_an_accounts_own_address(person, subscribe, mail_after):
    subscribe(sign_up(person(), "Ada"), OLD)
    red = person()
    red.post("/me/email/", email=NEW)
    link = link_to(NEW, mail_after())
    log_in(red, "Ada")
    assert (red.post(link).status_code, held(red)) == (404, (OLD, ""))


def test_a_new_address_ends_the_reset_links_that_went_to_the_old_one(person, subscribe, mail_after):
    ada = sign_up(person(), "Ada")
    subscribe(ada, OLD)
    person().post("/accounts/password/reset/", email=OLD)
    link = mail_after()[0].path("/reset/")
    ada.post("/me/email/", email=NEW)
    assert person().get(link).status_code == 302
    ada.post(link_to(NEW, mail_after()))
    assert person().get(link).status_code == 404


def test_a_sign_up_whose_link_is_over_the_limit_promises_none(person, mail_after, settings):
    settings.RATE_LIMITS = True
    for _ in range(5):
        person().post("/me/email/", email=NEW)
    page = sign_up(person(), "Ada", email=NEW).get("/me/email/")
    assert "Send it a link" in text(page)
    assert ("we are sending" in page.text, len(mail_after())) == (False, 5)


def test_neither_allauth_nor_the_user_keeps_a_copy(person, mail_after):
    ada = sign_up(person(), "Ada", email=OLD)
    ada.post(link_to(OLD, mail_after()))
    person().post("/accounts/password/reset/", email=OLD)
    call_command("createsuperuser", "--noinput", username="root", email=NEW)
    assert [user.username for user in addresses.claimants(NEW)] == ["root"]
    assert not EmailAddress.objects.exists()
    assert not User.objects.exclude(email="").exists()
