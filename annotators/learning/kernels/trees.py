"""The subset tree kernel (Collins and Duffy, 2001): the fragments that two trees share, each weighed by its size."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chronocas.engine.column import Column

Matrix = NDArray[np.float64]
# In a production, one of these comes before each child. No CAS text can hold them.
_BRANCH, _WORD = "\x1f", "\x1e"


def productions(tree: Any) -> list[str]:
    """An `nltk.Tree` as the kernel reads it: the production of each node, with children before their parent."""
    found = []

    def visit(node: Any) -> str:
        label: str = node.label()
        children = [_WORD + child if isinstance(child, str) else _BRANCH + visit(child) for child in node]
        found.append(label + "".join(children))
        return label

    visit(tree)
    return found


class Trees:
    """Trees end to end in one array, with their productions numbered."""

    def __init__(self, names: Sequence[str], nodes: NDArray[np.int32], starts: NDArray[np.int32]) -> None:
        self.names, self.nodes, self.starts = names, nodes, starts
        self.arities = np.array([name.count(_BRANCH) for name in names], np.int32)

    @classmethod
    def of(cls, names: Sequence[str], sizes: Sequence[int]) -> "Trees":
        """From each tree's `productions` end to end, and how many each tree has."""
        column = Column.of(names)
        return cls(column.values, column.codes.astype(np.int32), _starts(sizes))

    def take(self, numbers: Sequence[int]) -> "Trees":
        chosen = [self.nodes[self.starts[number] : self.starts[number + 1]].tolist() for number in numbers]
        return self.of([self.names[node] for tree in chosen for node in tree], list(map(len, chosen)))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def children(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """Where each node's children start in the second array, which holds their positions in their own tree."""
        from chronocas.annotators.learning.kernels.matching import find_children

        arities = self.arities[self.nodes]
        return _starts(arities), find_children(arities, self.starts)

    def norms(self, decay: float) -> Matrix:
        """The square root of each tree's kernel with itself."""
        from chronocas.annotators.learning.kernels.matching import match_selves

        norms: Matrix = np.sqrt(match_selves(self.nodes, self.starts, *self.children, decay))
        return norms


class Forest:
    """Trees that others are compared with. A subtree that several of them have is stored, and matched, only once."""

    def __init__(self, trees: Trees, decay: float) -> None:
        self._decay = decay
        self._numbers = {name: number for number, name in enumerate(trees.names)}
        self._norms = trees.norms(decay)

        numbered: dict[tuple[int, ...], int] = {}
        occurrences = Counter(_subtrees(trees, numbered))
        # In order of production, so that a node's possible matches lie side by side.
        subtrees = sorted(numbered)
        place = np.empty(len(subtrees), np.int32)
        place[[numbered[subtree] for subtree in subtrees]] = np.arange(len(subtrees))
        # The last production, with no subtrees, stands for all that the forest does not have.
        by_production = _starts(np.bincount([subtree[0] for subtree in subtrees], minlength=len(trees.names) + 1))
        child_starts = _starts([len(subtree) - 1 for subtree in subtrees])
        self._shape = by_production, child_starts, place[[child for subtree in subtrees for child in subtree[1:]]]

        owned, owners = np.array(list(occurrences), np.int32).reshape(-1, 2).T
        order = np.argsort(place[owned], kind="stable")
        counts = np.array(list(occurrences.values()), np.float64)
        self._owners = _starts(np.bincount(place[owned])), owners[order], counts[order]

    def shared_fragments(self, trees: Trees) -> Matrix:
        """The kernel, with a row for each of these trees and a column for each of the forest's."""
        from chronocas.annotators.learning.kernels.matching import match_forest

        known = np.array([self._numbers.get(name, len(self._numbers)) for name in trees.names], np.int32)
        kernel = np.zeros((len(trees), len(self._norms)))
        match_forest(
            (known[trees.nodes], trees.starts, *trees.children), self._shape, self._owners, self._decay, kernel
        )
        return kernel

    def similarities(self, trees: Trees) -> Matrix:
        """The normalized kernel, by which a tree's similarity to itself is 1."""
        kernel = self.shared_fragments(trees)
        kernel /= self._norms
        kernel /= trees.norms(self._decay)[:, None]
        return kernel


def _subtrees(trees: Trees, numbered: dict[tuple[int, ...], int]) -> Iterator[tuple[int, int]]:
    """Each node's subtree and its tree. A new subtree is numbered by its production and its children's numbers."""
    nodes, arities, starts = trees.nodes.tolist(), trees.arities.tolist(), trees.starts.tolist()
    for tree in range(len(trees)):
        waiting: list[int] = []
        for production in nodes[starts[tree] : starts[tree + 1]]:
            first_child = len(waiting) - arities[production]
            waiting[first_child:] = [numbered.setdefault((production, *waiting[first_child:]), len(numbered))]
            yield waiting[-1], tree


def _starts(sizes: Any) -> NDArray[np.int32]:
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)
