"""Keeping strangers off what the front serves by itself, and hearing when the access changes."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from django.db import Error, connection

from games.club import access, identity
from games.play.topics import Topics
from games.web import site
from treehouse_site.server.asgi_types import Scope

_reader = ThreadPoolExecutor(1, "membership")


async def admits(scope: Scope) -> bool:
    """Always, on an open site. May raise a database's `Error`."""
    if not site.current().members_only:
        return True
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_reader, access.admits_stream, scope["headers"])


async def still_admits(scope: Scope) -> bool:
    """For a reader who was let in before. If the database cannot say, they must ask afresh."""
    try:
        return await admits(scope)
    except Error:
        return False


logger = logging.getLogger(__name__)


async def keep_site_fresh(topics: Topics) -> None:
    """Refresh this machine's copy of the site's name, logo and access when another changes it."""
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
