"""Games that were played elsewhere. Nobody holds their seats, so they count for nothing."""

from datetime import UTC, datetime, time

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Ended, Game, Move, Player, Seat, Status
from games.models.player import unless_merged
from games.models.transactions import writing
from games.names import clean_name
from games.play import progress
from games.record import Cause, Record, Stage, UnreadableRecord, replay
from games.refusals import BadField, Forbidden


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
    nonces = record.nonces if record.secret else ("",) * game.players
    seats = [
        Seat(game=game, number=number, name=name, nonce=nonce, finished_at=now)
        for number, (name, nonce) in enumerate(zip(record.players, nonces, strict=True), 1)
    ]
    moves = []
    for turn, (entry, before) in enumerate(zip(record.entries, stages, strict=False)):
        rolls, notation = " ".join(before.rolls), str(entry.move)
        moves.append(Move(game=game, turn=turn, seat=entry.seat, rolls=rolls, notation=notation))
        moves[-1].stand_at(before.position)
    with unless_merged(player), writing():
        game.save()
        Seat.objects.bulk_create(seats)
        Move.objects.bulk_create(moves)
    return game


def remove(public_id: str, player: Player | None) -> None:
    with progress.changing(public_id) as game:
        if not (game.imported and player and game.creator_id == player.pk):
            raise Forbidden(_("You can remove only a game that you imported."))
        game.delete()
