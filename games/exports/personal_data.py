"""All that the site holds about one player, as a stream of JSON. Credentials stay out of it."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q

from games.models import Game, Player
from games.play import archive
from games.registry.personal_data import SECTIONS

_GAME_FIELDS = (
    *("status", "hotseat", "public", "rated", "plain", "imported", "clock"),
    *("created_at", "started_at", "finished_at"),
)


def export(player: Player | None) -> Iterator[str]:
    """One JSON object, in which each value is a list. With no player, they are all empty."""
    yield "{\n"
    for name, section in SECTIONS.items():
        yield from _list(name, section.rows(player) if player else ())
        yield ",\n"
    yield from _list("games", _games(player) if player else ())
    yield "\n}\n"


def _games(player: Player) -> Iterator[dict[str, Any]]:
    games = Game.objects.filter(Q(pk__in=player.seats.values("game")) | Q(creator=player))
    for game, moves in archive.with_moves(games):
        yield {
            "id": game.public_id,
            "created_by_you": game.creator_id == player.pk,
            **{field: getattr(game, field) for field in _GAME_FIELDS},
            "record": str(archive.record_of(game, moves)),
            "played_at": [move.played_at for move in moves[: game.turn]],
        }


def _list(name: str, rows: Iterable[dict[str, Any]]) -> Iterator[str]:
    yield f'"{name}": ['
    for count, row in enumerate(rows):
        text = json.dumps(row, cls=DjangoJSONEncoder, ensure_ascii=False)
        yield f"{',' if count else ''}\n  {text}"
    yield "]"
