"""The `treehouse` command as a server: web processes and background work."""

import asyncio
import gc
import os
import resource
import sys
import threading
from contextlib import suppress
from functools import partial
from importlib import import_module

import django
from django.conf import settings
from django.db import connections
from django.template.loader import get_template
from django.urls import reverse
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server.embed import Server

from games import changes
from treehouse_site.server import heavy, machine, party, startup
from treehouse_site.server.greeting import Greeting
from treehouse_site.server.shared import Shared
from treehouse_site.server.supervisor import Job, supervise

# Granian's default of 1,024 would let idle streams shut out pages.
MAX_CONNECTIONS = 100_000
# Each connection may hold this much that the front has not read. Granian's default is 408 KiB.
CONNECTION_BUFFER_BYTES = 64 * 1024
# A move gives up the GIL at each query, and may wait this long to get it back. The default is 5 ms.
SWITCH_SECONDS = 0.001
# Play gets about three times the share of a busy core. More would starve an import that holds
# SQLite's write lock.
HEAVY_NICENESS = 5


def serve(*, is_party: bool) -> None:
    if is_party:
        party.check_settings()
    startup.check_data_folder()
    startup.check_port()
    django.setup()
    startup.prepare()
    _prepare_club()
    greeting = Greeting(is_party=is_party)
    _raise_open_file_limit()

    # The children share what is loaded before the fork. gc.freeze() keeps those pages shared.
    _load_what_children_need()
    connections.close_all()
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)  # One request makes more objects than the default of 700.

    address = startup.check_port()  # Again, as a first start takes seconds.
    shared = Shared.between(settings.WEB_WORKERS)
    jobs: dict[str, Job] = {
        f"web-{number + 1}": partial(_serve_web, address, shared, number)
        for number in range(settings.WEB_WORKERS)
    }
    jobs |= {"heavy": partial(_serve_heavy, shared), "background": partial(_run_worker, shared)}
    with startup.marked_as_running(), party.address_kept(is_party=is_party):
        supervise(jobs, report=partial(greeting.report, address))


def _prepare_club() -> None:
    """Store the access mode, and load the site's details."""
    from games.club import identity  # Only now is Django set up.

    if settings.ACCESS_AT_START:
        identity.set_members_only(settings.ACCESS_AT_START == "members")
    identity.refresh_copy()


def _load_what_children_need() -> None:
    from games.models.lookalikes import skeletons  # Only now is Django set up.

    import_module("treehouse_site.wsgi")
    import_module("treehouse_site.server.front")
    # The results are not needed: these calls fill caches that each child would otherwise fill.
    reverse("home")
    get_template("table/page.html")
    skeletons("Treehouse")


def _raise_open_file_limit() -> None:
    """Each open page holds a file descriptor, and the usual soft limit is 1,024 or less."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (10_240, hard):  # macOS reports no hard limit, but has one.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _serve_web(address: str, shared: Shared, number: int, stop: threading.Event) -> None:
    from treehouse_site.wsgi import application  # isort: skip (this sets Django up)
    from treehouse_site.server.front import Front

    machine.keep_to_one_core(number, of=settings.WEB_WORKERS)
    sys.setswitchinterval(SWITCH_SECONDS)
    changes.listeners.append(shared.peers.tell)

    async def run() -> None:
        front = Front(application, shared, number)
        server = Server(
            front,
            address=address,
            port=settings.LISTEN_PORT,
            interface=Interfaces.ASGINL,
            http=HTTPModes.http1,
            http1_settings=HTTP1Settings(max_buffer_size=CONNECTION_BUFFER_BYTES),
            websockets=False,
            backlog=4096,
            backpressure=MAX_CONNECTIONS,
            log_level=LogLevels.error,
            log_dictconfig=settings.LOGGING,
        )
        loop = asyncio.get_running_loop()

        def stop_when_told() -> None:
            stop.wait()
            # Granian waits for every open response, so the streams must end first.
            loop.call_soon_threadsafe(front.streams.topics.close)
            loop.call_soon_threadsafe(server.stop)

        threading.Thread(target=stop_when_told, daemon=True).start()
        await server.serve()
        # A request may still be at work when its client has gone.
        if unfinished := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(unfinished)

    asyncio.run(run())


def _serve_heavy(shared: Shared, stop: threading.Event) -> None:
    from treehouse_site.wsgi import application  # isort: skip (this sets Django up)
    from treehouse_site.server.bridge import Bridge

    os.nice(HEAVY_NICENESS)
    sys.setswitchinterval(SWITCH_SECONDS)
    changes.listeners.append(shared.peers.tell)
    asyncio.run(
        heavy.serve(shared.heavy_channel, Bridge(application), asyncio.to_thread(stop.wait))
    )


def _run_worker(shared: Shared, stop: threading.Event) -> None:
    django.setup()
    from games import worker

    changes.listeners.append(shared.peers.tell)
    worker.run(stop, shared.backlog)
