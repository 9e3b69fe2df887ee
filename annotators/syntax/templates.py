"""The parser's feature templates, such as "s0.label q0:pos".

s0 to s3 are the phrases on the stack, from the top, and q0 to q3 are the next words. A template joins up to four
values. Each is a property of a phrase, or a place and one of the parser's token features.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chronocas.engine.errors import suggest

# `beam.read_slots` fills these in this order. `left` and `right` are a phrase's two children.
PLACES = (
    *(f"{phrase}.{word}" for phrase in ("s0", "s1") for word in ("head", "first", "last", "left", "right")),
    *("s2.head", "s2.last", "s3.head", "q0", "q1", "q2", "q3"),
)
PROPERTIES = (
    *(f"{phrase}.{what}" for phrase in ("s0", "s1") for what in ("label", "left_label", "right_label", "length")),
    *("s2.label", "s3.label"),
)
SLOTS = (*PLACES, *PROPERTIES)
WIDEST = 4


class Templates(NamedTuple):
    atoms: NDArray[np.int64]  # A row for each distinct value: its slot, and its token feature or -1.
    rows: NDArray[np.int64]  # A row of atom numbers for each template, filled up with -1.


def compile_templates(templates: Sequence[str], features: Sequence[str]) -> Templates:
    known = {name: (SLOTS.index(name), -1) for name in PROPERTIES}
    for number, feature in enumerate(features):
        known |= {f"{place}:{feature.replace(' ', '')}": (SLOTS.index(place), number) for place in PLACES}
    used: dict[str, int] = {}
    rows = np.full((len(templates), WIDEST), -1, np.int64)
    for row, template in zip(rows, templates, strict=True):
        names = template.split()
        if not 0 < len(names) <= WIDEST:
            raise ValueError(f'the template "{template}" must have from 1 to {WIDEST} values.')
        for name in names:
            if name not in known:
                raise ValueError(f'a template cannot use "{name}". {suggest(name, known)}')
        row[: len(names)] = [used.setdefault(name, len(used)) for name in names]
    return Templates(np.array([known[name] for name in used], np.int64).reshape(-1, 2), rows)
