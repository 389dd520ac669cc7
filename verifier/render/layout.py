"""Places the boxes of a graph in rows, top down, and routes its arrows between them.

An arrow has a waypoint in each row that it crosses. Boxes take every second row, which leaves one for each label.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import accumulate, pairwise
from statistics import fmean
from typing import TypeAlias

import networkx as nx

from ..values import by_value

Size: TypeAlias = complex
"""Width and height. A point is x and y in the same way."""

_ROW_GAP, _SIDE_GAP, _PORT_GAP = 20, 18, 14
_STUB = 9
"""How far an arrow runs straight from a box, which gives its head room."""
_SWEEPS = 8


@by_value
class Link:
    upper: int
    lower: int
    label: Size


@by_value
class Route:
    points: list[complex]
    """From the border of the link's upper box to that of its lower."""
    label: complex


@by_value
class Layout:
    centres: list[complex]
    routes: list[Route]
    size: Size


def lay_out(boxes: Sequence[Size], links: Sequence[Link]) -> Layout:
    level = _levels(len(boxes), links)
    sizes: dict[Hashable, Size] = dict(enumerate(boxes))
    row_of: dict[Hashable, int] = {box: 2 * level[box] for box in range(len(boxes))}
    graph: nx.Graph[Hashable] = nx.Graph()
    graph.add_nodes_from(sizes)
    chains = []
    for number, link in enumerate(links):
        first, last = row_of[link.upper], row_of[link.lower]
        rows = range(first + 1, last) if first < last else range(first - 1, last, -1) or [first + 1]
        waypoints: list[Hashable] = [(number, row) for row in rows]
        row_of.update(zip(waypoints, rows, strict=True))
        sizes |= dict.fromkeys(waypoints, 0j) | {waypoints[0]: link.label}
        chains.append([link.upper, *waypoints, link.lower])
        nx.add_path(graph, chains[-1])
    by_row: list[list[Hashable]] = [[] for _ in range(max(row_of.values(), default=0) + 1)]
    for node, row in row_of.items():
        by_row[row].append(node)
    xs = _across(graph, by_row, row_of, sizes)
    heights = [max((sizes[node].imag for node in row), default=0) for row in by_row]
    tops = [0.0, *accumulate(height + _ROW_GAP for height in heights)]
    left = min((xs[node] - sizes[node].real / 2 for node in sizes), default=0)
    centre = {node: complex(xs[node] - left, tops[row] + heights[row] / 2) for node, row in row_of.items()}
    ports = _ports(chains, centre, sizes)

    def passage(node: Hashable, onward: Hashable) -> list[complex]:
        """Straight through a row, so that it cuts no box there."""
        half = heights[row_of[node]] / 2 * (1j if row_of[onward] > row_of[node] else -1j)
        return [centre[node] - half, centre[node] + half]

    def exit_from(number: int, end: int, box: Hashable, neighbour: Hashable) -> list[complex]:
        port = ports[number, end]
        stub = _STUB if row_of[neighbour] > row_of[box] else -_STUB
        return [port, complex(port.real, passage(box, neighbour)[1].imag + stub)]

    routes = []
    for number, chain in enumerate(chains):
        middle = [point for node, onward in pairwise(chain[1:]) for point in passage(node, onward)]
        points = [*exit_from(number, 0, *chain[:2]), *middle, *exit_from(number, -1, *chain[:-3:-1])[::-1]]
        kept = [point for before, point in pairwise(points) if abs(point - before) > 1]
        routes.append(Route([points[0], *kept], centre[chain[1]]))
    width = max((centre[node].real + sizes[node].real / 2 for node in sizes), default=0)
    return Layout([centre[box] for box in range(len(boxes))], routes, complex(width, tops[-1] - _ROW_GAP))


def _levels(count: int, links: Sequence[Link]) -> dict[int, int]:
    """A link that would close a cycle runs upwards."""
    order: nx.DiGraph[int] = nx.DiGraph()
    order.add_nodes_from(range(count))
    for link in links:
        if not nx.has_path(order, link.lower, link.upper):
            order.add_edge(link.upper, link.lower)
    return {box: level for level, boxes in enumerate(nx.topological_generations(order)) for box in boxes}


def _across(
    graph: nx.Graph[Hashable],
    by_row: list[list[Hashable]],
    row_of: dict[Hashable, int],
    sizes: dict[Hashable, Size],
) -> dict[Hashable, float]:
    """Sweeps down and up, drawing each node towards its neighbours in the row just passed."""
    xs = {node: float(index) for row in by_row for index, node in enumerate(row)}
    for sweep in range(_SWEEPS + 1):
        step = -1 if sweep % 2 else 1
        for row in by_row[::step]:
            wanted = {
                node: fmean(
                    [xs[other] for other in graph[node] if row_of[other] == row_of[node] - step] or [xs[node]]
                )
                for node in row
            }
            row.sort(key=wanted.__getitem__)
            gaps = ((sizes[a].real + sizes[b].real) / 2 + _SIDE_GAP for a, b in pairwise(row))
            offsets = [0.0, *accumulate(gaps)][: len(row)]
            slack = [wanted[node] - offset for node, offset in zip(row, offsets, strict=True)]
            # Pushing right and pushing left each clear all overlaps, and so does their mean.
            pushed = zip(accumulate(slack, max), [*accumulate(slack[::-1], min)][::-1], strict=True)
            xs |= {
                node: offset + fmean(both) for node, offset, both in zip(row, offsets, pushed, strict=True)
            }
    return xs


def _ports(
    chains: Sequence[Sequence[Hashable]], centre: dict[Hashable, complex], sizes: dict[Hashable, Size]
) -> dict[tuple[int, int], complex]:
    """Where each end of each arrow meets its box. Those on one side lie in the order of where they lead."""
    sides: dict[tuple[Hashable, int], list[tuple[float, int, int]]] = {}
    for number, chain in enumerate(chains):
        for end, neighbour in ((0, centre[chain[1]]), (-1, centre[chain[-2]])):
            side = 1 if neighbour.imag > centre[chain[end]].imag else -1
            sides.setdefault((chain[end], side), []).append((neighbour.real, number, end))
    ports = {}
    for (box, side), ends in sides.items():
        size, middle = sizes[box], centre[box]
        gap = min(_PORT_GAP, size.real / (len(ends) + 1))
        for index, (towards, number, end) in enumerate(sorted(ends)):
            low = middle.real - size.real / 2 + gap * (index + 1)
            high = middle.real + size.real / 2 - gap * (len(ends) - index)
            ports[number, end] = complex(min(max(towards, low), high), middle.imag + side * size.imag / 2)
    return ports
