"""How it stands between some players. circles/_score.html puts it into words."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.models import Seat


class Side(NamedTuple):
    """A player in a score, under the name of a seat that the others have seen."""

    seat: Seat
    wins: int
    you: bool

    def __str__(self) -> str:
        game = self.seat.game
        # Logging in can leave one person with two seats, which their table numbers.
        is_doubled = not game.hotseat and len(game.seats_held_by(self.seat.player_id)) > 1
        return self.seat.own_name if is_doubled else str(self.seat)

    @property
    def colour(self) -> int:
        """As at that table."""
        return self.seat.number

    @property
    def initial(self) -> str:
        return self.seat.own_name[:1].upper()


class Score:
    def __init__(self, sides: Iterable[Side]) -> None:
        self.ranked = sorted(sides, key=lambda side: -side.wins)

    def __bool__(self) -> bool:
        return any(side.wins for side in self.ranked)

    def __str__(self) -> str:
        return "–".join(str(side.wins) for side in self.ranked)

    @property
    def unbroken(self) -> SafeString:
        """In a span that can be kept on one line, as browsers break after a dash."""
        return format_html('<span class="unbroken">{}</span>', str(self))

    @property
    def leader(self) -> Side | None:
        first, second = self.ranked[:2]
        return first if first.wins > second.wins else None

    @property
    def rival(self) -> Side | None:
        """The other player, if there are only the reader and one more."""
        others = [side for side in self.ranked if not side.you]
        return others[0] if len(self.ranked) == 2 and len(others) == 1 else None
