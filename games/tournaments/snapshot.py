"""A tournament as it stands, in plain values. Pages, the API and the next draw all read this."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import combinations

from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Leaving, Move, Status
from games.models.lookalikes import skeletons
from games.models.player import profile_url
from games.tournaments import standings
from games.tournaments.models import Attendance, Outcome, Tournament
from games.tournaments.standings import Result, Standing

SNAPSHOTS_KEPT = 8


@dataclass
class EntrantView:
    number: int
    player_id: int
    name: str
    username: str | None
    presence: str
    sits_out_round: int | None
    late: bool
    in_standings: bool
    has_namesake: bool = False

    def __str__(self) -> str:
        """Text that tells this entrant from every other."""
        name = self.name or _("Anonymous")
        return f"#{self.number} {name}" if self.has_namesake else name

    @property
    def profile_url(self) -> str:
        return profile_url(self.username) if self.username else ""

    @property
    def absence(self) -> str:
        return "" if self.presence == Attendance.PLAYING else str(Attendance(self.presence).label)


@dataclass
class PairingView:
    round: int
    table: int
    entrants: tuple[EntrantView, ...]
    outcome: str
    winning_seat: int | None
    skill: float | None
    game_id: str | None
    match_id: str | None
    scores: tuple[str, ...]

    @property
    def is_bye(self) -> bool:
        return len(self.entrants) == 1

    @property
    def is_drawn(self) -> bool:
        return self.outcome == Outcome.DRAWN

    @property
    def numbers(self) -> list[int]:
        return [entrant.number for entrant in self.entrants]

    @property
    def winner(self) -> EntrantView | None:
        return self.entrants[self.winning_seat - 1] if self.winning_seat else None

    @property
    def url(self) -> str:
        """The page of its match or its one game. Empty if it has no game."""
        if self.match_id:
            return reverse("match", args=[self.match_id])
        return reverse("game", args=[self.game_id]) if self.game_id else ""

    @property
    def remark(self) -> str:
        """How it was decided, unless that was by play."""
        if self.outcome == Outcome.NO_SHOW and not self.winning_seat:
            return _("Neither came")
        return "" if self.outcome in ("", Outcome.PLAYED) else str(Outcome(self.outcome).label)

    @property
    def absent_seat(self) -> int | None:
        """The seat of the one who lost by not coming."""
        return (
            3 - self.winning_seat if self.outcome == Outcome.NO_SHOW and self.winning_seat else None
        )

    @property
    def verdict(self) -> str:
        return verdict(self.outcome, self.winning_seat)

    @property
    def result(self) -> Result:
        skills = () if self.skill is None else (self.skill, 1 - self.skill)
        winner = self.winner.number if self.winner else None
        return Result(self.numbers, winner, skills, self.is_drawn)

    def opponent_of(self, number: int) -> EntrantView | None:
        return next((each for each in self.entrants if each.number != number), None)


class Snapshot:
    """It holds nothing that depends on the reader or their language."""

    def __init__(self, tournament: Tournament, version: str = "") -> None:
        self.tournament, self.version = tournament, version
        # Pairings first: with no lock, an entrant who is read later is never missing from them.
        pairings = tournament.pairings.filter(round__lte=tournament.round)
        timed_out = Move.objects.filter(game=OuterRef("game"), turn=0, notation=Leaving.TIMEOUT)
        rows = list(pairings.values_list(*_PAIRING_COLUMNS, Exists(timed_out)))
        entrants = tournament.entrants.order_by("number").values_list("pk", *_ENTRANT_COLUMNS)
        by_key = {key: EntrantView(*columns) for key, *columns in entrants}
        self.everyone = {entrant.number: entrant for entrant in by_key.values()}
        self.entrants = {n: each for n, each in self.everyone.items() if each.in_standings}
        self.pairings = [_pairing(by_key, *row) for row in rows]

    @cached_property
    def standings(self) -> list[Standing]:
        results = [pairing.result for pairing in self.pairings if pairing.outcome]
        late = [number for number, entrant in self.entrants.items() if entrant.late]
        swiss, last = self.tournament.is_swiss, self.disqualified
        by_skill = self.tournament.breaks_ties_by_skill
        return standings.rank(
            self.entrants, results, swiss=swiss, late=late, last=last, by_skill=by_skill
        )

    @cached_property
    def disqualified(self) -> set[int]:
        """Those whom the organiser took out. A suspension costs no place."""
        out = [each for each in self.entrants.values() if each.presence == Attendance.REMOVED]
        by_ruling = self.tournament.removed_by_organiser() if out else ()
        return {each.number for each in out if each.player_id in by_ruling}

    @cached_property
    def standing_of(self) -> dict[int, Standing]:
        return {standing.entrant: standing for standing in self.standings}

    @cached_property
    def pairings_of(self) -> dict[int, list[PairingView]]:
        found: dict[int, list[PairingView]] = {number: [] for number in self.everyone}
        for pairing in self.pairings:
            for number in pairing.numbers:
                found[number].append(pairing)
        return found

    @cached_property
    def met(self) -> set[frozenset[int]]:
        return {frozenset(each.numbers) for each in self.pairings if not each.is_bye}

    @property
    def has_unplayed_pairings(self) -> bool:
        """In a round robin: whether two who could still be here have not met."""
        staying = [n for n, each in self.entrants.items() if each.presence != Attendance.REMOVED]
        return any(frozenset(two) not in self.met for two in combinations(staying, 2))

    def of_round(self, number: int) -> list[PairingView]:
        return [pairing for pairing in self.pairings if pairing.round == number]

    def mark_namesakes(self) -> None:
        """A name that begins like a numbered one is numbered too, so it can pass for no other."""
        alike = {number: skeletons(each.name) for number, each in self.everyone.items()}
        uses = Counter(skeleton for number in self.entrants for skeleton in alike[number])
        for number, entrant in self.everyone.items():
            looks = alike[number]
            entrant.has_namesake = any(uses[look] > 1 or look.startswith("#") for look in looks)


def current(tournament: Tournament) -> Snapshot:
    """For readers, who share it and must not change it. Under the lock, make a `Snapshot`."""
    # A match that has just ended counts at once, before the worker has raised the version.
    unstored = tournament.pairings.just_played().count() if tournament.playing else 0
    return _shared(tournament, f"{tournament.version}.{unstored}", tournament.changed_at)


@lru_cache(maxsize=SNAPSHOTS_KEPT)
def _shared(tournament: Tournament, version: str, changed_at: datetime) -> Snapshot:
    """The time is in the key, as a version comes again after a rollback or a restored backup."""
    snapshot = Snapshot(tournament, version)
    snapshot.mark_namesakes()
    return snapshot


_ENTRANT_COLUMNS = (
    *("number", "player", "name", "player__user__username"),
    *("presence", "sits_out_round", "late", "in_standings"),
)
_PAIRING_COLUMNS = (
    *("round", "table", "first", "second", "outcome", "winning_seat", "skill"),
    *("game__public_id", "game__status", "game__winners"),
    *("game__match__public_id", "game__match__status", "game__match__winners"),
    "game__match__scores",
)


def _pairing(
    entrants: dict[int, EntrantView],
    round: int,
    table: int,
    first: int,
    second: int | None,
    outcome: str,
    winning_seat: int | None,
    skill: float | None,
    game_id: str | None,
    game_status: str | None,
    game_winners: str | None,
    match_id: str | None,
    match_status: str | None,
    match_winners: str | None,
    scores: str | None,
    nobody_moved: bool,
) -> PairingView:
    status, winners = (match_status, match_winners) if match_id else (game_status, game_winners)
    # If nobody moved, the point waits for `results.take_in` to see whether the winner came.
    if not outcome and status == Status.FINISHED and not nobody_moved:
        outcome, winning_seat = Outcome.PLAYED, sole_winner([*map(int, (winners or "").split())])
    seated = (entrants[first], entrants[second]) if second else (entrants[first],)
    # A match in play has a score too, but nothing would redraw it.
    shown = tuple((scores or "").split()) if outcome == Outcome.PLAYED else ()
    return PairingView(round, table, seated, outcome, winning_seat, skill, game_id, match_id, shown)


def sole_winner(seats: Sequence[int]) -> int | None:
    return seats[0] if len(seats) == 1 else None


def verdict(outcome: str, winning_seat: int | None) -> str:
    """A pairing's result as a form sends it back, to show that it has not changed meanwhile."""
    if outcome == Outcome.DRAWN:
        return "drawn"
    return str(winning_seat or "neither") if outcome else "open"
