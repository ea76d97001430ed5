"""What the processes of one instance share. The parent makes it, and each child is given it."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Self

from games.backlog import Backlog
from games.changes import Change
from treehouse_site.server.heavy import Channel

# A change may carry a table, of about 10 KB at most.
_LONGEST_MESSAGE = 64 * 1024
_INBOX_BYTES = 1024 * 1024


class Peers:
    """Tells each web process of a change, through an inbox and not through the database."""

    def __init__(self, web_processes: int) -> None:
        self._inboxes = [socket.socketpair(type=socket.SOCK_DGRAM) for _ in range(web_processes)]
        for reading, writing in self._inboxes:  # By default, macOS takes no datagram over 2 KB.
            reading.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _INBOX_BYTES)
            writing.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _INBOX_BYTES)

    def tell(self, change: Change) -> None:
        message = str(change).encode()
        for _reading, writing in self._inboxes:
            # A process that is too far behind to take it finds the change in the database.
            with suppress(OSError):
                writing.send(message, socket.MSG_DONTWAIT)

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
