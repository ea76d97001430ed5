"""What the processes of one instance share. The parent makes it, and each child is given it."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Self

from games.backlog import Backlog
from games.changes import Change
from treehouse_site.server.heavy import Channel

_LONGEST_MESSAGE = 1024


class Peers:
    """Tells each web process of a change, through an inbox and not through the database."""

    def __init__(self, web_processes: int) -> None:
        self._inboxes = [socket.socketpair(type=socket.SOCK_DGRAM) for _ in range(web_processes)]

    def tell(self, change: Change) -> None:
        for _reading, writing in self._inboxes:
            # A process that is too far behind to take it finds the change in the database.
            with suppress(OSError):
                writing.send(str(change).encode(), socket.MSG_DONTWAIT)

    def listen(self, web_process: int, on_change: Callable[[Change], None]) -> None:
        """Call it on the event loop."""
        inbox = self._inboxes[web_process][0]

        def read_all() -> None:
            with suppress(BlockingIOError):
                while message := inbox.recv(_LONGEST_MESSAGE, socket.MSG_DONTWAIT):
                    on_change(Change.parse(message.decode()))

        asyncio.get_running_loop().add_reader(inbox, read_all)


class Shared(NamedTuple):
    heavy_channel: Channel
    backlog: Backlog
    peers: Peers

    @classmethod
    def between(cls, web_processes: int) -> Self:
        return cls(Channel.open(), Backlog(web_processes), Peers(web_processes))
