"""Deciding pairings, and ending rounds and the tournament. Each function needs it locked."""

from datetime import timedelta
from functools import partial

from django.db import transaction

from games.models import Leaving, Status
from games.models.player import barred
from games.play.contests import Contest
from games.tournaments import draws, stopping
from games.tournaments.changing import tell
from games.tournaments.models import (
    Attendance,
    Ending,
    Entrant,
    Outcome,
    Pairing,
    PairingQuerySet,
    Tournament,
)
from games.tournaments.snapshot import Snapshot, sole_winner

# About how long `study` takes to have a finished game's figures ready.
TIME_TO_REVIEW = timedelta(seconds=1)


def take_in(tournament: Tournament, at_most: int | None = None) -> None:
    """Store the results of matches that have ended."""
    for pairing in with_contests(tournament.pairings.just_played())[:at_most]:
        assert pairing.game
        contest = Contest(pairing.game)
        if contest.departed and contest.no_shows:
            _decide_no_show(tournament, pairing, absent=min(contest.no_shows))
        else:
            pairing.skill_due_at = tournament.changed_at + TIME_TO_REVIEW
            decide(tournament, pairing, Outcome.PLAYED, sole_winner(contest.winners))


def _decide_no_show(tournament: Tournament, pairing: Pairing, absent: int) -> None:
    """The clock runs out on whoever is to move, which does not show that the other was there."""
    other = 3 - absent
    other_came = came(pairing, other)
    decide(tournament, pairing, Outcome.NO_SHOW, other if other_came else None)
    # A missed day must not cost the rest of a league.
    if tournament.is_swiss or tournament.is_fast:
        mark_away(pairing.entrants[absent - 1])
    if tournament.is_fast and not other_came:
        mark_away(pairing.entrants[other - 1])


def came(pairing: Pairing, seat: int) -> bool:
    """Whether that seat's player has seen the table, moved or resigned."""
    if pairing.game is None:
        return False
    own_acts = Contest(pairing.game).moves.filter(seat=seat).exclude(notation=Leaving.TIMEOUT)
    return pairing.has_arrived(seat) or own_acts.exists()


def with_contests(pairings: PairingQuerySet) -> PairingQuerySet:
    return pairings.select_related("first", "second", "game__match")


def decide(tournament: Tournament, pairing: Pairing, outcome: Outcome, seat: int | None) -> None:
    """Give the point to that seat, or to nobody. A match in play is stopped after the commit."""
    pairing.outcome, pairing.winning_seat = outcome, seat
    pairing.decided_at, pairing.seat_due_at = tournament.changed_at, None
    if pairing.game and not Contest(pairing.game).finished:
        pairing.stop_due_at = tournament.changed_at
        transaction.on_commit(partial(stopping.stop_match, pairing))
    due_times = ["seat_due_at", "skill_due_at", "stop_due_at"]
    pairing.save(update_fields=["outcome", "winning_seat", "decided_at", *due_times])
    tell(tournament, *pairing.entrants)


def mark_away(entrant: Entrant) -> None:
    Entrant.objects.filter(pk=entrant.pk, presence=Attendance.PLAYING).update(
        presence=Attendance.AWAY
    )


def review(tournament: Tournament, *, overdue: bool = False) -> None:
    """Bring all that follows from the results up to date. Call it after any change to them.

    `overdue` says that the round's deadline has passed, which only the worker may judge.
    """
    if tournament.finished:
        _store_places(tournament)
    elif tournament.playing and not tournament.is_seating:
        if not (tournament.is_swiss or (tournament.all_at_once and tournament.paired)):
            tournament.rounds = tournament.paired + draws.rounds_left(Snapshot(tournament))
        if tournament.next_round_at is None and _round_is_over(tournament, overdue):
            pause = tournament.pause if tournament.has_more_rounds else 0
            tournament.next_round_at = tournament.changed_at + timedelta(seconds=pause)
            hold_for_teacher(tournament)


def hold_for_teacher(tournament: Tournament) -> None:
    """A class's next round waits to be begun by hand, if anyone is left who can do that."""
    if tournament.classroom and tournament.has_more_rounds:
        tournament.paused = tournament.organisers.exclude(barred("player")).exists()


def end_round(tournament: Tournament) -> None:
    """Stop the matches in play. With no clock, nothing else would end an absent player's."""
    for pairing in with_contests(tournament.pairings.open()):
        present = [seat for seat in (1, 2) if came(pairing, seat)]
        if len(present) == 1:
            decide(tournament, pairing, Outcome.NO_SHOW, present[0])
            mark_away(pairing.entrants[2 - present[0]])
        else:
            ahead = _ahead_at_deadline(tournament, pairing)
            outcome = Outcome.DRAWN if present and not ahead else Outcome.UNFINISHED
            decide(tournament, pairing, outcome, ahead)


def finish(tournament: Tournament, ending: Ending) -> None:
    take_in(tournament)
    for pairing in with_contests(tournament.pairings.open()):
        decide(tournament, pairing, Outcome.UNFINISHED, None)
    tournament.status, tournament.ending = Status.FINISHED, ending
    tournament.round, tournament.paused = tournament.paired, False
    tournament.finished_at = tournament.changed_at
    tournament.next_round_at = tournament.round_ends_at = None
    _store_places(tournament)


def _round_is_over(tournament: Tournament, overdue: bool) -> bool:
    unfinished = tournament.pairings.open()
    if not tournament.is_swiss and tournament.has_more_rounds:
        # A league's next round does not depend on results, so a late match can go on beside it.
        return overdue or not unfinished.filter(round=tournament.round).exists()
    if overdue:
        take_in(tournament)
        for pairing in with_contests(unfinished):
            decide(tournament, pairing, Outcome.DEADLINE, _ahead_at_deadline(tournament, pairing))
    return not unfinished.exists()


def _ahead_at_deadline(tournament: Tournament, pairing: Pairing) -> int | None:
    """Whoever has won more games. If they are level, whoever came and is waiting out a vacation."""
    if pairing.game is None:
        return None
    contest = Contest(pairing.game)
    first, second = contest.scores
    if first != second:
        return 1 if first > second else 2
    game = contest.present_game
    on_vacation = game.paused_until and game.paused_until > tournament.changed_at
    waiting = 3 - game.to_move
    return waiting if on_vacation and came(pairing, waiting) else None


def _store_places(tournament: Tournament) -> None:
    """Copy each rank to its entrant, so that a profile need rank nothing."""
    if not tournament.round:
        return
    standing_of = Snapshot(tournament).standing_of
    moved = []
    for entrant in tournament.entrants.filter(in_standings=True):
        if entrant.place != (rank := standing_of[entrant.number].rank):
            entrant.place = rank
            moved.append(entrant)
    Entrant.objects.bulk_update(moved, ["place"])
