"""Talk at the table, among those who sit at it."""

import logging
from datetime import timedelta

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.models import Game, Player, Seat
from games.models.player import unless_merged
from games.models.transactions import writing
from games.names import is_control
from games.play import progress, redrawing
from games.refusals import BadField, Conflict, Forbidden
from games.social.models.chat import MAX_LENGTH, Message
from games.web.limits import Limit

logger = logging.getLogger(__name__)

MESSAGES = Limit("chat", 20, timedelta(minutes=1))
REPORTS = Limit("reports", 20, timedelta(hours=1))


def speaker(game: Game, player: Player | None) -> Player:
    """The player, if this game has a chat and they may be in it."""
    if player is None or not game.seats_of(player):
        raise Forbidden(_("The chat is only for the players of this game."))
    if not game.started_at:
        raise Conflict(_("The chat opens when the game begins."))
    if len(game.people) < 2:
        raise Conflict(_("There is nobody else at this table to chat with."))
    return player


def say(public_id: str, player: Player, text: str) -> None:
    text = _one_line(text)
    if not text:
        raise BadField(_("Type a message first."))
    MESSAGES.spend(player.pk)
    with progress.changing(public_id) as game:
        seat = game.seats_of(speaker(game, player))[0]
        redrawing.bump_version(game, chat=True)
        Message.objects.create(game=game, number=game.chat_count, seat=seat, text=text)


def heard_by(game: Game, player: Player) -> QuerySet[Message]:
    """The newest first, without those of players whom this one has muted or blocked."""
    return (
        game.messages.exclude(seat__player__in=player.mutes.values("muted"))
        .exclude(seat__player__in=player.blocks.values("blocked"))
        .select_related("seat")
        .order_by("-number")
    )


def report(message: Message, reporter: Player, reason: str) -> None:
    """Put a message before the admin. Reporting it again changes nothing."""
    seat: Seat = message.seat
    if seat.player_id == reporter.pk:
        raise BadField(_("You cannot report your own message."))
    reason = _one_line(reason)
    REPORTS.spend(reporter.pk)
    with unless_merged(reporter, Player(pk=seat.player_id)), writing():
        # The lock makes a double click one report.
        Seat.objects.select_for_update(no_key=True).get(pk=seat.pk)
        if message.reports.filter(reporter=reporter).exists():
            return
        made = message.reports.create(
            game_id=message.game_id,
            author_id=seat.player_id,
            author_name=seat.name,
            text=message.text,
            sent_at=message.sent_at,
            reporter=reporter,
            reason=reason,
        )
    logger.warning("A chat message was reported. See report %s in the admin.", made.pk)


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    if len(line) > MAX_LENGTH:
        raise BadField(_("That is too long: the limit is 500 characters."))
    if any(map(is_control, line)):
        raise BadField(_("The text cannot contain control characters."))
    return line
