"""The sections of a player's data download. A feature registers its own in its `personal.py`."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.db.models import Model, Q

from games.models import Player

ROWS_AT_ONCE = 100
SEAT_COLUMNS = "game=seat__game__public_id seat=seat__number"


class Section(NamedTuple):
    """The rows of a model from which the lookup `path` leads to the player.

    `columns` has spaces between its items. Each is a field's name, or `key=lookup`.
    `only` returns a further condition on the rows.
    """

    model: type[Model]
    path: str
    columns: str
    only: Callable[[], Q]

    def rows(self, player: Player) -> Iterator[dict[str, Any]]:
        keys = [column.partition("=")[0] for column in self.columns.split()]
        lookups = [column.rpartition("=")[2] for column in self.columns.split()]
        rows = self.model._default_manager.filter(self.only(), **{self.path: player.pk}).order_by(
            "pk"
        )
        # In batches with no open cursor, as a download may go on in another thread.
        batch = list(rows.values_list("pk", *lookups)[:ROWS_AT_ONCE])
        while batch:
            for _pk, *row in batch:
                yield dict(zip(keys, row, strict=True))
            later = rows.filter(pk__gt=batch[-1][0])
            batch = list(later.values_list("pk", *lookups)[:ROWS_AT_ONCE])


SECTIONS: dict[str, Section] = {}


def register(
    name: str, model: type[Model], path: str, columns: str, only: Callable[[], Q] = Q
) -> None:
    if name in SECTIONS:
        raise ValueError(f"Two sections of the personal data are called {name!r}.")
    SECTIONS[name] = Section(model, path, columns, only)
