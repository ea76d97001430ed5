from datetime import datetime, timedelta
from enum import StrEnum

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game, Player, Seat
from games.models.game import PUBLIC_ID, new_public_id
from games.refusals import Refusal

# Long enough for a friend who reads their messages once a day.
ANSWER_WITHIN = timedelta(hours=24)


class State(StrEnum):
    WAITING = "waiting"
    EXPIRED = "expired"
    REFUSED = "refused"
    ALLOWED = "allowed"
    ENDED = "ended"


class NoSuchClaim(Refusal):
    status, code = 404, "no-such-claim"
    message = _("That request is over, or its link is incomplete.")


class ClaimQuerySet(models.QuerySet["Claim"]):
    def find(self, public_id: str) -> "Claim":
        found = self.filter(public_id=public_id).select_related("game")
        for claim in found if PUBLIC_ID.fullmatch(public_id) else ():
            return claim
        raise NoSuchClaim

    def waiting(self) -> "ClaimQuerySet":
        since = timezone.now() - ANSWER_WITHIN
        return self.filter(answered_at=None, ended_at=None, asked_at__gt=since)

    def allowed(self) -> "ClaimQuerySet":
        return self.filter(was_allowed=True, ended_at=None)

    def open(self) -> "ClaimQuerySet":
        return self.waiting() | self.allowed()

    def concerning(self, player: Player) -> "ClaimQuerySet":
        """The claims at the player's tables, the newest first."""
        seats = player.seats.filter(taken=True)
        found = self.filter(Q(guest=player) | Q(game__in=seats.values("game")))
        return found.select_related("game").order_by("-pk")


class Claim(models.Model):
    """A browser's request for a guest's place in a circle. After a friend's yes, it is that pass.

    `games.claims` makes and answers it, and `games.web.passes` honours it.
    """

    # Not a secret: the browser proves itself with a token that is signed with the guest's key.
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    code = models.CharField(max_length=8, help_text="Shown to the asker and to the friend.")
    guest = models.ForeignKey(Player, models.CASCADE, related_name="claims")
    # A game stands for its circle, so the claim holds when two circles are joined.
    game = models.ForeignKey(Game, models.CASCADE, related_name="claims")
    browser = models.CharField(max_length=40, blank=True, help_text="Such as “Safari · iPhone”.")
    way_back = models.CharField(max_length=64, help_text="The page on which it was asked.")
    asked_at = models.DateTimeField(default=timezone.now)

    answered_by = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="answered_claims"
    )
    answered_at = models.DateTimeField(null=True, blank=True)
    was_allowed = models.BooleanField(default=False)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = ClaimQuerySet.as_manager()

    def __str__(self) -> str:
        return self.public_id

    def get_absolute_url(self) -> str:
        return reverse("claim", args=[self.public_id])

    @property
    def url(self) -> str:
        return self.get_absolute_url()

    @property
    def expires_at(self) -> datetime:
        return self.asked_at + ANSWER_WITHIN

    @property
    def state(self) -> State:
        if self.ended_at:
            return State.ENDED
        if self.answered_at:
            return State.ALLOWED if self.was_allowed else State.REFUSED
        return State.WAITING if timezone.now() < self.expires_at else State.EXPIRED

    @property
    def topic(self) -> str:
        return f"claim:{self.public_id}"

    def is_about(self, game: Game) -> bool:
        """Whether that is its game, or another between the same people."""
        return game.pk == self.game_id or bool(game.lineup and game.lineup == self.game.lineup)

    # The names are those at that table: a guest may go by another one elsewhere.

    @property
    def name(self) -> str:
        return self._name_of(self.guest_id)

    @property
    def answerer_name(self) -> str:
        return self._name_of(self.answered_by_id)

    @property
    def friends(self) -> list[Seat]:
        """One seat for each of the other people who sit at the table; not a deleted account."""
        others = [
            s for s in self.game.seats if s.taken and s.player_id not in (None, self.guest_id)
        ]
        return first_of_each([seat for seat in others if seat.name])

    def _name_of(self, player_id: int | None) -> str:
        seats = self.game.seats_held_by(player_id)
        return str(seats[0] if seats else Player())


def first_of_each(seats: list[Seat]) -> list[Seat]:
    """Without the further seats of a player who has several."""
    first: dict[int | None, Seat] = {}
    for seat in seats:
        first.setdefault(seat.player_id, seat)
    return list(first.values())
