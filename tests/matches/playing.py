"""Matches for tests to start from."""

from datetime import timedelta

from django.utils import timezone

from games import play
from games.models import Game, Match
from tests.people import Table, seat_table


class Series:
    """A match in play, and the people at it. `fields` go to /games/new/."""

    def __init__(self, first_to=3, **fields):
        self.first = seat_table(first_to=first_to, **fields)
        self.people = self.first.people
        self.id = self.first.game.match.public_id
        self.url = f"/matches/{self.id}/"

    @property
    def match(self):
        return Match.objects.get(public_id=self.id)

    @property
    def table(self):
        """That of the present game."""
        return Table(f"/games/{self.match.game_public_ids[-1]}/", self.people)

    @property
    def game(self):
        return self.table.game

    def player(self, seat):
        return self.game.seat(seat).player

    def won_by(self, *seats):
        """For each of these seats, a game that all the others resign."""
        for winner in seats:
            game = self.game
            for seat in set(game.position.remaining) - {winner}:
                play.resign(game.public_id, game.seat(seat).player, seat)

    def all_move(self):
        self.table.step(self.game.players)

    def play_out(self):
        while not self.match.finished:
            self.table.play_out()
        return self.match

    def run_out_of_time(self):
        """Return the seat that did."""
        game = self.game
        Game.objects.filter(pk=game.pk).update(deadline=timezone.now() - timedelta(seconds=1))
        play.time_out(game.public_id)
        return game.to_move
