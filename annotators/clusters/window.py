"""The window of Brown et al. (1992): a few clusters, and the mutual information that merging each pair would lose.

With f(n) = n log n, the mutual information of neighbouring clusters, times the number of tokens, is a constant plus
the sum of f over the bigram counts, less twice its sum over the cluster sizes. So pooling two counts a and b changes
it by f(a + b) - f(a) - f(b), which is zero when either is. Most counts are zero, and the loops here skip them.

Words that have yet to enter share the slot REST, which is never merged. That keeps every other size constant.
"""

import numpy as np
from numpy.typing import NDArray

from chronocas.annotators.learning.compiled import compiled

Counts = NDArray[np.int64]
Losses = NDArray[np.float64]

REST = 0
_N_LOG_N = np.arange(1 << 16) * np.log(np.arange(1 << 16).clip(1))


class Window:
    """`bigrams[0, s, t]` counts slot s followed by slot t, and `bigrams[1]` is its transpose. Losses have s < t."""

    def __init__(self, slots: int, tokens: int) -> None:
        self.bigrams = np.zeros((2, slots, slots), np.int64)
        self.sizes = np.zeros(slots, np.int64)
        self.losses = np.full((slots, slots), np.inf)
        self.bigrams[:, REST, REST] = self.sizes[REST] = tokens

    def enter(self, slot: int, following: Counts, preceding: Counts) -> None:
        """Move a word from REST to an empty slot, given how often each slot follows it and precedes it."""
        for table, row, column in zip(self.bigrams, (following, preceding), (preceding, following), strict=True):
            table[REST] -= row
            table[:, REST] -= column
            table[REST, REST] -= row[slot]  # The word after itself.
            table[slot] = row
            table[:, slot] = column
            _pool_contexts(self.losses, table[REST], table[slot], -1)
        self.sizes[slot] = following.sum()
        self.sizes[REST] -= self.sizes[slot]
        _measure(self.losses, self.bigrams, self.sizes, slot)

    def cheapest_pair(self) -> tuple[int, int]:
        return divmod(int(self.losses.argmin()), len(self.sizes))

    def merge(self, kept: int, emptied: int) -> None:
        for table in self.bigrams:
            _pool_contexts(self.losses, table[kept], table[emptied], 1)
            table[kept] += table[emptied]
            table[:, kept] += table[:, emptied]
            table[emptied] = table[:, emptied] = 0
        self.sizes[kept] += self.sizes[emptied]
        self.sizes[emptied] = 0
        self.losses[emptied] = self.losses[:, emptied] = np.inf
        _measure(self.losses, self.bigrams, self.sizes, kept)


@compiled
def _f(count: int) -> float:
    return float(_N_LOG_N[count] if count < len(_N_LOG_N) else count * np.log(count))


@compiled
def _gain(first: int, second: int) -> float:
    return float(_f(first + second) - _f(first) - _f(second))


@compiled
def _pool_contexts(losses: Losses, first: Counts, second: Counts, sign: int) -> None:
    """Update every pair's loss for two of its contexts becoming one, or with sign -1, for one becoming these two."""
    if np.count_nonzero(first) < np.count_nonzero(second):
        first, second = second, first
    pooled = first + second
    touched = np.flatnonzero(pooled)
    for s in np.flatnonzero(second):
        for t in touched:
            if t > s or not second[t]:
                change = _gain(pooled[s], pooled[t]) - _gain(first[s], first[t]) - _gain(second[s], second[t])
                losses[min(s, t), max(s, t)] -= sign * change


@compiled
def _measure(losses: Losses, bigrams: Counts, sizes: Counts, s: int) -> None:
    """Work out afresh the loss of merging slot s with each other one."""
    gains = np.zeros(len(sizes))
    for side in range(2):
        for context in np.flatnonzero(bigrams[side, s]):
            if context != s:
                own, others = bigrams[side, s, context], bigrams[1 - side, context]
                for t in range(len(sizes)):
                    gains[t] += _gain(own, others[t])
                gains[context] -= _gain(own, others[context])
    for t in range(len(sizes)):
        if t != s and t != REST and sizes[t]:
            # The four counts within the pair become one.
            ss, st, ts, tt = bigrams[0, s, s], bigrams[0, s, t], bigrams[1, s, t], bigrams[0, t, t]
            within = _gain(ss, st) + _gain(ts, tt) + _gain(ss + st, ts + tt)
            losses[min(s, t), max(s, t)] = 2 * _gain(sizes[s], sizes[t]) - gains[t] - within
