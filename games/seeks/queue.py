"""Entering the queue, keeping a place in it, and being paired.

Pairing happens in the request of one of the two players, so it needs no worker. Every change takes
the queue's lock, which makes the processes take turns: nobody can be paired twice.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import play
from games.changes import announce_topic
from games.models import Game, Player
from games.models.blocks import Block
from games.models.player import barred, barred_among
from games.models.transactions import writing
from games.play import fast, progress
from games.play.contests import Contest
from games.play.locks import lock_players
from games.play.nonces import clean_nonce, set_nonce_aside
from games.refusals import Conflict
from games.seeks import walkouts
from games.seeks.models import Seek
from games.seeks.pairing import Seeker, opponent_for
from games.social.banner import topic_of
from games.social.models.ratings import START_MU, Rating
from games.web.limits import Limit

FIRST_TO, CLOCK = 3, 30
PLACE_KEPT = timedelta(seconds=15)
# A page that was hidden for less than this goes back into the queue by itself.
PAGE_RETURNS_WITHIN = timedelta(minutes=2)
ENTRIES = Limit("queue-entries", 120, timedelta(minutes=10))
# Any number that nothing else in the database locks.
QUEUE_LOCK_ID = 7_472_657


class AlreadyPlaying(Conflict):
    code = "already-playing"
    message = _("You are already in a fast game. Finish that one first.")


class State(StrEnum):
    OUT = "out"
    ALONE = "alone"
    # Someone else is waiting, whose rating is not yet near enough.
    WIDENING = "widening"
    PAIRED = "paired"


class Place(NamedTuple):
    state: State
    # The game in play, once paired.
    game: Game | None = None

    @property
    def is_waiting(self) -> bool:
        return self.state in (State.ALONE, State.WIDENING)


def enter(player: Player, nonce: str | None = None) -> Place:
    """Take a place or keep it. While a match from the queue is in play, give that instead."""
    with _queue_locked() as now:
        seek = _seek_of(player)
        if game := _game_in_play(seek):
            _set_aside_in_match(game, nonce)
            return Place(State.PAIRED, game)
        if play.on_fast_clock([player.pk]):
            raise AlreadyPlaying
        if seek is None or seek.game_id or seek.seen_at < now - PLACE_KEPT:
            walkouts.check(player, now)
            ENTRIES.spend(player.pk)
            seek = Seek(player=player, since=now, nonce=clean_nonce(nonce))
        elif nonce != seek.nonce:
            set_nonce_aside(seek, nonce)
        return _wait_or_pair(seek, now)


def stay(player: Player) -> Place:
    """Keep a page's place. Unlike `enter` it never takes a new one, so an old page does nothing."""
    with _queue_locked() as now:
        seek = _seek_of(player)
        if seek is None or seek.game_id:
            return _place_outside(seek)
        if play.on_fast_clock([player.pk]) or seek.seen_at < now - PAGE_RETURNS_WITHIN:
            seek.delete()
            return Place(State.OUT)
        if seek.seen_at < now - PLACE_KEPT:
            seek.since = now
        return _wait_or_pair(seek, now)


def step_away(player: Player) -> None:
    """Pair the player with nobody until they next keep their place."""
    with _queue_locked():
        Seek.objects.filter(player=player, game=None).update(away=True)


def leave(player: Player) -> Place:
    """Give the place up. For someone who has been paired it is too late, and the match stands."""
    with _queue_locked():
        Seek.objects.filter(player=player, game=None).delete()
        announce_topic(topic_of(player.pk))
        return _place_outside(_seek_of(player))


def drop(player_ids: set[int]) -> list[int]:
    """Remove the places of these locked players. Return who was waiting in one."""
    places = Seek.objects.filter(player__in=player_ids, game=None)
    kept = places.filter(seen_at__gte=timezone.now() - PAGE_RETURNS_WITHIN)
    waiting = list(kept.values_list("player", flat=True))
    places.delete()
    return waiting


def place_of(player: Player) -> Place:
    """Only look."""
    seek = _seek_of(player)
    if seek is None or seek.game_id:
        return _place_outside(seek)
    return _waiting_place(_others_waiting(player, timezone.now()))


def someone_waits_for(player: Player | None) -> bool:
    """Whether anyone is in the queue whom this visitor could be paired with."""
    present = _present(timezone.now())
    if player is None:
        return present.exists()
    # The blocks are read only if anyone is there, which is rare.
    others = set(present.exclude(player=player).values_list("player", flat=True))
    return bool(others and others - Block.objects.kept_from(player))


def last_match(player: Player) -> Game | None:
    """The first game of the match that the player's latest wait led to."""
    seek = _seek_of(player)
    return seek.game if seek else None


@contextmanager
def _queue_locked() -> Iterator[datetime]:
    """A transaction with the queue to itself. This lock comes before all in `play.locks`."""
    with writing():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [QUEUE_LOCK_ID])
        yield timezone.now()


def _wait_or_pair(seek: Seek, now: datetime) -> Place:
    others = _others_waiting(seek.player, now)
    rating = Rating.objects.filter(player=seek.player).values_list("mu", flat=True).first()
    chosen = opponent_for(_seeker(seek.player_id, rating, now - seek.since), others)
    # Signing up, deleting an account and suspending change seeks under the player's lock alone.
    ids = [seek.player_id, *([chosen.player_id] if chosen else [])]
    players = {each.pk: each for each in lock_players(ids)}
    if not _is_unchanged(seek.player, players.get(seek.player_id)):
        raise Conflict(_("A player has just logged in. Please try that again."))
    if play.on_fast_clock([seek.player_id]):  # One began while this waited for the lock.
        return Place(State.OUT)
    seek.seen_at, seek.away = now, False
    theirs = chosen and _present(now).filter(player=chosen.player_id).first()
    if not theirs or barred_among([seek.player_id]):
        seek.save()
        return _waiting_place(others)
    pair = [players[theirs.player_id], players[seek.player_id]]
    rated = not any(each.is_guest for each in pair)
    setup = play.Setup(first_to=FIRST_TO, clock=CLOCK, rated=rated, from_queue=True)
    # Otherwise the start would tell these two that they have lost their places in the queue.
    Seek.objects.filter(player__in=pair).delete()
    game = play.start_between(pair, setup, [theirs.nonce, seek.nonce])
    for nonce in (*theirs.unused_nonces.split(), *seek.unused_nonces.split()):
        _set_aside_in_match(game, nonce)
    for each in (theirs, seek):
        each.game = game
        each.save()
        announce_topic(topic_of(each.player_id))
    return Place(State.PAIRED, game)


def _set_aside_in_match(game: Game, nonce: str | None) -> None:
    """List a nonce that a second tap or a second device sent, so that its dice check passes."""
    if nonce and nonce not in (seat.nonce for seat in game.seats):
        with progress.changing(Contest(game).first_game.public_id) as first:
            set_nonce_aside(first, nonce)
            first.save(update_fields=["unused_nonces"])


def _is_unchanged(player: Player, locked: Player | None) -> bool:
    """Signing up deletes a guest, and deleting an account takes its user away."""
    return locked is not None and locked.user_id == player.user_id


def _present(now: datetime) -> QuerySet[Seek]:
    """The seeks of those who are still there, and free to play."""
    seeks = Seek.objects.filter(game=None, away=False, seen_at__gte=now - PLACE_KEPT)
    is_busy = Exists(fast.running_seats().filter(player=OuterRef("player")))
    return seeks.exclude(barred("player")).filter(~is_busy)


def _others_waiting(player: Player, now: datetime) -> list[Seeker]:
    others = _present(now).exclude(player__in={player.pk, *Block.objects.kept_from(player)})
    rows = others.values_list("player", "player__rating__mu", "since")
    return [_seeker(pk, rating, now - since) for pk, rating, since in rows]


def _seeker(player_id: int, rating: float | None, waited: timedelta) -> Seeker:
    return Seeker(player_id, START_MU if rating is None else rating, waited.total_seconds())


def _seek_of(player: Player) -> Seek | None:
    seek = Seek.objects.filter(player=player).select_related("game__match").first()
    if seek:
        seek.player = player
    return seek


def _game_in_play(seek: Seek | None) -> Game | None:
    contest = Contest(seek.game) if seek and seek.game else None
    return contest.present_game if contest and not contest.finished else None


def _place_outside(seek: Seek | None) -> Place:
    game = _game_in_play(seek)
    return Place(State.PAIRED, game) if game else Place(State.OUT)


def _waiting_place(others: list[Seeker]) -> Place:
    return Place(State.WIDENING if others else State.ALONE)
