"""Noting who has come to their table, so that waiting there for an absent opponent counts."""

from datetime import timedelta

from django.utils import timezone

from games.models import Game, Player
from games.models.transactions import writing
from games.tournaments import results
from games.tournaments.changing import changing
from games.tournaments.models import Outcome, Pairing


def note_at(game: Game, player: Player) -> None:
    """After the first turn each player's own moves show that they came, so this makes no query."""
    if game.in_tournament and game.number == 1 and game.turn <= 1:
        for seat in game.seats_of(player):
            for pairing in Pairing.objects.filter(game=game):
                note(pairing, seat.number)


def note(pairing: Pairing, seat: int) -> None:
    if pairing.has_arrived(seat):
        return
    stored = Pairing.objects.filter(pk=pairing.pk)
    with writing():
        stored.update(**{"first_arrived" if seat == 1 else "second_arrived": True})
    unclaimed = results.with_contests(stored.filter(outcome=Outcome.NO_SHOW, winning_seat=None))
    if any(_may_still_claim(each, seat) for each in unclaimed):
        with changing(pairing.tournament.public_id) as tournament:
            for each in unclaimed.all():
                results.decide(tournament, each, Outcome.NO_SHOW, seat)
            results.review(tournament)


def _may_still_claim(pairing: Pairing, seat: int) -> bool:
    """With a slow clock, a player who never had a turn gets the time of one move to look in."""
    tournament, game = pairing.tournament, pairing.game
    if tournament.is_fast or not (game and game.finished_at) or game.winning_seats != (seat,):
        return False
    return timezone.now() <= game.finished_at + timedelta(seconds=tournament.clock or 0)
