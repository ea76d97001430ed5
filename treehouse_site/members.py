"""Keeping strangers off what the front serves by itself: event streams, and shared drawings."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import Error

from games.club import access
from games.web import site
from treehouse_site.asgi_types import Scope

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
