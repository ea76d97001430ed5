"""An owner sets up mail at the desk, against a real mail server."""

from base64 import b64encode

import pytest
from django.contrib.auth.models import User
from django.core.mail import send_mail

from games.club import identity, mail_setup
from games.notify import server, smtp
from games.web import site
from tests.accounts.steps import PASSWORD, text
from tests.club.steps import new_owner
from tests.people import soup
from tests.post_office import make_certificate
from tests.routes import database_contents

LOGIN = ("club", "s3cret pass/word")


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    make_certificate(folder := tmp_path_factory.mktemp("certificate"))
    return folder


@pytest.fixture
def olive(db, wait):
    return new_owner()


@pytest.fixture
def set_up(olive, own_folder, post_office, certificate, settings):
    """On a site with no EMAIL_URL, sends the form for a server that wants STARTTLS and a login."""
    settings.OUTBOX_BACKEND, settings.EMAIL_URL_IS_SET = site.NO_MAIL_BACKEND, False
    post_office.close()
    post_office.open_with_login(certificate, LOGIN, "required")

    def send(**changed):
        fields = {"host": "127.0.0.1", "port": post_office.port, "username": LOGIN[0]}
        fields |= {"mail_password": LOGIN[1], "sender": "club@example.org"}
        answer = olive.post("/desk/mail/", **fields | {"test_to": "o@example.org"} | changed)
        identity.refresh_copy()
        return answer

    return send


def test_it_is_tested_saved_used_and_turned_off(set_up, olive, post_office, mail_after):
    assert not site.current().sends_mail
    assert set_up().status_code == 302
    assert [letter.to for letter in post_office.take()] == [["o@example.org"]]
    send_mail("Hello", "Text", None, ["ada@example.org"])
    [letter] = mail_after()
    assert letter.message["From"] == "Treehouse <club@example.org>"
    assert post_office.logins == ["encrypted"] * 2
    assert not soup(olive.get("/desk/health/")).select("[data-finding=no-mail-server]")
    olive.post("/desk/mail/off/")
    identity.refresh_copy()
    assert (site.current().sends_mail, mail_setup.stored()) == (False, None)


def test_the_password_is_in_no_page_row_file_or_log(set_up, olive, post_office, own_folder, caplog):
    answers = [set_up(sender="nonsense"), set_up()]
    post_office.sender_answer = f"550 No: {LOGIN[1]} {b64encode(LOGIN[1].encode()).decode()}"
    answers.append(set_up())
    assert [each.status_code for each in answers] == [422, 302, 422]
    assert "550 No: … …" in text(answers[-1])
    answers += map(olive.get, ["/desk/mail/", "/desk/log/", "/desk/health/", "/me/data.json"])
    seen = [each.getvalue().decode() for each in answers]
    seen += [str(database_contents()), caplog.text, (own_folder / site.FILE).read_text()]
    assert not [each for each in [*seen, repr(mail_setup.stored())] if "s3cret" in each]


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"mail_password": "wrong"}, "did not accept that username and password"),
        ({"username": "", "mail_password": ""}, "refused the test mail"),
        ({"mail_password": "hasło"}, "no accented letters"),
        ({"host": "smtp://a..b"}, "only the server’s name"),
        ({"port": 70000}, "65535"),
    ],
)
def test_a_server_that_fails_the_test_replaces_nothing(set_up, changed, said):
    set_up()
    before, answer = mail_setup.stored(), set_up(**changed)
    assert (answer.status_code, mail_setup.stored()) == (422, before)
    assert said in text(answer)


def test_a_server_that_is_down_or_would_get_the_password_in_clear_is_refused(
    set_up, post_office, certificate, monkeypatch
):
    post_office.close()
    assert "did not answer" in text(set_up())
    post_office.open_with_login(certificate, LOGIN, "none")
    monkeypatch.setattr(smtp, "is_this_machine", lambda address: False)
    assert "no safe way to log in" in text(set_up())
    assert (post_office.logins, site.current().sends_mail) == ([], False)


def test_tls_from_the_start_needs_a_valid_certificate(
    set_up, post_office, certificate, monkeypatch
):
    post_office.close()
    post_office.open_with_login(certificate, LOGIN, "from the start")
    monkeypatch.setattr(server, "IMPLICIT_TLS_PORTS", [post_office.port])
    assert "certificate is not valid" in text(set_up())
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate / "fullchain.pem"))
    assert set_up().status_code == 302


def test_the_saved_password_is_kept_only_for_the_same_server(set_up, post_office):
    set_up()
    assert set_up(mail_password="", sender="new@example.org").status_code == 302
    assert "Type the password" in text(set_up(mail_password="", host="localhost"))
    assert (len(post_office.logins), mail_setup.stored().password) == (2, LOGIN[1])


def test_it_needs_a_recent_login(set_up, post_office, wait):
    wait(minutes=20)
    assert (set_up().status_code, post_office.logins) == (422, [])
    assert set_up(password=PASSWORD).status_code == 302


def test_email_url_wins_even_if_it_says_no_mail(set_up, olive, settings):
    set_up()
    settings.EMAIL_URL_IS_SET = True
    assert (site.current().sends_mail, set_up().status_code) == (False, 409)
    assert not soup(olive.get("/desk/mail/")).select("main form")


def test_a_new_secret_key_turns_mail_off_and_says_so(set_up, olive, settings):
    set_up()
    settings.SECRET_KEY = "another"
    identity.refresh_copy()
    olive.client.force_login(User.objects.get())
    assert not site.current().sends_mail
    assert "must be set up again" in text(olive.get("/desk/mail/"))


def test_a_form_that_is_sent_twice_sends_one_test_mail(set_up, olive, post_office):
    olive.get("/desk/mail/")
    assert [set_up(once="1").status_code for _ in range(2)] == [302, 302]
    assert len(post_office.letters) == 1
