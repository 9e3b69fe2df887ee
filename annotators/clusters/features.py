"""The token feature that reads Brown clusters."""

from chronocas.annotators.clusters.annotator import CLUSTER_FORMS
from chronocas.engine.column import Column
from chronocas.engine.document import Document
from chronocas.engine.errors import ChronocasError
from chronocas.engine.features import token_feature
from chronocas.typesystem.names import WORD_CLUSTERS


@token_feature({WORD_CLUSTERS})
def cluster(document: Document, name: str) -> Column:
    """The word's path in one set, or "" if it has none. `cut(cluster("notes-1000"), 6)` is a coarser cluster."""
    found = next((clusters for clusters in document.cas.select(WORD_CLUSTERS) if clusters.name == name), None)
    if found is None:
        raise ChronocasError(
            "missing-clusters",
            f'A feature reads the clusters "{name}", which were not looked up. Add them to the "sets" of the '
            "brown-clusters step. If the input came with other clusters, give --replace.",
        )
    path_of = dict(zip((found.words or "").split(), (found.paths or "").split(), strict=True))
    forms = document.column(CLUSTER_FORMS)
    return Column([path_of.get(form, "") for form in forms.values], forms.codes)
