"""The sentences over a table."""

import html

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.drawing import words
from games.models import Ended, Leaving, Status
from games.table.scene import Scene


def headline(scene: Scene) -> str:
    game, winners, alone = scene.game, scene.position.winners, len(scene.your_seats) == 1
    if scene.status == Status.WAITING:
        if scene.you and game.rematch_of_id:
            return _("Rematch offered")
        if scene.you or not (scene.free_seats or scene.reserved_for_you):
            return _("Waiting for players")
        return _("%(name)s invites you to play") % {"name": game.seat(1)}
    if scene.status == Status.PLAYING:
        if scene.your_turn and alone:
            return _("Your turn")
        return _("%(name)s to move") % {"name": scene.mover}
    if not winners:
        return _("No winner") if game.started_at else _("Not played")
    if scene.you_won and alone:
        return _("You win!") if len(winners) == 1 else _("You share the win!")
    return words.winners([game.seat(number) for number in winners])


def title(scene: Scene) -> str:
    """What a chat app shows for the link."""
    if scene.status == Status.WAITING:
        return _("%(name)s invites you to play Treehouse") % {"name": scene.game.seat(1)}
    return f"Treehouse: {words.listed(scene.game.seats)}"


def detail(scene: Scene) -> str:
    """The sentence under the headline."""
    game = scene.game
    if scene.offer:
        return scene.offer.instruction
    if scene.status == Status.FINISHED:
        return ending(scene)
    if scene.live and game.bot_due_at:
        return _("The computer is still working the game out. That takes a few seconds, once.")
    if scene.paused and game.paused_until:
        text = _("On vacation: the clock is paused until %(date)s.")
        return SafeString(html.escape(text) % {"date": words.moment(game.paused_until, "date")})
    return scene.rerolls or _("The first row to match the House wins.")


def ending(scene: Scene) -> str:
    """How a finished game came to its end."""
    if scene.game.ended:
        return str(Ended(scene.game.ended).label)
    last = scene.entries[-1]
    if last.notation == Leaving.TIMEOUT:
        return _("%(name)s ran out of time.") % {"name": last.name}
    if last.notation == Leaving.RESIGN:
        return _("%(name)s resigned.") % {"name": last.name}
    if last.seat in scene.position.winners:
        return _("A perfect match with the House.")
    return _("%(name)s changed the House, and made the match.") % {"name": last.name}
