"""The shipped Brown clusters: 100 and 1,000 from each of three corpora."""

from pathlib import Path

from chronocas.annotators.clusters.paths import SHIPPED, write_paths
from chronocas.annotators.clusters.training import Bigrams, learn_clusters, words_of
from chronocas.resources.recipes import texts


def build(data: Path) -> None:
    cases = texts.case_reports(data)
    corpora = {
        # Case reports bring the names of many diseases, drugs and tests that the notes lack.
        "notes": texts.mtsamples(data) + texts.visit_notes(data) + cases,
        "cases": cases,
        "biomedical": texts.biomedical_articles(data),
    }
    for name, corpus in corpora.items():
        bigrams = Bigrams.count(map(words_of, corpus), min_count=2)
        for clusters in (100, 1000):
            write_paths(learn_clusters(bigrams, clusters), SHIPPED / f"{name}-{clusters}.paths.gz")
