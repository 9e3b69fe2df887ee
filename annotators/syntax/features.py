"""Features for tagging, and features that read trees."""

import numpy as np

from chronocas.engine.column import Column
from chronocas.engine.document import Document
from chronocas.engine.features import token_feature


@token_feature()
def spacing(document: Document) -> Column:
    """Which of its neighbours a token touches. It tells a hyphen from a dash or a bullet."""
    layout = document.layout
    touches = np.zeros(len(layout.tokens) + 1, np.intp)
    touches[1:-1] = np.equal(layout.ends[:-1], layout.begins[1:])
    return Column(["neither", "previous", "next", "both"], touches[:-1] + 2 * touches[1:])
