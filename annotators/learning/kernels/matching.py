"""The kernel's inner loops, compiled.

Two nodes with different productions share no fragment. Otherwise they share decay * product(1 + shared by children),
and children come before their parents, so that is known by the time it is needed.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from chronocas.annotators.learning.compiled import compiled

Numbers = NDArray[np.int32]
Arrays = tuple[NDArray[Any], ...]


@compiled
def find_children(arities: Numbers, starts: Numbers) -> Numbers:
    children = np.empty(arities.sum(), np.int32)
    waiting = np.empty(len(arities), np.int32)
    found = 0
    for tree in range(len(starts) - 1):
        depth = 0
        for node in range(starts[tree], starts[tree + 1]):
            depth -= arities[node]
            if depth < 0:
                raise ValueError("a node has more children than there are nodes before it")
            for child in range(arities[node]):
                children[found] = waiting[depth + child]
                found += 1
            waiting[depth] = node - starts[tree]
            depth += 1
    return children


@compiled
def match_selves(
    nodes: Numbers, starts: Numbers, child_starts: Numbers, children: Numbers, decay: float
) -> NDArray[np.float64]:
    totals = np.zeros(len(starts) - 1)
    for tree in range(len(totals)):
        first, size = starts[tree], starts[tree + 1] - starts[tree]
        shared = np.zeros((size, size))
        for one in range(size):
            for other in range(size):
                if nodes[first + one] == nodes[first + other]:
                    count = decay
                    ours, theirs = child_starts[first + one], child_starts[first + other]
                    for child in range(child_starts[first + one + 1] - ours):
                        count *= 1 + shared[children[ours + child], children[theirs + child]]
                    shared[one, other] = count
                    totals[tree] += count
    return totals


@compiled
def match_forest(trees: Arrays, forest: Arrays, owners: Arrays, decay: float, kernel: NDArray[np.float64]) -> None:
    """Match each tree with the forest's distinct subtrees, and credit each match to the trees that own the subtree."""
    nodes, starts, child_starts, children = trees
    by_production, their_child_starts, their_children = forest
    owner_starts, owning_trees, owned_counts = owners
    totals = np.zeros(by_production[-1])
    for tree in range(len(starts) - 1):
        own = nodes[starts[tree] : starts[tree + 1]]
        # What node n shares with subtree s is at shared[shifts[n] + s], if they have the same production.
        shifts = np.empty(len(own), np.int64)
        size = 0
        for node in range(len(own)):
            shifts[node] = size - by_production[own[node]]
            size += by_production[own[node] + 1] - by_production[own[node]]
        shared = np.empty(size)

        for node in range(len(own)):
            first_child, last_child = child_starts[starts[tree] + node], child_starts[starts[tree] + node + 1]
            for subtree in range(by_production[own[node]], by_production[own[node] + 1]):
                count = decay
                for number in range(last_child - first_child):
                    ours, theirs = children[first_child + number], their_children[their_child_starts[subtree] + number]
                    if by_production[own[ours]] <= theirs < by_production[own[ours] + 1]:
                        count *= 1 + shared[shifts[ours] + theirs]
                shared[shifts[node] + subtree] = count
                totals[subtree] += count

        for production in own:
            for subtree in range(by_production[production], by_production[production + 1]):
                if totals[subtree]:
                    for place in range(owner_starts[subtree], owner_starts[subtree + 1]):
                        kernel[tree, owning_trees[place]] += totals[subtree] * owned_counts[place]
                    totals[subtree] = 0
