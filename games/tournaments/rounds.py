"""The steps by which a tournament runs itself. Any number of workers may take them at once.

Each step is one short transaction that checks, under the lock, that it is still the next. So a kill
between two steps loses nothing, and a step that two workers take is taken once.

A round is drawn with no lock held, stored as pairings, and seated a few tables at a time. It has
begun once its last table is seated.
"""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Status
from games.tournaments import draws, results, seating, stopping
from games.tournaments.changing import changing
from games.tournaments.draws import Field
from games.tournaments.models import Act, Ending, Outcome, Pairing, Tournament
from games.tournaments.pairing.matching import Draw
from games.tournaments.snapshot import Snapshot
from games.tournaments.standings import TieBreak

RESULTS_AT_ONCE = 32
# How often a draw is made with no lock, while people come and go, before it is made under it.
UNLOCKED_DRAWS = 3
# The podium waits for the skill that breaks a tie, but not for ever.
SKILL_WAIT, SKILL_RETRY = timedelta(minutes=1), timedelta(seconds=0.3)
SHORTEST_POSTPONEMENT = 60


def step(public_id: str, judged_up_to: datetime) -> bool:
    """Take the next step that is due, and return False if there was none."""
    tournament = Tournament.objects.find(public_id)
    if decided := stopping.due(timezone.now()).filter(tournament=tournament).first():
        stopping.stop_match(decided)
    elif tournament.is_seating:
        seating.seat_some(tournament)
    elif tournament.pairings.just_played().exists():
        with changing(public_id) as tournament:
            results.take_in(tournament, RESULTS_AT_ONCE)
            results.review(tournament)
    elif seating.held_tables_due(judged_up_to).filter(tournament=tournament).exists():
        seating.seat_held(tournament, judged_up_to)
    elif _between_rounds(tournament):
        _draw_or_end(tournament)
    elif tournament.due_at and tournament.due_at <= judged_up_to:
        with changing(public_id) as tournament:
            _keep_time(tournament, judged_up_to)
    else:
        return False
    return True


def start(tournament: Tournament) -> None:
    """The first round is then due."""
    tournament.status, tournament.next_round_at = Status.PLAYING, tournament.changed_at
    results.review(tournament)


def can_start(tournament: Tournament) -> bool:
    return len(draws.field_of(Snapshot(tournament)).candidates) > 1


def _keep_time(tournament: Tournament, now: datetime) -> None:
    """Act on a set start, or on a round's deadline."""
    if tournament.waiting and tournament.starts_at and tournament.starts_at <= now:
        if can_start(tournament):
            start(tournament)
        else:
            tournament.starts_at = None
            tournament.rulings.create(act=Act.NOT_STARTED)
    elif tournament.round_ends_at and tournament.round_ends_at <= now:
        results.review(tournament, overdue=True)


def _between_rounds(tournament: Tournament) -> bool:
    """Whether the break is over, so that the next round or the end is due."""
    due = tournament.next_round_at and tournament.next_step_at
    return bool(due and due <= timezone.now())


def _draw_or_end(tournament: Tournament) -> None:
    for tries_left in reversed(range(UNLOCKED_DRAWS)):
        version, field = tournament.version, _field(tournament)
        drawn = field.draw() if field else []
        with changing(tournament.public_id) as tournament:
            if not _between_rounds(tournament):
                return
            if tournament.version != version and (changed := _field(tournament)) != field:
                if tries_left:
                    continue
                drawn = changed.draw() if changed else []
            if drawn:
                _store(tournament, drawn)
            else:
                _no_round(tournament)
            return


def _field(tournament: Tournament) -> Field | None:
    return draws.field_of(Snapshot(tournament)) if tournament.has_more_rounds else None


def _store(tournament: Tournament, drawn: list[Draw]) -> None:
    key_of = dict(tournament.entrants.values_list("number", "pk"))
    pairings = []
    for draw in drawn:
        tournament.paired += 1
        for table, numbers in enumerate([*draw.pairs, *([bye] for bye in draw.byes)], 1):
            pairing = Pairing(tournament=tournament, round=tournament.paired, table=table)
            pairing.first_id = key_of[numbers[0]]
            if len(numbers) == 2:
                pairing.second_id = key_of[numbers[1]]
            else:
                pairing.outcome, pairing.decided_at = Outcome.BYE, tournament.changed_at
            pairings.append(pairing)
    Pairing.objects.bulk_create(pairings)
    tournament.rounds = max(tournament.rounds, tournament.paired)
    tournament.next_round_at = tournament.round_ends_at = None


def _no_round(tournament: Tournament) -> None:
    snapshot, now = Snapshot(tournament), tournament.changed_at
    if tournament.has_more_rounds and draws.sitting_out_once(snapshot):
        # One person's break must not end it for all: wait, and then draw the round with them.
        tournament.entrants.update(sits_out_round=None)
        seconds = max(tournament.pause, tournament.clock or 0, SHORTEST_POSTPONEMENT)
        tournament.next_round_at = now + timedelta(seconds=seconds)
    elif tournament.pairings.open().exists():
        # A league's late matches have until the last deadline.
        tournament.rounds, tournament.next_round_at = tournament.paired, None
    elif tournament.breaks_ties_by_skill and _awaits_skill(snapshot):
        tournament.next_round_at = now + SKILL_RETRY
    else:
        results.finish(tournament, _why_it_ends(snapshot))


def _awaits_skill(snapshot: Snapshot) -> bool:
    ties = {standing.tie.broken_by for standing in snapshot.standings if standing.tie}
    lately = snapshot.tournament.changed_at - SKILL_WAIT
    pending = snapshot.tournament.pairings.filter(skill_due_at__isnull=False, decided_at__gt=lately)
    return bool(ties & {TieBreak.SKILL, TieBreak.SHARED}) and pending.exists()


def _why_it_ends(snapshot: Snapshot) -> Ending:
    tournament = snapshot.tournament
    if tournament.is_swiss:
        complete = tournament.paired >= tournament.rounds
    else:
        complete = bool(tournament.paired) and not snapshot.has_unplayed_pairings
    if complete:
        return Ending.COMPLETE
    if len(draws.expected(snapshot)) < 2:
        return Ending.TOO_FEW
    return Ending.NO_ROUND if tournament.is_swiss else Ending.ALL_MET
