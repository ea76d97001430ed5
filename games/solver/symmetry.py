"""Trios as numbers, and the twelve ways to relabel a game without changing it.

Renaming the sizes and mirroring every row sort the 204 trios into 19 classes. A state is stored
once, relabelled so that the opponent's trio is the first of its class.
"""

from itertools import permutations

from games.rules import ALL_TRIOS, SIZES

TRIOS = len(ALL_TRIOS)
NUMBER = {trio: number for number, trio in enumerate(ALL_TRIOS)}

_RENAMINGS = [
    [NUMBER[trio.renamed("".join(sizes))] for trio in ALL_TRIOS] for sizes in permutations(SIZES)
]
_MIRROR = [NUMBER[trio.mirrored()] for trio in ALL_TRIOS]
_RELABELLINGS = _RENAMINGS + [[_MIRROR[n] for n in renaming] for renaming in _RENAMINGS]


def _to_first_of_class(trio: int) -> list[int]:
    return min(_RELABELLINGS, key=lambda relabelling: relabelling[trio])


# RELABEL[a][b] is what b becomes under the relabelling that makes a the first of its class.
RELABEL = [_to_first_of_class(trio) for trio in range(TRIOS)]
FIRSTS = sorted({RELABEL[trio][trio] for trio in range(TRIOS)})
CLASS = [FIRSTS.index(RELABEL[trio][trio]) for trio in range(TRIOS)]
STATES = len(FIRSTS) * TRIOS * TRIOS


def state(roller: int, opponent: int, house: int) -> int:
    """Where a table holds the roller's chance."""
    relabel = RELABEL[opponent]
    return (CLASS[opponent] * TRIOS + relabel[roller]) * TRIOS + relabel[house]
