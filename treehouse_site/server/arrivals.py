"""Keeping track of the moves that have reached this process and are not yet answered."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

from games.backlog import Backlog
from treehouse_site.server.asgi_types import Message, Send

REPORT_SECONDS = 0.2
# About ten times what a move takes on an idle site.
SLOW_SECONDS = 0.1


class Arrivals:
    """Make it on the event loop."""

    def __init__(self, backlog: Backlog, web_process: int) -> None:
        self._backlog, self._web_process = backlog, web_process
        self._unanswered: dict[object, float] = {}  # oldest first
        self._report(time.time())

    @contextmanager
    def tracking(self, send: Send) -> Iterator[Send]:
        """Hold back time-outs until the move is answered, by the `send` that this gives."""

        async def send_noting_failure(message: Message) -> None:
            if message.get("status") == 503:
                self._backlog.note_failure()
            # Here already, as a client that reads slowly must not hold back anyone's clock.
            arrived = self._unanswered.pop(send_noting_failure, None)
            if arrived and time.time() - arrived > SLOW_SECONDS:
                self._backlog.note_slow_answer()
            await send(message)

        self._unanswered[send_noting_failure] = time.time()
        try:
            yield send_noting_failure
        finally:
            self._unanswered.pop(send_noting_failure, None)

    def _report(self, last_report: float) -> None:
        # Only up to the last report: a newer request may still be on its way from the socket.
        oldest = next(iter(self._unanswered.values()), last_report)
        self._backlog.note_caught_up(self._web_process, min(oldest, last_report))
        asyncio.get_running_loop().call_later(REPORT_SECONDS, self._report, time.time())
