"""What a list of games says about each one. table/history/_cards.html draws it."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.drawing import words
from games.models import Game, Player, Result, Status
from games.play import opponents
from games.play.contests import Contest

# On a phone, a longer one would leave no room for the game's title.
LONGEST_NAME_IN_A_TAG = 6


@dataclass(frozen=True)
class Card:
    """A single game, or a match by its present game."""

    game: Game
    player: Player

    @property
    def title(self) -> str:
        shown = opponents.shown_seats(self.game, self.player)
        return words.listed(shown) if shown else _("Open invitation")

    @cached_property
    def seat(self) -> int:
        return self.game.you(self.player) or 1

    @property
    def trio(self) -> str:
        return self.game.trios.split(",")[self.seat - 1]

    @property
    def url(self) -> str:
        game = self.game
        return Contest(game).url if game.finished and game.started_at else game.url

    @property
    def match_score(self) -> str:
        game = self.game
        return Contest(game).score_seen_by(self.seat) if game.match and game.started_at else ""

    @cached_property
    def state(self) -> tuple[str, str]:
        """The tag's CSS class, and its text."""
        game, mine = self.game, self.game.seats_of(self.player)
        if game.status == Status.WAITING:
            return ("idle", _("Waiting for players")) if mine else ("yours", _("You are invited"))
        if game.waiting_for_id == self.player.pk:
            return "yours", _("Your turn")
        if game.status == Status.PLAYING:
            name = str(game.seat(game.to_move))
            if len(name) > LONGEST_NAME_IN_A_TAG:
                return "idle", _("Their turn")
            return "idle", _("%(name)s to move") % {"name": name}
        if not game.started_at:
            return "idle", game.ending_label
        winners = Contest(game).winners
        if not winners and not (len(mine) == 1 and mine[0].contest_result == Result.LOST):
            return "idle", _("No winner")
        if len(mine) > 1:
            return "idle", words.winners([game.seat(n) for n in winners])
        return ("won", _("Won")) if mine[0].contest_result == Result.WON else ("lost", _("Lost"))


def cards_for(player: Player | None, games: Iterable[Game]) -> list[Card]:
    return [Card(game, player) for game in games] if player else []
