from django.db import models
from django.urls import reverse
from django.utils import timezone

from games import dice
from games.models.game import PUBLIC_ID, Game, Status, new_public_id
from games.refusals import NoSuchMatch

MAX_FIRST_TO = 15


class MatchManager(models.Manager["Match"]):
    def find(self, public_id: str) -> "Match":
        for match in self.filter(public_id=public_id) if PUBLIC_ID.fullmatch(public_id) else ():
            return match
        raise NoSuchMatch


class Match(models.Model):
    """Games between the same seats until one has won `first_to` of them.

    Only `games.play` changes it, and only while it holds the lock of the match's present game.
    """

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    first_to = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    number = models.PositiveSmallIntegerField(default=0, help_text="Of the present game.")
    # Copied from the games, so that a table can link to any other with no query.
    game_ids = models.TextField(blank=True, help_text="Their public ids, in order.")

    scores = models.CharField(max_length=11, help_text="Games won, in seat order.")
    winners = models.CharField(max_length=7, blank=True)
    departed = models.CharField(
        max_length=7, blank=True, help_text="Seats that left the match, or ran out of time."
    )

    # In hex: the far end of the hash chain. It gives away every roll, so it is never shown.
    secret = models.CharField(max_length=64, editable=False)

    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = MatchManager()

    games: "models.Manager[Game]"

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return self.public_id

    def get_absolute_url(self) -> str:
        return self.url

    @property
    def url(self) -> str:
        return reverse("match", args=[self.public_id])

    @property
    def finished(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def wins(self) -> tuple[int, ...]:
        return _numbers(self.scores)

    @property
    def winning_seats(self) -> tuple[int, ...]:
        return _numbers(self.winners)

    @property
    def departed_seats(self) -> tuple[int, ...]:
        return _numbers(self.departed)

    @property
    def game_public_ids(self) -> list[str]:
        return self.game_ids.split()

    def id_after(self, number: int) -> str | None:
        """The public id of the game that followed game `number`."""
        return self.game_public_ids[number] if number < self.number else None

    def secret_of(self, number: int) -> bytes:
        """The secret of one game. The chain is as long as the longest match that can be played."""
        most_games = len(self.wins) * (self.first_to - 1) + 1
        return dice.earlier_secret(bytes.fromhex(self.secret), most_games - number)


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))
