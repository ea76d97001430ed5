"""What becomes of the rows that point at a player. A feature says so in its `personal.py`.

Every foreign key to `Player` needs a rule, and a test fails for one that has none: a guest is
deleted when they sign up, so any row that is not moved would vanish with them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from django.db.models import Exists, Model, OuterRef, QuerySet

from games.models import Player


@dataclass(frozen=True)
class Rows:
    """The rows of one model whose `field` is one player. Its methods are the usual rules."""

    model: type[Model]
    field: str
    player: Player

    @property
    def all(self) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.field: self.player})

    def move_to(self, account: Player) -> None:
        self.all.update(**{self.field: account})

    def drop(self, account: Player) -> None:
        self.delete()

    def delete(self) -> None:
        self.all.delete()

    def keep(self) -> None:
        """Leave the rows with the player, who no longer has a name or an account."""


class Tidying(Enum):
    """What such a row means for a guest who has been idle for a year."""

    KEEPS_GUEST = auto()
    GOES_WITH_GUEST = auto()


@dataclass(frozen=True)
class Rule:
    sign_up: Callable[[Rows, Player], object]
    deletion: Callable[[Rows], object]
    tidying: Tidying


RULES: dict[tuple[type[Model], str], Rule] = {}


def register(
    model: type[Model],
    field: str,
    *,
    sign_up: Callable[[Rows, Player], object],
    deletion: Callable[[Rows], object],
    tidying: Tidying,
) -> None:
    """`sign_up` gets a guest's rows and their account. `deletion` gets a deleted account's rows.

    Both run inside the transaction, with the player and their open games locked. No rule may
    depend on another having run.
    """
    if (model, field) in RULES:
        raise ValueError(f"{model.__name__}.{field} already has a rule.")
    RULES[model, field] = Rule(sign_up, deletion, tidying)


def apply_sign_up(guest: Player, account: Player) -> None:
    for (model, field), rule in RULES.items():
        rule.sign_up(Rows(model, field, guest), account)


def apply_deletion(player: Player) -> None:
    for (model, field), rule in RULES.items():
        rule.deletion(Rows(model, field, player))


def guests_with_nothing_to_keep() -> QuerySet[Player]:
    reasons_to_stay = [
        Exists(model._default_manager.filter(**{field: OuterRef("pk")}))
        for (model, field), rule in RULES.items()
        if rule.tidying is Tidying.KEEPS_GUEST
    ]
    return Player.objects.filter(*(~reason for reason in reasons_to_stay), user=None)
