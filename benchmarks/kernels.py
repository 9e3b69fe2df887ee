"""The Gram matrix for 2,300 pairs, beside the plain recursive kernel: python benchmarks/kernels.py DATA

The plain kernel is slow, so it is timed on a sample of the cells, and scaled to half of the matrix.
"""

import random
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod
from pathlib import Path

import numpy as np
from nltk import Tree

import chronocas
from chronocas.annotators.learning.kernels.trees import Forest, Matrix, Trees, productions
from chronocas.annotators.links.kernel import sentence_pairs
from chronocas.annotators.links.views import VIEWS, PairTrees
from chronocas.engine.conversion import to_cas
from chronocas.engine.document import Document
from chronocas.engine.formats.brat import brat_note, parse_brat
from chronocas.resources.recipes.thyme import e3c_notes

PAIRS, CELLS, DECAY = 2300, 3000, 0.5


def corpus_pairs(data: Path) -> Iterator[PairTrees]:
    parser = chronocas.load("chronocas.descriptors.Syntax")
    reports = [brat_note(path.stem, parse_brat(path)) for path in sorted((data / "maccrobat" / "train").glob("*.ann"))]
    for note in e3c_notes(data) + reports:
        yield from map(PairTrees, sentence_pairs(Document(parser.process(to_cas(note, parser.typesystem)))))


def gram(trees: Sequence[Tree]) -> Matrix:
    each = list(map(productions, trees))
    flat = Trees.of([name for names in each for name in names], list(map(len, each)))
    return Forest(flat, DECAY).similarities(flat)


def plain_kernel(one: Tree, other: Tree) -> float:
    """Collins and Duffy's definition, as it is written."""
    theirs = list(other.subtrees())
    return sum(shared(first, second) for first in one.subtrees() for second in theirs)


def shared(one: Tree, other: Tree) -> float:
    if one.label() != other.label() or child_labels(one) != child_labels(other):
        return 0.0
    return DECAY * prod(1 + shared(a, b) for a, b in zip(one, other, strict=True) if isinstance(a, Tree))


def child_labels(node: Tree) -> list[object]:
    return [(child.label(),) if isinstance(child, Tree) else child for child in node]


def seconds(trees: Sequence[Tree]) -> tuple[float, float]:
    """For our whole matrix, and for the plain kernel. The two must agree on every sampled cell."""
    started = time.process_time()
    matrix = gram(trees)
    ours = time.process_time() - started
    sampler = random.Random(0)
    cells = [sampler.sample(range(len(trees)), 2) for _ in range(CELLS)]
    started = time.process_time()
    counts = [plain_kernel(trees[row], trees[column]) for row, column in cells]
    plain = (time.process_time() - started) / CELLS * len(trees) * (len(trees) + 1) / 2
    norms = np.sqrt([plain_kernel(tree, tree) for tree in trees])
    rows, columns = np.transpose(cells)
    np.testing.assert_allclose(matrix[rows, columns], counts / norms[rows] / norms[columns])
    return ours, plain


def main(data: Path) -> None:
    pairs = list(islice(corpus_pairs(data), PAIRS))
    gram([pairs[0].path_tree()])  # Numba loads or compiles the loops.
    print(f"{len(pairs):,} pairs, in CPU-seconds\n{'':16}{'ours':>8}{'plain':>8}{'ratio':>8}")
    for name, view in VIEWS.items():
        ours, plain = seconds(list(map(view, pairs)))
        print(f"{name:16}{ours:8.2f}{plain:8.0f}{plain / ours:8.0f}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
