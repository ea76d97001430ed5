"""Telling a player that they lost their seat in a waiting game: see `signals.seat_lost`."""

from django.dispatch import receiver
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import signals
from games.models import Game, Player
from games.notify.due import post
from games.notify.models import Notice
from games.notify.news import News, register


@register
class SeatLost(News):
    kind = "lost-seat"
    label = gettext_lazy("A notice of a lost seat")

    def is_still_true(self, notice: Notice) -> bool:
        return self.player.pk not in self.game.people

    @property
    def headline(self) -> str:
        text = _("You no longer have a seat in the game that %(name)s opened")
        return text % {"name": self.game.seat(1)}

    @property
    def sentences(self) -> list[str]:
        if not self.game.public:
            return [_("It does not count as a loss.")]
        # No reason is given: a player is never told that they are blocked.
        return [_("It does not count as a loss. You can find another game in the lobby.")]


@receiver(signals.seat_lost)
def tell_of_lost_seat(game: Game, player: Player, **kwargs: object) -> None:
    post(SeatLost(game, player))
