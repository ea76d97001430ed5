"""Claiming a request, storing its answer, and reading that back."""

import json
import secrets
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import TYPE_CHECKING, Self

from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models.transactions import writing
from games.web.models.receipts import Receipt

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

KEPT = timedelta(days=1)
_NONCE_BYTES = 12


@dataclass(frozen=True)
class Answer:
    """A response, as it is stored."""

    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: str  # in Base64
    # Who the browser was when it asked, and who it is once it has these cookies.
    # For the API, `asked_as` is the call that was made.
    asked_as: list[str]
    leaves_as: list[str]

    @classmethod
    def of(
        cls, response: HttpResponse, asked_as: Sequence[str] = (), leaves_as: Sequence[str] = ()
    ) -> Self:
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        content = b64encode(response.content).decode()
        status, headers = response.status_code, dict(response.headers)
        return cls(status, headers, cookies, content, list(asked_as), list(leaves_as))

    def response(self) -> HttpResponse:
        response = HttpResponse(b64decode(self.content), status=self.status, headers=self.headers)
        for cookie in self.cookies:
            response.cookies.load(cookie)
        return response


class ReceiptKey:
    """All that makes two requests the same one. It is never stored.

    An answer can hold a session cookie or an API token, so it is encrypted with this. Only someone
    who can repeat the request can read it: a copy of the database is not enough.
    """

    def __init__(self, *parts: object) -> None:
        text = json.dumps(parts)
        self._digest = salted_hmac("receipt-digest", text, algorithm="sha256").hexdigest()
        self._secret = salted_hmac("receipt-secret", text, algorithm="sha256").digest()

    @property
    def _row(self) -> QuerySet[Receipt]:
        return Receipt.objects.filter(digest=self._digest)

    def claim(self) -> Receipt | None:
        """Return the receipt of an earlier request, or else None: this one is the first."""
        while True:
            try:
                with writing():
                    Receipt.objects.create(digest=self._digest)
                return None
            except IntegrityError:
                earlier = self._row.first()
            if earlier and earlier.created_at >= timezone.now() - KEPT:
                return earlier
            if earlier:
                self.release(earlier)

    def is_running(self) -> bool:
        return self._row.filter(answer=None).exists()

    def release(self, seen: Receipt | None = None) -> None:
        """Let the request be made again. Given `seen`, not if another has claimed it since."""
        with writing():
            (self._row.filter(created_at=seen.created_at) if seen else self._row).delete()

    def store(self, answer: Answer) -> None:
        nonce = secrets.token_bytes(_NONCE_BYTES)
        encrypted = self._cipher().encrypt(nonce, json.dumps(asdict(answer)).encode(), None)
        with writing():
            self._row.update(answer=nonce + encrypted)

    def read(self, receipt: Receipt) -> Answer:
        stored = bytes(receipt.answer or b"")
        plain = self._cipher().decrypt(stored[:_NONCE_BYTES], stored[_NONCE_BYTES:], None)
        return Answer(**json.loads(plain))

    def _cipher(self) -> "AESGCM":
        # Imported here, to spare the memory of a process that never takes a form.
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        return AESGCM(self._secret)
