"""Row locks, and the one order in which a transaction may take them, so that none deadlocks.

1. Games: finished ones before open ones, and within each kind by primary key.
2. Players, by primary key.
3. The ratings lock.
4. Any other row, such as a mailbox, a seat or a rate limit's counter.

Starting a fast game locks its players, and then only those of their other games that are free.

A match has no lock of its own: that of its present game covers it.

The queue (`games.seeks.queue`) has a lock of its own, which comes before all of these.

A transaction may skip a step, but never goes back to an earlier one. Storing a row that points at
a player counts as step 2, at the commit, when PostgreSQL checks the foreign key. Receivers of
`games.signals` run in no promised order, so they may take only the ratings lock and rows of their
own feature. SQLite has one writer at a time, and ignores all of these.
"""

from collections.abc import Iterable

from django.db import connection, transaction
from django.db.models import Q, QuerySet

from games.models import Game, Player, Seat, Status

# Any number that nothing else in the database locks.
RATINGS_LOCK_ID = 7_472_656


def lock_games(games: QuerySet[Game]) -> list[Game]:
    """Lock several games. For one game, use `progress.changing`."""
    return list(Game.objects.locked().filter(pk__in=games.values("pk")).order_by("pk"))


def lock_players(ids: Iterable[int | None]) -> list[Player]:
    """Lock the players that still exist. Rows that point at them can still be stored."""
    return list(Player.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk"))


def lock_against_deletion(player: Player) -> None:
    """Take now the lock that a foreign key check would take at the commit, after later steps.

    It conflicts only with `lock_player_and_games`, so it need not keep the order of players.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            table = connection.ops.quote_name(Player._meta.db_table)
            cursor.execute(f"SELECT 1 FROM {table} WHERE id = %s FOR KEY SHARE", [player.pk])


def lock_ratings() -> None:
    """Let one transaction at a time change ratings.

    Locking their rows in order would not do: deleting an account ends several games in one
    transaction, and could deadlock with a game between two of its opponents.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [RATINGS_LOCK_ID])


def lock_player_and_games(player: Player) -> list[str]:
    """Lock a player against every change, after their games. Return the ids of the open ones.

    If the player took a new seat between the steps, or one of their games ended, release all the
    locks and start again.
    """
    while True:
        with transaction.atomic():
            # Signing up changes the creator or the lineup of these.
            finished = Game.objects.filter(
                Q(creator=player) | Q(pk__in=player.seats.values("game")), status=Status.FINISHED
            )
            locked = len(finished.select_for_update(no_key=True).order_by("pk").values_list("pk"))
            open_ids = [g.public_id for g in lock_games(_open_games(player)) if not g.finished]
            Player.objects.select_for_update().filter(pk=player.pk).first()
            new_seat = _open_games(player).exclude(public_id__in=open_ids).exists()
            if not new_seat and finished.count() == locked:
                return open_ids
            transaction.set_rollback(True)


def _open_games(player: Player) -> QuerySet[Game]:
    seated_at = Seat.objects.filter(player=player, finished_at=None).values("game")
    return Game.objects.filter(pk__in=seated_at).exclude(status=Status.FINISHED)
