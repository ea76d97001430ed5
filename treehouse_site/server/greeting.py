"""What the server tells its operator once it can be reached."""

import socket
import sys

from django.conf import settings

from games.web import links, site
from treehouse_site.server import party


class Greeting:
    def __init__(self, *, is_party: bool) -> None:
        from games.club import invitations  # Only now is Django set up.

        self._is_party = is_party
        self._owners_invitation = invitations.for_first_owner()
        self._printed_origin = ""

    def report(self, listen_address: str) -> bool:
        """Print the site's address, and again if it has changed. False until the site listens."""
        if not self._printed_origin:
            if not _is_listening(listen_address):
                return False
            self._greet()
        elif self._is_party and party.follow_network() != self._printed_origin:
            self._printed_origin = links.origin()
            print(f"\nThe network has changed. Treehouse is at {self._printed_origin}/")
            print("Reload the pages that are open on this computer.")
            party.print_invitation(self._printed_origin)
        return True

    def _greet(self) -> None:
        origin = self._printed_origin = links.origin()
        if self._is_party:
            print(f"Treehouse is running at {origin}/")
            party.print_invitation(origin)
        else:
            public = "" if origin == settings.LISTEN_URL else f" for {origin}/"
            print(f"Treehouse is running at {settings.LISTEN_URL}/{public}", flush=True)
        # Afterwards, and not on standard output, where programs read the address.
        if site.current().members_only and not settings.ACCESS_AT_START:
            print(
                "This site is for members only. An owner can open it at the desk.", file=sys.stderr
            )
        if self._owners_invitation:
            link = f"{origin}{self._owners_invitation.get_absolute_url()}"
            print(f"This site has no owner yet. To become it, open {link}", file=sys.stderr)


def _is_listening(address: str) -> bool:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    try:
        socket.create_connection((host, settings.LISTEN_PORT), timeout=1).close()
    except OSError:
        return False
    return True
