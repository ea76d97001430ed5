"""Deciding pairings, and ending rounds and the tournament. Each function needs it locked."""

from datetime import timedelta

from games.models import Status
from games.play.contests import Contest
from games.tournaments import draws
from games.tournaments.changing import tell
from games.tournaments.models import (
    Ending,
    Entrant,
    Outcome,
    Pairing,
    PairingQuerySet,
    Presence,
    Tournament,
)
from games.tournaments.snapshot import Snapshot, sole_winner

# About how long `study` takes to have a finished game's figures ready.
TIME_TO_REVIEW = timedelta(seconds=1)


def take_in(tournament: Tournament, at_most: int | None = None) -> None:
    """Store the results of matches that have ended. Whoever did not come sits out from now on."""
    for pairing in with_contests(tournament.pairings.just_played())[:at_most]:
        assert pairing.game
        contest = Contest(pairing.game)
        no_shows = contest.no_shows if contest.departed else frozenset()
        pairing.skill_due_at = tournament.changed_at + TIME_TO_REVIEW
        outcome = Outcome.NO_SHOW if no_shows else Outcome.PLAYED
        decide(tournament, pairing, outcome, sole_winner(contest.winners))
        for seat in no_shows:
            mark_away(pairing.entrants[seat - 1])


def with_contests(pairings: PairingQuerySet) -> PairingQuerySet:
    return pairings.select_related("first", "second", "game__match")


def decide(tournament: Tournament, pairing: Pairing, outcome: Outcome, seat: int | None) -> None:
    """Give the point to that seat, or to nobody. The games are left as they are."""
    pairing.outcome, pairing.winning_seat = outcome, seat
    pairing.decided_at = tournament.changed_at
    pairing.save(update_fields=["outcome", "winning_seat", "decided_at", "skill_due_at"])
    tell(tournament, *pairing.entrants)


def mark_away(entrant: Entrant) -> None:
    Entrant.objects.filter(pk=entrant.pk, presence=Presence.PLAYING).update(presence=Presence.AWAY)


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


def finish(tournament: Tournament, ending: Ending) -> None:
    take_in(tournament)
    unfinished = tournament.pairings.open()
    unfinished.update(outcome=Outcome.UNFINISHED, decided_at=tournament.changed_at)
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
    """Whoever has won more games. If they are level, whoever is waiting out a vacation."""
    assert pairing.game
    contest = Contest(pairing.game)
    first, second = contest.scores
    if first != second:
        return 1 if first > second else 2
    game = contest.present_game
    on_vacation = game.paused_until and game.paused_until > tournament.changed_at
    return 3 - game.to_move if on_vacation else None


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
