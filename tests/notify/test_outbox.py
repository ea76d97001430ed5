import smtplib
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.mail import EmailMultiAlternatives, send_mail
from django.db import connection, transaction
from django.utils import timezone

from games.notify import outbox, smtp
from games.notify.models import Channel, Delivery
from tests.post_office import make_certificate
from tests.servers import wait_for
from treehouse_site.settings import services

pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")

LOGIN = ("club@example.org", "p/a?s#s@w:ord")


def send():
    send_mail("Hello", "A secret link", None, ["red@example.org"])


def test_a_mail_is_stored_then_sent_whole_then_wiped(post_office, mail_after):
    message = EmailMultiAlternatives(
        "Zażółć", "text", to=["a@example.org"], bcc=["b@example.org"], headers={"X-Kind": "test"}
    )
    message.attach_alternative("<p>html</p>", "text/html")
    assert message.send() == 1
    assert post_office.letters == []
    [letter] = mail_after()
    text, html = letter.text.rstrip(), letter.html.rstrip()  # Django 6 ends each with a newline.
    assert (letter.subject, text, html) == ("Zażółć", "text", "<p>html</p>")
    assert (letter.to, letter.message["X-Kind"]) == (["a@example.org", "b@example.org"], "test")
    assert list(Delivery.objects.values_list("state", "letter")) == [("sent", None)]


def test_a_mail_is_undone_with_its_transaction(mail_after):
    with transaction.atomic():
        send()
        transaction.set_rollback(True)
    assert mail_after() == []


def test_a_failure_is_shown_and_soon_tried_again(post_office, mail_after, admin_client, caplog):
    post_office.close()
    send()
    assert mail_after() == []
    assert "ConnectionRefusedError" in caplog.text
    row = Delivery.objects.get()
    for path in ("", f"{row.pk}/change/"):
        page = admin_client.get(f"/admin/notify/delivery/{path}").text
        assert "ConnectionRefusedError" in page
        assert "secret link" not in page
    post_office.open()
    assert len(mail_after(seconds=5)) == 1


@pytest.mark.parametrize(
    ("stage", "reply"),
    [
        ("answer", "451 Later"),
        ("answer", "550 5.4.5 Daily user sending limit exceeded"),
        ("answer", "550 Daily limit reached"),
        ("answer", "554 Message rejected: Email address is not verified."),
        ("answer", "550 The from address does not match a verified Sender Identity."),
        ("answer", "554 5.2.0 SendAsDenied"),
        ("recipient_answer", "530 5.7.0 Authentication required"),
        ("recipient_answer", "530 No"),
        ("recipient_answer", "554 5.7.1 <red@example.org>: Relay access denied"),
        ("recipient_answer", "550 relay not permitted"),
        ("recipient_answer", "553 5.1.8 <a@b>: Sender address rejected: Domain not found"),
        ("recipient_answer", "550 5.1.1 Sender unknown"),
        ("recipient_answer", "552 5.2.2 Mailbox full"),
        ("sender_answer", "550 No"),
    ],
)
def test_a_mail_waits_until_the_owner_mends_their_fault(post_office, mail_after, stage, reply):
    usual = getattr(post_office, stage)
    setattr(post_office, stage, reply)
    send()
    assert mail_after() == mail_after(days=1) == []
    assert Delivery.objects.get().error == f"The mail server answered {reply}"
    setattr(post_office, stage, usual)
    [letter] = mail_after(minutes=10)
    assert "A secret link" in letter.text


@pytest.mark.parametrize(
    ("stage", "reply"),
    [
        ("answer", "554 Never"),
        ("answer", "552 5.3.4 Message size exceeds fixed limit"),
        ("recipient_answer", "550 <author@example.org>: No such user"),
        ("recipient_answer", "550 5.5.0 Requested action not taken: mailbox unavailable"),
        ("recipient_answer", "550 5.1.1 User unknown in relay recipient table"),
        ("recipient_answer", "556 5.1.10 Domain does not accept mail"),
    ],
)
def test_a_mail_that_can_never_arrive_is_given_up_at_once(post_office, mail_after, stage, reply):
    setattr(post_office, stage, reply)
    send()
    mail_after()
    assert Delivery.objects.get(error__contains=reply).state == "failed"


def test_a_waiting_mail_goes_from_the_corrected_sender(mail_after, settings):
    send()
    send_mail("Hello", "Text", "own@example.org", ["red@example.org"])
    settings.DEFAULT_FROM_EMAIL = "verified@example.org"
    senders = {letter.message["From"] for letter in mail_after()}
    assert senders == {"verified@example.org", "own@example.org"}


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    make_certificate(folder := tmp_path_factory.mktemp("certificate"))
    return folder


@pytest.fixture
def use_tls(post_office, certificate, settings, monkeypatch):
    """Makes the server want TLS and a login, and points the site at it by an EMAIL_URL."""

    def run(scheme, password=LOGIN[1], tls=None):
        post_office.close()
        usual = "from the start" if scheme in ("smtps", "smtp+ssl") else "required"
        post_office.open_with_login(certificate, LOGIN, tls or usual)
        url = f"{scheme}://{LOGIN[0]}:{password}@127.0.0.1:{post_office.port}"
        settings.OUTBOX_BACKEND, settings.OUTBOX_OPTIONS = services.email(url)

    monkeypatch.setenv("SSL_CERT_FILE", str(certificate / "fullchain.pem"))
    return run


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl", "smtps"])
def test_mail_goes_over_tls_with_a_login(use_tls, mail_after, scheme):
    use_tls(scheme)
    send()
    assert len(mail_after()) == 1


@pytest.fixture
def elsewhere(monkeypatch):
    """The site takes the server on loopback for one on another machine."""
    monkeypatch.setattr(smtp, "is_this_machine", lambda address: False)


@pytest.mark.parametrize("tls", ["offered", "required"])
def test_plain_smtp_encrypts_before_it_logs_in(use_tls, post_office, mail_after, elsewhere, tls):
    use_tls("smtp", tls=tls)
    send()
    assert (len(mail_after()), post_office.logins) == (1, ["encrypted"])


def test_another_machine_gets_no_password_in_clear_unless_the_owner_says_so(
    use_tls, post_office, mail_after, elsewhere
):
    use_tls("smtp", tls="none")
    send()
    assert (mail_after(), post_office.logins) == ([], [])
    assert "offers no STARTTLS" in Delivery.objects.get(state="waiting").error
    use_tls("smtp+insecure", tls="none")
    assert (len(mail_after(seconds=5)), post_office.logins) == (1, ["in clear"])


@pytest.mark.parametrize(("tls", "login"), [("none", "in clear"), ("offered", "encrypted")])
def test_a_relay_on_this_machine_needs_no_known_certificate(
    use_tls, post_office, mail_after, monkeypatch, tls, login
):
    use_tls("smtp", tls=tls)
    monkeypatch.delenv("SSL_CERT_FILE")
    send()
    assert (len(mail_after()), post_office.logins) == (1, [login])


def test_only_loopback_is_this_machine():
    addresses = ["127.0.0.1", "::1", "192.0.2.1", "2001:db8::1"]
    assert [smtp.is_this_machine(each) for each in addresses] == [True, True, False, False]


@pytest.mark.parametrize(("password", "cause"), [("hunter2", "535"), ("hunter2ż", "ASCII")])
def test_a_mail_waits_for_the_right_password(use_tls, mail_after, caplog, password, cause):
    use_tls("smtp+tls", password)
    send()
    assert mail_after() == []
    assert cause in Delivery.objects.get().error
    assert "hunter2" not in caplog.text
    use_tls("smtp+tls")
    assert len(mail_after(seconds=5)) == 1


@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls", "smtps"])
def test_a_server_with_an_unknown_certificate_gets_nothing(
    use_tls, mail_after, monkeypatch, elsewhere, scheme
):
    use_tls(scheme)
    monkeypatch.delenv("SSL_CERT_FILE")
    send()
    assert mail_after() == []
    assert Delivery.objects.get(error__contains="CERTIFICATE_VERIFY_FAILED").state == "waiting"


def test_a_server_has_a_minute_to_greet_and_ten_to_accept_a_mail(mail_after, monkeypatch):
    timeouts, getreply = {}, smtplib.SMTP.getreply

    def note_timeout(client):
        code, text = getreply(client)
        timeouts[code] = client.sock.gettimeout()
        return code, text

    monkeypatch.setattr(smtplib.SMTP, "getreply", note_timeout)
    send()
    assert len(mail_after()) == 1
    greeting, accepted, goodbye = 220, 250, 221
    assert (timeouts[greeting], timeouts[accepted], timeouts[goodbye]) == (60, 600, 2)


def test_mail_can_go_to_the_console_or_a_folder(mail_after, settings, capsys, tmp_path):
    for url in ("consolemail://", f"filemail:///{tmp_path}"):
        settings.OUTBOX_BACKEND, settings.OUTBOX_OPTIONS = services.email(url)
        send()
        assert mail_after() == []
    [file] = tmp_path.iterdir()
    assert "A secret link" in file.read_text()
    assert "A secret link" in capsys.readouterr().out


@pytest.fixture
def slow_sending(transactional_db, post_office, wait, monkeypatch):
    """A mail that one worker has handed over, and that the server has yet to accept."""

    def work():
        outbox.send_next(Channel.MAIL)
        connection.close()

    monkeypatch.setattr(outbox, "RENEW_SECONDS", 0.02)
    post_office.hanging = True
    send()
    with ThreadPoolExecutor() as threads:
        sending = threads.submit(work)
        wait_for(lambda: post_office.hung)
        yield sending
        post_office.hanging = False


def test_a_slow_server_gets_a_mail_once(slow_sending, post_office, wait):
    for _ in range(20):  # Nearly ten minutes, in which the lease is renewed each time.
        wait(seconds=29)
        wait_for(lambda: Delivery.objects.get().due_at == timezone.now() + timedelta(seconds=30))
        assert not outbox.send_next(Channel.MAIL)
    post_office.hanging = False
    slow_sending.result()
    assert len(post_office.letters) == post_office.hung == 1
    assert list(Delivery.objects.values_list("state", "tries", "due_at")) == [("sent", 1, None)]


def test_a_stuck_mail_does_not_hold_up_the_next(slow_sending, post_office):
    send()
    wait_for(lambda: post_office.hung == 2)
    post_office.hanging = False
    wait_for(lambda: Delivery.objects.filter(state="sent", tries=1).count() == 2)


def test_tries_thin_out_and_end_after_three_days(post_office, mail_after):
    post_office.close()
    send()
    for _ in range(60):
        mail_after(minutes=1)
    assert 10 < Delivery.objects.get().tries < 25
    mail_after(days=3)
    assert list(Delivery.objects.values_list("state", "due_at", "letter")) == [
        ("failed", None, None)
    ]


def test_one_worker_claims_a_mail_and_another_sends_it_if_that_one_dies(mail_after):
    send()
    first, second = Delivery.objects.get(), Delivery.objects.get()
    assert (outbox.claim(first), outbox.claim(second)) == (True, False)
    assert mail_after(seconds=29) == []
    assert len(mail_after(seconds=1)) == 1
