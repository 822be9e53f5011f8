"""Sequential tree-reweighted message passing (Kolmogorov, 2006): Viterbi's recurrence on a grid.

Nodes are in raster order. `links[n]` has the nodes to the right, below, to the left and above, or
-1. `pairs[n, way]` costs each choice at n against each at the node to its right, or below it.
`inbox[n, way]` is the last message from that side. All costs are int32.
"""

import numpy as np

from seamcarve.kernels.jit import Array, at, jit

_HIGHEST = 1 << 30


@jit
def sweep(own: Array, pairs: Array, links: Array, inbox: Array, belief: Array) -> None:
    """Pass messages from the first node to the last, and back."""
    nodes, count = own.shape
    for turn in range(2 * nodes):
        forward = turn < nodes
        node = turn if forward else 2 * nodes - 1 - turn
        later = (links[node, 0] >= 0) + (links[node, 1] >= 0)
        earlier = (links[node, 2] >= 0) + (links[node, 3] >= 0)
        halve = max(later, earlier) // 2
        for way in range(0 if forward else 2, 2 if forward else 4):
            other = links[node, way]
            if other < 0:
                continue
            for i in range(count):
                total = own[node, i]
                for side in range(4):
                    total += inbox[node, side, i]
                belief[i] = (total >> halve) - inbox[node, way, i]
            message = inbox[other, way ^ 2]
            if forward:
                _send_on(belief, pairs[node, way], message)
            else:
                _send_back(belief, pairs[other, way ^ 2], message)
            least = _HIGHEST
            for j in range(count):
                least = min(least, message[j])
            for j in range(count):
                message[j] -= least


@jit
def _send_on(belief: Array, table: Array, message: Array) -> None:
    for j in range(len(message)):
        message[at(j)] = _HIGHEST
    for i in range(len(belief)):
        base = belief[i]
        for j in range(len(message)):
            message[at(j)] = min(message[at(j)], np.int32(base + table[at(i), at(j)]))


@jit
def _send_back(belief: Array, table: Array, message: Array) -> None:
    for i in range(len(message)):
        least = np.int32(_HIGHEST)
        for j in range(len(belief)):
            least = min(least, np.int32(belief[at(j)] + table[at(i), at(j)]))
        message[i] = least


@jit
def decide(own: Array, pairs: Array, links: Array, inbox: Array, chosen: Array) -> int:
    """Give each node its cheapest choice, given those before it. Return the cost of them all."""
    whole = 0
    for node in range(len(own)):
        least, settled = 1 << 62, 0
        for i in range(own.shape[1]):
            cost = int(own[node, i])
            for way in range(2):
                other = links[node, way + 2]
                if other >= 0:
                    cost += pairs[other, way, chosen[other], i]
            ahead = inbox[node, 0, i] + inbox[node, 1, i]
            if cost + ahead < least:
                least, settled, chosen[node] = cost + ahead, cost, i
        whole += settled
    return whole
