import json
import secrets
import socket
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils import timezone
from django.utils.http import http_date
from py_vapid import Vapid

from games.notify.models import Delivery, Device, Notice
from tests.accounts.steps import log_in, sign_up
from tests.background import work
from tests.people import soup

KNOWN = "https://fcm.googleapis.com/fcm/send/abc:APA91-b_c"


class Browser:
    """Holds the keys of a subscription."""

    def __init__(self):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {
            name: urlsafe_b64encode(value).decode().rstrip("=")
            for name, value in {"p256dh": point, "auth": self.auth}.items()
        }

    def read(self, body):
        return json.loads(http_ece.decrypt(body, private_key=self.key, auth_secret=self.auth))


@pytest.fixture
def service(monkeypatch):
    """A push service on loopback. Its endpoint is stored directly, as the site would refuse it."""
    monkeypatch.setenv("no_proxy", "*")

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            server.received.append((self.headers, body))
            self.send_response(server.status)
            for name, value in server.headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(server.body.encode())

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.received, server.status, server.headers, server.body = [], 201, {}, ""
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def phone():
    return Browser()


@pytest.fixture
def game(table, service, phone, mail_after):
    game = table("TIP", clock=86400)
    Device.objects.create(player=game.mover.player, endpoint=f"{service.url}/abc", **phone.keys)
    return game


@pytest.fixture
def offline(monkeypatch):
    def refuse(*arguments):
        pytest.fail("Checking an endpoint must look nothing up, and connect nowhere.")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)


def test_a_push_is_encrypted_for_the_device_and_signed_by_the_site(
    game, service, phone, mail_after
):
    mail_after(minutes=2)
    [(headers, body)] = service.received
    shown = phone.read(body)
    assert (shown["title"], shown["url"]) == ("It is your turn against Blue", game.url)
    assert shown["body"] == "Your roll is Tip. Time left: 1 day."
    assert (headers["TTL"], headers["Urgency"]) == (str(86400 - 120), "high")

    token, key = headers["Authorization"].removeprefix("vapid t=").split(",k=")
    assert key == soup(game.mover.get("/me/notices/")).select_one("#push")["data-key"]
    assert Vapid.verify(headers["Authorization"])
    assert json.loads(urlsafe_b64decode(token.split(".")[1] + "=="))["aud"] == service.url


def test_even_a_short_clock_warns_by_push(table, service, phone, mail_after):
    game = table(clock=60)
    Device.objects.create(player=game.mover.player, endpoint=f"{service.url}/abc", **phone.keys)
    mail_after(seconds=45)
    [(headers, body)] = service.received
    assert phone.read(body)["title"] == "Your time is running out against Blue"
    assert (headers["TTL"], headers["Urgency"]) == ("15", "high")


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(game, service, mail_after, status):
    service.status = status
    mail_after(minutes=2)
    assert not Device.objects.exists()
    assert not Delivery.objects.exists()


@pytest.mark.parametrize("status", [406, 408, 429, 503])
def test_a_busy_service_is_tried_again(game, service, mail_after, status):
    service.status = status
    mail_after(minutes=2)
    service.status = 201
    mail_after(seconds=5)
    assert (len(service.received), Delivery.objects.get().state) == (2, "sent")


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_obeyed(game, service, mail_after, wait, as_date):
    wait(minutes=2)
    an_hour = http_date(timezone.now().timestamp() + 3600) if as_date else "3600"
    service.status, service.headers = 429, {"Retry-After": an_hour}
    mail_after()
    service.status = 201
    mail_after(minutes=59)
    assert len(service.received) == 1
    mail_after(minutes=1)
    assert (len(service.received), Delivery.objects.get().state) == (2, "sent")


def test_retry_after_holds_back_newer_pushes_to_that_device(game, service, mail_after):
    service.status, service.headers = 406, {"Retry-After": "600"}
    mail_after(minutes=2)
    service.status, first = 201, Notice.objects.get()
    newer = Delivery.objects.create(
        channel="push", player=game.mover.player, device=Device.objects.get()
    )
    newer.notices.create(game=first.game, kind="warning", rolls_made=first.rolls_made)
    mail_after(minutes=9)
    assert len(service.received) == 1
    mail_after(minutes=1)
    assert (len(service.received), Delivery.objects.get().state) == (2, "sent")


@pytest.mark.parametrize(("header", "seconds"), [("soon", 5), ("-1", 5), ("9" * 400, 86400)])
def test_a_senseless_retry_after_is_bounded(game, service, mail_after, header, seconds):
    service.status, service.headers = 503, {"Retry-After": header}
    mail_after(minutes=2)
    assert (Delivery.objects.get().due_at - timezone.now()).total_seconds() == seconds


def test_a_push_about_a_clock_at_zero_is_not_kept(game, service, wait):
    wait(minutes=2)
    work(["notices"])
    wait(days=1)
    work(["push"])
    [(headers, _)] = service.received
    assert (headers["TTL"], headers["X-WNS-Cache-Policy"]) == ("0", "no-cache")


@pytest.mark.parametrize(
    ("headers", "body"),
    [({}, '{"reason":"BadJwtToken"} for {path}'), ({"X-WNS-Error-Description": "BadJwtToken"}, "")],
)
def test_the_log_gives_the_reason_for_a_refusal_but_not_the_endpoint(
    game, service, mail_after, caplog, headers, body
):
    secret = secrets.token_urlsafe()
    Device.objects.update(endpoint=f"{service.url}/send/{secret}")
    service.status, service.headers, service.body = 403, headers, body.replace("{path}", secret)
    mail_after(minutes=2)
    assert "BadJwtToken" in caplog.text
    assert secret not in caplog.text


@pytest.mark.parametrize(
    ("site", "sender", "contact"),
    [
        ("https://club.example.org:8443", "a@example.com", "https://club.example.org"),
        ("https://localhost", "Club <a@example.com>", "mailto:a@example.com"),
        ("http://127.0.0.1:8000", "treehouse@localhost", "mailto:treehouse@example.org"),
        ("https://192.0.2.1", "treehouse@localhost", "mailto:treehouse@example.org"),
        ("https://pi.local", "treehouse@pi.local", "mailto:treehouse@example.org"),
    ],
)
def test_the_contact_is_never_a_private_name(
    game, service, mail_after, settings, site, sender, contact
):
    settings.SITE_URL, settings.DEFAULT_FROM_EMAIL = site, sender
    mail_after(minutes=2)
    [(headers, _)] = service.received
    claims = headers["Authorization"].split(".")[1]
    assert json.loads(urlsafe_b64decode(f"{claims}=="))["sub"] == contact


def test_a_redirect_is_not_followed(game, service, mail_after):
    service.status, service.headers = 307, {"Location": "/elsewhere"}
    mail_after(minutes=2)
    assert (len(service.received), Delivery.objects.get().state) == (1, "failed")


@pytest.mark.parametrize(
    "endpoint",
    [
        KNOWN,
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB-x_y==",
        "https://web.push.apple.com/QGxyz",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2bx%3d",
    ],
)
def test_known_push_services_are_accepted(person, phone, offline, endpoint):
    assert person().post("/me/push/", endpoint=endpoint, **phone.keys).status_code == 302
    assert Device.objects.get().endpoint == endpoint


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "http://fcm.googleapis.com/x",
        "https://127.0.0.1/x",
        "https://push.example/x",
        "https://fcm.googleapis.com.example/x",
        "https://fcm.googleapis.com@push.example/x",
        "https://push.example\\@fcm.googleapis.com/x",
        "https://push.example/.push.apple.com/x",
        "https://push.example#.notify.windows.com/x",
        "https://notpush.apple.com/x",
        "https://fcm.googleapis.com:8443/x",
        f"{KNOWN}\n",
        f"{KNOWN}\0",
        KNOWN + "x" * 2000,
    ],
    ids=lambda endpoint: ascii(endpoint[:60]),
)
def test_any_other_endpoint_is_refused(person, phone, offline, endpoint):
    assert person().post("/me/push/", endpoint=endpoint, **phone.keys).status_code == 422
    assert not Device.objects.exists()


@pytest.mark.parametrize("keys", [{"p256dh": "B" + "A" * 86}, {"auth": "AAAA"}, {"auth": "ż\0"}])
def test_keys_that_cannot_work_are_refused(person, phone, offline, keys):
    assert person().post("/me/push/", endpoint=KNOWN, **phone.keys | keys).status_code == 422


def test_a_player_keeps_their_newest_ten_devices_and_removes_only_their_own(
    person, phone, offline, wait
):
    red, blue = person(), person()
    blue.create()
    for number in range(11):
        red.post("/me/push/", endpoint=f"{KNOWN}{number}", **phone.keys)
        wait(seconds=1)
    oldest = Device.objects.earliest("created_at")
    assert oldest.endpoint == f"{KNOWN}1"
    assert red.post("/me/push/remove/", device=10**29).status_code == 302
    blue.post("/me/push/remove/", device=oldest.pk)
    assert Device.objects.count() == 10
    red.post("/me/push/remove/", device=oldest.pk)
    assert Device.objects.count() == 9


def test_logging_out_turns_push_off_in_that_browser_alone(person, phone, offline):
    library, home = person(), person()
    library.post("/me/push/", endpoint=f"{KNOWN}library", **phone.keys)
    sign_up(library, "Ada")
    log_in(home, "Ada")
    home.post("/me/push/", endpoint=f"{KNOWN}home", **phone.keys)
    library.post("/accounts/logout/")
    assert Device.objects.get().endpoint == f"{KNOWN}home"


def test_lending_a_phone_leaves_its_push_as_it_was(person, phone, offline):
    lender = person()
    lender.post("/me/push/", endpoint=KNOWN, **phone.keys)
    sign_up(lender, "Borrower", guest_games="no").post("/accounts/logout/")
    assert Device.objects.get().player == lender.player
    sign_up(lender, "Ada").post("/accounts/logout/")
    assert not Device.objects.exists()


@pytest.mark.parametrize("cookie", ["{pk}", "x", "9" * 30])
def test_logging_out_leaves_other_players_devices(person, phone, offline, cookie):
    person().post("/me/push/", endpoint=KNOWN, **phone.keys)
    eve = sign_up(person(), "Eve")
    eve.client.cookies["device"] = cookie.format(pk=Device.objects.get().pk)
    assert eve.post("/accounts/logout/").status_code == 302
    assert Device.objects.exists()
