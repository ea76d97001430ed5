"""What is kept of a mail that could not be sent, so that staff can see it and try it again.

A letter can hold a secret link. So one that was refused is kept encrypted with `SECRET_KEY`, and
can be sent again only for as long as it would have been tried anyway.
"""

import json
from base64 import urlsafe_b64encode
from datetime import timedelta
from email.header import decode_header, make_header
from typing import TYPE_CHECKING

from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.accounts import addresses
from games.models.transactions import writing
from games.notify.models import Channel, Delivery, State
from games.notify.news import KINDS

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

GIVE_UP_AFTER = timedelta(days=3)


def remains(delivery: Delivery) -> dict[str, object]:
    """The fields of a delivery that is being given up."""
    if delivery.channel != Channel.MAIL:
        return {"letter": None}
    kept: dict[str, object] = {"letter": None, "recipient": recipient(delivery)}
    if delivery.letter:
        kept["subject"] = kind(delivery)
        if _is_recent(delivery):
            kept["sealed_letter"] = cipher().encrypt(json.dumps(delivery.letter).encode()).decode()
    return kept


def known_recipient(delivery: Delivery) -> str:
    """With no query. A notice gets its address only when it is sent."""
    return ", ".join(delivery.letter["to"]) if delivery.letter else delivery.recipient


def recipient(delivery: Delivery) -> str:
    address = known_recipient(delivery)
    if address or delivery.player is None:
        return address
    return addresses.mailbox_of(delivery.player).address


def kind(delivery: Delivery) -> str:
    """A letter's subject, or what the notices are about. Never the text."""
    if delivery.letter:
        subject: str = delivery.letter["subject"]
        return str(make_header(decode_header(subject))) if subject.startswith("=?") else subject
    kinds = sorted({notice.kind for notice in delivery.notices.all()})
    return delivery.subject or ", ".join(str(KINDS[each].label) for each in kinds if each in KINDS)


def can_retry(delivery: Delivery) -> bool:
    if delivery.state != State.FAILED:
        return delivery.state == State.WAITING
    return bool(delivery.notices.all() or (delivery.sealed_letter and _is_recent(delivery)))


def retry(number: int) -> bool:
    """Make a mail due now. Return False if it cannot be tried again."""
    from cryptography.fernet import InvalidToken

    with writing():
        rows = Delivery.objects.filter(pk=number, channel=Channel.MAIL)
        delivery = rows.select_for_update().first()
        if delivery is None or not can_retry(delivery):
            return False
        if delivery.sealed_letter:
            try:
                rows.update(letter=json.loads(cipher().decrypt(delivery.sealed_letter)))
            except InvalidToken:  # SECRET_KEY has changed, which also ended the links in it.
                return False
        cleared = {"recipient": "", "subject": "", "sealed_letter": ""}
        rows.update(state=State.WAITING, due_at=timezone.now(), **cleared)
    return True


def _is_recent(delivery: Delivery) -> bool:
    return timezone.now() - delivery.created_at <= GIVE_UP_AFTER


def cipher() -> "Fernet":
    from cryptography.fernet import Fernet  # Here, as few processes ever need it.

    return Fernet(urlsafe_b64encode(salted_hmac("failed-mail", "", algorithm="sha256").digest()))
