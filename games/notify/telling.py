"""A message that a player passes on in their own chat app, which needs no mail server."""

from datetime import timedelta
from typing import NamedTuple

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from games.drawing import words
from games.models import Game, Leaving, Seat, Status
from games.table.scene import Scene
from games.web import links

# After this long with no move of theirs, a player is not taken to be watching.
QUIET = timedelta(minutes=2)
# A longer name would not fit on half of a phone's width.
LONGEST_NAME_ON_A_BUTTON = 10


class Message(NamedTuple):
    to: list[Seat]
    text: str
    url: str

    @property
    def label(self) -> str:
        name = str(self.to[0])
        if len(self.to) > 1 or len(name) > LONGEST_NAME_ON_A_BUTTON:
            return _("Tell them")
        return _("Tell %(name)s") % {"name": name}


def message(request: HttpRequest, scene: Scene) -> Message | None:
    """What the reader can tell those who have yet to see this table, if there is anything."""
    game, to = scene.game, _yet_to_see(scene)
    if not to:
        return None
    if scene.inviting:
        text = _("%(names)s, shall we play Treehouse?") % {"names": words.listed(to)}
        return Message(to, text, links.absolute(request, game.url))
    if not game.finished:
        text = _("%(name)s, it is your turn in Treehouse.") % {"name": to[0]}
    elif winners := [game.seat(number) for number in scene.winners]:
        text = _("%(result)s! See how our game of Treehouse ended.")
        text %= {"result": words.winners(winners)}
    else:
        text = _("Our game of Treehouse is over.")
    # Chat apps cache a preview by its address. The page itself ignores the number.
    return Message(to, text, links.absolute(request, f"{game.url}?turn={game.turn}"))


def mover_is_watching(scene: Scene) -> bool:
    """A guess that costs no query: they acted a moment ago, and have not left the table since."""
    game, mover = scene.game, scene.mover
    if mover is None or mover.stepped_out or game.started_at is None:
        return False
    own = [move.played_at for move in scene.moves if move.seat == mover.number]
    return timezone.now() - max([game.started_at, *own]) < QUIET


def _yet_to_see(scene: Scene) -> list[Seat]:
    """In a fast game or a class, everyone is at the table already."""
    game = scene.game
    if not (scene.live and scene.you) or scene.hurried or _is_among_strangers(game):
        return []
    if not game.started_at:
        return scene.invited if scene.inviting else []
    yours = {seat.number for seat in scene.your_seats}
    others = [seat for seat in game.seats if seat.player_id and seat.number not in yours]
    if game.status == Status.PLAYING:
        return [seat for seat in others if seat.number == game.to_move]
    last = scene.moves[-1] if scene.moves else None
    ended_it = last.seat if last and last.notation != Leaving.TIMEOUT else None
    return [seat for seat in others if seat.name and seat.number != ended_it]


def _is_among_strangers(game: Game) -> bool:
    """People from the lobby share no chat app."""
    return game.public and not game.rematch_of_id
