"""Hearing that the site's name, logo or access was changed on another machine."""

import asyncio
import logging

from django.db import Error, connection

from games.club import identity
from games.play.topics import Topics
from games.web import site

logger = logging.getLogger(__name__)


async def keep_fresh(topics: Topics) -> None:
    """Refresh this machine's copy at each change, until the process stops."""
    with topics.subscribe([site.TOPIC]) as subscription:
        while not topics.closed.is_set():
            await subscription.wakeup.wait()
            subscription.wakeup.clear()
            if not topics.closed.is_set():
                await asyncio.to_thread(_refresh)


def _refresh() -> None:
    try:
        identity.refresh_copy()
    except (Error, OSError):
        logger.exception("Could not refresh the site's details. The worker will try again.")
    finally:
        connection.close()
