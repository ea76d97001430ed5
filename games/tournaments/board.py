"""What everyone sees of a tournament, whoever they are: on its page and on the projector."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from math import ceil

from django.db.models import QuerySet
from django.utils import timezone

from games.tournaments import estimates
from games.tournaments.models import Attendance, Ruling, Tournament
from games.tournaments.snapshot import EntrantView, PairingView, Snapshot
from games.tournaments.standings import Standing, Tie, TieBreak

ROWS_A_PAGE = 40
LATEST_RULINGS = 5
PODIUM_PLACES, MOST_ON_PODIUM = 3, 6
# An event that is further off is given as a time of day.
COUNTDOWN_SECONDS = 3600


@dataclass
class Row:
    position: int
    entrant: EntrantView
    standing: Standing
    is_final: bool

    @property
    def absence(self) -> str:
        """Once it is over, there is nothing left to sit out."""
        is_moot = self.is_final and self.entrant.presence == Attendance.AWAY
        return "" if is_moot else self.entrant.absence

    @property
    def tie(self) -> Tie | None:
        """That two are level before they have played needs no explaining."""
        tie, has_played = self.standing.tie, self.standing.opponents
        return tie if tie and (has_played or tie.broken_by is not TieBreak.SHARED) else None


@dataclass
class RulingView:
    ruling: Ruling
    entrant: EntrantView | None
    pairing: PairingView | None


@dataclass
class Board:
    snapshot: Snapshot
    number: int = 1

    @property
    def tournament(self) -> Tournament:
        return self.snapshot.tournament

    @property
    def entrant_count(self) -> int:
        return len(self.snapshot.entrants)

    @property
    def has_next(self) -> bool:
        return self.number * ROWS_A_PAGE < self.entrant_count

    @cached_property
    def rows(self) -> list[Row]:
        return self.rows_from((self.number - 1) * ROWS_A_PAGE, ROWS_A_PAGE)

    def rows_from(self, first: int, count: int) -> list[Row]:
        shown = enumerate(self.snapshot.standings[first : first + count], first + 1)
        entrants, is_final = self.snapshot.entrants, self.tournament.finished
        return [Row(n, entrants[each.entrant], each, is_final) for n, each in shown]

    @cached_property
    def round_pairings(self) -> list[PairingView]:
        if self.tournament.all_at_once:
            return [each for each in self.snapshot.pairings if not each.outcome]
        return self.snapshot.of_round(self.tournament.round)

    @property
    def pairings(self) -> list[PairingView]:
        """Half as many as there are rows, so that the pages of both end together."""
        tables = ROWS_A_PAGE // 2
        return self.round_pairings[(self.number - 1) * tables : self.number * tables]

    @cached_property
    def in_play(self) -> list[PairingView]:
        return [each for each in self.snapshot.pairings if not each.outcome]

    @cached_property
    def podium(self) -> list[Row]:
        """Empty until the end, and if it would say nothing: no match scored, or too many share."""
        scored = any(each.winner or each.is_drawn for each in self.snapshot.pairings)
        if not (self.tournament.finished and scored):
            return []
        out = self.snapshot.disqualified
        top = [
            row
            for row in self.rows_from(0, ROWS_A_PAGE)
            if row.standing.rank <= PODIUM_PLACES and row.entrant.number not in out
        ]
        while len(top) > MOST_ON_PODIUM:
            top = [row for row in top if row.standing.rank < top[-1].standing.rank]
        return top

    @property
    def is_held(self) -> bool:
        return self.tournament.paused and self.tournament.has_more_rounds

    @property
    def next_round_at(self) -> datetime | None:
        tournament = self.tournament
        if tournament.waiting:
            return tournament.starts_at
        return tournament.next_round_at if tournament.has_more_rounds and not self.is_held else None

    @property
    def countdown(self) -> int | None:
        """The seconds until the next round, if it is near."""
        if self.next_round_at is None:
            return None
        seconds = max(0, ceil((self.next_round_at - timezone.now()).total_seconds()))
        return seconds if seconds < COUNTDOWN_SECONDS else None

    @property
    def expected_seconds(self) -> int:
        """0 for a league that nobody could play yet, as its length depends on its size."""
        if self.entrant_count < 2 and not self.tournament.is_swiss:
            return 0
        return int(estimates.length(self.tournament, self.entrant_count).total_seconds())

    @property
    def last_possible_round(self) -> int | None:
        """In a Swiss with too few entrants for its rounds."""
        most = estimates.rounds_for(self.entrant_count)
        is_short = self.tournament.is_swiss and most < self.tournament.rounds
        return most if is_short and self.entrant_count > 1 else None

    @cached_property
    def latest_rulings(self) -> list[RulingView]:
        return rulings_of(self.snapshot, self.tournament.rulings.order_by("-pk")[:LATEST_RULINGS])


def rulings_of(snapshot: Snapshot, rulings: QuerySet[Ruling]) -> list[RulingView]:
    found = list(rulings.select_related("by", "entrant", "pairing"))
    tables = {(each.round, each.table): each for each in snapshot.pairings} if found else {}
    return [
        RulingView(
            each,
            snapshot.everyone.get(each.entrant.number) if each.entrant else None,
            tables.get((each.pairing.round, each.pairing.table)) if each.pairing else None,
        )
        for each in found
    ]
