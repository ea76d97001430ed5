"""The sections of the staff's desk, and their log. A feature registers its own in its `desk.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.contrib.auth.models import User
from django.db.models import Q
from django.dispatch import Signal

from games.models import Player

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# `Act.log` sends it with its own arguments and `act`, the code. `games.club` stores them.
staff_acted = Signal()


@dataclass(frozen=True)
class Section:
    name: str
    title: "StrOrPromise"
    summary: "StrOrPromise"
    url: "StrOrPromise"
    order: int
    owners_only: bool = False
    # How many things there need this user. It runs on most pages that staff open, so keep it cheap.
    count: Callable[[User], int] = lambda user: 0


@dataclass(frozen=True)
class Act:
    """A kind of thing that staff do. The log stores its `code`, and shows its `label`."""

    code: str
    label: "StrOrPromise"
    # The act tells of a report or a suspicion, so the player must not learn of it.
    confidential: bool = False

    def __post_init__(self) -> None:
        if self.code in ACTS:
            raise ValueError(f"Two acts of staff are called {self.code!r}.")
        ACTS[self.code] = self

    def log(
        self,
        by: User,
        *,
        player: Player | None = None,
        subject: str = "",
        why: str = "",
        url: str = "",
    ) -> None:
        """Call it inside the act's transaction.

        Name a person only through `player`, so that the log forgets a deleted account.
        """
        staff_acted.send(
            Act, act=self.code, by=by, player=player, subject=subject, why=why, url=url
        )


SECTIONS: dict[str, Section] = {}
ACTS: dict[str, Act] = {}


def register(section: Section) -> None:
    if section.name in SECTIONS:
        raise ValueError(f"Two sections of the desk are called {section.name!r}.")
    SECTIONS[section.name] = section


def sections_for(user: User) -> list[Section]:
    allowed = [each for each in SECTIONS.values() if user.is_superuser or not each.owners_only]
    return sorted(allowed, key=lambda section: section.order)


def may_know(user: User, suspect: str) -> Q:
    """The reports and suspicions that this member of staff may see, count or be mailed about.

    Only owners see those about staff. `suspect` is the lookup that leads to the player.
    """
    return Q() if user.is_superuser else ~Q((f"{suspect}__user__is_staff", True))
