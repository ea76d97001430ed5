"""What the seats of one game are called, so that no two can be mistaken for each other."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.models.lookalikes import skeletons


class Named(NamedTuple):
    name: str
    is_guest: bool


def labels(seats: Sequence[Named]) -> tuple[str, ...]:
    """One label a seat, in order. A name that is like no other is left as it is.

    A guest named like an account or a bot is "Sam (guest)". Equals are "Sam 1" and "Sam 2".
    """
    return _labels(tuple(seats), get_language())


@lru_cache(maxsize=4096)
def _labels(seats: tuple[Named, ...], language: str) -> tuple[str, ...]:
    found = [_label(index, seats) for index in range(len(seats))]
    if any(_alike(one, other) for one, other in combinations(found, 2)):
        # Someone typed another seat's label, such as "Sam 2", as their name.
        return tuple(
            _("%(name)s (seat %(number)s)") % {"name": seat.name, "number": number}
            for number, seat in enumerate(seats, 1)
        )
    return tuple(found)


def _label(index: int, seats: tuple[Named, ...]) -> str:
    own = seats[index]
    namesakes = [i for i, seat in enumerate(seats) if i == index or _alike(seat.name, own.name)]
    equals = [i for i in namesakes if seats[i].is_guest == own.is_guest]
    label = f"{own.name} {equals.index(index) + 1}" if len(equals) > 1 else own.name
    if own.is_guest and equals != namesakes:
        return _("%(name)s (guest)") % {"name": label}
    return label


def _alike(one: str, other: str) -> bool:
    return not skeletons(one).isdisjoint(skeletons(other))
