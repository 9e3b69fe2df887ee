"""Our Brown clustering beside the `brown-clustering` package, on the same words. Install that package first.

python benchmarks/clusters.py ../shared/data --notes 100 --clusters 100 1000 [--alone]
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

from speed import sample_notes

from chronocas.annotators.clusters.paths import WordPath
from chronocas.annotators.clusters.training import Bigrams, learn_clusters, mutual_information, words_of

MIN_COUNT = 3
Method = Callable[[list[list[str]], int], list[WordPath]]


def ours(texts: list[list[str]], clusters: int) -> list[WordPath]:
    return learn_clusters(Bigrams.count(texts, MIN_COUNT), clusters)


def package(texts: list[list[str]], clusters: int) -> list[WordPath]:
    from brown_clustering import BigramCorpus, BrownClustering

    # With the default smoothing, most words end in one cluster.
    found = BrownClustering(BigramCorpus(texts, alpha=1e-4, min_count=MIN_COUNT), clusters).train()
    return [WordPath(f"{number:b}", word, 0) for number, words in enumerate(found) for word in words]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--notes", type=int, default=100)
    parser.add_argument("--clusters", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--alone", action="store_true", help="Leave the package out.")
    arguments = parser.parse_args()
    texts = list(map(words_of, sample_notes(arguments.data, arguments.notes)))
    bigrams = Bigrams.count(texts, MIN_COUNT)
    print(f"{sum(map(len, texts)):,} tokens, {len(bigrams.words):,} words to cluster")
    methods: list[Method] = [ours] if arguments.alone else [ours, package]
    for method in methods:
        method(texts[:5], 5)  # Both compile with numba, which is not timed.
        for clusters in arguments.clusters:
            start = time.process_time()
            paths = method(texts, clusters)
            seconds, bits = time.process_time() - start, mutual_information(bigrams, paths)
            print(f"{method.__name__}, {clusters} clusters of {len(paths):,} words: {seconds:.1f} s, {bits:.3f} bits")


if __name__ == "__main__":
    main()
