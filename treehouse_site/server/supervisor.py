"""Keeping a few child processes running, and ending them together."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Mapping
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

logger = logging.getLogger(__name__)

# A job runs until the event is set.
Job = Callable[[threading.Event], None]

GRACE_SECONDS = 3.5
RESTART_SECONDS = 1
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

# Forked children share the memory of all that the parent imported. Only Linux forks safely.
if sys.platform == "linux":
    _processes = multiprocessing.get_context("fork")
else:
    _processes = multiprocessing.get_context("spawn")


def supervise(jobs: Mapping[str, Job], report: Callable[[], bool]) -> None:
    """Run each job in a process of its own, restarting any that ends, until SIGINT or SIGTERM.

    `report` is called several times a second, and more often until it says that all is ready.
    """
    stopping: list[int] = []
    for number in STOP_SIGNALS:
        signal.signal(number, lambda number, frame: stopping.append(number))
    children: dict[str, BaseProcess] = {}
    next_start = dict.fromkeys(jobs, 0.0)
    try:
        while not stopping:
            for name, job in jobs.items():
                if name in children and not children[name].is_alive():
                    code = children.pop(name).exitcode
                    logger.error("The %s process ended with status %s: restarting it.", name, code)
                if name not in children and time.monotonic() >= next_start[name]:
                    children[name] = _processes.Process(target=_run, args=[job], name=name)
                    children[name].start()
                    next_start[name] = time.monotonic() + RESTART_SECONDS
            ready = report()
            wait([child.sentinel for child in children.values()], timeout=0.2 if ready else 0.02)
    finally:
        _end(list(children.values()))


def _end(children: list[BaseProcess]) -> None:
    for child in children:
        child.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for child in children:
        child.join(max(0, deadline - time.monotonic()))
        if child.is_alive():
            logger.warning("The %s process did not stop in time: killing it.", child.name)
            child.kill()
            child.join()


def _run(job: Job) -> None:
    stop = threading.Event()
    # Ctrl-C reaches the whole group, and the parent answers for it. SIGTERM sets the event from
    # another thread, as a handler that interrupted `stop.wait()` could deadlock on its lock.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda number, frame: threading.Thread(target=stop.set).start())
    threading.Thread(target=_die_with_parent, daemon=True).start()
    try:
        job(stop)
    except Exception:
        logger.exception("The %s process failed.", multiprocessing.current_process().name)
        os._exit(1)  # Its other threads would keep it half alive.


def _die_with_parent() -> None:
    """An orphan would hold the port. All that was answered is on disk, so go at once."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
