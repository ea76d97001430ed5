"""A mail server that an owner has set up at the desk.

It is stored encrypted with `SECRET_KEY`, so neither the database nor `site.json` has its password.
"""

import json
from dataclasses import asdict, dataclass, field

from django.core.mail.backends import smtp

from games.notify import failed
from games.notify.smtp import EmailBackend

# On these, TLS begins with the connection. On any other, a password waits for STARTTLS.
IMPLICIT_TLS_PORTS = (465, 2465)


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    username: str
    password: str = field(repr=False)
    sender: str

    @classmethod
    def unsealed(cls, sealed: str) -> "MailServer | None":
        """None if there is none, or if `SECRET_KEY` has changed since it was stored."""
        if not sealed:
            return None
        from cryptography.fernet import InvalidToken

        try:
            return cls(**json.loads(failed.cipher().decrypt(sealed)))
        except InvalidToken:
            return None

    def sealed(self) -> str:
        return failed.cipher().encrypt(json.dumps(asdict(self)).encode()).decode()

    def backend(self, timeout: float) -> smtp.EmailBackend:
        use_ssl = self.port in IMPLICIT_TLS_PORTS
        return (smtp.EmailBackend if use_ssl else EmailBackend)(
            alias="outbox",
            host=self.host,
            port=self.port,
            username=self.username,
            password=self.password,
            use_ssl=use_ssl,
            timeout=timeout,
        )
