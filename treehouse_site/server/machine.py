"""Defaults that follow from the machine."""

import math
import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path

# Each takes about 60 MB once it has served games, and SQLite's one writer is the limit anyway.
MOST_WEB_PROCESSES = 2
CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")
# Drawn before the fork, and at random, so that the sites on one machine do not all share core 0.
_FIRST_CORE = secrets.randbelow(1024)


def web_processes() -> int:
    return min(usable_cores(), MOST_WEB_PROCESSES)


def keep_to_one_core(web_process: int, of: int) -> None:
    """If there is a core for each web process, give this one its own.

    Only one of its threads runs Python at a time. Across cores, each hand-over of the GIL would
    wait for the other core to wake, with SQLite's write lock often held meanwhile. Call this
    before the process starts threads, which inherit it.
    """
    if sys.platform != "linux":
        return
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) >= of:
        with suppress(OSError):  # A sandbox may forbid either call.
            os.sched_setaffinity(0, {cores[(_FIRST_CORE + web_process) % len(cores)]})
            # A thread that wakes then lets the running one finish, as it would only wait for it.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def usable_cores() -> int:
    """A container often sees all of its host's cores, but may use only its quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):  # With no quota the file says "max", or is missing.
        quota, period = map(int, CPU_QUOTA.read_text().split())
        return min(cores or 1, math.ceil(quota / period))
    return cores or 1
