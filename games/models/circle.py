"""The same people, playing again. `games.play.circles` makes and joins circles.

A circle stores no games, score or messages. It has those of the games with its `lineup`.
"""

import zlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.game import PUBLIC_ID, Game, new_public_id
from games.models.player import Player
from games.refusals import NoSuchCircle

if TYPE_CHECKING:
    from django.db.models.fields.related_descriptors import RelatedManager


def lineup_of_people(ids: Iterable[int]) -> str:
    return "-".join(map(str, sorted(set(ids))))


def people_in(lineup: str) -> set[int]:
    return {int(pk) for pk in lineup.partition(":")[0].split("-") if pk}


def lineup_of(game: Game) -> str:
    """The players' ids, as "3-17". Empty while a seat is free.

    One person's games are told apart by the bots and names in the other seats, as "3:9f2c01ab".
    """
    people, others = game.people, game.seats[1:]
    if len(game.seats) < game.players:
        return ""
    if len(people) > 1:
        return lineup_of_people(people)
    if not (game.hotseat or all(seat.bot for seat in others)):
        return ""  # Logging in has left one person in two people's seats.
    names = "\n".join(seat.bot or seat.name for seat in others)
    return f"{lineup_of_people(people)}:{zlib.crc32(names.encode()):08x}"


class CircleManager(models.Manager["Circle"]):
    def find(self, public_id: str) -> "Circle":
        """The circle with this link, or the one that it has been joined to."""
        found = self.filter(public_id=public_id).select_related("joined_to")
        for circle in found if PUBLIC_ID.fullmatch(public_id) else ():
            return circle.joined_to or circle
        raise NoSuchCircle

    def of_game(self, game: Game) -> "Circle | None":
        return self.filter(lineup=game.lineup).first() if len(game.people) > 1 else None


class Circle(models.Model):
    """Two to four people who have chosen to play each other."""

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    lineup = models.CharField(
        max_length=80, unique=True, null=True, blank=True, help_text="Null once joined."
    )
    joined_to = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="former",
        help_text="Signing up made this the same people as that circle. Only its link is left.",
    )
    created_at = models.DateTimeField(default=timezone.now)

    objects = CircleManager()

    if TYPE_CHECKING:
        members: RelatedManager["Member"]

    def __str__(self) -> str:
        return self.public_id

    def get_absolute_url(self) -> str:
        return circle_url(self.public_id)

    @property
    def people(self) -> set[int]:
        """The members' player ids."""
        return people_in(self.lineup or "")

    @property
    def games(self) -> models.QuerySet[Game]:
        """Every game between just these people, wherever it began. Offers are among them."""
        return Game.objects.filter(lineup=self.lineup)

    def latest_game(self) -> Game:
        """The last to have begun on their own terms. Its seats give the members' names."""
        return self.games.filter(started_at__isnull=False, in_tournament=False).latest("pk")


def circle_url(public_id: str) -> str:
    return reverse("circle", args=[public_id])


class Member(models.Model):
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    hidden = models.BooleanField(default=False, help_text="It is left out of this player's lists.")
    read_up_to = models.PositiveBigIntegerField(default=0, help_text="The id of a message.")

    # Set by `games.circles.summaries.memberships`.
    closed: bool
    latest_id: int

    class Meta:
        constraints = [models.UniqueConstraint(fields=["circle", "player"], name="one_membership")]

    def __str__(self) -> str:
        return str(self.player)
