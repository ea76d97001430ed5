"""What both systems share: a round's draw, and the graph matching that finds one."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

Pair = tuple[int, int]


class Draw(NamedTuple):
    """One round: its pairs, from the top table down, and those who have no opponent."""

    pairs: Sequence[Pair]
    byes: Sequence[int] = ()


def heaviest_matching(size: int, edges: Iterable[tuple[int, int, int]]) -> list[Pair]:
    """Of the largest matchings of the nodes 0 to `size` - 1, the one with the most weight.

    An edge is two nodes and a positive weight. The pairs come in order, the lower node first.
    """
    # It loads NumPy, which a site with no tournament should not pay for.
    import rustworkx

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from(list(edges))
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)
