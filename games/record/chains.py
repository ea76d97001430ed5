"""Checking that the games of a match, in one file, have the dice that its first game fixed."""

from games.record.errors import Cause, UnverifiedRecord
from games.record.value import Record


class Chains:
    """Give it a file's records in order. Other games, and other matches, may come between."""

    def __init__(self) -> None:
        # By the number of a game: its secret, with its players and their nonces.
        self._links: dict[int, dict[str, tuple[tuple[str, ...], tuple[str, ...]]]] = {}

    def follow(self, record: Record) -> bool:
        """Return whether the record is chained to the game before it, which may be missing.

        Raises `UnverifiedRecord` if the file has that game, and this one does not follow from it.
        """
        if record.match_game is None:
            return False
        if record.secret:
            links = self._links.setdefault(record.match_game, {})
            links[record.secret.hex()] = record.players, record.nonces
        earlier = self._links.get(record.match_game - 1, {})
        if link := earlier.get(record.commitment or ""):
            if link[1] != record.nonces:
                raise UnverifiedRecord(Cause.OTHER_NONCES, record.tag_lines.get("Nonces", 0))
            return True
        if any(
            record.players == names or record.nonces == nonces for names, nonces in earlier.values()
        ):
            raise UnverifiedRecord(Cause.BROKEN_CHAIN, record.tag_lines.get("Commitment", 0))
        return False
