import pytest
from django.contrib.auth.models import User
from django.core import mail

from games.accounts import addresses
from games.notify.models import Delivery
from games.web.models.tokens import ApiToken
from tests.accounts.steps import log_in, mailed_link, mailed_path, sign_up, text, try_sign_up
from tests.people import soup

ADDRESS = "ada@example.org"


def ask_for_reset(person, email=ADDRESS):
    """Return the mails that it caused."""
    before = len(mail.outbox)
    assert person.post("/accounts/password/reset/", email=email).status_code == 302
    return mail.outbox[before:]


@pytest.fixture
def ada(person):
    ada = sign_up(person(), "Ada", email=ADDRESS)
    assert ada.post(mailed_path()).status_code == 302
    return ada


def test_opening_the_link_confirms_nothing_and_logs_nobody_out(person):
    ada, bob = sign_up(person(), "Ada", email=ADDRESS), sign_up(person(), "Bob")
    assert bob.get(mailed_path()).status_code == 200
    assert soup(bob.get("/me/")).h1.text == "Bob"
    assert addresses.confirmed(ada.player.user) == ""
    person().post(mailed_path())
    assert addresses.confirmed(ada.player.user) == ADDRESS


def test_an_unconfirmed_address_gets_no_reset(person):
    sign_up(person(), "Ada", email=ADDRESS)
    assert ask_for_reset(person()) == []


def test_an_unconfirmed_claim_does_not_block_the_real_owner(person):
    sign_up(person(), "Squatter", email=ADDRESS)
    squatters_link = mailed_path()
    ada = sign_up(person(), "Ada", email=ADDRESS)
    ada.post(mailed_path())
    assert addresses.owner(ADDRESS).username == "Ada"
    assert person().post(squatters_link).status_code == 404
    assert addresses.mailbox_of(User.objects.get(username="Squatter").player).asked_address == ""
    [letter] = ask_for_reset(person())
    assert "“Ada”" in letter.body


def test_a_confirmed_address_is_reserved(ada, person):
    response = try_sign_up(person(), "Bob", email=ADDRESS.upper())
    assert response.status_code == 422
    assert "already belongs" in text(response)


@pytest.mark.parametrize("confirm", [True, False])
def test_an_account_logs_in_by_its_address(person, confirm):
    sign_up(person(), "Ada", email=ADDRESS)
    if confirm:
        person().post(mailed_path())
    browser = person()
    assert log_in(browser, "ADA@example.org").status_code == 302
    assert browser.player.name == "Ada"


def test_a_reset_link_works_once_and_revokes_tokens(ada, person):
    token, browser, new = ApiToken.objects.issue(ada.player), person(), "a taller treehouse"
    ask_for_reset(browser)
    assert person().get(mailed_path()).status_code == 302  # a scanner does not use it up
    form = browser.get(mailed_path()).url
    assert browser.post(form, password1=new, password2="other").status_code == 422
    assert browser.post(form, password1=new, password2=new).status_code == 302
    assert browser.player.name == "Ada"
    assert log_in(person(), "Ada").status_code == 422
    assert log_in(person(), "Ada", new).status_code == 302
    assert person().get(mailed_path()).status_code == 404
    assert ApiToken.objects.holder(token) is None


@pytest.mark.parametrize(
    "path", ["confirm-email/x:y:z", "password/reset/key/1-a-b", f"password/reset/key/{'z' * 13}-a"]
)
def test_a_false_link_is_a_404_that_says_so(person, path):
    for response in (person().get(f"/accounts/{path}/"), person().post(f"/accounts/{path}/")):
        assert response.status_code == 404
        assert "no longer works" in text(response)


def test_links_in_mail_never_come_from_the_host_header(person, settings):
    settings.ALLOWED_HOSTS, settings.SITE_URL = ["*"], "https://treehouse.example.org"
    stranger = {"headers": {"Host": "elsewhere.example"}}
    sign_up(person(**stranger), "Ada", email=ADDRESS)
    assert mailed_link().startswith("https://treehouse.example.org/mail/confirm/")
    person().post(mailed_path())
    ask_for_reset(person(**stranger))
    assert mailed_link().startswith("https://treehouse.example.org/accounts/password/reset/key/")
    assert not any("elsewhere" in each.subject + each.body for each in mail.outbox)


def test_one_mailbox_cannot_be_flooded(ada, person):
    for _ in range(15):
        ask_for_reset(person())
    assert len(mail.outbox) == 1 + 10


def test_a_dead_mail_server_does_not_break_signing_up(person, post_office):
    post_office.close()
    assert sign_up(person(), "Ada", email=ADDRESS).player.name == "Ada"
    assert Delivery.objects.get().letter["to"] == [ADDRESS]
