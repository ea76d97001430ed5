"""Putting news in the outbox: a feature's own, and what falls due after a move."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.accounts import addresses
from games.models import Game, Player, Seat, Status
from games.notify.models import Channel, Delivery, Device, Notice, State
from games.notify.news import News
from games.notify.notices import GameOver, Invited, TimeRunningOut, YourTurn
from games.play import timing
from games.play.locks import lock_players
from games.web import site

# After this many game mails in an hour, the next ones keep this far apart. A warning never waits.
MAILS_AN_HOUR, MAIL_GAP = 5, timedelta(minutes=15)


def post(news: News) -> None:
    """Queue it for every way in which its player can be reached. Call it inside `writing()`."""
    _queue(_deliveries(news.player, urgent=news.urgent_mail), [news])


def reachable(player_ids: Iterable[int]) -> QuerySet[Player]:
    """Those of these players who have a mailbox or a device."""
    has_device = Exists(Device.objects.filter(player=OuterRef("pk")))
    return Player.objects.filter(has_device | Q(mailbox__isnull=False), pk__in=player_ids)


def with_notices_on() -> QuerySet[Player]:
    """The players to whom a notice would go, by push or by mail."""
    on = Q(Exists(Device.objects.filter(player=OuterRef("pk"))))
    if site.current().sends_mail:
        on |= Q(mailbox__wanted=True, mailbox__address__gt="")
    return Player.objects.filter(on)


def could_turn_on_notices(player: Player) -> bool:
    return site.current().sends_notices and not with_notices_on().filter(pk=player.pk).exists()


def post_notices(public_id: str) -> None:
    """Put all that is due about one game in the outbox."""
    with timing.taking_due_notices(public_id) as (game, notice, warning):
        if not ((notice or warning) and reachable(game.people).exists()):
            return
        # Lock the players, so that two workers don't send duplicate notices.
        for player in lock_players(_recipient_ids(game)):
            _queue_deliveries(player, game, warning)


def _recipient_ids(game: Game) -> list[int | None]:
    if len(game.people) < 2:  # A login has merged its two players into one.
        return []
    if game.finished:
        return [seat.player_id for seat in game.seats if _hears_of_the_end(seat)]
    return [game.waiting_for_id]


def _hears_of_the_end(seat: Seat) -> bool:
    """Everyone who sat down or was sent the invitation, except whoever called the game off."""
    game = seat.game
    if game.cancelled_by and game.seat(game.cancelled_by).player_id == seat.player_id:
        return False
    invitations = Notice.objects.filter(game=game, kind=Invited.kind, delivery__state=State.SENT)
    return seat.taken or invitations.filter(delivery__player=seat.player_id).exists()


def _queue_deliveries(player: Player, game: Game, warning: bool) -> None:
    # The warning of a clock that is shorter than the delay would be read too late in a mail.
    too_soon = warning and game.notice_due_at and game.notice_due_at > timezone.now()
    if deliveries := _deliveries(player, by_mail=not too_soon, urgent=warning):
        _queue(
            deliveries, [TimeRunningOut(game, player)] if warning else _unsent_news(player, game)
        )


def _deliveries(player: Player, by_mail: bool = True, urgent: bool = False) -> list[Delivery]:
    """One unsaved delivery for each way in which the player can be reached."""
    deliveries = [
        Delivery(player=player, channel=Channel.PUSH, device=device)
        for device in player.devices.all()
    ]
    if by_mail and site.current().sends_mail and addresses.mailbox_of(player).address_for_notices:
        due_at = timezone.now() if urgent else _next_mail_at(player)
        deliveries.append(Delivery(player=player, due_at=due_at))
    return deliveries


def _queue(deliveries: list[Delivery], news: list[News]) -> None:
    for delivery in deliveries if news else ():
        delivery.save()
        Notice.objects.bulk_create(
            Notice(delivery=delivery, game=it.game, kind=it.kind, rolls_made=it.game.rolls_made)
            for it in news
        )


def _unsent_news(player: Player, due: Game) -> list[News]:
    """The due game, plus the player's games that fall due soon. Empty if it was already sent."""
    lately = timezone.now() - timedelta(seconds=settings.NOTIFY_DELAY, minutes=1)
    ended = player.seats.filter(finished_at__gte=lately, taken=True).values("game")
    pending = Game.objects.filter(notice_due_at__isnull=False).exclude(pk=due.pk)
    results = [game for game in pending.filter(pk__in=ended) if player.pk in _recipient_ids(game)]
    games = [due, *pending.filter(waiting_for=player), *results]
    notices = Notice.objects.filter(delivery__player=player, game__in=games)
    told = set(notices.values_list("game", "kind", "rolls_made"))
    news = [_present_news(game, player) for game in games]
    untold = [it for it in news if (it.game.pk, it.kind, it.game.rolls_made) not in told]
    return untold if untold and untold[0].game is due else []


def _present_news(game: Game, player: Player) -> News:
    if game.finished:
        return GameOver(game, player)
    return YourTurn(game, player) if game.status == Status.PLAYING else Invited(game, player)


def _next_mail_at(player: Player) -> datetime:
    now = timezone.now()
    recent = Delivery.objects.filter(
        player=player,
        channel=Channel.MAIL,
        state=State.SENT,
        sent_at__gt=now - timedelta(hours=1),
        notices__isnull=False,
    )
    times = {moment for moment in recent.values_list("sent_at", flat=True) if moment}
    return max(now, max(times) + MAIL_GAP) if len(times) >= MAILS_AN_HOUR else now
