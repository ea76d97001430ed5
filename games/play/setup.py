"""The choices that make a new game, and which of them go together."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.models import Game, Player
from games.models.match import MAX_FIRST_TO
from games.models.seat import Bot
from games.refusals import BadField
from games.rules import MAX_PLAYERS, MIN_PLAYERS, RuleSet

DAY = 24 * 60 * 60
MIN_CLOCK, MAX_CLOCK = 10, 14 * DAY
# The default clock of a public game, so that a stranger cannot stall it for ever.
PUBLIC_CLOCK = DAY


@dataclass(frozen=True, kw_only=True)
class Setup:
    """The creator takes seat 1. Bots follow, then the invited, then whoever joins."""

    players: int = 2
    rules: str = RuleSet.BASIC
    bots: Sequence[str] = ()
    invited: Sequence[Player] = ()
    hotseat: bool = False
    hotseat_names: Sequence[str] = ()  # for the seats after the creator's; blank for a default
    public: bool = False
    rated: bool = False
    plain: bool = False  # a rated or tournament game is plain in any case
    clock: int | None = None
    rematch_of: Game | None = None
    in_circle: bool = False  # like a rematch, it is no challenge
    first_to: int = 1  # more than 1 makes it a match
    in_tournament: bool = False
    chat_closed: bool = False
    from_queue: bool = False

    def check(self) -> None:
        if not MIN_PLAYERS <= self.players <= MAX_PLAYERS:
            raise BadField(_("A game has 2, 3 or 4 players."))
        if self.rules not in tuple(RuleSet):
            raise BadField(_("The rules must be “basic” or “publisher”."))
        if any(bot not in Bot.values for bot in self.bots):
            raise BadField(_("A computer player must be “easy”, “medium” or “perfect”."))
        if len(self.bots) + len(self.invited) >= self.players:
            raise BadField(_("There are not enough seats for that many opponents."))
        if self.clock is not None and not MIN_CLOCK <= self.clock <= MAX_CLOCK:
            raise BadField(_("A clock gives from 10 seconds to 14 days for each move."))
        if not 1 <= self.first_to <= MAX_FIRST_TO:
            raise BadField(_("A match is played to a number of wins from 1 to 15."))
        if self.hotseat and self.invited:
            raise BadField(_("A game on one device has no seats to reserve."))
        if self.rated and (self.bots or self.hotseat):
            raise BadField(_("A game with the computer, or on one device, cannot be rated."))

    @property
    def seconds_a_move(self) -> int | None:
        return self.clock or (PUBLIC_CLOCK if self.public else None)
