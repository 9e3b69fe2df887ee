"""Looking a note's words up in Brown clusters."""

from dataclasses import dataclass
from pathlib import Path

from cassis import Cas

from chronocas.annotators.clusters.paths import find_set, read_paths
from chronocas.annotators.learning.word_features import zeroed
from chronocas.engine.document import Document
from chronocas.typesystem.names import TOKEN, WORD_CLUSTERS

CLUSTER_FORMS = zeroed()


class BrownClusters:
    """Give each known word its path in each set of Brown clusters: "fever" might get "011010"."""

    requires = frozenset({TOKEN})
    provides = frozenset({WORD_CLUSTERS})

    @dataclass(frozen=True)
    class Config:
        paths: Path
        sets: tuple[str, ...]

    def __init__(self, config: Config) -> None:
        self._sets = {name: read_paths(find_set(config.paths, name)) for name in config.sets}

    def process(self, cas: Cas) -> None:
        words = dict.fromkeys(Document.of(cas).column(CLUSTER_FORMS).values)
        word_clusters = cas.typesystem.get_type(WORD_CLUSTERS)
        for name, path_of in self._sets.items():
            known = list(filter(path_of.__contains__, words))
            cas.add(word_clusters(name=name, words=" ".join(known), paths=" ".join(map(path_of.__getitem__, known))))
