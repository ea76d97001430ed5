"""A game's chat, which only its players can read, and reports of its messages."""

import logging
from collections.abc import Iterable
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from games.models import Game, Player, Seat
from games.models.player import unless_merged
from games.models.transactions import writing
from games.names import clean_line
from games.play import history, progress, redrawing
from games.play.locks import lock_games
from games.refusals import BadField, Conflict, Forbidden
from games.social.models.chat import MAX_LENGTH, Message
from games.web.limits import Limit

logger = logging.getLogger(__name__)

MESSAGES_A_PAGE = 50
# A deleted account may have chatted in thousands of games. Only the latest can still be open.
TABLES_TOLD = 50
MESSAGES = Limit("chat", 20, timedelta(minutes=1))
REPORTS = Limit("reports", 20, timedelta(hours=1))


def speaker(game: Game, player: Player | None) -> Player:
    """The player, if this game has a chat and they may be in it."""
    if player is None or not game.seats_of(player):
        raise Forbidden(_("The chat is only for the players of this game."))
    if game.chat_closed:
        raise Conflict(_("The chat is closed in this game."))
    if not game.chat_is_open:
        raise Conflict(_("The chat opens when the game begins."))
    if len(game.people) < 2:
        raise Conflict(_("There is nobody else at this table to chat with."))
    return player


def say(public_id: str, player: Player, text: str) -> None:
    player.check_may_speak()
    text = clean_line(text, MAX_LENGTH)
    if not text:
        raise BadField(_("Type a message first."))
    MESSAGES.spend(player.pk)
    table = Game.objects.find(public_id)
    # A rematch may yet be declined, so until it begins its messages belong to the game before.
    if not table.started_at and table.rematch_of:
        public_id = table.rematch_of.public_id
    elif table.number > 1 and table.match:
        # Someone may still be reading the result of the game before.
        public_id = table.match.game_public_ids[table.number - 2]
    with progress.changing(public_id) as earliest:
        tables = [earliest, *progress.lock_later_games(earliest)]
        game = tables[-1]
        seat = game.seats_of(speaker(game, player))[0]
        for each in tables:
            redrawing.bump_version(each, chat=True)
        game.messages.create(number=game.chat_count, seat=seat, text=text)
        for rematch in lock_games(Game.objects.filter(rematch_of=game)) if game.finished else ():
            rematch.changed_at = game.changed_at
            redrawing.bump_version(rematch, chat=True)


def conversation(game: Game) -> QuerySet[Message]:
    """The newest first. It runs through a match, and a rematch's carries on from the one before."""
    newest_first = Message.objects.order_by("-pk")
    if not game.match_id:
        return newest_first.filter(game__in=filter(None, [game.pk, game.rematch_of_id]))
    first = Game.objects.filter(match=game.match_id, number=1)
    earlier = first.values_list("rematch_of__match", flat=True).get()
    return newest_first.filter(game__match__in=filter(None, [game.match_id, earlier]))


def heard_by(game: Game, player: Player) -> QuerySet[Message]:
    """The conversation, without the messages of those whom the player ignores or has blocked."""
    return (
        conversation(game)
        .exclude(seat__player__in=player.mutes.values("muted"))
        .exclude(seat__player__in=player.blocks.values("blocked"))
    )


def remove(messages: QuerySet[Message]) -> int:
    """Delete messages, take them off the open tables that show them, and return how many went."""
    said_at = Game.objects.filter(pk__in=messages.values("game"))
    games = dict(said_at.order_by("-changed_at").values_list("pk", "match")[:TABLES_TOLD])
    matches = set(filter(None, games.values()))
    contests = Game.objects.filter(Q(pk__in=games) | Q(match__in=matches))
    rematches = Game.objects.filter(rematch_of__in=contests)
    later = Game.objects.filter(match__in=rematches.values("match"))
    tables = {
        pk
        for found in (contests, rematches, later)
        for pk in found.values_list("public_id", flat=True)
    }
    for public_id in tables:
        # After the commit: the caller may hold a player's lock, and a game's must come first.
        transaction.on_commit(partial(_note_change_of_chat, public_id))
    return messages.delete()[0]


def _note_change_of_chat(public_id: str) -> None:
    with progress.changing(public_id) as game:
        redrawing.bump_version(game, chat=True)


def with_speakers(messages: Iterable[Message], game: Game) -> list[Message]:
    """Give each message its `game`, and as `speaker` its sender's seat at this table."""
    games = {game.pk: game}
    seats = {seat.pk: seat for seat in game.seats}
    found = list(messages)
    others = Game.objects.filter(pk__in={each.game_id for each in found} - {game.pk})
    for earlier in history.with_seats(others):
        games[earlier.pk] = earlier
        # Seat numbers, and so colours, can change in a rematch.
        seats |= {s.pk: (game.seats_held_by(s.player_id) or [s])[0] for s in earlier.seats}
    for message in found:
        message.game, message.speaker = games[message.game_id], seats[message.seat_id]
    return found


def latest_by(messages: QuerySet[Message], senders: Iterable[int | None]) -> dict[int, Message]:
    """The last of these messages from each of these players, by the player's id."""
    theirs = messages.filter(seat__player__in=senders).order_by()
    last = theirs.values("seat__player").annotate(last=Max("pk")).values("last")
    found = Message.objects.filter(pk__in=last).select_related("game", "seat")
    return {message.seat.player_id or 0: message for message in found}


def sent_to(player: Player) -> QuerySet[Message]:
    """The messages at every table where the player has sat."""
    return Message.objects.filter(game__in=player.seats.filter(taken=True).values("game"))


def report(message: Message, reporter: Player, reason: str) -> None:
    """Send a copy of a message to the staff. Reporting it again changes nothing."""
    seat: Seat = message.seat
    if seat.player_id == reporter.pk:
        raise BadField(_("You cannot report your own message."))
    reason = clean_line(reason, MAX_LENGTH)
    REPORTS.spend(reporter.pk)
    with unless_merged(reporter, Player(pk=seat.player_id)), writing():
        # The lock makes a double click one report.
        Seat.objects.select_for_update(no_key=True).get(pk=seat.pk)
        if message.reports.filter(reporter=reporter).exists():
            return
        made = message.reports.create(
            game_id=message.game_id,
            author_id=seat.player_id,
            author_name=seat.own_name,
            text=message.text,
            sent_at=message.sent_at,
            reporter=reporter,
            reason=reason,
        )
    logger.warning("A chat message was reported. See report %s at the desk.", made.pk)
