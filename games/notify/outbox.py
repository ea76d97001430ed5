"""Sending what is in the outbox: claim a row, send it outside any transaction, note the result."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import Error, connection
from django.db.models import Q, QuerySet
from django.utils import timezone, translation

from games.models.player import barred_among
from games.models.transactions import writing
from games.notify import backend, failed, mail, push
from games.notify.errors import NotSent, Undeliverable
from games.notify.models import Channel, Delivery, Notice, State
from games.notify.news import still_true

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)
RENEW_SECONDS = 10
SOONEST_RETRY, LATEST_RETRY = timedelta(seconds=5), timedelta(minutes=10)

_extra_senders = threading.BoundedSemaphore(2)


def due(channel: Channel, now: datetime) -> QuerySet[Delivery]:
    return Delivery.objects.filter(channel=channel, due_at__lte=now)


def send_next(channel: Channel) -> bool:
    """Try the delivery that has been due the longest. Return False if none is due."""
    delivery = due(channel, timezone.now()).order_by("due_at").first()
    if delivery and claim(delivery):
        _try(delivery)
    return delivery is not None


def claim(delivery: Delivery) -> bool:
    """Of all the workers that read this row, one gets True. If it dies, the row falls due again."""
    now = timezone.now()
    with writing():
        unchanged = Delivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at)
        if retry_at := _next_retry_for_device(delivery, now):
            unchanged.update(due_at=retry_at)
            return False
        if not unchanged.update(state=State.SENDING, due_at=now + LEASE, tries=delivery.tries + 1):
            return False
        delivery.tries += 1
        if not delivery.letter:
            _merge_waiting_notices(delivery)
    return True


def _next_retry_for_device(delivery: Delivery, now: datetime) -> datetime | None:
    """A push service that said "later" about one push is not sent the next one sooner."""
    if not delivery.device_id:
        return None
    put_off = Delivery.objects.filter(
        channel=Channel.PUSH,
        due_at__gt=now,
        device=delivery.device_id,
        state=State.WAITING,
        tries__gt=0,
    )
    return put_off.order_by("-due_at").values_list("due_at", flat=True).first()


def _merge_waiting_notices(delivery: Delivery) -> None:
    """Notices that piled up for one reader, as they do while a server is down, go as one."""
    others = Delivery.objects.select_for_update(skip_locked=True).filter(
        Q(state=State.WAITING) | Q(due_at__lte=timezone.now()),
        player=delivery.player_id,
        device=delivery.device_id,
        letter__isnull=True,
    )
    if ids := list(others.values_list("pk", flat=True)):
        Notice.objects.filter(delivery__in=ids).update(delivery=delivery)
        Delivery.objects.filter(pk__in=ids).delete()


def _try(delivery: Delivery) -> None:
    try:
        with _lease_renewed(delivery):
            sent = _send(delivery)
    except Error:
        raise  # With no database there is nowhere to note it. The lease will run out.
    except Exception as error:
        _note_failure(delivery, error)
    else:
        state, sent_at = (State.SENT, timezone.now()) if sent else (State.NEEDLESS, None)
        _note(delivery, state=state, sent_at=sent_at, due_at=None, letter=None)


@contextmanager
def _lease_renewed(delivery: Delivery) -> Iterator[None]:
    """A mail server may take minutes. Meanwhile, keep other workers from sending this row again."""
    done = threading.Event()

    def renew() -> None:
        while not done.wait(RENEW_SECONDS):
            try:
                _note(delivery, due_at=timezone.now() + LEASE)
                if due(Channel(delivery.channel), timezone.now()).exists():
                    _start_extra_sender(Channel(delivery.channel))
            except Error as error:
                logger.warning("Could not renew the lease on %s: %s", delivery, error)
            finally:
                connection.close()

    threading.Thread(target=renew, name="lease", daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _start_extra_sender(channel: Channel) -> None:
    """Send the rest of the queue on another thread, so that one stuck mail does not block it."""

    def send_all() -> None:
        try:
            while send_next(channel):
                pass
        except Error as error:
            logger.warning("An extra sender stopped: %s", error)
        finally:
            _extra_senders.release()
            connection.close()

    if _extra_senders.acquire(blocking=False):
        threading.Thread(target=send_all, name="extra sender", daemon=True).start()


def _send(delivery: Delivery) -> bool:
    """Notices are worded only now, so that a late one says nothing that has stopped being true."""
    player = delivery.player
    if player and barred_among([player.pk]):
        return False
    if delivery.letter or player is None:
        mail.send(backend.stored(delivery))
        return True
    with translation.override(player.language):
        news = still_true(delivery.notices.select_related("game"), player)
        if news and delivery.device:
            return push.send_news(news, delivery.device)
        return bool(news) and mail.send_news(news, player)


def _note_failure(delivery: Delivery, error: Exception) -> None:
    now, foreseen = timezone.now(), isinstance(error, NotSent)
    age = now - delivery.created_at
    cause = " ".join((str(error) if foreseen else repr(error)).replace("\0", "").split())[:500]
    if isinstance(error, Undeliverable) or age > failed.GIVE_UP_AFTER:
        logger.error("Gave up on %s: %s", delivery, cause, exc_info=not foreseen)
        _note(delivery, state=State.FAILED, error=cause, due_at=None, **failed.remains(delivery))
        return
    wait = min(max(age / 4, SOONEST_RETRY), LATEST_RETRY) if delivery.tries > 1 else SOONEST_RETRY
    if isinstance(error, NotSent):
        wait = max(wait, error.retry_after)
    text = "Could not send %s, and will try again in %d s: %s"
    logger.warning(text, delivery, wait.total_seconds(), cause, exc_info=not foreseen)
    _note(delivery, state=State.WAITING, error=cause, due_at=now + wait)


def _note(delivery: Delivery, **fields: object) -> None:
    """Update the row, unless it is done with, or another worker has claimed it since."""
    with writing():
        ours = Delivery.objects.filter(pk=delivery.pk, tries=delivery.tries, state=State.SENDING)
        ours.update(**fields)
