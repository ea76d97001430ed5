"""What the web processes tell the worker, so that the site's trouble costs no player their time.

It lies in memory that one instance's processes share, and so works while the database does not.
"""

import multiprocessing
import time
from datetime import UTC, datetime


class Backlog:
    """Make it before the processes start."""

    def __init__(self, web_processes: int) -> None:
        self._caught_up = multiprocessing.RawArray("d", web_processes)
        self._failed_at = multiprocessing.RawValue("d")
        self._slow_at = multiprocessing.RawValue("d")

    def note_caught_up(self, web_process: int, timestamp: float) -> None:
        """This process has answered every move that reached it before that time."""
        self._caught_up[web_process] = timestamp

    def caught_up_to(self) -> datetime:
        """No move from before this is still waiting. A process that hangs holds it back."""
        return datetime.fromtimestamp(min(self._caught_up), UTC)

    def note_failure(self) -> None:
        """A move could not be stored."""
        self._failed_at.value = time.time()

    def failed_within(self, seconds: float) -> bool:
        return bool(0 <= time.time() - self._failed_at.value < seconds)

    def note_slow_answer(self) -> None:
        """A move had to wait for its answer."""
        self._slow_at.value = time.time()

    def slow_within(self, seconds: float) -> bool:
        return bool(0 <= time.time() - self._slow_at.value < seconds)
