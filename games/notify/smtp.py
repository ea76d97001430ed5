"""The mail backend for `smtp://`, which encrypts the connection before it sends a password."""

import smtplib
import ssl
from ipaddress import ip_address
from typing import Any

from django.core.mail.backends import smtp

NO_STARTTLS = (
    "The mail server offers no STARTTLS, so the password was not sent. Use smtps:// in EMAIL_URL, "
    "or smtp+insecure:// if you trust the network."
)


class EncryptingSMTP(smtplib.SMTP):
    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        self.ehlo_or_helo_if_needed()
        assert self.sock
        is_local = is_this_machine(self.sock.getpeername()[0])
        if self.has_extn("starttls"):
            context = ssl.create_default_context()
            if is_local:  # Loopback cannot be intercepted, and a local relay is often self-signed.
                context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
            self.starttls(context=context)
        elif not is_local:
            raise smtplib.SMTPNotSupportedError(NO_STARTTLS)
        return super().login(user, password, **options)


class EmailBackend(smtp.EmailBackend):
    connection_class = EncryptingSMTP


def is_this_machine(address: str) -> bool:
    return ip_address(address).is_loopback
