"""What the projector shows. It turns its own pages, by the time of day, so it keeps no state."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from zlib import crc32

from django.db.models import Q
from django.utils import timezone

from games.models import Game, Match, Status
from games.tournaments.board import Board, Row
from games.tournaments.snapshot import EntrantView, PairingView, Snapshot

SECONDS_A_PAGE = 8
ROWS, PAIRINGS, NAMES, TABLES = 12, 6, 32, 3


@dataclass
class SmallSeat:
    number: int
    entrant: EntrantView
    trio: str
    wins: int | None
    roll: str


@dataclass
class SmallTable:
    pairing: PairingView
    game: Game

    @property
    def seats(self) -> list[SmallSeat]:
        game = self.game
        return [
            SmallSeat(
                number,
                entrant,
                str(game.position.trios[number - 1]),
                game.match.wins[number - 1] if game.match else None,
                str(game.roll or "") if game.to_move == number else "",
            )
            for number, entrant in enumerate(self.pairing.entrants, 1)
        ]


@dataclass
class Projector:
    snapshot: Snapshot

    @cached_property
    def tick(self) -> int:
        return int(timezone.now().timestamp() // SECONDS_A_PAGE)

    @cached_property
    def board(self) -> Board:
        return Board(self.snapshot)

    @cached_property
    def rows(self) -> list[Row]:
        """In a large field, the leaders come back on every other page."""
        count = len(self.snapshot.entrants)
        later_pages = ceil(count / ROWS) - 1
        page = 1 + self.tick // 2 % later_pages if later_pages > 0 and self.tick % 2 else 0
        return self.board.rows_from(_first_on(page, ROWS, count), ROWS)

    @cached_property
    def pairings(self) -> list[PairingView]:
        pairings = self.board.round_pairings
        page = self.tick % max(1, ceil(len(pairings) / PAIRINGS))
        return pairings[_first_on(page, PAIRINGS, len(pairings)) :][:PAIRINGS]

    @cached_property
    def names(self) -> Sequence[EntrantView]:
        """The newest first, so that whoever has just scanned the code sees their name come up."""
        return list(self.snapshot.entrants.values())[::-1][:NAMES]

    @cached_property
    def winners(self) -> list[EntrantView]:
        """All in first place, however many share it. Nobody, if nobody scored."""
        snapshot = self.snapshot
        return [
            snapshot.entrants[each.entrant]
            for each in snapshot.standings
            if each.rank == 1 and each.points and each.entrant not in snapshot.disqualified
        ]

    @cached_property
    def tables(self) -> list[SmallTable]:
        """The top tables that are still in play."""
        top = self.board.in_play[:TABLES]
        matches, firsts = [each.match_id for each in top], [each.game_id for each in top]
        wanted = Q(match__in=Match.objects.filter(public_id__in=matches)) | Q(public_id__in=firsts)
        games = Game.objects.filter(wanted, status=Status.PLAYING).select_related("match")
        by_id = {(game.match or game).public_id: game for game in (games if top else ())}
        return [
            SmallTable(each, game)
            for each in top
            if (game := by_id.get(each.match_id or each.game_id or ""))
        ]

    @cached_property
    def version(self) -> str:
        turning = self.tick if self.snapshot.tournament.round else 0, self.board.countdown
        games = [(table.game.pk, table.game.turn) for table in self.tables]
        return f"{self.snapshot.version}.{crc32(repr((turning, games)).encode())}"


def _first_on(page: int, size: int, count: int) -> int:
    """The last page overlaps the one before it, so that the display is always full."""
    return max(0, min(page * size, count - size))
