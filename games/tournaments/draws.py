"""From a tournament as it stands to the draw of its next round. Nothing here writes."""

import random
from collections import defaultdict
from dataclasses import dataclass

from games.models.blocks import Block
from games.models.player import barred
from games.tournaments.models import Attendance
from games.tournaments.pairing import round_robin, swiss
from games.tournaments.pairing.matching import Draw
from games.tournaments.snapshot import Snapshot


@dataclass(frozen=True)
class Field:
    """All that a draw depends on. Equal fields give equal draws."""

    is_swiss: bool
    all_at_once: bool
    # For a Swiss, from the top of the table.
    candidates: tuple[swiss.Candidate, ...]
    later_rounds: int

    def draw(self) -> list[Draw]:
        """The next round or, if all come at once, every round. Empty if none is possible."""
        numbers = sorted(each.number for each in self.candidates)
        if self.all_at_once:
            return round_robin.schedule(numbers) if len(numbers) > 1 else []
        if self.is_swiss:
            draw = swiss.pair(self.candidates, self.later_rounds)
        else:
            met = {frozenset((each.number, n)) for each in self.candidates for n in each.met}
            draw = round_robin.pair(numbers, met)
        return [draw] if draw else []


def field_of(snapshot: Snapshot) -> Field:
    tournament = snapshot.tournament
    sitting_out = set(sitting_out_once(snapshot))
    present = [number for number in expected(snapshot) if number not in sitting_out]
    # Lots order those who share a rank, so that friends who joined together need not meet first.
    random.Random(f"{tournament.public_id} {tournament.paired}").shuffle(present)
    present.sort(key=lambda number: snapshot.standing_of[number].rank)
    avoids = _blocks(snapshot)
    candidates = tuple(_candidate(snapshot, n, frozenset(avoids[n])) for n in present)
    later_rounds = tournament.rounds - tournament.next_round
    return Field(tournament.is_swiss, tournament.all_at_once, candidates, later_rounds)


def expected(snapshot: Snapshot) -> list[int]:
    """The entrants who will play again, as far as anyone knows."""
    entrants = snapshot.tournament.entrants.filter(barred("player"))
    cannot = set(entrants.values_list("number", flat=True))
    playing = (n for n, each in snapshot.entrants.items() if each.presence == Attendance.PLAYING)
    return [number for number in playing if number not in cannot]


def sitting_out_once(snapshot: Snapshot) -> list[int]:
    coming = snapshot.tournament.next_round
    return [n for n, each in snapshot.entrants.items() if each.sits_out_round == coming]


def rounds_left(snapshot: Snapshot) -> int:
    """In a round robin."""
    return round_robin.rounds_left(expected(snapshot), snapshot.met)


def _candidate(snapshot: Snapshot, number: int, avoids: frozenset[int]) -> swiss.Candidate:
    pairings = snapshot.pairings_of[number]
    last_round = pairings[-1].round if pairings else 0
    return swiss.Candidate(
        number,
        half_points=round(2 * snapshot.standing_of[number].points),
        met=frozenset(n for pairing in pairings for n in pairing.numbers if n != number),
        avoids=avoids,
        byes=sum(pairing.is_bye for pairing in pairings),
        just_arrived=last_round < snapshot.tournament.round,
    )


def _blocks(snapshot: Snapshot) -> defaultdict[int, set[int]]:
    """The entrants whom each has blocked."""
    players = snapshot.tournament.entrants.values("player")
    blocks = Block.objects.filter(blocker__in=players, blocked__in=players)
    playing = (each for each in snapshot.entrants.values() if each.presence == Attendance.PLAYING)
    number_of = {each.player_id: each.number for each in playing}
    found = defaultdict(set)
    for blocker, blocked in blocks.values_list("blocker", "blocked"):
        if blocker in number_of and blocked in number_of:
            found[number_of[blocker]].add(number_of[blocked])
    return found
