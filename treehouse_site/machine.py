"""Defaults that follow from the machine."""

import math
import os
from contextlib import suppress
from pathlib import Path

# Each takes about 60 MB once it has served games, and SQLite's one writer is the limit anyway.
MOST_WEB_PROCESSES = 2
CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def web_processes() -> int:
    return min(usable_cores(), MOST_WEB_PROCESSES)


def usable_cores() -> int:
    """A container often sees all of its host's cores, but may use only its quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):  # With no quota the file says "max", or is missing.
        quota, period = map(int, CPU_QUOTA.read_text().split())
        return min(cores or 1, math.ceil(quota / period))
    return cores or 1
