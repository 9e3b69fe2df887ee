"""Brown clustering (Brown et al. 1992): words that have similar neighbours get similar paths in a binary tree."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array
from tqdm import tqdm

from chronocas.annotators.clusters.paths import WordPath, cluster_form
from chronocas.annotators.clusters.window import REST, Counts, Window
from chronocas.annotators.text.tokens import token_offsets
from chronocas.engine.errors import ChronocasError

_EDGE = ""  # Stands before and after each text.


def words_of(text: str) -> list[str]:
    return [cluster_form(text[begin:end]) for begin, end in token_offsets(text)]


@dataclass
class Bigrams:
    """`words` are in order of frequency. The last row and column of `table` are for rarer words and texts' edges."""

    words: list[str]
    table: csr_array

    @classmethod
    def count(cls, texts: Iterable[Sequence[str]], min_count: int) -> "Bigrams":
        pairs: Counter[tuple[str, str]] = Counter()
        counts: Counter[str] = Counter()
        for text in texts:
            pairs.update(pairwise([_EDGE, *text, _EDGE]))
            counts.update(text)
        words = [word for word, count in counts.items() if count >= min_count and word.isprintable()]
        words.sort(key=lambda word: (-counts[word], word))
        numbers = {word: number for number, word in enumerate(words)}
        ends = tuple([numbers.get(pair[end], len(words)) for pair in pairs] for end in (0, 1))
        return cls(words, csr_array((list(pairs.values()), ends), shape=(len(words) + 1,) * 2, dtype=np.int64))


def learn_clusters(bigrams: Bigrams, clusters: int) -> list[WordPath]:
    """Words enter by frequency, and after each the cheapest pair is merged. Merging what remains makes the tree."""
    if len(bigrams.words) < clusters:
        raise ChronocasError(
            "too-little-text",
            f"Only {len(bigrams.words):,} distinct words are frequent enough, which cannot fill {clusters:,} clusters. "
            "Give more text, or lower --clusters or --min-count.",
        )
    following, preceding = bigrams.table, bigrams.table.T.tocsr()
    slots = clusters + 2  # One is REST, and one is for the word that has just entered.
    window = Window(slots, following.sum())
    slot_of = np.full(len(bigrams.words) + 1, REST)
    members: dict[int, list[int]] = {}
    empty = [slot for slot in range(slots) if slot != REST]

    def by_slot(table: csr_array, word: int) -> Counts:
        row = slice(table.indptr[word], table.indptr[word + 1])
        return np.bincount(slot_of[table.indices[row]], table.data[row], slots).astype(np.int64)

    for word in tqdm(range(len(bigrams.words)), "Clustering", unit=" words", disable=None):
        slot_of[word] = slot = empty.pop()
        members[slot] = [word]
        window.enter(slot, by_slot(following, word), by_slot(preceding, word))
        if not empty:
            emptied, kept = sorted(window.cheapest_pair(), key=lambda slot: len(members[slot]))
            window.merge(kept, emptied)
            slot_of[members[emptied]] = kept
            members[kept] += members.pop(emptied)
            empty.append(emptied)

    paths = _merge_into_tree(window, members)
    counts = following.sum(axis=1).tolist()
    return [WordPath(paths[slot_of[number]], word, counts[number]) for number, word in enumerate(bigrams.words)]


def _merge_into_tree(window: Window, slots: Iterable[int]) -> dict[int, str]:
    paths = dict.fromkeys(slots, "")
    leaves = {slot: [slot] for slot in paths}
    while len(leaves) > 1:
        kept, emptied = window.cheapest_pair()
        window.merge(kept, emptied)
        for bit, branch in (("0", kept), ("1", emptied)):
            for leaf in leaves[branch]:
                paths[leaf] = bit + paths[leaf]
        leaves[kept] += leaves.pop(emptied)
    return paths


def mutual_information(bigrams: Bigrams, paths: Iterable[WordPath]) -> float:
    """In bits, between one token's cluster and the next one's. Words without a path count as one more cluster."""
    path_of = {entry.word: entry.path for entry in paths}
    _, cluster_of = np.unique([path_of.get(word, "") for word in [*bigrams.words, _EDGE]], return_inverse=True)
    membership = csr_array((np.ones(len(cluster_of)), (np.arange(len(cluster_of)), cluster_of)))
    joint = (membership.T @ bigrams.table @ membership / bigrams.table.sum()).tocoo()
    independent = joint.sum(axis=1)[joint.row] * joint.sum(axis=0)[joint.col]
    return float(joint.data @ np.log2(joint.data / independent))
