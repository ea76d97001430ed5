"""A friend's yes or no, and ending a claim.

Only a browser's own player may answer. One that was let in, or was forwarded a mail, could
otherwise let itself into every other seat.
"""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.claims import news
from games.claims.asking import NobodyCanAnswer
from games.claims.notices import LetIn
from games.models import Game, Player
from games.models.blocks import blocks_among
from games.models.player import barred_among
from games.models.transactions import writing
from games.notify.due import post
from games.play.locks import lock_players
from games.refusals import BadField, Conflict, Forbidden
from games.web import join_codes
from games.web.models.claims import Claim, State


def may_answer(claim: Claim, player: Player | None) -> bool:
    return player is not None and any(seat.player_id == player.pk for seat in claim.friends)


def may_end(claim: Claim, player: Player | None) -> bool:
    """The guest can, and so can the friend who said yes."""
    return player is not None and player.pk in (claim.guest_id, claim.answered_by_id)


def answer(game: Game, player: Player | None, code: str, allow: bool) -> Claim:
    not_yours = Forbidden(_("Only another player at this table can answer, in their own browser."))
    if player is None or player.pk not in game.people:
        raise not_yours
    with writing():
        people = lock_players(game.people)
        coded = Claim.objects.concerning(player).filter(code=join_codes.as_stored(code))
        claim = next((each for each in coded if each.is_about(game)), None)
        if claim is None:
            raise BadField(_("Nobody at this table is asking with that code."))
        if not may_answer(claim, player):
            raise not_yours
        if claim.state == (State.ALLOWED if allow else State.REFUSED):
            return claim
        if claim.state != State.WAITING:
            raise Conflict(_("That request has been answered, or is over. They can ask again."))
        if allow and (barred_among([claim.guest_id]) or blocks_among(claim.game.people)):
            raise NobodyCanAnswer
        claim.answered_by, claim.answered_at, claim.was_allowed = player, timezone.now(), allow
        claim.save(update_fields=["answered_by", "answered_at", "was_allowed"])
        news.spread(claim, game)
        for other in people if allow else ():
            if other != player:
                post(LetIn(claim.game, other))
    return claim


def end(claim: Claim) -> None:
    """Withdraw a request, or shut out the browser that it let in. The caller checks who asks."""
    with writing():
        lock_players(claim.game.people)
        if Claim.objects.open().filter(pk=claim.pk).update(ended_at=timezone.now()):
            news.redraw(claim)
