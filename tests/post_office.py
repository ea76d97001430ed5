"""A real mail server on loopback, which can be stopped, hung, or made to refuse."""

import asyncio
import email.policy
import re
import ssl
import subprocess

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.servers import free_port


class Letter:
    def __init__(self, envelope):
        self.raw, self.to = envelope.content, envelope.rcpt_tos
        self.message = email.message_from_bytes(self.raw, policy=email.policy.default)
        self.subject = self.message["Subject"]

    @property
    def text(self):
        return self.message.get_body(["plain"]).get_content()

    @property
    def html(self):
        return self.message.get_body(["html"]).get_content()

    @property
    def paths(self):
        return re.findall(r"https?://[^/\s]+(/\S*)", self.text)

    def path(self, part):
        [found] = [path for path in self.paths if part in path]
        return found


def make_certificate(folder):
    """Write a self-signed certificate for 127.0.0.1: fullchain.pem and privkey.pem."""
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost "
        "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)


class PostOffice:
    """While `hanging`, it does not answer a mail's text. It answers once that is turned off."""

    def __init__(self):
        self.port, self.letters, self.logins = free_port(), [], []
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.answer, self.hanging, self.hung = "250 OK", False, 0
        self.sender_answer = self.recipient_answer = None
        self._controller = None

    def open(self, **options):
        self._controller = Controller(self, "127.0.0.1", self.port, ready_timeout=60, **options)
        self._controller.start()

    def open_with_login(self, certificate_folder, login, tls):
        """Take mail only after this login: a user and a password. `logins` notes how each came."""

        def authenticate(server, session, envelope, mechanism, given):
            encrypted = server.transport.get_extra_info("ssl_object")
            self.logins.append("encrypted" if encrypted else "in clear")
            right = (given.login.decode(), given.password.decode()) == login
            return AuthResult(success=right, handled=False)

        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(
            certificate_folder / "fullchain.pem", certificate_folder / "privkey.pem"
        )
        options = {
            "none": {},
            "offered": {"tls_context": context},
            "required": {"tls_context": context, "require_starttls": True},
            "from the start": {"ssl_context": context},
        }[tls]
        self.open(authenticator=authenticate, auth_required=True, auth_require_tls=False, **options)

    def close(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    def take(self):
        return [self.letters.pop(0) for _ in range(len(self.letters))]

    async def handle_MAIL(self, server, session, envelope, address, options):
        if not self.sender_answer:
            envelope.mail_from = address
        return self.sender_answer or "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if not self.recipient_answer:
            envelope.rcpt_tos.append(address)
        return self.recipient_answer or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.hung += self.hanging
        while self.hanging:
            await asyncio.sleep(0.02)
        if self.answer.startswith("250"):
            self.letters.append(Letter(envelope))
        return self.answer
