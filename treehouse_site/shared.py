"""What the processes of one instance share. The parent makes it, and each child is given it."""

from typing import NamedTuple, Self

from games.backlog import Backlog
from treehouse_site.heavy import Channel
from treehouse_site.peers import Peers


class Shared(NamedTuple):
    heavy_channel: Channel
    backlog: Backlog
    peers: Peers

    @classmethod
    def between(cls, web_processes: int) -> Self:
        return cls(Channel.open(), Backlog(web_processes), Peers(web_processes))
