"""The one way to change a tournament, and the topics on which open pages hear of it.

Lock any players first (`games.play.locks`), and no game afterwards. A move never takes this lock:
the worker finds finished matches by itself, so a result costs the move nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from games.changes import announce_topic
from games.models.transactions import writing
from games.tournaments.models import Entrant, Tournament


@contextmanager
def changing(public_id: str) -> Iterator[Tournament]:
    """Lock a tournament for one transaction, and save it at the end."""
    with writing():
        tournament = Tournament.objects.find(public_id, lock=True)
        tournament.changed_at, phase = timezone.now(), _phase(tournament)
        yield tournament
        tournament.version += 1
        tournament.due_at = tournament.next_step_at
        tournament.save()
        announce_topic(board_topic(tournament))
        if tournament.finished or _phase(tournament) != phase:
            announce_topic(phase_topic(tournament))


def board_topic(tournament: Tournament) -> str:
    """Any change. All who follow it share one drawing."""
    return f"tournament:{tournament.public_id}"


def phase_topic(tournament: Tournament) -> str:
    """A change that concerns every entrant. Each gets a drawing, so it must be rare."""
    return f"tournament:{tournament.public_id}:phase"


def entrant_topic(tournament: Tournament, number: int) -> str:
    return f"tournament:{tournament.public_id}:{number}"


def tell(tournament: Tournament, *entrants: Entrant) -> None:
    """Redraw these entrants' own part of the page."""
    for entrant in entrants:
        announce_topic(entrant_topic(tournament, entrant.number))


def _phase(tournament: Tournament) -> tuple[object, ...]:
    terms = tournament.starts_at, tournament.is_fast, tournament.rated
    teachers_step = tournament.may_end_round, tournament.awaits_teacher
    return tournament.status, tournament.round, tournament.rounds, terms, teachers_step
