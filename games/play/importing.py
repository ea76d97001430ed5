"""Games that were played elsewhere. Nobody holds their seats, so they count for nothing."""

from datetime import UTC, datetime, time
from itertools import product

from django.db import connection
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.models import Ended, Game, Move, Player, Seat, Status
from games.models.player import unless_merged
from games.models.seat import Bot
from games.models.transactions import writing
from games.names import clean_name
from games.play import progress
from games.record import Cause, Record, Stage, UnreadableRecord, replay
from games.refusals import BadField, Forbidden

_Row = tuple[int | str | None, ...]
_MOVE_COLUMNS = (
    *("turn", "house", "trios", "departed", "to_move", "rolls"),
    *("seat", "notation", "played_at"),
)


def check(record: Record) -> list[Stage]:
    """Replay a record, and hold its names to the site's rules. Raises `RecordError`."""
    for seat, name in enumerate(record.players, 1):
        try:
            clean_name(name)
        except BadField:
            raise UnreadableRecord(Cause.NAME, record.tag_lines.get(f"Player{seat}", 0)) from None
    return replay(record)


def store(player: Player, record: Record, stages: list[Stage]) -> Game:
    """Keep a record that has turns, given what `check` returned, as a finished game."""
    now, last = timezone.now(), stages[-1].position
    game = Game(
        creator=player,
        imported=True,
        rules=record.rules,
        players=len(record.players),
        status=Status.FINISHED,
        turn=len(record.entries),
        winners=" ".join(map(str, last.winners)),
        ended="" if last.winners else record.ended or Ended.UNFINISHED,
        secret=record.secret.hex() if record.secret else "",
        rolls_made=stages[-2].rolls_made,
        created_at=now,
        started_at=datetime.combine(record.date, time(), UTC) if record.date else now,
        finished_at=now,
    )
    game.stand_at(last)
    game.to_move = 0
    seats = _seats(game, record)
    # All values are ready before the write lock is taken, which every move on SQLite waits for.
    rows = _move_rows(record, stages, now)
    with unless_merged(player), writing():
        game.save()
        Seat.objects.bulk_create(seats)
        _insert_moves(game, rows)
    return game


def _move_rows(record: Record, stages: list[Stage], now: datetime) -> list[_Row]:
    move, rows = Move(), list[_Row]()
    played_at = connection.ops.adapt_datetimefield_value(now)
    for turn, (entry, before) in enumerate(zip(record.entries, stages, strict=False)):
        move.stand_at(before.position)
        table = move.house, move.trios, move.departed, move.to_move, " ".join(before.rolls)
        rows.append((turn, *table, entry.seat, str(entry.move), played_at))
    return rows


def _insert_moves(game: Game, rows: list[_Row]) -> None:
    """`bulk_create` would spend ten times as long building its SQL, under the lock."""
    table, columns = Move._meta.db_table, ", ".join(("game_id", *_MOVE_COLUMNS))
    values = ", ".join(["%s"] * (1 + len(_MOVE_COLUMNS)))
    with connection.cursor() as cursor:
        sql = f"INSERT INTO {table} ({columns}) VALUES ({values})"
        cursor.executemany(sql, [(game.pk, *row) for row in rows])


def _seats(game: Game, record: Record) -> list[Seat]:
    nonces = record.nonces if record.secret else ("",) * game.players
    game.seats = [
        Seat(
            game=game,
            number=number,
            name=clean_name(name),
            nonce=nonce,
            imported_bot=number in record.bots,
            finished_at=game.finished_at,
        )
        for number, (name, nonce) in enumerate(zip(record.players, nonces, strict=True), 1)
    ]
    _recognise_bots(game.seats)
    return game.seats


def _recognise_bots(seats: list[Seat]) -> None:
    """Give the site's own bots their levels back, if they would get just the record's names."""
    bots = [seat for seat in seats if seat.imported_bot]
    with translation.override(None):
        for levels in product(Bot.values, repeat=len(bots)):
            for seat, level in zip(bots, levels, strict=True):
                seat.bot = level
            if all(seat.recorded_name == seat.name for seat in bots):
                return
    for seat in bots:
        seat.bot = ""


def remove(public_id: str, player: Player | None) -> None:
    with progress.changing(public_id) as game:
        if not (game.imported and player and game.creator_id == player.pk):
            raise Forbidden(_("You can remove only a game that you imported."))
        game.delete()
