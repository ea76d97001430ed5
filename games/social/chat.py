"""The one conversation of all games between the same people, and reports of its messages."""

import logging
from collections.abc import Iterable
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Case, F, Max, Q, QuerySet, When
from django.utils.translation import gettext as _

from games.changes import announce_topic
from games.drawing.labels import player_name
from games.models import Game, Member, Player, Seat
from games.models.circle import people_in
from games.models.player import unless_merged
from games.models.standing import standing_after
from games.models.transactions import writing
from games.names import clean_line
from games.play import progress, redrawing
from games.refusals import BadField, CircleClosed, Conflict, Forbidden
from games.social.models.chat import MAX_LENGTH, Message, Phrase
from games.web import site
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
    if site.current().chat_off:
        raise Conflict(_("The chat is turned off on this site."))
    if game.chat_closed:
        raise Conflict(_("The chat is closed in this game."))
    if not game.chat_is_open:
        raise Conflict(_("The chat opens when the game begins."))
    if len(game.people) < 2:
        raise Conflict(_("There is nobody else at this table to chat with."))
    return player


def topic_of(player_id: int) -> str:
    """The live topic that changes with each message to a player."""
    return f"people:{player_id}"


def say(table: Game, player: Player, text: str = "", phrase: str = "") -> None:
    """Send a typed line, or one of the phrases."""
    speaker(table, player).check_may_speak()
    # Games in play go on after a block, with their chat.
    if table.finished and (standing := standing_after(table)).circle_id and standing.is_closed:
        raise CircleClosed
    if phrase and phrase not in Phrase.values:
        raise BadField(_("There is no such phrase."))
    text = str(Phrase(phrase).label) if phrase else clean_line(text, MAX_LENGTH)
    if not text:
        raise BadField(_("Type a message first."))
    # An offer may yet be declined, so its messages are stored with the game before it.
    game = table if table.started_at else table.rematch_of or table
    seat = game.seats_of(speaker(game, player))[0]
    with writing():
        number = _tell_of_change(game, but=player.pk)
        game.messages.create(number=number, seat=seat, text=text, phrase=phrase)
        MESSAGES.spend(player.pk)  # Last, as `games.play.locks` demands. A refusal undoes the rest.


def _tell_of_change(game: Game, but: int | None = None) -> int:
    """Wake the pages that may show this game's conversation. Return the game's new `chat_count`."""
    shown_at = Q(pk=game.pk)
    if game.lineup:
        begun = Game.objects.filter(lineup=game.lineup, started_at__isnull=False)
        # The last two, as someone may still be reading the result of the game before.
        latest = begun.order_by("-pk").values("pk")[:2]
        shown_at |= Q(lineup=game.lineup, finished_at=None) | Q(pk__in=latest)
    # In the order that `games.play.locks` demands.
    in_order = Game.objects.locked().order_by(Case(When(finished_at=None, then=1), default=0), "pk")
    tables = {each.pk: each for each in in_order.filter(shown_at)}
    own = tables[game.pk]
    if own.finished and not game.finished:
        # It ended while this waited for the lock, so its match may have gone on.
        tables |= {each.pk: each for each in progress.lock_later_games(own)}
    redrawing.bump_chat(tables.values())
    for player_id in people_in(game.lineup) - {but}:
        announce_topic(topic_of(player_id))
    return own.chat_count


def conversation(game: Game) -> QuerySet[Message]:
    """The newest first. Only those who sit at this table have sat at any of its games."""
    said_at = Q(game__lineup=game.lineup) if game.lineup else Q(game=game)
    return Message.objects.filter(said_at).order_by("-pk")


def heard_by(game: Game, player: Player) -> QuerySet[Message]:
    """The conversation as the player hears it, with each message's `sender`."""
    return _with_sender(_audible(conversation(game), player))


def last_heard(player: Player, lineups: Iterable[str]) -> dict[str, Message]:
    """By lineup: the last message of `heard_by` in each of these conversations."""
    heard = _audible(Message.objects.filter(game__lineup__in=list(lineups)), player)
    last = heard.values("game__lineup").annotate(last=Max("pk")).values("last")
    found = _with_sender(Message.objects.filter(pk__in=last))
    return {message.game.lineup: message for message in found.select_related("game")}


def _with_sender(messages: QuerySet[Message]) -> QuerySet[Message]:
    return messages.annotate(sender=F("seat__player"))  # type: ignore[no-redef]


def _audible(messages: QuerySet[Message], player: Player) -> QuerySet[Message]:
    """Without the messages of those whom the player ignores or has blocked."""
    return messages.exclude(seat__player__in=player.mutes.values("muted")).exclude(
        seat__player__in=player.blocks.values("blocked")
    )


def read_up_to(game: Game, player: Player) -> int:
    """The id of the last message that the player has read. Only a circle keeps it."""
    members = Member.objects.filter(player=player, circle__lineup=game.lineup)
    return max(members.values_list("read_up_to", flat=True), default=0)


def mark_read(game: Game, player: Player, message: Message) -> None:
    behind = player.memberships.filter(circle__lineup=game.lineup, read_up_to__lt=message.pk)
    with writing():
        behind.update(read_up_to=message.pk)


def remove(messages: QuerySet[Message]) -> int:
    """Delete messages, take them off the open pages that show them, and return how many went."""
    said_at = Game.objects.filter(pk__in=messages.values("game")).order_by("-changed_at")
    for game in {game.lineup or game.pk: game for game in said_at[:TABLES_TOLD]}.values():
        # After the commit: the caller may hold a player's lock, and a game's must come first.
        transaction.on_commit(partial(_tell_of_removal, game))
    return messages.delete()[0]


def _tell_of_removal(game: Game) -> None:
    with writing():
        _tell_of_change(game)


def with_speakers(messages: Iterable[Message], game: Game) -> list[Message]:
    """Give each message of `heard_by` its sender's seat at this table, and that seat's name."""
    seats = {seat.player_id: seat for seat in reversed(game.seats)}
    names = {pk: player_name(str(seat), url=seat.profile_url) for pk, seat in seats.items()}
    # A sender who signed up after the seats were read is left out until the next request.
    found = [message for message in messages if message.sender in seats]
    for message in found:
        message.speaker, message.speaker_name = seats[message.sender], names[message.sender]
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
