"""All that the site holds about one player, as a stream of JSON. Credentials stay out of it."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q

from games import archive
from games.models import Game, Player

ROWS_AT_ONCE = 100


class Section(NamedTuple):
    """The rows of a model from which `path` leads to the player. A column is `key[=lookup]`."""

    model: str
    path: str
    columns: str

    def rows(self, player: Player) -> Iterator[dict[str, Any]]:
        keys = [column.partition("=")[0] for column in self.columns.split()]
        lookups = [column.rpartition("=")[2] for column in self.columns.split()]
        rows = apps.get_model(self.model).objects.filter(**{self.path: player.pk}).order_by("pk")
        for row in rows.values_list(*lookups).iterator(ROWS_AT_ONCE):
            yield dict(zip(keys, row, strict=True))


_SEAT = "game=seat__game__public_id seat=seat__number"

SECTIONS = {
    "player": Section("games.Player", "pk", "name language created_at"),
    "account": Section("auth.User", "player", "username email is_staff date_joined last_login"),
    "addresses": Section("account.EmailAddress", "user__player", "email verified primary"),
    "mail": Section("games.Mailbox", "player", "wanted address asked_address asked_at"),
    "devices": Section("games.Device", "player", "endpoint created_at"),
    "deliveries": Section("games.Delivery", "player", "channel state tries created_at sent_at"),
    "vacations": Section("games.Vacation", "player", "starts_at ends_at"),
    "api_tokens": Section("games.ApiToken", "player", "name created_at"),
    "blocked": Section("games.Block", "blocker", "name=blocked__name created_at"),
    "muted": Section("games.Mute", "muter", "name=muted__name"),
    "chat": Section("games.Message", "seat__player", f"{_SEAT} text sent_at"),
    "reports": Section("games.Report", "reporter", "author_name text reason created_at handled"),
    "rating": Section("games.Rating", "player", "mu sigma games wins"),
    "rating_changes": Section("games.RatingChange", "seat__player", f"{_SEAT} before after"),
    "rematch_wins": Section("games.CarriedWins", "seat__player", f"{_SEAT} wins"),
    "performances": Section(
        "games.Performance", "seat__player", f"{_SEAT} due_at luck error stake"
    ),
    "seats": Section("games.Seat", "player", "game=game__public_id seat=number name taken result"),
}
_GAME_FIELDS = (
    *("status", "hotseat", "public", "rated", "imported", "clock"),
    *("created_at", "started_at", "finished_at"),
)


def export(player: Player | None) -> Iterator[str]:
    """One JSON object, in which each value is a list. For a newcomer they are all empty."""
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
